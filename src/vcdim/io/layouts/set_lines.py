"""Set families with one set in each row."""

import re
from dataclasses import replace

import numpy as np
import polars as pl

from vcdim.compiled.rows import SparseRows
from vcdim.core.arguments import option
from vcdim.core.text import counted
from vcdim.io import cell_values as cell
from vcdim.io import reading
from vcdim.io.header import header_phrase, is_identifier, with_header
from vcdim.io.layouts.non_items import refuse_non_items
from vcdim.io.layouts.rivals import refuse_rivals
from vcdim.io.margins import is_summary
from vcdim.io.naming import numbered
from vcdim.io.options import as_kind
from vcdim.io.table import Table

_ALPHABETS = ({"0", "1", "-1"}, {"true", "false"}, {"yes", "no"})
_PADDING = ["NaN", "nan", "NA", "N/A", "n/a", "#N/A", "<NA>", "None", "null", "NULL"]


def read_sets(table: Table) -> reading.Reading:
    """Read one set from each row."""
    options = table.options
    if not len(full := table.keep(table.widths > 0)):
        raise table.file.error("there are no sets. Write {} for the empty set.")
    _refuse_matrix(full)
    table = _without_blanks(table)
    bracketed = re.search(rb"(?m)^[{\[(]", table.file.start)
    table = with_header(table, "names")
    if options.row_names is None and not bracketed:
        refuse_rivals(table, "sets", f"add {option('row_names', table.index > 0)}")
    if table.header:
        table = table.noting(header_phrase(table))
    name, *sums = list(filter(None, table.row(len(table) - 1))) or [""]
    total = is_summary(name) and sums and all(map(cell.is_number, sums)) and len(table) > 1
    if total and not table[:-1].items()[0].str.contains(rf"^\d+$|^{pl.escape_regex(name)}$").any():
        raise table.error(len(table) - 1, "this may be a total below words. Remove the line.")
    names = None
    if table.index or (options.row_names is None and _are_named(table)):
        names = cell.as_text(table.column(0)).str.strip_suffix(":").to_list()
        table = table.from_column(max(table.index, 1)).noting("each named by its first cell")
    table = split_lone_cells(table, names is not None)
    items, owners = table.items()
    if (table.widths == table.width).all() and (padding := items.is_in(_PADDING)).any():
        # A frame's short rows are filled up, so these come last and never first.
        ends = [table.column(i).is_in(_PADDING).any() for i in (0, table.width - 1)]
        if ends == [False, True] and not options.exact_names:
            items, owners = items.filter(~padding), owners[~padding.to_numpy()]
            table = table.noting("without the missing cells that pad the rows")
    positions, points = numbered(items)
    if not options.exact_names:
        refuse_non_items(table, points)
    rows = SparseRows.of(owners, positions, (len(table), len(points)))
    return reading.family("one a line", rows, points, names).noting(*table.notes)


def split_lone_cells(table: Table, at_spaces: bool) -> Table:
    """If each row is one cell that lists items, as in "tea, milk" or "['a', 'b']", split them."""
    if table.widths.max() > 1 and table.filled().max() > 1:
        return table
    cells = cell.as_text(table.column(0))
    if cells.str.contains(r"^(\[.*\]|\{.*\}|\(.*\)|set\(\)|)$").all():  # All in brackets.
        cells = cells.str.replace_all(r"^set\(\)$|^[\[{(]|[\]})]$", "")
    if cells.str.contains(r"^[\d\s,;|]*$").all():
        item = r"\d+"
    elif cells.str.contains("[,;|]").any():
        item = r"[^,;|\s'\"]([^,;|]*[^,;|\s'\"])?"  # Without spaces or quotes at its ends.
    else:
        item = r"\S+" if at_spaces else ".+"
    return replace(table, data=cells.str.extract_all(item))


def starts_with_counts(table: Table) -> bool:
    """Say whether each row starts with the number of its other cells."""
    counts = [row[:1] == [str(sum(map(bool, row)) - 1)] for row in table.sample[1:]]
    return len(counts) > 2 and all(counts) and len(set(table.sampled(0))) > 1


def _are_named(table: Table) -> bool:
    """Say whether the first cell of each row names its set. Refuse to guess at ids."""
    side = cell.as_text(table.column(0))
    if side.str.ends_with(":").all():
        return True
    if starts_with_counts(table):
        raise table.unsure(0, "may start with the number of its items", "row_names")
    if all(row and cell.is_date(row[0]) and not cell.is_date(row[-1]) for row in table.sample):
        raise table.unsure(0, "may start with a date that is no item", "row_names")
    if len(table) < 4 or table.widths.max() < 2 or not side.is_unique().all():
        return False
    if table.header and is_identifier(table.header[0]):
        return True
    rest, _ = table.from_column(1).items()
    running = cell.counts_up([re.sub(r"^\D*0*(?=\d)", "", text) for text in side[:200]])  # T01
    coded = side.str.contains(r"\D\d+$|\d{3}$").all()  # As C536 and 1047 are.
    lists = table.widths.max() == 2 and rest.str.contains("[,;| ]").any()
    apart = not rest.is_in(side.implode()).any() and rest.is_duplicated().any()
    again = any(row[0] in row[1:] for row in table.sample if row)  # No set has an item twice.
    if lists or (apart and (running or coded or len(table) > 6)) or (running and again):
        raise table.unsure(0, "may start with the set's name", "row_names")
    return False


def _without_blanks(table: Table) -> Table:
    filled, options = table.widths > 0, table.options
    if filled.all():
        return table
    blanks = counted(len(table) - int(filled.sum()), "blank line")
    if options.blank_lines == "empty":
        return table.noting(f"the empty set for {blanks}")
    if options.blank_lines == "skip":
        return table.keep(filled).noting(f"skipping {blanks}")
    start, last = np.flatnonzero(filled)[[0, -1]]
    # A list of subsets often starts with the empty one. A blank line below a comment is layout.
    if table.lines[0] == 1:
        start = 0
    if not filled[start:last].all():
        raise table.error(
            start + filled[start:last].argmin(),
            "a blank line may or may not mean the empty set, which changes the answer. Pass "
            f"{option('blank_lines', 'skip')} or {option('blank_lines', 'empty')}.",
        )
    return table[start : last + 1]


def _refuse_matrix(table: Table) -> None:
    """Refuse equally long lines of three or more labels, with or without a header and row names."""
    if any(map(cell.is_word, table.row(0))) and not table.header:
        table = table[1:]
    if not len(table) or (table.widths != table.width).any():
        return
    if not _are_labels(pl.Series(table.sampled(0), dtype=pl.String)):
        table = table.from_column(1)
    if table.width >= 3 and _are_labels(table[:1].items()[0]) and _are_labels(table.items()[0]):
        cause = "all cells are labels such as 0/1 or ±1, so this is a matrix and no set family"
        raise table.file.error(f"{cause}. Pass {as_kind('matrix')}.")


def _are_labels(cells: pl.Series) -> bool:
    labels = {cell.label_of(text) for text in cells.unique()[:100] if text}
    return any(labels <= alphabet for alphabet in _ALPHABETS)
