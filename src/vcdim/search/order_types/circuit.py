"""A class, described by how its sets are put together from cuts along the axes."""

from itertools import permutations, product
from typing import NamedTuple

import numpy as np

from vcdim.core.arrays import Bools, Indices

CONSTANT, EITHER, SPLIT, GATE = range(4)
MOST_ORDER_AXES = 4  # For trying every order type.


class Symmetry(NamedTuple):
    """A map of space: its axis i is the old axis `axes[i]`, backwards if `reversed[i]`."""

    axes: tuple[int, ...]
    reversed: tuple[int, ...]


def axis_symmetries(d: int) -> list[Symmetry]:
    """List the ways to exchange and reverse d axes; with too many, only the first, the identity."""
    if d > MOST_ORDER_AXES:
        return [Symmetry(tuple(range(d)), (0,) * d)]
    ways = product(permutations(range(d)), product((0, 1), repeat=d))
    return [Symmetry(*way) for way in ways]


class Circuit:
    """A list of nodes, each a class made of earlier ones. The one at `result` is the whole class.

    A node takes a member from each of its inputs independently, even where two are the same node.
    `symmetries` are a group of maps that keep the whole class.
    """

    def __init__(self, d: int) -> None:
        self.d = d
        self.symmetries = axis_symmetries(d)[:1]
        self.result = 0
        self._nodes: dict[tuple[int, ...], int] = {}
        self._tables: dict[bytes, int] = {}

    def _add(self, kind: int, setting: int, *inputs: int) -> int:
        return self._nodes.setdefault((kind, setting, len(inputs), *inputs), len(self._nodes))

    def constant(self, label: int) -> int:
        """Add the class whose one member gives every point this label."""
        return self._add(CONSTANT, label)

    def either(self, *inputs: int) -> int:
        """Add the class that has the members of all the inputs."""
        distinct = sorted(set(inputs))
        return distinct[0] if len(distinct) == 1 else self._add(EITHER, 0, *distinct)

    def split(self, axis: int, low: int, high: int) -> int:
        """Add the class that follows a member of `low` up to any threshold, then one of `high`."""
        return self._add(SPLIT, axis, low, high)

    def gate(self, table: Bools, *inputs: int) -> int:
        """Add the class that looks up its inputs' labels in a table, which has an axis for each."""
        start = self._tables.setdefault(table.tobytes(), sum(map(len, self._tables)))
        return self._add(GATE, start, *inputs)

    def arrays(self) -> tuple[Indices, Bools]:
        """Give the nodes as rows of kind, setting, number of inputs and inputs; and the tables."""
        nodes = list(self._nodes)[: self.result + 1]
        rows = np.zeros((len(nodes), max(map(len, nodes))), np.int64)
        for row, node in zip(rows, nodes, strict=True):
            row[: len(node)] = node
        return rows, np.frombuffer(b"".join(self._tables), np.bool_).copy()
