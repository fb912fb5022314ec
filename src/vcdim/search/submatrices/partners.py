"""One step of the search for a co-matching.

Its pairs may come in any order, so the first two sets of a node, the free columns and the free
rows, serve all the pairs that are not begun. They carry the places of the last such pair. A free
line that is chosen opens a place for its partner, with its zeros as the candidates. Leaving that
place open for as long as possible lets one subtree refute all the partners.
"""

import numpy as np

from vcdim.compiled.bits import ONE, ZERO, lowest_bit
from vcdim.compiled.jit import kernel, part
from vcdim.core.arrays import Indices, Words
from vcdim.search.submatrices.block import COLUMNS, ROWS, Block, best_lines, shared, size_of
from vcdim.search.submatrices.colouring import uncoloured_lines, uncoloured_zeros
from vcdim.search.submatrices.diagonal import set_own_zeros
from vcdim.search.submatrices.partial_pattern import COMPLETE, Node, all_candidates

_MOST_LOPSIDED = 8  # A side that is so many times longer than the other is not compared in pairs.


@kernel
def co_matching_child(node: Node, chosen: int, line: int) -> tuple[Indices, Words]:
    """Take a line, and give the open places and their candidates; no sets if one has too few."""
    side, free = node.places[chosen] & 1, chosen < 2
    lines = node.block.lines[side]
    places = np.empty(len(node.places) + (1 if free else -1), np.int64)
    sets = np.zeros((len(places), node.sets.shape[1]), np.uint64)
    for j in range(len(places) - free):
        old = j if free or j < chosen else j + 1
        places[j] = node.places[old] - (2 if free and j < 2 else 0)
        if places[j] < 0:  # No more pairs are needed.
            continue
        for i in range(sets.shape[1]):
            sets[j, i] = node.sets[old, i]
        if places[j] & 1 != side:
            for i in range(lines.shape[1]):
                sets[j, i] &= lines[line, i]
    if free:
        places[-1] = node.places[1 - side]
        for i in range(lines.shape[1]):
            sets[-1, i] = node.zeros[side][line, i] & node.sets[1 - side, i]
    return places, sets if _peel(node.block, places, sets) else sets[:0]


@kernel
def co_matching_branches(node: Node) -> tuple[int, Indices]:
    """Narrow the candidates, and give a set and the lines to try from it."""
    places, sets = node.places, node.sets
    need = places[COLUMNS] // 2 + 1
    chosen, fewest = COMPLETE, len(node.branches) + 1  # The partner with fewest candidates.
    for j in range(2, len(places)):
        if size_of(sets, j) < fewest:
            chosen, fewest = j, size_of(sets, j)
    if need and (chosen == COMPLETE or fewest > 1):
        side, lines = _free_branches(node, need)
        if chosen == COMPLETE or len(lines) < 2 * fewest:
            return side, lines
    if chosen == COMPLETE:
        return chosen, np.empty(0, np.int64)
    side, wanted = places[chosen] & 1, all_candidates(places, sets)
    for i in range(wanted.shape[1]):  # A partner wants ones in all of the other side's candidates.
        wanted[0, i], wanted[1, i] = ZERO, wanted[1 - side, i]
    return chosen, best_lines(node.block.lines[side], sets[chosen], wanted)


@kernel
def _free_branches(node: Node, need: int) -> tuple[int, Indices]:
    """Give a side, and as few of its free lines as possible, of which one must be taken."""
    sizes = size_of(node.sets, COLUMNS), size_of(node.sets, ROWS)
    side = int(sizes[ROWS] < sizes[COLUMNS])
    set_own_zeros(node)
    if not _peel(node.block, node.places, node.sets):
        return side, np.empty(0, np.int64)
    lines = uncoloured_lines(node, side, need)
    if len(lines) and sizes[1 - side] <= _MOST_LOPSIDED * sizes[side]:
        others = uncoloured_lines(node, 1 - side, need)
        if len(others) < len(lines):
            side, lines = 1 - side, others
    return uncoloured_zeros(node, need, side, lines) if len(lines) else (side, lines)


@part
def _peel(block: Block, places: Indices, sets: Words) -> bool:
    """Drop lines with too few ones, until both sides are stable. Say whether enough are left."""
    need, passes = places[COLUMNS] // 2 + 1, 0
    while True:
        side, lost = passes & 1, 0
        for j in range(len(places)):
            if places[j] & 1 == side:
                lost += _thin(block.lines[side], places, sets, j, need)
                if size_of(sets, j) < (need if j < 2 else 1):
                    return False
        if passes and not lost:
            return True
        passes += 1


@part
def _thin(lines: Words, places: Indices, sets: Words, which: int, need: int) -> int:
    """Do `_peel`'s work on one set, and count the lines dropped."""
    other, lost = 1 - (places[which] & 1), 0
    width = size_of(sets, other)
    least, most = (need - 1, width - 1) if which < 2 else (need, width)
    for i in range(sets.shape[1]):
        word = sets[which, i]
        while word:
            line = 64 * i + lowest_bit(word)
            fits = least <= shared(lines, line, sets, other) <= most
            j = 2
            while fits and j < len(places):
                fits = places[j] & 1 != other or shared(lines, line, sets, j) > 0
                j += 1
            if not fits:
                sets[which, i] ^= word & ~(word - ONE)
                lost += 1
            word &= word - ONE
    return lost
