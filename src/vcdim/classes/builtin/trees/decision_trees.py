"""The classes of trees with few leaves, and of shallow trees."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

import numpy as np

from vcdim.classes.builtin.rules import BuiltIn, as_points, coordinate_names
from vcdim.classes.builtin.stumps import Stumps
from vcdim.classes.builtin.trees.tree_fitting import LEAF, TreeFitter
from vcdim.classes.builtin.trees.tree_listing import tree_rows
from vcdim.classes.builtin.trees.tree_size import (
    MOST_COUNTED_LEAVES,
    MOST_DEPTH,
    Size,
    tree_bound,
    tree_patterns,
)
from vcdim.classes.labellings import MOST_REMEMBERED
from vcdim.classes.protocol import DEFAULT_TIME_LIMIT, Parametric, Pools, Theorem
from vcdim.core.arguments import whole
from vcdim.core.arrays import Bools
from vcdim.core.bounds import Bounds, Steps
from vcdim.core.clock import off_clock
from vcdim.core.coordinates import CoordinatePool, exact_point
from vcdim.core.errors import InputError, TooLarge
from vcdim.core.numbers import Exact, exact
from vcdim.core.text import exact_text
from vcdim.patterns.bit_matrix import BitMatrix
from vcdim.patterns.version_space import VersionSpace
from vcdim.search.order_types.circuit import MOST_ORDER_AXES, Circuit, axis_symmetries

_MOST_CELLS = 30_000  # In a witness that is built from stumps.
_MOST_LISTED_BYTES = 1 << 30
_MOST_SEARCHED_FEATURES = 200


@dataclass(frozen=True, repr=False)
class Tree(Parametric):
    """`nodes` lists the root, its branch for points at or below the threshold, then the other.

    A node is a feature, counted from 0, and a threshold; a leaf is −1 and its label.
    """

    d: int
    nodes: tuple[tuple[int, Exact], ...]

    def __call__(self, point: Any) -> int:
        row, skipped = exact_point(point, self.d), 0  # Branches that are yet to be passed over.
        for axis, value in self.nodes:
            if skipped:
                skipped += -1 if axis == LEAF else 1
            elif axis == LEAF:
                break
            elif row[axis] > value:
                skipped = 1
        return int(value)

    def __repr__(self) -> str:
        names, texts = coordinate_names(self.d), list[str]()
        for axis, value in reversed(self.nodes):
            if axis == LEAF:
                texts.append(str(value))
            else:
                low, high = texts.pop(), texts.pop()
                texts.append(f"({low} if {names[axis]} <= {exact_text(value)} else {high})")
        return texts[0].removeprefix("(").removesuffix(")")


class DecisionTrees(BuiltIn):
    """Trees of tests xᵢ <= θ on `d` real features, with at most so many leaves.

    Examples
    --------
    >>> DecisionTrees(2, 3).fit([(0, 0), (0, 1), (1, 0), (1, 1)], [0, 0, 0, 1])
    0 if x <= 0 else (0 if y <= 0 else 1)
    """

    default_time_limit = DEFAULT_TIME_LIMIT
    shattered_reason = "cuts on the first feature part these into blocks that stumps shatter"

    def __init__(self, d: int, leaves: int) -> None:
        self._stumps = Stumps(d)
        self.d, self._size = self._stumps.d, Size(whole(leaves, "the number of leaves", 1))
        self._fitted: set[tuple[Any, ...]] = set()  # Sets on which each labelling had a member.

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.d}, leaves={self._size.leaves})"

    def fit_pool(self, pool: CoordinatePool, labels: Bools) -> Tree | None:
        if (labels != labels[pool.first]).any():
            return None
        if (found := TreeFitter(pool.ranks, labels).fit(self._size)) is None:
            return None
        nodes = ((axis, i if axis == LEAF else exact(pool.arrays[axis][i])) for axis, i in found)
        return Tree(self.d, tuple(nodes))

    def member(self, parameters: Sequence[Exact]) -> Tree:
        numbers = [exact(value, "a parameter") for value in parameters]
        wrong = InputError(f"these {len(numbers):,} parameters give no member of {self!r}.")
        nodes, depths, deepest = list(zip(numbers[::2], numbers[1::2], strict=False)), [0], 0
        for axis, value in nodes:
            if not depths or not (value in (0, 1) if axis == LEAF else axis in range(self.d)):
                raise wrong
            depth = depths.pop()
            deepest = max(deepest, depth)
            if axis != LEAF:
                depths += [depth + 1] * 2
        leaves = 1 << deepest if self._size.halved else (len(nodes) + 1) // 2
        if depths or len(numbers) % 2 or leaves > self._size.leaves:
            raise wrong
        return Tree(self.d, tuple((int(axis), value) for axis, value in nodes))

    def fast_version_space(self, pool: CoordinatePool) -> VersionSpace | None:
        if self._size.leaves == 2:
            return self._stumps.fast_version_space(pool)
        distinct = pool.distinct
        most, row_bytes = self.most_patterns(len(distinct)), 100 + len(pool) // 4
        if not len(pool) or most is None or most * row_bytes > _MOST_LISTED_BYTES:
            return None
        rows = tree_rows(pool.ranks[distinct], self._size)
        return BitMatrix(rows.columns(pool.among_distinct) if len(distinct) < len(pool) else rows)

    def most_patterns(self, n: int) -> int | None:
        countable = self._size.leaves <= MOST_COUNTED_LEAVES
        return tree_patterns(self.d, self._size, n) if countable else None

    def known_growth(self, n: int) -> Bounds | None:
        return self._stumps.known_growth(n) if self._size.leaves == 2 else None

    def theorem(self) -> Theorem:
        if self._size.leaves == 2:
            return Theorem(self._stumps.vc_dimension, self._stumps.dimension_reason, attained=True)
        return tree_bound(self.d, self._size)

    def shattered_points(self) -> Any:
        """Put side by side a block that stumps shatter for each two leaves, and an odd point."""
        block = np.array(self._stumps.shattered_points())
        pairs, odd = divmod(self._size.leaves, 2)
        blocks = min(pairs, max(_MOST_CELLS // block.size, 1))
        rows = np.tile(block, (blocks + 1, 1))
        rows[:, 0] += np.arange(len(rows)) // len(block) * len(block)
        return rows[: blocks * len(block) + odd].tolist()

    def largest_shattered(self, pool: CoordinatePool) -> Sequence[int] | None:
        size = self._stumps.vc_dimension
        pairs, odd = divmod(self._size.leaves, 2)
        if len(pool) <= MOST_REMEMBERED and tuple(pool) in self._fitted:
            return range(len(pool))
        if len(pool) > pairs * size + odd:
            return None
        order = pool.ranks[:, 0].argsort()
        if not np.diff(pool.ranks[order, 0])[size - 1 :: size].all():
            return None
        blocks = (pool.take(order[start : start + size]) for start in range(0, len(pool), size))
        return None if any(map(self._stumps.missing_labelling, blocks)) else range(len(pool))

    @cached_property
    def _circuit(self) -> Circuit:
        circuit = Circuit(self.d)

        @cache
        def node(size: Size) -> int:
            if size.leaves == 1:
                return circuit.either(circuit.constant(0), circuit.constant(1))
            branches = [(node(low), node(high)) for low, high in size.branches()]
            splits = (circuit.split(axis, *pair) for pair in branches for axis in range(self.d))
            return circuit.either(*splits)

        circuit.result, circuit.symmetries = node(self._size), axis_symmetries(self.d)
        return circuit

    def dimension_steps(self) -> Steps:
        witness = as_points(self.shattered_points())
        yield (bounds := self.theorem().above(witness, self.shattered_reason))
        if bounds.exact or len(witness) >= MOST_REMEMBERED or self.d > _MOST_SEARCHED_FEATURES:
            return
        with off_clock:
            from vcdim.search.order_types.order_search import order_type_steps

        for found in order_type_steps(self._circuit, bounds, MOST_REMEMBERED):
            if found.witness not in self._fitted:  # Here, the time limit covers the check too.
                if not self.shattering(self.pool(found.witness)):
                    raise AssertionError(f"a fault in vcdim: {found.witness} is not shattered.")
                self._fitted.add(found.witness)
            yield found

    def search_growth(self, n: int) -> Pools | None:
        if self._size.leaves > MOST_REMEMBERED or self.d > MOST_ORDER_AXES:
            return None
        with off_clock:
            from vcdim.search.order_types.order_search import best_order_types

        pools = best_order_types(self._circuit, n)
        return pools and ((count, as_points(pool)) for count, pool in pools)


class DepthTrees(DecisionTrees):
    """Trees of tests xᵢ <= θ on `d` real features, with at most `depth` tests on any path."""

    def __init__(self, d: int, depth: int) -> None:
        super().__init__(d, 1)
        self.depth = whole(depth, "the depth", 1)
        if self.depth > MOST_DEPTH:
            raise TooLarge(f"trees take a depth of up to {MOST_DEPTH}, not {depth:,}.")
        self._size = Size(1 << self.depth, halved=True)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.d}, depth={self.depth})"
