"""What a user may know before a search: symmetries, a shattered set, and an upper bound.

The first two are checked. The bound cannot be, so the search never sees it: it is applied to the
bounds that come out, and nothing that the search stores depends on it.
"""

from collections.abc import Iterable, Mapping
from contextlib import closing
from typing import Any

import numpy as np

from vcdim.classes.protocol import HypothesisClass
from vcdim.compiled.rows import Rows
from vcdim.core.arguments import option
from vcdim.core.arrays import Indices
from vcdim.core.bounds import Steps, with_upper, with_witness
from vcdim.core.errors import InputError
from vcdim.core.pool import Pool
from vcdim.core.text import names_text
from vcdim.search.shattering.instance import Instance
from vcdim.search.shattering.symmetry.generators import is_symmetry


def checked_symmetries(rows: Rows, pool: Pool, generators: Any) -> Indices | None:
    """Give each generator as the images of the positions, or `None` if there are no generators."""
    if generators is None:
        return None
    if isinstance(generators, str | Mapping) or not isinstance(generators, Iterable):
        raise InputError(f"{option('symmetries')} takes a list of permutations.")
    instance, checked = Instance.of(rows), []
    for number, generator in enumerate(generators, 1):
        name = f"permutation {number} of {option('symmetries')}"
        if (images := _permutation(pool, generator)) is None:
            raise InputError(
                f"{name} is none. It must list each position from 0 to {len(pool) - 1} once, "
                "or map the points that it moves to the same points in another order."
            )
        if not is_symmetry(instance, images):
            raise InputError(f"{name} is no symmetry: it maps some member out of the class.")
        checked.append(images)
    return np.array(checked) if checked else None


def _permutation(pool: Pool, generator: Any) -> Indices | None:
    identity = np.arange(len(pool))
    if isinstance(generator, Mapping):
        images = identity.copy()
        images[pool.locate_all(list(generator))] = pool.locate_all(list(generator.values()))
    else:
        try:
            images = np.array(generator)
        except ValueError:  # Nested lists of uneven lengths.
            return None
    if images.shape != identity.shape or images.dtype.kind not in "iu":
        return None
    return images.astype(np.int64) if (np.sort(images) == identity).all() else None


def not_shattered(points: Pool) -> InputError:
    """Make the refusal of a `start` that is not shattered."""
    shown = names_text(points)
    return InputError(f"{option('start')} must be shattered, but these points are not: {shown}.")


def _checked_start(H: HypothesisClass, start: Any, pool: Pool | None) -> Pool:
    """Give the distinct points of `start`, which must be shattered and lie in the pool."""
    points = H.pool(start)
    points = points.take(points.distinct)
    if pool is not None:
        pool.locate_all(points)
    if not H.shattering(points):
        raise not_shattered(points)
    return points


def starting_from(steps: Steps, H: HypothesisClass, start: Any, pool: Pool | None) -> Steps:
    """Make `start` the witness, for as long as the steps have a smaller one."""
    with closing(steps):
        points = None
        for bounds in steps:
            if points is None:
                if not bounds.exact:
                    yield bounds  # The check may take all the time.
                points = _checked_start(H, start, pool)
            if len(points) > bounds.lower:
                bounds = with_witness(bounds, tuple(points), "the given points are shattered")
            yield bounds


def assuming(steps: Steps, at_most: int) -> Steps:
    """Lower each upper bound to the user's, which no witness may pass."""
    with closing(steps):
        for bounds in steps:
            if bounds.lower > at_most:
                cause = names_text(bounds.witness or ()) or "sets of any size"
                raise InputError(
                    f"{option('at_most', at_most)} is wrong, since the class shatters {cause}."
                )
            if bounds.upper > at_most:
                reason = f"you said so, with {option('at_most', at_most)}; this is not checked"
                bounds = with_upper(bounds, at_most, reason, "user")
            yield bounds
