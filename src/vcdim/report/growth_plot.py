"""The growth function on a log scale, beside its bounds."""

import math
from collections.abc import Mapping
from itertools import cycle
from textwrap import wrap
from typing import Any

from vcdim.classes.finite import as_class
from vcdim.classes.protocol import HypothesisClass
from vcdim.core.bounds import stoppable
from vcdim.core.clock import share
from vcdim.core.errors import InputError, TooLarge
from vcdim.report.canvas import GREY, INK, PALETTE, Axes, canvas, frame, load_matplotlib, shortened
from vcdim.theory.growth_table import GrowthTable, growth_table

MOST_CLASSES = 12

_MARKERS = "os^DvPX"
_MOST_MARKED = 40
_SAUER: Any = {"linestyle": "--", "linewidth": 1.1}
_BAND: Any = {"alpha": 0.2, "linewidth": 0}
_BEND: dict[str, Any] = {
    "marker": "o",
    "markersize": 11,
    "fillstyle": "none",
    "linestyle": "",
    "zorder": 4,
}
_TITLE_OF_SEVERAL = "Growth follows 2ⁿ up to the VC dimension d"


def plot_growth(
    H: Any,
    up_to: int = 12,
    pool: Any = None,
    *,
    time_limit: float | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Plot log2 Γ(n) against n, beside n, the Sauer–Shelah sum and d log2(en/d).

    Growth follows the diagonal up to the VC dimension d, where a ring marks the bend. Where only
    bounds on Γ(n) are known, a band lies between them.

    Parameters
    ----------
    H : a class or a `GrowthTable`; a list of classes; or a dict from names to either
        Up to 12 classes share one plot. A table is drawn as it is.
    up_to : int
        The largest number of points.
    pool : sequence of points, optional
        Take the n points from these.
    time_limit : float, optional
        Seconds for all the classes together. What is not settled by then is drawn as bounds.
    ax : matplotlib.axes.Axes, optional
        Where to draw. By default, on a new pyplot figure.

    Returns
    -------
    matplotlib.axes.Axes
        The axes. Their label describes the picture in words.

    Raises
    ------
    TooLarge
        If there are more than 12 classes.
    Interrupted
        On Ctrl-C.

    Examples
    --------
    >>> from matplotlib.figure import Figure
    >>> from vcdim import Intervals
    >>> plot_growth(Intervals(), 4, ax=Figure().add_subplot()).get_label()
    'A chart of log₂ Γ(n) against n. Intervals: VC dimension: 2. ...'
    """
    load_matplotlib()
    tables, given = [], _named(H)
    check_classes(len(given))
    with stoppable(time_limit):
        for done, (name, table) in enumerate(given):
            if not isinstance(table, GrowthTable):
                seconds = None if time_limit is None else share(1 / (len(given) - done))
                table = growth_table(table, up_to, pool, time_limit=seconds)
            tables.append((name, table))
    with canvas(ax) as ax:
        _draw(ax, tables)
    return ax


def check_classes(count: int) -> None:
    """Refuse more classes than one plot can keep apart."""
    if not 0 < count <= MOST_CLASSES:
        error = TooLarge if count else InputError
        raise error(f"one plot takes from 1 to {MOST_CLASSES} classes.")


def _named(H: Any) -> list[tuple[str, Any]]:
    if isinstance(H, GrowthTable):
        return [("", H)]
    if isinstance(H, Mapping):
        return [(str(name), value) for name, value in H.items()]
    several = isinstance(H, list | tuple) and any(isinstance(x, HypothesisClass) for x in H)
    return [(x.title, x) for x in map(as_class, H if several else [H])]


def _draw(ax: Axes, tables: list[tuple[str, GrowthTable]]) -> None:
    alone = len(tables) == 1
    for (name, table), colour, marker in zip(tables, cycle(PALETTE), cycle(_MARKERS)):
        label = "log₂ Γ(n)" if alone else _legend_entry(name, table)
        _draw_growth(ax, table, colour, label, marker)
    right = max(1, *(len(table.rows) for _, table in tables))
    for (_, table), colour in zip(tables, cycle(PALETTE)):
        _draw_bounds(ax, table, INK if alone else colour, alone)
    top = max(ax.dataLim.y1, 1)
    ax.plot([0, right], [0, right], color=GREY, linewidth=0.8, zorder=1, label="n: all labellings")

    name, table = tables[0]
    subject = f"Growth of {shortened(name, 70)}" if name else "Growth"
    title = f"{subject}: VC dimension {_d_text(table)}" if alone else _TITLE_OF_SEVERAL
    frame(ax, title, "n, the number of points", "log₂ of the patterns", 290 + 7 * len(tables))
    ax.set(xlim=(0, right * 1.03), ylim=(0, top * 1.08))
    ax.set_label(" ".join(["A chart of log₂ Γ(n) against n.", *(_words(*x) for x in tables)]))


def _legend_entry(name: str, table: GrowthTable) -> str:
    # A legend would leave out a name that starts with an underscore, but for the space.
    return " " + "\n ".join(wrap(f"{shortened(name, 48)}, {_d_text(table)}", 30))


def _draw_growth(ax: Axes, table: GrowthTable, colour: str, label: str, marker: str) -> None:
    lower = [0, *(_log(row.growth.lower) for row in table)]
    upper = [0, *(_log(row.growth.upper) for row in table)]
    marker = marker if len(lower) <= _MOST_MARKED else ""
    ax.plot(lower, color=colour, marker=marker, markersize=4.5, linewidth=2, label=label)
    if lower != upper:
        ax.fill_between(range(len(lower)), lower, upper, color=colour, label="bounds only", **_BAND)


def _draw_bounds(ax: Axes, table: GrowthTable, colour: str, alone: bool) -> None:
    d = table.dimension
    at = f", d ≤ {d.upper}" if alone and not d.exact else ""
    if sauer := {row.n: math.log2(row.sauer) for row in table if row.sauer}:
        ax.plot(
            list(sauer), list(sauer.values()), color=colour, label=f"Sauer–Shelah{at}", **_SAUER
        )
    logs = {row.n: float(row.estimate.ln()) / math.log(2) for row in table if row.estimate}
    if logs and alone:
        ax.plot(list(logs), list(logs.values()), ":", color=colour, label=f"d log₂(en/d){at}")
    if d.exact and 0 <= d.lower <= len(table.rows):
        ax.plot(d.lower, d.lower, color=colour, clip_on=False, label="the bend at d", **_BEND)
        ax.vlines(d.lower, 0, d.lower, color=colour, linewidth=0.5)


def _log(count: int | float) -> float:
    return math.log2(count) if count else math.nan


def _d_text(table: GrowthTable) -> str:
    lower, upper = table.dimension.lower, table.dimension.upper
    if lower == upper:
        return f"d = {'∞' if lower == math.inf else lower}".replace(" ", "\xa0")
    return (f"d ≥ {lower}" if upper == math.inf else f"{lower} ≤ d ≤ {upper}").replace(" ", "\xa0")


def _words(name: str, table: GrowthTable) -> str:
    facts = [table.dimension.headline, *(row.growth.headline for row in table.rows[-1:])]
    return (f"{name}: " if name else "") + ". ".join(facts) + "."
