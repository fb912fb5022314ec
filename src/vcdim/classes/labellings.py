"""Fitting every labelling of some points, which is all that shattering asks of a class."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import product
from typing import Any, TypeVar

import numpy as np

from vcdim.classes.member import Member
from vcdim.classes.shattering_result import Shattering
from vcdim.core.clock import tick
from vcdim.core.errors import GaveUp, TooLarge
from vcdim.core.labels import Labelling, bits_text
from vcdim.core.pool import Pool
from vcdim.core.text import counted
from vcdim.patterns.walk import Fit

Found = TypeVar("Found", bound=Member)

MOST_FITTED = 22  # Points whose labellings are fitted one by one.
MOST_REMEMBERED = 14  # Points of a witness that is found by trial, and kept with its members.


def labellings(size: int) -> Iterator[Labelling]:
    """List the labellings of `size` points, in dictionary order."""
    return product((0, 1), repeat=size)


def unfitted(
    fit: Callable[[Labelling], Found | None],
    wanted: Iterable[Labelling],
    members: dict[Labelling, Found],
) -> Iterator[tuple[Labelling, GaveUp | None]]:
    """Add to `members` one for each wanted labelling, and yield the labellings that get none.

    With each comes the error if `fit` gave up, or `None` if it proved that there is no member.
    """
    for labels in wanted:
        if labels in members:
            continue
        tick(f"Fitting the labellings of {counted(len(labels), 'point')}")
        try:
            member = fit(labels)
        except GaveUp as doubt:
            yield labels, doubt
            continue
        if member is None:
            yield labels, None
        else:
            members[labels] = member


def confirmed(fit: Fit, pool: Pool, labels: Labelling) -> Member | None:
    """Fit the labels, and apply the member to the points to see that it gives them."""
    member: Member | None = fit(pool, np.array(labels, np.bool_))
    if member is not None and tuple(map(member, pool)) != labels:
        raise AssertionError(f"a fault in vcdim: {member!r} does not give {bits_text(labels)}.")
    return member


def by_fitting(fit: Fit, pool: Pool, patience: int) -> Shattering:
    """Decide by `fit` alone, giving up after more than `patience` undecided fits.

    Points are added one at a time, so no more are fitted than the VC dimension and one.
    """
    doubts: list[str] = []
    members: dict[Labelling, Member] = {}
    for size in range(len(pool) + 1):
        if size > MOST_FITTED:
            raise TooLarge(
                f"the first {MOST_FITTED} points are shattered, which is the limit for a class "
                "whose labellings must be fitted one by one. Ask about fewer points."
            )
        earlier, members = members, {}
        for labels, member in earlier.items():
            tick()
            with suppress(GaveUp):
                members[(*labels, int(member(pool[size - 1])))] = member
        on_prefix = partial(confirmed, fit, pool.take(range(size)))
        for labels, doubt in unfitted(on_prefix, labellings(size), members):
            if doubt is None:
                return Shattering(pool, missing=labels + (0,) * (len(pool) - size))
            doubts.append(f"the labelling {bits_text(labels)} is undecided: {doubt}")
            if len(doubts) > patience:
                return Shattering(pool, undecided=doubts[0])
    undecided = doubts[-1] if len(members) < 1 << len(pool) else None
    return Shattering(pool, dict(sorted(members.items())), None, undecided)


class Memory:
    """Shattered sets, with a member for each labelling.

    Finding a member can be slow or a matter of luck, so a class keeps these to answer `fit` again.
    """

    def __init__(self) -> None:
        self._sets: dict[tuple[Any, ...], Mapping[Labelling, Member]] = {}

    def __reduce__(self) -> Any:
        """Leave out the members, which are often lambdas."""
        return Memory, ()

    def keep(self, points: Sequence[Any], members: Mapping[Labelling, Member]) -> None:
        """Remember a shattered set."""
        self._sets = {tuple(points): members} | self._sets

    def recall(self, points: Sequence[Any], labels: Sequence[int]) -> Member | None:
        """Give a member with these labels, if the points differ and all lie in one of the sets."""
        for shattered, members in self._sets.items():
            if all(point in shattered for point in points) and len(set(points)) == len(points):
                given = dict(zip(points, labels, strict=True))
                return members[tuple(given.get(point, 0) for point in shattered)]
        return None
