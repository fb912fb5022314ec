"""Hypergraphs: PACE's "p hs n m", or hMETIS's "m n" and a code for weights, then a set a line."""

from vcdim.compiled.rows import SparseRows, check_shape
from vcdim.core.text import counted
from vcdim.io import reading
from vcdim.io.formats.counted_lines import COUNT, declared, lines_of, miscounted, vertices
from vcdim.io.source_file import SourceFile


def load(file: SourceFile) -> reading.Reading:
    table = lines_of(file)
    if pace := table.row(0)[0].startswith("p"):
        count, sets = declared(table, f"p hs {COUNT} {COUNT}", "p hs VERTICES SETS")
        weights = 0
    else:
        pattern = f"{COUNT} {COUNT}(?: 0*(0|1|10|11))?"
        sets, count, weights = declared(table, pattern, "SETS VERTICES, or p hs VERTICES SETS")
    check_shape(sets, count)
    body = table.keep(table.widths > 0)[1:]
    if pace and len(body) < sets:  # Then blank lines are empty sets.
        body = table[1:]
    if weights >= 10 and len(body) != sets + count:
        raise miscounted(table, f"{counted(sets, 'set')} and {counted(count, 'weight')}", len(body))
    if weights < 10 and len(body) != sets:
        raise miscounted(table, counted(sets, "set"), len(body))
    items, owners = body[:sets].from_column(weights % 2).items()
    rows = SparseRows.of(owners, vertices(body, items, owners, count), (sets, count))
    form = "PACE" if pace else "hMETIS"
    found = reading.family(form, rows, range(1, count + 1), range(1, sets + 1))
    return found.noting("weights ignored") if weights else found
