"""What a user may say about a file."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from numbers import Real
from typing import Any, Literal, get_args
from unicodedata import normalize

from vcdim.classes.graph_balls import Radius, check_radius
from vcdim.core.arguments import option
from vcdim.core.errors import InputError

Kind = Literal["matrix", "graph", "adjacency", "sets", "pairs"]
Threshold = float | Literal["nonzero"]
Columns = str | Sequence[str | int]
BlankLines = Literal["skip", "empty"]
DecimalMark = Literal[".", ","]

KINDS: tuple[Kind, ...] = get_args(Kind)
# What each row does.
MEANINGS: dict[Kind, str] = {
    "matrix": "holds one hypothesis's labels or scores",
    "graph": "joins two vertices of one kind",
    "adjacency": "lists a vertex, then its neighbours",
    "sets": "lists a set's items",
    "pairs": "pairs things of two kinds, such as a basket and an item or a user and a film",
}
_CHOICES = {"kind": KINDS, "blank_lines": get_args(BlankLines), "decimal": get_args(DecimalMark)}


@dataclass(frozen=True)
class Options:
    """The keywords of `read`, which documents them. `None` leaves the matter to the file."""

    kind: Kind | None = None
    closed: bool = True
    directed: bool | None = None
    radius: Radius | None = None
    transpose: bool = False
    header: bool | None = None
    footer: bool | None = None
    row_names: bool | None = None
    columns: Columns | None = None
    threshold: Threshold | None = None
    drop_missing: bool = False
    exact_names: bool = False
    blank_lines: BlankLines | None = None
    separator: str | None = None
    decimal: DecimalMark | None = None
    encoding: str | None = None
    sheet: str | None = None

    def __post_init__(self) -> None:
        for name, choices in _CHOICES.items():
            if (value := getattr(self, name)) not in (None, *choices):
                raise InputError(f"{name} must be one of {choices}, but it is {value!r}.")
        if self.radius is not None:
            check_radius(self.radius, self.closed)
        cut = self.threshold
        if cut not in (None, "nonzero") and not (isinstance(cut, Real) and math.isfinite(cut)):
            raise InputError(f"the threshold must be a number or 'nonzero', but it is {cut!r}.")
        mark = self.separator
        if mark is not None and (not mark or not set(mark).isdisjoint('"\r\n')):
            raise InputError(f"the separator must be text such as ';' or '::', not {mark!r}.")

    @classmethod
    def among(cls, arguments: Mapping[str, Any]) -> "Options":
        """Pick the options out of a function's arguments."""
        return cls(**{f.name: arguments[f.name] for f in fields(cls) if f.name in arguments})

    def given(self) -> dict[str, object]:
        """Give the keywords that differ from their defaults."""
        values = ((field, getattr(self, field.name)) for field in fields(self))
        return {field.name: value for field, value in values if value != field.default}

    def column_keys(self) -> list[str]:
        """List the columns asked for, each a name or an index."""
        keys = self.columns.split(",") if isinstance(self.columns, str) else self.columns
        return [] if keys is None else [normalize("NFC", str(key).strip()) for key in keys]


def yes_or_no(keyword: str) -> str:
    """Name both settings of a switch."""
    return f"{option(keyword, True)} or {option(keyword, False)}"


def as_kind(kind: Kind) -> str:
    return option("kind", kind)


def kinds_advice(*kinds: Kind) -> str:
    """Name each kind only with its meaning, so that the advice leads to no misreading."""
    return f"Pass {'; '.join(f'{as_kind(k)} if each row {MEANINGS[k]}' for k in kinds)}."
