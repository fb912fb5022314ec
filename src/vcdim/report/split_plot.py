"""The step of the Sauer–Shelah proof, as a table of prefixes."""

from typing import Any

import numpy as np

from vcdim.core.bounds import stoppable
from vcdim.core.text import counted, name_text
from vcdim.report.canvas import GREY, INK, Axes, canvas, load_matplotlib, shortened
from vcdim.report.diagram import CELL, MARGIN, Diagram
from vcdim.theory.split import Split, split

_MOST_PREFIXES = 16  # Of each type.
_MOST_PREFIX_COLUMNS = 14


def plot_split(
    H: Any,
    point: Any = None,
    pool: Any = None,
    *,
    time_limit: float | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw the prefixes that are left when a point is dropped, and the labels that extend each.

    Parameters
    ----------
    H : a class, or a result of `split`
        A result is drawn as it is.
    point : optional
        The point to drop. By default, the last.
    pool : sequence of points, optional
        By default, all the points of a finite class.
    time_limit : float, optional
        Seconds to list the patterns.
    ax : matplotlib.axes.Axes, optional
        Where to draw. By default, on a new pyplot figure.

    Returns
    -------
    matplotlib.axes.Axes
        The axes. Their label describes the picture in words.

    Raises
    ------
    OutOfTime
        If the limit passes before the patterns are listed.
    Interrupted
        On Ctrl-C.

    Examples
    --------
    >>> from matplotlib.figure import Figure
    >>> from vcdim import Thresholds
    >>> plot_split(Thresholds(), pool=[1, 2, 3], ax=Figure().add_subplot()).get_label()
    'Dropping 3: (2 + 1) + 1 = 4 patterns. ...'
    """
    load_matplotlib()
    with stoppable(time_limit):
        parts = H if isinstance(H, Split) else split(H, point, pool)
    with canvas(ax) as ax:
        return _draw(Diagram(ax), parts)


def _draw(diagram: Diagram, parts: Split) -> Axes:
    a, b, rest = len(parts.type_a), len(parts.type_b), parts.prefixes.domain
    dropped = name_text(parts.point)
    total = f"({a:,} + {b:,}) + {b:,} = {counted(len(parts.whole), 'pattern')}"
    diagram.title(f"Dropping {shortened(dropped, 40)}: {total}")
    shown = min(len(rest), _MOST_PREFIX_COLUMNS)
    if shown < len(rest):
        diagram.say(f"The first {shown} of the other {len(rest):,} points are shown.")
    step = max(min(24, 150 / max(shown, 1)), 12)
    last = MARGIN + step * (shown + 0.7)
    names = [name_text(rest[at]) for at in range(shown)]
    diagram.names(MARGIN, names, step, (last + step, dropped))

    whole, pool = parts.whole, parts.whole.pool([*rest, parts.point])
    for kind, prefixes, how in (
        ("A", parts.type_a, "one label only"),
        ("B", parts.type_b, "both labels"),
    ):
        top, right, count = diagram.y, last + 2 * step + 8, len(prefixes)
        rows = prefixes.rows.take(np.arange(min(count, _MOST_PREFIXES))).dense().tolist()
        for row in sorted(rows):
            ends = [y if whole.fit(pool, [*row, y]) else None for y in (False, True)]
            diagram.cells(MARGIN, row[:shown], step)
            diagram.cells(last, ends, step)
            diagram.y += CELL
        if count > len(rows) or not count:
            more = f"and {count - len(rows):,} more" if count else "none"
            diagram.text(MARGIN, diagram.y + CELL / 2, more, ha="left", color=GREY)
            diagram.y += CELL
        diagram.box(right, top + 1, 1, diagram.y - top - 2, color=GREY, linewidth=0)
        middle = max((top + diagram.y) / 2, top + 12)
        heading = f"Type {kind}: {count:,}"
        diagram.text(right + 7, middle - 6, heading, 10, ha="left", weight="bold", color=INK)
        diagram.text(right + 7, middle + 7, how, ha="left", color=GREY)
        diagram.y = max(diagram.y, middle + 12) + 10
    diagram.say("Each row is a prefix, beside the labels that extend it.")
    return diagram.finish(f"Of the prefixes, {a:,} are of type A and {b:,} of type B.")
