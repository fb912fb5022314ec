"""Reading a finite class from a file."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np

from vcdim.classes import matrices
from vcdim.classes.finite import FiniteClass
from vcdim.classes.graph_balls import Radius, balls
from vcdim.core.arguments import option
from vcdim.core.arrays import Bools
from vcdim.core.origin import Origin
from vcdim.core.text import counted, name_text, names_text
from vcdim.io import formats
from vcdim.io.formats import graph6
from vcdim.io.formats.graph6 import SmallGraphs
from vcdim.io.layouts.adjacency_matrix import as_graph
from vcdim.io.layouts.edge_list import read_edges
from vcdim.io.layouts.label_matrix import read_matrix
from vcdim.io.layouts.long_table import read_pairs
from vcdim.io.layouts.neighbour_lists import read_adjacency
from vcdim.io.layouts.number_array import array_table, read_array
from vcdim.io.layouts.set_lines import read_sets
from vcdim.io.naming import refuse_twins
from vcdim.io.options import (
    BlankLines,
    Columns,
    DecimalMark,
    Kind,
    Options,
    Threshold,
    kinds_advice,
)
from vcdim.io.reading import Reading
from vcdim.io.source_file import Readable, SourceFile
from vcdim.io.table import SPACE, Table

_LAYOUTS: dict[Kind | None, Callable[[Table], Reading]] = {
    "matrix": read_matrix,
    "graph": read_edges,
    "adjacency": read_adjacency,
    "sets": read_sets,
    "pairs": read_pairs,
}


def read(
    path: Readable,
    *,
    kind: Kind | None = None,
    closed: bool = True,
    directed: bool | None = None,
    radius: Radius | None = None,
    transpose: bool = False,
    header: bool | None = None,
    footer: bool | None = None,
    row_names: bool | None = None,
    columns: Columns | None = None,
    threshold: Threshold | None = None,
    drop_missing: bool = False,
    exact_names: bool = False,
    blank_lines: BlankLines | None = None,
    separator: str | None = None,
    decimal: DecimalMark | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
) -> FiniteClass:
    """Read a graph, a set family or a 0/1 matrix, plain or compressed, as a finite class.

    A reading is taken only when the file fits that one. If it fits two, the error names the
    keyword that settles it. A keyword that is `None` leaves the matter to the file.

    Parameters
    ----------
    path : path or file object
        Its extension, or how it starts, gives the format. "-" is standard input.
    kind : {"graph", "adjacency", "matrix", "sets", "pairs"}, optional
        What a table holds: edges, a vertex and its neighbours in each row, a hypothesis's labels
        in each row, a set in each row, or a (set, item) pair in each row.
    closed : bool, default True
        Whether a vertex is in its own neighbourhood.
    directed : bool, optional
        Whether edges have a direction, in place of what the file says.
    radius : int or "all", optional
        Take a graph's balls of this radius, or of every radius, in place of its neighbourhoods.
    transpose : bool, default False
        Exchange hypotheses and points.
    header, row_names : bool, optional
        Whether the first row, and the first column, hold names.
    footer : bool, optional
        Whether the last row sums up the others.
    columns : sequence of names or of indices from 0, optional
        The columns of a matrix; the two ends of an edge list; the set and the item of pairs.
    threshold : float or "nonzero", optional
        Read scores: a cell is 1 if it is above the threshold, or if it is not zero.
    drop_missing : bool, default False
        Leave out rows with missing cells.
    exact_names : bool, default False
        Take names as written: those that differ only in letter case, width or a final period, and
        items that look like marks, such as a -1 that closes every set.
    blank_lines : {"skip", "empty"}, optional
        What a blank line in a set file means.
    separator, decimal, encoding : str, optional
        The text between cells, the decimal mark, and the text's encoding.
    sheet : str, optional
        The sheet of a workbook, or the array of an .npz or .mat file.

    Returns
    -------
    FiniteClass
        Its `origin` says how the file was read.

    Raises
    ------
    InputError
        If the file is damaged or ambiguous; `TooLarge` if it is past a limit.

    Examples
    --------
    >>> import io
    >>> read(io.StringIO("a b\\nb c\\n"), kind="graph").points
    ('a', 'b', 'c')
    >>> read(io.StringIO("basket,item\\n1,tea\\n1,jam\\n2,tea\\n"), kind="pairs")
    <FiniteClass: 2 hypotheses on 2 points>
    """
    file = SourceFile(path, Options.among(locals()))
    return _finite(file, _only(file))


def read_all(path: Readable, **options: Any) -> Iterator[FiniteClass]:
    """Read each class of a file that may hold many, as graph6 and sparse6 do.

    Parameters
    ----------
    path : path or file object
    **options
        The keywords of `read`.

    Returns
    -------
    iterator of FiniteClass
        Lines are read as they are needed, so a pipe may bring any number of graphs.

    Raises
    ------
    InputError
        When a damaged line is reached.

    Examples
    --------
    >>> import io
    >>> [len(H.points) for H in read_all(io.BytesIO(b"A_\\nBw\\n"))]
    [2, 3]
    """
    file = SourceFile(path, Options(**options))
    return (_finite(file, found) for found in _contents(file))


def read_in_batches(path: Readable, options: Options) -> Iterator[FiniteClass | SmallGraphs]:
    """`read_all`, but long runs of small graphs stay together, for a scan to solve at once."""
    file = SourceFile(path, options)
    for found in _contents(file, batches=options.given().keys() <= {"kind", "closed"}):
        yield found if isinstance(found, SmallGraphs) else _finite(file, found)


def read_labelled(path: Readable, labels: str, options: Options) -> tuple[FiniteClass, Bools]:
    """Read a class from a file in which the row `labels` is no hypothesis, but the true labels."""
    file = SourceFile(path, options)
    found = _only(file)
    names = range(len(found.rows)) if found.names is None else found.names
    chosen = np.array([str(name) == labels for name in names])
    if chosen.sum() != 1:
        cause = f"the labels {labels!r} are no file, and not among the rows {names_text(names, 8)}."
        if labels in map(str, found.points or ()):
            cause += f" They are a column: if rows are examples, pass {option('transpose', True)}."
        raise file.error(cause)
    others = np.flatnonzero(~chosen)
    rest = found._replace(rows=found.rows.take(others), names=[names[i] for i in others.tolist()])
    rest = rest.noting(f"{name_text(labels)} set apart as the labels")
    return _finite(file, rest), found.rows.take(np.flatnonzero(chosen)).dense()[0]


def _only(file: SourceFile) -> Reading:
    """Give the one class that a file holds."""
    contents: Iterator[Reading] = _contents(file)
    if (found := next(contents, None)) is None:
        raise file.error("there are no graphs. Check the step that made the file.")
    if next(contents, None):
        raise file.error(
            "the file holds several graphs, and this needs one. `vcdim dim` and `vcdim.read_all` "
            "take them all."
        )
    return found


def _finite(file: SourceFile, found: Reading) -> FiniteClass:
    """Make the class, and say how it was read."""
    rows, points, names, phrases, text = found
    if not len(rows):
        raise file.error(f"there are no hypotheses in {'; '.join(phrases)}. Check the file.")
    with file.parsing("a class"):
        H = FiniteClass(matrices.Table(rows, points, names))
    H.origin, H.graph6 = origin_of(file.name, phrases, len(H), rows.width, file.options), text
    return H


def origin_of(
    file: str, phrases: Iterable[str], members: int, points: int, options: Options
) -> Origin:
    """Say how a class of this size was read."""
    size = f"{counted(members, 'hypothesis', 'hypotheses')} on {counted(points, 'point')}"
    return Origin(file, f"{'; '.join(phrases)}: {size}.", options.given())


def _contents(file: SourceFile, batches: bool = False) -> Iterator[Any]:
    """Yield a `Reading` for each class or, with `batches`, perhaps `SmallGraphs` for many."""
    options, form = file.options, formats.FORMATS[key := formats.identify(file)]
    file.kind = formats.kind_of(file, key)
    _refuse_idle_options(file, key)
    with file.parsing(form.name):
        load = graph6.load_in_batches if batches else graph6.load
        contents: Any = load(file) if key == "graph6" else [_reading(file, formats.load(file, key))]
        for found in contents:
            if options.radius is not None:
                grown = balls(matrices.Table(*found[:3]), options.radius)
                found = found._replace(rows=grown.rows, names=grown.names)
            yield _transposed(found) if options.transpose else found


def _reading(file: SourceFile, loaded: Any) -> Reading:
    """Say what a table's or an array's rows mean."""
    if isinstance(loaded, Reading):
        return loaded
    if isinstance(loaded, Table):
        found = _LAYOUTS[file.kind](loaded)
        if file.kind != "matrix" and loaded.separator != SPACE and not file.options.exact_names:
            refuse_twins(file, found.points or ())
            refuse_twins(file, () if found.names is found.points else found.names or ())
        return found
    if file.kind == "pairs":
        return read_pairs(array_table(file, loaded))
    found = read_array(file, loaded)
    return found if file.kind == "matrix" else as_graph(file, found)


def _transposed(found: Reading) -> Reading:
    turned = found._replace(rows=found.rows.transpose(), points=found.names, names=found.points)
    if turned.points is not None and len(set(turned.points)) < len(turned.points):
        return turned._replace(points=None).noting("transposed, and numbered as row names repeat")
    return turned.noting("transposed")


def _refuse_idle_options(file: SourceFile, key: str) -> None:
    """An option that is passed over in silence would make the answer seem what it is not."""
    form, kind = formats.FORMATS[key], file.kind
    table, array = form.gives == "table", form.gives == "array"
    graph, lists = kind in ("graph", "adjacency"), kind in ("sets", "adjacency")
    applies = {
        "closed": graph,
        "radius": graph,
        "directed": graph and key != "graph6",
        "threshold": (table or array) and kind != "sets",
        "columns": (table and not lists) or (array and not graph),
        "header": table,
        "footer": table and not lists,
        "row_names": table,
    }
    for keyword, value in file.options.given().items():
        if not applies.get(keyword, True) and (value is not False or keyword == "closed"):
            how = f" read with {option('kind', kind)}" if table or array else ""
            cause = f"{option(keyword, value)} does not apply to {form.name}{how}. Leave it out."
            if how and keyword in ("closed", "directed", "radius"):
                cause += f" {kinds_advice('graph')}"
            raise file.error(cause)
