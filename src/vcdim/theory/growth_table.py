"""The growth function beside its bounds, for n = 1, 2, and so on."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

from vcdim.classes.finite import as_class
from vcdim.core.arguments import whole
from vcdim.core.bounds import Bounds, Interrupted
from vcdim.core.clock import limited, now, share
from vcdim.core.errors import TooLarge
from vcdim.core.text import count_text, span_text
from vcdim.search.growth.growth_search import growth_search
from vcdim.search.shattering.workers import check_workers
from vcdim.theory.sauer import sauer_estimate, sauer_shelah

MOST_TABLE_ROWS = 2000
DEFAULT_SECONDS = 20  # For a table on given points, where the exact search may take years.
HEADINGS = "n", "Γ(n)", "2^n", "Sauer–Shelah", "(en/d)^d"


@dataclass(frozen=True)
class GrowthRow:
    """Γ(n), with the Sauer–Shelah sum and (en/d)^d where they apply."""

    n: int
    growth: Bounds
    sauer: int | None
    estimate: Decimal | None


@dataclass(frozen=True, repr=False)
class GrowthTable:
    """Γ(n) for n = 1, 2, and so on. The bounds beside it use `dimension.upper`."""

    dimension: Bounds
    rows: list[GrowthRow]
    seconds: float

    def __iter__(self) -> Iterator[GrowthRow]:
        return iter(self.rows)

    def __repr__(self) -> str:
        cells = [HEADINGS, *map(row_cells, self.rows)]
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        lines = ["  ".join(map(str.rjust, row, widths)) for row in cells]
        return "\n".join([self.dimension.headline, *lines, *self.remarks()])

    def remarks(self) -> Iterator[str]:
        """Yield the lines that stand under the table."""
        if not all(row.growth.exact for row in self):
            yield "A range gives bounds only."
        elif self.rows and all(row.growth.lower == row.sauer for row in self):
            yield f"Γ(n) meets the Sauer–Shelah bound up to n = {self.rows[-1].n:,}."


def row_cells(row: GrowthRow) -> tuple[str, ...]:
    estimate = row.estimate
    return (
        f"{row.n:,}",
        span_text(row.growth.lower, row.growth.upper),
        count_text(1 << row.n),
        "-" if row.sauer is None else count_text(row.sauer),
        "-" if estimate is None else format(estimate, ",.1f" if estimate < 10**15 else ".4e"),
    )


def growth_table(
    H: Any,
    up_to: int,
    pool: Any = None,
    *,
    time_limit: float | None = None,
    workers: int | None = None,
    dimension: Bounds | None = None,
) -> GrowthTable:
    """Tabulate `growth` from 1 to `up_to` points.

    Parameters
    ----------
    H : HypothesisClass, or anything that `FiniteClass` takes
    up_to : int
    pool : sequence of points, optional
        Look only among these points.
    time_limit : float, optional
        Seconds for all the rows together. For a finite class or a pool the default is 20;
        `math.inf` lets the search finish.
    workers : int, optional
        Threads for the search for shattered sets; by default one for each core.
    dimension : Bounds, optional
        A result of `vc_dimension(H, pool)`, which saves searching for it again.

    Returns
    -------
    GrowthTable
        Each row has `n`, `growth` as `Bounds`, `sauer` and `estimate`.

    Raises
    ------
    Interrupted
        On Ctrl-C. Its `partial` is the table so far.

    Examples
    --------
    >>> from vcdim import Thresholds
    >>> growth_table(Thresholds(), 2)
    VC dimension: 1
    n  Γ(n)  2^n  Sauer–Shelah  (en/d)^d
    1     2    2             2       2.7
    2     3    4             3       5.4
    Γ(n) meets the Sauer–Shelah bound up to n = 2.
    """
    *_, table = growth_rows(H, up_to, pool, time_limit, workers, dimension)
    return table


def growth_rows(
    H: Any,
    up_to: int,
    pool: Any,
    time_limit: float | None,
    workers: int | None,
    dimension: Bounds | None = None,
) -> Iterator[GrowthTable]:
    """Yield `growth_table` as it grows: with the dimension alone, then a row at a time."""
    if whole(up_to, "the largest n", 1) > MOST_TABLE_ROWS:
        raise TooLarge(
            f"a table has at most {MOST_TABLE_ROWS:,} rows. For one n, use `vcdim.growth`."
        )
    H, start, rows = as_class(H), now(), list[GrowthRow]()
    check_workers(workers)
    if time_limit is None:
        time_limit = (
            math.inf if pool is None and H.domain is None else share(default=DEFAULT_SECONDS)
        )
    try:
        with limited(time_limit):
            search = growth_search(H, pool, math.inf, workers)
            search.trial_seconds *= min(5 / up_to, 1)
            if dimension is not None:
                search.adopt(dimension)
            search.dimension  # noqa: B018  # It gets its time before the rows share what is left.
    except KeyboardInterrupt as stop:
        bounds = stop.bounds if isinstance(stop, Interrupted) else None
        raise Interrupted(bounds and GrowthTable(bounds, [], now() - start)) from None

    def table() -> GrowthTable:
        return GrowthTable(replace(search.dimension, witness=None), rows.copy(), now() - start)

    for n in range(1, up_to + 1):
        yield table()
        upper = search.dimension.upper
        try:
            with limited(max(start + time_limit - now(), 0)):
                rows.append(
                    _row(n, search.at(n, share(1 / (up_to + 1 - n))), search.dimension.upper)
                )
            if search.dimension.upper < upper:
                rows = [_row(row.n, row.growth, search.dimension.upper) for row in rows]
        except KeyboardInterrupt as stop:
            if isinstance(stop, Interrupted) and stop.bounds is not None and stop.bounds.lower:
                rows.append(_row(n, stop.bounds, upper))
            raise Interrupted(table()) from None
    yield table()


def _row(n: int, bounds: Bounds, d: int | float) -> GrowthRow:
    sauer = None if d == math.inf else sauer_shelah(n, d)
    return GrowthRow(n, bounds, sauer, sauer_estimate(n, int(d)) if n >= d >= 1 else None)
