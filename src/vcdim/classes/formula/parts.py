"""A formula that joins built-in classes in disguise, each with parameters of its own.

Its patterns are the joins of theirs, so they are listed with no solver.
"""

import random
from contextlib import closing
from typing import NamedTuple

from vcdim.classes.formula.definition import Definition
from vcdim.classes.formula.program import PARAMETERS
from vcdim.classes.formula.shape import Shape
from vcdim.classes.formula.twins import Twin, find_twin
from vcdim.classes.joining import join_all
from vcdim.compiled.rows import PackedRows
from vcdim.core.clock import off_clock
from vcdim.core.coordinates import CoordinatePool
from vcdim.core.numbers import Point
from vcdim.patterns.listing import list_rows

_MOST_PARTS = 64
_REACH = 20  # Of the whole coordinates in a random pool.


class Parts(NamedTuple):
    """The "unions" or the "intersections" of one member of each twin."""

    join: str
    twins: list[Twin]

    def patterns(self, pool: CoordinatePool) -> PackedRows:
        """List the patterns on a pool."""
        return join_all(self.join, [list_rows(twin.version_space, pool) for twin in self.twins])

    def shattered(self, definition: Definition, size: int, seed: int) -> list[Point] | None:
        """Search a random pool, of some times as many points, for `size` that are shattered."""
        with off_clock:  # It brings the kernels.
            from vcdim.search.shattering.driver import search_steps

        chance, axes = random.Random(seed), definition.coordinates
        drawn = (tuple(chance.randint(-_REACH, _REACH) for _ in axes) for _ in range(5 * size // 2))
        rows: list[Point] = sorted(filter(definition.contains, set(drawn)))
        with closing(search_steps(self.patterns(CoordinatePool.of(rows, len(axes))), 1)) as steps:
            for found in steps:
                if (reached := found.reaches(size)) is not None:
                    return [rows[i] for i in found.witness[:size]] if reached else None
        return None


def find_parts(shape: Shape) -> Parts | None:
    """Give the formula's parts, if it is made of such."""
    for join, operation in ("unions", "or"), ("intersections", "and"):
        parts = shape.split(shape.whole, operation)
        if shape.allowed or not 1 < len(parts) <= _MOST_PARTS:
            continue
        steps = [shape.steps[at] for part in parts for at in shape.program.needed(part.position)]
        names = [step for step in steps if step.operation == "name" and step.uses == PARAMETERS]
        if len(set(names)) < len(names):
            continue
        twins = [twin for part in parts if (twin := find_twin(shape.of(part)))]
        if len(twins) == len(parts):
            return Parts(join, twins)
    return None
