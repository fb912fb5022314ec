"""Built-in classes and formulas as texts, which and, or and not can join into one formula."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from vcdim.classes.builtin.balls import Balls
from vcdim.classes.builtin.halfspaces import Halfspaces, HomogeneousHalfspaces
from vcdim.classes.builtin.interval_unions import IntervalUnions
from vcdim.classes.builtin.polynomials import PolynomialThresholds
from vcdim.classes.builtin.rectangles import Rectangles
from vcdim.classes.builtin.stumps import Stumps
from vcdim.classes.builtin.thresholds import Thresholds
from vcdim.classes.formula.formula import Formula
from vcdim.classes.formula.syntax import Parser
from vcdim.classes.protocol import HypothesisClass


class Texts(NamedTuple):
    """A rule, and the conditions on its parameters and on its points."""

    rule: str
    parameters: str | None = None
    domain: str | None = None


def joined(word: str, parts: Sequence[Texts]) -> Texts:
    """Join rules by "and" or "or". The conditions of all of them must hold."""
    rules, parameters, domains = (
        [f"({text})" for text in dict.fromkeys(texts) if text] for texts in zip(*parts, strict=True)
    )
    rule = f" {word} ".join(rules)
    return Texts(rule, " and ".join(parameters) or None, " and ".join(domains) or None)


def texts_of(H: HypothesisClass, point: Sequence[str], prefix: str) -> Texts | None:
    """Write a class on these coordinates, if it has a formula. Parameters start with `prefix`."""
    if not H.built_in:
        return None
    if not isinstance(H, Formula):
        rule = _rule(H, point, prefix)
        return None if rule is None else Texts(rule)
    names = dict(zip(H.coordinates, point, strict=True))
    names |= {name: prefix + name for name in H.parameter_names}
    conditions = (text and _renamed(text, names) for text in H.conditions)
    return Texts(_renamed(H.text, names), *conditions)


def _renamed(text: str, names: Mapping[str, str]) -> str:
    parser, pieces, done = Parser(text, "the formula"), [], 0
    for token in parser.uses:
        pieces += [parser.text[done : token.start], names[token.text]]
        done = token.end
    return "".join(pieces) + parser.text[done:]


def _rule(H: HypothesisClass, point: Sequence[str], p: str) -> str | None:
    """Write a rule that has the patterns of a built-in class."""
    axes = list(enumerate(point, 1))
    linear = " + ".join(f"{p}w{i}*{x}" for i, x in axes)
    match H:
        case Thresholds():
            return f"{point[0]} <= {p}t"
        case Rectangles():
            return " and ".join(f"{p}a{i} <= {x} <= {p}b{i}" for i, x in axes)
        case IntervalUnions():
            return " or ".join(f"{p}a{i} <= {point[0]} <= {p}b{i}" for i in range(1, H.k + 1))
        case Stumps():
            feature = "".join(f"{x} if {p}axis < {i} else " for i, x in axes[:-1]) + point[-1]
            return f"({feature}) <= {p}t xor {p}side > 0"
        case Halfspaces():
            return f"{linear} + {p}b >= 0"
        case HomogeneousHalfspaces():
            return f"{linear} >= 0"
        case Balls():
            return " + ".join(f"({x} - {p}c{i})**2" for i, x in axes) + f" <= {p}r"
        case PolynomialThresholds():
            factors = ([f"{point[i]}**{n}" for i, n in term.items()] for term in H.monomials)
            terms = ("*".join([f"{p}w{i}", *powers]) for i, powers in enumerate(factors, 1))
            return " + ".join(terms) + " >= 0"
    return None
