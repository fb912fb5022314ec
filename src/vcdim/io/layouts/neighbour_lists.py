"""Adjacency lists: a vertex, then its neighbours."""

import numpy as np
import polars as pl

from vcdim.core.arguments import option
from vcdim.io import cell_values as cell
from vcdim.io import reading
from vcdim.io.header import header_phrase, with_header
from vcdim.io.layouts.adjacency_matrix import read_adjacency_matrix
from vcdim.io.layouts.set_lines import split_lone_cells, starts_with_counts
from vcdim.io.naming import numbered
from vcdim.io.options import yes_or_no
from vcdim.io.table import Table

# NetworkX's {'weight': 2}, weights as in b:0.5 and 0.5, an arrow, a list's bracket or closing -1.
_NO_VERTEX = r"^\{.*[:}]|^\[[^\]]*$|^\w+:[\d.]+$|^\d+\.\d*[1-9]$|^[-=:>→]+$|^-1$"


def read_adjacency(table: Table) -> reading.Reading:
    """Read lists that name each edge at one of its ends, or at both."""
    if (table.widths == table.width).all() and (matrix := read_adjacency_matrix(table)):
        return matrix
    counts = [str(len(table) - 1), str(table[1:].filled().sum() // 2)]
    unsaid = table.options.header is None and table.row(0)[:2] == counts
    if unsaid and not table.column(0).is_unique().all():
        advice = f"If this is METIS, name the file .graph; if not, pass {yes_or_no('header')}."
        raise table.error(0, f"{table.shown(0)} may count the vertices and edges. {advice}")
    table = with_header(table, "names")
    table = table.from_column(table.index if table.header and not table.header[0] else 0)
    vertices = cell.as_text(table.column(0)).str.strip_suffix(":")
    again = (vertices == vertices[0]).to_numpy() & (np.diff(table.lines, prepend=0) > 1)
    if again[1:].any() and vertices[: again[1:].argmax() + 1].is_unique().all():
        table[1:].refuse(again[1:], "a second graph may start here. Save each in its own file.")
    # Spaces part the names in a cell, unless the vertices' own names have some.
    lists = split_lone_cells(table.from_column(1), not vertices.str.contains(" ").any())
    items, rows = lists.items()
    odd = items.str.contains(_NO_VERTEX) & ~items.is_in(vertices.implode())
    if (at := cell.first(odd)) is not None:
        cause = "may be a weight or a mark, and no neighbour. List vertices alone."
        raise table.error(rows[at], f"{items[at]!r} {cause}")
    if table.options.kind and len(table) > 1 and items.is_empty():
        raise table.error(0, f"no line lists a neighbour. See {option('separator')}.")
    if len(lists) > 3 and lists.widths.min() > 1:
        seconds = cell.as_text(lists.column(0))
        if (seconds == seconds[0]).all() and seconds[0] not in vertices:
            advice = "If so, name the file .sif; if it is a vertex, give it a line of its own."
            raise table.error(0, f"{seconds[0]!r} may be a relation. {advice}")
    if starts_with_counts(lists):
        raise table.error(0, "each vertex may be followed by its degree. List vertices alone.")
    lists = lists.noting(header_phrase(table)) if table.header else lists
    return neighbour_graph("adjacency lists", vertices, lists, ask=True)


def neighbour_graph(
    form: str, vertices: pl.Series, lists: Table, ask: bool = False
) -> reading.Reading:
    """Join each vertex to the items in its row. With `ask`, refuse to guess at directions."""
    lists.refuse(vertices == "", "the vertex before these is missing. Fill it in.")
    file, (items, rows) = lists.file, lists.items()
    positions, names = numbered(pl.concat([vertices, items]))
    ends = np.stack([positions[rows], positions[len(vertices) :]])
    if not (one_way := file.says_directed()) and ask and file.options.directed is None:
        tails, heads = ends[:, ends[0] != ends[1]].astype(np.int64)
        returned = np.isin(tails << 32 | heads, heads << 32 | tails)
        if returned.any() and not returned.all():
            cause = "some edges are listed at both ends and some at one, so they may be directed"
            raise file.error(f"{cause}. Pass {yes_or_no('directed')}.")
    return reading.graph(file, form, ends, names, one_way, lists.notes)
