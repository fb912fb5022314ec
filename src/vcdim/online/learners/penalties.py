"""What both forms of Weighted Majority know of weights that are powers of β."""

import math
from collections.abc import Callable, Hashable
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from vcdim.core.arguments import option, whole
from vcdim.core.arrays import Floats, Indices
from vcdim.core.errors import InputError
from vcdim.core.numbers import exact
from vcdim.core.text import counted, exact_text
from vcdim.online.transcript import Guarantee

LARGEST_BETA = Fraction(9999, 10000)


class Standing(NamedTuple):
    """A model's place in a ranking.

    Attributes
    ----------
    name : hashable
    mistakes : int
        On the labels so far.
    weight : float
        Its share of all the weight.
    """

    name: Hashable
    mistakes: int
    weight: float


def checked_beta(beta: Any) -> Fraction:
    """Read the factor by which a mistake shrinks a weight."""
    value = Fraction(exact(beta, option("beta")))
    if not 0 < value <= LARGEST_BETA:
        raise InputError(f"{option('beta', beta)} is not above 0 and at most 0.9999.")
    return value


def weight_shares(errors: Indices, beta: Fraction) -> Floats:
    """Give each model's share of the weight, in floating point."""
    weights = float(beta) ** (errors - errors.min())
    return np.asarray(weights / weights.sum())


def standings(
    errors: Indices, beta: Fraction, top: int | None, name: Callable[[int], Hashable]
) -> list[Standing]:
    """List the `top` best models, the earlier of equals first."""
    order = errors.argsort(kind="stable")[: None if top is None else whole(top, "top")].tolist()
    shares = weight_shares(errors, beta)
    return [Standing(name(i), errors.item(i), shares.item(i)) for i in order]


def compare_weights(ours: Indices, theirs: Indices, beta: Fraction) -> int:
    """Give the sign of one side's weight minus the other's, from each voter's mistakes.

    The signed weights are added from the heaviest down, until the rest cannot turn the sign.
    """
    levels, which = np.unique(np.concatenate([ours, theirs]), return_inverse=True)
    voters = len(which)
    surplus = 2 * np.bincount(which[: len(ours)], minlength=len(levels)) - np.bincount(which)
    margin, reached = Fraction(0), 0
    for level, extra in zip(levels.tolist(), surplus.tolist(), strict=True):
        while margin and reached < level and abs(margin) <= voters:
            margin, reached = margin / beta, reached + 1
        if abs(margin) > voters:
            break
        margin, reached = margin + extra, level
    return (margin > 0) - (margin < 0)


def majority_bound(errors: Indices, beta: Fraction, voter: str) -> Guarantee:
    """Bound the learner's mistakes, given those of each voter (Littlestone and Warmuth)."""
    best = int(errors.min())
    penalty = math.log(beta.denominator) - math.log(beta.numerator)
    return Guarantee(
        (math.log(len(errors)) + best * penalty) / math.log(2 / (1 + beta)),
        f"β = {exact_text(beta)}, and the best of {counted(len(errors), voter)} "
        f"makes {counted(best, 'mistake')}",
        {"best_mistakes": best, "beta": beta},
    )
