"""Cutting text into a table."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
import polars as pl
from polars.exceptions import PanicException, PolarsError

from vcdim.core.arrays import Indices
from vcdim.core.clock import tick
from vcdim.io.cell_values import is_number, is_plain
from vcdim.io.naming import ODD_SPACE
from vcdim.io.source_file import SourceFile
from vcdim.io.table import SPACE, Table

MOST_LINES = 500_000_000
MOST_WIDTH = 10_000_000
FIRST_BLOCK = 1 << 18  # In bytes.
_WIDEST_FRAME = 2000  # Each column of a frame has a cost, which wider tables do not repay.
_ASIDES = "#%`{[(\t"  # These may start a comment or a bracket, or pad a cell.
_GAP = "\x1f"


class Dialect(NamedTuple):
    """Lines that match `skip` are left out, and matches of `erase` are taken out of the others.

    With `blanks`, a blank line is kept, as a row of no cells.
    """

    separator: str
    skip: str
    erase: str = ""
    blanks: bool = False


def split(file: SourceFile, dialect: Dialect) -> Table:
    """Give all the lines of a text file, each as a list of text cells."""
    return _by_lines(file, _plain_spaces(file, dialect), 1, dialect)


def split_top(file: SourceFile, dialect: Dialect) -> Table:
    """Give the top of a long table. Once its header is off, the rest can be parsed by type."""
    text, size = _plain_spaces(file, dialect), FIRST_BLOCK
    while end := text.find(b"\n", size, len(text) - 1) + 1:
        inside_quotes = text.count(b'"', 0, end) % 2
        if not inside_quotes and len(top := _by_lines(file, text[:end], 1, dialect)) >= 10:
            return replace(top, rest=partial(_rest, dialect))
        size = 2 * end
    return _by_lines(file, text, 1, dialect)


def text_lines(text: bytes) -> pl.Series:
    # A first empty line keeps Polars from taking a text that starts with "x^" for compressed data.
    return pl.read_lines(b"\n" + text).to_series()[1:]


def _plain_spaces(file: SourceFile, dialect: Dialect) -> bytes:
    """A no-break space looks like any other, so it must not make two names of one."""
    if not file.text.isascii():
        text = file.text.decode()
        inside = dialect.separator == SPACE and re.search(rf"[^\W\d]{ODD_SPACE}\w", text)
        if inside and '"' not in text and re.search("[ \t]", text):
            raise file.error(
                "a no-break space may part two names, or belong to one. Write a plain space in its "
                "place, and quote names that hold spaces.",
                f"line {text.count(chr(10), 0, inside.start()) + 1}",
            )
        file.text = re.sub(ODD_SPACE, " ", text).encode()
    if dialect.separator == SPACE:
        file.text = file.text.replace(b"\t", b" ").replace(b" \n", b"\n")
    return file.text


def _rest(dialect: Dialect, top: Table) -> Table:
    file, line = top.file, int(top.lines[0])
    tick(f"reading {file.name}")
    fits = len(dialect.separator.encode()) == 1 and top.width <= _WIDEST_FRAME
    if not fits or (frame := _by_columns(top, line - 1, dialect.separator)) is None:
        return _by_lines(file, file.text, line, dialect)
    table = Table.of_frame(file, frame, line)
    return table.keep(table.filled() > 0) if frame.to_series().has_nulls() else table


def _by_columns(top: Table, skip: int, mark: str) -> pl.DataFrame | None:
    """Parse all but `skip` lines in one call, if they are equally long and plain."""
    text, start = top.file.text, 0
    for _ in range(skip):
        start = text.index(b"\n", start) + 1
    read = partial(pl.read_csv, text, has_header=False, skip_lines=skip)

    def has(*pieces: str) -> bool:
        return any(text.find(piece.encode(), start) >= 0 for piece in pieces)

    for types in _types(top, mark):
        # A column of text would take in a comment, a bracket or padding without complaint.
        quotes, padded = has('"'), pl.String in types and mark != SPACE and has(" ")
        if pl.String in types and (has(*_ASIDES.replace(mark, "")) or (has("/") and has("//"))):
            return None
        if quotes and (text.count(b'"', start) % 2 or has('""') or (padded and has(' "', '" '))):
            return None
        with suppress(PolarsError, PanicException, OSError, IndexError):
            frame = read(separator=mark, schema={str(i): kind for i, kind in enumerate(types)})
            if quotes and len(frame) < text.count(b"\n", start):  # A cell holds several lines.
                return None
            if padded:
                frame = frame.with_columns(pl.col(pl.String).str.strip_chars(" ").replace("", None))
            if frame.to_series()[-1] is None:  # Blank lines may end the file.
                filled = frame.select(pl.any_horizontal(pl.all().is_not_null())).to_series()
                frame = frame[: filled.arg_true()[-1] + 1]
            if not any(frame.null_count().row(0)):
                return frame
            # Polars fills up short rows, which the count of separators tells from empty cells.
            even = text.count(mark.encode(), start) == len(frame) * (frame.width - 1)
            return frame if even and not quotes and mark != SPACE else None
    return None


def _types(top: Table, mark: str) -> Iterator[list[type[pl.DataType]]]:
    """Give the columns' types that the first row suggests, and then text, which holds anything."""
    file, cells = top.file, top.row(0)

    def type_of(cell: str) -> type[pl.DataType]:
        if file.options.threshold is None and (is_plain(cell) or cell.lower() in ("true", "false")):
            return pl.Int8 if is_plain(cell) else pl.Boolean
        return pl.Float64 if is_number(cell) and file.options.decimal != "," else pl.String

    if file.kind == "matrix":
        yield [*[pl.String] * top.index, *map(type_of, cells[top.index :])]
    elif file.kind in ("graph", "pairs"):
        # A name such as 007 or +1 must stay text.
        odd = (re.escape(before).encode() + rb"(0\d|\+|-0)" for before in (mark, "\n", '"'))
        if not any(re.search(pattern, file.text) for pattern in odd):
            for integer in pl.Int32, pl.Int64:
                yield [integer if is_plain(cell) else pl.String for cell in cells]
    yield [pl.String] * len(cells)


