"""A pool in the plane, with its labels, a member that gives them, and a shattered subset."""

from contextlib import suppress
from typing import Any

import numpy as np

from vcdim.core.coordinates import CoordinatePool
from vcdim.core.errors import Undecided
from vcdim.core.text import counted
from vcdim.report.canvas import BLUE, GREY, INK, RED, SHADE, Axes, canvas, frame, shortened
from vcdim.report.findings import Findings
from vcdim.report.panels import shade
from vcdim.report.regions import optional_step, window_on

MOST_DRAWN = 2000  # Points, beside the shattered ones.
_LARGEST = 1e300  # Matplotlib's own arithmetic overflows a little past this.


def is_in_the_plane(found: Findings) -> bool:
    """Say whether the report has data that this plot can show."""
    pool = found.pool
    if found.example or not pool or not (isinstance(pool, CoordinatePool) or found.H.d == 2):
        return False
    with suppress(ValueError):  # A user's class may take pairs that are no numbers.
        return bool(np.abs(CoordinatePool.of(pool, 2).floats()).max() < _LARGEST)
    return False


def plot_data(found: Findings, *, ax: Axes | None) -> Axes:
    """Draw the pool of a report, which `is_in_the_plane`."""
    from matplotlib.ticker import AutoLocator

    H, pool, labels = found.H, found.pool, found.labels
    assert pool is not None
    witness = list(found.shattered.witness) if found.shattered else []
    ringed = pool.locate_all(witness) if witness else np.zeros(0, np.int64)
    drawn = np.union1d(np.random.default_rng(0).permutation(len(pool))[:MOST_DRAWN], ringed)
    coordinates = CoordinatePool.of(pool)
    x, y = coordinates.floats().T
    title = f"The data: {counted(len(pool), 'point')}"
    if len(drawn) < len(pool):
        title += f", of which {len(drawn):,} are drawn"
    with canvas(ax) as ax:
        size = float(np.clip(3000 / len(drawn), 5, 30))
        for positions, look in _groups(drawn, labels):
            ax.scatter(x[positions], y[positions], s=size, linewidths=0.7, zorder=3, **look)
        if witness:
            look = {"facecolors": "none", "edgecolors": RED, "linewidths": 1.6, "zorder": 4}
            ax.scatter(x[ringed], y[ringed], s=size + 110, label="a shattered set", **look)
        window = window_on(H, pool.take(drawn), len(drawn))
        assert window is not None
        if window.origin is not None:
            ax.plot(0, 0, "+", color=GREY, markersize=12, label="the origin")
        ax.margins(0.08)
        ax.set(xlim=ax.get_xlim(), ylim=ax.get_ylim())  # The shading must not widen the view.
        shaded = False
        if found.member is not None and H.domain is None:
            with suppress(Undecided), optional_step():
                ends = [(float(start), float(start + side)) for start, side in window.axes]
                shade(ax, window.sample(found.member), *ends)
                ax.fill([], [], fc=SHADE, ec=BLUE, label="a member that gives the labels")
                shaded = True
        columns = coordinates.columns or "xy"
        names = [f"column {name}" if name.isdecimal() else shortened(name, 40) for name in columns]
        frame(ax, title, names[0], names[1], 340)
        ax.grid(False)
        for axis in ax.xaxis, ax.yaxis:
            axis.set_major_locator(AutoLocator())
        words = [f"{title}. A scatter plot of {names[1]} against {names[0]}."]
        if witness:
            words.append(f"A shattered set of {counted(len(witness), 'point')} is ringed.")
        if shaded:
            words.append("A member that gives the labels is shaded.")
        ax.set_label(" ".join(words))
    return ax


def _groups(drawn: Any, labels: Any) -> list[tuple[Any, dict[str, Any]]]:
    """Part the positions by their labels, and give each part its look."""
    if labels is None:
        return [(drawn, {"color": GREY, "label": "a point"})]
    return [
        (drawn[~labels[drawn]], {"facecolors": "white", "edgecolors": INK, "label": "label 0"}),
        (drawn[labels[drawn]], {"color": BLUE, "label": "label 1"}),
    ]
