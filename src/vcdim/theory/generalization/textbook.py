"""The named bounds of the textbooks, with their own constants, for comparison and for homework."""

import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import NamedTuple

from vcdim.theory.generalization.capacity import Capacity
from vcdim.theory.generalization.tails import Arb, ball, least_rate


class Textbook(NamedTuple):
    """With n examples, the true error exceeds the training error by at most `gap(n)`."""

    key: str
    statement: str
    gap: Callable[[int], Arb]


def textbook_bounds(capacity: Capacity, delta: Fraction, consistent: bool) -> Iterator[Textbook]:
    """List the bounds that apply. Some are only for members that are `consistent`: no errors."""
    confidence, log_2 = -ball(delta).log(), ball(2).log()  # ln(1/δ)
    d, members = capacity.dimension.upper, capacity.members

    def vc_gap(n: int, log_growth: Arb) -> Arb:
        return (8 * (2 * log_2 + log_growth + confidence) / n).sqrt()

    def mohri(n: int) -> Arb:
        log_growth = d * (1 + (ball(n) / d).log()) if n >= d else n * log_2
        return (2 * log_growth / n).sqrt() + (confidence / (2 * n)).sqrt()

    def blumer(n: int) -> Arb:
        def needed(epsilon: Arb) -> Arb:
            by_delta, by_d = 4 * (log_2 + confidence), 8 * d * (13 / epsilon).log()
            return by_delta.max(by_d) / (epsilon * log_2)

        return ball(least_rate(lambda epsilon: bool(needed(epsilon) <= n)))

    if capacity.bounded:
        yield Textbook(
            "vapnik_chervonenkis",
            "Vapnik–Chervonenkis: k/n + √(8/n · ln(4 Γ(2n)/δ))",
            lambda n: vc_gap(n, capacity.log_growth(2 * n)),
        )
    if 1 <= d < math.inf:
        yield Textbook(
            "abu_mostafa",
            "Abu-Mostafa et al.: the same, with (2n)^d + 1 for Γ(2n)",
            lambda n: vc_gap(n, (ball(2 * n) ** d + 1).log()),
        )
        yield Textbook("mohri", "Mohri et al.: k/n + √(2d ln(en/d)/n) + √(ln(1/δ)/2n)", mohri)
        if consistent:
            statement = "Blumer et al., no errors: n ≥ max(4/ε · log₂(2/δ), 8d/ε · log₂(13/ε))"
            yield Textbook("blumer", statement, blumer)
    if members is not None:
        log_union = ball(members).log() + confidence
        yield Textbook(
            "hoeffding",
            "Hoeffding, a finite class: k/n + √(ln(2|H|/δ)/2n)",
            lambda n: ((log_union + log_2) / (2 * n)).sqrt(),
        )
        if consistent:
            statement = "Occam's razor, a finite class, no errors: n ≥ (ln |H| + ln(1/δ))/ε"
            yield Textbook("finite_class", statement, lambda n: log_union / n)


def fewest_examples(
    capacity: Capacity, epsilon: Fraction, delta: Fraction
) -> tuple[int | float, str]:
    """Give a number of examples that every deterministic learner needs at worst, and its source."""
    d, known = capacity.dimension.lower, [(ball(0), "")]
    if d == math.inf:
        return math.inf, "no number of examples suffices for a class of infinite dimension"
    # Two members must agree on one point and differ on another. Three members always include such.
    listed = capacity.H.size if capacity.H is not None and d < 2 else None
    if epsilon < Fraction(1, 2) and (d >= 2 or (listed or 0) >= 3 or _is_worst_case(capacity)):
        source = "Blumer et al. 1989"
        rare_point = ball((1 - epsilon) / epsilon) * -ball(delta).log()
        known.append((rare_point, f"(1 − ε)/ε · ln(1/δ), by {source}"))
        unseen = ball(int(d) * (1 - 2 * (epsilon * (1 - delta) + delta)))
        known.append((unseen, f"d(1 − 2(ε(1 − δ) + δ)), by {source}"))
    if epsilon <= Fraction(1, 8) and delta <= Fraction(1, 100) and d >= 2:
        known.append(
            (ball((int(d) - 1) / (32 * epsilon)), "(d − 1)/(32ε), by Ehrenfeucht et al. 1989")
        )
    return max((math.ceil(math.nextafter(float(n.lower()), 0)), why) for n, why in known)


def _is_worst_case(capacity: Capacity) -> bool:
    """Whether dimension 1 comes with three members: a bare dimension, or thresholds on a line."""
    H = capacity.H
    return capacity.dimension.lower >= 1 and (H is None or H.threshold_line(2) is not None)