def _by_lines(file: SourceFile, text: bytes, start: int, dialect: Dialect) -> Table:
    """Parse any text, from its line number `start`."""
    separator = dialect.separator
    if len(text) > MOST_LINES:
        file.check_count(text.count(b"\n"), MOST_LINES, "lines")
    lines = text_lines(text)[start - 1 :]
    long = lines.filter(lines.str.len_bytes() > MOST_WIDTH).str.count_matches(
        separator, literal=True
    )
    file.check_count(max(long, default=0), MOST_WIDTH, "cells in a line")
    blank = (lines.str.strip_chars(separator + ' \t",;') == "") & (lines != '""')
    kept = ~(lines.str.contains(dialect.skip) | (blank & (not dialect.blanks)))
    lines, blank, numbers = lines.filter(kept), blank.filter(kept), start + np.flatnonzero(kept)
    if dialect.erase:
        lines = lines.str.replace_all(dialect.erase, "")
    if separator == SPACE:
        lines = lines.str.strip_chars(" ")
    if lines.str.contains('"', literal=True).any():
        rows, starts = _unquoted(file, lines, numbers, separator)
        numbers, blank = numbers[starts], blank.gather(starts)
    else:
        if separator == SPACE and lines.str.contains("  ", literal=True).any():
            lines = lines.str.replace_all(" +", " ")
        rows = lines.str.split(separator)
    if separator != SPACE and (b" " in text or (b"\t" in text and separator != "\t")):
        rows = rows.list.eval(pl.element().str.strip_chars())
    if blank.any():
        rows = rows.zip_with(~blank, pl.Series([[]], dtype=rows.dtype))
    return Table(file, rows, numbers, separator=separator)


def _unquoted(
    file: SourceFile, lines: pl.Series, numbers: Indices, separator: str
) -> tuple[pl.Series, list[int]]:
    """Give the rows, and the line on which each starts, as a quoted cell may hold several."""
    # The parser takes a separator of one character, and drops an unclosed quote without a word.
    mark = separator if len(separator) == 1 else _GAP
    source = [*(line.replace(separator, mark) + "\n" for line in lines), "\n"]
    reader = csv.reader(source, delimiter=mark, skipinitialspace=True)
    rows, starts = [], [0]
    with suppress(csv.Error):
        for cells in reader:
            rows.append([cell.replace(_GAP, separator) for cell in cells or [""]])
            starts.append(reader.line_num)
    if starts[-2:] != [len(lines), len(source)]:
        opening = starts[-2] if starts[-1] == len(source) else starts[-1]
        cause = "a quote opens here and never closes. Close it."
        raise file.error(cause, f"line {numbers[opening]}")
    return pl.Series(rows[:-1], dtype=pl.List(pl.String)), starts[:-2]
