"""Edge lists, and which of their columns are the ends."""

import re
from collections.abc import Hashable
from functools import cache

import numpy as np
import polars as pl
from numpy.typing import NDArray

from vcdim.core.arguments import option
from vcdim.io import cell_values as cell
from vcdim.io import reading
from vcdim.io.header import end_columns, is_identifier
from vcdim.io.layouts import long_table
from vcdim.io.layouts.adjacency_matrix import read_adjacency_matrix
from vcdim.io.layouts.rivals import refuse_rivals
from vcdim.io.naming import joined, numbered
from vcdim.io.source_file import quoted
from vcdim.io.table import SPACE, Table

_TIME = re.compile(r"(?i)t|ts|time.*|date.*|year|month|day|step|frame|layer|weight")
_UNIX_TIME = re.compile(r"1\d{9}(\d{3})?")  # In seconds or milliseconds.


def read_edges(table: Table) -> reading.Reading:
    """Read an edge list or, if the table is one, an adjacency matrix."""
    file = table.file
    if file.options.columns is None and (matrix := read_adjacency_matrix(table)):
        return matrix
    if file.options.threshold is not None:
        raise file.error(f"an edge list's weights are ignored. Leave out {option('threshold')}.")
    # The table is as large as the graph, so it is gone before that is built.
    table, ends, vertices, one_way = _ends(long_table.without_margins(table))
    return reading.graph(file, "edge list", ends.reshape(2, -1), vertices, one_way, table.notes)


def _ends(table: Table) -> tuple[Table, NDArray[np.int32], list[Hashable], NDArray[np.bool_]]:
    """Give the table's notes, the tails and then the heads, the vertices, and the directions."""
    _refuse_miscut(table)
    columns = long_table.chosen_columns(table) or end_columns(table.header)
    if not columns:
        table = long_table.from_first_two(table, "adjacency", "sets")
        columns, (doubt, ends) = [table.index, table.index + 1], _other_ends(table)
        others = f"{option('columns', ends)}, or " if ends else ""
        settle = f"name the ends with {others}{option('columns', '0,1')} if they are the first two"
        refuse_rivals(table, "graph", settle, doubt)
        last = len(table) - 1
        if last and table.row(last)[:2] == ["-1", "-1"] and "-1" not in table[:last].sampled(0):
            cause = "-1 -1 may end the list. Remove it, or pass"
            raise table.error(last, f"{cause} {option('columns', '0,1')} if it is a vertex.")
    if columns != [0, 1]:
        table = table.noting(f"ends in columns {columns[0]} and {columns[1]}")
    table, names = long_table.names_in_columns(table, columns, "two vertices")
    one_way = _one_way(table)
    return table.forgotten(), *numbered(joined(names)), one_way


def _one_way(table: Table) -> NDArray[np.bool_]:
    """Gephi has a column that says of each edge whether it is directed."""
    for i, name in enumerate(table.header or ()):
        words = {text.lower() for text in table.sampled(i)} - {""}
        by_word = words and words <= {"directed", "undirected", "mutual"}
        if by_word or (name.lower() == "directed" and all(map(cell.label_of, words))):
            types = cell.as_text(table.column(i))
            return types.str.contains("(?i)^(directed|1|t|true|y|yes)$").to_numpy()
    return np.array(table.file.says_directed())


def _refuse_miscut(table: Table) -> None:
    """Spot "0,1 0,2", whose vertices are tuples, and "a b 0,5", whose comma is in its weight."""
    opened = all(re.match(r"[(\[{][^)\]}]*$", text) for text in table.sampled(0))
    if opened and table.options.columns is None:
        cause = "opens a bracket in a name. Take off the brackets, or quote such names."
        raise table.error(0, f"{table.shown(0)} {cause}")
    if table.separator in ("", SPACE) or table.options.separator or table.header:
        return
    tuples = all(re.match(r"-?\d+(,-?\d+)+ +-?\d+,", ",".join(row)) for row in table.sample)
    if tuples or all(len(r) == 2 and " " in r[0] and cell.is_number(r[1]) for r in table.sample):
        cause = f"{table.shown(0)} may be split at its spaces, or at {table.separator!r}"
        raise table.error(0, f"{cause}. Say which with {option('separator')}.")


