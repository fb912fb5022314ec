"""A game, round by round."""

import math
from typing import Any

import numpy as np

from vcdim.core.arrays import Indices
from vcdim.core.errors import InputError
from vcdim.core.text import count_text, counted, superscript
from vcdim.online.transcript import Transcript
from vcdim.report.canvas import BLUE, INK, RED, Axes, Look, canvas, frame

_MOST_MARKED = 64  # Mistakes; more crosses than that would hide the line.
_LONG_GAME = 60  # Rounds, past which a game that is decided early gets a log scale.
_STEPS: Look = {"drawstyle": "steps-post", "color": BLUE, "linewidth": 2}
_BOUND: Look = {"color": INK, "linestyle": "--", "linewidth": 1.1}
_CROSS: Look = {"color": RED, "markersize": 8, "markeredgecolor": "white", "markeredgewidth": 0.5}


def plot_game(transcript: Transcript, *, ax: Axes | None = None) -> Axes:
    """Plot a game with its mistakes marked and its bound drawn.

    For Halving it shows the surviving patterns on a log scale, under the line that halves at each
    mistake. The bounds of other learners do not rest on survivors, so it shows their mistakes so
    far.

    Parameters
    ----------
    transcript : Transcript
        What `play` or an adversary returned.
    ax : matplotlib.axes.Axes, optional
        Where to draw. By default, on a new pyplot figure.

    Returns
    -------
    matplotlib.axes.Axes
        The axes. Their label describes the picture in words.

    Raises
    ------
    InputError
        If `transcript` is something else.

    Examples
    --------
    >>> from matplotlib.figure import Figure
    >>> from vcdim import Halving, Thresholds, play
    >>> game = play(Halving(Thresholds(), [1, 2, 3]), [2, 1, 3], [0, 0, 0])
    >>> plot_game(game, ax=Figure().add_subplot()).get_label()
    'Halving: 2 mistakes in 3 rounds, bound 2.00. A chart of the surviving patterns, ...'
    """
    if not isinstance(transcript, Transcript):
        raise InputError(f"this needs the transcript that `play` returns, not {transcript!r}.")
    game, bound = transcript, transcript.bound
    learner = game.learner.replace("WeightedMajority", "Weighted Majority")
    title = f"{learner}: {counted(game.mistakes, 'mistake')} in {counted(len(game), 'round')}"
    wrong = np.flatnonzero(game.wrong) + 1
    with canvas(ax) as ax:
        if game.learner == "Halving" and game.survivors is not None and game.patterns:
            title += f", bound {bound:,.2f}"
            words = _survivors(ax, title, np.append(game.patterns, game.survivors), wrong)
        else:
            words = _mistakes(ax, title, np.append(0, game.wrong.cumsum()), wrong, bound)
        ax.locator_params("x", nbins=5)  # Numbers of rounds are wide.
        if len(game) > _LONG_GAME and len(wrong) and np.median(wrong) < len(game) / 8:
            ax.set_xscale("symlog", linthresh=1, linscale=0.3)
            ax.set_xlabel("round (log scale)")
        ax.xaxis.set_major_formatter("{x:,.0f}")
        ax.set(xlim=(0, max(len(game), 1) * 1.02), label=f"{title}. {words}")
    return ax


def _survivors(ax: Axes, title: str, counts: Any, wrong: Indices) -> str:
    # Counts may pass the range of a float, so the axis holds their logarithms.
    logs = np.array(list(map(math.log2, counts.tolist())))
    ax.plot(logs, label="survivors", **_STEPS)
    rounds = np.unique([0, *wrong, len(counts) - 1])
    ceiling = logs[0] - wrong.searchsorted(rounds, "right")
    ax.step(rounds, ceiling, where="post", label="bound: half at each mistake", **_BOUND)
    _mark(ax, wrong, logs)
    frame(ax, title, "round", "surviving patterns (log scale)")
    ax.set_ylim(-0.04 * max(logs[0], 1), 1.05 * max(logs[0], 1))
    ax.yaxis.set_major_formatter(lambda power, _: _power_text(round(power)))
    first, last = count_text(int(counts[0])), count_text(int(counts[-1]))
    return f"A chart of the surviving patterns, which fall from {first} to {last}."


def _mistakes(ax: Axes, title: str, totals: Indices, wrong: Indices, bound: float | None) -> str:
    ax.plot(totals, label="mistakes so far", **_STEPS)
    if bound is not None and math.isfinite(bound):
        ax.axhline(bound, label=f"bound: {bound:,.2f}", **_BOUND)
    _mark(ax, wrong, totals)
    frame(ax, title, "round", "mistakes so far")
    top = max(ax.dataLim.y1, 1)
    ax.set_ylim(0, 1.08 * top)
    if top > 20 * max(totals[-1], 1):  # A margin's bound can dwarf the mistakes.
        ax.set_yscale("symlog", linthresh=1, linscale=0.5)
        ax.set(ylim=(0, 2 * top), ylabel="mistakes so far (log scale)")
    ax.yaxis.set_major_formatter("{x:,.9g}")
    return "A chart of the mistakes so far, round by round."


def _mark(ax: Axes, wrong: Indices, heights: Any) -> None:
    if 0 < len(wrong) <= _MOST_MARKED:
        ax.plot(wrong, heights[wrong], "X", label="mistake", clip_on=False, **_CROSS)


def _power_text(power: int) -> str:
    return f"{2 ** max(power, 0):,}" if power <= 16 else f"2{superscript(power)}"
