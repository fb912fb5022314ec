"""Long tables, with one (set, item) pair in each row, and what edge lists share with them."""

import re
from dataclasses import replace

import numpy as np
import polars as pl

from vcdim.compiled.rows import SparseRows
from vcdim.core.arguments import option
from vcdim.io import cell_values as cell
from vcdim.io import margins, reading
from vcdim.io.header import header_phrase, with_header
from vcdim.io.layouts.number_array import above, threshold_phrase
from vcdim.io.layouts.rivals import refuse_rivals
from vcdim.io.naming import compact, numbered
from vcdim.io.options import Kind, kinds_advice
from vcdim.io.table import SPACE, Table, dropped_phrase

_WEIGHT = r"^(|[+-]?\d*\.\d+(e.*)?)$"
_ITEM_FIRST = re.compile(
    r"(?i)(item|product|node|vertex|element)[^,]*,(basket|order|transaction|invoice|set|\w*edge)"
)


def read_pairs(table: Table) -> reading.Reading:
    """Read a family from its memberships. Sets and items are named apart."""
    table, threshold = without_margins(table), table.options.threshold
    if not (columns := chosen_columns(table)):
        table = from_first_two(table, "sets")
        columns = [table.index, table.index + 1]
        settle = f"name the set's column and the item's with {option('columns')}"
        refuse_rivals(table, "pairs", settle, _other_columns(table))
    table, (sets, items) = names_in_columns(table, columns, "a set and an item")
    (rows, names), (ones, points) = numbered(sets), numbered(items)
    if threshold is not None:
        scores = table.column(max(columns) + 1).cast(pl.Float64, strict=False).fill_nan(None)
        cause = f"no number follows the pair. Add it, or leave out {option('threshold')}."
        table.refuse(scores.is_null(), cause)
        members = above(scores.to_numpy(), threshold)
        rows, ones = rows[members], ones[members]
    table = table.forgotten()
    where = f"sets in column {table.title(columns[0])} and items in {table.title(columns[1])}"
    sparse = SparseRows.of(rows, ones, (len(names), len(points)))
    notes = (*table.notes, where, *threshold_phrase(threshold))
    return reading.family("pairs", sparse, points, names).noting(*notes)


def _other_columns(table: Table) -> str:
    """Give a reason to doubt that the first two columns say all."""
    sets, items, third = (table.sampled(table.index + i) for i in range(3))
    # IBM's generator of baskets writes each one's number twice.
    ids = len(sets) > 3 and (cell.are_distinct(sets) or sets == items)
    if third and (ids or any(map(cell.is_date, sets[:1] + items[:1]))):
        return "a first column may number or date the rows"
    if _ITEM_FIRST.match(",".join((table.header or [])[table.index :])):
        return "the headings put the item before its set"
    labels = set(map(cell.label_of, third))
    if table.options.threshold is None and None not in labels and len(labels) > 1:
        return f"the third column may say which pairs count, as {option('threshold', 0.5)} takes it"
    return ""


def without_margins(table: Table) -> Table:
    """Take off what stands around a list of pairs."""
    table = margins.bare(table, even=False)
    table = with_header(table, "names", guess=False if table.separator == SPACE else None)
    table = margins.without_footer(table) if table.header or table.options.footer else table
    if table.header and table.options.columns is None:
        cause = f"this row is longer than the header. Pass {option('columns')}. "
        table.refuse(table.filled() > len(table.header), cause + kinds_advice("adjacency", "sets"))
    return table


def chosen_columns(table: Table) -> list[int]:
    """Give the two columns that the user named, or none."""
    columns = table.locate(table.options.column_keys())
    if table.options.columns is not None and len(columns) != 2:
        raise table.file.error(f"{option('columns')} must name two columns.")
    return columns


def from_first_two(table: Table, *rivals: Kind) -> Table:
    """Prepare to take the two columns after the index. Lines of uneven length are lists."""
    if table.width - table.index < 2:
        table = replace(table, index=0)
    if table.unit == "row" and any((table.header or [])[: table.index]):
        raise table.file.error(f"the index may hold names. Choose with {option('columns')}.")
    numbered_only = cell.counts_up((table.header or [])[table.index :])
    if (table.header and not numbered_only) or table.widths.max() < 3:
        return table
    counts = table.filled()
    usual = int(np.bincount(counts).argmax())
    if (uneven := (counts != usual) & (np.minimum(counts, usual) >= 2)).any():
        first, second, third = (cell.as_text(table.column(i)) for i in range(3))
        # A missing name is reported later, and only some edges may have a weight.
        uneven &= ((first != "") & (second != "")).to_numpy() & (
            not third.str.contains(_WEIGHT).all()
        )
        cause = f"other lines have {usual} cells, and lines of uneven length are no pairs or edges"
        settle = f"For the first two columns alone, pass {option('columns', '0,1')}."
        table.refuse(uneven, f"{cause}. {kinds_advice(*rivals)} {settle}")
    return table


def names_in_columns(table: Table, columns: list[int], what: str) -> tuple[Table, list[pl.Series]]:
    """Give the rows that have a name in both columns, and those names."""
    table.refuse(
        table.widths <= max(columns),
        f"expected {what}. Complete the line, start it with # if it is a comment, or see "
        f"{option('separator')}. Write an isolated vertex twice.",
    )
    names, gaps = [compact(table.column(i)) for i in columns], np.zeros(len(table), np.bool_)
    for cells in names:
        # "NA" and the like may be names, but not among numbers.
        if cells.dtype == pl.String and (missing := cell.where_missing(cells)).any():
            numeric = (missing | cells.str.contains(cell.NUMBER)).all()
            gaps |= (missing if numeric else cell.as_text(cells) == "").to_numpy()
    if not table.options.drop_missing:
        table.refuse(gaps, cell.missing_cause("", "a name"))
    table = table.noting(header_phrase(table), *dropped_phrase(int(gaps.sum()))).keep(~gaps)
    return table, [compact(table.column(i)) for i in columns] if gaps.any() else names
