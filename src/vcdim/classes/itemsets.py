"""The itemset class of some baskets, whose dimension bounds the sample that a miner needs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from vcdim.classes.finite import as_class, as_finite, points_among
from vcdim.classes.protocol import HypothesisClass, Parametric
from vcdim.compiled.rows import Rows, SparseRows
from vcdim.core.arrays import Bools, Indices
from vcdim.core.bounds import Steps
from vcdim.core.errors import InputError
from vcdim.core.labels import Labelling, labelling
from vcdim.core.numbers import Exact
from vcdim.core.pool import NamedPool, Pool
from vcdim.core.text import counted, names_text
from vcdim.search.submatrices.co_matchings import CoMatchings
from vcdim.search.submatrices.largest_pattern import pattern_steps


class Itemsets(HypothesisClass):
    """For each set of items, the empty one too, the function that is 1 on the baskets that hold it.

    The points are the distinct baskets, by name. The class is closed under intersection, so some
    baskets are shattered exactly when each lacks an item that all the others hold. The VC
    dimension is thus the co-matching index of the baskets, and no itemsets are listed to find it.

    Parameters
    ----------
    baskets : FiniteClass, or anything that it takes
        Each member, or row, is a basket.

    Examples
    --------
    >>> import vcdim
    >>> H = Itemsets([{"tea", "jam"}, {"tea", "egg"}, {"tea", "jam", "egg"}])
    >>> vcdim.vc_dimension(H).value, H.d_index, H.fit([0, 1, 2], [1, 0, 1])
    (2, 2, the itemset {jam, tea})
    """

    domain: Pool

    def __init__(self, baskets: Any) -> None:
        if (finite := as_finite(as_class(baskets))) is None:
            raise InputError(f"baskets must be listed sets, but this is {baskets!r}.")
        self.baskets, self.origin, self.graph6 = finite, finite.origin, finite.graph6
        self.domain = NamedPool(finite.distinct_names())

    def pool(self, points: Any = None) -> Pool:
        """Check that these are names of baskets; `None` stands for all of them."""
        return points_among(self.domain, points)

    def _rows(self, pool: Pool) -> Rows:
        return self.baskets.rows.take(self.domain.locate_all(pool))

    def fit_pool(self, pool: Pool, labels: Bools) -> "Itemset | None":
        """The items that the baskets labelled 1 share are the best itemset to try."""
        rows = self._rows(pool)
        holders = rows.take(np.flatnonzero(labels)).transpose().ones_per_row()
        items = np.flatnonzero(holders == labels.sum())
        holding = rows.columns(items).ones_per_row() == len(items)
        return Itemset(self, tuple(items.tolist())) if (holding == labels).all() else None

    def member(self, parameters: Sequence[Exact]) -> "Itemset":
        if any(item not in range(self.baskets.rows.width) for item in parameters):
            raise InputError(f"the baskets have no items at the positions {parameters}.")
        return Itemset(self, tuple(map(int, parameters)))

    def missing_labelling(self, pool: Pool) -> Labelling | None:
        rows = self._rows(pool)
        nearly_all = np.flatnonzero(rows.transpose().ones_per_row() == len(pool) - 1)
        alike = np.flatnonzero(rows.columns(nearly_all).ones_per_row() == len(nearly_all))
        return labelling(len(pool), set(range(len(pool))) - {alike[0]}) if len(alike) else None

    def largest_shattered(self, pool: Pool) -> Sequence[int] | None:
        return range(len(pool)) if self.missing_labelling(pool) is None else None

    def search_pool(self, pool: Pool) -> Iterator[Sequence[int]]:
        steps = pattern_steps(CoMatchings(self._rows(pool)), "", lambda _, rows: rows.tolist())
        return (bounds.witness for bounds in steps)

    def dimension_steps(self) -> Steps:
        def baskets(_: Indices, rows: Indices) -> tuple[Any, ...]:
            return tuple(self.domain[row] for row in sorted(rows.tolist()))

        reason = "each of these baskets lacks an item that the others hold"
        for bounds in pattern_steps(CoMatchings(self.baskets.rows), "VC dimension", baskets):
            yield replace(bounds, lower_reason=reason)

    @cached_property
    def d_index(self) -> int:  # type: ignore[override]
        """The largest d such that some d baskets, none inside another, have d items or more.

        It is Riondato and Upfal's bound, for the class without the empty itemset.
        """
        rows = self.baskets.rows.sparse()
        sizes = rows.ones_per_row()
        d = int(np.count_nonzero(np.sort(sizes)[::-1] > np.arange(len(sizes))))
        # Baskets of one size are never nested, which settles it at once when they are many.
        while d and np.bincount(sizes)[d:].max() < d:
            if _largest_antichain(rows.take(np.flatnonzero(sizes >= d))) >= d:
                break
            d -= 1
        return d

    def __repr__(self) -> str:
        items = counted(self.baskets.rows.width, "item")
        return f"<Itemsets: {items}, on {counted(len(self.domain), 'basket')}>"


@dataclass(frozen=True, repr=False)
class Itemset(Parametric):
    """The member that is 1 on the baskets with the items at these positions."""

    owner: Itemsets
    positions: tuple[int, ...]

    def __call__(self, point: Any) -> int:
        basket = self.owner.baskets.rows.take(np.array([self.owner.domain.locate(point)]))
        return int(set(self.positions) <= set(basket.sparse().ones.tolist()))

    def __repr__(self) -> str:
        items = self.owner.baskets.domain
        return f"the itemset {{{names_text(items[position] for position in self.positions)}}}"


def _largest_antichain(sets: SparseRows) -> int:
    """By Dilworth's theorem: the sets, less a largest matching of subsets with supersets."""
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import maximum_bipartite_matching

    matrix = csr_array((np.ones_like(sets.ones), sets.ones, sets.starts), sets.shape)
    inside = (matrix @ matrix.T).toarray() == sets.ones_per_row()[:, None]
    np.fill_diagonal(inside, False)
    return int(np.count_nonzero(maximum_bipartite_matching(csr_array(inside)) < 0))
