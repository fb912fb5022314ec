"""The search for a complete mistake tree of a given depth.

A set of rows has a tree of depth k if some point splits it into two sets that have trees of depth
k - 1. Each needs 2^(k-1) rows, so only even splits are tried: the evenest first, and its smaller
side first, as that is the likelier to fail. A side that lies inside one that failed fails too.
Sets that failed are remembered, since the same questions in another order lead to the same set.
"""

import numpy as np

from vcdim.compiled.bits import FULL, ONE, ZERO, extract, lowest_bit, popcount
from vcdim.compiled.jit import kernel, part
from vcdim.compiled.rows import Rows, pack
from vcdim.core.arrays import Indices, Indices32, Words
from vcdim.core.clock import tick
from vcdim.core.errors import GaveUp

_SLICE = 20_000_000  # Words read before the kernel returns.
_MEMO_SLOTS, _MEMO_ROOM = 1 << 20, 1 << 24  # At most.

_OPEN, _FAILED, _FOUND = 0, 1, 2
# A frame's fields. _NODE numbers the tree's nodes from 1; the children of i are 2i and 2i + 1.
_ROWS, _COLUMNS, _COLUMN, _LABEL, _SIDES_DONE, _DEAD_SIDES, _NODE = range(7)
_LEVEL, _DEPTH, _MEMO_USED, _MEMO_ENTRIES = range(4)


class TreeSearch:
    """Asks of distinct rows, for one depth after another, whether they have a tree that deep."""

    def __init__(self, rows: Rows) -> None:
        by_point = rows.transpose().packed()
        kept = by_point.first_rows()
        count, width = len(rows), len(kept) + 1
        levels, span = max(count.bit_length() - 1, 1), by_point.words.shape[1]
        # Each level holds its own rows, packed close, on the points that split them. Level 0 has
        # one more column, all ones: its side 1 is the root.
        self._cells = np.empty((levels, width * span), np.uint64)
        self._cells[0] = np.append(by_point.words[kept], pack(np.ones((1, count), np.bool_)))
        self._points, self._ones, self._dead = np.empty((3, levels, width), np.int32)
        self._points[0] = np.append(kept, -1)
        self._rows = np.empty((levels, count), np.int32)
        self._rows[0] = np.arange(count)
        self._frames = np.zeros((levels, 7), np.int64)
        self._masks = np.empty((2, span), np.uint64)
        self._state = np.array([0, 0, 1, 0])
        # Clearing the largest memo takes longer than a whole search of a small matrix.
        slots = 16 << (count * width).bit_length()
        self._slots = np.zeros(min(slots, _MEMO_SLOTS), np.int32)
        self._memo = np.empty(min(16 * slots, _MEMO_ROOM), np.int32)

    def find(self, depth: int, briefly: bool = False) -> Indices | None:
        """Give the points of such a tree, level by level, or `None` if there is none.

        The depth is from 1 to log2 of the rows. A brief search raises `GaveUp` after one slice.
        """
        width = self._points.shape[1]
        self._frames[0] = self._rows.shape[1], width, width - 1, 1, 1, 0, 0
        self._ones[0] = 0
        self._state[[_LEVEL, _DEPTH]] = 0, depth
        tree = np.empty(1 << depth, np.int64)
        levels = self._cells, self._points, self._ones, self._dead, self._rows, self._frames
        while True:
            tick(f"Looking for a mistake tree of depth {depth}")
            verdict = _search(*levels, self._masks, self._slots, self._memo, tree, self._state)
            if verdict != _OPEN:
                return tree[1:] if verdict == _FOUND else None
            if briefly:
                raise GaveUp("the search for a mistake tree needs longer")


@part
def _side(cells: Words, column: int, label: int, count: int, mask: Words) -> None:
    """Write into `mask` which of the `count` rows give the column this label."""
    span = (count + 63) >> 6
    flip = ZERO if label else FULL
    for i in range(span):
        mask[i] = cells[column * span + i] ^ flip
    mask[span - 1] &= FULL >> np.uint64(64 * span - count)


@part
def _ones_under(cells: Words, column: int, span: int, mask: Words) -> int:
    if span == 1:
        return popcount(cells[np.uint64(column)] & mask[0])  # type: ignore[no-any-return]
    ones = 0
    for i in range(span):
        ones += popcount(cells[np.uint64(column * span + i)] & mask[np.uint64(i)])
    return ones


@part
def _splitter(cells: Words, columns: int, span: int, mask: Words, size: int, least: int) -> int:
    """Find a column with `least` of the `size` rows under `mask` on each side, or give -1."""
    for column in range(columns):
        if least <= _ones_under(cells, column, span, mask) <= size - least:
            return column
    return -1


@part
def _inside_failed(cells: Words, span: int, mask: Words, dead: Indices32, deaths: int) -> bool:
    """Say whether the rows under `mask` lie inside a side that has failed."""
    for i in range(deaths):
        start, flip = (dead[i] >> 1) * span, FULL if dead[i] & 1 else ZERO
        word = 0
        while word < span and not mask[word] & (cells[start + word] ^ flip):
            word += 1
        if word == span:
            return True
    return False


@part
def _slot(slots: Indices32, memo: Indices32, rows: Indices32, size: int) -> int:
    """Find the slot of these rows, or the free one for them. An entry is size, depth, rows."""
    code = ZERO
    for i in range(size):
        code = (code + np.uint64(rows[i] + 1)) * np.uint64(0x9E3779B97F4A7C15)
    slot = np.int64(code >> np.uint64(40)) & (len(slots) - 1)
    while slots[slot]:
        at, i = slots[slot], 0
        if memo[at] == size:
            while i < size and memo[at + 2 + i] == rows[i]:
                i += 1
            if i == size:
                break
        slot = (slot + 1) & (len(slots) - 1)
    return slot  # type: ignore[return-value]


