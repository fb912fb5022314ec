"""Numbers, points and names as people read them."""

import html
import json
import math
from collections.abc import Iterable, Mapping
from decimal import Decimal
from fractions import Fraction

LARGEST_IN_FULL = 10**24 - 1  # A larger count is shown by its size.
ANSWERS = {True: "yes", False: "no", None: "unknown"}
_UNITS = (("years", 31_557_600), ("days", 86_400), ("h", 3600), ("min", 60))


class ShownAsText:
    """A result that Jupyter shows as its `repr`, with users' names kept as text."""

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(repr(self))}</pre>"


def exact_text(value: int | Fraction) -> str:
    """Write a number exactly: as a decimal if it has one, and as p/q if not."""
    top, bottom = value.numerator, value.denominator
    if bottom == 1:
        return str(Decimal(top))  # `str` of an int refuses more than 4,300 digits.
    places = bottom.bit_length()
    scaled, rest = divmod(top * 10**places, bottom)
    if rest:
        return f"{Decimal(top)}/{Decimal(bottom)}"
    sign, digits, _ = Decimal(scaled).as_tuple()
    return f"{Decimal((sign, digits, -places)):f}".rstrip("0")


def count_text(count: int | float) -> str:
    """Write a count with its thousands apart, or by its size if it is too long to read."""
    if count == math.inf:
        return "infinite"
    return f"{count:,}" if count <= LARGEST_IN_FULL else f"about {Decimal(count):.4e}"


def span_text(lower: int | float, upper: int | float) -> str:
    """Write "3" or "3 to 5"."""
    return count_text(lower) if lower == upper else f"{count_text(lower)} to {count_text(upper)}"


def counted(count: int, noun: str, plural: str = "") -> str:
    """Write "1 point" or "1,200 points"."""
    return f"{count_text(count)} {noun if count == 1 else plural or noun + 's'}"


def superscript(power: int) -> str:
    """Write an exponent in raised digits."""
    return str(power).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))


def name_text(point: object) -> str:
    """Write a name or coordinates, with control characters escaped so that they stay text."""
    if isinstance(point, tuple):
        return f"({names_text(point)})"
    if type(point) is int or isinstance(point, Fraction):
        return exact_text(point)
    text = str(point)
    return text if text and text.isprintable() and "," not in text else repr(text)


def names_text(points: Iterable[object], most: int = 64) -> str:
    """Write a list of points, cut short after `most`."""
    points = list(points)
    shown = ", ".join(map(name_text, points[:most]))
    return shown if len(points) <= most else f"{shown}, … ({len(points):,} in all)"


def duration(seconds: float) -> str:
    """Write a time span in a unit that suits it."""
    for unit, length in _UNITS:
        if seconds >= 2 * length:
            return f"{seconds / length:,.0f} {unit}"
    return f"{seconds:.0f} s"


def json_text(value: object) -> str:
    """Write one line of JSON in which numbers are exact and infinity is "inf"."""
    if type(value) is int:
        return exact_text(value)  # `json` refuses more than 4,300 digits.
    if isinstance(value, Mapping):
        pairs = (f"{json.dumps(str(key))}: {json_text(item)}" for key, item in value.items())
        return "{" + ", ".join(pairs) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(json_text, value)) + "]"
    return json.dumps(_json_scalar(value))


def _json_scalar(value: object) -> object:
    if isinstance(value, Fraction):
        # A float stands for the decimal that it prints as; any other number is written as text.
        text = exact_text(value)
        near = math.inf if "/" in text else float(text)
        return near if math.isfinite(near) and Fraction(repr(near)) == value else text
    if isinstance(value, float) and not math.isfinite(value):
        return str(value)
    return value if isinstance(value, str | int | float | None) else str(value)
