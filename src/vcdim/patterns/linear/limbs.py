"""Exact integers of any size inside kernels.

A number is Σ limbs[k] · 2^(26k), where the last limb is signed and the others lie in [0, 2^26).
Many numbers form an array indexed [limb, number], so that arithmetic on all of them vectorises.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from vcdim.compiled.bits import lowest_bit
from vcdim.compiled.jit import part
from vcdim.core.arrays import Indices
from vcdim.core.clock import tick

Limbs = NDArray[np.int32]

BITS = 26
MASK = (1 << BITS) - 1
MOST_LIMBS = 1000  # Twice this many products of two limbs still sum to less than 2^63.


def to_limbs(values: NDArray[Any], out: Limbs) -> None:
    """Split int64 or Python integers, indexed [i, number], into `out[i, limb, number]`."""
    for k in range(out.shape[1] - 1):
        tick()
        out[:, k] = values & MASK
        values = values >> BITS
    out[:, -1] = values


@part
def sign(numbers: Limbs, e: int) -> int:
    if numbers[len(numbers) - 1, e] < 0:
        return -1
    for k in range(len(numbers)):
        if numbers[k, e]:
            return 1
    return 0


@part
def cross_sign(x: Limbs, y: Limbs, e: int, f: int) -> int:
    """Give the sign of x[e] y[f] − x[f] y[e]."""
    size = len(x)
    if size == 1:
        cross = np.int64(x[0, e]) * y[0, f] - np.int64(x[0, f]) * y[0, e]
        return int(np.sign(cross))
    carry, digits = np.int64(0), np.int64(0)
    for k in range(2 * size - 1):
        for i in range(max(0, k - size + 1), min(k + 1, size)):
            carry += np.int64(x[i, e]) * y[k - i, f] - np.int64(x[i, f]) * y[k - i, e]
        digits |= carry & MASK
        carry >>= BITS
    return -1 if carry < 0 else 1 if carry | digits else 0


@part
def copy_signed(numbers: Limbs, factor: int, count: int, out: Limbs, carry: Indices) -> None:
    """Set out[e] = factor · numbers[e] for e < count, where the factor is ±1."""
    for e in range(count):
        carry[e] = 0
    for k in range(len(numbers)):
        mask = MASK if k + 1 < len(numbers) else -1
        for e in range(count):
            value = carry[e] + factor * numbers[k, e]
            out[k, e], carry[e] = value & mask, value >> BITS


@part
def split_divisor(numbers: Limbs, e: int, odd: Indices) -> int:
    """Write the positive `numbers[e]` as `odd` times a power of two, and give the exponent."""
    size, whole = len(numbers), 0
    while not numbers[whole, e]:
        whole += 1
    rest = lowest_bit(np.uint64(numbers[whole, e]))
    for k in range(size):
        low = np.int64(numbers[k + whole, e]) if k + whole < size else 0
        high = np.int64(numbers[k + whole + 1, e]) if k + whole + 1 < size else 0
        odd[k] = ((low | high << BITS) >> rest) & MASK
    return int(BITS * whole + rest)


@part
def divide_modulo(numbers: Limbs, e: int, factor: int, odd: Indices, out: Indices) -> None:
    """Compute factor · numbers[e] / odd, modulo the power of two that `out` holds."""
    size = len(numbers)
    inverse = odd[0]
    for _ in range(4):  # Each of Newton's steps doubles the three bits that are right at first.
        inverse = inverse * (2 - odd[0] * inverse & MASK) & MASK
    for k in range(len(out)):
        out[k] = factor * numbers[k, e] if k < size else 0
    for k in range(len(out)):
        digit = (out[k] & MASK) * inverse & MASK
        for i in range(min(size, len(out) - k)):
            out[k + i] -= digit * odd[i]
        if k + 1 < len(out):
            out[k + 1] += out[k] >> BITS
        out[k] = digit


@part
def combine(
    p: Indices, x: Limbs, q: Indices, y: Limbs, shift: int, count: int, out: Limbs, work: Indices
) -> None:
    """Set out[e] = (p x[e] − q y[e]) / 2^shift for e < count, where the result is known to fit.

    `p` and `q` need only be right modulo 2^(26 len(p)), with len(p) = limbs + shift // 26 + 1.
    That lets the caller fold an exact division by an odd number into them.
    """
    size, skipped, rest = len(x), shift // BITS + 1, shift % BITS
    total, previous = work[0], work[1]
    for e in range(count):
        total[e] = 0
    for k in range(len(p)):
        for i in range(min(k + 1, size)):
            a, b, xs, ys = np.int32(p[k - i]), np.int32(q[k - i]), x[i], y[i]
            for e in range(count):
                total[e] += np.int64(a) * xs[e] - np.int64(b) * ys[e]
        limb = out[max(k - skipped, 0)]  # What is written before k = skipped is overwritten.
        for e in range(count):
            digit = total[e] & MASK
            limb[e] = ((previous[e] | digit << BITS) >> rest) & MASK
            previous[e] = digit
            total[e] >>= BITS
    top = out[size - 1]
    for e in range(count):
        top[e] -= (top[e] >> (BITS - 1)) << BITS
