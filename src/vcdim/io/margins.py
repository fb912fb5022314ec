"""What stands around a table's data: titles above, empty columns beside, and totals below."""

import re
from dataclasses import replace
from itertools import takewhile

import numpy as np
import polars as pl

from vcdim.core.arguments import option
from vcdim.core.arrays import Floats
from vcdim.core.text import counted
from vcdim.io.cell_values import are_distinct, is_number, is_word, label_of
from vcdim.io.header import end_columns, is_header
from vcdim.io.options import kinds_advice
from vcdim.io.source_file import quoted
from vcdim.io.table import SPACE, Table

_TITLE_LINES = 50
_MOST_ADDED = 100_000  # Rows. Below more, totals are known only by their name.
# Such as "Grand Total", "macro avg" and "Mean score"; "Max" may be a person.
is_summary = re.compile(
    r"(?i)((grand|column|row|col|overall|macro|weighted)[ _])?(totals?|sum|all|overall|summary|mean"
    r"|average|avg|median|std|stdev|sd|summe|gesamt|totaal|[257][05]%|(?-i:min|max|count))[.:]?$"
    r"|(total|average|mean)[ _](score|count|value|accuracy)s?:?$"
).match


def bare(table: Table, even: bool = True) -> Table:
    """Leave out titles and empty columns. If rows must be `even`, refuse others."""
    if table.header is not None:
        return table
    table = _without_empty_columns(_without_titles(table) if even else _without_list_titles(table))
    if _lacks_corner(table):  # R leaves out the cell above its row names.
        table = replace(table, data=pl.concat([pl.Series([["", *table.row(0)]]), table.lists[1:]]))
    return rectangle(table) if even else table


def rectangle(table: Table) -> Table:
    """Refuse rows of unequal length."""
    if (widths := table.widths).min() == widths.max():
        return table
    width = int(np.bincount(widths).argmax()) if len(table) > 2 else table.width
    row, usual = int((widths != width).argmax()), table.place(int((widths == width).argmax()))
    raise table.error(
        row,
        f"this row has {counted(widths[row], 'cell')}, but {usual} has {width:,}: "
        f"{table.shown(row)}. Complete or remove it, or name the separator with "
        f"{option('separator')}. {kinds_advice('sets')}",
    )


def _without_empty_columns(table: Table) -> Table:
    """Leave out the columns that hold nothing, not even a header."""
    if (table.filled() == (widths := table.widths)).all():
        return table
    positions = np.arange(widths.sum()) - np.repeat(widths.cumsum() - widths, widths)
    used = np.unique(positions[table.lists.explode(empty_as_null=False) != ""]).tolist()
    if len(used) == widths.max():
        return table
    if table.rest:
        return _without_empty_columns(table.whole())
    return replace(table, data=table.lists.list.gather(used, null_on_oob=True).list.drop_nulls())


def _lacks_corner(table: Table) -> bool:
    """Spot "from to" above "1 a b": new words, one cell short, over rows with distinct names."""
    top, *below = table.sample
    if not below or not _are_words(top) or (table.widths[1:] != table.width + 1).any():
        return False
    names = [row[0] for row in below]
    alike = list(map(is_word, below[0])) == list(map(is_word, below[-1]))
    fresh = {cell for row in below for cell in row}.isdisjoint(top)
    numbered = len(top) > 1 or table.separator != ","  # Else the comma may mark decimals.
    return alike and fresh and are_distinct(names) and (numbered or _are_words(names))


def _without_titles(table: Table) -> Table:
    """A title starts with words, and fills fewer cells than the table below it."""
    width = int(table[-5:].filled().max())
    count = 0
    while count < min(len(table) - 1, _TITLE_LINES) and _is_title(table[count:], width):
        count += 1
    if not count or (width == 1 and 2 * count > len(table)):
        return table
    return table[count:].noting(f"skipping the title {quoted(' '.join(table.row(0)).strip())}")


