"""Integer vectors written in a basis chosen among them, with exact pivots.

`tableau[slot, limb, e]` is the coefficient in vector e of the basis vector in that slot, times a
positive denominator. Every entry is a minor of the original vectors, which bounds its size.

To contract a vector is to restrict the weights to its hyperplane. The first `rank` slots are then
the coordinates in the restriction, and their basis is always its earliest one, in order. The
contracted vectors fill the other slots, the latest first.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vcdim.compiled.jit import kernel, part
from vcdim.compiled.rows import MOST_BYTES
from vcdim.core.arrays import Indices
from vcdim.core.clock import tick
from vcdim.core.errors import TooLarge
from vcdim.patterns.linear.limbs import (
    BITS,
    MOST_LIMBS,
    Limbs,
    combine,
    copy_signed,
    divide_modulo,
    sign,
    split_divisor,
    to_limbs,
)
from vcdim.patterns.linear.slopes import RANK, SIDE, rank_slopes, sorting_scratch

SLICE = 30_000_000  # Steps of arithmetic between looks at the clock.


@part
def last_slot(tableau: Limbs, rank: int, e: int) -> int:
    """Give the last of the first `rank` slots in which vector e is not zero, or -1."""
    slot = rank - 1
    while slot >= 0 and not sign(tableau[slot], e):
        slot -= 1
    return slot


@kernel
def contract(
    old: Limbs,
    old_basis: Indices,
    rank: int,
    b: int,
    slots: tuple[int, int],
    count: int,
    new: Limbs,
    new_basis: Indices,
    work: Indices,
) -> int:
    """Pivot vector b into slot `rank - 1`, and give the slot that it frees, or -1 if b is zero.

    Only the slots in the range `slots` of the first `count` vectors are computed.
    """
    freed = last_slot(old, rank, b)
    if freed < 0:
        return -1
    size, y = old.shape[1], old[freed]
    flip = sign(y, b)
    shift = split_divisor(old[0], old_basis[0], work[2])  # A basis vector shows the denominator.
    p, q = work[3, : size + shift // BITS + 1], work[4, : size + shift // BITS + 1]
    divide_modulo(y, b, flip, work[2], p)
    for slot in range(slots[0], slots[1]):
        out = new[slot]
        if slot == rank - 1:
            new_basis[slot] = b
            copy_signed(y, flip, count, out, work[0])
            continue
        source = slot + 1 if freed <= slot < rank else slot
        new_basis[slot], x = old_basis[source], old[source]
        if size == 1:  # Double precision is exact here, and much quicker.
            a, c = float(flip * y[0, b]), float(flip * x[0, b])
            denominator = float(old[0, 0, old_basis[0]])
            for e in range(count):
                out[0, e] = (a * x[0, e] - c * y[0, e]) / denominator
        else:
            divide_modulo(x, b, flip, work[2], q)
            combine(p, x, q, y, shift, count, out, work)
    return int(freed)


class Tableau:
    """Nonzero vectors, in the restriction to the hyperplanes of some of them."""

    def __init__(self, entries: Limbs, basis: Indices) -> None:
        self.entries, self.basis = entries, basis
        self.rank, self.limbs, self.count = entries.shape

    @classmethod
    def of(cls, vectors: NDArray[Any]) -> "Tableau":
        """Write rows of integers in their earliest basis."""
        count, width = vectors.shape
        if np.abs(vectors).max(initial=0) < 2**63:
            vectors = vectors.astype(np.int64)
        columns = vectors.T // np.maximum(np.gcd.reduce(vectors, axis=0), 1)[:, None]
        columns = _centred(columns)
        tick()
        limbs = _limbs_needed(columns)
        check_size(2 * width * limbs * (count + 1))
        # One more slot and vector, which no pivot touches, carry the denominator meanwhile.
        old = np.zeros((width + 1, limbs, count + 1), np.int32)
        to_limbs(columns, old[1:, :, :count])
        old[0, 0, count] = 1
        new, work = np.empty_like(old), pivot_scratch(old)
        basis, new_basis = np.full((2, width + 1), count)
        free, step = width + 1, SLICE // (limbs * limbs * (count + 1)) + 1
        while (alive := old[1:free].any(axis=(0, 1))).any():
            b = int(alive.argmax())
            for start in range(0, width + 1, step):
                tick("Choosing a basis")
                slots = start, min(start + step, width + 1)
                contract(old, basis, free, b, slots, count + 1, new, new_basis, work)
            old, new, basis, new_basis, free = new, old, new_basis, basis, free - 1
        return cls(old[free:, :, :count][::-1].copy(), basis[free:][::-1].copy())

    def contracted(self, b: int) -> "tuple[Tableau, int]":
        """Contract vector b; also give whether that keeps (+1) or reverses (-1) the orientation."""
        new, basis = np.empty_like(self.entries[1:]), np.empty_like(self.basis[1:])
        old, work = self.entries, pivot_scratch(self.entries)
        slots = 0, self.rank - 1
        freed = contract(old, self.basis, self.rank, b, slots, self.count, new, basis, work)
        return Tableau(new, basis), (-1) ** (freed + int(old[freed, -1, b] < 0))

    def nonzero(self) -> NDArray[np.bool_]:
        """Mark the vectors that do not vanish in the restriction."""
        return np.asarray(self.entries.any(axis=(0, 1)))

    def keep(self, kept: NDArray[np.bool_]) -> "Tableau":
        """Drop the other vectors, none of which is in the basis."""
        return Tableau(self.entries.compress(kept, axis=2), kept.cumsum()[self.basis] - 1)

    def slopes(self) -> tuple[int, Indices, Indices]:
        """At rank 2, give the number of lines, and each vector's line and side of the origin."""
        table, floats, starts = sorting_scratch(self.count)
        lines = rank_slopes(self.entries[0], self.entries[1], self.count, table, floats, starts)
        return lines, table[RANK], table[SIDE]


def pivot_scratch(entries: Limbs) -> Indices:
    """Allocate the last argument of `contract`."""
    return np.empty((5, max(entries.shape[2], 2 * entries.shape[1] + 1)), np.int64)


def check_size(limbs: int) -> None:
    """Refuse tableaux with this many limbs in all, if they would not fit in memory."""
    if 4 * limbs > MOST_BYTES:
        raise TooLarge(
            f"exact arithmetic on this pool would take {limbs / 2**28:,.1f} GiB, past the limit "
            f"of {MOST_BYTES >> 30} GiB. Use fewer points, coordinates or digits."
        )


def _centred(columns: NDArray[Any]) -> NDArray[Any]:
    """Move affine points to the origin. The minors stay the same, and their bound shrinks."""
    constant = (columns == 1).all(axis=1)
    if not (columns.size and constant.any()):
        return columns
    middles = columns.min(axis=1) // 2 + columns.max(axis=1) // 2
    return np.asarray(columns - middles[:, None])  # The middle of a row of ones is 0.


def _limbs_needed(columns: NDArray[Any]) -> int:
    """Bound the size of any minor, by Hadamard's inequality."""
    order = min(columns.shape)
    sizes = np.abs(columns)
    product = min(
        math.prod(np.sort(sizes.max(axis=axis, initial=1))[::-1][:order].tolist())
        for axis in (0, 1)
    )
    bits = (product * (math.isqrt(order**order) + 1)).bit_length()
    if bits >= BITS * MOST_LIMBS:
        raise TooLarge(
            f"exact arithmetic on this pool needs numbers of {bits:,} bits, past the limit of "
            f"{BITS * MOST_LIMBS:,}. Use fewer coordinates, or round them."
        )
    return bits // BITS + 1
