"""Finding equal rows."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from vcdim.compiled.jit import kernel

_MIX = np.uint64(0x9E3779B97F4A7C15)


@kernel
def mark_first_rows(
    starts: NDArray[np.int64],
    values: NDArray[Any],
    codes: NDArray[np.uint32],
    table: NDArray[np.int32],
    first: NDArray[np.bool_],
) -> None:
    """Mark each row, `values[starts[i]:starts[i + 1]]`, that equals no earlier row.

    `table` is zeroed scratch whose length is a power of two above the number of rows.
    """
    # With all the codes at hand, the processor can wait for several places of the table at once.
    for row in range(len(codes)):
        code = np.uint64(starts[row + 1] - starts[row])
        for i in range(starts[row], starts[row + 1]):
            code = (code + np.uint64(values[i])) * _MIX
            code ^= code >> np.uint64(29)
        codes[row] = (code * _MIX) >> np.uint64(32)
    mask = len(table) - 1
    for row in range(len(codes)):
        start, length = starts[row], starts[row + 1] - starts[row]
        slot = np.int64(codes[row]) & mask
        while table[slot]:
            other = table[slot] - 1
            if codes[other] == codes[row] and starts[other + 1] - starts[other] == length:
                i = 0
                while i < length and values[starts[other] + i] == values[start + i]:
                    i += 1
                if i == length:
                    break
            slot = (slot + 1) & mask
        first[row] = table[slot] == 0
        if first[row]:
            table[slot] = row + 1


def first_rows(starts: NDArray[np.int64], values: NDArray[Any]) -> NDArray[np.int64]:
    """List the rows, `values[starts[i]:starts[i + 1]]`, that equal no earlier row."""
    count = len(starts) - 1
    first = np.empty(count, np.bool_)
    table = np.zeros(2 << count.bit_length(), np.int32)
    mark_first_rows(starts, values, np.empty(count, np.uint32), table, first)
    return first.nonzero()[0]
