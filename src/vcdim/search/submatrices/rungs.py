"""One step of the search for a ladder.

In the order of the places, a row is 1 in the columns before it and 0 in those after it. The middle
places demand most of their lines, so the search tends to fill them first.
"""

from typing import NamedTuple

import numpy as np

from vcdim.compiled.bits import FULL, ONE, ZERO, lowest_bit
from vcdim.compiled.jit import inline, kernel, part
from vcdim.core.arrays import Indices, Words
from vcdim.search.submatrices.block import ROWS, best_lines, shared, size_of
from vcdim.search.submatrices.partial_pattern import COMPLETE, Node

# Near the top of the search, a place with few candidates is worth a look for replaceable ones.
_TOP, _FEW_CANDIDATES = 2, 128


class Ladder(NamedTuple):
    size: int
    # So many places at each end need candidates, but are not filled. Where the places between them
    # are left out, one line could take them all, so it must not replace the others.
    margin: int = 0


@kernel
def ladder_child(node: Node, chosen: int, line: int) -> tuple[Indices, Words]:
    """Put a line in a place, and give the other places, with the candidates that agree with it."""
    places = np.empty(len(node.places) - 1, np.int64)
    sets = np.empty((len(places), node.sets.shape[1]), np.uint64)
    side = node.places[chosen] & 1
    lines = node.block.lines[side]
    for j in range(len(places)):
        before = j < chosen
        old = j if before else j + 1
        places[j] = node.places[old]
        for i in range(sets.shape[1]):
            sets[j, i] = node.sets[old, i]
        if places[j] & 1 != side:
            flip = ZERO if before == (side == ROWS) else FULL
            for i in range(lines.shape[1]):
                sets[j, i] &= lines[line, i] ^ flip
        else:
            sets[j, line >> 6] &= ~(ONE << np.uint64(line & 63))
    return places, sets


@kernel
def ladder_branches(node: Node, ladder: Ladder) -> tuple[int, Indices]:
    """Narrow the candidates, and give a place and the lines to try there."""
    places, sets, none = node.places, node.sets, np.empty(0, np.int64)
    if not _narrow(node):
        return 0, none
    if len(places) + ladder.margin + _TOP > 2 * ladder.size:
        replaced = False
        for j in range(len(places)):
            size = size_of(sets, j)
            if 1 < size <= _FEW_CANDIDATES and _from_end(ladder, places[j]) > ladder.margin:
                replaced |= len(_best_at(node, j)) < size
        if replaced and not _narrow(node):
            return 0, none
    chosen, least = COMPLETE, np.inf
    for j in range(len(places)):
        size, from_end = size_of(sets, j), _from_end(ladder, places[j])
        cost = 0 if size == 1 else size / from_end**2
        if cost < least and from_end > ladder.margin:
            chosen, least = j, cost
    return chosen, none if chosen == COMPLETE else _best_at(node, np.int64(chosen))


@inline
def _from_end(ladder: Ladder, place: int) -> int:
    return min(place + 1, 2 * ladder.size - place)


@kernel
def _best_at(node: Node, chosen: int) -> Indices:
    side = node.places[chosen] & 1
    wanted = np.zeros((2, node.sets.shape[1]), np.uint64)
    for j in range(len(node.places)):
        if node.places[j] & 1 != side:
            label = np.int64((j < chosen) == (side == ROWS))
            for i in range(wanted.shape[1]):
                wanted[label, i] |= node.sets[j, i]
    return best_lines(node.block.lines[side], node.sets[chosen], wanted)  # type: ignore[no-any-return]


@kernel
def _narrow(node: Node) -> bool:
    """Keep each line to the places where enough lines can go before it and after it.

    Say whether every place still has a candidate.
    """
    places, sets = node.places, node.sets
    unions, stops = np.empty_like(sets), np.empty((len(sets) + 1, sets.shape[1]), np.uint64)
    runs = np.empty((2, len(sets)), np.int64)
    passes = 0
    while True:
        side, lost = passes & 1, False
        for step in (1, -1):
            lines = node.block.lines[side]
            lost |= _keep_within_reach(lines, places, sets, side, step, unions, stops, runs)
            for j in range(len(places)):
                if places[j] & 1 == side and not size_of(sets, j):
                    return False
        if passes and not lost:
            return True
        passes += 1


@part
def _keep_within_reach(
    lines: Words,
    places: Indices,
    sets: Words,
    side: int,
    step: int,
    unions: Words,
    stops: Words,
    runs: Indices,
) -> bool:
    """Walk from one end, and drop each line beyond the first place that it leaves too few for.

    The other side's places fall into runs that share candidates. A line must agree with n of the
    candidates for the first n places of a run. Say whether any was dropped.
    """
    first = 0 if step > 0 else len(places) - 1
    flip = ZERO if (step > 0) == (side == ROWS) else FULL
    starts, ends, words, count = runs[0], runs[1], sets.shape[1], 0
    own = len(places)  # The spare row of `stops` holds this side's candidates.
    for i in range(words):
        stops[own, i] = ZERO
    for j in range(first, first + step * len(places), step):
        if places[j] & 1 == side:
            for i in range(words):
                stops[own, i] |= sets[j, i]
            continue
        overlap = ZERO
        for i in range(words if count else 0):
            overlap |= sets[j, i] & unions[count - 1, i]
        for i in range(words):
            unions[count, i] = sets[j, i] | unions[count - 1, i] if overlap else sets[j, i]
            stops[count, i] = ZERO
        starts[count] = starts[count - 1] if overlap else count
        ends[starts[count]] = count + 1
        count += 1
    for i in range(words):
        word = stops[own, i]
        while word:
            line, at = 64 * i + lowest_bit(word), 0
            while at < count:
                reach = starts[at] + shared(lines, line, unions, at, flip)
                if reach <= at:
                    stops[at, i] |= word & ~(word - ONE)
                    break
                at = min(reach, ends[starts[at]])  # The places between have enough as well.
            word &= word - ONE
    lost = ZERO
    for i in range(words):
        stopped, at = ZERO, 0
        for j in range(first, first + step * len(places), step):
            if places[j] & 1 == side:
                lost |= sets[j, i] & stopped
                sets[j, i] &= ~stopped
            else:
                stopped |= stops[at, i]
                at += 1
    return bool(lost != ZERO)
