"""Finite classes that a rule defines. They are listed only if they are small, and when needed."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

from vcdim.classes.builtin.criterion import WithCriterion
from vcdim.classes.protocol import Theorem
from vcdim.compiled.rows import PackedRows, Rows
from vcdim.core.bounds import Steps
from vcdim.core.errors import GaveUp
from vcdim.core.pool import Pool
from vcdim.core.text import count_text
from vcdim.patterns.listing import rows_of_numbers

MOST_LISTED_MEMBERS = 2_500_000
MOST_LISTED_CELLS = 1 << 30


class Family(WithCriterion):
    """Its dimension comes from its `theorem` if that is attained, and else from a search."""

    most_members: int
    counted = True  # Whether it has exactly `most_members`.
    tight = False  # Whether it has just one member for each labelling of `shattered_points`.
    shattered_reason: str

    @abstractmethod
    def shattered_points(self) -> Sequence[Any]:
        """List a shattered set, which meets the criterion."""

    @abstractmethod
    def truth_tables(self) -> Iterable[int]:
        """List each member once, as the number whose bit i is its label at `domain[i]`."""

    @property
    def listable(self) -> bool:
        if self.domain is None or self.most_members > MOST_LISTED_MEMBERS:
            return False
        return self.most_members * len(self.domain) <= MOST_LISTED_CELLS

    def listed(self) -> PackedRows:
        """Give the members as rows."""
        return rows_of_numbers(self.truth_tables(), len(self.pool(None)))

    @cached_property
    def _rows(self) -> Rows:
        return self.listed()

    @property
    def size(self) -> int | None:  # type: ignore[override]
        if not self.listable:
            return None
        return self.most_members if self.counted else len(self._rows)

    def matrix(self, pool: Pool) -> Rows | None:
        if not self.listable:
            return None
        if pool is self.domain:
            return self._rows
        rows = self._by_point.take(self.pool(None).locate_all(pool)).transpose()
        return rows.take(rows.first_rows())

    @cached_property
    def _by_point(self) -> Rows:
        return self._rows.transpose()

    def most_patterns(self, n: int) -> int:
        return self.most_members

    def theorem(self) -> Theorem:
        d = self.most_members.bit_length() - 1
        if self.tight:
            return Theorem(d, f"there are only 2^{d} members", attained=True)
        members = count_text(self.most_members)
        return Theorem(d, f"it has at most {members} members, fewer than 2^{d + 1}")

    def dimension_steps(self) -> Steps | None:
        return None if self.listable and not self.theorem().attained else self._by_theorem()

    def _by_theorem(self) -> Steps:
        bounds = self.theorem().above(tuple(self.shattered_points()), self.shattered_reason)
        yield bounds
        if not bounds.exact:
            raise GaveUp(
                f"a search needs the class listed, which takes up to {MOST_LISTED_MEMBERS:,} "
                f"members, and 2^{MOST_LISTED_CELLS.bit_length() - 1} members times points"
            )
