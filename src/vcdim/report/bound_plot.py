"""The bound on the true error against the number of examples."""

import math
from itertools import cycle
from typing import Any

import numpy as np

from vcdim.core.arguments import option, whole
from vcdim.core.bounds import stoppable
from vcdim.core.errors import InputError
from vcdim.report.canvas import INK, PALETTE, Axes, canvas, frame, load_matplotlib
from vcdim.theory.generalization.examples import Sampling

_POINTS = 40


def plot_error_bound(
    H: Any,
    up_to: int = 100_000,
    error_rate: float = 0,
    delta: Any = 0.05,
    pool: Any = None,
    *,
    members: int | None = None,
    time_limit: float | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Plot `error_bound` against the number of examples, beside the textbook bounds.

    Parameters
    ----------
    H, delta, pool, members, time_limit
        As for `error_bound`.
    up_to : int
        The largest number of examples.
    error_rate : float
        The share of the examples that the member gets wrong, from 0 to 1.
    ax : matplotlib.axes.Axes, optional
        Where to draw. By default, on a new pyplot figure.

    Returns
    -------
    matplotlib.axes.Axes
        The axes. Their label describes the picture in words.

    Examples
    --------
    >>> from matplotlib.figure import Figure
    >>> plot_error_bound(3, 1000, ax=Figure().add_subplot()).get_label()
    'A chart of the bound on the error against the number of examples. ...'
    """
    load_matplotlib()
    if not 0 <= error_rate <= 1:
        raise InputError(f"{option('error_rate')} must lie from 0 to 1, but it is {error_rate!r}.")
    with stoppable(time_limit):
        return draw_bounds(
            Sampling(H, pool, members, delta), whole(up_to, "up_to", 2), error_rate, ax=ax
        )


def draw_bounds(sampling: Sampling, up_to: int, error_rate: float, *, ax: Axes | None) -> Axes:
    """`plot_error_bound`, for a class whose dimension or count is already worked out."""
    up_to = min(up_to, (sampling.pool_size or up_to + 1) - 1)
    sizes = np.unique(np.geomspace(min(10, up_to // 10 + 1), up_to, _POINTS).round()).astype(int)
    bounds = [sampling.error_bound(n, min(math.ceil(error_rate * n), n)) for n in sizes.tolist()]
    last = bounds[-1]
    with canvas(ax) as ax:
        ax.plot(
            sizes, [bound.value for bound in bounds], color=INK, linewidth=2, label="the best bound"
        )
        for (key, statement), colour in zip(last.statements.items(), cycle(PALETTE)):
            name = statement.partition(":")[0].partition(",")[0]
            values = [bound.methods[key] for bound in bounds]
            ax.plot(sizes, values, "--", color=colour, linewidth=1.1, label=name)
        title = f"Error, at a training error of {error_rate:.3g} and δ = {float(last.delta):g}"
        frame(ax, title, "n, the number of examples", "the error is at most", 300)
        ax.set(xscale="log", yscale="linear", ylim=(0, 1.02))
        ax.set_label(
            "A chart of the bound on the error against the number of examples. "
            + " ".join(repr(last).splitlines()[:2]).replace("   ", " ")
            + "."
        )
    return ax
