"""The file formats, one file and one record each, and which of them a file has."""

import re
from importlib import import_module
from typing import Any, Literal, NamedTuple

from vcdim.io.formats import graph6, metis
from vcdim.io.options import KINDS, Kind, as_kind, kinds_advice
from vcdim.io.source_file import SourceFile


class Format(NamedTuple):
    """A file with one of the `suffixes`, or that matches `start`, is read by `load` in its module.

    That gives a `Table`, an array, or a `Reading` or several, as `gives` says. The file can be read
    as any of the `kinds`, and by default as the first.
    """

    name: str
    suffixes: str
    start: bytes = b""
    kinds: tuple[Kind, ...] = ("graph",)
    gives: Literal["table", "array", "reading"] = "reading"


_ARRAY: tuple[Kind, ...] = ("matrix", "graph", "adjacency", "pairs")
_TEXT: dict[str, Kind] = {".csv": "matrix", ".tsv": "matrix", ".dat": "sets", ".sets": "sets"}
_TEXT |= {".edges": "graph", ".edgelist": "graph", ".adjlist": "adjacency"}
_PROBLEM = rb"(c\b.*\n)*p %b +\d+ +\d+\s"
_PAJEK = rb"(?i)(%.*\n|\s)*\*(vertices|network|partition)\s"
_NUMPY = rb"(?s)\x93NUMPY|PK\x03\x04.{26}[^/]{1,200}\.npy"
# By module. Where two could announce themselves by the same start, the more particular comes first.
FORMATS = {
    "npy": Format("a NumPy file", ".npy .npz", _NUMPY, _ARRAY, "array"),
    "excel": Format("an Excel workbook", ".xlsx", rb"PK\x03\x04", KINDS, "table"),
    "parquet": Format("Parquet", ".parquet .pq", rb"PAR1[\x00-\x1f]", KINDS, "table"),
    "matlab": Format("a MATLAB file", ".mat", rb"MATLAB 5\.0 MAT-file", _ARRAY, "array"),
    "matrix_market": Format("Matrix Market", ".mtx", rb"%%?MatrixMarket", _ARRAY, "array"),
    "graphml": Format("GraphML", ".graphml", rb"(?s)\s*(<.*)?<graphml\b"),
    "gml": Format("GML", ".gml", rb"((Creator|Version|#).*\n)*\s*graph\s*\["),
    "pajek": Format("Pajek", ".net .paj", _PAJEK, ("graph", "matrix")),
    "hgr": Format("a PACE or hMETIS hypergraph", ".hgr", _PROBLEM % b"hs", ("sets",)),
    "dimacs": Format("a DIMACS or PACE graph", ".col .gr .clq .dimacs", _PROBLEM % b"[a-z]+"),
    "hif": Format("HIF", ".json .hif", rb'\s*\{\s*"[\w-]+"\s*:', ("sets",)),
    "graph6": Format("graph6 or sparse6", ".g6 .s6"),
    "metis": Format("a METIS graph", ".graph .metis", kinds=("graph", "adjacency")),
    "sif": Format("Cytoscape's SIF", ".sif"),
    "delimited": Format("a table", "", kinds=KINDS, gives="table"),
}

# Formats that are not read: their extensions, how they start, and what to save in their place.
_FOREIGN = {
    "digraph6": (".d6", rb"(>>digraph6<<)?&[?-~]+\r?$", "an edge list"),
    "LIBSVM": (".libsvm .svm", rb"(#.*\n)*[-+\d.,]+( +(qid|\d+):[-+\d.eE]+)+\s*(#|$)", "CSV"),
    "ARFF": (".arff", rb"(?i:(\s*%.*\n)*\s*@relation\s)", "CSV"),
    "GEXF": (".gexf", rb"(<\?xml.*?>)?\s*<gexf\b", "GraphML"),
    "Graphviz's DOT": (".dot .gv", rb'\s*(strict +)?(di)?graph\b[ \w"]*\s*\{', "GraphML"),
    "UCINET's DL": (".dl", rb"(?i:dl[\s,]+n[rc]?\s*=)", "Pajek"),
    "GUESS's GDF": (".gdf", rb"nodedef>", "GraphML"),
    "the Trivial Graph Format": (".tgf", rb"(\d+ [A-Za-z].*\n)+#\s+\d+ \d", "GraphML"),
    "a formula in CNF": (".cnf", rb"(c\b.*\n)*p cnf ", "one set a line"),
    "the Large Graph Layout format": (".lgl", rb"(?!)", "an edge list"),
    "LEDA": (".gw .lgr", rb"(#.*\n)*LEDA\.GRAPH", "an edge list"),
    "an old Excel workbook": (".xls", rb"\xd0\xcf\x11\xe0", ".xlsx"),
    "an OpenDocument sheet": (".ods", rb"(?s:PK.{28}mimetype)", ".xlsx"),
    "HDF5": (".h5 .hdf5", rb"\x89HDF|MATLAB 7\.3", ".npy, or with MATLAB's save -v7"),
    "Arrow": (".feather .arrow", rb"ARROW1", "Parquet"),
    "R's own format": (".rds .rda .rdata", rb"RD[XA]\d\n", "CSV"),
    "a pickle, which could run code": (".pkl .pickle .gpickle", rb"\x80[\x02-\x05]", ".npy or CSV"),
}


def identify(file: SourceFile) -> str:
    """Give the file's key in `FORMATS`."""
    start, kind = file.start.removeprefix(b"\xef\xbb\xbf"), file.kind
    for name, (suffixes, pattern, instead) in _FOREIGN.items():
        if file.suffix in suffixes.split() or re.match(pattern, start, re.MULTILINE):
            raise file.error(f"this is {name}, a format that is not read. Save it as {instead}.")
    named = next((key for key, form in FORMATS.items() if file.suffix in form.suffixes.split()), "")
    # Two extensions are also given to plain tables and lists.
    plain_graph = named == "metis" and kind and not metis.fits(file)
    if named and not plain_graph and (named != "matlab" or b"\0" in start):
        return named
    for key, form in FORMATS.items():
        if form.start and re.match(form.start, start):
            return key
    unknown = not named and file.suffix not in (*_TEXT, ".txt") and kind in (None, "graph")
    return "graph6" if unknown and graph6.fits(start) else "delimited"


def kind_of(file: SourceFile, key: str) -> Kind:
    """Say what to read a file of this format as."""
    form = FORMATS[key]
    usual = _TEXT.get(file.suffix)
    if key != "delimited" and usual not in form.kinds:
        usual = form.kinds[0]
    if (kind := file.options.kind or usual) is None:
        raise file.error(f"the file's name does not say what it holds. {kinds_advice(*KINDS)}")
    if kind not in form.kinds:
        raise file.error(f"{form.name} cannot be read with {as_kind(kind)}. Leave that option out.")
    return kind


def load(file: SourceFile, key: str) -> Any:
    """Each module is imported when it is needed, as some of their libraries are slow to load."""
    return import_module(f"{__name__}.{key}").load(file)
