"""Every dimension of a class at once."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import accumulate, count
from typing import Any

from vcdim.classes.finite import FiniteClass
from vcdim.classes.operations import dual
from vcdim.classes.protocol import DEFAULT_TIME_LIMIT
from vcdim.core.bounds import Bounds, Interrupted, with_upper
from vcdim.core.clock import limited, share
from vcdim.core.errors import InputError, OutOfTime
from vcdim.core.text import ANSWERS, ShownAsText, span_text
from vcdim.search.subsets.enumeration import shattered_columns
from vcdim.theory.dimension import vc_dimension
from vcdim.theory.littlestone import littlestone_dimension
from vcdim.theory.restriction import restrict
from vcdim.theory.shattered_sets import is_maximum
from vcdim.theory.submatrix_dimensions import co_matching_index, ladder_index, star_number
from vcdim.theory.teaching_dimensions import recursive_teaching_dimension, teaching_dimension

NAMES = {
    "vc": "VC dimension",
    "dual_vc": "dual VC dimension",
    "littlestone": "Littlestone dimension",
    "teaching": "teaching dimension",
    "recursive_teaching": "recursive teaching dimension",
    "star": "star number",
    "ladder": "ladder index",
    "co_matching": "co-matching index",
}

# Each says that the first is at most a function of the second: the same, one more, or 2^(x+1) - 1.
_SAME, _NEXT, _POWER = (lambda x: x), (lambda x: x + 1), (lambda x: (2 << x) - 1)
INEQUALITIES: list[tuple[str, str, Callable[[int], int]]] = [
    ("vc", "littlestone", _SAME),
    ("vc", "star", _SAME),
    ("vc", "ladder", _SAME),
    ("vc", "co_matching", _SAME),
    ("vc", "dual_vc", _POWER),
    ("dual_vc", "vc", _POWER),
    ("dual_vc", "ladder", _SAME),
    ("dual_vc", "co_matching", _SAME),
    ("recursive_teaching", "teaching", _SAME),
    ("recursive_teaching", "littlestone", _SAME),
    ("teaching", "star", _SAME),
    ("co_matching", "star", _NEXT),
    ("ladder", "littlestone", _POWER),
]


@dataclass(repr=False)
class Profile(ShownAsText):
    """The dimensions of one class. `profile["star"]` is `profile.dimensions["star"]`.

    Attributes
    ----------
    dimensions : dict of Bounds
        Under "vc", "dual_vc", "littlestone", "teaching", "recursive_teaching", "star", "ladder" and
        "co_matching". A bound that follows from another dimension says so in its reason, and the
        witness is then still that of the dimension's own search.
    maximum, ample : bool or None
        Whether the patterns meet the Sauer–Shelah bound, and whether they are as many as the
        shattered sets. `None` if the time ran out.

    Examples
    --------
    >>> profile([[0, 0], [1, 0], [1, 1]]).maximum
    True
    """

    dimensions: dict[str, Bounds]
    maximum: bool | None = None
    ample: bool | None = None

    def __getitem__(self, key: str) -> Bounds:
        return self.dimensions[key]

    def cells(self) -> list[tuple[str, str]]:
        """Give the name and the value of each row of the table, as text."""
        rows = [(b.quantity, span_text(b.lower, b.upper)) for b in self.dimensions.values()]
        return [*rows, ("maximum", ANSWERS[self.maximum]), ("ample", ANSWERS[self.ample])]

    def __repr__(self) -> str:
        return "\n".join(f"{name:30}{value}" for name, value in self.cells())


def profile(
    H: Any, pool: Any = None, *, time_limit: float | None = None, workers: int | None = None
) -> Profile:
    """Find all the dimensions of the patterns on a pool, and whether they are maximum or ample.

    Parameters
    ----------
    H : HypothesisClass, or anything that `FiniteClass` takes
    pool : sequence of points, optional
        A finite class needs none.
    time_limit : float, optional
        Seconds for them all; 60 by default.
    workers : int, optional
        Threads for the two VC dimensions.

    Returns
    -------
    Profile
        Where a search was stopped, the inequalities between the dimensions tighten its bounds.

    Raises
    ------
    Interrupted
        On Ctrl-C. Its `partial` is the profile so far.
    OutOfTime
        If the patterns cannot be listed in time.

    Examples
    --------
    >>> from vcdim import Intervals
    >>> found = profile(Intervals(), range(6))
    >>> found["vc"].value, found["teaching"].value, found.ample
    (2, 6, True)
    """
    with limited(DEFAULT_TIME_LIMIT if time_limit is None else time_limit):
        finite = restrict(H, pool)
        if not len(finite):
            raise InputError("the class has no members, so it has no profile.")
        most, reason = min(finite.rows.shape), "there are no more members, or no more points"
        unknown = Bounds("", 0, most, None, "", reason, "counting", stopped="interrupted")
        found = Profile({key: replace(unknown, quantity=name) for key, name in NAMES.items()})
        try:
            _measure(finite, found, workers)
        except KeyboardInterrupt:
            raise Interrupted(found) from None
        finally:
            _tighten(found.dimensions)
    return found


def _measure(finite: FiniteClass, found: Profile, workers: int | None) -> None:
    """The usually quicker searches go first, so that the others get the time that they leave."""
    searches: dict[str, Callable[..., Bounds]] = {
        "vc": partial(vc_dimension, finite, workers=workers),
        "dual_vc": partial(vc_dimension, dual(finite), workers=workers),
        "littlestone": partial(littlestone_dimension, finite),
        "teaching": partial(teaching_dimension, finite),
        "recursive_teaching": partial(recursive_teaching_dimension, finite),
        "co_matching": partial(co_matching_index, finite),
        "ladder": partial(ladder_index, finite),
        "star": partial(star_number, finite),
    }
    with suppress(OutOfTime), limited(share(1 / 8)):
        found.maximum = is_maximum(finite)
        found.ample = found.maximum or _is_ample(finite)
    for _ in range(2):  # A search that was stopped starts again if far more time is left over.
        keys = [key for key in searches if found[key].stopped in ("interrupted", "time limit")]
        for place, key in enumerate(keys):
            seconds = share(1 / (len(keys) - place))
            if found[key].stopped == "time limit" and seconds <= 2 * found[key].seconds:
                continue
            try:
                result = searches[key](time_limit=seconds)
            except Interrupted as stop:
                if stop.bounds is not None and found[key].stopped == "interrupted":
                    found.dimensions[key] = replace(stop.bounds, quantity=NAMES[key])
                raise
            found.dimensions[key] = replace(result, quantity=NAMES[key])


def _is_ample(finite: FiniteClass) -> bool:
    """The shattered sets are never fewer than the patterns, so count until there are more."""
    slices = shattered_columns(finite.rows, finite.domain.distinct, None, 0)
    return all(total <= len(finite) for total in accumulate(found for found, _ in slices))


def _tighten(dimensions: dict[str, Bounds]) -> None:
    """Apply the inequalities until none improves a bound."""
    before = None
    while before != dimensions:
        before = dict(dimensions)
        for small_key, large_key, bound in INEQUALITIES:
            small, large = dimensions[small_key], dimensions[large_key]
            if (upper := bound(max(int(large.upper), 0))) < small.upper:
                reason = f"the {large.quantity} is at most {large.upper}"
                small = with_upper(small, upper, reason, "theorem")
            if bound(max(int(large.lower), 0)) < small.lower:
                lower = next(value for value in count() if bound(value) >= small.lower)
                reason = f"the {small.quantity} is at least {small.lower}"
                large = replace(large, lower=lower, lower_reason=reason)
            for key, bounds in ((small_key, small), (large_key, large)):
                dimensions[key] = replace(bounds, stopped=None) if bounds.exact else bounds
