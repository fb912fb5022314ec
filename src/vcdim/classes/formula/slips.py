"""Names that are more likely a slip than a parameter. Taken as one, each would change the class."""

import ast
import re
from collections.abc import Iterator, Sequence

from vcdim.classes.formula.syntax import Parser
from vcdim.core.arguments import option

_CONSTANTS = {"pi": "3.14159", "π": "3.14159", "e": "2.71828"}
_NO_NUMBERS = ("inf", "infinity", "nan", "oo", "true", "false")
_FACTOR = r"(?:alpha|beta|gamma|theta|omega|[^\W\d_])(?:_?\d+)?"


def refuse_slips(parser: Parser, coordinates: Sequence[str]) -> None:
    """Refuse a parameter that looks like a coordinate, a product with one, or a constant."""
    for name, place in parser.names.items():
        if name not in coordinates and (slip := _slip(name, parser, coordinates)):
            raise parser.error(
                f"{slip} If {name} is a parameter, rename it, say to p_{name}, or pass "
                f"{option('any_names', True)}.",
                place,
            )


def _slip(name: str, parser: Parser, coordinates: Sequence[str]) -> str | None:
    lower = name.lower()
    in_a_row = lower == "e" and not {"d", "f"}.isdisjoint(map(str.lower, parser.names))
    if lower in _CONSTANTS and not in_a_row:
        return f"{name} looks like a constant, and there are none. Write {_CONSTANTS[lower]}."
    if lower in _NO_NUMBERS:
        return f"{name} looks like a constant, and there are none. Leave that part out."
    # With coordinates u and v, a capital U is as good a parameter as any.
    if twins := [x for x in coordinates if x.lower() == lower and lower[0] in "xyz"]:
        return f"{name} differs from the coordinate {twins[0]} only in its case. Write {twins[0]}."
    axis = "|".join(sorted(map(re.escape, {*coordinates, "x", "y", "z"}), key=len, reverse=True))
    numbered = rf"(?:{axis})(?:_?\d+)?"
    if re.fullmatch(numbered, lower):
        alike = [other for other in parser.names if re.fullmatch(numbered, other.lower())]
        listed = option("point", ",".join(dict.fromkeys([*coordinates, *alike])))
        slip = f"{name} looks like a coordinate, but is not named as one. Write {listed}."
    elif product := (
        re.fullmatch(rf"((?:{_FACTOR})?)((?:{numbered})+)", name)
        or re.fullmatch(rf"((?:{axis})+)([a-w]\d*)", name)
    ):
        factors = [f for part in product.groups() for f in re.findall(rf"{numbered}|.+", part)]
        slip = f"{name} looks like a product. Write {'*'.join(factors)}."
    else:
        return None
    # The centre in x - cx and the ends in x0 <= x <= x1 are named after their coordinate.
    own = {x for x in coordinates if x in name}
    beside = (terms for terms in _groups(parser.tree) if name in terms)
    return None if any(own & terms for terms in beside) else slip


def _groups(tree: ast.expr) -> Iterator[set[str]]:
    """List the sets of bare names that one comparison, difference or product sets side by side."""
    for node in ast.walk(tree):
        match node:
            case ast.Compare(left, _, others):
                sides = [left, *others]
            case ast.BinOp(left, ast.Sub() | ast.Mult(), right):
                sides = [left, right]
            case _:
                continue
        yield {side.id for side in sides if isinstance(side, ast.Name)}
