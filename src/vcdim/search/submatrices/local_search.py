"""A random walk over patterns, which finds large ones far sooner than the complete search does.

A move takes out a few pairs of a column and a row, and then puts in pairs for as long as any fits.
It is nearly always undone if the pattern has shrunk.
"""

from typing import NamedTuple

import numpy as np

from vcdim.compiled.bits import FULL, ZERO
from vcdim.compiled.bitsets import first_numbers, numbers_in
from vcdim.compiled.jit import inline, kernel, part
from vcdim.core.arrays import Indices, Words
from vcdim.search.submatrices.block import COLUMNS, ROWS, Block, Sides, shared, size_of

# A walk keeps three patterns. Each has its number of places, its centre or -1, and then its lines.
_NOW, _BEFORE, _BEST = range(3)
_LENGTH, _CENTRE, _LINES = range(3)
_MOST_TAKEN_OUT = 12
_ODDS_AGAINST_SHRINKING = 50


class Walk(NamedTuple):
    patterns: Indices
    seed: Indices
    draws: int  # Of so many random lines, it takes the heaviest where a place wants ones.

    @classmethod
    def numbered(cls, number: int, block: Block, has_centre: bool) -> "Walk":
        """Start a walk from no lines. Each number gives another."""
        patterns = np.zeros((3, _LINES + 2 * min(map(len, block.positions))), np.int64)
        patterns[:, _CENTRE] = 0 if has_centre else -1
        return cls(patterns, np.array([number]), (16, 2, 4, 1)[number % 4])

    def size(self) -> int:
        """Of the best pattern so far."""
        return int(self.patterns[_BEST, _LENGTH]) // 2

    def best(self, block: Block) -> Indices:
        """Give the position of the line at each place, as the complete search does."""
        length, centre, *lines = self.patterns[_BEST].tolist()
        found = np.full(length + 2, -1)
        for side in (COLUMNS, ROWS):
            found[side:length:2] = block.positions[side][lines[side:length:2]]
        if centre >= 0:
            found[-1] = block.positions[ROWS][centre]
        return found


@kernel
def advance(walk: Walk, block: Block, is_ladder: bool, most: int, work: int) -> int:
    """Walk for so much work, or until the pattern has size `most`. Give the work done."""
    patterns, lines, done = walk.patterns, block.lines, 0
    fitting = _spare_sets(len(lines[COLUMNS]), most), _spare_sets(len(lines[ROWS]), most)
    words = lines[COLUMNS].shape[1] + lines[ROWS].shape[1]
    while done < work and patterns[_BEST, _LENGTH] < 2 * most:
        length = patterns[_NOW, _LENGTH]
        done += 500 + (length + 8) * (words + 8) * (3 if is_ladder else 1) // 4
        _find_fitting(patterns, lines, is_ladder, fitting)
        if _put_in(walk, lines, is_ladder, fitting):
            if length >= patterns[_BEST, _LENGTH]:
                _copy(patterns, _NOW, _BEST)
            continue
        lost = (patterns[_BEFORE, _LENGTH] - length) // 2
        if lost > 1 or (lost == 1 and _random(walk, _ODDS_AGAINST_SHRINKING)):
            _copy(patterns, _BEFORE, _NOW)
        else:
            _copy(patterns, _NOW, _BEFORE)
        _take_out(walk, is_ladder)
        if patterns[_NOW, _CENTRE] >= 0:
            _find_fitting(patterns, lines, is_ladder, fitting)
            centres = numbers_in(fitting[ROWS][0])
            patterns[_NOW, _CENTRE] = centres[_random(walk, len(centres))]
    return done


@kernel
def _spare_sets(count: int, most: int) -> Words:
    """Make room for `_find_fitting` among so many lines. The last set holds them all."""
    every = first_numbers(count)
    sets = np.empty((most + 2, len(every)), np.uint64)
    for i in range(len(every)):
        sets[-1, i] = every[i]
    return sets


