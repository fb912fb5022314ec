"""What a user's texts define: the coordinates, the parameters, and three conditions on them."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal

from vcdim.classes.formula.program import Program
from vcdim.classes.formula.slips import refuse_slips
from vcdim.classes.formula.syntax import RESERVED, Parser
from vcdim.classes.formula.translation import translate
from vcdim.core.arguments import option
from vcdim.core.errors import InputError
from vcdim.core.numbers import Exact

_USUAL_COORDINATES = ("x", "y", "z")


@dataclass(frozen=True, eq=False)
class Definition:
    """`rule` labels a point; `allowed` restricts the parameters, and `domain` the points."""

    coordinates: tuple[str, ...]
    parameters: tuple[str, ...]
    rule: Program
    allowed: Program | None
    domain: Program | None

    def label(self, values: Sequence[Exact], point: Sequence[Exact]) -> int:
        """Give the label that the member with these parameters gives to the point."""
        names = dict(zip(self.parameters + self.coordinates, (*values, *point), strict=True))
        return int(self.rule(names))

    @property
    def unknowns(self) -> list[str]:
        """Names for the parameters in a question to the solver."""
        return [f"p{i}" for i in range(len(self.parameters))]

    def allows(self, values: Sequence[Exact]) -> bool:
        """Say whether the parameters meet their condition."""
        return not self.allowed or self.allowed(dict(zip(self.parameters, values, strict=True)))

    def contains(self, point: Sequence[Exact]) -> bool:
        """Say whether the point is in the domain."""
        return not self.domain or self.domain(dict(zip(self.coordinates, point, strict=True)))


def define(
    text: str,
    point: str | Iterable[str] | None,
    parameters: str | None,
    domain: str | None,
    any_names: bool = False,
) -> Definition:
    """Parse and check the arguments of `Formula`."""
    parser = Parser(text, "the formula")
    coordinates = _usual_coordinates(parser.names) if point is None else _coordinates(point)
    rule = translate(parser, coordinates)
    if not any_names:
        refuse_slips(parser, coordinates)
    if not any(name in parser.names for name in coordinates):
        wanted = ", ".join(coordinates) or "x, y, z or x1, x2, …"
        raise parser.error(
            f"it never uses the point ({wanted}). Name its coordinates with {option('point')}."
        )
    free = tuple(name for name in parser.names if name not in coordinates)

    def side(text: str | None, what: str, kind: str, known: tuple[str, ...]) -> Program | None:
        if text is None:
            return None
        parser = Parser(text, what)
        program = translate(parser, coordinates)
        for name, place in parser.names.items():
            if name not in known:
                listed = ", ".join(known) or "it has none"
                raise parser.error(f"{name} is not among the formula's {kind} ({listed}).", place)
        return program

    allowed = side(parameters, "the condition on the parameters", "parameters", free)
    inside = side(domain, "the condition on the point", "coordinates", coordinates)
    return Definition(coordinates, free, rule, allowed, inside)


def _usual_coordinates(names: Collection[str]) -> tuple[str, ...]:
    """Give those of x, y and z that occur or, if none does, x1, x2 and so on."""
    numbered = [name for name in names if re.fullmatch(r"x_?[0-9]+", name)]
    numbered.sort(key=lambda name: Decimal(name.lstrip("x_")))
    return tuple(name for name in _USUAL_COORDINATES if name in names) or tuple(numbered)


def _coordinates(point: str | Iterable[str]) -> tuple[str, ...]:
    if isinstance(point, str):
        given = point.strip("()[] ").replace(",", " ").split()
    else:
        given = list(map(str, point)) if isinstance(point, Iterable) else []
    names = tuple(unicodedata.normalize("NFKC", name) for name in given)  # As the tokens are.
    proper = {name for name in names if name.isidentifier() and name not in RESERVED}
    if not names or len(proper) < len(names):
        raise InputError(
            f'the point must be given as different names, such as "x,y", but it is {point!r}.'
        )
    return names
