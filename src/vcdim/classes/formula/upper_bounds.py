"""Upper bounds on a formula's dimension that follow from its shape, with no solver."""

import math
from bisect import bisect_left
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from vcdim.classes.formula.algebra import ONE, Form, direction, monomials, ranges, spans, varying
from vcdim.classes.formula.convexity import either_way_round, interval_bounds, polygon_bounds
from vcdim.classes.formula.definition import Definition
from vcdim.classes.formula.program import BOTH, COMPARISONS, PARAMETERS, Program
from vcdim.classes.formula.shape import Intersection, Part, Shape, Signs
from vcdim.classes.protocol import Theorem
from vcdim.core.binomials import binomial_sum
from vcdim.core.text import count_text, counted

_ABOVE_E = Fraction(27_183, 10_000)
_MOST_CANDIDATES = 100  # For a coefficient of known sign.


class Degrees(NamedTuple):
    """A value is one of `pieces` quotients of polynomials, of at most these degrees."""

    pieces: int
    top: int
    bottom: int


def complexity(program: Program, side: int = PARAMETERS) -> tuple[int, int]:
    """Give how many polynomials in one side's names decide the condition, and their degree.

    Their signs pick the piece of every min and max, and fix the sign of every denominator. The
    degree counts as at least 2 where such a name is divided by.
    """
    sizes: list[Degrees] = []
    count = degree = 0
    for operation, operands, _, uses in program.steps:
        size = Degrees(1, int(operation == "name" and bool(uses & side)), 0)
        if uses & side and operands and operation not in ("not", "and", "or"):
            one, other = sizes[operands[0]], sizes[operands[-1]]
            crossed = max(one.top + other.bottom, other.top + one.bottom)
            pairs = one.pieces * other.pieces
            size = one
            if operation in ("+", "*"):
                top = crossed if operation == "+" else one.top + other.top
                size = Degrees(pairs, top, one.bottom + other.bottom)
            elif operation in ("max", "min"):
                count, degree = count + pairs, max(degree, crossed)
                size = Degrees(one.pieces + other.pieces, *map(max, one[1:], other[1:]))
            elif operation == "/":
                count, degree = count + one.pieces, max(degree, one.top, 2)
                size = Degrees(one.pieces, one.bottom, one.top)
            elif operation in COMPARISONS:
                count, degree = count + one.pieces, max(degree, one.top)
        sizes.append(size)
    return count, degree


def shape_bound(definition: Definition, shape: Shape | None = None) -> Theorem:
    """Give the best of the bounds here. Of equal ones, the first has the plainest reason."""
    general = goldberg_jerrum(definition.rule, len(definition.parameters))
    if not general.bound:
        return general
    shapes = [shape or Shape(definition)]
    if rule := definition.rule.with_roots:
        shapes.append(Shape(definition, rule))
    bounds = [bound for shape in shapes for bound in _bounds(shape, int(general.bound))]
    return min([*bounds, general], key=lambda theorem: theorem.bound)


def _bounds(shape: Shape, below: int) -> Iterator[Theorem]:
    prefixes = "", "complements shatter the same sets, and for those, "
    views = list(zip(prefixes, shape.intersections, strict=True))
    for prefix, sets in views:
        if len(sets.parts) == 1:
            yield from _prefixed(prefix, _rank_bounds(sets, sets.parts[0], bool(sets.switches)))
    yield from interval_bounds(shape)
    for prefix, sets in views:
        yield from _prefixed(prefix, _extreme_points(sets, below))
        yield from _prefixed(prefix, polygon_bounds(sets, sets.parts))
        yield from _prefixed(prefix, either_way_round(sets))
        yield from _prefixed(prefix, _counting_bounds(sets, sets.parts, bool(sets.switches), below))


def _prefixed(prefix: str, theorems: Iterator[Theorem]) -> Iterator[Theorem]:
    return (Theorem(theorem.bound, prefix + theorem.argument) for theorem in theorems)


def goldberg_jerrum(rule: Program, parameters: int) -> Theorem:
    """Bound any formula, by Theorem 2.2 of Goldberg and Jerrum (1995)."""
    count, degree = complexity(rule)
    if not degree:
        return Theorem(0, "no parameter affects the labels, so there is one hypothesis")
    base = math.ceil(8 * _ABOVE_E * degree * count)
    dropped = max(base.bit_length() - 64, 0)  # Rounding up keeps the power small.
    power: int = (-(-base >> dropped)) ** (2 * parameters)
    return Theorem(
        power.bit_length() - 1 + 2 * parameters * dropped,
        f"the Goldberg–Jerrum bound 2k·log₂(8eds), for k = {counted(parameters, 'parameter')} "
        f"and s = {counted(count, 'polynomial')} of degree d ≤ {count_text(degree)} in them",
    )


