"""Some members that agree with the labels so far, for any class with a `fit`.

Which members they are is a matter of chance. That each agrees with every label is exact, so two
that differ on a point prove that it is open; only `fit` proves that a label is forced.
"""

from contextlib import suppress
from itertools import islice

import numpy as np

from vcdim.classes.protocol import HypothesisClass, Member
from vcdim.core.arrays import Bools
from vcdim.core.clock import tick
from vcdim.core.copying import Copyable
from vcdim.core.errors import GaveUp
from vcdim.core.pool import Pool
from vcdim.patterns.version_space import most_even
from vcdim.theory.learning_problem import check_patterns

Known = dict[int, int]  # The label at each of some positions.

_MEMBERS = 16
_COIN_TOSSES = 6  # The open points whose labels are drawn for one member.
_REFILL_BELOW = 0.75  # The share of the voters that may be left before more are drawn.


class Committee(Copyable):
    """`voters` has a row for each member, with its labels on the pool.

    Asking what is forced changes no vote: those depend on the seed and the labels alone.
    """

    mutable = "known", "_forced", "_open_at"
    voters: Bools
    _drawn: int  # How many voters there were after the last refill.

    def __init__(self, H: HypothesisClass, pool: Pool, seed: int) -> None:
        self._H, self._pool, self._seed = H, pool, seed
        self.known: Known = {}
        self._forced = np.full(len(pool), -1, np.int8)  # The labels that are proved to be forced.
        self._open_at = np.full(len(pool), -1)  # `len(known)` when a point was last proved open.
        member = self._fit({})
        check_patterns(int(member is not None))
        assert member is not None
        self._refill(self._pattern(member)[None])

    def _fit(self, known: Known) -> Member | None:
        tick("Asking for members")
        return self._H.fit_pool(self._pool.take(known), np.array(list(known.values()), np.bool_))

    def _pattern(self, member: Member) -> Bools:
        return member.predict(self._pool).astype(np.bool_)

    def shares(self, point: int) -> tuple[float, float]:
        """Give the shares of the voters that say 0, and 1."""
        ones = np.count_nonzero(self.voters[:, point]) / len(self.voters)
        return 1 - float(ones), float(ones)

    def forced(self, point: int) -> int | None:
        """Give the label on which all members agree, and not only the voters, or `None`."""
        point = self._pool.first.item(point)
        if self._forced[point] >= 0:
            return int(self._forced[point])
        if self._open_at[point] == len(self.known) or all(self.shares(point)):
            return None
        label = int(self.voters[0, point])
        if (rival := self._fit(self.known | {point: 1 - label})) is None:
            self._forced[point] = label
            return label
        self._open_at[self._pattern(rival) != self.voters[0]] = len(self.known)
        return None

    def proved_forced(self, point: int) -> int | None:
        """`forced`, except that a label on which `fit` gives up stays open."""
        with suppress(GaveUp):
            return self.forced(point)
        return None

    def evenest(self) -> int | None:
        """Give the point on which the voters are closest to a tie, or else any that is open."""
        point = most_even(self.voters.sum(axis=0), len(self.voters))
        if point is not None:
            return point
        return next(
            (p for p in self._pool.distinct.tolist() if self.proved_forced(p) is None), None
        )

    def take(self, point: int, label: int) -> bool:
        """Keep to this label from now on. If no member gives it, change nothing and say `False`."""
        point = self._pool.first.item(point)
        if self._forced[point] == 1 - label:
            return False
        alive = self.voters[:, point] == label
        if alive.all():
            if not self._is_redundant(point):
                self.known[point] = self._forced[point] = label
            return True
        twin = self.copy()  # If the work is stopped, this committee stays as it was.
        twin.known[point] = twin._forced[point] = label
        if alive.any():
            twin._keep(alive)
        elif (member := self._fit(twin.known)) is not None:
            twin._restart(member)
        else:
            return False
        vars(self).update(vars(twin))
        return True

    def _is_redundant(self, point: int) -> bool:
        """Say whether later fits can do without a label that all the voters give."""
        return self.proved_forced(point) is not None

    def _keep(self, alive: Bools) -> None:
        self.voters = self.voters[alive]
        if len(self.voters) < _REFILL_BELOW * self._drawn:
            self._refill(self.voters)

    def _restart(self, member: Member) -> None:
        self._refill(self._pattern(member)[None])

    def _random(self) -> np.random.Generator:
        return np.random.default_rng([self._seed, len(self.known)])

    def _refill(self, voters: Bools) -> None:
        """Add members, each fitted to coin tosses on a few open points."""
        self.voters, random = voters, self._random()
        patterns = list(voters)
        for _ in range(_MEMBERS - len(voters)):
            shuffled = random.permutation(self._pool.distinct).tolist()
            points = (point for point in shuffled if self.proved_forced(point) is None)
            pattern, tossed = patterns[random.integers(len(patterns))], dict(self.known)
            for point in islice(points, _COIN_TOSSES):
                label = int(random.integers(2))
                if pattern[point] != label:
                    with suppress(GaveUp):
                        if (member := self._fit(tossed | {point: label})) is not None:
                            pattern = self._pattern(member)
                tossed[point] = int(pattern[point])
            patterns.append(pattern)
        self.voters = np.array(patterns)
        self._drawn = len(patterns)
