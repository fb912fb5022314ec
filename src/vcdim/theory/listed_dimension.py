"""What the dimensions that need the list of patterns share."""

from collections.abc import Callable
from typing import Any

from vcdim.classes.finite import FiniteClass, class_and_pool, restriction
from vcdim.core.bounds import Bounds, Steps, anytime
from vcdim.core.text import counted


def listed_dimension(
    quantity: str,
    search: Callable[[FiniteClass, str], Steps],
    holds: Callable[[Bounds], bool],
    H: Any,
    pool: Any,
    time_limit: float | None,
) -> Bounds:
    """List the patterns on the pool, search them, and check the witness with `holds`."""
    hypotheses, points = class_and_pool(H, pool)

    def steps() -> Steps:
        reason = f"the pool has {counted(len(points), 'point')}"
        yield Bounds(quantity, 0, len(points), None, "", reason, "counting")
        yield from search(restriction(hypotheses, points), quantity)

    def check(result: Bounds) -> None:
        if result.witness is not None and not holds(result):
            raise AssertionError(f"a fault in vcdim: the witness of the {quantity} is wrong.")

    return anytime(steps(), time_limit, check)
