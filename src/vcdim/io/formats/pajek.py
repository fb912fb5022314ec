"""Pajek: one network, of one mode or two, perhaps among partitions and vectors."""

import re
from typing import Any

import numpy as np

from vcdim.compiled.rows import SparseRows
from vcdim.core.arrays import Indices
from vcdim.io import reading
from vcdim.io.formats.through_igraph import ends_of, names_of, parsed
from vcdim.io.options import as_kind
from vcdim.io.source_file import SourceFile

MOST_VERTICES = 10_000_000
_NO_NETWORK = (b"*partition", b"*vector", b"*permutation", b"*cluster", b"*hierarchy")


def load(file: SourceFile) -> reading.Reading:
    head, edges, arcs = _sections(file)
    # igraph gives all links the kind of the last section, so each kind is read on its own.
    network = parsed(head + edges, "pajek")
    both_ways = ends_of(network)
    ends = np.hstack([both_ways, ends_of(parsed(head + arcs, "pajek"))]) if arcs else both_ways
    two_mode = "type" in network.vs.attributes()
    if two_mode and file.options.kind != "graph":
        return _two_mode(file, network, ends)
    if file.kind == "matrix":
        raise file.error(f"only a two-mode network is a matrix. Leave out {as_kind('matrix')}.")
    vertices = names_of(network.vs, ["name"], 1)
    one_way = np.arange(ends.shape[1]) >= both_ways.shape[1]
    return reading.graph(file, "Pajek", ends, vertices, not two_mode and one_way)


def _sections(file: SourceFile) -> tuple[bytes, bytes, bytes]:
    """Give the network's vertices, its edges and its arcs, without the file's other objects."""
    parts: dict[str, list[bytes]] = {"vertices": [], "edges": [], "arcs": []}
    foreign = False
    for section in re.split(rb"(?m)^[ \t]*(?=\*)", file.text + b"\n")[1:]:
        word = section[:20].lower()
        if word.startswith(b"*vertices"):
            if not foreign:  # A partition or a vector counts the vertices too.
                parts["vertices"].append(section)
            foreign = False
        elif word.startswith((b"*edges", b"*arcs", b"*matrix")):
            section = re.sub(rb"\A(\S+)[ \t]+:.*", rb"\1", section)  # As in: *Arcs :1 "likes"
            parts["edges" if word.startswith(b"*edges") else "arcs"].append(section)
        elif word.startswith(b"*network"):
            foreign = False
        elif word.startswith(_NO_NETWORK):
            foreign = True
        else:
            raise file.error(f"Pajek has no section {word.split()[0].decode(errors='replace')!r}.")
    if len(parts["vertices"]) > 1:
        raise file.error("there are several networks. Save each in a file of its own.")
    head, edges, arcs = map(b"".join, parts.values())
    if not (size := re.match(rb"\S+[ \t]+(\d{1,30})", head)):
        raise file.error("a Pajek file must have a line such as: *Vertices 34.")
    file.check_count(int(size[1]), MOST_VERTICES, "vertices", "Save an edge list.")
    return head, edges, arcs


def _two_mode(file: SourceFile, network: Any, ends: Indices) -> reading.Reading:
    """The first mode's vertices are the rows, and come first."""
    count, height = network.vcount(), network.vs["type"].count(False)
    rows, columns = ends.min(axis=0), ends.max(axis=0)
    if (inner := (rows >= height) | (columns < height)).any():
        tail, head = ends[:, inner.argmax()] + 1
        raise file.error(
            f"the network has two modes, but the link from {tail} to {head} stays inside one. "
            f"Correct it, or pass {as_kind('graph')} to read the network as one graph."
        )
    return reading.matrix(
        SparseRows.of(rows, columns - height, (height, count - height)),
        names_of(network.vs[height:], ["name"], height + 1),
        names_of(network.vs[:height], ["name"], 1),
    ).noting("two-mode Pajek, with the first mode as rows")
