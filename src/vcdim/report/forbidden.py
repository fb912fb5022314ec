"""A labelling that no member gives, with its reason."""

from contextlib import suppress
from typing import Any

import numpy as np

from vcdim.classes.protocol import HypothesisClass
from vcdim.core.arrays import Bools
from vcdim.core.errors import InputError, Undecided
from vcdim.core.labels import bits_text
from vcdim.core.pool import Pool
from vcdim.core.text import counted, name_text, names_text
from vcdim.report.canvas import INK, SLIDE, Axes, canvas, shortened
from vcdim.report.conflict import conflict, fit_some, forced_point, reason
from vcdim.report.diagram import MARGIN, MOST_TABLE_COLUMNS, Diagram
from vcdim.report.panels import LETTERS, Panel, key
from vcdim.report.regions import Window, optional_step, window_on
from vcdim.theory.dimension import vc_dimension

_MOST_WITH_CONFLICT = 6  # Of more points, a panel shows only those that conflict.
_BESIDE = 290  # On a slide, the width of the text beside a square panel.


def plot_forbidden(
    H: HypothesisClass, pool: Pool, missing: Any, *, slide: bool = False, ax: Axes | None
) -> Axes:
    """Draw why no member gives the pool these labels. Only a square panel takes a `slide`."""
    labels = np.array(missing, np.bool_)
    with optional_step():
        core = conflict(H, pool, labels, MOST_TABLE_COLUMNS)
    window = None
    if core and not _is_repeat(pool.take(core)):
        window = window_on(H, pool, _MOST_WITH_CONFLICT) or window_on(H, pool.take(core))
    with canvas(ax) as ax:
        diagram = Diagram(ax, slide and window is not None and len(window.sides) == 2)
        if diagram.slide:
            diagram.text_width = _BESIDE
        shown = _draw(diagram, H, pool, labels, core, window)
        if H.d is not None and len(pool) <= MOST_TABLE_COLUMNS:  # A theorem may say why.
            with suppress(InputError, Undecided):
                if (known := vc_dimension(H, time_limit=0)).upper < len(pool):
                    diagram.say(f"The VC dimension is at most {known.upper}: {known.upper_reason}.")
        return diagram.finish(shown)


def _is_repeat(conflicting: Pool) -> bool:
    return len(conflicting) == 2 and conflicting.first[1] == 0


def _draw(
    diagram: Diagram,
    H: HypothesisClass,
    pool: Pool,
    labels: Bools,
    core: list[int] | None,
    window: Window | None,
) -> str:
    """Draw the conflict, and say what the drawing shows beyond its own words."""
    size = len(pool)
    few = 0 < size <= MOST_TABLE_COLUMNS
    these = f"the labels {bits_text(tuple(map(int, labels)))}" if few else "these labels"
    diagram.title(f"Forbidden: no member gives {counted(size, 'point')} {these}")
    if core is None:
        diagram.say("The search for a few points that conflict gave up.")
        first = pool.take(range(min(size, MOST_TABLE_COLUMNS)))
        if not few:
            diagram.say(f"The first {len(first)} points are shown.")
        diagram.table(first, [(labels[: len(first)].tolist(), "no member")], forbidden=True)
        return ""

    conflicting = pool.take(core)
    twice = _is_repeat(conflicting)
    if window and len(window.rows) == size:
        return _panel(diagram, H, pool, window, labels, core)
    if 0 < len(core) < size:
        listed = f"The points are {shortened(names_text(pool), 400)}. " if few else ""
        diagram.say(f"{listed}The conflict lies in {len(core)} of them.")
    if window:
        return _panel(diagram, H, conflicting, window, labels[core], list(range(len(core))))
    why = reason(labels[core].tolist(), lambda at: shortened(name_text(conflicting[at]), 40))
    diagram.say("A point that comes twice cannot have both labels." if twice else why, color=INK)
    rows = [(labels[core].tolist(), "no member")]
    with suppress(Undecided), optional_step():
        for position in core:
            if member := fit_some(H, pool, near := _flipped(labels, position), core):
                rows.append((near[core].tolist(), repr(member)))
    diagram.table(conflicting, rows, forbidden=True)
    return "With any one of these labels changed, there is a member."


def _panel(
    diagram: Diagram, H: HypothesisClass, pool: Pool, window: Window, labels: Bools, core: list[int]
) -> str:
    forced, grid = core[forced_point(labels[core].tolist())], None
    radon = H.intercept and H.d == 2  # By Radon's theorem the two hulls meet.
    with suppress(Undecided), optional_step():
        near = _flipped(labels, forced)
        # A member that is right on all the other points shows the conflict best.
        member = None if radon else H.fit_pool(pool, near) or fit_some(H, pool, near, core)
        if member:
            grid = window.sample(window.with_margin(H, member, [member(point) for point in pool]))
    why = reason(labels[core].tolist(), lambda at: LETTERS[core[at]])
    diagram.say(why if grid is None else f"{why} One is shaded.", color=INK)
    hulls = " The hulls of the 1s and of the 0s meet." if radon else ""
    diagram.say(key(pool, window) + hulls)
    if diagram.slide:
        side = SLIDE[1] - 3 * MARGIN
        panel = Panel(diagram, window, diagram.width - side - MARGIN, 1.5 * MARGIN, side, side)
    else:
        width, height = (300, 44) if len(window.sides) == 1 else (200, 200)
        panel = Panel(diagram, window, (diagram.width - width) / 2, diagram.y + 2, width, height)
        diagram.y += height + 12
    panel.region(grid)
    if radon:
        panel.hulls(labels.tolist(), core)
    panel.points(labels.tolist(), 10 if diagram.slide else 7.5, forced)
    return f"The point {LETTERS[forced]} is ringed."


def _flipped(labels: Bools, position: int) -> Bools:
    return np.asarray(labels ^ (np.arange(len(labels)) == position))
