"""The Littlestone dimension: the fewest mistakes that any learner can promise."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np

from vcdim.classes.finite import as_class
from vcdim.classes.protocol import HypothesisClass
from vcdim.compiled.rows import Rows
from vcdim.core.arrays import Indices
from vcdim.core.bounds import Bounds, Steps, anytime
from vcdim.core.pool import Pool
from vcdim.core.text import name_text
from vcdim.search.mistake_trees.deepest_tree import deeper_trees
from vcdim.theory.restriction import restrict

_SHOWN_DEPTH = 4


@dataclass(frozen=True, eq=False, repr=False)
class MistakeTree:
    """A complete binary tree of points, each of whose paths some member follows.

    Attributes
    ----------
    pool : sequence of points
    positions : array of int
        The nodes' places in `pool`, level by level, with label 0 before label 1.

    Examples
    --------
    >>> from vcdim import Thresholds
    >>> tree = littlestone_dimension(Thresholds(), [1, 2, 3]).witness
    >>> tree.depth, next(tree.paths())
    (2, ((2, 1), (0, 0)))
    """

    pool: Pool
    positions: Indices

    @property
    def depth(self) -> int:
        """The number of points on each path."""
        return len(self.positions).bit_length()

    def _point(self, node: int) -> Any:
        return self.pool[int(self.positions[node - 1])]

    def paths(self) -> Iterator[tuple[tuple[Any, ...], tuple[int, ...]]]:
        """Give the points and the labels along each path from the root."""
        for labels in product((0, 1), repeat=self.depth):
            node, points = 1, []
            for label in labels:
                points.append(self._point(node))
                node = 2 * node + label
            yield tuple(points), labels

    def to_json(self) -> dict[str, Any] | None:
        """Give the tree as nested dicts with the keys "point", "0" and "1"; a leaf is `None`."""

        def below(node: int) -> dict[str, Any] | None:
            if node > len(self.positions):
                return None
            return {"point": self._point(node), "0": below(2 * node), "1": below(2 * node + 1)}

        return below(1)

    def __repr__(self) -> str:
        def lines(node: int, indent: str) -> Iterator[str]:
            if node.bit_length() < min(self.depth, _SHOWN_DEPTH):
                for label, branch, stem in ((0, "├─", "│  "), (1, "└─", "   ")):
                    child = 2 * node + label
                    yield f"{indent}{branch} {label}: {name_text(self._point(child))}"
                    yield from lines(child, indent + stem)

        if not self.depth:
            return "a tree with no points"
        cut = f" (the first {_SHOWN_DEPTH} levels)" if self.depth > _SHOWN_DEPTH else ""
        title = f"mistake tree of depth {self.depth}{cut}:"
        return "\n".join([title, name_text(self._point(1)), *lines(1, "")])


def littlestone_dimension(H: Any, pool: Any = None, *, time_limit: float | None = None) -> Bounds:
    """Find the depth of a deepest complete mistake tree on the pool.

    Each node of a mistake tree is a point, with one child for each label, and some member gives the
    labels along each path. An adversary who walks down the tree forces a mistake at each level from
    any learner, and `SOA` makes no more than that.

    Parameters
    ----------
    H : a class, or a matrix with one row for each hypothesis
    pool : sequence of points, optional
        A finite class needs none. Without one, a built-in class has infinite dimension.
    time_limit : float, optional
        Seconds to search before returning the bounds proved so far.

    Returns
    -------
    Bounds
        `witness` is a `MistakeTree` of depth `lower`, or the top of an endless one. The empty
        class has dimension -1.

    Raises
    ------
    Interrupted
        On Ctrl-C, with the bounds so far.
    TooLarge
        If the patterns would take more than 2 GiB.

    Examples
    --------
    >>> from vcdim import Thresholds
    >>> result = littlestone_dimension(Thresholds(), [1, 2, 3])
    >>> result.value, result.witness
    (2, mistake tree of depth 2:
    2
    ├─ 0: 1
    └─ 1: 3)

    Notes
    -----
    The patterns are listed. For m of them on n points, the search takes n**O(log m) steps at worst.
    """
    H = as_class(H)
    if pool is None and (infinite := _by_bisection(H)):
        return infinite
    points, patterns = H.pool(pool), list[Rows]()

    def steps() -> Steps:
        if H.fit_pool(points.take([]), np.zeros(0, np.bool_)) is not None:
            leaf = MistakeTree(points, np.zeros(0, np.int64))
            yield _bounds(leaf, len(points), "no path asks a point twice", "counting")
        patterns.append(restrict(H, points).rows)
        yield from _tree_steps(patterns[0], points)

    def check(result: Bounds) -> None:
        if result.lower > 0 and _paths_followed(patterns[0], result.witness) < 2**result.lower:
            raise AssertionError("no member follows one of the mistake tree's paths")

    return anytime(steps(), time_limit, check)


def _by_bisection(H: HypothesisClass) -> Bounds | None:
    """A class that has every threshold along a line has trees of every depth."""
    if (pool := H.threshold_line(7)) is None:
        return None
    tree = MistakeTree(pool, np.array([3, 1, 5, 0, 2, 4, 6]))
    if any(H.fit(*path) is None for path in tree.paths()):
        return None
    reason = "by theorem: the class has every threshold along a line, which can be halved for ever"
    return Bounds("Littlestone dimension", math.inf, math.inf, tree, reason, ground="theorem")


def _bounds(tree: MistakeTree, upper: int, reason: str, ground: str) -> Bounds:
    found = "each path of the mistake tree is followed by a member"
    return Bounds("Littlestone dimension", tree.depth, upper, tree, found, reason, ground)


def _tree_steps(rows: Rows, pool: Pool) -> Steps:
    """Yield ever better bounds on the Littlestone dimension of some distinct rows."""
    if not len(rows):
        reason = "the class is empty"
        yield Bounds("Littlestone dimension", -1, -1, None, reason, reason, "counting")
        return
    for positions, upper in deeper_trees(rows):
        if 2 ** (upper + 1) > len(rows):
            ground = "counting"
            why = f"a deeper tree needs {2 ** (upper + 1):,} patterns, and there are {len(rows):,}"
        else:
            ground, why = "search", f"a complete search found no tree of depth {upper + 1}"
        yield _bounds(MistakeTree(pool, positions), upper, why, ground)


def _paths_followed(rows: Rows, tree: MistakeTree) -> int:
    """Send every row down the tree, without the search's code, and count the leaves reached."""
    used, columns = np.unique(tree.positions, return_inverse=True)
    words, every = rows.columns(used).packed().words, np.arange(len(rows))
    nodes = np.ones(len(rows), np.int64)
    for _ in range(tree.depth):
        points = columns[nodes - 1]
        nodes = 2 * nodes + (words[every, points >> 6].view(np.int64) >> (points & 63) & 1)
    return int(np.count_nonzero(np.bincount(nodes)))
