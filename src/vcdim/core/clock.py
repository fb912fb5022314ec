"""Time limits and progress, for any computation that calls `tick` between slices of its work.

The clock measures computation alone: it stands still while code is imported or compiled.
"""

import math
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import islice
from numbers import Real
from typing import TypeVar

from vcdim.core.errors import InputError, OutOfTime

Item = TypeVar("Item")
Watcher = Callable[[str, float | None], None]

watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)
compile_hooks: list[Callable[[], None]] = []  # Each is called once, when compiling starts.
_deadline: ContextVar[float] = ContextVar("deadline", default=math.inf)


class _Pause(threading.local):
    """A re-entrant block whose duration the thread's clock does not count."""

    depth = 0
    since = 0.0
    total = 0.0

    def __enter__(self) -> None:
        if not self.depth:
            self.since = time.perf_counter()
        self.depth += 1

    def __exit__(self, *_: object) -> None:
        self.depth -= 1
        if not self.depth:
            self.total += time.perf_counter() - self.since


off_clock = _Pause()


def now() -> float:
    """Seconds of computation since an arbitrary start."""
    return (off_clock.since if off_clock.depth else time.perf_counter()) - off_clock.total


def remaining() -> float:
    """Seconds until the nearest time limit; infinite without one."""
    return _deadline.get() - now()


def share(
    part: float = 1, *, at_least: float = 0, at_most: float = math.inf, default: float = math.inf
) -> float:
    """Give the seconds that make `part` of the time left; without a time limit, `default`."""
    left = remaining()
    return min(default if left == math.inf else max(part * left, at_least), at_most)


@contextmanager
def limited(seconds: float | None) -> Iterator[None]:
    """Make `tick` raise `OutOfTime` after `seconds`, or at an outer limit if that is sooner."""
    if seconds is not None and not (isinstance(seconds, Real) and seconds >= 0):
        raise InputError(f"the time limit must be 0 or more seconds, but it is {seconds!r}.")
    own = math.inf if seconds is None else now() + seconds
    token = _deadline.set(min(own, _deadline.get()))
    try:
        yield
    finally:
        _deadline.reset(token)


@contextmanager
def unlimited() -> Iterator[None]:
    """Lift every time limit, for a short step without which the work so far would be lost."""
    token = _deadline.set(math.inf)
    try:
        yield
    finally:
        _deadline.reset(token)


def tick(activity: str = "", share: float | None = None) -> None:
    """Report what is being done, and the share of it that is done; stop if time is up."""
    if activity and (watch := watcher.get()):
        watch(activity, share)
    if remaining() <= 0:
        raise OutOfTime("the time limit passed")


def ticking(items: Iterable[Item], every: int = 4096) -> Iterator[Item]:
    """Pass on the items, with a `tick` after each so many."""
    items = iter(items)
    while batch := list(islice(items, every)):
        yield from batch
        if len(batch) == every:
            tick()
