"""The balls of a graph: for each vertex, those within some number of steps of it."""

from collections.abc import Hashable
from typing import Literal

import numpy as np

from vcdim.classes.matrices import Table
from vcdim.compiled.jit import kernel
from vcdim.compiled.rows import MOST_BYTES, PackedRows, Rows, SparseRows, stacked
from vcdim.core.arguments import option, whole
from vcdim.core.arrays import Indices, Indices32, Words
from vcdim.core.errors import InputError, TooLarge

Radius = int | Literal["all"]


def check_radius(radius: object, closed: bool) -> None:
    """Refuse what is no radius, and a ball without its centre."""
    if radius != "all":
        whole(radius, f"{option('radius')}, if it is not 'all',")
    if not closed and radius != 1:
        raise InputError(f"a ball holds its centre. Leave out {option('closed', False)}.")


def balls(neighbourhoods: Table, radius: Radius) -> Table:
    """Grow closed neighbourhoods into balls. With every radius, each is named (centre, radius)."""
    if radius == 1:
        return neighbourhoods
    graph = neighbourhoods.rows.sparse()
    centres = neighbourhoods.names or range(len(graph))
    level: Rows = SparseRows.of(range(len(graph)), range(len(graph)), graph.shape)
    levels, reached = [level], 0
    names: list[Hashable] = [(centre, 0) for centre in centres]
    while reached != radius:
        larger = _one_step_further(graph, level)
        if not len(grown := np.flatnonzero(larger.ones_per_row() > level.ones_per_row())):
            break
        level, reached = larger, reached + 1
        if radius == "all":
            levels.append(level.take(grown))
            names += [(centres[row], reached) for row in grown.tolist()]
            _check_size(min(_sizes(len(names), graph.width, sum(map(Rows.count_ones, levels)))))
    if radius != "all":
        return neighbourhoods._replace(rows=level)
    as_lists, as_bits = _sizes(len(names), graph.width, sum(map(Rows.count_ones, levels)))
    return Table(stacked(levels, as_bits < as_lists), neighbourhoods.points, names)


def _one_step_further(graph: SparseRows, level: Rows) -> Rows:
    """A larger ball is the union of the neighbours' balls. Keep lists while they are smaller."""
    most_ones = int(level.ones_per_row()[graph.ones].sum())
    as_lists, as_bits = _sizes(*graph.shape, most_ones)
    _check_size(min(as_lists, as_bits))
    if as_lists < as_bits:
        lists, ones = level.sparse(), np.empty(most_ones, np.int32)
        starts = np.zeros(len(graph) + 1, np.int64)
        seen = np.full(len(graph), -1)
        _unite_lists(graph.starts, graph.ones, lists.starts, lists.ones, seen, starts, ones)
        # Transposing sorts the lists.
        return SparseRows(starts, ones[: starts[-1]], graph.width).transpose().transpose()
    words = level.packed().words
    united = np.zeros_like(words)
    _unite_bits(graph.starts, graph.ones, words, united)
    return PackedRows(united, graph.width)


def _sizes(rows: int, columns: int, ones: int) -> tuple[int, int]:
    """Give the bytes that a matrix takes as lists of ones, and as bits."""
    return 4 * ones, rows * columns // 8


def _check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise TooLarge(
            f"the balls would take more than the limit of {MOST_BYTES >> 30} GiB. "
            f"Use a smaller {option('radius')}, or a part of the graph."
        )


@kernel
def _unite_lists(
    edge_starts: Indices,
    neighbours: Indices32,
    starts: Indices,
    ones: Indices32,
    seen: Indices,
    new_starts: Indices,
    new_ones: Indices32,
) -> None:
    count = 0
    for centre in range(len(seen)):
        for neighbour in neighbours[edge_starts[centre] : edge_starts[centre + 1]]:
            for vertex in ones[starts[neighbour] : starts[neighbour + 1]]:
                if seen[vertex] != centre:
                    seen[vertex], new_ones[count] = centre, vertex
                    count += 1
        new_starts[centre + 1] = count


@kernel
def _unite_bits(edge_starts: Indices, neighbours: Indices32, words: Words, united: Words) -> None:
    for centre in range(len(words)):
        for edge in range(edge_starts[centre], edge_starts[centre + 1]):
            for i in range(words.shape[1]):
                united[centre, i] |= words[neighbours[edge], i]
