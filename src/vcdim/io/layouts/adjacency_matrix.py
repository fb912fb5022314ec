"""Square matrices that are read as graphs."""

import numpy as np

from vcdim.core.errors import InputError
from vcdim.io import cell_values as cell
from vcdim.io import reading
from vcdim.io.header import end_columns
from vcdim.io.layouts.label_matrix import read_matrix
from vcdim.io.options import as_kind
from vcdim.io.source_file import SourceFile
from vcdim.io.table import Table


def read_adjacency_matrix(table: Table) -> reading.Reading | None:
    """Read the table as an adjacency matrix, unless it is some list."""
    top, width, asked = table.header or table.row(0), int(table.widths[-1]), table.options.kind
    if (width < 3 and not (asked and len(table) <= 3)) or (width <= 6 and end_columns(top)):
        return None
    last = table[1:][-3 - 2000 // width :].sample
    inner = [text for row in last for text in row[1:]]
    # The share of labels among the last rows' cells, which are past any header.
    share = sum(map(bool, map(cell.label_of, inner))) / max(len(inner), 1)
    square = width > 100 or abs(len(table) - width) <= 1
    even = len(set(map(len, last))) == 1
    weights = even and square and asked == "graph" and all(map(cell.is_number, inner))
    # One bad cell, or weights, must not turn an adjacency matrix into a list of its first columns.
    surely = width > 2 and (
        (square and _has_zero_diagonal(table))
        or (len(last) > 2 and _are_bits([text for row in last for text in row[:2]]))
        or (width > 5 and (share > 0.8 or weights))
    )
    # A first row such as "2 5 1" is an edge, though only 0 and 1 follow it.
    edge_first = all(map(cell.is_number, top)) and not (_are_bits(top[1:]) or cell.counts_up(top))
    if not surely and (share < 1 or edge_first):
        return None
    try:
        found = read_matrix(table)
    except InputError:
        if surely:
            raise
        return None
    pair = found.rows.shape == (2, 2) and asked and found.names in (None, found.points)
    return as_graph(table.file, found) if found.rows.width > 2 or pair else None


def _are_bits(cells: list[str]) -> bool:
    return all(cell.label_of(text) in ("0", "1") for text in cells)


def _has_zero_diagonal(table: Table) -> bool:
    count = min(len(table), int(table.widths[-1])) - any(map(cell.is_word, table.row(0)))
    rows = [table.row(len(table) - i) for i in range(1, min(count, 8) + 1)]
    return count > 2 and all(row[-i:][:1] in (["0"], ["0.0"]) for i, row in enumerate(rows, 1))


def as_graph(file: SourceFile, found: reading.Reading) -> reading.Reading:
    """Read a matrix as an adjacency matrix, of a directed graph unless it is symmetric."""
    rows, points, names, phrases, _ = found
    if len(rows) != rows.width:
        raise file.error(
            f"{phrases[0]} of 0 and 1 is no edge list, and no adjacency matrix since it is not "
            f"square. To read its rows as hypotheses, pass {as_kind('matrix')}."
        )
    if points and names and set(points) == set(names):
        position = {name: i for i, name in enumerate(names)}
        rows = rows.take(np.array([position[point] for point in points]))
    ones = rows.sparse()
    turned, ends = ones.transpose(), np.stack([ones.row_of_each_one(), ones.ones])
    directed = (ones.starts != turned.starts).any() or (ones.ones != turned.ones).any()
    vertices = points or names or range(len(rows))
    return reading.graph(file, "adjacency matrix", ends, vertices, directed, phrases[1:])