@part
def _remember(
    slots: Indices32, memo: Indices32, state: Indices, rows: Indices32, size: int, depth: int
) -> None:
    """Note that these rows have no tree of this depth. A full memo starts afresh."""
    if 16 * size > len(memo):
        return
    if state[_MEMO_USED] + size + 2 > len(memo) or 2 * state[_MEMO_ENTRIES] > len(slots):
        for slot in range(len(slots)):
            slots[slot] = 0
        state[_MEMO_USED], state[_MEMO_ENTRIES] = 1, 0
    at = state[_MEMO_USED]
    slots[_slot(slots, memo, rows, size)] = at
    memo[at], memo[at + 1] = size, depth
    for i in range(size):
        memo[at + 2 + i] = rows[i]
    state[_MEMO_USED] += size + 2
    state[_MEMO_ENTRIES] += 1


@part
def _squeeze(cells: Words, column: int, span: int, mask: Words, out: Words, at: int) -> None:
    """Pack a column's bits under `mask` into `out`, from word `at` on."""
    held, used = ZERO, 0
    for i in range(span):
        bits, more = extract(cells[column * span + i], mask[i]), popcount(mask[i])
        held |= bits << np.uint64(used)
        if used + more >= 64:
            out[at] = held
            at += 1
            held = (bits >> ONE) >> np.uint64(63 - used)
        used = (used + more) & 63
    if used:
        out[at] = held


@kernel
def _search(
    cells: Words,
    points: Indices32,
    ones: Indices32,
    dead: Indices32,
    rows: Indices32,
    frames: Indices,
    masks: Words,
    slots: Indices32,
    memo: Indices32,
    tree: Indices,
    state: Indices,
) -> int:
    level, verdict, work = state[_LEVEL], _OPEN, 0
    mask, inner = masks[0], masks[1]
    while level >= 0:
        frame, here = frames[level], cells[level]
        count, columns, depth = frame[_ROWS], frame[_COLUMNS], state[_DEPTH] - level
        span = (count + 63) >> 6
        if verdict == _FAILED:
            dead[level, frame[_DEAD_SIDES]] = 2 * frame[_COLUMN] + frame[_LABEL]
            frame[_DEAD_SIDES] += 1
            frame[_COLUMN] = -1
        elif verdict == _FOUND:
            frame[_SIDES_DONE] += 1
            frame[_LABEL] ^= 1
            if frame[_SIDES_DONE] == 2:
                level -= 1
                continue
        if work > _SLICE:
            state[_LEVEL] = level
            return _OPEN
        work += 64 + columns * (span + 1)

        verdict = _OPEN
        if frame[_COLUMN] < 0:  # Choose the evenest split not yet tried.
            best = 0
            for column in range(columns):
                best = max(best, min(ones[level, column], count - ones[level, column]))
            if best < 1 << depth:
                if level:
                    _remember(slots, memo, state, rows[level], count, depth + 1)
                level, verdict = level - 1, _FAILED
                continue
            column = 0
            while ones[level, column] != best and ones[level, column] != count - best:
                column += 1
            label = 1 if ones[level, column] == best else 0
            ones[level, column] = 0
            _side(here, column, label, count, mask)
            _side(here, column, 1 - label, count, inner)
            if _inside_failed(here, span, mask, dead[level], frame[_DEAD_SIDES]) or _inside_failed(
                here, span, inner, dead[level], frame[_DEAD_SIDES]
            ):
                continue
            frame[_COLUMN], frame[_LABEL], frame[_SIDES_DONE] = column, label, 0
            tree[frame[_NODE]] = points[level, column]

        # The side to try needs a tree of `depth`.
        _side(here, frame[_COLUMN], frame[_LABEL], count, mask)
        node, size = 2 * frame[_NODE] + frame[_LABEL], 0
        for i in range(span):
            size += popcount(mask[i])
        if depth <= 2:  # Two distinct rows always differ somewhere, so one even split is enough.
            column = _splitter(here, columns, span, mask, size, depth)
            verdict = _FAILED if column < 0 else _FOUND
            if column >= 0:
                tree[node] = points[level, column]
                for label in range(2 if depth == 2 else 0):
                    _side(here, column, label, count, inner)
                    half = 0
                    for i in range(span):
                        inner[i] &= mask[i]
                        half += popcount(inner[i])
                    last = _splitter(here, columns, span, inner, half, depth - 1)
                    tree[2 * node + label] = points[level, last]
            continue

        below, at = level + 1, 0
        for i in range(span):
            word = mask[i]
            while word:
                rows[below, at] = rows[level, 64 * i + lowest_bit(word)]
                at += 1
                word &= word - ONE
        entry = slots[_slot(slots, memo, rows[below], size)]
        if entry and memo[entry + 1] <= depth:
            verdict = _FAILED
            continue
        kept, there = 0, cells[below]
        for column in range(columns):
            held = _ones_under(here, column, span, mask)
            if 0 < held < size:
                _squeeze(here, column, span, mask, there, kept * ((size + 63) >> 6))
                points[below, kept], ones[below, kept] = points[level, column], held
                kept += 1
        level, frame = below, frames[below]
        frame[_ROWS], frame[_COLUMNS], frame[_COLUMN] = size, kept, -1
        frame[_DEAD_SIDES], frame[_NODE] = 0, node
    return verdict
