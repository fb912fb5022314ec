"""Counting and listing the cells into which the hyperplanes ⟨w, vₑ⟩ = 0 cut the weights.

The walk is deletion and restriction. It contracts a vector b, then an earlier one, and so on down
to rank 2, where one sort by slope finishes the job. It skips a b that is parallel to an earlier
vector, so it reaches just the bases with no broken circuit. A basis stands for 2^a cells, where a
counts its vectors that are independent of all earlier ones in their restriction.

To list, note that a cell with signs s has exactly one best basis for this linear programme:
minimise s₀⟨w, v₀⟩, then s₁⟨w, v₁⟩, and so on, subject to sₑ⟨w, vₑ⟩ ≥ εᵉ for a tiny ε. Reading
the conditions backwards gives the cells of a basis, each once and with no memory of the others:

- Feasible: a vector outside the basis takes its sign from its earliest nonzero coefficient.
- Optimal: the first vector with a nonzero coefficient on b agrees in sign with that term. If that
  vector is b itself, either sign will do.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from vcdim.compiled.jit import kernel, part
from vcdim.core.arrays import Bools, Floats, Indices
from vcdim.core.clock import tick
from vcdim.patterns.linear.limbs import Limbs, cross_sign, sign
from vcdim.patterns.linear.slopes import ORDER, RANK, SIDE, rank_slopes, sorting_scratch
from vcdim.patterns.linear.tableau import (
    SLICE,
    Tableau,
    check_size,
    contract,
    last_slot,
    pivot_scratch,
)
from vcdim.patterns.version_space import block_rows

# The walk holds a tableau and a basis for each rank, and these rows of numbers for each rank.
_END, _NEXT, _FREE, _CHOICE = range(4)
# Ranks 0 and 1 are never reached, so their entries hold the rest of its state.
_AT = (_END, 0)  # The rank that it is at.
_PLACE = (_END, 1)  # While listing at rank 2, the place in the order by slope.
_PLANAR = (_NEXT, 0)  # How many vectors are in that order.
_PASSED = (_NEXT, 1)  # How many of them the row shows as lying before the place.

# A plane is a restriction of rank 2. In compact form, a cell is its place among the plane's slopes,
# above one bit for the sign of each contracted vector, above two spare bits. A vector's code is one
# of those places, or if it VANISHES in the plane one of those bits, above these two flags.
FLIPPED, VANISHES = 1, 2
Shorts = NDArray[np.uint16]


class _Walk(NamedTuple):
    """The arrays in which the kernels keep their place."""

    stack: Limbs
    bases: Indices
    state: Indices
    work: Indices
    table: Indices  # This and the next two are for `rank_slopes`.
    floats: Floats
    starts: Indices
    zeros: Indices  # See `_find_zeros`.
    row: Bools  # The last cell that was written.


@part
def _step(stack: Limbs, bases: Indices, state: Indices, work: Indices, everything: bool) -> None:
    """Try the next contraction, or go back up. `everything` keeps all slots of all vectors."""
    rank = state[_AT]
    b = state[_NEXT, rank]
    if rank == 2 or b == state[_END, rank]:
        state[_AT] = rank + 1
        return
    state[_NEXT, rank] = b + 1
    end, count = (stack.shape[1], stack.shape[3]) if everything else (rank - 1, b)
    slots, new = (np.int64(0), end), stack[rank - 1]
    if contract(stack[rank], bases[rank], rank, b, slots, count, new, bases[rank - 1], work) < 0:
        return
    for e in range(b):
        if last_slot(new, rank - 1, e) < 0:
            return
    state[_AT] = rank - 1
    state[_END, rank - 1], state[_NEXT, rank - 1] = b, bases[rank - 1, rank - 2]
    state[_FREE, rank - 1] = state[_FREE, rank] + (b == bases[rank, rank - 1])


@kernel
def _count(walk: _Walk, lines: Indices, steps: int) -> None:
    """Add to `lines[a]` the distinct slopes at each rank 2 that lies below a free choices."""
    stack, bases, state, work, table, floats, starts, _, _ = walk
    for _step_number in range(steps):
        if state[_AT] == len(stack):
            break
        if state[_AT] == 2:
            x, y = stack[2, 0], stack[2, 1]
            lines[state[_FREE, 2]] += rank_slopes(x, y, state[_END, 2], table, floats, starts)
        _step(stack, bases, state, work, np.bool_(False))


@part
def _write_cell(
    tableau: Limbs, basis: Indices, state: Indices, table: Indices, zeros: Indices, row: Bools
) -> bool:
    """Write a cell of the basis that the current slope completes. Say if it was the last one.

    The row holds the cell before, so only the vectors on the slope or in no slope are written.
    """
    order, rank, side, y = table[ORDER], table[RANK], table[SIDE], tableau[1]
    b = order[state[_PLACE]]
    line = rank[b]
    carry, zero = True, 0  # The free signs count up in binary.
    for slot in range(1, len(tableau)):
        if slot == 1:
            e, coefficient = basis[1], side[b]
        else:
            e = coefficient = 0
            while not coefficient:
                e += 1
                coefficient = cross_sign(tableau[slot], y, e, b) * side[b]
        if e == (b if slot == 1 else basis[slot]):
            positive = state[_CHOICE, slot] == 1
            state[_CHOICE, slot] ^= carry
            carry = carry and positive
        else:
            positive = row[e] == (coefficient > 0)
        if slot == 1:
            i = state[_PLACE]
            while i < state[_PLANAR] and rank[order[i]] == line:
                row[order[i]] = (side[order[i]] == side[b]) == positive
                i += 1
        while zeros[0, zero] == slot:
            row[zeros[1, zero]] = (zeros[2, zero] > 0) == positive
            zero += 1
    return carry


@part
def _find_zeros(tableau: Limbs, side: Indices, zeros: Indices) -> int:
    """List the vectors that vanish at rank 2 as (first nonzero slot, vector, sign), by slot."""
    found = 0
    for e in range(len(side)):
        if not side[e]:
            slot = 2
            while not sign(tableau[slot], e):
                slot += 1
            zeros[3, found], zeros[4, found] = slot, e
            found += 1
    at = 0
    for slot in range(2, len(tableau)):
        for i in range(found):
            if zeros[3, i] == slot:
                e = zeros[4, i]
                zeros[0, at], zeros[1, at], zeros[2, at] = slot, e, sign(tableau[slot], e)
                at += 1
    zeros[0, found] = 0
    return found


@part
def _enter_plane(walk: _Walk) -> None:
    """Sort the vectors by slope, and write the signs that they have before the first slope."""
    stack, _, state, _, table, floats, starts, zeros, row = walk
    tableau, side = stack[2], table[SIDE]
    rank_slopes(tableau[0], tableau[1], len(row), table, floats, starts)
    state[_PLANAR] = len(row) - _find_zeros(tableau, side, zeros)
    state[_PLACE] = state[_PASSED] = 0
    for e in range(len(row)):
        row[e] = side[e] > 0


@part
def _next_cell(
    tableau: Limbs, basis: Indices, state: Indices, table: Indices, zeros: Indices, row: Bools
) -> int:
    """Turn the row into the plane's next cell. Give the vector that completes its basis, or -1."""
    order, rank, side = table[ORDER], table[RANK], table[SIDE]
    # Vector 0 lies on the last slope. Any other has its earliest vector first in the order.
    while rank[order[state[_PLACE]]] != rank[0]:
        b = order[state[_PLACE]]
        first = not state[_PLACE] or rank[order[state[_PLACE] - 1]] != rank[b]
        if first and b < state[_END, 2]:
            for i in range(state[_PASSED], state[_PLACE]):
                row[order[i]] = side[order[i]] < 0
            state[_PASSED] = state[_PLACE]
            state[_PLACE] += _write_cell(tableau, basis, state, table, zeros, row)
            return int(b)
        state[_PLACE] += 1
    state[_PLANAR] = 0
    return -1


