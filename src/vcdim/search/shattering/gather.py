"""Copying a child's matrices out of its parent's: some of the columns, and some of the rows.

The rows are squeezed out of each column 64 at a time. So the parent keeps a second, zipped copy of
each matrix, in which words 2i and 2i + 1 of a column lie side by side.
"""

from typing import Any

import numpy as np

from vcdim.compiled.bits import extract, popcount
from vcdim.compiled.jit import inline, part
from vcdim.compiled.lanes import (
    LANES,
    Memory,
    load,
    load_long,
    spread,
    store,
    store_long,
    store_zipped,
)
from vcdim.search.shattering.node import Node, padded

_ENTRY = 3  # Words in the list: where 64 zipped rows start, and which of them to keep.


@part
def zip_words(memory: Memory, matrix: int, height: int, stride: int, to: int) -> None:
    for line in range(0, height * stride, 2 * stride):
        for first in range(0, stride, LANES):
            at = matrix + line + first
            store_zipped(memory, to + line + 2 * first, load(memory, at), load(memory, at + stride))


@inline
def list_rows(memory: Memory, end: int, line: int, rows: int) -> Any:
    """Add some of the 64 rows at `line` to a list, at most 32 to an entry, and give its new end."""
    high = rows & (-1 << 32) if popcount(rows) > 32 else 0
    memory[end], memory[end + _ENTRY] = line, line
    store_long(memory, end + 1, rows ^ high)
    store_long(memory, end + _ENTRY + 1, high)
    return end + (2 * _ENTRY if high else _ENTRY if rows else 0)


@inline
def _squeeze(memory: Memory, line: int, source: int, rows: int) -> Any:
    return np.int64(extract(load_long(memory, line + 2 * memory[source]), rows))


@inline
def _squeeze_four(memory: Memory, line: int, sources: int, rows: int, to: int) -> None:
    memory[to] = _squeeze(memory, line, sources, rows)
    memory[to + 1] = _squeeze(memory, line, sources + 1, rows)
    memory[to + 2] = _squeeze(memory, line, sources + 2, rows)
    memory[to + 3] = _squeeze(memory, line, sources + 3, rows)


@part
def gather(memory: Memory, start: int, end: int, node: Node, to: int) -> None:
    """Copy the node's columns on the rows listed from `start` to `end`.

    This may overwrite one line after the copy, and all that follows the list.
    """
    stride = node.stride
    squeezed = to if end == start + _ENTRY else padded(end)  # A line for each entry.
    for first in range(0, node.count, 8):
        sources, at, entry = node.sources + first, squeezed + first, start
        while entry < end:
            line, rows = memory[entry], load_long(memory, entry + 1)
            _squeeze_four(memory, line, sources, rows, at)
            _squeeze_four(memory, line, sources + 4, rows, at + 4)
            at, entry = at + stride, entry + _ENTRY
    node.work += (end - start) * node.count >> 1
    if squeezed == to:
        return
    # Join the short words into full ones, with no branch for the processor to guess.
    for first in range(0, stride, LANES):
        word, filled = spread(0), 0
        line, at, entry = to + first, squeezed + first, start
        while entry < end:
            bits = load(memory, at)
            word |= bits << spread(filled)
            store(memory, line, word)
            spilt = bits >> spread(1) >> spread(31 - filled)
            filled += popcount(load_long(memory, entry + 1))
            full = -(filled >> 5)
            word = word & ~spread(full) | spilt
            line, filled = line + (stride & full), filled & 31
            at, entry = at + stride, entry + _ENTRY
        store(memory, line, word)
