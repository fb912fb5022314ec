"""What all plots share: colours, axes, and names that stay text."""

from collections.abc import Iterator
from contextlib import contextmanager
from textwrap import fill
from typing import TYPE_CHECKING, Any

from vcdim.core.bounds import stoppable
from vcdim.core.clock import off_clock
from vcdim.core.extras import require

if TYPE_CHECKING:
    from matplotlib.axes import Axes as Axes
else:  # Matplotlib is optional, and slow to import.
    Axes = Any

# Okabe and Ito's colours, which colour-blind readers can tell apart. Shape always says the same.
BLUE, RED = "#0072b2", "#d55e00"
INK, GREY, FAINT, SHADE = "#1c1c1c", "#5f5f5f", "#d9d9d9", "#cfe5f3"
PALETTE = BLUE, RED, "#009e73", "#cc79a7", "#e69f00", INK

Look = dict[str, Any]  # Keywords for Matplotlib.

WIDTH = 380  # In points: narrow enough for the text to be legible on a phone.
SLIDE = 640, 360  # 16:9.
RESIZABLE = "vcdim"  # The label of a figure that was made for one plot, which may set its size.


def load_matplotlib() -> None:
    """Import it, outside any time limit."""
    require("matplotlib", "plot")
    with off_clock:
        import matplotlib.figure  # noqa: F401


@contextmanager
def canvas(ax: Axes | None) -> Iterator[Axes]:
    """Give the axes, or new ones from pyplot. No text made in the block is read as markup."""
    load_matplotlib()
    from matplotlib import rc_context

    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.figure().add_subplot()
        ax.figure.set_label(RESIZABLE)
    with stoppable(None), rc_context({"text.parse_math": False, "text.usetex": False}):
        yield ax


def resize(ax: Axes, height: float, width: float = WIDTH) -> bool:
    """Give a figure that is new its size, in points; say whether it was new."""
    figure = ax.get_figure(root=True)
    if figure is None or figure.get_label() != RESIZABLE:
        return False
    figure.set_size_inches(width / 72, height / 72)
    figure.set_label("")  # A later plot on these axes leaves the figure as it is.
    return True


def frame(ax: Axes, title: str, x: str, y: str, height: float = 280) -> None:
    """Give a chart its title, its axes, and a legend of the lines that have labels."""
    from matplotlib.ticker import MaxNLocator

    figure = ax.get_figure(root=True)
    place: Look = {}
    if figure and resize(ax, height):
        figure.set_layout_engine("constrained", h_pad=0.08, w_pad=0.08)
    if figure and figure.get_constrained_layout():  # Such a figure makes room below the chart.
        place = {"loc": "upper center", "bbox_to_anchor": (0.46, -0.19), "ncols": 2}
    marks, labels = ax.get_legend_handles_labels()
    keys = dict(zip(labels, marks, strict=True))  # Lines with one label share one key.
    ax.legend(keys.values(), list(keys), fontsize=9, columnspacing=1.2, frameon=not place, **place)
    # The axes made these texts before `canvas` turned markup off.
    plain = {"parse_math": False, "usetex": False}
    ax.set_title(fill(title, 52), plain, loc="left", fontsize=11)
    for axis, label in (ax.xaxis, x), (ax.yaxis, y):
        axis.set_label_text(label, plain)
        axis.set_major_locator(MaxNLocator(7, integer=True, steps=[1, 2, 5, 10]))
    ax.spines[["top", "right"]].set_visible(False)
    ax.grid(axis="y", color=FAINT, linewidth=0.5)
    ax.set_axisbelow(True)


def shortened(text: str, most: int) -> str:
    """Cut out the middle of a long name, since names often differ at either end."""
    text = text if text.isprintable() else repr(text)
    return text if len(text) <= most else f"{text[: most - most // 3 - 1]}…{text[-(most // 3) :]}"
