"""Learners that need labels that some member gives, and so can tell which labels are forced."""

from abc import abstractmethod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vcdim.classes.protocol import Member
from vcdim.core.arguments import learner_name
from vcdim.core.bounds import stoppable
from vcdim.core.clock import tick
from vcdim.core.copying import Copyable
from vcdim.core.errors import GaveUp
from vcdim.core.text import name_text
from vcdim.online.learners.pool_learner import PoolLearner
from vcdim.online.transcript import Contradiction


class ConsistentLearner(Copyable, PoolLearner):
    """It refuses a label that no survivor gives, and can tell which point to ask for next."""

    def votes(self, x: Any) -> tuple[float, float]:
        """Give the votes of the survivors on a point.

        Parameters
        ----------
        x : a point of the pool

        Returns
        -------
        (int, int), or (float, float) for `SampledHalving`
            The patterns that give it 0, and those that give it 1; or such shares of the sample. A
            share of 0 does not prove that the label is ruled out; `forced` decides that.
        """
        return self.votes_at(self.pool.locate(x))

    @abstractmethod
    def votes_at(self, position: int) -> tuple[float, float]:
        """`votes`, by position."""

    def predict_at(self, position: int) -> int:
        zeros, ones = self.votes_at(position)
        return self.ties if zeros == ones else int(ones > zeros)

    def patterns_left(self) -> str:
        """Word the number of survivors, or give no words if they are not counted."""
        return ""

    @abstractmethod
    def forced_at(self, position: int) -> int | None:
        """`forced`, by position."""

    @abstractmethod
    def next_position(self) -> int | None:
        """`next_point`, by position."""

    @abstractmethod
    def member(self) -> Member:
        """Give a member of the class that agrees with every label so far."""

    def forced(self, x: Any) -> int | None:
        """Give the label that every member gives that agrees with the labels so far.

        Parameters
        ----------
        x : a point of the pool

        Returns
        -------
        0, 1 or None
            `None` if both labels are still possible.
        """
        with stoppable(None):
            return self.forced_at(self.pool.locate(x))

    def forced_labels(self, *, time_limit: float | None = None) -> NDArray[np.int8]:
        """Give the forced label at each position of the pool.

        Parameters
        ----------
        time_limit : float, optional
            Seconds after which `OutOfTime` is raised.

        Returns
        -------
        array of 0, 1 and -1
            -1 stands where both labels are still possible, or where `fit` gives up.
        """
        with stoppable(time_limit):
            return self._forced_labels()

    def _forced_labels(self) -> NDArray[np.int8]:
        labels = np.full(len(self.pool), -1, np.int8)
        for position in range(len(labels)):
            if position % 256 == 0:
                tick("Finding the forced labels", position / len(labels))
            try:
                label = self.forced_at(position)
            except GaveUp:
                continue
            if label is not None:
                labels[position] = label
        return labels

    def next_point(self, *, time_limit: float | None = None) -> Any:
        """Name the point that splits the votes most evenly.

        Parameters
        ----------
        time_limit : float, optional
            Seconds after which `OutOfTime` is raised.

        Returns
        -------
        point or None
            `None` once every label is forced.
        """
        with stoppable(time_limit):
            position = self.next_position()
        return None if position is None else self.pool[position]

    def _refusal(self, position: int, label: int) -> Contradiction:
        survivors = f"({left}) " if (left := self.patterns_left()) else ""
        point, number = self.pool[position], self.rounds + 1
        error = Contradiction(
            f"the labels are not realizable: in round {number}, point {name_text(point)} has "
            f"label {label}, but every member that agrees with the earlier rounds "
            f"{survivors}gives it {1 - label}. For such labels, use "
            f"{learner_name('WeightedMajority', 'weighted-majority')}."
        )
        error.round, error.point = number, point
        return error
