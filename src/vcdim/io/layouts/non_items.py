"""Cells of a set file that may be no items: weights, padding, and what is left of brackets."""

from collections.abc import Hashable, Iterator
from itertools import pairwise

import polars as pl

from vcdim.core.arguments import option
from vcdim.io import cell_values as cell
from vcdim.io.source_file import quoted
from vcdim.io.table import SPACE, Table

# Items that show the lines to be something else than sets, and what to tell the user.
_NON_ITEMS = {
    # What is left of "{1, 2}, {3}", of "[[1, 2], [3]]" and of "frozenset({1, 2})".
    r"^\{|^[^{]*\}$|^\[\[|^\[?\d+\]$|^\[\d+$|set\(\{": "braces must enclose one set a line.",
    r"^\w+\(\w[^)]*$": "this opens a bracket that only another item closes.",
    r"^\d+( \d+){2,}$": "these may be several items.",
    # Weights, times, supports and sections: 3:0.5, 3|17, 3(0.5), (25) and 3:.
    r"^\d+[:|][\d.:-]*$|^\d*\([\d.]+\)$": "such numbers are no items.",
}


def refuse_non_items(table: Table, points: list[Hashable]) -> None:
    """Refuse items that show the lines to be something else than sets."""
    causes = dict(_NON_ITEMS) if points and isinstance(points[0], str) else {}
    causes |= {f"^{pl.escape_regex(item)}$": cause for item, cause in _marks(table, len(points))}
    names, known = pl.Series(list(map(str, points)) if causes else [], dtype=pl.String), set(points)
    sheet = table.unit == "row" or table.file.suffix in (".csv", ".tsv")
    if not (table.options.separator or sheet or table.separator == SPACE):
        lone = (table.widths == 1).mean() > 2 / 3  # Then spaces may part most lines.
        for name in (x for x in names[:1000] if " " in x and (lone or known >= {*x.split()})):
            causes[f"^{pl.escape_regex(name)}$"] = f"this may be two; see {option('separator')}."
    for pattern, cause in causes.items():
        if (at := cell.first(names.str.contains(pattern))) is not None:
            row = cell.first(table.lists.list.contains(names[at])) or 0
            advice = f"List the items alone, or pass {option('exact_names', True)} if it is one."
            raise table.error(row, f"{quoted(names[at])}: {cause} {advice}")


def _marks(table: Table, items: int) -> Iterator[tuple[str, str]]:
    """Yield the cells whose place in the lines suggests that they are no items, and why."""
    rows = [list(filter(None, row)) for row in table.sample]
    last, *others = set(table.top().lists.list.last())
    closes = last in ("-1", "-2") or (last == "0" and items > 5 and len(table) > 3)
    if closes and not others and len(table) > 1 and table.widths.max() > 2:
        yield last, "this may close the line, as in SPMF's sequences."
    if len(rows) < 3:
        return
    places = [[i for i, x in enumerate(row) if "." in x and cell.is_number(x)] for row in rows]
    at_an_end = all(at in ([0], [len(row) - 1]) for at, row in zip(places, rows, strict=True))
    if at_an_end and table.widths.max() > 2:
        yield rows[0][places[0][0]], "this may be the set's weight."
    if table.width == 2 and 2 * len(set(rows[1])) < len(rows[1]) > 5:
        yield rows[1][0], "line 2 may hold costs, as in OR-Library."
    pad = next((row[-1] for row in rows if len(row) > 2 and row[-1] == row[-2]), "")
    followed = any(x == pad != y for row in rows for x, y in pairwise(row))
    if pad and not followed and (table.widths == table.width).all():
        yield pad, "this may fill up the short rows."
