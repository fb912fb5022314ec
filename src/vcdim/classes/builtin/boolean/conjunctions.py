"""Conjunctions of literals, and of variables."""

from collections.abc import Sequence
from functools import reduce
from operator import and_

from vcdim.classes.builtin.boolean.bit_strings import BitStrings, with_single_zero
from vcdim.classes.builtin.boolean.boolean_family import BooleanFamily
from vcdim.classes.builtin.boolean.dnf import DNF
from vcdim.classes.builtin.boolean.terms import Disjunction, Term
from vcdim.classes.protocol import Theorem
from vcdim.core.arrays import Bools
from vcdim.core.labels import Labelling
from vcdim.core.numbers import Exact


class Conjunctions(DNF):
    """Conjunctions of literals, with the constants 0 and 1: DNF with one term."""

    in_words = "Conjunctions on {} bits"
    counted = True
    shattered_reason = "each of these points has a literal that it alone fails"

    def __init__(self, n: int) -> None:
        super().__init__(n, 1)
        self.numbers = (n,)

    def theorem(self) -> Theorem:
        if self.n == 1:
            return Theorem(2, "there are only two points", attained=True)
        why = (
            f"each point needs a literal that it alone fails; of {self.n + 1} such literals two "
            "are x and not x, and a third point fails one of them"
        )
        return Theorem(self.n, why, attained=True)

    def missing_labelling(self, pool: BitStrings) -> Labelling | None:
        return _all_but_one(pool, (0, 1))


class MonotoneConjunctions(BooleanFamily):
    """Conjunctions of variables, none negated. The empty one is the constant 1."""

    in_words = "Monotone conjunctions on {} bits"
    negatable, tight = False, True
    shattered_reason = "each of these points has a variable that it alone fails"

    def fit_pool(self, pool: BitStrings, labels: Bools) -> Disjunction | None:
        zeros, ones = pool.labelled(labels)
        shared = reduce(and_, ones, 2**self.n - 1)
        term = Term(shared, shared)
        return None if any(map(term.holds, zeros)) else Disjunction(self.n, (term,))

    def member(self, parameters: Sequence[Exact]) -> Disjunction:
        valid = len(parameters) == self.n and {*parameters} <= {0, 1}
        return Disjunction.of(self.n, self._checked(parameters, valid))

    def truth_tables(self) -> list[int]:
        cube = self.pool(None)
        tables = [cube.everything]
        for _, ones in cube.literals:
            tables += [table & ones for table in tables]
        return tables

    def shattered_points(self) -> list[str]:
        return with_single_zero(self.n)

    def missing_labelling(self, pool: BitStrings) -> Labelling | None:
        return _all_but_one(pool, (0,))


def _all_but_one(pool: BitStrings, failing: tuple[int, ...]) -> Labelling | None:
    """Give 0 to one point that fails no literal alone, and 1 to the others."""
    others = pool.everything & ~pool.singled_out(pool.everything, failing)
    last = others.bit_length() - 1
    return tuple(int(i != last) for i in range(len(pool))) if others else None
