"""Kernels that turn one layout of a 0/1 matrix into another, writing into arrays passed in."""

import numpy as np
from numpy.typing import NDArray

from vcdim.compiled.bits import ONE, ZERO, lowest_bit
from vcdim.compiled.jit import inline, kernel
from vcdim.core.arrays import Indices, Indices32, Words


@inline
def list_row(words: Words, row: int, ones: NDArray[np.integer], at: int) -> int:
    """Write the columns of a row's ones from `at` on, and give the place after the last."""
    for i in range(words.shape[1]):
        word = words[row, i]
        while word:
            ones[at] = 64 * i + lowest_bit(word)
            at += 1
            word &= word - ONE
    return at


@kernel
def list_bits(words: Words, ones: Indices32) -> None:
    at = np.int64(0)
    for row in range(words.shape[0]):
        at = list_row(words, row, ones, at)


@kernel
def set_bits(starts: Indices, ones: Indices32, words: Words) -> None:
    for row in range(len(starts) - 1):
        for i in range(starts[row], starts[row + 1]):
            words[row, ones[i] >> 6] |= ONE << np.uint64(ones[i] & 63)


@kernel
def transpose_bits(words: Words, turned: Words, block: Words) -> None:
    """Turn one block of 64 x 64 bits at a time, by exchanging ever smaller quarters of it."""
    rows, columns = len(words), len(turned)
    for top in range(0, rows, 64):
        for i in range(words.shape[1]):
            for j in range(64):
                block[j] = words[top + j, i] if top + j < rows else ZERO
            half, low = 32, np.uint64(0xFFFFFFFF)
            while half:
                for start in range(0, 64, 2 * half):
                    for j in range(start, start + half):
                        moved = (block[j] >> np.uint64(half) ^ block[j + half]) & low
                        block[j] ^= moved << np.uint64(half)
                        block[j + half] ^= moved
                half >>= 1
                low ^= low << np.uint64(half)
            for j in range(min(64, columns - 64 * i)):
                turned[64 * i + j, top >> 6] = block[j]


@kernel
def transpose_lists(
    starts: Indices, ones: Indices32, new_starts: Indices, new_ones: Indices32
) -> None:
    """Counting sort. `new_starts` is zeroed and has one spare entry at its end."""
    for i in range(len(ones)):
        new_starts[ones[i] + 2] += 1
    for column in range(2, len(new_starts)):
        new_starts[column] += new_starts[column - 1]
    for row in range(len(starts) - 1):
        for i in range(starts[row], starts[row + 1]):
            new_ones[new_starts[ones[i] + 1]] = row
            new_starts[ones[i] + 1] += 1


@kernel
def copy_lists(
    starts: Indices, ones: Indices32, rows: NDArray[np.int64], new_ones: Indices32
) -> None:
    at = 0
    for row in rows:
        for i in range(starts[row], starts[row + 1]):
            new_ones[at] = ones[i]
            at += 1
