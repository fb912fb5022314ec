"""Exact numbers, one at a time and in arrays.

An array stays an array of machine numbers where it can: floats of one width are ordered as the
decimals that they print as. Any other array holds ints, Fractions and Decimals, which Python
compares exactly.
"""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from decimal import Decimal, InvalidOperation
from fractions import Fraction
from functools import lru_cache
from numbers import Rational
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vcdim.core.clock import off_clock
from vcdim.core.errors import InputError, TooLarge

Exact = int | Fraction
Point = tuple[Exact, ...]  # Its coordinates; or a member's parameters.
Numbers = NDArray[Any]
Place = Callable[[int], str]

MOST_DIGITS = 10_000  # Of a decimal, on either side of its point.
ROUNDING = 2.0**-52  # Twice the relative error of one operation on floats.
_WHOLE = 2**53  # Up to here, a whole float prints as itself.
_RATIO = re.compile(r"\s*([+-]?\d{1,4000})\s*/\s*(\d{1,4000})\s*")


def exact(value: Any, place: str = "a coordinate") -> Exact:
    """An int, Fraction or Decimal is itself; text and floats are the decimals that they show."""
    if type(value) is int:
        return value
    if type(value) is float and value - value == 0:
        return _exact_float(value)
    number = _comparable(value, lambda: place)
    ratio = Fraction(number) if isinstance(number, Decimal) else number
    return ratio.numerator if ratio.denominator == 1 else ratio


@lru_cache(maxsize=1 << 14)
def _exact_float(value: float) -> Exact:
    top, bottom = Decimal(repr(value)).as_integer_ratio()
    return top if bottom == 1 else Fraction(top, bottom)


def _comparable(value: Any, place: Callable[[], str]) -> Exact | Decimal:
    number: Decimal | None = None
    if isinstance(value, str):
        try:
            number = None if "_" in value else Decimal(value)
        except InvalidOperation:
            if (ratio := _RATIO.fullmatch(value)) and int(ratio[2]):
                return Fraction(int(ratio[1]), int(ratio[2]))
    elif isinstance(value, float):
        number = Decimal(float.__repr__(value))
    elif isinstance(value, np.floating):
        number = Decimal(np.format_float_scientific(value))
    elif type(value) is Fraction:
        return value
    elif isinstance(value, int | np.integer | np.bool_) and not isinstance(value, np.timedelta64):
        return int(value)
    elif isinstance(value, Decimal):
        number = value
    elif isinstance(value, Rational) and not isinstance(value, np.generic):
        return Fraction(int(value.numerator), int(value.denominator))
    if number is None or not number.is_finite():
        found = "empty" if value is None else f"{str(value)[:40]!r}"
        raise InputError(
            f"{place()} must be a finite number, but it is {found}. Correct it or drop the point."
        )
    if abs(number.adjusted()) > MOST_DIGITS or len(str(number)) > 2 * MOST_DIGITS:
        raise TooLarge(
            f"{place()} is {str(value)[:40]}, past the limit of {MOST_DIGITS:,} digits on either "
            "side of the point. Rescale the coordinates."
        )
    return number


def as_numbers(values: Sequence[Any] | Numbers, place: Place) -> Numbers:
    """Check one coordinate of every point, and copy it. `place` words a row, for errors."""
    if isinstance(values, np.ndarray) and values.dtype.kind in "OU":
        values = values.tolist()
    array = values if isinstance(values, np.ndarray) else _machine_array(values)
    if array is not None:
        if array.dtype.kind in "bi" or (array.dtype.kind == "u" and array.max(initial=0) < 2**63):
            return array.astype(np.int64)
        if array.dtype.char in "efd" and np.isfinite(array).all():
            return np.asarray(array + array.dtype.type(0))  # This turns -0.0 into 0.0.
    row = 0

    def here() -> str:
        return place(row)

    numbers = np.empty(len(values), object)
    for row, value in enumerate(values):
        numbers[row] = _comparable(value, here)
    return numbers


def _machine_array(values: Sequence[Any]) -> Numbers | None:
    """Convert in bulk, unless that would round."""
    kinds = set(map(type, values))
    with suppress(OverflowError):
        if kinds <= {int, bool, np.int64}:
            return np.array(values, np.int64)
        if len(kinds) == 1 and isinstance(values[0], float | np.number):
            return np.array(values)
        if kinds <= {int, float, np.int64, np.float64}:
            array = np.array(values, np.float64)
            return array if np.abs(array).max() < _WHOLE else None
    return None


