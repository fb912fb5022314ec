"""The ways to write labels: 0/1, booleans, -1/+1, and words for them in text."""

from collections.abc import Callable, Iterable
from numbers import Number
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vcdim.core.errors import InputError

Labelling = tuple[int, ...]  # A 0 or a 1 for each of some points.

# In lower case, as a file or a person at a prompt may write them.
WORDS = dict.fromkeys(("1", "+1", "+", "true", "t", "yes", "y"), 1) | dict.fromkeys(
    ("0", "-1", "-", "false", "f", "no", "n"), 0
)
MANY_LABELS = (
    "With more than two labels, compare each row with the true labels first, as in "
    "`predictions == truth`."
)
_NUMBERS = (Number, np.bool_)
_BITS: dict[Any, int] = {0: 0, 1: 1, -1: 0}


def as_bit(value: Any, what: str = "a label") -> int:
    """Turn one label into 0 or 1."""
    if (type(value) is int or isinstance(value, _NUMBERS)) and value in _BITS:
        return _BITS[value]
    raise InputError(f"{what} must be 0 or 1, or -1 or +1, but it is {value!r}.")


def as_bits(
    values: NDArray[Any], what: str, place: Callable[..., str], advice: str = ""
) -> NDArray[np.bool_]:
    """Give where `values` is 1. `place` words an index of `values`, for the error message."""
    if values.dtype == np.bool_:
        return values
    if values.dtype == object:  # A missing value of pandas refuses to be compared.
        plain = np.frompyfunc(lambda x: x if isinstance(x, _NUMBERS) else None, 1, 1)(values)
    else:
        plain = values
    ones: NDArray[np.bool_] = plain == 1
    zeros = plain == 0
    if np.count_nonzero(ones) + np.count_nonzero(zeros) == values.size:
        return ones
    minus = plain == -1

    def first(mask: NDArray[np.bool_]) -> tuple[int, ...]:
        return tuple(map(int, np.unravel_index(mask.argmax(), mask.shape)))

    if (other := ~(ones | zeros | minus)).any():
        found = np.asarray(values[first(other)]).tolist()
        is_whole_float = isinstance(found, float) and found.is_integer()
        if advice and (isinstance(found, str | int) or is_whole_float):
            advice = f"{MANY_LABELS} {advice}"
        raise InputError(
            f"{what} must hold only 0 and 1, or only -1 and +1, but {place(*first(other))} "
            f"is {found!r}. {advice}".rstrip()
        )
    if zeros.any():
        raise InputError(
            f"{what} cannot mix -1 with 0, but {place(*first(minus))} is -1 and "
            f"{place(*first(zeros))} is 0. Use only 0 and 1, or only -1 and +1."
        )
    return ones


def as_labels(labels: Any, count: int) -> NDArray[np.bool_]:
    """Check that there is one label for each of `count` points, and give them as booleans."""
    values = np.asarray(labels if hasattr(labels, "__array__") else list(labels))
    if values.shape != (count,):
        raise InputError(
            f"there must be one label for each of the {count:,} points, "
            f"but the labels have shape {values.shape}."
        )
    return as_bits(values, "labels", "label {}".format)


def labelling(size: int, ones: Iterable[Any]) -> Labelling:
    """Make the labelling of `size` points that is 1 at these positions."""
    labels = [0] * size
    for position in ones:
        labels[position] = 1
    return tuple(labels)


def bits_text(labels: Iterable[int]) -> str:
    """Write a labelling as digits, the first point leftmost."""
    return "".join("01"[label] for label in labels)
