"""All the sets that a class shatters, and whether it meets the Sauer–Shelah bound."""

from collections.abc import Iterator
from typing import Any

from vcdim.classes.finite import class_and_pool
from vcdim.core.arguments import whole
from vcdim.core.arrays import Indices
from vcdim.core.bounds import Interrupted, stoppable, stoppable_stream
from vcdim.core.clock import limited, tick
from vcdim.core.errors import OutOfTime
from vcdim.core.text import counted
from vcdim.search.subsets.enumeration import shattered_columns
from vcdim.theory.dimension import has_dimension_at_least
from vcdim.theory.restriction import count_patterns, restrict
from vcdim.theory.sauer import sauer_shelah

_BLOCK = 1 << 14


def count_shattered_sets(
    H: Any, pool: Any = None, *, size: int | None = None, time_limit: float | None = None
) -> int:
    """Count the subsets of the pool that `H` shatters, of one size or of all, the empty set too.

    Over all sizes there are never fewer than there are patterns (Pajor's form of Sauer–Shelah).

    Parameters
    ----------
    H : HypothesisClass, or anything that `FiniteClass` takes
    pool : sequence of points, optional
        A finite class needs none.
    size : int, optional
        Only the sets of this many points.
    time_limit : float, optional
        Seconds to compute before raising `OutOfTime`.

    Returns
    -------
    int
        The number of sets.

    Raises
    ------
    OutOfTime, Interrupted
        Their `partial` is the number found by then.

    Examples
    --------
    >>> from vcdim import Intervals
    >>> count_shattered_sets(Intervals(), [1, 2, 3]), count_shattered_sets([[0, 1], [1, 0]], size=1)
    (7, 2)
    """
    size = None if size is None else whole(size, "size")
    count = 0
    try:
        with limited(time_limit):
            finite = restrict(H, pool)
            for found, _ in shattered_columns(finite.rows, finite.domain.distinct, size, 0):
                count += found
    except KeyboardInterrupt:
        raise Interrupted(count) from None
    except OutOfTime:
        late = OutOfTime(f"the time limit passed, with {counted(count, 'shattered set')} found")
        late.partial = count
        raise late from None
    return count


def shattered_sets(
    H: Any, pool: Any = None, *, size: int | None = None, time_limit: float | None = None
) -> Iterator[tuple[Any, ...]]:
    """Stream the subsets of the pool that `H` shatters, each a tuple of points in the pool's order.

    Parameters
    ----------
    H : HypothesisClass, or anything that `FiniteClass` takes
    pool : sequence of points, optional
        A finite class needs none.
    size : int, optional
        Only the sets of this many points.
    time_limit : float, optional
        Seconds to compute before raising `OutOfTime`.

    Returns
    -------
    iterator of tuples
        The sets, in no fixed order.

    Examples
    --------
    >>> from vcdim import Intervals
    >>> sorted(shattered_sets(Intervals(), [1, 2, 3], size=2))
    [(1, 2), (1, 3), (2, 3)]
    """
    size = None if size is None else whole(size, "size")
    H, points = class_and_pool(H, pool)
    names = list(points)

    def blocks() -> Iterator[Indices]:
        for _, block in shattered_columns(restrict(H, points).rows, points.distinct, size, _BLOCK):
            yield block

    rows = (row for block in stoppable_stream(blocks(), time_limit) for row in block.tolist())
    return (tuple(map(names.__getitem__, sorted(row[: row.index(-1)]))) for row in rows)


def is_maximum(H: Any, pool: Any = None, *, time_limit: float | None = None) -> bool:
    """Say whether the patterns on the pool meet the Sauer–Shelah bound for their VC dimension.

    Parameters
    ----------
    H : HypothesisClass, or anything that `FiniteClass` takes
    pool : sequence of points, optional
        A finite class needs none.
    time_limit : float, optional
        Seconds to compute before raising `OutOfTime`.

    Returns
    -------
    bool
        Whether the restriction is a maximum class.

    Examples
    --------
    >>> from vcdim import Intervals
    >>> is_maximum(Intervals(), range(1000)), is_maximum([[0, 0], [1, 1]])
    (True, False)
    """
    with stoppable(time_limit):
        H, pool = class_and_pool(H, pool)
        count, n, d = count_patterns(H, pool), len(pool.distinct), -1
        if count == 1 << n:
            return True
        while sauer_shelah(n, d) < count:
            tick()
            d += 1
        # The count shows that the dimension is at least d, and only d can give that count.
        return sauer_shelah(n, d) == count and not has_dimension_at_least(H, d + 1, pool)
