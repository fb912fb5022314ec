"""Halving's idea at any size: predict with the majority of a sample of the surviving members."""

from typing import Any

import numpy as np

from vcdim.classes.protocol import Member
from vcdim.core.arguments import whole
from vcdim.core.bounds import stoppable
from vcdim.core.text import counted
from vcdim.online.learners.consistent import ConsistentLearner
from vcdim.online.sampled.committee import Committee
from vcdim.online.sampled.cone import ConeCommittee, has_cone
from vcdim.online.transcript import Guarantee


class SampledHalving(ConsistentLearner):
    """Predict as most of a sample of members do, each of which agrees with the labels so far.

    The votes are approximate, so there is **no mistake bound**. What is forced is decided exactly:
    a forced label is always predicted right, and one that no member gives raises `NotRealizable`
    and leaves the learner as it was. Nothing is counted, so the class and pool may have any size.

    Parameters
    ----------
    H : a class, or a matrix with one row for each hypothesis
        Any class with a `fit` will do. Halfspaces have a far better sampler than the rest.
    pool : sequence of points, optional
        Every point that may be asked. A finite class needs none.
    seed : int
        Fixes the samples.
    ties : 0 or 1
        The prediction when the votes are equal.
    time_limit : float, optional
        Seconds to get ready in: to draw the first sample.

    Raises
    ------
    OutOfTime
        If the time limit passes first.

    Examples
    --------
    >>> from vcdim import Halfspaces
    >>> pool = [(0, 0, 0), (1, 1, 1), (2, 2, 2), (5, 0, 1)]
    >>> learner = SampledHalving(Halfspaces(3), pool)
    >>> learner.learn_one((0, 0, 0), 0)
    >>> learner.learn_one((2, 2, 2), 0)
    >>> learner.forced((1, 1, 1)), learner.next_point(), learner.bound
    (0, (5, 0, 1), None)

    Notes
    -----
    For halfspaces the voters are 256 weight vectors, normally distributed on features of equal
    range, and kept inside the cone of the labels so far. So a pattern's vote is its solid angle,
    where `Halving` gives each pattern one. For any other class they are 16 members that `fit`
    gives for random labels on a few open points.
    """

    vote_type = np.float64
    mutable = ("_committee",)

    def __init__(
        self,
        H: Any,
        pool: Any = None,
        seed: int = 0,
        ties: int = 1,
        *,
        time_limit: float | None = None,
    ) -> None:
        self.seed = whole(seed, "the seed")
        with stoppable(time_limit):
            super().__init__(H, pool, ties)
            kind = ConeCommittee if has_cone(self.hypotheses, self.pool) else Committee
            self._committee = kind(self.hypotheses, self.pool, self.seed)

    def votes_at(self, position: int) -> tuple[float, float]:
        return self._committee.shares(position)

    def learn_at(self, position: int, label: int) -> None:
        if not self._committee.take(position, label):
            raise self._refusal(position, label)
        self.rounds += 1

    def forced_at(self, position: int) -> int | None:
        return self._committee.forced(position)

    def next_position(self) -> int | None:
        return self._committee.evenest()

    def member(self) -> Member:
        known = self._committee.known
        return self._fit(list(known), list(known.values()))

    def guarantee(self) -> Guarantee:
        return Guarantee(None, "the votes are sampled, and so approximate", {"approximate": True})

    def __repr__(self) -> str:
        return (
            f"<SampledHalving on {counted(len(self.pool), 'point')}: "
            f"approximate votes, after {counted(self.rounds, 'round')}>"
        )
