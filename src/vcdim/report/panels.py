"""Labelled points on the line or in the plane, with the region of a member."""

import math
from collections.abc import Sequence
from itertools import combinations
from string import ascii_uppercase
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from vcdim.core.pool import Pool
from vcdim.core.text import name_text
from vcdim.report.canvas import BLUE, FAINT, GREY, INK, RED, SHADE, Axes, shortened
from vcdim.report.diagram import Diagram
from vcdim.report.regions import STEPS, Window

LETTERS = ascii_uppercase
_MOST_IN_KEY = 12


def key(pool: Pool, window: Window) -> str:
    """Say which point each letter stands for."""
    length = 30 if len(pool) <= 6 else 20
    named = zip(LETTERS[:_MOST_IN_KEY], pool, strict=False)
    pairs = [f"{letter} = {shortened(name_text(x), length)}" for letter, x in named]
    unbroken = ", ".join(pair.replace(" ", "\xa0") for pair in pairs)
    more = ", and so on" if len(pool) > _MOST_IN_KEY else ""
    origin = "" if window.origin is None else " A cross marks the origin."
    return f"{unbroken}{more}. Filled points have label\xa01.{origin}"


def shade(ax: Axes, grid: NDArray[np.bool_], across: Sequence[float], up: Sequence[float]) -> None:
    """Shade what a member labels 1, given the two ends of each of its grid's axes."""
    from scipy.ndimage import uniform_filter

    if not grid.any():
        return
    # A line becomes a strip two samples high; in the plane a fine grid's border is smoothed.
    inside = np.array([grid, grid] if grid.ndim == 1 else grid.T, float)
    if len(inside) > STEPS:
        inside = uniform_filter(inside, 3)
    xs = np.linspace(across[0], across[1], inside.shape[1])
    ys = np.linspace(up[0], up[1], len(inside))
    ax.contourf(xs, ys, inside, [0.4, 2], colors=SHADE)
    if inside.min() < 0.4 < inside.max():
        ax.contour(xs, ys, inside, [0.4], colors=BLUE, linewidths=0.9)


class Panel(NamedTuple):
    """The place of a window in a diagram."""

    diagram: Diagram
    window: Window
    left: float
    top: float
    width: float
    height: float

    def _at(self, places: NDArray[Any]) -> NDArray[Any]:
        up = places[:, 1] if places.shape[1] > 1 else np.full(len(places), 0.5)
        return np.column_stack(
            [self.left + places[:, 0] * self.width, self.top + (1 - up) * self.height]
        )

    def region(self, grid: NDArray[np.bool_] | None) -> None:
        """Draw the border of the panel, and shade what a member labels 1."""
        ax, (left, top, width, height) = self.diagram.ax, self[2:]
        if grid is not None:
            shade(ax, grid, (left, left + width), (top + height, top))
        if self.window.origin is not None:
            ((x, y),), arm = self._at(self.window.origin[None]), min(height / 2, width / 9)
            for xs, ys in ([x - arm, x + arm], [y, y]), ([x, x], [y - arm, y + arm]):
                ax.plot(xs, ys, color=INK, linewidth=0.6)
        if len(self.window.sides) == 1:
            ax.plot([left, left + width], [top + height / 2] * 2, color=GREY, linewidth=0.6)
        self.diagram.box(left, top, width, height, fill=False, color=FAINT, linewidth=0.8)

    def hulls(self, labels: Sequence[int], some: Sequence[int]) -> None:
        """Join those of `some` points that have the same label."""
        at = self._at(self.window.places)
        for i, j in combinations(some, 2):
            if labels[i] == labels[j]:
                colour, line = (BLUE, "-") if labels[i] else (INK, "--")
                self.diagram.ax.plot(*at[[i, j]].T, line, color=colour, linewidth=1.2)

    def points(self, labels: Sequence[int], dot: float, ringed: int | None = None) -> None:
        """Draw each point, of radius up to `dot`, with its letter: filled for 1, hollow for 0."""
        from matplotlib.patches import Circle

        ax, at = self.diagram.ax, self._at(self.window.places)
        nearest = min((math.dist(a, b) for a, b in combinations(at, 2)), default=math.inf)
        dot = min(dot, max(0.33 * nearest, 0.6 * dot))
        for i, (x, y) in enumerate(at):
            face, edge, ink = (BLUE, BLUE, "white") if labels[i] else ("white", INK, INK)
            ax.add_artist(Circle((x, y), dot, fc=face, ec=edge, linewidth=0.8, zorder=3))
            self.diagram.text(x, y, LETTERS[i], 1.35 * dot, color=ink, zorder=3)
            if i == ringed:
                ax.add_artist(Circle((x, y), dot + 4, fill=False, ec=RED, linewidth=2, zorder=3))
