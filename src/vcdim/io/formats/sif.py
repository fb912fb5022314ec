"""Cytoscape's SIF: a vertex, a relation, and the vertices that it relates to."""

import re

from vcdim.io.layouts.neighbour_lists import neighbour_graph
from vcdim.io.reading import Reading
from vcdim.io.source_file import SourceFile
from vcdim.io.splitting import Dialect, split
from vcdim.io.table import SPACE


def load(file: SourceFile) -> Reading:
    # If the file has a tab, names may hold spaces.
    separator = file.options.separator or ("\t" if b"\t" in file.text else SPACE)
    table = split(file, Dialect(separator, r"^#(\s|$)"))
    table.refuse(table.filled() == 2, "expected a vertex, a relation and a vertex. Complete it.")
    # SIF has no header, but exports add one, such as "source interaction target".
    top, below = table.row(0), table[1:]
    heads = len(top) == 3 and re.search("(?i)interaction|relation|type", top[1])
    if heads and len(below) and not below.items()[0].is_in(top).any():
        table = below.noting(f"header {table.shown(0)}")
    return neighbour_graph("SIF", table.column(0), table.from_column(2))
