"""A committee of halfspaces, drawn from the cone of the weights that agree with the labels so far.

The weights are normally distributed on features of equal range, and move by hit-and-run: each step
picks a line through them, and a place on the part of it that lies in the cone. All that is done in
floating point. A weight votes only if every one of its scores is clear of the rounding errors.
"""

from typing import Any

import numpy as np

from vcdim.classes.protocol import HypothesisClass, Member
from vcdim.compiled.jit import kernel
from vcdim.core.arrays import Bools, Floats
from vcdim.core.clock import tick
from vcdim.core.numbers import ROUNDING, scaled_floats
from vcdim.online.sampled.committee import Committee

_WEIGHTS = 256
_STEPS = 64  # In one stage, which has its own lines and its own walls.
_WALLS = 300  # The labels that a stage heeds. A weight that then breaks another is put back.
_STAGES, _STAGES_FROM_ONE = 2, 12  # To refill from many weights, and from only one.
_BLOCK = 4096  # Points scored at once.
_SAFE = 1e100  # Floating point is used only on sizes between 1/_SAFE and _SAFE.


def has_cone(H: HypothesisClass, pool: Any) -> bool:
    """Say whether the class is the halfspaces, on points for which floating point suffices."""
    return H.intercept is not None and len(pool) > 0 and np.abs(pool.floats()).max() < _SAFE


