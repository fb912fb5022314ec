"""Which depths of mistake tree to look for, and how, on a matrix of any size."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from vcdim.compiled.rows import Rows
from vcdim.core.arrays import Indices
from vcdim.core.clock import tick
from vcdim.core.errors import GaveUp
from vcdim.patterns.bit_matrix import BitMatrix
from vcdim.search.mistake_trees.tree_search import TreeSearch

_KERNEL_CELLS = 1 << 28


def deeper_trees(rows: Rows) -> Iterator[tuple[Indices, int]]:
    """Yield a tree of some distinct rows and a bound on the depth of any, until the two meet.

    A tree is its points, level by level.
    """
    tree, upper = np.zeros(0, np.int64), len(rows).bit_length() - 1
    yield tree, upper
    # Come down from the top while each depth is settled at once; then go up, so that a stopped
    # search has a tree to show.
    search = TreeSearch(rows) if upper and len(rows) * rows.width <= _KERNEL_CELLS else None
    with suppress(GaveUp):
        while search and len(tree).bit_length() < upper:
            found = search.find(upper, briefly=True)
            tree, upper = (tree, upper - 1) if found is None else (found, upper)
            yield tree, upper
    while (depth := len(tree).bit_length() + 1) <= upper:
        found = search.find(depth) if search else _find(BitMatrix(rows), depth)
        tree, upper = (tree, depth - 1) if found is None else (found, upper)
        yield tree, upper


def deepest_tree(rows: Rows) -> int:
    """Give the Littlestone dimension of some distinct rows."""
    return min(upper for _, upper in deeper_trees(rows))


def has_tree(rows: Rows, depth: int) -> bool:
    """Say whether some distinct rows have a tree of this depth."""
    if depth <= 1 or len(rows) < 1 << depth:
        return len(rows) >= 1 << depth
    fits = len(rows) * rows.width <= _KERNEL_CELLS
    return (TreeSearch(rows).find(depth) if fits else _find(BitMatrix(rows), depth)) is not None


def _find(space: BitMatrix, depth: int) -> Indices | None:
    """Find a tree for the survivors, splitting them here until they fit in the kernel.

    In a large sparse class, such as a graph's, the rows that give a point 1 are few. Those sides go
    to the kernel, and only the one large side of each split stays here.
    """
    if not depth:
        return np.zeros(0, np.int64)
    tick(f"Looking for a mistake tree of depth {depth}")
    ones, count = space.ones(), space.count()
    minority = np.minimum(ones, count - ones)
    even, splitting = np.flatnonzero(minority >= 1 << (depth - 1)), np.flatnonzero(minority)
    if len(even) and count * len(splitting) <= _KERNEL_CELLS:
        tree = TreeSearch(space.rows().columns(splitting)).find(depth)
        return None if tree is None else splitting[tree]
    for point in even[np.argsort(-minority[even], kind="stable")].tolist():
        below = {}
        for label in (1, 0) if 2 * ones[point] <= count else (0, 1):
            side = space.copy()
            side.take(point, label)
            if (tree := _find(side, depth - 1)) is None:
                break
            below[label] = tree
        else:
            levels = [slice((1 << level) - 1, (2 << level) - 1) for level in range(depth - 1)]
            return np.concatenate([[point], *(below[y][at] for at in levels for y in (0, 1))])
    return None
