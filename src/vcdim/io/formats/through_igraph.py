"""What GraphML, GML and Pajek share. igraph takes ordinary files that NetworkX refuses."""

import html
import re
import tempfile
import unicodedata
import warnings
from collections.abc import Hashable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from vcdim.core.arrays import Indices
from vcdim.io.naming import as_names


def parsed(text: bytes, form: str) -> Any:
    """igraph reads only real files, and warns of attributes that mean nothing here."""
    import igraph

    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        path = Path(folder, "graph")
        path.write_bytes(text)
        try:
            return igraph.Graph.Read(str(path), form)
        except igraph.InternalError as error:
            raise ValueError(re.sub(r"^Error at \S+: | -- [\w ]+$", "", str(error))) from None


def ends_of(network: Any) -> Indices:
    return np.array(network.get_edgelist(), np.int64).reshape(-1, 2).T


def names_of(vertices: Any, keys: Sequence[str], start: int) -> Sequence[Hashable]:
    """Take the first attribute that gives each vertex a name of its own, or count from `start`."""
    for key in keys:
        if key in vertices.attributes():
            names = list(map(_name, vertices[key]))
            if len(set(names) - {"", "nan", "None"}) == len(names):
                return as_names(names)
    return range(start, start + len(vertices))


def _name(value: object) -> str:
    """igraph leaves entities such as &#235; as they are written."""
    text = str(value).removesuffix(".0") if isinstance(value, float) else str(value)
    return unicodedata.normalize("NFC", re.sub(r"&#?\w+;", lambda m: html.unescape(m[0]), text))
