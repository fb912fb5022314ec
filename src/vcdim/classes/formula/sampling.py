"""Proposing shattered sets by evolution, in floating point. Exact arithmetic then decides.

A population holds a few members for each labelling reached so far. Their offspring reach more
labellings, and a point moves whenever the move loses none. Or the points stay on a circle or a
parabola.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from vcdim.classes.formula.definition import Definition
from vcdim.classes.formula.program import EXACT, Operations, Program
from vcdim.classes.formula.shape import unit_vectors
from vcdim.core.arrays import Floats, Indices
from vcdim.core.clock import tick
from vcdim.core.labels import Labelling
from vcdim.core.numbers import Exact, Point, exact
from vcdim.search.pools.point_search import CURVES, on_curve

_FLOAT: Operations = {
    **EXACT,
    "number": lambda value: np.float64(max(min(value, 1e300), -1e300)),
    "/": np.reciprocal,
    "max": np.maximum,
    "min": np.minimum,
    "=": lambda value: abs(value) < 1e-9,
    "not": np.logical_not,
}
_SLICE_CELLS = 1 << 22
_OFFSPRING = 1024
_MOVES = 8
_MOST_GROUPS = 64
_BITS = 16  # After the binary point. Such numbers are mostly exact in floating point.
_PLACES = (0, 1, 2, 4, 8, _BITS)
_LARGEST = 1e9
# Each attempt draws its coordinates from -reach to reach, in multiples of a unit.
_GRIDS = ((3, 1.0), (8, 1.0), (20, 1.0), (1, 1 / 16), (50, 1.0), (4, 1 / 8))
STARTS = ("random", *CURVES)

Start = str | list[Point]  # One of those, or whole points.


class Proposal(NamedTuple):
    """Points, and for some labellings the parameters that seem to give them."""

    points: list[Point]
    members: dict[Labelling, Point]


class Sampler:
    """Seeded, and limited by counts alone, so the same formula gives the same proposals."""

    def __init__(self, definition: Definition) -> None:
        self._definition = definition
        self._random = np.random.default_rng(0)
        self._reach: float = 1
        self._unit = 1.0

    def propose(self, count: int, start: Start, grid: int, patience: int) -> Proposal | None:
        """Evolve `count` points until `patience` generations in a row gain nothing."""
        self._reach, self._unit = _GRIDS[grid % len(_GRIDS)]
        points = self._inside(self._start(count, start))
        points = self._random.permutation(np.unique(points, axis=0))[:count]
        if len(points) < count:
            return None
        members = np.zeros((0, len(self._definition.parameters)))
        codes, hits = np.zeros(0, np.int64), np.zeros(1 << count)
        reached = idle = 0
        while reached < 1 << count and idle < patience:
            parents = members[self._promising(codes, hits)]
            members = np.concatenate(
                [self._offspring(members, parents, min(64 << count, _OFFSPRING)), members]
            )
            codes = self._labels(members, points) @ (1 << np.arange(count))
            if count and start == "random" and _variety(codes) < 1 << count:
                codes = self._move(points, members, codes)
            hits += np.bincount(codes, minlength=len(hits))
            kept = _few_of_each(codes, max(_OFFSPRING >> count + 1, 2))
            members, codes = members[kept], codes[kept]
            before, reached = reached, _variety(codes)
            idle = 0 if reached > before else idle + 1
        return self._plainest(points, members)

    def chase(self, rows: Sequence[Point], labels: Sequence[int], generations: int) -> list[Point]:
        """Evolve members toward one labelling, and give a few that seem to have it."""
        points = np.array([list(map(_FLOAT["number"], row)) for row in rows])
        points = points.reshape(len(rows), len(self._definition.coordinates))
        self._reach, self._unit = min(abs(points).max(initial=1 / 8), _LARGEST), 1 / 16
        weights = self._random.integers(1 << 40, size=len(rows))
        members = np.zeros((0, len(self._definition.parameters)))
        for _ in range(generations):
            members = np.concatenate([self._offspring(members, members), members])
            wrong = self._labels(members, points) != labels
            mistakes = wrong.sum(axis=1)
            if len(right := members[mistakes == 0]):
                return [self._exactly(_rounded(right[0], bits).tolist()) for bits in _PLACES]
            kept = _few_of_each(wrong @ weights, 8)
            members = members[kept[mistakes[kept].argsort(kind="stable")[: _OFFSPRING // 8]]]
        return []

    @cached_property
    def _spheres(self) -> list[list[int]]:
        return unit_vectors(self._definition)

    def _placed(self, members: NDArray[Any]) -> NDArray[Any]:
        """Make unit vectors where the formula demands them, since chance would never do it.

        The first axis, reflected in the plane normal to any vector, is one; and it is rational.
        """
        for columns in self._spheres:
            members, normals = members.copy(), members[:, columns]
            squares = (normals * normals).sum(axis=1, keepdims=True)
            members[:, columns] = -2 * normals[:, :1] * normals / np.where(squares == 0, 1, squares)
            members[:, columns[0]] += 1
        return members

    def _exactly(self, values: list[float]) -> Point:
        if not self._spheres:
            return tuple(map(_exact, values))
        return tuple(map(exact, self._placed(np.array([list(map(Fraction, values))]))[0]))

    def _promising(self, codes: Indices, hits: Floats) -> Indices:
        """Draw parents whose labellings are rarely met, and one label away from missing ones."""
        if not len(codes):
            return codes
        missing = np.bincount(codes, minlength=len(hits)) == 0
        bits = 1 << np.arange(len(hits).bit_length() - 1)
        weights = missing[codes[:, None] ^ bits].sum(axis=1) ** 2 / hits[codes]
        return self._random.choice(len(codes), _OFFSPRING, p=weights / weights.sum())

    def _labels(self, members: Floats, points: Floats) -> NDArray[np.bool_]:
        rule = self._definition.rule
        names = dict(zip(self._definition.coordinates, points.T[:, :, None], strict=True))
        labels = np.zeros((len(points), len(members)), np.bool_)
        step = max(_SLICE_CELLS // (len(rule.steps) * len(points) + 1), 1)
        for start in range(0, len(members), step):
            tick()
            columns = np.ascontiguousarray(self._placed(members[start : start + step]).T)
            names.update(zip(self._definition.parameters, columns, strict=True))
            with np.errstate(all="ignore"):
                labels[:, start : start + step] = rule(names, _FLOAT)
        return labels.T

    def _start(self, count: int, start: Start) -> Floats:
        """Give points to start from: some times as many at random, or just those to be used."""
        if start == "random":
            return self._anywhere(32 * count + 1)
        if isinstance(start, str):
            points = on_curve(
                start, count, len(self._definition.coordinates), self._random.random()
            )
        else:
            points, self._unit = np.array(start, float), 1.0
        self._reach = max(abs(points).max(initial=1), 1) * self._unit
        scaled: Floats = points * self._unit
        return scaled

    def _anywhere(self, count: int) -> Floats:
        most = round(self._reach / self._unit)
        shape = count, len(self._definition.coordinates)
        return self._random.integers(-most, most + 1, shape).astype(np.float64) * self._unit

    def _inside(self, points: Floats) -> Floats:
        return points[_holds(self._definition.domain, self._definition.coordinates, points)]

    def _allowed(self, members: Floats) -> Floats:
        placed = self._placed(members)
        return members[_holds(self._definition.allowed, self._definition.parameters, placed)]

    def _offspring(self, members: Floats, parents: Floats, count: int = _OFFSPRING) -> Floats:
        """Draw new members: random ones, and children of the `parents` with any of the `members`.

        A child is a mutant, a step along the line between two members, or a blend of two.
        """
        random, shape = self._random, (count, members.shape[1])
        scales = self._reach * 2.0 ** random.integers(-2, 4, (shape[0], 1))
        # In a*x + b, a has another scale than b.
        scales = scales * 2.0 ** (
            random.integers(-3, 2, shape) * (random.random(scales.shape) < 0.5)
        )
        young = np.round(random.normal(size=shape) * scales / self._unit) * self._unit
        if len(members):
            one = parents[random.integers(len(parents), size=shape[0])]
            other, third = members[random.integers(len(members), size=(2, shape[0]))]
            lengths = 2.0 ** random.integers(-6, 1, (shape[0], 1))
            changed = self._some_parameters(shape)
            spread = np.where(random.random((shape[0], 1)) < 0.5, scales / 8, abs(other))
            mutants = one + changed * lengths * random.normal(size=shape) * (abs(one) + spread)
            crosses = one + lengths * (other - np.where(lengths > 0.1, one, third))
            blends = np.where(changed, other, one)
            kinds = random.choice(4, (shape[0], 1), p=(0.1, 0.5, 0.15, 0.25))
            young = np.choose(kinds, (young, mutants, crosses, blends))
            young = np.clip(_rounded(young, _BITS), -_LARGEST, _LARGEST)
        return self._allowed(young)

    def _some_parameters(self, shape: tuple[int, int]) -> NDArray[np.bool_]:
        """Choose for each child those of one comparison, such as a polygon's side, or any."""
        random = self._random
        scattered = random.random(shape) < random.random((shape[0], 1))
        together = self._groups[random.integers(len(self._groups), size=shape[0])]
        return np.where(random.random((shape[0], 1)) < 0.5, scattered, together)

    @cached_property
    def _groups(self) -> NDArray[np.bool_]:
        """For each comparison, which parameters it uses."""
        rule, groups = self._definition.rule, []
        for test in rule.comparisons(rule.result)[:_MOST_GROUPS]:
            used = {rule.steps[at].value for at in rule.needed(test)}
            groups.append([name in used for name in self._definition.parameters])
        return np.array(groups, np.bool_)

    def _move(self, points: Floats, members: Floats, codes: Indices) -> Indices:
        """Move one point, in place, to the best of a few places that lose nothing."""
        moved = int(self._random.integers(len(points)))
        steps = self._anywhere(_MOVES) * 2.0 ** self._random.integers(-3, 1, (_MOVES, 1))
        places = self._inside(points[moved] + np.round(steps / self._unit) * self._unit)
        best = _variety(codes)
        for place, labels in zip(places, self._labels(members, places).T, strict=True):
            changed = codes & ~(1 << moved) | labels.astype(np.int64) << moved
            if abs(place).max() <= 2 * self._reach and (variety := _variety(changed)) >= best:
                best, codes, points[moved] = variety, changed, place
        return codes

    def _plainest(self, points: Floats, members: Floats) -> Proposal:
        """Sort the points, and give each labelling the member with the fewest digits."""
        points = points[np.lexsort(points.T[::-1])]
        chosen: dict[int, list[float]] = {}
        for bits in _PLACES:
            plain = self._allowed(_rounded(members, bits))
            plain = plain[abs(plain).sum(axis=1).argsort(kind="stable")]
            found, first = np.unique(
                self._labels(plain, points) @ (1 << np.arange(len(points))), return_index=True
            )
            chosen = dict(zip(found.tolist(), plain[first].tolist(), strict=True)) | chosen
        found_members = {
            tuple(code >> i & 1 for i in range(len(points))): self._exactly(values)
            for code, values in chosen.items()
        }
        return Proposal([tuple(map(_exact, point)) for point in points.tolist()], found_members)


def _holds(condition: Program | None, names: Sequence[str], rows: Floats) -> NDArray[np.bool_]:
    """Evaluate a condition on each row, whose entries go with the names."""
    with np.errstate(all="ignore"):
        holds = condition is None or condition(dict(zip(names, rows.T, strict=True)), _FLOAT)
    return np.broadcast_to(holds, len(rows))


def _exact(value: float) -> Exact:
    return int(value) if value.is_integer() else Fraction(value)


def _rounded(values: Floats, bits: int) -> Floats:
    return np.round(values * (1 << bits)) / (1 << bits)


def _variety(codes: Indices) -> int:
    return int(np.count_nonzero(np.bincount(codes)))


def _few_of_each(codes: Indices, most: int) -> Indices:
    """Give the positions of the first `most` of each code."""
    order = codes.argsort(kind="stable")
    ordered = codes[order]
    return order[np.arange(len(codes)) - ordered.searchsorted(ordered) < most]
