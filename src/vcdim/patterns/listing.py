"""Listing a version space's patterns as a matrix, or refusing to before memory runs out."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import islice

import numpy as np

from vcdim.compiled.rows import MOST_BYTES, MOST_ROWS, PackedRows
from vcdim.core.clock import limited, ticking
from vcdim.core.errors import OutOfTime, TooLarge
from vcdim.core.pool import Pool
from vcdim.core.text import count_text, counted
from vcdim.patterns.bit_matrix import rows_of_blocks
from vcdim.patterns.version_space import VersionSpace, blocks_of
from vcdim.patterns.walk import Walk

_COUNT_SECONDS = 2.0
_ROW_BYTES = 48  # What a finite class spends on each row, beside its bits, to find repeats.


def list_rows(
    space_on: Callable[[Pool], VersionSpace], pool: Pool, most_bytes: int = MOST_BYTES
) -> PackedRows:
    """List the patterns on the pool as bits, or raise `TooLarge`."""
    space, words = space_on(pool), (len(pool) + 63) // 64
    most = min(MOST_ROWS, most_bytes // (8 * words + _ROW_BYTES))
    count = None
    if not isinstance(space, Walk):  # The walk counts by listing.
        with suppress(OutOfTime), limited(_COUNT_SECONDS):
            count = space.count()
        # The whole count may take hours, where that of a part of the pool is already too large.
        size = 8
        while count is None:
            size = min(size + size // 4, len(pool))
            part = space_on(pool.take(range(size))).count()
            if size == len(pool):
                count = part
            elif part > most:
                raise _too_many(f"at least {count_text(part)}", space.size, most_bytes)
        if count > most:
            raise _too_many(count_text(count), space.size, most_bytes)
    # A walk gives one pattern at a time, and no other space has more than `most`.
    rows = rows_of_blocks(islice(blocks_of(space, count), most + 1), space.size)
    if len(rows) > most:
        raise _too_many(f"over {most:,}", space.size, most_bytes)
    return rows


def rows_of_numbers(numbers: Iterable[int], width: int) -> PackedRows:
    """Make a row of each number, whose bit i is column i, in increasing order."""
    words, octets = (width + 63) // 64, bytearray()
    for number in ticking(sorted(ticking(numbers))):
        octets += number.to_bytes(8 * words, "little")
    return PackedRows(np.frombuffer(octets, np.uint64).reshape(-1, words), width)


def _too_many(count: str, size: int, most_bytes: int) -> TooLarge:
    return TooLarge(
        f"there are {count} patterns on these {counted(size, 'point')}, which would take more "
        f"than the limit of {most_bytes / 2**30:g} GiB. Stream them with `iter_patterns` or "
        "`vcdim patterns`, or count them with `count_patterns`."
    )
