"""Merging the rows of a cell that the live candidates cannot tell apart.

The counts then count distinct rows. In a clustered graph this prunes more than anything else.
"""

from typing import Any

from vcdim.compiled.bits import lowest_bit
from vcdim.compiled.jit import part
from vcdim.compiled.lanes import LANES, Memory, from_bits, load, spread, store
from vcdim.search.shattering.node import HEIGHT, SIZE, Node, mask_of, matrix_of

_MIX = 0x9E3779B1
_SKIPPED = 512  # Cells to leave unmerged once merging stops paying,
_MOST_CREDIT = 8  # which takes up to this many poor merges after a run of good ones.


@part
def _merge_equal_rows(memory: Memory, node: Node, cell: int) -> Any:
    """Keep one of each kind of row in the cell's mask, and give how many rows went."""
    height, matrix, mask = memory[cell + HEIGHT], matrix_of(node, cell), mask_of(memory, node, cell)
    words, stride, rows = node.words, node.stride, 32 * height
    slots, shift = 128, 25
    while slots < 4 * rows:
        slots, shift = 2 * slots, shift - 1
    table = node.top
    codes = table + slots
    by_row = codes + rows  # Word i of a row is at `by_row + i * rows + row`.
    for at in range(table, codes, LANES):
        store(memory, at, spread(0))
    gone = 0
    for w in range(height):
        for first in range(0, 32, LANES):
            code = spread(0)
            for i in range(words):
                word, live = spread(0), memory[node.live + i]
                while live:
                    column = memory[matrix + w * stride + 32 * i + lowest_bit(live)]
                    word |= from_bits(column >> first) & spread(live & -live)
                    live &= live - 1
                store(memory, by_row + i * rows + 32 * w + first, word)
                code = (code ^ code >> spread(15) ^ word) * spread(_MIX)
            store(memory, codes + 32 * w + first, code)
        kept = left = memory[mask + w]
        while left:
            row, bit = 32 * w + lowest_bit(left), left & -left
            left ^= bit
            slot = memory[codes + row] >> shift
            while memory[table + slot]:
                other, i = memory[table + slot] - 1, 0
                mine, theirs = by_row + row, by_row + other
                while i < words and memory[mine + i * rows] == memory[theirs + i * rows]:
                    i += 1
                if i == words:
                    kept, gone = kept ^ bit, gone + 1
                    break
                slot = (slot + 1) & (slots - 1)
            memory[table + slot] = row + 1
        if kept != memory[mask + w]:
            memory[mask + w] = kept
            for at in range(matrix + w * stride, matrix + (w + 1) * stride, LANES):
                store(memory, at, load(memory, at) & spread(kept))
    memory[cell + SIZE] -= gone
    node.work += height * (300 + 2 * stride)
    return gone


@part
def merge_if_it_pays(memory: Memory, node: Node, cell: int) -> None:
    """Merge while that removes many rows at this depth; otherwise try only now and then."""
    if node.merge_delay > 0:
        node.merge_delay -= 1
    elif 4 * _merge_equal_rows(memory, node, cell) > memory[cell + SIZE]:
        node.merge_delay = max(node.merge_delay - 1, -_MOST_CREDIT)
    else:
        node.merge_delay = node.merge_delay + 1 if node.merge_delay < 0 else _SKIPPED
