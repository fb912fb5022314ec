"""Counting a circuit's patterns on an order type.

A pattern on n points is a number of n bits. A family of patterns is a set of 2^n bits, one for each
pattern, so that one operation on a word handles 64 patterns.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from vcdim.compiled.bits import ONE, ZERO, popcount
from vcdim.compiled.conversions import list_row
from vcdim.compiled.jit import inline, kernel, part
from vcdim.core.arrays import Bools, Indices, Words
from vcdim.core.errors import GaveUp
from vcdim.core.text import counted
from vcdim.search.order_types.circuit import CONSTANT, EITHER, GATE, SPLIT, Circuit

MOST_ORDER_POINTS = 20
SLICE = 20_000_000  # Steps of work between two looks at the clock.
_MOST_COMBINATIONS = 200_000_000  # Of the inputs of one gate.
# For each of the first six points, the patterns within a word that give it 0.
_WITHOUT = np.array(
    [sum(1 << code for code in range(64) if not code >> point & 1) for point in range(6)], np.uint64
)


class Workspace(NamedTuple):
    """A circuit, and the memory in which its patterns on n points are counted."""

    nodes: Indices
    tables: Bools
    families: Words  # A row for each node.
    freed: Words  # A row for each threshold of a split, and two more.
    listed: NDArray[np.uint32]  # The patterns of each input of a gate.
    sizes: Indices  # How many there are.
    chosen: Indices  # Which of them is being used.
    sums: Indices  # Three rows with a number for each pattern.
    orders: Indices  # The points from lowest to highest, for each axis.
    work: Indices  # One number: the steps taken so far.

    @classmethod
    def of(cls, circuit: Circuit, n: int) -> "Workspace":
        """Make room for n points."""
        nodes, tables = circuit.arrays()
        words = max((1 << n) // 64, 1)
        inputs = int(nodes[nodes[:, 0] == GATE, 2].max(initial=0))
        return cls(
            nodes,
            tables,
            np.zeros((len(nodes), words), np.uint64),
            np.zeros((n + 3, words), np.uint64),
            np.zeros((inputs, 1 << n), np.uint32),
            np.zeros(inputs, np.int64),
            np.zeros(inputs, np.int64),
            np.zeros((3 if inputs else 0, 1 << n), np.int64),
            np.zeros((circuit.d, n), np.int64),
            np.zeros(1, np.int64),
        )


def checked(count: int, n: int) -> int:
    """Pass on what a kernel returned, unless it says that the patterns could not be counted."""
    if count < 0:
        raise GaveUp(f"the class has too many members to try on {counted(n, 'point')}")
    return count


@inline
def _free(rows: Words, source: int, target: int, point: int) -> None:
    """Copy a family, adding each pattern with the point's label changed."""
    if point < 6:
        shift, without = ONE << np.uint64(point), _WITHOUT[point]
        for i in range(np.uint64(rows.shape[1])):
            either = (rows[source, i] | rows[source, i] >> shift) & without
            rows[target, i] = either | either << shift
    else:
        step = ONE << np.uint64(point - 6)
        for i in range(np.uint64(rows.shape[1])):
            rows[target, i] = rows[source, i] | rows[source, i ^ step]


@part
def _split(families: Words, freed: Words, order: Indices, node: int, low: int, high: int) -> None:
    """Keep what agrees with a pattern of `low` below some threshold and one of `high` above it."""
    n, words = len(order), np.uint64(families.shape[1])
    for i in range(words):
        freed[0, i], freed[n + 1, i] = families[high, i], families[low, i]
    for k in range(n):  # Row k is `high`, with any labels on the lowest k points.
        _free(freed, k, k + 1, order[k])
    row, spare = n + 1, n + 2  # Likewise `low`, with any labels on the others.
    for k in range(n, -1, -1):
        for i in range(words):
            families[node, i] |= freed[k, i] & freed[row, i]
        if k:
            _free(freed, row, spare, order[k - 1])
            row, spare = spare, row


