"""What the text of a cell means: a label, a number, a word, or nothing."""

import re
from collections.abc import Callable, Sequence

import polars as pl

from vcdim.core.arguments import option
from vcdim.core.errors import InputError
from vcdim.core.labels import WORDS
from vcdim.io.source_file import quoted

# Python matches these against single cells, and Polars against whole columns.
MISSING = r"(?i)^(|\?|-+|–|—|\.|na|n/a|#n/a|<na>|[+-]?nan|null|none|missing)$"
_DECIMAL = r"([0-9]+([.,][0-9]*)?|[.,][0-9]+)([eE][+-]?[0-9]+)?"
# A decimal, a fraction such as 1/3, or digits in groups such as 1,234.5.
NUMBER = rf"^[+\-−]?({_DECIMAL}|[0-9]+/0*[1-9][0-9]*|[0-9]{{1,3}}([.,][0-9]{{3}})+([.,][0-9]+)?)$"
ALPHABETS = "0/1, -1/+1, true/false or yes/no"

is_missing = re.compile(MISSING).match
is_number = re.compile(NUMBER).match
is_integer = re.compile(r"[+-]?[0-9]+(\.0*)?$").match
is_plain = re.compile(r"(0|-?[1-9][0-9]{0,99})\Z").match  # As an int prints; not 01, +1 or 1.0.
# 2024-01-31, 31/01/2024 or 9:30.
is_date = re.compile(r"\d{4}-\d\d-\d\d|\d\d?[/.-]\d\d?[/.-]\d{4}|\d\d?:\d\d(:\d\d)?$").match
_is_infinite = re.compile(r"(?i)[+-]?inf(inity)?$").match
_UNIT = re.compile(r"([+-]?[01])([.,]0*)?(e[+-]?0+)?")  # 1, -1.0, or NumPy's 1.0e+00.


def is_word(cell: str) -> bool:
    return not (is_number(cell) or is_missing(cell) or _is_infinite(cell))


def is_fraction(cell: str) -> bool:
    """Say whether a cell is a number, but no integer."""
    return bool(is_number(cell)) and not is_integer(cell)


def label_of(cell: str, signs: bool = False) -> str | None:
    """Give the cell's plainest spelling in `WORDS`. A lone "-" is missing, unless `signs`."""
    word = cell.lower().replace("−", "-")
    if unit := _UNIT.fullmatch(word):
        return str(int(unit[1]))
    return word if word in WORDS and (signs or word != "-") else None


def counts_up(cells: Sequence[str]) -> bool:
    """Say whether the cells are 0, 1, 2, … or 1, 2, 3, …, as an index is."""
    start = int(bool(cells) and cells[0] == "1")
    return bool(cells) and all(cell == str(i) for i, cell in enumerate(cells, start))


def stem(cell: str) -> str:
    return cell.rstrip("0123456789")


def are_distinct(cells: Sequence[object]) -> bool:
    return len(set(cells)) == len(cells)


def as_text(cells: pl.Series) -> pl.Series:
    """Write a column of any type as text; a null is an empty cell."""
    return cells.cast(pl.String).fill_null("")


def where_missing(cells: pl.Series) -> pl.Series:
    if cells.dtype == pl.String:
        return cells.str.contains(MISSING).fill_null(True)
    return cells.is_nan().fill_null(True) if cells.dtype.is_float() else cells.is_null()


def first(mask: pl.Series) -> int | None:
    """Give the first position where the mask is true."""
    return mask.arg_max() if mask.any() else None


def with_points(
    cells: pl.Series, decimal: str | None, fault: Callable[[int, str], InputError]
) -> pl.Series:
    """Write numbers with a decimal point and no other mark. `fault` places an error."""
    cells = cells.str.replace("−", "-", literal=True)
    commas = cells.str.contains(",", literal=True)
    if decimal is None:
        if (at := first(commas)) is None:
            return cells
        grouped = cells.filter(commas).str.contains(r"^[+-]?[1-9][0-9]{0,2}(,[0-9]{3})+(\.|$)")
        if grouped.all() or cells.str.contains(".", literal=True).any():
            raise fault(
                at,
                f"the comma in {quoted(cells[at])} may mark decimals or thousands. Pass "
                f"{option('decimal', ',')} for decimals, or else {option('decimal', '.')}.",
            )
        decimal = ","
    group = "." if decimal == "," else ","
    valid = rf"^[+-]?[1-9][0-9]{{0,2}}([{group}][0-9]{{3}})+([{decimal}][0-9]*)?$"
    stray = cells.str.contains(group, literal=True) & ~cells.str.contains(valid)
    if (at := first(stray)) is not None:
        raise fault(at, f"{quoted(cells[at])} is no number with {decimal!r} before its decimals.")
    return cells.str.replace_all(group, "", literal=True).str.replace(",", ".", literal=True)


def missing_cause(cell: str, what: str = "this cell") -> str:
    """Word the error for a missing cell."""
    state = f"missing ({quoted(cell)})" if cell else "empty"
    return f"{what} is {state}. Fill it in, or drop such rows with {option('drop_missing', True)}."
