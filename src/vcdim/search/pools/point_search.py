"""Moving points at random to gain patterns, which gives lower bounds for any class."""

import math
import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from typing import Any

import numpy as np

from vcdim.classes.labellings import MOST_REMEMBERED, labellings, unfitted
from vcdim.classes.protocol import HypothesisClass, Member, Pools
from vcdim.core.arrays import Floats
from vcdim.core.bounds import Bounds, Steps, with_witness
from vcdim.core.clock import tick
from vcdim.core.coordinates import exact_point
from vcdim.core.errors import GaveUp, InputError
from vcdim.core.labels import Labelling
from vcdim.core.numbers import exact
from vcdim.core.pool import Pool
from vcdim.patterns.walk import Walk

CURVES = ("circle", "parabola")

_PATIENCE = 50  # Trials for each coordinate, without a gain, before the search ends.
_REACH = 10  # Of the whole coordinates that a search for a shattered set tries.

NewPoint = Callable[[Any], Any]  # Gives a new point, in place of the one given or of `None`.
# Gives ever larger counts of patterns on some points. It may stop if they cannot reach the number.
Counts = Callable[[list[Any], int], Iterator[int]]


def climb(counts: Counts, draw: NewPoint, seed: Sequence[Any], n: int, d: int) -> Pools:
    """Grow the seed to n points, then move one at a time, keeping each move that loses nothing.

    The seed grows by doubling, since a count on all n points may never end.
    """
    chance, best, pool, idle = random.Random(0), 0, list(seed), 0
    while idle < _PATIENCE * n * d:
        trial = pool + [draw(None) for _ in range(min(max(len(pool), 8), n - len(pool)))]
        if len(pool) == n:
            moved = chance.randrange(n)
            trial[moved] = draw(trial[moved])
        trial, count, idle = list(dict.fromkeys(trial)), 0, idle + 1
        for count in counts(trial, best):
            if count > best:
                best, idle = count, 0
                yield best, trial
        if count >= best or len(pool) < n:
            pool = trial
        tick(f"At least {best:,} patterns on {n:,} points: trying others")


def on_curve(curve: str, count: int, d: int, phase: float = 0.3) -> Floats:
    """Give whole points in convex position: many classes shatter no others, and they are rare.

    Beyond the plane, the circle is (cos t, sin t, cos 2t, …) and the parabola (t, t², t³, t³, …).
    """
    places = np.arange(count, dtype=float)[:, None] - count // 2
    if curve == "parabola" or d == 1:
        return places ** np.minimum(np.arange(1, d + 1), 3)
    turns = (places + phase) / max(count, 1) * (np.arange(d) // 2 + 1) - np.arange(d) % 2 / 4
    points: Floats = np.round(2 * count * np.cos(2 * np.pi * turns))
    return points


def trial_pools(H: HypothesisClass, n: int, seed: Sequence[Any], within: Pool | None) -> Pools:
    """Look for n points with many patterns: among those of a pool, or anywhere."""
    chance = random.Random(1)

    def from_pool(_: Any) -> Any:
        assert within is not None
        return within[chance.randrange(len(within))]

    if n and within is not None:
        yield from climb(partial(_counts, H), from_pool, seed, n, H.d or 1)
    elif n and H.d is not None:
        spread = _spread_like(seed, H.d, n, chance)
        yield from climb(partial(_counts, H), _draw(H, spread, chance), seed, n, H.d)


def trial_dimension(H: HypothesisClass, d: int) -> Steps:
    """Bound a dimension from below: move small whole points until they are shattered, add one."""
    unknown = "trying points cannot show that no larger set is shattered"
    yield (bounds := Bounds("VC dimension", -1, math.inf, (), "", unknown))
    with suppress(GaveUp):
        for bounds in H.upper_steps(None) or ():
            yield bounds
    chance = random.Random(1)
    points: Sequence[Any] = []
    draw = _draw(H, lambda: [chance.randint(-_REACH, _REACH) for _ in range(d)], chance)
    for size in range(1, int(min(bounds.upper, MOST_REMEMBERED)) + 1):
        counts = partial(_fitted_count, H, list(labellings(size)))
        pools = chain(_curves(H, counts, size, d), climb(counts, draw, points, size, d))
        for count, points in pools:  # noqa: B007
            if count == 1 << size:
                break
            if bounds.lower < 0:
                yield replace(bounds, lower=0, lower_reason="the class has a member")
        else:
            return
        reason = f"a member was fitted and checked for each of {count:,} labellings"
        yield (bounds := with_witness(bounds, tuple(points), reason))


def _curves(H: HypothesisClass, counts: Counts, size: int, d: int) -> Pools:
    """Yield the points on each curve, if they are shattered. A few are better found near 0."""
    for curve in CURVES if size > d + 1 > 2 else ():
        points = list(map(tuple, on_curve(curve, size, d).astype(int).tolist()))
        try:
            H.pool(points)
        except InputError:
            continue
        yield from ((count, points) for count in counts(points, 1 << size))


def _spread_like(seed: Sequence[Any], d: int, n: int, chance: random.Random) -> Callable[[], Any]:
    """Make a source of rows on the scale of the seed, with enough digits to set n of them apart."""
    scale = max((abs(float(x)) for point in seed[:100] for x in exact_point(point)), default=0) or 1
    places = len(str(n)) + 2 - round(math.log10(scale))

    def row() -> list[float]:
        row = [chance.gauss() for _ in range(d)]
        # In convex position, points have the most patterns under many classes.
        radius = math.hypot(*row) if d > 1 and chance.random() < 1 - 8 / n else 1
        return [round(scale * x / radius, places) for x in row]

    return row


def _draw(H: HypothesisClass, source: Callable[[], list[Any]], chance: random.Random) -> NewPoint:
    """Make a draw of points that the class takes: anywhere, or by moving along one axis."""

    def draw(old: Any) -> Any:
        for _ in range(_PATIENCE):
            tick()
            row = source()
            if old is not None and chance.random() < 0.7:
                axis = chance.randrange(len(row))
                row = [row[i] if i == axis else x for i, x in enumerate(exact_point(old))]
            point = tuple(map(exact, row)) if len(row) > 1 else exact(row[0])
            with suppress(InputError):
                H.pool([point])
                return point
        return point if old is None else old

    return draw


def _counts(H: HypothesisClass, points: list[Any], _: int) -> Iterator[int]:
    """Count the patterns that are proved to be there: as they come, if they must be listed."""
    with suppress(InputError, GaveUp):
        space = H.version_space(H.pool(points))
        if isinstance(space, Walk):
            yield from (count for count, _ in enumerate(space.walk(skip_undecided=True), 1))
        else:
            yield space.count()


def _fitted_count(
    H: HypothesisClass, order: list[Labelling], points: list[Any], least: int
) -> Iterator[int]:
    """Count the labellings that are fitted. Those that fail move to the front of `order`."""
    if len(points) < len(order[0]):
        return
    pool, members = H.pool(points), dict[Labelling, Member]()
    failures = unfitted(lambda labels: H.fit_pool(pool, np.array(labels, np.bool_)), order, members)
    failed = [labels for labels, _ in islice(failures, len(order) - least + 1)]
    if not failed:
        H.memory.keep(list(pool), members)
    if len(order) - len(failed) >= least:
        order[:] = [*failed, *members]
        yield len(members)
