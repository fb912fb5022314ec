"""Names of points, as a file writes them."""

from collections.abc import Hashable, Iterable, Sequence

import numpy as np
import polars as pl
from numpy.typing import NDArray

from vcdim.core.arguments import option
from vcdim.io.cell_values import as_text, first, is_plain
from vcdim.io.source_file import SourceFile, quoted

_WHOLE_FLOAT = r"^-?((0|[1-9][0-9]*)(\.0+)?|[0-9]\.[0-9]+e\+[0-9]{2})$"  # 7.0 or 7.0e+00.
ODD_SPACE = "[\xa0\u2007\u2009\u202f]"  # No-break and thin spaces.


def as_names(cells: Iterable[str]) -> list[Hashable]:
    """Give ints if every cell is a plain integer, and else text, so that 01 is not 1."""
    cells = list(cells)
    if all(map(is_plain, cells)):
        return list(map(int, cells))
    return list(map(as_written, cells))


def names_in(cells: pl.Series) -> list[Hashable]:
    """`as_names`, for a long column."""
    cells = compact(cells)
    return as_names(cells.to_list()) if cells.dtype == pl.String else cells.to_list()


def as_written(cell: str) -> str:
    """Take off the apostrophe that keeps a spreadsheet from running a cell as a formula."""
    return cell[1:] if cell.startswith(("'=", "'+", "'-", "'@")) else cell


def refuse_twins(file: SourceFile, names: Sequence[Hashable]) -> None:
    """In a table that people type, "Oat milk" and "oat milk." may be one name."""
    if not names or not isinstance(names[0], str):
        return
    written = pl.Series(names).unique(maintain_order=True)
    plain = written.str.normalize("NFKC")
    long = plain.str.len_chars() > 2
    plain = plain.str.to_lowercase().str.strip_suffix(".").zip_with(long, plain)
    if (at := first(plain.is_duplicated())) is not None:
        one, other = written.filter(plain == plain[at])[:2]
        raise file.error(
            f"{quoted(one)} and {quoted(other)} may be one name. Spell them alike, or pass "
            f"{option('exact_names', True)} if they are two."
        )


def compact(cells: pl.Series) -> pl.Series:
    """Store a column of names as small integers if that loses nothing, and else as text."""
    if cells.dtype == pl.String:
        numbers = cells.cast(pl.Int64, strict=False)
        if numbers.has_nulls() or cells.str.contains(r"^(0.|\+|-0)").any():
            return cells
        cells = numbers
    if not cells.dtype.is_integer() or cells.has_nulls():
        return as_text(cells)
    return cells if (small := cells.cast(pl.Int32, strict=False)).has_nulls() else small


def joined(parts: list[pl.Series]) -> pl.Series:
    """Join columns, in a type that holds them all."""
    return pl.concat([part.to_frame("") for part in parts], how="vertical_relaxed").to_series()


def numbered(cells: pl.Series) -> tuple[NDArray[np.int32], list[Hashable]]:
    """Sort the distinct names, and give each cell's position among them."""
    if cells.is_empty():
        return np.zeros(0, np.int32), []
    cells = compact(without_decimals(cells))
    if cells.dtype.is_integer() and cells.is_between(0, min(4 * len(cells), 2**31 - 1)).all():
        # Small integers are looked up, which takes far less time and memory than hashing.
        numbers = cells.to_numpy()
        seen = np.zeros(numbers.max() + 1, np.bool_)
        seen[numbers] = True
        return (seen.cumsum(dtype=np.int32) - 1)[numbers], list(np.flatnonzero(seen).tolist())
    order = cells.unique().sort()
    positions = cells.replace_strict(order, pl.int_range(len(order), dtype=pl.Int32, eager=True))
    return positions.to_numpy(), names_in(order)


def without_decimals(cells: pl.Series) -> pl.Series:
    """A table library writes 7 as 7.0 in a column that once had a gap, and NumPy as 7.0e+00."""
    dotted = cells.dtype == pl.String and cells.str.contains(".", literal=True).any()
    if cells.dtype.is_float() or (dotted and cells.str.contains(_WHOLE_FLOAT).all()):
        floats = cells.cast(pl.Float64)
        if (floats == floats.round()).all() and (floats.abs() < 2**53).all():
            return floats.cast(pl.Int64)
    return cells


def tidy(cells: pl.Series) -> pl.Series:
    """Make text that looks the same equal, as it is in a text file."""
    if cells.dtype not in (pl.String, pl.Categorical, pl.Enum):
        return cells
    text = cells.cast(pl.String).str.normalize("NFC").str.replace_all(ODD_SPACE, " ")
    return text.str.strip_chars().replace("", None)
