"""Convex sets in the plane. On finitely many points, the hull of the 1s is the one to try."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import compress, groupby, permutations
from typing import Any

from vcdim.classes.builtin.infinite import InfiniteDimension
from vcdim.classes.builtin.rules import check_parameters
from vcdim.classes.protocol import Parametric
from vcdim.core.arrays import Bools
from vcdim.core.clock import tick
from vcdim.core.coordinates import CoordinatePool, exact_point
from vcdim.core.labels import Labelling, labelling
from vcdim.core.numbers import Exact, Point
from vcdim.core.text import names_text

MOST_SEARCHED = 500  # Distinct points of a pool whose largest convex polygon is looked for.


@dataclass(frozen=True, repr=False)
class Hull(Parametric):
    """A closed convex polygon, segment or point, by its `corners` anticlockwise; or nothing."""

    corners: tuple[Point, ...]

    def __call__(self, point: Any) -> int:
        x, corners = exact_point(point, 2), self.corners
        if not corners or not min(corners) <= x <= max(corners):  # This ends a segment.
            return 0
        return int(all(_turn(corners[i - 1], b, x) >= 0 for i, b in enumerate(corners)))

    def __repr__(self) -> str:
        return f"the hull of {names_text(self.corners)}" if self.corners else "the empty set"


class ConvexSets(InfiniteDimension):
    """All convex subsets of the plane. They shatter just the sets in convex position."""

    in_words = "Convex sets"
    d = 2
    shattered_reason = (
        "for every n, the corners of a convex n-gon are shattered: "
        "the hull of some of them holds no other"
    )

    def fit_pool(self, pool: CoordinatePool, labels: Bools) -> Hull | None:
        rows = pool.rows()
        hull = hull_of(compress(rows, labels))
        for point in compress(rows, ~labels):
            tick()
            if hull(point):
                return None
        return hull

    def member(self, parameters: Sequence[Exact]) -> Hull:
        numbers = check_parameters(self, parameters, len(parameters) // 2 * 2)
        return hull_of(zip(numbers[::2], numbers[1::2], strict=True))

    def shattered_points(self, n: int) -> tuple[Point, ...]:
        return regular_polygon(n)

    def missing_labelling(self, pool: CoordinatePool) -> Labelling | None:
        """Give 1 to the corners of the hull, if they are not all the points."""
        corners = hull_of(pool.rows()).corners
        return labelling(len(pool), map(pool.locate, corners)) if len(corners) < len(pool) else None

    def search_pool(self, pool: CoordinatePool) -> Iterator[list[int]] | None:
        distinct = pool.distinct.tolist()
        if len(distinct) > MOST_SEARCHED:
            return None
        polygons = _larger_polygons(pool.take(distinct).rows())
        return ([distinct[i] for i in corners] for corners in polygons)


def regular_polygon(n: int) -> tuple[Point, ...]:
    """Give n corners, rounded to whole numbers. They stand out too far for that to flatten one."""
    radius = 10 ** len(str(n * n // 8))
    angles = (math.tau * i / n for i in range(n))
    return tuple((round(radius * math.sin(a)), round(radius * math.cos(a))) for a in angles)


def _turn(a: Point, b: Point, c: Point) -> Exact:
    """It is positive if the path from a through b to c turns left, and 0 if it is straight."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def hull_of(points: Iterable[Point]) -> Hull:
    """Find the lower chain from the left, and the upper one from the right."""
    in_order = sorted(set(points))
    corners: list[Point] = []
    for side in in_order, in_order[::-1]:
        chain: list[Point] = []
        for point in side:
            while len(chain) > 1 and _turn(chain[-2], chain[-1], point) <= 0:
                chain.pop()
            chain.append(point)
        corners += chain[:-1]
    return Hull(tuple(corners or in_order))


def _larger_polygons(points: list[Point]) -> Iterator[tuple[int, ...]]:
    """Yield ever larger sets in convex position, the last a largest, in cubic time.

    A convex polygon is a closed path whose edges come in the order of their directions.
    """

    def direction(edge: tuple[int, ...]) -> tuple[bool, bool, Exact]:
        tick()
        (x, y), (u, v) = points[edge[0]], points[edge[1]]
        return (u, v) < (x, y), u == x, 0 if u == x else Fraction(v - y, u - x)

    best: tuple[int, ...] = (0,) if points else ()
    yield best
    edges = sorted((direction(edge), edge) for edge in permutations(range(len(points)), 2))
    parallels = [[edge for _, edge in group] for _, group in groupby(edges, lambda pair: pair[0])]
    for start in range(len(points)):
        tick("Looking for points in convex position", start / len(points))
        paths: dict[int, tuple[int, ...]] = {start: (start,)}  # The longest so far to each point.
        for parallel in parallels:
            # All are found before any is stored, so that no path takes two edges in one direction.
            steps = [(paths[tail], head) for tail, head in parallel if tail in paths]
            for path, head in steps:
                if head == start and len(path) > len(best):
                    yield (best := path)
                elif points[head] > points[start] and len(path) >= len(paths.get(head, ())):
                    paths[head] = (*path, head)
