"""Functions that depend on few of the variables."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import comb
from typing import Any

from vcdim.classes.builtin.boolean.bit_strings import BitStrings, bit_string, digits
from vcdim.classes.builtin.boolean.boolean_family import BooleanFamily
from vcdim.classes.protocol import Parametric
from vcdim.core.arrays import Bools
from vcdim.core.clock import tick
from vcdim.core.errors import InputError, TooLarge
from vcdim.core.labels import Labelling, labelling
from vcdim.core.numbers import Exact

MOST_RELEVANT = 12


@dataclass(frozen=True, repr=False)
class Junta(Parametric):
    """The `relevant` variables, counted from 0, spell the place of the label in `table`."""

    n: int
    relevant: tuple[int, ...]
    table: Labelling

    def __call__(self, point: Any) -> int:
        return self.table[_spelt(bit_string(point, self.n), self.relevant)]

    def __repr__(self) -> str:
        names = " ".join(f"x{i + 1}" for i in self.relevant)
        ones = [digits(code, len(self.relevant)) for code, label in enumerate(self.table) if label]
        return f"{names} in {{{', '.join(ones)}}}" if ones else "0"


class Juntas(BooleanFamily):
    """Functions of at most `k` of the `n` variables."""

    in_words = "{1}-juntas on {0} bits"
    counted = False
    shattered_reason = "these points differ only in variables that one member can depend on"

    def __init__(self, n: int, k: int) -> None:
        super().__init__(n, k)
        if k > n:
            raise InputError(f"a function of {n} variables cannot depend on {k:,} of them.")
        if k > MOST_RELEVANT:
            raise TooLarge(f"{self!r} is past the limit of {MOST_RELEVANT} relevant variables.")
        self.k, self.most_members = k, comb(n, k) * 2**2**k

    def fit_pool(self, pool: BitStrings, labels: Bools) -> Junta | None:
        """Find a 0 and a 1 that the chosen variables confuse, and try each that parts them."""
        zeros, ones = pool.labelled(labels)
        stack, seen = [0], {0}
        while stack:
            tick()
            chosen = stack.pop()
            one_at = {code & chosen: code for code in ones}
            clashes = [code ^ one_at[code & chosen] for code in zeros if code & chosen in one_at]
            if not clashes:
                return self._junta(chosen, ones)
            if chosen.bit_count() < self.k:
                differ = min(clashes, key=int.bit_count)
                larger = {chosen | 1 << i for i in range(self.n) if differ >> i & 1} - seen
                seen |= larger
                stack += sorted(larger)
        return None

    def _junta(self, chosen: int, ones: list[int]) -> Junta:
        """Fill the chosen variables up to k, and give 1 to these points."""
        bits = digits(chosen, self.n)
        relevant = tuple(sorted(sorted(range(self.n), key=lambda i: bits[i] == "0")[: self.k]))
        spelt = (_spelt(digits(code, self.n), relevant) for code in ones)
        return Junta(self.n, relevant, labelling(2**self.k, spelt))

    def member(self, parameters: Sequence[Exact]) -> Junta:
        k = self.k
        valid = len(parameters) == k + 2**k and {*parameters[k:]} <= {0, 1}
        numbers = self._checked(parameters, valid and {*parameters[:k]} <= {*range(self.n)})
        return Junta(self.n, tuple(numbers[:k]), tuple(numbers[k:]))

    def truth_tables(self) -> Iterable[int]:
        cube, found = self.pool(None), dict[int, None]()
        for relevant in combinations(cube.literals, self.k):
            tick()
            cells, tables = [cube.everything], [0]
            for sides in relevant:
                cells = [cell & side for cell in cells for side in sides]
            for cell in sorted(cells):  # The tables then come in order, and are quick to sort.
                tables += [table | cell for table in tables]
            found.update(dict.fromkeys(tables))
        return found

    def shattered_points(self) -> list[str]:
        return [digits(code, self.n) for code in range(2**self.k)]

    def meets_criterion(self, pool: BitStrings) -> bool:
        return sum(all(sides) for sides in pool.literals) <= self.k


def _spelt(bits: str, relevant: Sequence[int]) -> int:
    return int("".join(bits[i] for i in relevant), 2)
