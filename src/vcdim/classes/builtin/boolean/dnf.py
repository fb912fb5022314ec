"""Formulas in disjunctive normal form, with a bounded number of terms."""

from collections import defaultdict
from collections.abc import Sequence

from vcdim.classes.builtin.boolean.bit_strings import BitStrings, digits, with_single_zero
from vcdim.classes.builtin.boolean.boolean_family import BooleanFamily
from vcdim.classes.builtin.boolean.terms import Disjunction, Term
from vcdim.classes.joining import folded
from vcdim.compiled.rows import PackedRows
from vcdim.core.arrays import Bools
from vcdim.core.binomials import binomial_sum
from vcdim.core.clock import tick
from vcdim.core.errors import TooLarge
from vcdim.core.numbers import Exact

MOST_TERMS = 100


class DNF(BooleanFamily):
    """Disjunctions of at most `terms` conjunctions of literals."""

    in_words = "{1}-term DNF on {0} bits"
    counted = False
    shattered_reason = "the first variables part these points into groups, one for each term"

    def __init__(self, n: int, terms: int) -> None:
        super().__init__(n, terms)
        if terms > MOST_TERMS:
            raise TooLarge(f"{self!r} is past the limit of {MOST_TERMS} terms.")
        self.terms = terms
        # How many first variables may serve to tell the terms apart.
        self._prefix_lengths = range(min(n - 1, terms.bit_length()) + 1)
        self.most_members = binomial_sum(3**n, terms)
        if self.most_members.bit_length() > 2**n:
            self.most_members = 2**2**n

    def fit_pool(self, pool: BitStrings, labels: Bools) -> Disjunction | None:
        """Give each 1 in turn to a term, which widens no more than it must; backtrack at a 0."""
        zeros, ones = pool.labelled(labels)
        stack: list[tuple[int, tuple[Term, ...]]] = [(0, ())]
        while stack:
            tick()
            done, terms = stack.pop()
            while done < len(ones) and any(term.holds(ones[done]) for term in terms):
                done += 1
            if done == len(ones):
                return Disjunction(self.n, terms)
            choices = [term.widened(ones[done]) for term in terms]
            if len(terms) < self.terms:
                choices.append(Term(2**self.n - 1, ones[done]))
            # The last to be added is tried first: the term that stays narrowest.
            for i, term in sorted(enumerate(choices), key=lambda pair: pair[1].used.bit_count()):
                if not any(map(term.holds, zeros)):
                    stack.append((done + 1, (*terms[:i], term, *terms[i + 1 :])))
        return None

    def member(self, parameters: Sequence[Exact]) -> Disjunction:
        terms, rest = divmod(len(parameters), self.n)
        valid = terms <= self.terms and not rest and {*parameters} <= {-1, 0, 1}
        return Disjunction.of(self.n, self._checked(parameters, valid))

    def truth_tables(self) -> list[int]:
        """List the members with at most one term, which `listed` joins."""
        cube = self.pool(None)
        terms = [cube.everything]
        for sides in cube.literals:
            terms += [term & side for term in terms for side in sides]
        return [0, *terms]

    def listed(self) -> PackedRows:
        return folded("unions", super().listed(), self.terms)

    def shattered_points(self) -> list[str]:
        def points(length: int) -> list[str]:
            prefixes = [digits(i, length)[:length] for i in range(min(self.terms, 2**length))]
            rest = self.n - length
            ends = ["0", "1"] if rest == 1 else with_single_zero(rest)
            return [prefix + end for prefix in prefixes for end in ends]

        return max(map(points, self._prefix_lengths), key=len)

    def meets_criterion(self, pool: BitStrings) -> bool:
        """Each group with one prefix has a term, and each point a literal that it alone fails."""
        for length in self._prefix_lengths:
            groups = defaultdict(list)
            for name in pool.names:
                groups[name[:length]].append(name)
            parts = (BitStrings(names, self.n) for names in groups.values())
            if len(groups) <= self.terms and all(
                part.singled_out(part.everything) == part.everything for part in parts
            ):
                return True
        return False
