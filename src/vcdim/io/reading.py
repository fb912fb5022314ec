"""What a reader hands back, and the one way in which edges or memberships become a class."""

from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from vcdim.classes.matrices import from_edges
from vcdim.compiled.rows import Rows
from vcdim.core.text import counted
from vcdim.io.options import Options
from vcdim.io.source_file import SourceFile

Names = Sequence[Hashable]


class Reading(NamedTuple):
    """A file's rows, the names of their columns and their own, and how they were read."""

    rows: Rows
    points: Names | None
    names: Names | None
    phrases: tuple[str, ...]
    graph6: str | None = None  # Its line, if the file has one for each graph.

    def noting(self, *phrases: str) -> "Reading":
        return self._replace(phrases=(*self.phrases, *phrases))


def graph(
    file: SourceFile,
    form: str,
    ends: NDArray[Any],
    vertices: Names,
    one_way: bool | NDArray[np.bool_] = False,
    notes: Sequence[str] = (),
) -> Reading:
    """Take the neighbourhoods of a graph whose edges are the columns of `ends`.

    `one_way` is what the file says of their direction: for all of them, or for each.
    """
    options = file.options
    directed = bool(np.any(one_way)) if options.directed is None else options.directed
    if directed and np.any(one_way) and not np.all(one_way):
        ends = np.hstack([ends, ends[::-1, np.logical_not(one_way)]])
    rows = from_edges(ends, vertices, closed=options.closed, directed=directed).rows
    arcs = len(rows.sparse().ones) - (len(vertices) if options.closed else 0)
    phrases = graph_phrases(form, len(vertices), arcs, directed, options, notes)
    return Reading(rows, vertices, vertices, phrases)


def graph_phrases(
    form: str, count: int, arcs: int, directed: bool, options: Options, notes: Sequence[str] = ()
) -> tuple[str, ...]:
    """Describe a graph; an undirected edge is two arcs."""
    edges = counted(arcs, "arc") if directed else counted(arcs // 2, "edge")
    sets = f"{'closed' if options.closed else 'open'} {'out-' if directed else ''}neighbourhoods"
    if options.radius is not None:
        size = "every radius" if options.radius == "all" else f"radius {options.radius}"
        sets = f"{'outward ' if directed else ''}balls of {size}"
    return (
        f"{'a directed' if directed else 'an undirected'} graph "
        f"({form}, {counted(count, 'vertex', 'vertices')}, {edges})",
        *notes,
        sets,
    )


def family(form: str, rows: Rows, points: Names | None, names: Names | None) -> Reading:
    """Describe a set family."""
    size = f"{counted(len(rows), 'set')}, {counted(rows.width, 'item')}"
    return Reading(rows, points, names, (f"a set family ({form}, {size})",))


def matrix(rows: Rows, points: Names | None = None, names: Names | None = None) -> Reading:
    """Describe a matrix."""
    size = f"{counted(len(rows), 'row')}, {counted(rows.width, 'column')}"
    return Reading(rows, points, names, (f"a matrix ({size})",))