def _rank_bounds(members: Intersection, part: Part, may_be_empty: bool) -> Iterator[Theorem]:
    """Bound one comparison by its rank, or by one less if a coefficient has a known sign."""
    if (form := members.shape.form(part)) is None:
        return
    rank, is_inequality = len(form.features), members.shape.inequality(part) is not None
    opening = "multiplied out, it compares g(x) + Σ pᵢ·fᵢ(x) with 0, and the fᵢ have rank"
    # With a constant among the fᵢ a dependence has both signs, so it forbids a mixed labelling.
    has_constant = is_inequality and ONE in form.features
    reasons = {
        (rank, has_constant): (
            f"{opening} {rank}; a linear dependence among any {rank + 1} points forbids a labelling"
        )
    }
    if is_inequality and form.is_homogeneous:
        reason = (
            f"multiplied out, it compares Σ pᵢ·fᵢ(x) with 0, with {counted(rank, 'term')}; one "
            "coefficient has a known sign, so it can be scaled to 1, and a linear dependence of "
            f"the other terms among any {counted(rank, 'point')} forbids a labelling"
        )
        if has_constant and _has_known_sign(form, members.signs, strictly=False):
            reasons[rank - 1, True] = reason
        elif _has_known_sign(form, members.signs, strictly=True):
            reasons[rank - 1, False] = reason
    for (bound, is_mixed), reason in reasons.items():
        if may_be_empty and not is_mixed:
            note = "parameters that give 0 everywhere add at most one point"
            yield Theorem(bound + 1, f"{reason}; {note}")
        else:
            yield Theorem(bound, reason)


def _has_known_sign(form: Form, signs: Signs, strictly: bool) -> bool:
    """Say whether some combination of the coefficients keeps one sign.

    Unless it does so strictly, the constant's coefficient may have no share in it.
    """
    factors = [form.factor(m) for m in monomials(form.features) if m or strictly]
    stated = [fact.polynomial for fact in signs.facts]
    for candidate in [*factors[:_MOST_CANDIDATES], *stated[:_MOST_CANDIDATES]]:
        found = signs.of(candidate)
        is_known = found in ({1}, {-1}) if strictly else not found >= {-1, 1}
        if candidate and is_known and spans(factors, candidate):
            return True
    return False


def _extreme_points(members: Intersection, below: int) -> Iterator[Theorem]:
    """Count one point for each side g(x) ≥ p that only slides, and bound the other parts."""
    sliding, rest = set(), []
    for part in members.parts:
        if (form := members.shape.inequality(part)) and form.features == [ONE]:
            sliding.add(direction(varying(form.offset)))
        else:
            rest.append(part)
    if not sliding:
        return
    reason = (
        f"it has {counted(len(sliding), 'inequality', 'inequalities')} of the form g(x) ≥ p; keep "
        "a point with the least g for each, and a member that gives those 1"
    )
    if not rest:
        yield Theorem(len(sliding), f"{reason} gives 1 to all the others")
        sides = [form for part in members.parts if (form := members.shape.form(part))]
        widths = [direction(width) for width in ranges(sides).values() if width]
        if len(set(widths)) < len(widths):
            yield Theorem(
                len(sliding) - 1,
                f"among {len(sliding)} shattered points, each is the outermost toward one of the "
                f"{len(sliding)} sides; but two ranges have widths in a fixed ratio, so on the one "
                "where the points spread less, no member leaves out just the two outermost",
            )
        return
    others = [*polygon_bounds(members, rest), *_counting_bounds(members, rest, False, below)]
    if len(rest) == 1:
        others[:0] = _rank_bounds(members, rest[0], may_be_empty=False)
    for bound, argument, _ in others:
        yield Theorem(
            len(sliding) + bound,
            f"{reason} labels the others as the rest of the formula does, which shatters at most "
            f"{bound}: {argument}",
        )


def _counting_bounds(
    members: Intersection, parts: list[Part], may_be_empty: bool, below: int
) -> Iterator[Theorem]:
    """Bound any logic over comparisons, by multiplying their Sauer–Shelah sums."""
    shape, extra = members.shape, int(may_be_empty)
    tests = {at for part in parts for at in shape.program.comparisons(part.position)}
    switches = sum(shape.steps[at].uses == PARAMETERS for at in tests)
    forms = [shape.form(Part(at)) for at in tests if shape.steps[at].uses == BOTH]
    ranks = [len(form.features) for form in forms if form]
    if len(ranks) == len(forms) and (bound := _outgrown(ranks, switches, extra, below)) < below:
        yield Theorem(bound, _counting_reason(bound + 1, ranks, switches, extra))


def _most_patterns(n: int, ranks: list[int], switches: int, extra: int) -> int:
    """Multiply the patterns that each comparison can have on n points."""
    sums = {rank: binomial_sum(n, rank) for rank in set(ranks)}
    return (math.prod(sums[rank] for rank in ranks) << switches) + extra


def _outgrown(ranks: list[int], switches: int, extra: int, below: int) -> int:
    """Give the first n, up to `below`, for which n + 1 points cannot have all their patterns."""

    def too_few(n: int) -> bool:
        return _most_patterns(n + 1, ranks, switches, extra) < 1 << n + 1

    # Bisection ends at an n with too few patterns, or at `below`, whether or not this is monotone.
    return bisect_left(range(below), True, key=too_few)


def _counting_reason(n: int, ranks: list[int], switches: int, extra: int) -> str:
    """Spell out `_most_patterns`, so that a reader can redo the sum."""
    factors = [
        f"{counted(ranks.count(rank), 'comparison')} of rank {rank}, with at most "
        f"{counted(_most_patterns(n, [rank], 0, 0), 'pattern')} each by Sauer–Shelah"
        for rank in sorted(set(ranks))
    ]
    if switches:
        factors.append(
            f"{counted(switches, 'comparison')} of parameters alone, with 2 outcomes each"
        )
    product = "their product, and 1 for parameters that give 0 everywhere," if extra else "that"
    return (
        f"on {counted(n, 'point')} the labels follow from {' and '.join(factors) or 'the points'}; "
        f"{product} makes at most {counted(_most_patterns(n, ranks, switches, extra), 'pattern')}, "
        f"fewer than 2^{n}"
    )
