"""The built-in classes by name, with what is known of each."""

import difflib
import re
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from vcdim.core.errors import InputError, MissingExtra

if TYPE_CHECKING:
    from vcdim.classes.protocol import HypothesisClass

_PLANE = 2


class Python(NamedTuple):
    """A class in a file of `classes/builtin`. Its name's numbers follow the `fixed` arguments."""

    module: str
    constructor: str
    fixed: tuple[int, ...] = ()

    def make(self, name: str, numbers: list[int]) -> "HypothesisClass":
        module = import_module(f"vcdim.classes.builtin.{self.module}")
        hypotheses: HypothesisClass = getattr(module, self.constructor)(*self.fixed, *numbers)
        return hypotheses


class Typed(NamedTuple):
    """A class that is only a formula, perhaps with a condition on its parameters."""

    text: str
    parameters: str | None = None

    def make(self, name: str, numbers: list[int]) -> "HypothesisClass":
        from vcdim.classes.formula.formula import Formula

        try:
            formula = Formula(self.text, parameters=self.parameters)
        except MissingExtra as error:
            raise MissingExtra(f"{name} is defined by a formula, and {error}") from None
        formula.name = name.replace("-", " ").capitalize()
        return formula


class Entry(NamedTuple):
    """A built-in class. `usage` is its name, with its numbers; d counts the coordinates."""

    usage: str
    maker: Python | Typed
    definition: str
    dimension: str
    growth: str = ""
    source: str = ""

    @property
    def name(self) -> str:
        return self.usage.partition(":")[0]

    @property
    def numbers(self) -> list[str]:
        return re.findall(r"(?<=[:,])\w+", self.usage)


_BLUMER = "Blumer, Ehrenfeucht, Haussler and Warmuth 1989"
_NATSCHLAGER = "Natschläger and Schmitt 1996"

# fmt: off
CATALOG = (
    Entry("thresholds", Python("thresholds", "Thresholds"),
          "x ≤ θ", "1", "n + 1"),
    Entry("intervals", Python("intervals", "Intervals"),
          "a ≤ x ≤ b", "2", "1 + n(n+1)/2"),
    Entry("signed-intervals", Typed("s*(x - a)*(x - b) >= 0", "s == 1 or s == -1"),
          "x lies in an interval, or x lies outside one", "3", "n² − n + 2"),
    Entry("interval-unions:k", Python("interval_unions", "IntervalUnions"),
          "x lies in one of k intervals", "2k", "Sauer(n, 2k)"),
    Entry("rectangles:d", Python("rectangles", "Rectangles"),
          "aᵢ ≤ xᵢ ≤ bᵢ for every i", "2d", "at most Sauer(n, 2d)", _BLUMER),
    Entry("squares", Typed("a <= x <= a + s and b <= y <= b + s"),
          "x lies in a square with sides along the axes", "3", source="Despres 2014"),
    Entry("stumps:d", Python("stumps", "Stumps"),
          "xᵢ ≤ θ, or xᵢ > θ, for one i", "the largest m with C(m, ⌊m/2⌋) ≤ 2d",
          "2d(n−1) + 2, if n ≥ 2d", "Leboeuf, LeBlanc and Marchand 2020"),
    Entry("trees:d,leaves", Python("trees.decision_trees", "DecisionTrees"),
          "a tree of tests xᵢ ≤ θ with at most that many leaves says so", "by search"),
    Entry("depth-trees:d,depth", Python("trees.decision_trees", "DepthTrees"),
          "a tree of tests xᵢ ≤ θ of at most that depth says so", "by search"),
    Entry("homogeneous-halfspaces:d", Python("halfspaces", "HomogeneousHalfspaces"),
          "⟨w, x⟩ ≥ 0", "d", "min(2ⁿ, Cover(n, d) + 1)", "Cover 1965"),
    Entry("halfspaces:d", Python("halfspaces", "Halfspaces"),
          "⟨w, x⟩ + b ≥ 0", "d + 1", "Cover(n, d + 1)", "Cover 1965"),
    Entry("strips", Typed("c <= a*x + b*y <= d"),
          "x lies between two parallel lines", "5"),
    Entry("triangles", Python("polygons", "ConvexPolygons", (3,)),
          "x lies in a triangle", "7", source=_BLUMER),
    Entry("convex-polygons:k", Python("polygons", "ConvexPolygons"),
          "x lies in a convex polygon with at most k sides", "2k + 1", source=_BLUMER),
    Entry("convex-sets", Python("convex_sets", "ConvexSets"),
          "x lies in a convex subset of the plane", "infinite", "2ⁿ"),
    Entry("balls:d", Python("balls", "Balls"),
          "|x − c| ≤ r", "d + 1", "Sauer(n, d + 1)", "Dudley 1979"),
    Entry("discs", Python("balls", "Balls", (_PLANE,)),
          "|x − c| ≤ r in the plane", "3", "Sauer(n, 3)", "Dudley 1979"),
    Entry("ellipses",
          Typed("a*x**2 + b*x*y + c*y**2 + d*x + e*y + f <= 0", "a > 0 and b**2 < 4*a*c"),
          "x lies in an ellipse, at any angle", "5", source="Akama and Irie 2011"),
    Entry("polynomial-thresholds:d,degree", Python("polynomials", "PolynomialThresholds"),
          "p(x) ≥ 0, for a polynomial p of at most that degree", "m = C(d + degree, d)",
          "Cover(n, m)", "Cover 1965"),
    Entry("sines", Python("sines", "Sines"),
          "sin(wx) ≥ 0", "infinite", "2ⁿ", "Vapnik 1995"),
    Entry("all-functions", Python("all_functions", "AllFunctions"),
          "any rule", "infinite", "2ⁿ"),
    Entry("conjunctions:n", Python("boolean.conjunctions", "Conjunctions"),
          "each of some literals holds", "n, but 2 if n = 1", source=_NATSCHLAGER),
    Entry("monotone-conjunctions:n", Python("boolean.conjunctions", "MonotoneConjunctions"),
          "each of some variables is 1", "n", source=_NATSCHLAGER),
    Entry("parities:n", Python("boolean.parities", "Parities"),
          "an odd number of some variables are 1", "n"),
    Entry("decision-lists:n", Python("boolean.decision_lists", "DecisionLists"),
          "the first literal of a list that holds has the label 1", "n + 1", source="Rivest 1987"),
    Entry("dnf:n,terms", Python("boolean.dnf", "DNF"),
          "one of at most that many conjunctions holds", "by search"),
    Entry("juntas:n,k", Python("boolean.juntas", "Juntas"),
          "any rule on k of the variables says so", "by search"),
    Entry("monotone-functions:n", Python("boolean.monotone_functions", "MonotoneFunctions"),
          "one of any number of monotone conjunctions holds", "C(n, ⌊n/2⌋)", source="Sperner 1928"),
    Entry("symmetric-functions:n", Python("boolean.symmetric_functions", "SymmetricFunctions"),
          "the number of 1s lies in some set", "n + 1"),
    Entry("subsets:n,k", Python("fixed_size", "Subsets"),
          "x lies in a subset of exactly k of the points 0, …, n − 1", "min(k, n − k)"),
    Entry("paley:p", Python("paley", "Paley"),
          "x − t is a square, or 0, modulo the prime p", "by search",
          source="McDonald, Sahay and Wyman 2022"),
)
# fmt: on
NOTATION = "Sauer(n, m) is the sum of C(n, k) for k ≤ m; Cover(n, m) is 2 Sauer(n − 1, m − 1)."