def _without_list_titles(table: Table) -> Table:
    """Rows may differ in length here, so a title has one cell, or a blank line or header below."""
    for start in range(1, min(len(table) - 1, 10)):
        if end_columns(table.row(start)) and is_header(table[start:], "names"):
            return table[start:].noting(f"skipping the title {table.shown(0)}")
    rest = _without_titles(table)
    if not (count := len(table) - len(rest)):
        return table
    apart = table.lines[count] > table.lines[count - 1] + 1
    lone = table.separator != SPACE and count <= len(rest) and table[:count].filled().max() == 1
    recurs = rest.items()[0].is_in(table[:count].items()[0].implode()).any()
    return rest if (apart or lone) and not recurs else table


def _are_words(cells: list[str]) -> bool:
    return all(is_word(cell) or not cell for cell in cells) and not all(map(label_of, cells))


def _is_title(table: Table, width: int) -> bool:
    cells, below = table.row(0), table.row(1)
    words = list(filter(None, cells))
    if not words or is_number(words[0]) or label_of(words[0]):
        return False
    apart = table.lines[1] > table.lines[0] + 1
    if width == 1:
        return _are_words(below) and (apart or not _are_words(table.row(len(table) - 1)))
    if words[0].startswith("#") and len(cells) != len(below):
        return True
    # A header, too, may lack its first cell.
    header = (len(words) > 1 and _lacks_corner(table)) or (len(words) == width - 1 and not cells[0])
    if len(words) >= width or (header and not apart):
        return False
    if _are_words(below) or (apart and _are_words(words)):
        same_indent = cells.index(words[0]) == next((i for i, c in enumerate(below) if c), 0)
        return len(words) == 1 or len(cells) < width or same_indent
    if len(cells) == 1 and width == 2 and table.separator == "," and all(map(is_number, below)):
        raise table.error(
            0,
            f"{table.shown(0)} may head one column with decimal commas, or be a title above two "
            f"columns. Pass {option('decimal', ',')} for one column, or remove the title.",
        )
    return len(words) == 1 and len(cells) != width - 1 and _are_words(words)


def without_footer(table: Table) -> Table:
    """Leave out last rows that sum up the others."""
    footer, end = table.options.footer, table[-10:]
    if footer is False or len(table) < 2:
        return table
    if is_summary("".join(table[:1].sampled(0))) and _adds_up(_set_apart(table, 0)):
        cause = f"{table.shown(0)} may sum up the rows below it"
        raise table.error(0, f"{cause}. Remove it, or keep it with {option('footer', False)}.")
    names = [next(filter(None, row), "") for row in end.texts(20)]
    count = len(list(takewhile(is_summary, reversed(names))))
    if count and names[-1] in names[:-count]:  # A name that is in use above is data.
        count = 0
    sides = end.sampled(0) if table.index and table.options.threshold is not None else []
    unnamed = len(sides) > 2 and all(sides[:-1]) and not sides[-1]
    parts = _set_apart(table, -1)
    adds_up, last = _adds_up(parts), len(table) - max(count, 1)
    if footer or (count == 1 and adds_up):
        return table[:last].noting(f"skipping the summary {table.shown(last)}")
    if count or adds_up or unnamed or (table.options.threshold is not None and _is_mean(parts)):
        raise table.unsure(last, "may sum up the rows above it", "footer")
    return table


def _set_apart(table: Table, row: int) -> list[tuple[float, Floats]]:
    """Give this row's cell and the others, in each of the first columns of five or more numbers."""
    if not 5 <= len(table) <= _MOST_ADDED or (table.widths != table.width).any():
        return []
    columns = map(table.column, range(min(table.width, 8)))
    pointed = (x.str.replace(",", ".") if x.dtype == pl.String else x for x in columns)
    floats = (column.cast(pl.Float64, strict=False) for column in pointed)
    numbers = [column.to_numpy() for column in floats if not column.has_nulls()]
    return [(x[row], np.delete(x, row)) for x in numbers]


def _adds_up(parts: list[tuple[float, Floats]]) -> bool:
    # Each number may have been rounded on its own.
    sums = len(parts) > 1 and all(np.isclose(rest.sum(), total, rtol=0.01) for total, rest in parts)
    return sums and any(abs(total) > 1.5 * abs(rest).max() for total, rest in parts)


def _is_mean(parts: list[tuple[float, Floats]]) -> bool:
    near = [abs(rest.mean() - last) < rest.std() / 40 for last, rest in parts]
    return len(near) > 2 and all(near)
