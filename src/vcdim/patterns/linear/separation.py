"""Solving homogeneous linear inequalities exactly, or proving that nothing does.

Give each row a a target t: 1 if it is strict and 0 if not. The nonnegative combination Σ λ (a, t)
nearest to (0, 1) settles the matter. If it is (0, 1) itself, λ sums the inequalities to 0 > 0.
If not, w = Σ λ a satisfies them all. The active-set method for nonnegative least squares finds λ
in finitely many steps however degenerate the rows are; here it runs on rational numbers.
"""

import math
from collections.abc import Sequence
from typing import Any

from vcdim.core.clock import off_clock, tick
from vcdim.patterns.linear.inequalities import FilteredInequalities, Inequalities, Vector

with off_clock:
    from flint import fmpq, fmpz_mat

_MANY_UNKNOWNS = 12  # Past this, floating point proposes the answer.


def separate(system: Inequalities) -> Vector | None:
    """Find short integer weights that satisfy the system, or prove that there are none."""
    # Weights that leave room on every row can be rounded, so ask for those first.
    w, support = _attempt(system, [True] * len(system.strict))
    if w is None and not any(system.strict[i] for i in support):
        w, _ = _attempt(system, system.strict)
    return None if w is None else _shorten(system, _primitive(w))


def _attempt(system: Inequalities, strict: Sequence[bool]) -> tuple[Vector | None, list[int]]:
    """Give weights for the system, or `None` with rows that contradict each other if so strict."""
    support: list[int] = []
    size = min(system.width, len(strict))
    if isinstance(system, FilteredInequalities) and size > _MANY_UNKNOWNS:
        from vcdim.patterns.linear.proposal import propose

        guess, support = propose(system, strict)
        if guess and (w := _repair(system, guess, [i for i in support if not strict[i]])):
            return w, support
    return _solve(system, strict, support)


def _repair(system: Inequalities, guess: Vector, tight: list[int]) -> Vector | None:
    """Project a guess exactly onto the rows that should be on its boundary, if that is enough."""
    w = guess
    for _ in range(system.width):
        tick("Separating")
        if tight:
            rows, column = fmpz_mat(list(map(system.row, tight))), fmpz_mat([guess]).transpose()
            try:
                shares, scale = (rows * rows.transpose()).solve(rows * column).numer_denom()
            except ZeroDivisionError:
                break
            w = list(map(int, (column * scale - rows.transpose() * shares).entries()))
        if (row := system.violated(w)) is None:
            return w
        if system.strict[row]:
            break
        tight = [*tight, row]
    return None


def _solve(
    system: Inequalities, strict: Sequence[bool], support: list[int]
) -> tuple[Vector | None, list[int]]:
    """Do `_attempt` by the active-set method, starting from these rows."""
    shares = [fmpq(1)] * len(support)
    while True:
        tick("Separating")
        w = [0] * system.width
        while support:
            rows = fmpz_mat([[*system.row(i), int(strict[i])] for i in support])
            try:
                nearest = _least_squares(rows)
            except ZeroDivisionError:  # Only a proposed support can be dependent.
                support, shares = [], []
                break
            if min(goal := nearest.entries()) > 0:
                *w, reached = map(int, (nearest.numer_denom()[0].transpose() * rows).entries())
                if reached and not any(w):
                    return None, support
                shares = goal
                break
            support, shares = _retreat(support, shares, goal)
        if (row := system.violated(w)) is None:
            return w, support
        support, shares = [*support, row], [*shares, fmpq(0)]


def _least_squares(rows: Any) -> Any:
    """Give the combination of independent rows that is nearest to (0, …, 0, 1)."""
    goal = fmpz_mat(rows.ncols(), 1, [0] * (rows.ncols() - 1) + [1])
    if rows.nrows() == rows.ncols():  # It is reached, and the numbers are half as long this way.
        return rows.transpose().solve(goal)
    return (rows * rows.transpose()).solve(rows * goal)


def _retreat(support: list[int], shares: list[Any], goal: list[Any]) -> tuple[list[int], list[Any]]:
    """Move the shares toward their goal until one reaches zero, and drop its row."""
    step = min(old / (old - new) for old, new in zip(shares, goal, strict=True) if new <= 0)
    moved = [old + step * (new - old) for old, new in zip(shares, goal, strict=True)]
    return [i for i, share in zip(support, moved, strict=True) if share], [s for s in moved if s]


def _shorten(system: Inequalities, w: Vector) -> Vector:
    """Round the weights to as few digits as keep the system satisfied."""
    largest, scale = max(map(abs, w)), 10
    while 10 * scale < largest:
        short = [(2 * scale * weight + largest) // (2 * largest) for weight in w]
        if system.violated(short) is None:
            return _primitive(short)
        scale *= 10 if scale < 10**4 else scale
    return w


def _primitive(w: Vector) -> Vector:
    divisor = math.gcd(*w) or 1
    return [weight // divisor for weight in w]
