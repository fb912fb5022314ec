"""What DIMACS, PACE, METIS and hMETIS share: a line of counts, and vertices numbered from 1."""

import re

import polars as pl

from vcdim.core.arrays import Indices
from vcdim.core.errors import InputError
from vcdim.core.text import counted
from vcdim.io.cell_values import first
from vcdim.io.source_file import SourceFile, quoted
from vcdim.io.splitting import Dialect, split
from vcdim.io.table import SPACE, Table

COUNT = "([0-9]{1,30})"


def lines_of(file: SourceFile, skip: str = r"^\s*[c%#]", blanks: bool = True) -> Table:
    """Give all the lines but comments, from the first that is not blank."""
    table = split(file, Dialect(SPACE, skip, blanks=blanks))
    if not table.widths.any():
        raise file.error("there are only comments. Check the step that made the file.")
    return table[int((table.widths > 0).argmax()) :]


def declared(table: Table, pattern: str, form: str) -> list[int]:
    """Give the counts in the first line."""
    if not (match := re.fullmatch(pattern, " ".join(table.row(0)))):
        raise table.error(0, f"expected {form}, but found {table.shown(0)}. Add that line.")
    return [int(number) for number in match.groups("0")]


def miscounted(table: Table, count: str, found: int, what: str = "line") -> InputError:
    return table.error(
        0,
        f"the header declares {count}, but is followed by {counted(found, what)}. Correct it, or "
        "copy the file again if it was cut short.",
    )


def vertices(table: Table, cells: pl.Series, rows: Indices, count: int) -> Indices:
    """Check the numbers in these cells of these rows, and give positions from 0."""
    numbers = cells.cast(pl.Int64, strict=False)
    if (bad := first(~numbers.is_between(1, count).fill_null(False))) is not None:
        found = "nothing" if cells[bad] is None else quoted(cells[bad])
        raise table.error(
            rows[bad], f"expected a vertex from 1 to {count:,}, but found {found}. Correct it."
        )
    return (numbers - 1).to_numpy()
