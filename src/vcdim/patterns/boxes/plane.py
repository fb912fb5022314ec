"""The kernel that counts tight boxes in the plane, in time quadratic in the points.

Level y holds the points `xs[starts[y]:starts[y + 1]]`, which increase. Between a bottom and a top
level, the boxes are the ranges of the x-coordinates present there that touch both. `hull` and
`zero` are as in `sweep`, but zeros need a hull.
"""

import numpy as np

from vcdim.compiled.bits import ONE, popcount
from vcdim.compiled.jit import kernel, part
from vcdim.core.arrays import Bools, Indices, Indices32, Words


@part
def _rank(present: Words, before: Indices32, x: int) -> int:
    """Count the coordinates below x that are present.

    `present` has a bit for each. `before[0]` counts those ahead of a word in its block of 32
    words, and `before[1]` those ahead of a block.
    """
    word = np.uint64(x) >> np.uint64(6)
    ahead = before[0, word] + before[1, word >> np.uint64(5)]
    return ahead + popcount(present[word] & ((ONE << np.uint64(x & 63)) - ONE))  # type: ignore[no-any-return]


@part
def _from_bottom(
    starts: Indices,
    xs: Indices,
    zero: Bools,
    hull: Indices,
    present: Words,
    before: Indices32,
    bottom: int,
) -> int:
    for word in range(len(present)):
        present[word], before[0, word], before[1, word] = 0, 0, 0
    total, left, right = 0, 0, 64 * len(present) - 1  # Boxes lie in [left, right), between zeros.
    low, high = min(hull[0, 0], right - 1), hull[1, 0]
    a_start, a_stop = starts[bottom], starts[bottom + 1]
    for top in range(bottom, len(starts) - 1):
        j, b_stop = starts[top], starts[top + 1]
        for k in range(j, b_stop):
            x = xs[k]
            at, bit = np.uint64(x) >> np.uint64(6), ONE << np.uint64(x & 63)
            if zero[k]:
                if x <= high:
                    left = max(left, x + 1)
                if x >= low:
                    right = min(right, x)
            elif left <= x < right and not present[at] & bit:
                present[at] |= bit
                first, block = at & ~np.uint64(31), x >> 11
                for step in range(32):  # A fixed length makes this a few vector operations.
                    before[0, first + np.uint64(step)] += np.int32(step) > np.int32(x >> 6 & 31)
                for other in range(len(present) >> 5):
                    before[1, other] += other > block
        if left > low or xs[a_stop - 1] < left or xs[a_start] >= right:
            break
        if top < hull[1, 1]:
            continue
        # Going right, the left end must reach back to the last point of both levels.
        i, done, end = a_start, _rank(present, before, left), _rank(present, before, right)
        while min(a_stop - i, b_stop - j) > 0:
            near, far = min(xs[i], xs[j]), max(xs[i], xs[j])
            if far >= right:
                break
            if near >= left:
                reach = _rank(present, before, min(near, low) + 1)
                total += (reach - done) * (end - _rank(present, before, max(far, high)))
                done = reach
            lower = xs[i] == near  # As a branch, this would be mispredicted half the time.
            i, j = i + lower, j + 1 - lower
    return total


@kernel
def count_in_plane(
    starts: Indices, xs: Indices, zero: Bools, hull: Indices, place: Indices, budget: int
) -> int:
    """Count the boxes on each bottom level from `place[0]` down, for about `budget` steps."""
    total, words = 0, 32 * ((xs.max() + 1 >> 11) + 1)
    present, before = np.empty(words, np.uint64), np.empty((2, words), np.int32)
    while place[0] >= 0 and budget > 0 and total < 1 << 61:
        bottom = place[0]
        total += _from_bottom(starts, xs, zero, hull, present, before, bottom)
        budget -= len(xs) + (starts[bottom + 1] - starts[bottom]) * (len(starts) - bottom)
        place[0] -= 1
    return total