def _other_ends(table: Table) -> tuple[str, str]:
    """Give a reason to doubt that the first two columns are the ends, and two that may be."""
    tails, heads, third = (table.sampled(table.index + i) for i in range(3))
    if re.fullmatch("(?i)id,(label|name)", ",".join(map(table.title, (0, 1)))):
        return "these headings suit a list of vertices, and not of edges", ""
    if not any(third):
        return "", ""
    name, later = table.title(table.index), "1,2" if table.width == table.index + 3 else "A,B"
    if _TIME.fullmatch(name) or (is_identifier(name) and cell.are_distinct(tails)):
        return f"{name!r} may number or date the edges, and be no vertex", later
    for cells, others, ends in (tails, heads, later), (heads, tails, "0,2"):
        # A column may be one sign throughout, as in "a -> b", or hold times.
        mark = not any(map(str.isalnum, "".join(cells))) and len(set(cells)) == 1
        if mark or (_are_measures(cells) and not _are_measures(others)):
            return f"{quoted(cells[0])} may be no vertex", ends
    pairs = len(set(zip(tails, heads, strict=False)))
    if len(tails) > 3 and len(set(tails)) == pairs == len(set(heads)) < len(tails) - 1:
        return "the first two columns may name one thing twice", later
    if len(table) == 2 and table.width > 5:
        return "the two rows may hold the tails and the heads, which must be columns", ""
    ends = _likelier_ends(table.top()) and _likelier_ends(table)
    return ends and f"columns {ends} look more like the ends than the first two", ends


def _are_measures(cells: list[str]) -> bool:
    numbers = all(map(cell.is_number, cells)) and any(map(cell.is_fraction, cells))
    return numbers or all(cell.is_date(x) or _UNIX_TIME.fullmatch(x) for x in cells)


def _likelier_ends(table: Table) -> str:
    """Find two columns that draw on one stock of names, as the first two do not."""
    cells = cache(lambda i: cell.as_text(table.column(table.index + i)))
    names = cache(lambda i: cells(i).unique())

    def overlap(i: int, j: int) -> float:
        shared = int(names(i).is_in(names(j).implode()).sum())
        return shared / (len(names(i)) + len(names(j)) - shared)

    def loops(i: int, j: int) -> float:
        return float((cells(i) == cells(j)).to_numpy().mean())

    def rises(i: int, j: int) -> bool:
        """Most programs write the smaller end of each edge first."""
        left, right = (cells(k).cast(pl.Int64, strict=False) for k in (i, j))
        return (left < right).fill_null(False).all()

    running = len(cells(0)) > 4 and cell.counts_up(cells(0)[:1000].to_list())
    running = running and len(names(1)) < len(names(0))
    words = all(map(cell.is_word, names(2)[:20]))
    first = overlap(0, 1)
    wide = table.width > table.index + 3 and not first
    for i, j in [(1, 2), (0, 2), (2, 3)] if wide else [(1, 2), (0, 2)]:
        # Small weights may equal names of vertices, but are few, and so would make loops.
        weights = loops(i, j) > loops(0, 1) or len(names(j)) < max(len(names(i)) / 2, 2)
        if not words and (weights or (i == 0 and len(names(1)) >= len(names(2)))):
            continue
        varied = 2 * len(names(0)) >= len(names(1))  # As layers or early times are not.
        plausible = (first or len(table) < 6) and varied and not running
        if (i == 0 or plausible) and rises(0, 1) and not rises(i, j):
            continue
        needed = max(2 * first, 0 if words else 0.3)
        if (running and i == 1) or (loops(0, 1) and not loops(i, j)):
            needed = 0 if running and rises(i, j) else min(needed, 0.4)
        if overlap(i, j) > needed:
            return f"{i},{j}"
    return ""
