"""A shattered set, with a member for each labelling."""

import math
import random
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import numpy as np

from vcdim.classes.finite import as_class
from vcdim.classes.labellings import labellings
from vcdim.classes.protocol import HypothesisClass
from vcdim.classes.shattering_result import Shattering
from vcdim.core.bounds import Bounds, stoppable
from vcdim.core.clock import limited, share, unlimited
from vcdim.core.errors import Undecided
from vcdim.core.labels import Labelling, bits_text, labelling
from vcdim.core.pool import Pool
from vcdim.core.text import count_text, counted
from vcdim.report.canvas import GREY, SLIDE, Axes, canvas, load_matplotlib
from vcdim.report.diagram import MARGIN, MOST_TABLE_COLUMNS, Diagram, TableRow
from vcdim.report.forbidden import plot_forbidden
from vcdim.report.panels import Panel, key
from vcdim.report.regions import Window, optional_step, window_on
from vcdim.theory.dimension import vc_dimension
from vcdim.theory.shattering import shatters

_MOST_TABLE_ROWS = 64
_END_ROWS = 12  # Shown from each end of a longer table.
_MOST_FOR_ALL_PANELS = 6  # Points.
_PANEL_GAP, _CAPTION = 6, 12  # Beside each panel, and above it.
_STRIP = 22  # The height of a panel on the line.


def plot_shattering(
    H: Any, points: Any = None, *, time_limit: float | None = None, ax: Axes | None = None
) -> Axes:
    """Draw a member for each labelling of the points, or a labelling that no member gives.

    On the line and in the plane a labelling has a panel with its member's region. The panels fit a
    16:9 slide, so past six points only some are drawn. Anywhere else a labelling has a row with its
    member's name. A forbidden labelling comes with its reason: some of the points that still
    conflict, and of which none can be left out.

    Parameters
    ----------
    H : a class, or a matrix with one row for each hypothesis
        The class whose members are drawn.
    points : sequence of points, or a result of `shatters` or `vc_dimension`, optional
        By default a largest shattered set.
    time_limit : float, optional
        Seconds to compute. By default the points are then the largest shattered set found so far,
        and a table takes the place of panels whose regions are not ready.
    ax : matplotlib.axes.Axes, optional
        Where to draw. By default, on a new pyplot figure.

    Returns
    -------
    matplotlib.axes.Axes
        The axes. Their label describes the picture in words.

    Raises
    ------
    OutOfTime
        If the limit passes before it is known whether the points are shattered.
    Interrupted
        On Ctrl-C.

    Examples
    --------
    >>> from matplotlib.figure import Figure
    >>> from vcdim import Intervals
    >>> plot_shattering(Intervals(), [1, 2, 3], ax=Figure().add_subplot()).get_label()
    'Forbidden: no member gives 3 points the labels 101. ...'
    """
    load_matplotlib()
    with stoppable(time_limit):
        return draw_shattering(as_class(H), points, slide=True, ax=ax)


def draw_shattering(H: HypothesisClass, points: Any, *, slide: bool, ax: Axes | None) -> Axes:
    """`plot_shattering`, on a slide or in the narrow column of a page."""
    if points is None:
        seconds = share(1 / 2, default=H.default_time_limit or math.inf)
        found = vc_dimension(H, time_limit=seconds)
        with unlimited():  # This only repeats the check that the witness has passed.
            points = shatters(H, _witness(found))
    elif isinstance(points, Bounds):
        points = _witness(points)
    result = points if isinstance(points, Shattering) else shatters(H, points)
    if not result:
        return plot_forbidden(H, result.pool, result.missing, slide=slide, ax=ax)
    pool, grids = result.pool, None
    if window := window_on(H, pool):
        with suppress(Undecided), optional_step():
            grids = _regions(H, window, result)
    with canvas(ax) as ax:
        diagram = Diagram(ax, slide and grids is not None)
        size = len(pool)
        every = f"all {count_text(1 << size)} labellings" if size else "the one labelling"
        diagram.title(f"Shattered: {counted(size, 'point')} with {every}")
        if window and grids:
            return _panels(diagram, pool, window, grids)
        return _table(diagram, result)


def _witness(dimension: Bounds) -> Any:
    """Give the witness; any three points if the dimension is infinite, and no set is largest."""
    return dimension.witness or ((1, 2, 3) if dimension.lower == math.inf else ())


