"""METIS graphs: "n m" and a code for weights, then the neighbours of vertex i on line i."""

import re
from dataclasses import replace

import numpy as np

from vcdim.compiled.rows import check_shape
from vcdim.core.text import counted
from vcdim.io import reading
from vcdim.io.formats.counted_lines import COUNT, declared, lines_of, miscounted, vertices
from vcdim.io.source_file import SourceFile

_COUNTS = f"{COUNT} {COUNT}(?: 0*([01]{{1,3}})(?: {COUNT})?)?"


def load(file: SourceFile) -> reading.Reading:
    table = lines_of(file)
    count, edges, code, weights = declared(table, _COUNTS, "VERTICES EDGES, as METIS has them")
    check_shape(count, count)
    # A blank line is an isolated vertex, and those at the end are often lost.
    body = table[1 : count + 1]
    if table.widths[count + 1 :].any():
        raise miscounted(table, counted(count, "vertex", "vertices"), len(table) - 1)
    # The code's digits announce a size and weights for each vertex, and a weight for each edge.
    body = body.from_column(code // 100 + code // 10 % 10 * max(weights, 1))
    if code % 10:
        body = replace(body, data=body.lists.list.gather_every(2))
    items, rows = body.items()
    if len(items) != 2 * edges:
        raise miscounted(table, f"{counted(edges, 'edge')}, both ways", len(items), "neighbour")
    ends = np.stack([rows, vertices(body, items, rows, count)])
    if not np.array_equal(np.sort(ends[0]), np.sort(ends[1])):
        raise file.error("an edge is listed at only one of its ends, and METIS lists it at both.")
    return reading.graph(file, "METIS", ends, range(1, count + 1))


def fits(file: SourceFile) -> bool:
    """Say whether the first line counts the others. Edge lists are also named .graph."""
    table = lines_of(file)
    if not (top := re.fullmatch(_COUNTS, " ".join(table.row(0)))):
        return False
    lines, cells = np.flatnonzero(table.widths)[-1], table.widths[1:].sum()
    return bool(lines <= int(top[1]) and cells >= 2 * int(top[2]))
