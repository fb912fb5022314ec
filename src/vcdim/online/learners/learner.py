"""What a game asks of a learner."""

import copy
from abc import ABC, abstractmethod
from types import MethodType
from typing import Any, Self

from vcdim.core.errors import InputError
from vcdim.online.game import Game, point_list
from vcdim.online.learners.river_classifier import RiverClassifier

_ROUND = {"predict_one", "learn_one"}


class Learner(RiverClassifier, ABC):
    """An online learner. Two methods are enough; one may add `new_game(points)` as a short cut."""

    @abstractmethod
    def predict_one(self, x: Any) -> int:
        """Predict the label of a point, learning nothing.

        Parameters
        ----------
        x : point
            One of the pool, if the learner has a pool.

        Returns
        -------
        0 or 1
        """

    @abstractmethod
    def learn_one(self, x: Any, y: Any) -> None:
        """Learn the label of a point.

        Parameters
        ----------
        x : point
        y : 0 or 1, a boolean, or -1 or +1

        Raises
        ------
        NotRealizable
            If the learner needs labels that a member gives, and none does. It is left as it was.
        """

    def copy(self) -> Self:
        """Make a learner that goes on independently of this one."""
        return copy.deepcopy(self)


def has_short_cuts(learner: Any) -> bool:
    """Say whether `new_game` holds: it does not once a subclass changes what a round does."""
    if not isinstance(learner, Learner):
        return False
    kind = type(learner)
    nearest = next(base for base in kind.__mro__ if vars(base).keys() & {"new_game", *_ROUND})
    # Looking in `vars(learner)` would make every later use of its attributes slower.
    replaced = any(getattr(learner, f) != MethodType(getattr(kind, f), learner) for f in _ROUND)
    return "new_game" in vars(nearest) and not replaced


def start_game(learner: Any, points: Any) -> Game:
    """Begin a game on these points, with any learner."""
    if isinstance(learner, type) or not all(hasattr(learner, name) for name in _ROUND):
        raise InputError(
            f"a learner is an object with `predict_one` and `learn_one`, but this is {learner!r}."
        )
    return (
        learner.new_game(points) if has_short_cuts(learner) else Game(learner, point_list(points))
    )
