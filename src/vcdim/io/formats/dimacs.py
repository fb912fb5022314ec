"""DIMACS and PACE graphs: "p edge n m", then "e u v", "a u v w" for arcs, or PACE's bare "u v"."""

from dataclasses import replace

import numpy as np

from vcdim.compiled.rows import check_shape
from vcdim.core.text import counted
from vcdim.io import reading
from vcdim.io.formats.counted_lines import COUNT, declared, lines_of, miscounted, vertices
from vcdim.io.source_file import SourceFile


def load(file: SourceFile) -> reading.Reading:
    table = lines_of(file, r"^\s*([c%#]|[nv]\s)", blanks=False)
    count, edges = declared(table, f"p [a-z]+ {COUNT} {COUNT}(?: .*)?", "p edge VERTICES EDGES")
    check_shape(count, count)
    body = table[1:]
    arcs, marked = body.column(0) == "a", body.column(0).is_in(["a", "e"])
    body.refuse(~arcs & arcs.any(), "this is no arc, as other lines are. Write it as: a FROM TO.")
    # Some DIMACS files count each edge in both directions but list it once, or the reverse.
    if len(body) != edges and not (marked.any() and edges in (2 * len(body), len(body) / 2)):
        raise miscounted(table, counted(edges, "edge"), len(body))
    if marked.any():
        body = replace(body, data=body.lists.list.slice(1).zip_with(marked, body.lists))
    ends = np.stack([vertices(body, body.column(i), np.arange(len(body)), count) for i in (0, 1)])
    form = "DIMACS" if marked.any() else "PACE"
    return reading.graph(file, form, ends, range(1, count + 1), bool(arcs.any()))