@part
def _find_fitting(patterns: Indices, lines: Sides, is_ladder: bool, fitting: Sides) -> None:
    """Set `fitting[side][n]` to the lines that can go after just n of the other side's.

    The order is free in a co-matching, so only `fitting[side][0]` is set.
    """
    size = patterns[_NOW, _LENGTH] // 2
    for side in range(2):
        crossing, sets = lines[1 - side], fitting[side]
        words, spare = sets.shape[1], size + 1
        flip = FULL if is_ladder and side == COLUMNS else ZERO
        for i in range(words):
            sets[0, i] = sets[spare, i] = sets[len(sets) - 1, i]
        for n in range(size):
            line = patterns[_NOW, _LINES + 2 * n + 1 - side]
            if is_ladder:
                for i in range(words):
                    sets[n + 1, i] = sets[n, i] & (crossing[line, i] ^ flip)
            else:
                for i in range(words):
                    sets[0, i] &= crossing[line, i]
        if is_ladder:
            for n in range(size - 1, -1, -1):
                line = patterns[_NOW, _LINES + 2 * n + 1 - side]
                for i in range(words):
                    sets[spare, i] &= ~crossing[line, i] ^ flip
                    sets[n, i] &= sets[spare, i]
        if side == COLUMNS and patterns[_NOW, _CENTRE] >= 0:
            for i in range(words):
                sets[0, i] &= crossing[patterns[_NOW, _CENTRE], i]


@kernel
def _put_in(walk: Walk, lines: Sides, is_ladder: bool, fitting: Sides) -> bool:
    """Put a random pair of lines in neighbouring places, and say whether any fitted."""
    pattern = walk.patterns[_NOW]
    length = pattern[_LENGTH]
    gaps = length + 1 if is_ladder else 1
    start = _random(walk, gaps)
    for step in range(gaps):
        gap = (start + step) % gaps
        after = gap // 2, (gap + 1) // 2  # So many of the other side's lines, for each side.
        sizes = size_of(fitting[COLUMNS], after[COLUMNS]), size_of(fitting[ROWS], after[ROWS])
        side = int(sizes[ROWS] < sizes[COLUMNS])
        if not sizes[side]:
            continue
        own, others = fitting[side][after[side] :], fitting[1 - side][after[1 - side] :]
        flip = ZERO if is_ladder and gap % 2 == 0 else FULL  # The pair's own cell is then a one.
        # A ladder's first columns and last rows have most ones.
        heavy = not is_ladder or 2 * gap <= length, not is_ladder or 2 * gap >= length
        numbers = numbers_in(own[0])
        first = _draw(walk, lines[side], numbers, others, heavy[side])
        for j in range(len(numbers)):
            line = numbers[(first + j) % len(numbers)]
            if shared(lines[side], line, others, 0, flip):
                break
        else:
            continue
        for i in range(others.shape[1]):
            others[0, i] &= lines[side][line, i] ^ flip
        numbers = numbers_in(others[0])
        partner = numbers[_draw(walk, lines[1 - side], numbers, own, heavy[1 - side])]
        for place in range(length - 1, gap - 1, -1):
            pattern[_LINES + place + 2] = pattern[_LINES + place]
        pattern[_LINES + gap + (gap + side) % 2] = line
        pattern[_LINES + gap + (gap + side + 1) % 2] = partner
        pattern[_LENGTH] += 2
        return True
    return False


@part
def _take_out(walk: Walk, is_ladder: bool) -> None:
    patterns = walk.patterns
    for _ in range(min(1 + _random(walk, _MOST_TAKEN_OUT), patterns[_NOW, _LENGTH] // 2)):
        patterns[_NOW, _LENGTH] -= 2
        length = patterns[_NOW, _LENGTH]
        first = _random(walk, length + 1) if is_ladder else 2 * _random(walk, length // 2 + 1)
        for at in range(_LINES + first, _LINES + length):
            patterns[_NOW, at] = patterns[_NOW, at + 2]


@inline
def _copy(patterns: Indices, source: int, target: int) -> None:
    for i in range(_LINES + patterns[source, _LENGTH]):
        patterns[target, i] = patterns[source, i]


@part
def _draw(walk: Walk, lines: Words, numbers: Indices, others: Words, heavy: bool) -> int:
    """Draw some of the `numbers`, and give the index of the heaviest, or else the lightest.

    Their ones in `others[0]` count first, and then their order in the block.
    """
    best, most = 0, -(1 << 62)
    for _ in range(walk.draws):
        j = _random(walk, len(numbers))
        weight = shared(lines, numbers[j], others, 0) * len(numbers) - j if heavy else j
        if weight > most:
            best, most = j, weight
    return best


@inline
def _random(walk: Walk, below: int) -> int:
    walk.seed[0] = walk.seed[0] * 6364136223846793005 + 1442695040888963407
    return int((walk.seed[0] >> 32 & 0xFFFFFFFF) * below >> 32)
