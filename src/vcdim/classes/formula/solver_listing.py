"""The patterns of any formula, listed inside Z3.

Z3 finds a pattern, is forbidden to find it again, and goes on. That takes one question for each
pattern where the plain walk takes one for each branch. Forbidden patterns slow Z3 down, so after
a batch of them the work is split by the label of one point.
"""

from collections.abc import Iterator

import numpy as np

from vcdim.classes.formula.definition import Definition
from vcdim.classes.formula.smtlib import call, labelled, prelude
from vcdim.classes.formula.solver import Session
from vcdim.core.arrays import Bools
from vcdim.core.coordinates import CoordinatePool
from vcdim.core.errors import GaveUp
from vcdim.patterns.walk import Fit, Walk

_BATCH = 100
_SECONDS = 3.0  # For one pattern. Past it, the walk's smaller questions do better.


class Listing(Walk):
    """Falls back on the walk for any part of the work that Z3 does not finish."""

    def __init__(self, definition: Definition, fit: Fit, pool: CoordinatePool) -> None:
        super().__init__(fit, pool)
        unknowns = definition.unknowns
        self._session = Session(
            prelude(definition)
            + "".join(f"(declare-const {name} Real)" for name in unknowns)
            + f"(assert {call('allowed', unknowns)})"
            + "".join(
                f"(declare-const b{i} Bool) (assert (= b{i} {labelled(unknowns, row, 1)}))"
                for i, row in enumerate(pool.rows())
            )
        )

    def walk(self, skip_undecided: bool = False) -> Iterator[Bools]:
        names = [f"b{i}" for i in range(self.size)]
        literals = np.array([[f"(not {name})", name] for name in names], object).reshape(-1, 2)
        stack = [(self._known, np.zeros((0, self.size), np.bool_))]
        while stack:
            known, found = stack.pop()
            facts = [literals[point, int(label)] for point, label in known.items()]
            facts += [f"(or {' '.join(np.where(row, *literals.T))})" for row in found]
            try:
                words, status = self._session.assignments(facts, names, _BATCH, _SECONDS)
            except GaveUp:
                words, status = [], "unknown"
            cells = np.frombuffer("".join(words).encode(), np.uint8) == ord("1")
            yield from (batch := cells.reshape(len(words), self.size))[:, None]
            found = np.concatenate([found, batch])
            if status == "sat":
                stack += _split(known, found)
            elif status != "unsat":
                seen = {row.tobytes() for row in found}
                rest = Walk(self._fit, self._pool, known).walk(skip_undecided)
                yield from (block for block in rest if block.tobytes() not in seen)


def _split(known: dict[int, int], found: Bools) -> list[tuple[dict[int, int], Bools]]:
    """Split by the point on which the patterns found so far are most evenly divided."""
    if len(found) < _BATCH:
        return [(known, found)]
    point = int(abs(2 * found.sum(axis=0) - len(found)).argmin())
    return [(known | {point: label}, found[found[:, point] == label]) for label in (1, 0)]
