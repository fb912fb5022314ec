"""A drawing that is laid out from the top down, in points, and then fitted to its axes."""

from collections.abc import Sequence
from textwrap import wrap
from typing import TYPE_CHECKING, Any

from vcdim.core.pool import Pool
from vcdim.core.text import name_text, names_text
from vcdim.report.canvas import BLUE, GREY, INK, RED, SLIDE, WIDTH, Axes, resize, shortened

if TYPE_CHECKING:
    from matplotlib.text import Text

MARGIN = 8
CELL = 14
LETTER = 0.56  # The usual width of a letter, as a share of the font's size.
MOST_TABLE_COLUMNS = 20

TableRow = tuple[Sequence[int], str]  # A labelling, and the member that gives it.


class Diagram:
    """`y` is how far down the drawing has come, and text runs up to `text_width`.

    On a `slide` it is 16:9. Otherwise it is narrow, and as tall as it needs.
    """

    def __init__(self, ax: Axes, slide: bool = False) -> None:
        self.ax, self.y, self.slide = ax, float(MARGIN), slide
        self.width = self.text_width = SLIDE[0] if slide else WIDTH
        self._texts: list[Text] = []
        self._said: list[str] = []

    def text(self, x: float, y: float, text: str, size: float = 9, **style: Any) -> None:
        """Write at a place."""
        style = {"color": INK, "ha": "center", "va": "center_baseline"} | style
        self._texts.append(self.ax.text(x, y, text, fontsize=size, **style))

    def say(self, text: str, size: float = 10, color: str = GREY) -> None:
        """Write a paragraph, which also goes into the description."""
        self._said.append(text.removesuffix(".") + ".")
        for line in wrap(text, int((self.text_width - 2 * MARGIN) / (LETTER * size))):
            self.text(MARGIN, self.y + size / 2, line, size, ha="left", color=color)
            self.y += 1.4 * size
        self.y += 4

    def title(self, text: str) -> None:
        self.say(text, 11.5, INK)

    def box(self, x: float, y: float, width: float, height: float, **style: Any) -> None:
        """Draw a rectangle from its top left corner."""
        from matplotlib.patches import Rectangle

        self.ax.add_artist(Rectangle((x, y), width, height, **style))

    def names(self, x: float, names: Sequence[str], step: float, *more: tuple[float, str]) -> None:
        """Head the columns that start at `x`, and `more` places; level if the names fit."""
        places = [(x + (column + 0.5) * step, name) for column, name in enumerate(names)]
        places = [(x, shortened(name, 26)) for x, name in (*places, *more)]
        length = LETTER * 9 * max((len(name) for _, name in places), default=0)
        level = length + 4 < step
        self.y += 14 if level else 0.87 * length + 10
        style = {} if level else {"rotation": 60, "ha": "left", "rotation_mode": "anchor"}
        for x, name in places:
            self.text(x, self.y - 7, name, 9, **style)

    def cells(self, x: float, labels: Sequence[int | None], step: float) -> None:
        """Draw a row of labels at the present height; `None` leaves a gap."""
        for column, label in enumerate(labels):
            if label is not None:
                left, colour = x + column * step, BLUE if label else "#ececec"
                self.box(left + 0.5, self.y + 0.5, step - 1, CELL - 1, color=colour, linewidth=0)
                ink = "white" if label else INK
                self.text(left + step / 2, self.y + CELL / 2, str(int(label)), 8, color=ink)

    def table(self, pool: Pool, rows: Sequence[TableRow], forbidden: bool = False) -> None:
        """Draw each labelling with its text. If `forbidden`, the first is marked as such."""
        step = min(24, 200 / max(len(pool), 1))
        width = step * len(pool)
        right = MARGIN + width + 10
        self.names(MARGIN, list(map(name_text, pool)), step)
        letters = int((self.width - right) / (LETTER * 9))
        if forbidden:
            self.box(MARGIN - 1, self.y - 1, width + 2, CELL + 2, fill=False, ec=RED, lw=2)
        for number, (labels, text) in enumerate(rows):
            marked = forbidden and number == 0
            self.cells(MARGIN, labels, step)
            look = {"weight": "bold"} if marked else {"color": INK if labels else GREY}
            self.text(right, self.y + CELL / 2, shortened(text, letters), 9, ha="left", **look)
            self.y += CELL + 6 if marked else CELL
        self.y += 8
        self.say("Each row is a labelling, beside a member that gives it.")
        self._said.append(f"The columns are {shortened(names_text(pool), 800) or 'no points'}.")

    def finish(self, shown: str = "") -> Axes:
        """Fit the drawing to the axes. `shown` says what it shows, beyond its own words."""
        ax, height = self.ax, max(self.y + MARGIN / 2, SLIDE[1] if self.slide else 0)
        if resize(ax, height, self.width):
            ax.set_position((0, 0, 1, 1))
        ax.set(xlim=(0, self.width), ylim=(height, 0), aspect="equal", anchor="N")
        ax.set_axis_off()
        scale = ax.get_window_extent().width * 72 / ax.figure.dpi / self.width
        for text in self._texts:
            text.set_fontsize(scale * float(text.get_fontsize()))
        ax.set_label(" ".join([*self._said, shown]).rstrip())
        return ax