@part
def _transform(values: Indices, spare: Indices, n: int, is_xor: bool, back: np.bool_) -> None:
    """Take the Walsh–Hadamard transform, or sums over supersets; or go back, up to a factor."""
    half = np.uint64(len(values) // 2)
    for _ in range(n):  # Each pass takes the lowest bit, and makes it the highest.
        for i in range(half):
            zero, one = values[i + i], values[i + i + ONE]
            spare[i] = zero + one if is_xor or not back else zero - one
            spare[i + half] = zero - one if is_xor else one
        for i in range(half + half):
            values[i] = spare[i]


@part
def _convolve(space: Workspace, node: int) -> None:
    """Count the pairs that give each pattern, in n·2^n steps, for a gate with two inputs.

    Up to complements it is "xor" or "and". The Walsh–Hadamard transform turns the first into a
    product, and sums over supersets do that for the second.
    """
    table, sums, n = space.tables[space.nodes[node, 1] :], space.sums, space.orders.shape[1]
    full, is_xor = (1 << n) - 1, table[0] == table[3] and table[1] == table[2]
    rare = 3  # The entry of an "and" that is unlike the others.
    for entry in range(3):
        if table[entry] != table[entry ^ 1] and table[entry] != table[entry ^ 2] and not is_xor:
            rare = entry
    for j in range(2):
        flipped = 0 if rare >> (1 - j) & 1 else full
        for code in range(full + 1):
            sums[j, code] = 0
        for i in range(space.sizes[j]):
            sums[j, space.listed[j, i] ^ flipped] = 1
        _transform(sums[j], sums[2], n, is_xor, np.bool_(False))
    for code in range(full + 1):
        sums[0, code] *= sums[1, code]
    _transform(sums[0], sums[2], n, is_xor, np.bool_(True))
    flipped = full if table[rare] == is_xor else 0
    for code in range(full + 1):
        is_met = np.uint64(sums[0, code ^ flipped] != 0)
        space.families[node, code >> 6] |= is_met << np.uint64(code & 63)
    space.work[0] += 2 * n << n


@part
def _gate(space: Workspace, node: int) -> bool:
    """Look up every combination of the inputs' patterns, unless there are too many."""
    nodes, tables, families, _, listed, sizes, chosen, _, orders, work = space
    n, start, last = orders.shape[1], nodes[node, 1], nodes[node, 2] - 1
    combinations = 1
    for j in range(last + 1):
        sizes[j], chosen[j] = list_row(families, nodes[node, 3 + j], listed[j], np.int64(0)), 0
        combinations *= sizes[j]
        if last > 1 and combinations > _MOST_COMBINATIONS:
            return False
    if last == 1 and combinations > n << n:
        _convolve(space, node)
        return True
    for _turn in range(combinations // sizes[last]):
        # The labels where the last input gives 0, and where it gives 1.
        if_zero = if_one = ZERO
        for point in range(n):
            entry = 0
            for j in range(last):
                entry = 2 * (entry + (listed[j, chosen[j]] >> point & 1))
            if_zero |= np.uint64(tables[start + entry]) << np.uint64(point)
            if_one |= np.uint64(tables[start + entry + 1]) << np.uint64(point)
        for i in range(np.uint64(sizes[last])):
            code = if_zero ^ (if_zero ^ if_one) & listed[last, i]
            families[node, code >> np.uint64(6)] |= ONE << (code & np.uint64(63))
        work[0] += 2 * (sizes[last] + n * last)
        for j in range(last):
            chosen[j] += 1
            if chosen[j] < sizes[j]:
                break
            chosen[j] = 0
    return True


@kernel
def count_family(space: Workspace) -> int:
    """Count the patterns on `space.orders`; -1 if a gate has too many combinations."""
    nodes, families = space.nodes, space.families
    n, words = space.orders.shape[1], families.shape[1]
    for node in range(len(nodes)):
        kind, setting = nodes[node, 0], nodes[node, 1]
        for i in range(words):
            families[node, i] = ZERO
        if kind == CONSTANT:
            code = (1 << n) - 1 if setting else 0
            families[node, code >> 6] = ONE << np.uint64(code & 63)
        elif kind == EITHER:
            for j in range(nodes[node, 2]):
                for i in range(words):
                    families[node, i] |= families[nodes[node, 3 + j], i]
        elif kind == SPLIT:
            order = space.orders[setting]
            _split(families, space.freed, order, node, nodes[node, 3], nodes[node, 4])
            space.work[0] += 2 * (n + 1) * (words + 8)
        elif not _gate(space, node):
            return -1
    space.work[0] += words + 8
    count = 0
    for i in range(words):
        count += popcount(families[len(nodes) - 1, i])
    return count
