"""The fewest mistakes that a learner can promise if it knows the order of the points."""

from typing import Any, Literal

from vcdim.classes.finite import class_and_pool
from vcdim.core.bounds import Bounds, Steps, anytime
from vcdim.core.errors import InputError
from vcdim.search.games.orders import better_orders, strahler
from vcdim.search.games.small_class import point_masks
from vcdim.theory.learning_problem import check_patterns
from vcdim.theory.restriction import restrict


def optimal_mistakes(
    H: Any,
    pool: Any = None,
    *,
    order: Literal["given", "best", "worst"] = "given",
    time_limit: float | None = None,
) -> Bounds:
    """Find the fewest mistakes that a learner can promise if it knows the order in advance.

    For every order this lies between the VC dimension and the Littlestone dimension on the pool.

    Parameters
    ----------
    H : a class, or a matrix with one row for each hypothesis
    pool : sequence of points, optional
        In the order in which they come. A finite class needs none.
    order : "given", "best" or "worst"
        The pool's own order, or a search over all orders, which suits small classes only.
    time_limit : float, optional
        Seconds to search before returning the bounds proved so far.

    Returns
    -------
    Bounds
        `witness` is the order, as a tuple of points.

    Raises
    ------
    OutOfTime
        If the time limit passes before the patterns are listed.
    Interrupted
        On Ctrl-C, with the bounds so far.
    TooLarge
        For the best or worst order, past 256 points or 65,536 patterns.

    Examples
    --------
    >>> from vcdim import Thresholds
    >>> optimal_mistakes(Thresholds(), [1, 2, 3]).value
    1
    >>> result = optimal_mistakes(Thresholds(), [1, 2, 3], order="worst")
    >>> result.value, result.witness
    (2, (2, 1, 3))
    """
    if order not in ("given", "best", "worst"):
        raise InputError(f'the order must be "given", "best" or "worst", not {order!r}.')
    return anytime(_steps(H, pool, order), time_limit)


def _steps(H: Any, points: Any, order: str) -> Steps:
    H, pool = class_and_pool(H, points)
    rows = restrict(H, pool).rows
    check_patterns(len(rows))
    quantity = f"Optimal mistakes in the {order} order"

    def bounds(positions: list[int], cost: int, other: int) -> Bounds:
        points = tuple(pool[i] for i in dict.fromkeys([*positions, *range(len(pool))]))
        return Bounds(quantity, min(cost, other), max(cost, other), points, ground="search")

    best, cost = list[int](), strahler(rows)
    if order != "given":
        masks, worst = point_masks(rows), order == "worst"
        limit = len(rows).bit_length() - 1 if worst else min(cost, 1)
        yield bounds(best, cost, limit)
        for best, cost in better_orders(masks, len(rows), cost, worst):  # noqa: B020
            yield bounds(best, cost, limit)
    yield bounds(best, cost, cost)
