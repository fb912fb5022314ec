"""nauty's graph6 and sparse6: one graph a line."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby, islice
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from vcdim.compiled.rows import PackedRows
from vcdim.core.arrays import Bools
from vcdim.core.text import counted
from vcdim.io.options import Options
from vcdim.io.reading import Reading, graph, graph_phrases
from vcdim.io.source_file import SourceFile

MOST_SPARSE6_VERTICES = 2_000_000  # NetworkX keeps a dictionary for each.
_DIGITS = bytes(range(63, 127))  # Six bits each.
_SMALL_ORDERS = {bytes([63 + order]) for order in range(1, 33)}  # Their sets fit in 32 bits.
_BATCH, FEWEST_IN_A_BATCH = 8192, 32


class SmallGraphs(NamedTuple):
    """Graphs of one order, from consecutive lines. A row has a graph's neighbourhoods as bits."""

    file: str
    options: Options
    first_line: int
    graph6: list[str]
    neighbourhoods: NDArray[np.uint32]

    def phrases(self, line: object, arcs: int) -> tuple[str, ...]:
        """Say how one of them was read."""
        order = self.neighbourhoods.shape[1]
        return graph_phrases(f"graph6 on line {line}", order, arcs, False, self.options)


def load(file: SourceFile) -> Iterator[Reading]:
    """Yield each graph, with its vertices numbered from 0."""
    return _one_by_one(file, file.lines(), 1)


def load_in_batches(file: SourceFile) -> Iterator[Reading | SmallGraphs]:
    """`load`, but with each long run of small graphs of one order decoded at once."""
    number = 1
    for start, alike in groupby(file.lines(), itemgetter(slice(1))):
        while lines := list(islice(alike, _BATCH if start in _SMALL_ORDERS else 1)):
            many = len(lines) >= FEWEST_IN_A_BATCH
            if many and (sets := _small(lines, file.options.closed)) is not None:
                texts = b"\n".join(lines).decode().split("\n")
                yield SmallGraphs(file.name, file.options, number, texts, sets)
            else:
                yield from _one_by_one(file, lines, number)
            number += len(lines)


def _small(lines: list[bytes], closed: bool) -> NDArray[np.uint32] | None:
    """Decode lines with one first character; `None` unless all are proper."""
    order = lines[0][0] - 63
    if set(map(len, lines)) != {1 + _length(order)}:
        return None
    digits = np.frombuffer(b"".join(lines), np.uint8).reshape(len(lines), -1)[:, 1:] - np.uint8(63)
    if (digits > 63).any():
        return None
    sets = np.zeros((order, len(lines)), np.uint32)
    sets |= (closed << np.arange(order, dtype=np.uint32))[:, None]
    by_digit = np.array(digits.T, np.uint32, order="C")
    for at, (u, v) in enumerate(np.argwhere(_below_diagonal(order)).tolist()):
        edge = by_digit[at // 6] >> 5 - at % 6 & 1
        sets[u] |= edge << v
        sets[v] |= edge << u
    return np.array(sets.T, order="C")


def _one_by_one(file: SourceFile, lines: Iterable[bytes], first: int) -> Iterator[Reading]:
    for number, line in enumerate(lines, first):
        if not (line := line.strip().removeprefix(b">>graph6<<").removeprefix(b">>sparse6<<")):
            continue
        place, digits = f"line {number}", line.removeprefix(b":")
        if stray := digits.translate(None, _DIGITS):
            cause = f"{chr(stray[0])!r} does not occur in graph6 or sparse6. Correct the line."
            raise file.error(cause, place)
        count, digits = _size(digits)
        if line.startswith(b":"):
            yield _sparse6(file, line, count, place)._replace(graph6=line.decode())
            continue
        if len(digits) != (needed := _length(count)):
            raise file.error(
                f"a graph of {count:,} vertices takes {counted(needed, 'character')} after its "
                f"size, but this has {len(digits):,}. Copy the file again.",
                place,
            )
        file.check_size(count * count)
        yield _graph6(digits, count, place, file.options)._replace(graph6=line.decode())


def _length(count: int) -> int:
    """Count the characters that hold the edges among so many vertices."""
    return (count * (count - 1) // 2 + 5) // 6


def _size(digits: bytes) -> tuple[int, bytes]:
    start, end = (2, 8) if digits[:2] == b"~~" else (1, 4) if digits[:1] == b"~" else (0, 1)
    count = 0
    for digit in digits[start:end].ljust(end - start, b"~"):
        count = count << 6 | digit - 63
    return count, digits[end:]


@lru_cache(maxsize=1)
def _below_diagonal(count: int) -> Bools:
    return np.tri(count, k=-1, dtype=np.bool_)


def _graph6(digits: bytes, count: int, place: str, options: Options) -> Reading:
    # The digits are the adjacency matrix itself, so no graph object need be built.
    values = np.frombuffer(digits, np.uint8) - np.uint8(63)
    bits = np.unpackbits(values[:, None], axis=1)[:, 2:].ravel()[: count * (count - 1) // 2]
    matrix = np.zeros((count, count), np.bool_)
    matrix[_below_diagonal(count)] = bits
    matrix = matrix | matrix.T
    matrix.flat[:: count + 1] = options.closed
    arcs = 2 * int(np.count_nonzero(bits))
    phrases = graph_phrases(f"graph6 on {place}", count, arcs, False, options)
    return Reading(PackedRows.of(matrix), None, None, phrases)


def _sparse6(file: SourceFile, line: bytes, count: int, place: str) -> Reading:
    import networkx

    file.check_count(count, MOST_SPARSE6_VERTICES, f"vertices on {place}", "Save an edge list.")
    ends = np.array(list(networkx.from_sparse6_bytes(line).edges()), np.int64).reshape(-1, 2)
    return graph(file, f"sparse6 on {place}", ends.T, range(count))


def fits(start: bytes) -> bool:
    """Say whether a file starts with the right characters, in a line of the right length."""
    if not re.fullmatch(rb"(?:>>\w+6<<)?(?::?[?-~]+\r?\n?)++", start):
        return False
    count = start[0] - 63  # Unless a longer form follows, this fixes the length of the line.
    return start[0] in b":>~" or len(start.split()[0]) == 1 + _length(count)