@kernel
def _list(walk: _Walk, out: Bools, steps: int) -> int:
    """Write the next cells in which vector 0 is positive, and give their number."""
    stack, bases, state, work, table, _, _, zeros, row = walk
    written = 0
    while steps and state[_AT] < len(stack):
        if state[_AT] == 2:
            if not state[_PLANAR]:
                _enter_plane(walk)
            while _next_cell(stack[2], bases[2], state, table, zeros, row) >= 0:
                cell = out[written]
                for e in range(len(row)):
                    cell[e] = row[e]
                written += 1
                if written == len(out):
                    return written
        _step(stack, bases, state, work, np.bool_(True))
        steps -= 1
    return written


@part
def _write_codes(table: Indices, zeros: Indices, contracted: int, codes: Shorts) -> None:
    rank, side = table[RANK], table[SIDE]
    for e in range(len(codes)):
        place = (2 * rank[e] + 1) << contracted
        codes[e] = place << 2 | FLIPPED * (side[e] < 0)
    zero = 0
    while zeros[0, zero]:
        bit = 1 << (zeros[0, zero] - 2)
        codes[zeros[1, zero]] = bit << 2 | VANISHES | FLIPPED * (zeros[2, zero] < 0)
        zero += 1


@kernel
def _compact(walk: _Walk, codes: Shorts, cells: Shorts, ends: Indices) -> int:
    """Write the next planes that have cells, and give their number. There is room for a plane."""
    stack, bases, state, work, table, _, _, zeros, row = walk
    plane, basis, contracted = stack[2], bases[2], len(stack) - 3
    planes = written = 0
    for _step_number in range(len(codes)):
        if state[_AT] == len(stack) or written + (len(row) << (contracted + 1)) > len(cells):
            break
        if state[_AT] == 2:
            _enter_plane(walk)
            while True:
                b = _next_cell(plane, basis, state, table, zeros, row)
                if b < 0:
                    break
                past_slope = row[b] != (table[SIDE, b] > 0)
                cell = (2 * table[RANK, b] + past_slope) << contracted
                for bit in range(contracted):
                    cell |= np.int64(row[basis[bit + 2]]) << bit
                cells[written] = cell << 2
                written += 1
            if written > ends[planes]:
                _write_codes(table, zeros, contracted, codes[planes])
                planes += 1
                ends[planes] = written
        _step(stack, bases, state, work, np.bool_(True))
    return planes


