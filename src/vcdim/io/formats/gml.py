"""GML, the Graph Modelling Language."""

import re

import numpy as np

from vcdim.io import reading
from vcdim.io.formats.through_igraph import ends_of, names_of, parsed
from vcdim.io.source_file import SourceFile

MOST_DEPTH = 100


def load(file: SourceFile) -> reading.Reading:
    bare = re.sub(rb'"[^"]*"|#.*', b"", file.text)  # Without strings and comments.
    octets = np.frombuffer(bare, np.uint8)
    brackets = np.flatnonzero((octets == ord("[")) | (octets == ord("]")))
    opens = octets[brackets] == ord("[")
    depths = np.cumsum(2 * opens - 1)
    file.check_count(depths.max(initial=0), MOST_DEPTH, "nested brackets", "Flatten them.")
    outermost = brackets[opens & (depths == 1)][:1000]
    if sum(bare[max(at - 200, 0) : at].rstrip().endswith(b"graph") for at in outermost) > 1:
        raise file.error("there are several graphs. Save each in a file of its own.")
    network = parsed(file.text, "gml")
    vertices = names_of(network.vs, ["label", "name", "id"], 0)
    return reading.graph(file, "GML", ends_of(network), vertices, network.is_directed())
