"""The result of a search for a number, which may be stopped at any time."""

import math
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from typing import Any

from vcdim.core.clock import Item, limited, now, tick, unlimited
from vcdim.core.errors import OutOfTime, Undecided
from vcdim.core.text import ShownAsText, count_text, names_text

_MOST_SHOWN = 4  # Coordinates of a point that could be named by its row.


@dataclass(frozen=True, repr=False)
class Bounds(ShownAsText):
    """A quantity that lies between `lower` and `upper`, with a witness that reaches `lower`.

    `lower_reason` and `upper_reason` say in words what proves each bound. `ground` names the kind
    of argument behind `upper`: "counting", "search", "theorem", "solver", "user" or "none".
    `seconds` is the time spent computing, without importing or compiling. `stopped` says what kept
    the bounds apart: "time limit", "interrupted", or "gave up: " and the cause.

    Two fields are evidence for `upper`. `symmetries` are the generators that a search used, each as
    the image of every position among the points. `forbidden` are labellings that, by a solver, no
    `upper + 1` points in lexicographic order have together.

    After `vc_dimension` on a pool, `positions` says where the witness's points are in it, from 0.

    Comparing with a number asks about the quantity, and raises `Undecided` if that is open.

    Examples
    --------
    >>> Bounds("VC dimension", 2, 2, ()) == 2, Bounds("VC dimension", 2, 4, ()) == 5
    (True, False)
    """

    quantity: str
    lower: int | float
    upper: int | float
    witness: Any
    lower_reason: str = ""
    upper_reason: str = ""
    ground: str = "none"
    seconds: float = 0.0
    stopped: str | None = None
    symmetries: tuple[tuple[int, ...], ...] = ()
    forbidden: tuple[str, ...] | None = None
    positions: tuple[int, ...] | None = None

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Bounds):
            return vars(self) == vars(other)
        if not isinstance(other, int | float | Fraction | Decimal):
            return NotImplemented  # A NumPy number then asks again, as a Python one.
        return self.lower <= other <= self.upper and self.value == other

    def __hash__(self) -> int:
        return hash(self.lower)

    @property
    def exact(self) -> bool:
        """Whether the bounds meet."""
        return self.lower == self.upper

    @property
    def value(self) -> int | float:
        """The quantity. Raises `Undecided` unless the bounds meet."""
        if not self.exact:
            raise Undecided(f"only bounds are known: {self.headline}. Use `lower` and `upper`.")
        return self.lower

    def reaches(self, k: int) -> bool | None:
        """Say whether the quantity is at least `k`, or `None` if the bounds leave that open."""
        return None if self.lower < k <= self.upper else self.lower >= k

    @property
    def headline(self) -> str:
        """The answer in one line."""
        lower, upper = count_text(self.lower), count_text(self.upper)
        if self.exact:
            return f"{self.quantity}: {lower}"
        if upper == "infinite":
            return f"{self.quantity}: at least {lower} (no upper bound is known)"
        return f"{self.quantity}: between {lower} and {upper} (bounds only)"

    def _witness_text(self) -> str:
        is_wide = isinstance(self.witness[0], tuple) and len(self.witness[0]) > _MOST_SHOWN
        if self.positions and is_wide:
            rows = "rows" if len(self.positions) > 1 else "row"
            return f"{rows} {names_text(self.positions)} of the pool, counted from 0"
        return names_text(self.witness)

    def __repr__(self) -> str:
        lines = [self.headline]
        if isinstance(self.witness, tuple) and self.witness:
            lines.append(f"  witness: {self._witness_text()}")
        if self.lower_reason:
            lines.append(f"  at least {count_text(self.lower)}: {self.lower_reason}")
        if self.upper_reason:
            lines.append(f"  at most {count_text(self.upper)}: {self.upper_reason}")
        if self.stopped and self.stopped.startswith("gave up"):
            lines.append(f"  {self.stopped}")
        return "\n".join(lines)


def with_witness(bounds: Bounds, points: tuple[Any, ...], reason: str) -> Bounds:
    """Make these points the witness, and their number the lower bound."""
    return replace(bounds, lower=len(points), witness=points, lower_reason=reason)


def with_upper(bounds: Bounds, upper: int | float, reason: str, ground: str) -> Bounds:
    """Put another upper bound in place."""
    return replace(bounds, upper=upper, upper_reason=reason, ground=ground)


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped a computation. It still stops a caller's loop.

    `partial` is what the call would have returned at a time limit: bounds, the rows of a table, the
    rounds of a game or the sets counted. It is `None` for a call that has only one answer.
    `bounds` is `partial` if that is `Bounds`, and `None` if not.
    """

    def __init__(self, partial: Any = None) -> None:
        super().__init__(partial)
        self.partial = partial
        self.bounds: Bounds | None = partial if isinstance(partial, Bounds) else None


@contextmanager
def stoppable(time_limit: float | None) -> Iterator[None]:
    """Run a block that has no partial answer: it raises `OutOfTime`, or `Interrupted` on Ctrl-C."""
    try:
        with limited(time_limit):
            yield
    except KeyboardInterrupt:
        raise Interrupted from None  # What an inner call had proved answers another question.


def stoppable_stream(items: Iterator[Item], time_limit: float | None) -> Iterator[Item]:
    """`stoppable` for a stream. The time that the caller spends on each item does not count."""
    left = math.inf if time_limit is None else time_limit
    while True:
        start = now()
        with stoppable(left):
            item = next(items, None)
        if item is None:
            return
        left = max(left - (now() - start), 0)
        yield item


Steps = Generator[Bounds, None, None]


def until(steps: Steps, done: Callable[[Bounds], bool] = lambda bounds: bounds.exact) -> Steps:
    """Pass on the steps' bounds, up to the first that are `done`: by default, that meet."""
    with closing(steps):
        for bounds in steps:
            yield bounds
            if done(bounds):
                return


def anytime(
    steps: Steps, time_limit: float | None, check: Callable[[Bounds], None] | None = None
) -> Bounds:
    """Run `steps` until they end or are stopped, and return the last bounds that they gave.

    The steps yield their first bounds before they first call `tick`. `check` sees the result,
    outside every time limit, and raises if its witness is wrong.
    """
    start, best, stopped = now(), None, None
    try:
        with limited(time_limit), closing(steps):
            for best in steps:  # noqa: B007
                pass
            tick()  # The steps may have ended early because a part of them ran out of time.
    except KeyboardInterrupt:
        stopped = "interrupted"
    except Undecided as error:
        if best is None:
            raise
        stopped = "time limit" if isinstance(error, OutOfTime) else f"gave up: {error}"
    if best is None:
        raise Interrupted
    if check:
        with unlimited(), stoppable(None):
            check(best)
    best = replace(best, seconds=now() - start, stopped=None if best.exact else stopped)
    if stopped == "interrupted":
        raise Interrupted(best)
    return best