def from_text(texts: Any, place: Place) -> Numbers:
    """Convert a Polars series of decimal text, in bulk where machine numbers lose nothing."""
    with off_clock:
        import polars as pl

    texts = texts.str.strip_chars()
    if not (whole := texts.cast(pl.Int64, strict=False)).has_nulls():
        return as_numbers(whole.to_numpy(), place)
    floats = texts.cast(pl.Float64, strict=False)
    # A float keeps any 15 digits, unless it is near the end of its range.
    short = (texts.str.len_bytes() <= 15) & ~texts.str.contains(r"[eE][+-]?\d{3}")
    if not floats.has_nulls():
        rest = ~short
        long, printed = texts.filter(rest), floats.filter(rest).cast(pl.String)
        odd = long != printed
        pairs = zip(long.filter(odd), printed.filter(odd), strict=True)
        with suppress(InvalidOperation):
            if all(Decimal(written) == Decimal(shown) for written, shown in pairs):
                return as_numbers(floats.to_numpy(), place)
        plain = (texts.str.len_bytes() <= 100) & ~texts.str.contains(r"[eE][+-]?\d{4}")
        if (plain & floats.is_finite()).all():  # No cell needs a check of its own.
            return np.fromiter(map(Decimal, texts.to_list()), object, len(texts))
    return as_numbers(texts.to_list(), place)


def nearest_floats(numbers: Numbers) -> NDArray[np.float64]:
    """Round each number to the nearest float, or to infinity."""
    if numbers.dtype in (np.int64, np.float64):
        return numbers.astype(np.float64)
    if numbers.dtype != object:
        return numbers.astype(str).astype(np.float64)
    return np.fromiter(map(nearest_float, numbers), np.float64, len(numbers))


def scaled_floats(numbers: Sequence[Exact]) -> NDArray[np.float64]:
    """Divide the numbers by the largest size among them, and round each to the nearest float."""
    largest = max(max(numbers), -min(numbers)) or 1
    return np.array([float(number / largest) for number in numbers])


def nearest_float(number: Exact | Decimal) -> float:
    """Round a number to the nearest float, or to infinity."""
    try:
        return float(number)
    except OverflowError:
        return np.inf if number > 0 else -np.inf


def whole_multiples(arrays: list[Numbers]) -> list[Numbers] | None:
    """Multiply all the numbers by one factor to get int64, if they are ints or short decimals."""
    if all(array.dtype == np.int64 for array in arrays):
        return arrays
    if any(array.dtype not in (np.int64, np.float64) for array in arrays):
        return None
    floats = np.array(arrays, np.float64)
    largest = float(np.abs(floats).max(initial=0))
    scale = next((10**p for p in range(22, -1, -1) if largest * 10**p < 1e15), None)
    # A float that is nearest to a decimal of at most 15 digits prints as that decimal.
    if scale is None or ((whole := np.rint(floats * scale)) / scale != floats).any():
        return None
    integers = whole.astype(np.int64)
    return list(integers // max(np.gcd.reduce(integers, axis=None), 1))


def dense_ranks(numbers: Numbers) -> NDArray[np.int64]:
    """Give each number the count of distinct smaller ones."""
    if not len(numbers):
        return np.zeros(0, np.int64)
    if numbers.dtype == np.int64 and int(numbers.max()) - int(numbers.min()) < 2 * len(numbers):
        offsets = numbers - numbers.min()
        return (np.bincount(offsets) > 0).cumsum()[offsets] - 1  # type: ignore[no-any-return]
    if numbers.dtype == object:
        # Rounding keeps the order, so only numbers that round alike need an exact comparison.
        ranks = dense_ranks(nearest_floats(numbers))
        shared = (np.bincount(ranks)[ranks] > 1).nonzero()[0]
        shared = shared[ranks[shared].argsort()]
        finer = np.zeros(len(numbers), np.int64)
        finer[shared] = _ranks_in_order(numbers[shared], numbers[shared].argsort(kind="stable"))
        return dense_ranks(ranks * len(numbers) + finer)
    return _ranks_in_order(numbers, numbers.argsort())


def _ranks_in_order(numbers: Numbers, order: NDArray[np.int64]) -> NDArray[np.int64]:
    ordered = numbers[order]
    ranks = np.zeros(len(numbers), np.int64)
    ranks[order[1:]] = (ordered[1:] != ordered[:-1]).cumsum()
    return ranks


def as_stored(value: Any, numbers: Numbers) -> Any:
    """Give what `numbers.tolist()` would hold for this value, or `None` if it cannot hold it."""
    if numbers.dtype.char == "d" and isinstance(value, float):
        return value
    number = exact(value)
    if numbers.dtype.kind != "f":
        return number
    with np.errstate(over="ignore"):
        stored = numbers.dtype.type(nearest_float(number))
    return stored.item() if np.isfinite(stored) and exact(stored) == number else None
