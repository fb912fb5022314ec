"""GraphML: one flat graph, whose edges may each have a direction or none."""

import re

import numpy as np

from vcdim.io import reading
from vcdim.io.formats.through_igraph import ends_of, names_of, parsed
from vcdim.io.source_file import SourceFile

_DEFAULT = rb"""edgedefault\s*=\s*["'](un)?directed["']"""


def load(file: SourceFile) -> reading.Reading:
    # The text is UTF-8 by now, whatever it declares.
    text = re.sub(rb"\A\s*<\?xml[^>]*>|<!DOCTYPE[^<>\[]*>", b"", file.text)
    # Tags in comments and in quoted text do not count.
    bare = re.sub(rb"(?s)<!--.*?(?:-->|\Z)|<!\[CDATA\[.*?(?:\]\]>|\Z)", b"", text)
    # igraph would expand the first of these, and pass over the others in silence.
    if b"<!ENTITY" in bare:
        raise file.error("XML entities are declared, and these are never expanded. Write them out.")
    if re.search(rb"<hyperedge\b", bare):
        raise file.error("there are hyperedges. Save the hypergraph as HIF or .hgr.")
    if len(re.findall(rb"<graph[\s>/]", bare)) > 1:
        raise file.error("there are several graphs, or nested ones. Save one flat graph.")
    # igraph ignores an edge's own direction, and keeps the order of its ends only if directed.
    network = parsed(re.sub(_DEFAULT, b'edgedefault="directed"', text), "graphml")
    default = not ((declared := re.search(_DEFAULT, bare)) and declared[1])
    # A quoted value in a tag may hold a ">".
    tags = re.findall(rb"""<edge\s(?:[^<>"']|"[^"<]*"|'[^'<]*')*+""", bare)
    marks = [re.search(rb"""\sdirected\s*=\s*["'](?:(true|1)|false|0)""", tag) for tag in tags]
    one_way = np.array([bool(mark[1]) if mark else default for mark in marks], np.bool_)
    # igraph numbers the vertices that it writes n0, n1, …, and stores their names beside that.
    ids = network.vs["id"] if "id" in network.vs.attributes() else []
    made_up = all(re.fullmatch(r"n\d+", str(name)) for name in ids)
    vertices = names_of(network.vs, ["label", "name", "id"] if made_up else ["id"], 0)
    directions = one_way if any(marks) else default
    return reading.graph(file, "GraphML", ends_of(network), vertices, directions)