def _start(tableau: Tableau) -> tuple[_Walk, int]:
    """Begin a walk, and say how many steps make a slice of it."""
    rank, entries, count = tableau.rank, tableau.entries, tableau.count
    check_size((rank + 1) * entries.size)
    stack = np.empty((rank + 1, *entries.shape), np.int32)
    bases, state = np.zeros((rank + 1, rank), np.int64), np.zeros((4, rank + 1), np.int64)
    stack[rank], bases[rank], state[_AT] = entries, tableau.basis, rank
    state[_END, rank], state[_NEXT, rank] = count, tableau.basis[-1]
    zeros, row = np.empty((5, count), np.int64), np.empty(count, np.bool_)
    walk = _Walk(stack, bases, state, pivot_scratch(entries), *sorting_scratch(count), zeros, row)
    return walk, SLICE // (entries.size * tableau.limbs // 4 + 20 * count + 100) + 1


def _going(state: Indices, activity: str) -> bool:
    """Report progress, as if the vectors were in general position, unless the walk is over."""
    at, top = int(state[_AT]), len(state[_END]) - 1
    share, weight = 0.0, 1.0
    for rank in range(top, at, -1):
        end, b = int(state[_END, rank]), int(state[_NEXT, rank]) - 1
        before = float(np.prod((b - np.arange(1, rank)) / (end - np.arange(1, rank))))
        through = float(np.prod((b - np.arange(rank - 1)) / (end - np.arange(1, rank))))
        share, weight = share + weight * before, weight * (through - before)
    if at <= top:
        tick(activity, share or None)
    return at <= top


def cell_counts(tableau: Tableau) -> Iterator[int]:
    """Yield numbers that sum to the number of cells."""
    if tableau.rank < 2:
        yield 1 << tableau.rank
        return
    walk, steps = _start(tableau)
    while _going(walk.state, "Counting patterns"):
        lines = np.zeros(tableau.rank, np.int64)
        _count(walk, lines, steps)
        yield sum(count << free for free, count in enumerate(lines.tolist(), 1))


def half_of_the_cells(tableau: Tableau) -> Iterator[Bools]:
    """List in blocks the cells in which vector 0 is positive; the others are their negations."""
    if tableau.rank == 1:
        yield tableau.entries[:, -1] >= 0
        return
    (walk, steps), rows = _start(tableau), 64
    while _going(walk.state, "Listing patterns"):
        rows = min(4 * rows, block_rows(tableau.count))
        out = np.empty((rows, tableau.count), np.bool_)
        if written := _list(walk, out, steps):
            yield out[:written]


def has_compact_form(count: int, rank: int) -> bool:
    """Say whether the cells and codes of so many vectors fit in 16 bits."""
    return rank > 2 and (2 * count) << rank <= 1 << 16


def compact_cells(tableau: Tableau) -> Iterator[tuple[Shorts, Shorts, Indices]]:
    """Give `half_of_the_cells` in compact form, as blocks of (codes, cells, ends).

    Plane i has the codes `codes[i]`, and the cells from `ends[i]` up to `ends[i + 1]`.
    """
    walk, steps = _start(tableau)
    codes = np.empty((steps, tableau.count), np.uint16)
    cells = np.empty(codes.size + (tableau.count << tableau.rank), np.uint16)
    ends = np.zeros(steps + 1, np.int64)
    while _going(walk.state, "Sorting directions"):
        if planes := _compact(walk, codes, cells, ends):
            yield codes[:planes].copy(), cells[: ends[planes]].copy(), ends[: planes + 1].copy()
