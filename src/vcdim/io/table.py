"""The one type for rows of cells, whatever the file's format."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from vcdim.core.arguments import option
from vcdim.core.arrays import Indices
from vcdim.core.errors import InputError
from vcdim.core.text import counted, names_text
from vcdim.io.options import Options, yes_or_no
from vcdim.io.source_file import SourceFile, quoted

SPACE = " "  # As a separator, any run of spaces and tabs.
SAMPLE_ROWS = 200


@dataclass(frozen=True)
class Table:
    """A file's rows or, if there is a `rest`, only the top ones, from which its layout is told.

    `data` is a list of text cells for each row or, for rows that are known to be equally long, a
    frame whose columns keep their types. `lines` has each row's number in the file, in `unit`s.
    `header` is empty if there is known to be none. The first `index` columns name the rows.
    `notes` say what was left out.
    """

    file: SourceFile
    data: pl.Series | pl.DataFrame
    lines: NDArray[np.integer]
    header: list[str] | None = None
    index: int = 0
    separator: str = ""
    unit: str = "line"
    notes: tuple[str, ...] = ()
    rest: Callable[["Table"], "Table"] | None = None

    @classmethod
    def of_frame(cls, file: SourceFile, frame: pl.DataFrame, start: int, **more: Any) -> "Table":
        """Make the table of a frame whose first row has the number `start`."""
        lines = np.arange(start, start + len(frame), dtype=np.int32)
        return cls(file, frame, lines, unit="row", **more)

    @property
    def options(self) -> Options:
        return self.file.options

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, rows: slice) -> "Table":
        return replace(self, data=self.data[rows], lines=self.lines[rows])

    def keep(self, mask: NDArray[np.bool_]) -> "Table":
        """Keep the rows where the mask is true."""
        if mask.all():
            return self
        return replace(self, data=self.data.filter(pl.Series(mask)), lines=self.lines[mask])

    def noting(self, *notes: str) -> "Table":
        return replace(self, notes=(*self.notes, *notes))

    def forgotten(self) -> "Table":
        """Free the file's contents and the rows, once they are parsed."""
        self.file.data = self.file.text = b""
        return replace(self, data=self.data.clear(), lines=self.lines[:0].copy())

    def top(self) -> "Table":
        """Give enough of the first rows to tell what the columns hold."""
        return self[: max(SAMPLE_ROWS, 50_000 // max(self.width, 1))]

    def whole(self) -> "Table":
        """Read from this table's first row to the end of the file."""
        if self.rest is None:
            return self
        found = self.rest(self)
        return replace(self, data=found.data, lines=found.lines, rest=None)

    @cached_property
    def lists(self) -> pl.Series:
        """A list of text cells for each row."""
        if isinstance(self.data, pl.Series):
            return self.data
        return self.data.select(pl.concat_list(pl.all().cast(pl.String).fill_null(""))).to_series()

    @cached_property
    def widths(self) -> Indices:
        """The number of cells in each row."""
        if isinstance(self.data, pl.Series):
            return self.data.list.len().to_numpy().astype(np.int64)
        return np.broadcast_to(self.data.width, len(self))

    @cached_property
    def sample(self) -> list[list[str]]:
        """The first rows, as text, and of a wide table only their start."""
        return self[:SAMPLE_ROWS].texts(SAMPLE_ROWS if isinstance(self.data, pl.Series) else 20)

    @property
    def width(self) -> int:
        return int(self.widths[0])

    def row(self, position: int) -> list[str]:
        return self[position : position + 1].texts(int(self.widths[position]))[0]

    def texts(self, width: int) -> list[list[str]]:
        """Give the first cells of every row."""
        if isinstance(self.data, pl.Series):
            return self.data.list.head(width).to_list()
        return [[text or "" for text in row] for row in self.data[:, :width].cast(pl.String).rows()]

    def sampled(self, position: int) -> list[str]:
        """Give the sample's cells in a column, from the rows that reach it."""
        top = self if isinstance(self.data, pl.DataFrame) else self[:SAMPLE_ROWS]
        cells = top.column(position)[:SAMPLE_ROWS].cast(pl.String)
        return [x or "" for x, width in zip(cells, top.widths, strict=False) if width > position]

    def column(self, position: int) -> pl.Series:
        """Give a column, with null for rows that are too short."""
        if isinstance(self.data, pl.Series):
            return self.data.list.get(position, null_on_oob=True)
        inside = position < self.data.width
        return self.data.to_series(position) if inside else pl.Series([""]).clear(len(self))

    def select(self, positions: Sequence[int]) -> "Table":
        """Keep these columns; every row must have them."""
        return replace(self, data=self.lists.list.gather(list(positions)))

    def from_column(self, start: int) -> "Table":
        """Leave out the first columns."""
        return replace(self, data=self.lists.list.slice(start)) if start else self

    def items(self) -> tuple[pl.Series, Indices]:
        """Give the cells that are not empty, row after row, and the row of each."""
        cells = self.lists.explode(empty_as_null=False)
        rows = np.repeat(np.arange(len(self)), self.widths)
        real = cells != ""
        return (cells, rows) if real.all() else (cells.filter(real), rows[real.to_numpy()])

    def filled(self) -> Indices:
        """Count the cells that are not empty in each row."""
        if isinstance(self.data, pl.DataFrame):
            counts = pl.sum_horizontal(pl.all().is_not_null()).cast(pl.Int32)
            return self.data.select(counts).to_series().to_numpy()
        return np.bincount(self.items()[1], minlength=len(self))

    def locate(self, keys: Sequence[str]) -> list[int]:
        """Find columns by name, in any letter case, or else by position after the index."""
        names, width = self.header or [], int(self.widths.max()) - self.index
        found = []
        for key in keys:
            matches = [i for i, name in enumerate(names) if name == key]
            matches = matches or [i for i, n in enumerate(names) if n.casefold() == key.casefold()]
            if key.isdecimal():
                matches = [i for i in matches if i >= self.index]
            if len(matches) > 1:
                raise self.file.error(f"{len(matches)} columns are named {key!r}. Give an index.")
            if not matches and not (key.isdecimal() and int(key[:18]) < width):
                known = f"The columns are {names_text(names)}" if names else "There is no header"
                raise self.file.error(
                    f"there is no column {key!r}. {known}; indices run from 0 to {width - 1}."
                )
            found += matches or [int(key) + self.index]
        return found

    def title(self, position: int) -> str:
        """Give a column's name, or else its position after the index."""
        named = self.header is not None and position < len(self.header) and self.header[position]
        return named or str(position - self.index)

    def place(self, row: int, column: int | None = None) -> str:
        place = f"{self.unit} {self.lines[row]}"
        if column is None:
            return place
        name = self.header[column] if self.header and column < len(self.header) else ""
        return f"{place}, column {quoted(name) if name else f'{column} (from 0)'}"

    def error(self, row: int, cause: str, column: int | None = None) -> InputError:
        """Make the error for a fault in a row, or in one of its cells."""
        return self.file.error(cause, self.place(row, column))

    def refuse(self, rows: pl.Series | NDArray[np.bool_], cause: str) -> None:
        """Raise for the first of the rows that are marked, if there is one."""
        if rows.any():
            row = int(np.argmax(np.asarray(rows)))
            raise self.error(row, f"{self.shown(row)}: {cause}")

    def refuse_column(self, column: int, what: str, among: Sequence[int], more: str = "") -> None:
        """Raise for a column that may hold no data, unless the user said that it does."""
        if column == 0 and self.options.row_names is False:
            return
        others = ",".join(self.title(i) for i in among if i != column) if len(among) < 30 else ...
        advice = f"Choose the columns to read, as with {option('columns', others)}"
        if column == 0:
            advice += f", or say whether it names the rows: {yes_or_no('row_names')}"
        raise self.error(0, f"this column may hold {what}. {advice}.{more}", column)

    def unsure(self, row: int, doubt: str, switch: str) -> InputError:
        """Make the error for a row that fits two readings, between which `switch` decides."""
        return self.error(row, f"{self.shown(row)} {doubt}. Pass {yes_or_no(switch)}.")

    def shown(self, row: int) -> str:
        """Quote a row for a message."""
        return quoted((self.separator or ",").join(self.row(row)[:100]))


def dropped_phrase(count: int) -> tuple[str, ...]:
    return (f"dropping {counted(count, 'row')} with missing cells",) if count else ()