_BY_NAME = {entry.name: entry for entry in CATALOG}


def is_name(text: str) -> bool:
    """Say whether the text starts with a name of the catalogue."""
    return text.partition(":")[0] in _BY_NAME


def hint(text: str) -> str:
    """Give a sentence with the name that was probably meant, or else with all of them."""
    close = difflib.get_close_matches(text.lower().partition(":")[0][:100], _BY_NAME, 1)
    return f"Did you mean {close[0]}?" if close else f"Those are {', '.join(_BY_NAME)}."


def named(name: str, d: int | None = None) -> "HypothesisClass":
    """Make the built-in class that has this name on the command line.

    Parameters
    ----------
    name : str
        Such as "triangles" or "dnf:4,2". `vcdim classes` lists them all.
    d : int, optional
        The number of coordinates, for a name that leaves its own out. By default it is 2.

    Returns
    -------
    HypothesisClass

    Raises
    ------
    InputError
        If there is no such name, or it has the wrong numbers.

    Examples
    --------
    >>> named("interval-unions:3"), named("stumps", 4), named("discs")
    (IntervalUnions(3), Stumps(4), Balls(2))

    Notes
    -----
    A name that stands for a formula, such as "ellipses", needs the extra "formula".
    """
    if not isinstance(name, str) or not is_name(name):
        raise InputError(f"{name!r} is not a built-in class. {hint(str(name))}")
    head, colon, tail = name.partition(":")
    entry = _BY_NAME[head]
    misspelt = InputError(
        f"{name!r} must be written as {entry.usage}"
        + (", with whole numbers from 1." if entry.numbers else ", with no number.")
    )
    if colon and not re.fullmatch(r" *[1-9]\d{0,8}(, *[1-9]\d{0,8})*", tail):
        raise misspelt
    numbers = [int(number) for number in tail.split(",")] if colon else []
    if entry.numbers[:1] == ["d"] and len(numbers) == len(entry.numbers) - 1:
        numbers.insert(0, _PLANE if d is None else d)
    if len(numbers) != len(entry.numbers):
        raise misspelt
    return entry.maker.make(name, numbers)
