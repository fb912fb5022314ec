"""Learners for the transductive game, which know the class and the pool in advance."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from numbers import Number
from typing import Any

import numpy as np

from vcdim.classes.finite import class_and_pool
from vcdim.classes.protocol import Member
from vcdim.core.arguments import option
from vcdim.core.arrays import Bools, Indices
from vcdim.core.bounds import Interrupted
from vcdim.core.errors import InputError
from vcdim.core.labels import as_bit
from vcdim.online.game import Game, Rounds
from vcdim.online.learners.learner import Learner
from vcdim.online.transcript import Guarantee


class PoolLearner(Learner):
    """Inside, a point is its position in the pool. `rounds` counts the labels learnt.

    A subclass needs `predict_at`, `learn_at` and `guarantee`. Votes and `replay` are optional.
    """

    patterns: int | None = None  # Γ(C), if the learner counts the patterns.
    vote_type: type | None = None  # These two are as in `Game`.
    counts_survivors = False
    order_free = False  # Whether its state is the same in whatever order the labels come.
    batch = 1 << 20  # The most rounds that `replay` gets between two looks at the clock.

    def __init__(self, H: Any, pool: Any, ties: int) -> None:
        if not isinstance(ties, Number | np.bool_) or ties not in (0, 1):
            raise InputError(f"{option('ties')} must be 0 or 1, but it is {ties!r}.")
        self.ties = as_bit(ties)
        self.hypotheses, self.pool = class_and_pool(H, pool)
        self.rounds = 0

    def predict_one(self, x: Any) -> int:
        try:
            return self.predict_at(self.pool.locate(x))
        except KeyboardInterrupt:
            raise Interrupted from None

    def learn_one(self, x: Any, y: Any) -> None:
        self.learn_at(self.pool.locate(x), as_bit(y))

    @abstractmethod
    def predict_at(self, position: int) -> int:
        """`predict_one`, by position."""

    @abstractmethod
    def learn_at(self, position: int, label: int) -> None:
        """`learn_one`, by position."""

    @abstractmethod
    def guarantee(self) -> Guarantee:
        """Give the bound on all the mistakes since the start, and how it is reached."""

    @property
    def bound(self) -> float | None:
        """The most mistakes that this learner can have made since the start."""
        return self.guarantee().bound

    def votes_at(self, position: int) -> Any:
        """Give the votes for 0 and for 1, or `None`."""
        return None

    def replay(self, positions: Indices, labels: Bools) -> Rounds | None:
        """Play the first few of these rounds in bulk, or give `None` if that is not offered."""
        return None

    def _fit(self, positions: Any, labels: Any) -> Member:
        member = self.hypotheses.fit_pool(self.pool.take(positions), np.array(labels, np.bool_))
        assert member is not None
        return member

    def new_game(self, points: Any) -> Game:
        return _PoolGame(self, points)


class _PoolGame(Game):
    """It finds the points in the learner's pool once, and then plays by position."""

    learner: PoolLearner

    def __init__(self, learner: PoolLearner, points: Any) -> None:
        if isinstance(points, str):
            raise InputError(f"points must be a sequence, such as [{points!r}].")
        pool = learner.pool
        whole = points is None or points is pool
        self._positions = np.arange(len(pool)) if whole else pool.locate_all(points)
        super().__init__(learner, pool if whole else pool.take(self._positions))
        self.patterns, self.vote_type = learner.patterns, learner.vote_type
        self.counts_survivors = learner.counts_survivors

    def predict(self, index: int) -> int:
        return self.learner.predict_at(self._positions.item(index))

    def votes(self, index: int) -> Any:
        return self.learner.votes_at(self._positions.item(index))

    def _learn(self, index: int, label: int) -> None:
        self.learner.learn_at(self._positions.item(index), label)

    def _replay(self, indices: Indices, labels: Bools) -> Rounds | None:
        indices = indices[: self.learner.batch]
        return self.learner.replay(self._positions[indices], labels[: len(indices)])

    def _guarantee(self, order: Indices, labels: Bools) -> Callable[[], Guarantee]:
        return partial(replace, self.learner.guarantee())
