"""The one rule for a header, and for the columns that name the rows.

A first row is a header when it stands out from the rows below. It is data when it is like them.
If it is neither, the user is asked.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from typing import Literal

import numpy as np
import polars as pl

from vcdim.core.arguments import option
from vcdim.io import cell_values as cell
from vcdim.io.naming import as_written
from vcdim.io.options import yes_or_no
from vcdim.io.source_file import quoted
from vcdim.io.table import SPACE, Table

# What the data are: a matrix's labels or scores, a pool's coordinates, or names of things.
Holds = Literal["labels", "scores", "coordinates", "names"]

_MOST_COMPARED = 50  # Columns.
_PARTNERS = ({"0", "1"}, {"-1", "1"}, {"true", "t", "false", "f"}, {"yes", "y", "no", "n"})
# Such as "source", "to_node", "SourceId" and Neo4j's ":START_ID".
_END = r"(?i):?({})[ _.]?(node|vertex)?[ _.]?(id|name)?$"
_is_tail = re.compile(_END.format("source|src|from|tail|start|origin")).match
_is_head = re.compile(_END.format("target|tgt|dst|dest|destination|to|head|end")).match
_is_unnamed = re.compile(r"(Unnamed: \d+)?$").match  # What pandas and R write above an index.
is_identifier = re.compile(
    r"(?i)(#|id|idx|index|row|no|nr|num|number|key|obs|case|sample|subject|patient|tid)\.?$"
    r"|(row|user|item|model|object|f)id$|row[ _.]?names?$"
    r"|.*[ _.](id|no|nr|number|index)$|id[ _].*|.*(?-i:[a-z](Id|ID))$"  # order_no, id_shop, movieId
).match
is_label_heading = re.compile(r"(?i)(class|labels?|target|truth)$").match
# Such as "Items", "node_1", "Gene A", and R's "V1".
_is_heading = re.compile(
    r"(?i)(items?|itemset|products?|baskets?|transactions?|orders?|users?|customers?|sets?|members"
    r"|nodes?|vertex|vertices|neighbou?rs?|edges?|weight|names?|models?|points?|col|column|var"
    r"|genes?|proteins?|rating|time|timestamp|date|type)([ _.]?(id|name|\d+|a|b))?$|[VX]\d+$"
).match


def with_header(
    table: Table, holds: Holds, keys: Sequence[str] = (), guess: bool | None = False
) -> Table:
    """Take off the header, count the columns that name the rows, and read the rest of the file.

    `keys` are column names that the user gave. `guess` is taken if a first row of names shows
    nothing either way; with `None`, the user is asked.
    """
    options, unsaid = table.options, table.header is None and table.options.header is None
    found = is_header(table, holds, keys, guess) if unsaid else options.header
    if unsaid and found is None:
        raise table.unsure(0, "may be a header or data", "header")
    table = headed(table, bool(found))
    if options.row_names is not None:
        table = replace(table, index=max(table.index, 1) if options.row_names else 0)
    elif not table.index and holds in ("labels", "scores") and options.columns is None:
        table = replace(table, index=int(_has_row_names(table, holds, ask=True)))
    table = table.whole()
    if unsaid and not found and holds == "names":
        _refuse_counts(table)
    if unsaid and found and holds == "names" and table.column(table.index).dtype == pl.String:
        # Files that were joined bring their header again.
        top = enumerate((table.header or [])[:3])
        differs = [table.column(i).cast(pl.String).ne_missing(name).to_numpy() for i, name in top]
        table = table.keep(np.any(differs, axis=0))
    return table


def headed(table: Table, found: bool) -> Table:
    """Take the first row for the header or for data, unless that is settled."""
    if table.header is not None or not found:
        return replace(table, header=table.header or [])
    if len(table) == 1:
        raise table.error(0, f"no rows follow the header {table.shown(0)}.")
    names = [as_written(name) for name in table.row(0)]
    return replace(table[1:], header=names, index=_corner(names))


def header_phrase(table: Table) -> str:
    if not table.header:
        return "no header"
    return f"header {quoted((table.separator or ',').join(table.header[:100]))}"


def end_columns(header: Sequence[str] | None) -> list[int]:
    """Find the columns that a header calls "source" and "target", or the like; none, or both."""
    names = list(enumerate(header or ()))
    found = [[i for i, name in names if is_end(name)] for is_end in (_is_tail, _is_head)]
    return [columns[0] for columns in found] if all(found) else []


def _corner(top: list[str]) -> int:
    """Count the unnamed columns at the start of a header."""
    return len(list(takewhile(_is_unnamed, top[:-1])))


def is_header(
    table: Table, holds: Holds, keys: Sequence[str] = (), guess: bool | None = False
) -> bool | None:
    """Say whether the first row is a header; `None` if it may be either."""
    top, below, options = table.sample[0], table[1:], table.options
    if not len(below):
        if holds == "names":
            return bool(end_columns(top)) and table.separator != SPACE
        return all(map(cell.is_word, top)) and not all(map(cell.label_of, top))
    chosen, named = options.column_keys(), options.row_names
    wanted = {key.casefold() for key in (*chosen, *keys) if key and not key.isdecimal()}
    asked = ((i, name) for i, name in enumerate(table.row(0)) if name.casefold() in wanted)
    if any(name not in below.sampled(i) for i, name in asked) or _heads_index(top, below):
        return True
    if chosen and not wanted and top[0] and holds in ("labels", "scores"):
        # Columns that are left out say nothing about the header.
        table, named = table.select(replace(table, index=int(bool(named))).locate(chosen)), False
        top, below = table.sample[0], table[1:]
    if holds == "labels":
        named = _has_row_names(below, holds) if named is None else named
        if _stands_out(table, top[int(named and len(top) > 1) :], below, holds, "header"):
            return True
    if holds != "scores" and _may_number_columns(table, holds):
        return None
    if holds == "labels":
        return False
    contrasts = [_contrast(name, below.sampled(i)) for i, name in enumerate(top[:_MOST_COMPARED])]
    if holds == "names":
        return _heads_names(table, contrasts, guess)
    return _heads_numbers(table, contrasts, holds)


def _is_plain_word(text: str) -> bool:
    return cell.is_word(text) and not cell.label_of(text)


def _heads_index(top: list[str], below: Table) -> bool:
    """Tell the empty corner above an index from a first row that lacks a cell."""
    if not (count := _corner(top)):
        return False
    index, rest = [tuple(row[:count]) for row in below.sample], top[count:]
    if all(map(_is_plain_word, rest)) and {x for row in below.sample for x in row}.isdisjoint(rest):
        return True
    names = [row[-1] for row in index if row]
    # The header is ",0,1,2", or repeats the names of the rows as in an adjacency matrix.
    numbered = cell.counts_up(rest) and (rest[0] == "0" or len(rest) > 1) and all(names)
    square = len(rest) > 2 and set(names) <= set(rest) and cell.are_distinct(rest)
    distinct = cell.are_distinct(index) and not any(map(cell.is_fraction, names))
    return distinct and (numbered or square)


def _contrast(top: str, column: list[str]) -> bool | None:
    """Say whether a cell is of another type than its column; `None` if the column has no type."""
    filled = [text for text in column if not cell.is_missing(text)]
    if cell.is_missing(top) or not filled:
        return None
    if sum(map(cell.is_word, filled)) <= len(filled) // 10:
        return cell.is_word(top)
    if all(map(cell.label_of, filled)) and len("".join(filled)) > 3:
        return _is_plain_word(top)
    return not cell.is_date(top) if all(map(cell.is_date, filled)) else None


def _heads_numbers(table: Table, contrasts: list[bool | None], holds: Holds) -> bool | None:
    """Above scores or coordinates, a header is words, "0,1,2", or ids as in "model,17,4"."""
    top, below = table.row(0), table[1:]
    alike = [i for i, contrast in enumerate(contrasts) if contrast is False]
    numbers = [top[i] for i in alike if cell.is_number(top[i])]
    numbered = len(numbers) > 1 and cell.counts_up(numbers)  # As pandas numbers its columns.
    # Ids or years may head columns of decimals.
    decimals = bool(numbers) and all(all(map(cell.is_fraction, below.sampled(i))) for i in alike)
    whole = len(numbers) > 1 and cell.are_distinct(numbers) and all(map(str.isdecimal, numbers))
    if True in contrasts:
        return not numbers or numbered or (whole and decimals) or None
    if holds == "scores" and numbered and len(numbers) > 2:
        return True
    words = [name for name, contrast in zip(top, contrasts, strict=False) if contrast is None]
    if whole and words and _are_headings(words, below):
        return True
    if holds == "scores":
        unsure = len(below) > 1 and (decimals or set(numbers).isdisjoint("01"))
    else:  # A first point may well be whole.
        unsure = len(below) > 4 and decimals and (numbers[0] == "0" or len(numbers) > 3)
    if whole and unsure and any(map(cell.is_fraction, below.sample[0])):
        return None
    return not alike and _are_headings(top, below)


def _heads_names(table: Table, contrasts: list[bool | None], guess: bool | None) -> bool | None:
    """Above names, a header is words over numbers, or usual headings that never come again."""
    top, below = list(filter(None, table.row(0))), table[1:]
    if False in contrasts and True not in contrasts:
        return False
    headings = _are_headings(top, below)
    if not headings and below.items()[0].is_in(top).any():
        return False
    # Lists with spaces seldom have a header, so there it takes more: a word above weights.
    spaced = table.separator == SPACE and table.widths.max() > 1
    weights = True in contrasts[2:] and (None in contrasts or cell.is_fraction(below.sample[0][-1]))
    typed = True in contrasts and False not in contrasts and (not spaced or weights or headings)
    if typed or (headings and (not spaced or end_columns(top))):
        return None if table.separator == SPACE and table.file.kind == "sets" else True
    if headings or True in contrasts:
        return None
    # Perhaps each of several rows shares a name with another, and only the first does not.
    names, rows = below.items()
    linked = pl.Series(rows).filter(names.is_duplicated()).n_unique() == len(below)
    # Or new names are so rare that several in one row are no chance, or it alone is a phrase.
    rare = len(top) > 2 and names.is_unique().sum() < len(names) * 0.05 ** (1 / len(top))
    phrase = len(top) == 1 and top[0].count(" ") > 1 and not names.str.contains(" ").any()
    telling = len(below) >= (10 if spaced else 5) and below.widths.max() > 1
    if guess is None or (telling and (linked or rare or phrase)):
        later = table.rest and below.whole()
        recurs = later and any(cell.as_text(later.column(i)).is_in(top).any() for i in (0, 1))
        return False if recurs else None
    return guess


def _may_number_columns(table: Table, holds: Holds) -> bool:
    """Spot the "0,1,2" of pandas. It is data if it comes again, or if the rows go on from it."""
    (top, *rows), kind = table.sample, table.file.kind
    written = table.separator in ("", ",", ";", "\t") and table.lines[0] == 1
    if written and top == ["0"] and kind == "sets" and len(rows) > 2:  # A series of lists.
        return all(row and not cell.is_number(row[0]) for row in rows)
    if not (written and top[:2] == ["0", "1"] and cell.counts_up(top)) or top in rows:
        return False
    if (table.widths != table.width).any():
        return False
    cells = {text for row in rows for text in row}
    if holds == "labels":  # Only four rows of two labels differ, so few rows tell nothing.
        return len(rows) > 8
    if not all(map(cell.is_plain, cells)):
        return holds == "names" or len(rows) > 4
    # Edges and sets are often listed in order from 0, and points counted off or near the origin.
    in_order = "0" in cells and rows[0][0] in top and (kind != "graph" or len(top) == 2)
    near = all(abs(int(text)) <= len(top) + 1 for text in cells)
    usual = near if holds == "coordinates" else in_order and kind != "pairs"
    return len(rows) > 2 and not (usual or cell.counts_up(table.sampled(0)[:6]))


def _refuse_counts(table: Table) -> None:
    """Some programs start with how many rows follow, and how many names or neighbours they hold."""
    if _may_count(table.row(0), table[1:]):
        raise table.unsure(0, "may count what follows", "header")
    alone = [row[0] for row in takewhile(lambda row: len(row) == 1, table[:3].sample)]
    for count in range(2, len(alone) + 1):
        if _may_count(alone[:count], table[count:]):
            cause = f"the first {count} lines may count what follows. Remove them, or pass"
            raise table.error(0, f"{cause} {option('header', False)} if they are data.")


def _may_count(top: list[str], below: Table) -> bool:
    rows, kind = len(below), below.file.kind
    if rows < 3 or str(rows) not in top[:3] or not all(map(cell.is_plain, top)):
        return False
    counts = list(map(int, top))
    if kind == "adjacency":  # Each edge may be listed once, or twice.
        listed = int(below.filled().sum()) - rows
        return rows > 3 and counts in ([rows], [rows, listed], [rows, listed // 2])
    if rows > 5 and counts == [below.column(0).n_unique(), below.column(1).n_unique(), rows]:
        return True  # As Matrix Market counts its rows, columns and entries.
    ends = below if kind == "sets" else below.select(range(min(below.widths.min(), 2)))
    names, _ = ends.items()
    counts.remove(rows)
    known, new = names.n_unique(), str(rows) not in names
    if kind == "sets" and not counts:
        return rows > (3 if new else 6) and below.widths.max() > 1
    if kind == "sets":
        return rows > 4 and below.widths.max() > 2 and len(counts) == 1 and counts[0] >= known
    # The rest is "VERTICES", or "VERTICES VERTICES". Some vertices may be isolated.
    shaped = kind is not None and len(counts) in (1, 2) and counts[0] == counts[-1]
    shaped &= top[-1] == str(rows) or rows > 9
    return shaped and (counts[0] == known or (counts[0] > known and (new or len(top) == 3)))


def _are_headings(top: list[str], below: Table) -> bool:
    """Say whether these are usual headings, unlike names below: "node1" is not, above "node7"."""
    usual = all(_is_heading(n) or is_identifier(n) or is_label_heading(n) for n in top)
    stems = {cell.stem(text) for row in below.sample if row != top for text in row}
    return bool(top and (usual or end_columns(top))) and stems.isdisjoint(map(cell.stem, top))


def _has_row_names(table: Table, holds: Holds, ask: bool = False) -> bool:
    side = table.sampled(0)
    if table.width == 1:
        return not any(map(cell.is_number, side)) and not any(map(cell.label_of, side))
    if table.header and is_identifier(table.header[0]) and cell.are_distinct(side):
        return len(side) > 2 or not all(map(cell.label_of, side))
    stands_out = _stands_out(table, side, table, holds, "row_names" if ask else "")
    words = [text for text in side if not (cell.is_number(text) or cell.is_missing(text))]
    # Scores with a stray cell, such as a spreadsheet's "#DIV/0!", are no names.
    if stands_out and ask and holds == "scores" and 0 < 2 * len(words) < len(side):
        cause = f"{quoted(words[0])} is no number, unlike most of its column. Mend it, or say"
        advice = f"whether the column names the rows: {yes_or_no('row_names')}."
        raise table.error(side.index(words[0]), f"{cause} {advice}", 0)
    return stands_out


def _stands_out(table: Table, margin: list[str], body: Table, holds: Holds, switch: str) -> bool:
    """Say whether a matrix's first row or column is in another alphabet than its inner cells.

    Given the `switch` that overrules the test, refuse to guess when the margin holds labels too.
    """
    inner = {text for row in body.sample for text in row[1:] or row}
    seen = {label for text in inner if (label := cell.label_of(text))}
    distinct = {text for text in margin if not cell.is_missing(text)}
    if holds == "scores" or not seen:
        if len(margin) > 2 and cell.counts_up(margin):
            return True
        known = set(filter(cell.is_number, distinct))
    else:
        alphabet = seen.union(*(pair for pair in _PARTNERS if pair & (seen - {"1"} or seen)))
        known = {text for text in distinct if cell.label_of(text) in alphabet}
    if known == distinct or (known and not cell.are_distinct(margin)):
        return False
    labels = set(map(cell.label_of, distinct))
    # Points are often -1, 0 and 1, but rows are not named so.
    odd = not cell.are_distinct(margin) or (switch == "row_names" and "-1" in labels)
    if switch and odd and None not in labels:
        side = "row" if switch == "header" else "column"
        raise table.unsure(0, f"starts a {side} of other labels than the rest, or of names", switch)
    return True
