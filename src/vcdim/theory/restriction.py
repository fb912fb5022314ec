"""The restriction of a class to a pool: its patterns, counted, streamed or listed."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from vcdim.classes.finite import FiniteClass, as_class, class_and_pool, restriction
from vcdim.core.arrays import Bools
from vcdim.core.bounds import stoppable, stoppable_stream
from vcdim.patterns.version_space import blocks_of


def count_patterns(H: Any, pool: Any = None, *, time_limit: float | None = None) -> int:
    """Count the distinct ways in which the members of `H` label the pool: Γ(C).

    Ties, repeats and collinear points count exactly as they are. The built-in classes count
    without listing.

    Parameters
    ----------
    H : HypothesisClass, or anything that `FiniteClass` takes
    pool : sequence of points, optional
        A finite class needs none.
    time_limit : float, optional
        Seconds to compute before raising `OutOfTime`.

    Returns
    -------
    int
        The size of the restriction.

    Examples
    --------
    >>> from vcdim import Intervals
    >>> count_patterns(Intervals(), [1, 2, 3, 3])
    7
    """
    with stoppable(time_limit):
        hypotheses = as_class(H)
        return hypotheses.version_space(hypotheses.pool(pool)).count()


def iter_patterns(
    H: Any, pool: Any = None, *, time_limit: float | None = None
) -> Iterator[tuple[int, ...]]:
    """Stream the patterns on the pool, each once, as tuples of 0 and 1 in the pool's order.

    Parameters
    ----------
    H : HypothesisClass, or anything that `FiniteClass` takes
    pool : sequence of points, optional
        A finite class needs none.
    time_limit : float, optional
        Seconds to compute before raising `OutOfTime`, not counting the caller's own.

    Returns
    -------
    iterator of tuples
        It holds only a few megabytes at a time.

    Examples
    --------
    >>> from vcdim import Thresholds
    >>> list(iter_patterns(Thresholds(), [20, 10]))
    [(0, 0), (0, 1), (1, 1)]
    """
    blocks = pattern_blocks(H, pool, time_limit=time_limit)
    return (tuple(row) for block in blocks for row in block.view(np.uint8).tolist())


def pattern_blocks(H: Any, pool: Any = None, *, time_limit: float | None = None) -> Iterator[Bools]:
    """Stream the patterns on the pool as matrices of booleans, each a few megabytes at most."""
    H, points = class_and_pool(H, pool)

    def blocks() -> Iterator[Bools]:
        yield from blocks_of(H.version_space(points))

    return stoppable_stream(blocks(), time_limit)


def restrict(H: Any, pool: Any = None, *, time_limit: float | None = None) -> FiniteClass:
    """Make the finite class of the patterns that `H` has on the pool, columns in the pool's order.

    Parameters
    ----------
    H : HypothesisClass, or anything that `FiniteClass` takes
    pool : sequence of points, optional
        A finite class needs none.
    time_limit : float, optional
        Seconds to compute before raising `OutOfTime`.

    Returns
    -------
    FiniteClass
        Its points are those of the pool.

    Raises
    ------
    TooLarge
        With the count, if the patterns would take more than 2 GiB.

    Examples
    --------
    >>> from vcdim import Thresholds
    >>> restrict(Thresholds(), [1, 2, 3]).to_numpy().astype(int).tolist()
    [[0, 0, 0], [1, 0, 0], [1, 1, 0], [1, 1, 1]]
    """
    with stoppable(time_limit):
        return restriction(*class_and_pool(H, pool))
