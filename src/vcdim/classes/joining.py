"""The unions, or the intersections, of rows of bits."""

import numpy as np

from vcdim.compiled.rows import PackedRows
from vcdim.core.arrays import Words
from vcdim.core.clock import tick
from vcdim.core.errors import TooLarge

_JOINS: dict[str, np.ufunc] = {"unions": np.bitwise_or, "intersections": np.bitwise_and}

MOST_WORK = 1 << 32  # Pairs of members, times the 64-bit words in each.
MOST_WORDS = 1 << 26  # In a result.
_BLOCK_WORDS = 1 << 18


def join_all(name: str, parts: list[PackedRows]) -> PackedRows:
    """Give the "unions" or the "intersections" of one row of each part."""
    words = parts[0].words
    for part in parts[1:]:
        words = _joined(_JOINS[name], words, part.words, words[:0])
    return PackedRows(words, parts[0].width)


def folded(name: str, rows: PackedRows, k: int) -> PackedRows:
    """Give the joins of k rows, which need not differ."""
    found, old = rows.words, 0
    for _ in range(k - 1):
        # Only rows that the last round added can give new ones.
        found, old = _joined(_JOINS[name], found[old:], rows.words, found), len(found)
        if old == len(found):
            break
    return PackedRows(found, rows.width)


def _joined(join: np.ufunc, left: Words, right: Words, found: Words) -> Words:
    """Add to `found`, in order, each new join of a row of `left` with a row of `right`."""
    pairs, size = len(left) * len(right), found.shape[1]
    if pairs * size > MOST_WORK:
        raise TooLarge(
            f"joining {pairs:,} pairs of members is past the limit of {MOST_WORK // size:,} for "
            "this many points. Use fewer points or members."
        )
    step = max(_BLOCK_WORDS // max(right.size, 1), 1)
    blocks, waiting = [found], 0
    for start in range(0, len(left), step):
        tick("Joining members", start / len(left))
        block = join(left[start : start + step, None], right)
        blocks.append(_distinct(block.reshape(len(block) * len(right), size)))
        waiting += blocks[-1].size
        if waiting >= blocks[0].size or start + step >= len(left):
            blocks, waiting = [_distinct(np.concatenate(blocks))], 0
            if blocks[0].size > MOST_WORDS:
                raise TooLarge(
                    f"the result has more than {MOST_WORDS // size:,} members, the limit for this "
                    "many points. Use fewer points or members."
                )
    return blocks[0]


def _distinct(words: Words) -> Words:
    return words[PackedRows(words, 64 * words.shape[1]).first_rows()]
