"""Sorting plane vectors (x, y) by the slope x / y, exactly. y = 0 counts as an infinite slope."""

import numpy as np

from vcdim.compiled.jit import kernel, part
from vcdim.core.arrays import Floats, Indices
from vcdim.patterns.linear.limbs import BITS, Limbs, cross_sign

# The rows of the array that `rank_slopes` fills.
ORDER, RANK, SIDE, _SPARE, _CODE = range(5)
ROWS = 5

_HUGE = 2.0**900
_CLOSE = 1e-12  # Two slopes' relative error: at most 2^-53 for each limb of each coordinate.
_DIGIT = 11
_SHORT_DIGIT = 7  # Few vectors do not repay clearing many buckets.
_SHORT = 1000
_FEW = 40


@part
def _approximate(x: Limbs, y: Limbs, count: int, floats: Floats, side: Indices) -> None:
    """Put each slope in `floats[0]`, clamped to the range of single precision."""
    xs, ys = floats[0], floats[1]
    for e in range(count):
        xs[e] = ys[e] = 0.0
    for k in range(len(x) - 1, -1, -1):
        x_limb, y_limb = x[k], y[k]
        for e in range(count):
            # Only the ratio matters, so both may stop short of overflow together.
            if max(abs(xs[e]), abs(ys[e])) < _HUGE:
                xs[e] = xs[e] * 2.0**BITS + x_limb[e]
                ys[e] = ys[e] * 2.0**BITS + y_limb[e]
            else:  # The lesser one still shows its sign, and the slope is clamped.
                xs[e] = xs[e] if xs[e] else x_limb[e]
                ys[e] = ys[e] if ys[e] else y_limb[e]
    for e in range(count):
        first = ys[e] if ys[e] else xs[e]
        side[e] = np.int64(first > 0) - np.int64(first < 0)
        size = min(max(abs(xs[e] / ys[e]), 1e-36), 1e36)
        slope = size if (xs[e] > 0) == (ys[e] > 0) else -size
        xs[e] = (slope if xs[e] else 0.0) if ys[e] else 1e37


@part
def _compare(x: Limbs, y: Limbs, slopes: Floats, side: Indices, e: int, f: int) -> int:
    gap = slopes[e] - slopes[f]
    if abs(gap) > _CLOSE * abs(slopes[e]):
        return 1 if gap > 0 else -1
    return int(cross_sign(x, y, e, f) * side[e] * side[f])


@part
def _radix_sort(slopes: Floats, size: int, table: Indices, starts: Indices) -> None:
    """Sort the order by the slopes in single precision, whose bits it leaves as the codes."""
    order, codes, spare = table[ORDER], table[_CODE], table[_SPARE]
    for i in range(size):
        bits = np.int64(np.float32(slopes[order[i]]).view(np.int32))
        spare[i] = ((~bits if bits < 0 else bits + (1 << 31)) << 31) | order[i]
    width = _SHORT_DIGIT if size < _SHORT else _DIGIT
    starts, mask = starts[: 1 << width], (1 << width) - 1
    for shift in range(31, 63, width):
        for digit in range(len(starts)):
            starts[digit] = 0
        for i in range(size):
            starts[np.uint64((spare[i] >> shift) & mask)] += 1
        total = 0
        for digit in range(len(starts)):
            starts[digit], total = total, total + starts[digit]
        for i in range(size):
            word = spare[i]
            bucket = np.uint64((word >> shift) & mask)
            place = starts[bucket]
            starts[bucket] = place + 1
            codes[np.uint64(place)] = word
        spare, codes = codes, spare
    for i in range(size):  # After three or five passes the sorted words are in the row of codes.
        order[i] = spare[i] & ((1 << 31) - 1)
        spare[i] >>= 31


@part
def _merge_sort(x: Limbs, y: Limbs, slopes: Floats, table: Indices, start: int, end: int) -> None:
    """Sort a stretch of the order exactly, and ties by their numbers."""
    order, side, spare = table[ORDER], table[SIDE], table[_SPARE]
    width = 1
    while start + width < end:
        for middle in range(start + width, end, 2 * width):
            left, right, stop = middle - width, middle, min(middle + width, end)
            for i in range(left, middle):
                spare[i] = order[i]
            while left < middle:
                at = left + right - middle
                e, f = spare[left], order[min(right, stop - 1)]
                if right < stop and (_compare(x, y, slopes, side, e, f) or e - f) > 0:
                    order[at] = f
                    right += 1
                else:
                    order[at] = e
                    left += 1
        width *= 2


@kernel
def rank_slopes(
    x: Limbs, y: Limbs, count: int, table: Indices, floats: Floats, starts: Indices
) -> int:
    """Sort the first `count` vectors by slope, and give the number of distinct slopes.

    `table[SIDE]` gets the sign of y, or of x if y = 0. The vectors with a side are listed in
    `table[ORDER]`, ties by their numbers, and `table[RANK]` gets for each how many distinct slopes
    are smaller.
    """
    order, rank, side, codes = table[ORDER], table[RANK], table[SIDE], table[_CODE]
    _approximate(x, y, count, floats, side)
    slopes, size = floats[0], np.int64(0)
    for e in range(count):
        order[size] = e
        size += side[e] != 0
    if size > _FEW:
        _radix_sort(slopes, size, table, starts)
    start, distinct = np.int64(0), 0
    while start < size:
        # Rounding can only have swapped slopes whose codes differ by at most one.
        end = start + 1
        while end < size and (size <= _FEW or codes[end] - codes[end - 1] <= 1):
            end += 1
        rank[order[start]] = distinct
        i, first = start + 1, distinct
        while i < end:  # A stretch that is all ties, as most are, needs no sorting.
            step = _compare(x, y, slopes, side, order[i], order[i - 1])
            if (step or order[i] - order[i - 1]) < 0:  # Equal slopes may have unequal codes.
                _merge_sort(x, y, slopes, table, start, end)
                i, distinct = start + 1, first
                rank[order[start]] = distinct
            else:
                distinct += step
                rank[order[i]] = distinct
                i += 1
        start, distinct = end, distinct + 1
    return distinct


def sorting_scratch(count: int) -> tuple[Indices, Floats, Indices]:
    """Allocate the last three arguments of `rank_slopes`."""
    return np.zeros((ROWS, count), np.int64), np.empty((2, count)), np.empty(1 << _DIGIT, np.int64)