def _shown_labellings(window: Window) -> list[Labelling]:
    """List them all, or else the most alternating ones and some drawn at random."""
    size = len(window.places)
    if size <= _MOST_FOR_ALL_PANELS:
        return list(labellings(size))
    x, y = (window.places - window.places.mean(axis=0))[:, [0, -1]].T
    in_order = (x if len(window.sides) == 1 else np.arctan2(y, x)).argsort()
    chosen = {labelling(size, in_order[start::2]) for start in (0, 1)}
    chance = random.Random(0)
    while len(chosen) < (18 if size <= 10 else 8):
        chosen.add(tuple(chance.getrandbits(1) for _ in range(size)))
    return sorted(chosen, key=lambda labels: (sum(labels), labels))


def _regions(H: HypothesisClass, window: Window, result: Shattering) -> dict[Labelling, Any]:
    """Sample a member for each labelling that is shown; each has its share of the time."""
    wanted, grids = _shown_labellings(window), {}
    for done, labels in enumerate(wanted):
        member, part = result.witnesses[labels], 1 / (len(wanted) - done)
        with limited(share(part)):
            member = window.with_margin(H, member, labels)
        grids[labels] = window.sample(member, share(part))
    return grids


def _table(diagram: Diagram, result: Shattering) -> Axes:
    pool, size = result.pool, len(result.pool)
    shown = min(size, MOST_TABLE_COLUMNS)
    if shown < size:
        diagram.say(f"The first {shown} points are shown. The others have label 0 here.")

    def row(code: int) -> TableRow:
        labels = tuple(code >> bit & 1 for bit in reversed(range(shown)))
        return labels, repr(result.witnesses[labels + (0,) * (size - shown)])

    if 1 << size <= _MOST_TABLE_ROWS:
        rows = list(map(row, range(1 << size)))
    else:
        gap = (), f"… {count_text((1 << size) - 2 * _END_ROWS)} more"
        rows = [*map(row, range(_END_ROWS)), gap, *map(row, range(-_END_ROWS, 0))]
    diagram.table(pool.take(range(shown)), rows)
    return diagram.finish()


def _panels(diagram: Diagram, pool: Pool, window: Window, grids: Mapping[Labelling, Any]) -> Axes:
    every = len(grids) == 1 << len(pool)
    some = "" if every else f" Here are {len(grids)} of the labellings."
    diagram.say(f"{key(pool, window)} Each panel shades where its member gives\xa01.{some}")
    columns, width, height = _layout(diagram, len(grids), len(window.sides) == 1)
    start = (diagram.width - columns * (width + _PANEL_GAP) + _PANEL_GAP) / 2
    for number, (labels, grid) in enumerate(grids.items()):
        row, column = divmod(number, columns)
        left = start + column * (width + _PANEL_GAP)
        top = diagram.y + _CAPTION + row * (height + _CAPTION + 3)
        diagram.text(left, top - 6, bits_text(labels), 8, ha="left", color=GREY)
        panel = Panel(diagram, window, left, top, width, height)
        panel.region(grid)
        panel.points(labels, min(2 + width / 25, 0.4 * height, 8))
    diagram.y = top + height + 4
    return diagram.finish("There is one panel for each labelling." if every else "")


def _layout(diagram: Diagram, count: int, flat: bool) -> tuple[int, float, float]:
    """Give the number of columns, and the width and height of a panel."""

    def width(columns: int) -> float:
        return (diagram.width - 2 * MARGIN + _PANEL_GAP) / columns - _PANEL_GAP

    def height(columns: int) -> float:
        return (SLIDE[1] - MARGIN - diagram.y) / math.ceil(count / columns) - _CAPTION - 3

    if not diagram.slide:
        columns = 2 if flat else 4 if count <= 16 else 6 if count >= 32 else 3
        return columns, width(columns), _STRIP if flat else width(columns)
    if flat:  # The longest strips that still have room for their points.
        columns = next(n for n in range(1, count + 1) if height(n) >= _STRIP / 2)
        return columns, width(columns), min(height(columns), 2 * _STRIP)
    columns = max(range(1, count + 1), key=lambda n: min(width(n), height(n)))
    side = min(width(columns), height(columns))
    return columns, side, side
