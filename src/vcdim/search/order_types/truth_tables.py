"""From truth tables to a circuit that counts their patterns quickly.

A table has an axis for each threshold. The index is 0 for a point below it, and 1 for one above.
Parts that share no threshold become nodes of their own, however the rule was written.
"""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from vcdim.core.arrays import Bools, Indices
from vcdim.core.clock import tick
from vcdim.search.order_types.circuit import Circuit, Symmetry, axis_symmetries

_MOST_IN_GROUP = 3
_MOST_COMPARED = 64  # Tables, among which symmetries are sought.
_MOST_STATES = 100_000


class _Input(NamedTuple):
    """A node, and its axis if it is a single threshold."""

    node: int
    axis: int | None = None


def circuit_of(tables: Sequence[Bools], axes: Sequence[int]) -> Circuit:
    """Make the class of all the tables' members. `axes` gives each threshold's, counted from 0."""
    circuit = Circuit(max(axes) + 1)
    zero, one = circuit.constant(0), circuit.constant(1)
    inputs = [_Input(circuit.split(axis, zero, one), axis) for axis in axes]
    circuit.result = circuit.either(*(_node(circuit, table, inputs) for table in tables))
    if len(tables) <= _MOST_COMPARED:
        circuit.symmetries = [
            symmetry
            for symmetry in axis_symmetries(circuit.d)
            if all(_has_image(table, tables, axes, symmetry) for table in tables)
        ]
    return circuit


def _needed(table: Bools) -> set[int]:
    return {i for i in range(table.ndim) if (table.take(0, i) != table.take(1, i)).any()}


def _node(circuit: Circuit, table: Bools, inputs: list[_Input]) -> int:
    tick()
    needed = _needed(table)
    table = np.array(table[tuple(slice(None) if i in needed else 0 for i in range(table.ndim))])
    inputs = [inputs[i] for i in sorted(needed)]
    if not inputs:
        return circuit.constant(int(table))
    if table.tolist() == [False, True]:
        return inputs[0].node
    for i, (_, axis) in enumerate(inputs):
        low, high = np.array(table.take(0, i)), np.array(table.take(1, i))
        if axis is not None and _needed(low).isdisjoint(_needed(high)):
            others = inputs[:i] + inputs[i + 1 :]
            return circuit.split(axis, _node(circuit, low, others), _node(circuit, high, others))
    sizes = range(2, min(_MOST_IN_GROUP + 1, len(inputs)))
    for group in (group for size in sizes for group in combinations(range(len(inputs)), size)):
        rows = np.moveaxis(table, group, range(len(group))).reshape(1 << len(group), -1)
        differs = (rows != rows[0]).any(axis=1)
        if (rows[differs] == rows[differs.argmax()]).all():  # The group acts as one condition.
            inner = _node(circuit, differs.reshape((2,) * len(group)), [inputs[i] for i in group])
            others = [other for i, other in enumerate(inputs) if i not in group]
            outer = rows[[0, differs.argmax()]].reshape((2,) * (len(others) + 1))
            return _node(circuit, outer, [_Input(inner), *others])
    return circuit.gate(table, *(node for node, _ in inputs))


def _has_image(
    table: Bools, tables: Sequence[Bools], axes: Sequence[int], symmetry: Symmetry
) -> bool:
    """Say whether the symmetry turns the table into one of the tables, with thresholds renamed."""
    moved = [symmetry.axes.index(axis) for axis in axes]
    image = np.flip(table, tuple(i for i, axis in enumerate(moved) if symmetry.reversed[axis]))

    def matches(other: Bools, chosen: list[int]) -> bool:
        tick()
        rest = [i for i in range(table.ndim) if i not in chosen]
        ours = image.transpose(chosen + rest).reshape(1 << len(chosen), -1).sum(axis=1)
        if (ours != other.reshape(len(ours), -1).sum(axis=1)).any():
            return False
        fitting = (i for i in rest if moved[i] == axes[len(chosen)])
        return not rest or any(matches(other, [*chosen, i]) for i in fitting)

    return sorted(moved) == sorted(axes) and any(matches(other, []) for other in tables)


def members_of(table: Bools, ranks: Indices) -> tuple[Bools, Indices]:
    """Give patterns of a table, and for each how many points lie below each threshold.

    `ranks` has a row for each threshold. These are set one after another, and choices that leave
    every point with the same rest of the table merge. If too many remain, some are left out.
    """
    n = ranks.shape[1]
    rests = table.reshape(1, -1)
    states, cuts = np.zeros((1, n), np.uint16), np.zeros((1, 0), np.int64)
    for row in ranks:
        tick()
        rests, following = np.unique(rests.reshape(2 * len(rests), -1), axis=0, return_inverse=True)
        above = row >= np.arange(n + 1)[:, None]
        states = following.astype(np.uint16).ravel()[2 * states[:, None] + above].reshape(-1, n)
        _, kept = np.unique(states.view(f"V{2 * n}"), return_index=True)
        kept = kept[:: len(kept) // _MOST_STATES + 1]
        states, cuts = states[kept], np.column_stack([cuts[kept // (n + 1)], kept % (n + 1)])
    return rests[states, 0], cuts
