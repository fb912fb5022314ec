"""The Perceptron's bound R²/γ². Floating point proposes a separator, and a check proves it."""

import math
from fractions import Fraction
from itertools import chain
from operator import mul
from typing import Any

import numpy as np

from vcdim.core.arrays import Bools, Floats, Indices
from vcdim.core.clock import off_clock, tick
from vcdim.core.coordinates import CoordinatePool
from vcdim.core.errors import OutOfTime
from vcdim.core.numbers import ROUNDING
from vcdim.online.transcript import Guarantee
from vcdim.theory.generalization.tails import ball, float_above

# R, a separator's margin γ, a limit on any margin, and R/γ, each rounded outwards.
Figures = tuple[float, float, float, float]

MOST_MARGIN_CELLS = 1 << 27  # For dicts, which become a table.
_SAFE = 1e100  # Floating point is tried only on data of a size between 1/_SAFE and _SAFE.


def margin_bound(
    table: Any, order: Indices, labels: Bools, intercept: bool, start: float
) -> Guarantee:
    """Bound the mistakes on a pool or on dicts, from weights with a norm of at most `start`."""
    if not len(order):
        return Guarantee(0.0, "there were no rounds")
    if isinstance(table, list):
        names = dict.fromkeys(chain.from_iterable(table)) or {0: None}
        if len(names) * len(order) > MOST_MARGIN_CELLS:
            return Guarantee(None, f"the margin takes up to {MOST_MARGIN_CELLS:,} cells only")
        pool = CoordinatePool([[table[i].get(name, 0) for name in names] for i in order.tolist()])
    else:
        pool = table.take(order)
    try:
        found = _figures(pool, np.where(labels, 1, -1), intercept)
    except OutOfTime:
        return Guarantee(None, "the time limit passed before the margin was found")
    if found is None:
        kind = "hyperplane" if intercept else "hyperplane through the origin"
        reason = f"no {kind} separates the labels with a margin"
        return Guarantee(None, reason, {"separable": False})
    radius, margin, most, ratio = found
    bound = ratio * ratio
    best = "is the best" if most <= margin * (1 + 1e-4) else "may be below the best"
    reason = f"R²/γ², where R = {radius:.4g} and the margin γ = {margin:.4g} {best}"
    if start:  # Mγ - |w| ≤ sqrt(|w|² + MR²) gives this term.
        bound += 2 * start / margin * (1 + 4 * ROUNDING) if margin else math.inf
        reason += ", plus 2|w|/γ for the weights at the start"
    figures = {"separable": True, "radius": radius, "margin": margin, "margin_at_most": most}
    return Guarantee(bound, reason, figures)


def _figures(pool: CoordinatePool, signs: Indices, intercept: bool) -> Figures | None:
    """Separate in floating point, or else exactly; `None` proves that nothing separates."""
    points = np.column_stack([pool.floats(), np.ones((len(pool), int(intercept)))]) * signs[:, None]
    if 1 / _SAFE < np.abs(points).max() < _SAFE:
        separator, hull, shares = _widest(points)
        if found := _checked(points, separator, hull, shares):
            return found
        # The few points whose hull seems to hold the origin usually prove that nothing separates.
        if len(hull) and _exactly(pool.take(hull), signs[hull], intercept) is None:
            return None
    return _exactly(pool, signs, intercept)


def _widest(points: Floats) -> tuple[Floats, Indices, Floats]:
    """Propose the shortest w with <w, z> ≥ 1, and the point of the hull nearest to the origin.

    That point is a mix of a few rows, given with their shares. It solves a non-negative least
    squares problem on a working set, which grows by the rows that w serves worst.
    """
    with off_clock:
        from scipy.optimize import nnls

    count, dimension = points.shape
    scale, batch = np.abs(points).max(), min(count, 2 * dimension + 30)
    working = np.unique(np.linspace(0, count - 1, batch).astype(np.int64))
    goal = np.append(np.zeros(dimension), 1)
    while True:
        tick("Finding the margin")
        system = np.vstack([points[working].T / scale, np.ones(len(working))])
        try:
            shares, distance = nnls(system, goal, maxiter=30 * len(working))
        except RuntimeError:
            return np.zeros(dimension), working, np.ones(len(working))
        hull, shares = working[shares > 0], shares[shares > 0]
        separator = np.linalg.lstsq(points[hull], np.ones(len(hull)))[0]
        scores = points @ separator
        worst = np.argpartition(scores, batch - 1)[:batch]
        fresh = np.setdiff1d(worst[scores[worst] < 1 - 1e-9], working)
        if distance < 1e-14 or not len(fresh):
            return separator, hull, shares
        working = np.append(working, fresh)


def _checked(points: Floats, separator: Floats, hull: Indices, shares: Floats) -> Figures | None:
    slop = (points.shape[1] + len(hull) + 8) * ROUNDING  # Over twice any sum's relative error.
    length = math.hypot(*separator)
    radius = float(np.linalg.norm(points, axis=1).max()) * (1 + slop)
    if not 1 / _SAFE**1.4 < length < _SAFE**1.4:
        return None
    least = (points @ separator - slop * (np.abs(points) @ np.abs(separator))).min()
    if not least > 1 / _SAFE:  # Underflow loses far less than this.
        return None
    margin = float(least / length * (1 - slop))
    # No margin is wider than the distance from the origin to a point of the hull.
    most = float(math.hypot(*(shares @ points[hull])) / shares.sum() + 2 * slop * radius)
    return radius, margin, most, radius / margin * (1 + slop)


def _exactly(pool: CoordinatePool, signs: Indices, intercept: bool) -> Figures | None:
    """Give the figures of any exact separator, or prove that there is none."""
    with off_clock:
        from vcdim.classes.builtin.halfspaces import HomogeneousHalfspaces
    pairs = zip(pool.rows(), signs.tolist(), strict=True)
    rows = [[sign * x for x in ((*row, 1) if intercept else row)] for row, sign in pairs]
    # Only the label 0 is strict, so ask for the opposite of a separator.
    if (member := HomogeneousHalfspaces(len(rows[0])).fit(rows, [0] * len(rows))) is None:
        return None
    w, norms = member.parameters, [sum(map(mul, row, row)) for row in rows]
    least = max(sum(map(mul, row, w)) for row in rows)
    squares = max(norms), Fraction(least**2, sum(map(mul, w, w))), min(norms)
    radius, margin, most = (ball(square).sqrt() for square in squares)
    ratio = float_above(radius / margin) * (1 + 4 * ROUNDING)
    return float_above(radius), max(-float_above(-margin), 0.0), float_above(most), ratio
