"""The complete search, which fills one place of the pattern at a time."""

from collections.abc import Generator

import numpy as np

from vcdim.compiled.bitsets import toggle
from vcdim.compiled.jit import kernel
from vcdim.compiled.rows import pack
from vcdim.core.arrays import Bools, Indices, Words
from vcdim.core.errors import GaveUp
from vcdim.search.submatrices.block import COLUMNS, ROWS, Block
from vcdim.search.submatrices.partial_pattern import (
    CHOSEN,
    COMPLETE,
    END,
    PARENT,
    UNKNOWN,
    UNTRIED,
    node_at,
    node_size,
    put_node,
)
from vcdim.search.submatrices.partners import co_matching_branches, co_matching_child
from vcdim.search.submatrices.rungs import Ladder, ladder_branches, ladder_child

# A search yields the work of each slice, in units of very roughly a nanosecond. It returns the
# position of the line at each place, or `None` if there is no pattern.
Search = Generator[int, None, Indices | None]

SLICE = 2_000_000
_START_WORK = 100_000
_NODE_WORK = 2000
_PLACE_WORK = 300
_MOST_WORDS = 1 << 27  # For the nodes.
_GOING, _FOUND, _REFUTED, _FULL = range(4)


def depth_first(
    k: int, block: Block, places: Indices, sets: Bools, ladder: Ladder | None = None
) -> Search:
    """Look for a co-matching of size k, or for a ladder, given the candidates for its places."""
    pattern = np.full(2 * k + 2, -1)
    size = node_size(*map(len, block.positions), len(pattern))
    memory = np.empty(min((len(pattern) + 1) * size, _MOST_WORDS) + size, np.int64)
    progress = np.zeros(2, np.int64)  # The node that the search is at, and the slice's work.
    _put_root(memory, block, places, pack(sets))
    yield _START_WORK
    state = _GOING
    while state == _GOING:
        state = _resume(ladder, memory, size, pattern, progress)
        yield int(progress[1])
    if state == _FULL:
        raise GaveUp("the class is too large for a complete search.")
    return pattern if state == _FOUND else None


def every_line(block: Block, places: Indices) -> Bools:
    """Make all the lines of its side candidates for each place."""
    counts = np.array([len(positions) for positions in block.positions])
    return np.arange(counts.max()) < counts[places % 2, None]


@kernel
def _put_root(memory: Indices, block: Block, places: Indices, sets: Words) -> None:
    put_node(memory, np.int64(0), np.int64(-1), block, places, sets)


@kernel
def _resume(
    ladder: Ladder | None, memory: Indices, largest_node: int, pattern: Indices, progress: Indices
) -> int:
    """Search for a slice. A test for `None` lets Numba compile only one form's steps."""
    at, work = progress[0], 0
    node = node_at(memory, at)
    while work < SLICE:
        header, positions = node.header, node.block.positions
        if header[UNTRIED] == UNKNOWN:
            if ladder is None:
                chosen, lines = co_matching_branches(node)
            else:
                chosen, lines = ladder_branches(node, ladder)
            if chosen == COMPLETE:
                return _FOUND
            header[CHOSEN], header[UNTRIED] = chosen, len(lines)
            for j in range(len(lines)):
                node.branches[j] = lines[len(lines) - 1 - j]
            columns, rows = len(positions[COLUMNS]), len(positions[ROWS])
            per_cell = 6 + min(columns, rows) // 64 if ladder is None else 1
            work += per_cell * columns * rows + _PLACE_WORK * len(node.places)
        elif not header[UNTRIED]:
            at = header[PARENT]
            if at < 0:
                break
            node = node_at(memory, at)
        elif header[END] + largest_node > len(memory):
            return _FULL
        else:
            header[UNTRIED] -= 1
            chosen, line = header[CHOSEN], node.branches[header[UNTRIED]]
            place = node.places[chosen]
            pattern[place] = positions[place & 1][line]
            toggle(node.sets[chosen], line)  # The later branches do without it.
            if ladder is None:
                places, sets = co_matching_child(node, chosen, line)
            else:
                places, sets = ladder_child(node, chosen, line)
            work += _NODE_WORK + 16 * node.block.lines[ROWS].size
            if len(sets) == len(places):
                node, at = put_node(memory, header[END], at, node.block, places, sets), header[END]
    progress[0], progress[1] = at, work
    return _GOING if at >= 0 else _REFUTED