class ConeCommittee(Committee):
    """`_weights` has a column for each voter, unless none was sure and one old voter stayed."""

    def __init__(self, H: HypothesisClass, pool: Any, seed: int) -> None:
        points = pool.floats()
        centre = points.mean(axis=0) if H.intercept else np.zeros(pool.dimension)
        # On the benchmark's tables, scaling by the range errs less than by the standard deviation.
        spread = np.ptp(points, axis=0) if H.intercept else np.abs(points).max(axis=0)
        scale = np.where(spread > 1 / _SAFE, spread, 1 + np.abs(centre))
        self._centre, self._scale = centre, scale
        self._points = (points - centre) / scale
        sizes = (np.abs(points).max(axis=0) + np.abs(centre) + 1 / _SAFE**2) / scale
        self._at_origin = np.zeros(len(pool), np.bool_)  # Every member gives these 1.
        if H.intercept:
            constant = np.sqrt(pool.dimension) / 8  # About the length of a typical point.
            self._points = np.column_stack([self._points, np.full(len(pool), constant)])
            sizes = np.append(sizes, constant)
        else:
            self._at_origin = np.all([values == 0 for values in pool.arrays], axis=0)
        # Over twice what reading, scaling and summing can lose, for a weight of 1.
        self._errors = sizes * (len(sizes) + 8) * ROUNDING
        self._weights = np.random.default_rng([seed, 0]).normal(size=(len(sizes), _WEIGHTS))
        super().__init__(H, pool, seed)

    def _is_redundant(self, point: int) -> bool:
        return point in self.known  # One more wall costs far less than a proof that it is idle.

    def _keep(self, alive: Bools) -> None:
        self._weights = self._weights[:, alive]
        super()._keep(alive)

    def _restart(self, member: Member) -> None:
        given = scaled_floats(member.parameters)
        w = given[: len(self._scale)] * self._scale
        if self._H.intercept:
            w = np.append(w, (given[-1] + given[:-1] @ self._centre) / self._points[0, -1])
        w *= np.sqrt(len(w)) / (np.linalg.norm(w) + 1 / _SAFE**2)
        self._weights = w[:, None]
        super()._restart(member)

    def _refill(self, voters: Bools) -> None:
        """Copy the weights that are left, and move the copies apart."""
        random, left = self._random(), self._weights.shape[1]
        positions = np.array([p for p in self.known if not self._at_origin[p]], np.int64)
        labels = np.array([self.known[p] for p in positions.tolist()], np.bool_)
        walls = np.where(labels, 1, -1)[:, None] * self._points[positions]
        weights = self._weights.take(np.arange(_WEIGHTS) % left, axis=1)
        for _ in range(max(_STAGES, _STAGES_FROM_ONE // left)):
            tick("Sampling members")
            weights = _stage(weights, walls, random)
        patterns, sure = self._patterns(weights)
        sure &= (patterns[:, positions] == labels).all(axis=1)
        self._weights = weights[:, sure]
        self.voters = patterns[sure] if sure.any() else voters[:1]
        self._drawn = len(self.voters)

    def _patterns(self, weights: Floats) -> tuple[Bools, Bools]:
        """Give each weight's labels on the pool, and whether they are all beyond doubt."""
        patterns = np.empty((weights.shape[1], len(self._points)), np.bool_)
        least = np.full(len(patterns), np.inf)
        for start in range(0, len(self._points), _BLOCK):
            tick()
            block = slice(start, start + _BLOCK)
            scores = weights.T @ self._points[block].T
            scores[:, self._at_origin[block]] = np.inf
            patterns[:, block] = scores > 0
            least = np.minimum(least, np.abs(scores).min(axis=1))
        return patterns, least > self._errors @ np.abs(weights) + 1 / _SAFE**2


def _stage(weights: Floats, walls: Floats, random: np.random.Generator) -> Floats:
    """Move each weight by some steps, keeping ⟨wall, weight⟩ positive for all the walls."""
    width, count = weights.shape
    slacks = walls @ weights
    near = np.arange(len(walls))
    if len(walls) > _WALLS:
        distances = slacks.mean(axis=1) / (slacks.std(axis=1) + 1e-9)
        near = distances.argpartition(_WALLS)[:_WALLS]
    # Lines that follow the spread of the weights run along a thin cone, and the others widen it.
    lines = random.normal(size=(_STEPS, count)) @ (weights.T - weights.mean(axis=1))
    lines += 1e-9 * random.normal(size=lines.shape)
    lines[::4] = random.normal(size=(_STEPS // 4, width))
    lines /= np.linalg.norm(lines, axis=1, keepdims=True)
    moved, dice = weights.copy(), random.random((_STEPS, 2, count))
    _hit_and_run(moved, slacks[near], lines, lines @ walls[near].T, dice)
    if len(walls) > _WALLS:
        outside = (walls @ moved <= 0).any(axis=0)
        moved[:, outside] = weights[:, outside]
    return moved


@kernel
def _hit_and_run(
    weights: Floats, slacks: Floats, lines: Floats, rates: Floats, dice: Floats
) -> None:
    """Move all the weights along each line in turn. The innermost loops run over the weights."""
    width, count = weights.shape
    low, high, step = np.empty(count), np.empty(count), np.empty(count)
    for line in range(len(lines)):
        step[:] = 0
        for axis in range(width):
            for k in range(count):
                step[k] += lines[line, axis] * weights[axis, k]
        for k in range(count):  # Slice sampling: the chord of a random ball about the origin.
            reach = np.sqrt(step[k] ** 2 - 2 * np.log(1 - dice[line, 0, k]))
            low[k], high[k] = -step[k] - reach, -step[k] + reach
        for wall in range(len(slacks)):
            rate = rates[line, wall]
            factor = -1 / rate
            if rate > 0:
                for k in range(count):
                    low[k] = max(low[k], slacks[wall, k] * factor)
            elif rate < 0:
                for k in range(count):
                    high[k] = min(high[k], slacks[wall, k] * factor)
        for k in range(count):
            step[k] = low[k] + dice[line, 1, k] * (high[k] - low[k]) if low[k] < high[k] else 0.0
        for wall in range(len(slacks)):
            rate = rates[line, wall]
            for k in range(count):
                slacks[wall, k] += rate * step[k]
        for axis in range(width):
            rate = lines[line, axis]
            for k in range(count):
                weights[axis, k] += rate * step[k]
