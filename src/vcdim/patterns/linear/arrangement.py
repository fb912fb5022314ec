"""The version space of the labels ⟨w, v⟩ ≥ 0 on integer vectors."""

import math
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from vcdim.compiled.rows import MOST_BYTES
from vcdim.core.arrays import Bools, Indices
from vcdim.core.binomials import binomial_sum
from vcdim.core.errors import TooLarge
from vcdim.patterns.bit_matrix import BitMatrix, rows_of_blocks
from vcdim.patterns.chains import Chains
from vcdim.patterns.linear.cells import cell_counts, half_of_the_cells, has_compact_form
from vcdim.patterns.linear.estimate import far_more_cells_than, rank_at_least
from vcdim.patterns.linear.flats import cyclic_flats
from vcdim.patterns.linear.planes import Planes
from vcdim.patterns.linear.rotation import around_each_point, around_the_origin
from vcdim.patterns.linear.tableau import Tableau
from vcdim.patterns.version_space import VersionSpace, block_rows

FEW_BYTES = 1 << 23  # Patterns that take no more as bits are listed.


class Arrangement(VersionSpace):
    """Counts and lists by walking the arrangement, and builds what votes need on the first vote.

    Parameters
    ----------
    vectors : array of integers
        Distinct nonzero rows. Unless `closed`, none is a multiple of another and they lie in an
        open halfspace, as lifted points do.
    rows : array of int
        The vector at each position of the pool; `len(vectors)` stands for the zero vector.
    closed : bool
        Whether to look for the patterns that need vectors on the boundary.
    anchored : bool
        Whether to keep only the weights that are positive on vector 0.
    """

    mutable = ("_voting",)

    def __init__(self, vectors: NDArray[Any], rows: Indices, closed: bool, anchored: bool) -> None:
        self.size = len(rows)
        self._vectors, self._rows, self._closed, self._anchored = vectors, rows, closed, anchored
        self._row_bytes = (self.size + 63) // 64 * 8
        self._voting: VersionSpace | None = None
        self._total: int | None = None

    @cached_property
    def _tableau(self) -> Tableau:
        return Tableau.of(self._vectors)

    def _restrictions(self) -> Iterator[tuple[Tableau, Bools]]:
        if self._closed:
            return cyclic_flats(self._vectors, self._tableau)
        return iter([(self._tableau, np.ones(len(self._vectors), np.bool_))])

    def _count_up_to(self, most: float) -> int:
        """Count all the patterns, or stop at a number past `most` that they reach."""
        if self._total is None:
            total = 0
            for tableau, _ in self._restrictions():
                for count in cell_counts(tableau):
                    total += count
                    if total >> self._anchored > most:
                        return total >> self._anchored
            self._total = total >> self._anchored
        return self._total

    def _patterns_of(self, restrictions: Iterable[tuple[Tableau, Bools]]) -> Iterator[Bools]:
        for tableau, outside in restrictions:
            if not tableau.rank:
                yield np.ones((1, self.size), np.bool_)
                continue
            columns = np.append(outside.cumsum() - 1, 0)[self._rows]
            on_boundary = np.flatnonzero(~np.append(outside, False)[self._rows])
            step = block_rows(self.size)  # Repeated points can make rows much longer.
            for cells in half_of_the_cells(tableau):
                for start in range(0, len(cells), step):
                    block = cells[start : start + step].take(columns, axis=1)
                    for signed in [block] if self._anchored else [block, ~block]:
                        signed[:, on_boundary] = True
                        yield signed

    def _chains(self) -> Chains:
        if self._tableau.rank == 2:
            chains = around_the_origin(self._tableau, self._closed)
        else:
            chains = around_each_point(self._tableau)
        if self._anchored:
            chains.take(0, 1)
        return chains.at(self._rows)

    def _listed(self, restrictions: Iterable[tuple[Tableau, Bools]]) -> BitMatrix:
        return BitMatrix(rows_of_blocks(self._patterns_of(restrictions), self.size))

    def _most_patterns(self, rank: int) -> int:
        """Say how many patterns the votes have room for."""
        size = self._row_bytes
        if has_compact_form(len(self._vectors), rank):
            size = min(size, rank + 1)  # In general position, a pattern takes about that.
        return MOST_BYTES // size

    def _too_many(self, rank: int) -> TooLarge:
        return TooLarge(
            f"exact votes have room for {self._most_patterns(rank):,} patterns on these "
            f"{self.size:,} points, in {MOST_BYTES >> 30} GiB, and there are more."
        )

    def _new_voter(self) -> VersionSpace:
        rank = rank_at_least(self._vectors)
        if rank > 3 - self._closed:  # The tableau alone may take seconds, so estimate first.
            most = self._most_patterns(rank) << self._anchored
            if far_more_cells_than(most, self._vectors, rank):
                raise self._too_many(rank)
        rank = self._tableau.rank
        if rank == 2 or (rank == 3 and not self._closed):
            return self._chains()
        most, few = self._most_patterns(rank), FEW_BYTES // self._row_bytes
        may_not_fit = 2 * binomial_sum(len(self._vectors), rank - 1) >> self._anchored > most
        if may_not_fit and self._count_up_to(most) > most:
            raise self._too_many(rank)
        if most > MOST_BYTES // self._row_bytes and self._count_up_to(few) > few:
            # Keep the cells in compact form, and list the patterns that need the boundary.
            others = self._listed(islice(self._restrictions(), 1, None))
            return Planes(self._tableau, self._rows, self._anchored, others)
        return self._listed(self._restrictions())

    def _voter(self) -> VersionSpace:
        if self._voting is None:
            self._voting = self._new_voter()
        return self._voting

    def count(self) -> int:
        if self._voting is None and self._tableau.rank != 2:
            return self._count_up_to(math.inf)
        return self._voter().count()

    def patterns(self) -> Iterator[Bools]:
        if self._voting is None:
            return self._patterns_of(self._restrictions())
        return self._voting.patterns()

    def votes(self, point: int) -> tuple[int, int]:
        return self._voter().votes(point)

    def take(self, point: int, label: int) -> None:
        self._voter().take(point, label)

    def replay(self, points: Indices, labels: Bools) -> Indices | None:
        return self._voter().replay(points, labels)

    def evenest(self) -> int | None:
        return self._voter().evenest()

    def prepare_votes(self) -> None:
        self._voter()

    def copy(self) -> Self:
        self._voter()  # Built first, so that the copies share its tables.
        return super().copy()
