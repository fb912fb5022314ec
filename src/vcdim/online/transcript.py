"""The record of a game."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vcdim.core.arrays import Indices
from vcdim.core.bounds import stoppable
from vcdim.core.coordinates import CoordinatePool
from vcdim.core.errors import NotRealizable
from vcdim.core.files import FilePath, write_text
from vcdim.core.pool import as_name
from vcdim.core.text import ShownAsText, counted, json_text

COLUMNS = ("round", "point", "votes_0", "votes_1", "prediction", "label", "survivors")


@dataclass(frozen=True)
class Guarantee:
    """A learner's mistake bound, and how it is reached.

    Attributes
    ----------
    bound : float or None
        `None` if no bound applies, or none is known.
    reason : str
    figures : dict
        The numbers that give the bound, such as the Perceptron's `radius` and `margin`.
    """

    bound: float | None
    reason: str
    figures: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, eq=False, repr=False)
class Transcript(ShownAsText):
    """One game, as arrays with one entry for each round.

    Attributes
    ----------
    learner : str
        The name of the learner's class.
    order : array of int
        Where each round's point stands among the points that the game was given.
    labels, predictions : arrays of 0 and 1
    votes : array of shape (rounds, 2), or None
        The votes for 0 and for 1 before each round: patterns, or shares of the weight.
    survivors : array of int, or None
        The patterns that agree with the labels after each round.
    patterns : int or None
        Γ(C), if the learner has a class and a pool.
    finished : bool
        False if a time limit or Ctrl-C ended the game.

    Examples
    --------
    >>> from vcdim import Halving, Thresholds, play
    >>> game = play(Halving(Thresholds(), [1, 2, 3]), [2, 1, 3], [0, 0, 0])
    >>> game.mistakes, game.bound, game.survivors.tolist()
    (2, 2.0, [2, 1, 1])
    """

    learner: str
    order: Indices
    labels: Indices
    predictions: Indices
    votes: NDArray[Any] | None
    survivors: NDArray[Any] | None
    patterns: int | None
    finished: bool
    _given: Any
    _guarantee: Callable[[], Guarantee]

    def __len__(self) -> int:
        return len(self.order)

    @property
    def rounds(self) -> int:
        """The number of rounds played."""
        return len(self)

    @property
    def wrong(self) -> NDArray[np.bool_]:
        """Whether each round was a mistake."""
        return np.asarray(self.predictions != self.labels)

    @property
    def mistakes(self) -> int:
        """The number of wrong predictions."""
        return int(np.count_nonzero(self.wrong))

    @cached_property
    def points(self) -> list[Any]:
        """The point of each round."""
        return [as_name(self._given[index]) for index in self.order.tolist()]

    @cached_property
    def guarantee(self) -> Guarantee:
        """The bound with its reason. A margin is costly, so this is worked out on first use."""
        with stoppable(None):
            return self._guarantee()

    @property
    def bound(self) -> float | None:
        """The learner's own mistake bound, or `None` if none applies."""
        return self.guarantee.bound

    @property
    def vacuous(self) -> bool:
        """Whether there is a bound, but one that allows a mistake in every round."""
        return self.bound is not None and self.bound >= len(self) > 0

    def rows(self) -> Iterator[tuple[Any, ...]]:
        """Give each round as a tuple in the order of `COLUMNS`, with `None` for what is absent."""
        zeros, ones = (None, None) if self.votes is None else self.votes.T
        arrays = zeros, ones, self.predictions, self.labels, self.survivors
        columns = [repeat(None) if array is None else array.tolist() for array in arrays]
        return zip(range(1, len(self) + 1), self._printable_points(), *columns, strict=False)

    def _printable_points(self) -> list[Any]:
        """Machine numbers print as the exact ones do, and a million of them far sooner."""
        arrays = self._given.arrays if isinstance(self._given, CoordinatePool) else []
        if len(arrays) == 1 and arrays[0].dtype in (np.int64, np.float64):
            return list(arrays[0][self.order].tolist())
        return self.points

    def summary(self) -> dict[str, Any]:
        """Give the game's totals, and the figures behind its bound."""
        totals = {"learner": self.learner, "rounds": len(self), "mistakes": self.mistakes}
        bound = {
            "bound": self.bound,
            "bound_reason": self.guarantee.reason,
            "vacuous": self.vacuous,
        }
        more = {"patterns": self.patterns, "finished": self.finished}
        return totals | bound | more | self.guarantee.figures

    def save(self, path: FilePath) -> None:
        """Write every round to a file.

        Parameters
        ----------
        path : str or path
            If it ends in .json, the file is JSON and has the summary too. Any other is CSV.
        """
        if str(path).lower().endswith(".json"):
            rounds = [dict(zip(COLUMNS, row, strict=True)) for row in self.rows()]
            write_text(path, json_text(self.summary() | {"transcript": rounds}) + "\n")
        else:
            from vcdim.io.write import write_csv

            write_csv(path, COLUMNS, self.rows())

    def __repr__(self) -> str:
        none = "applies" if "separable" in self.guarantee.figures else "is known"
        bound = f"no bound {none}" if self.bound is None else f"bound: {self.bound:,.2f}"
        score = f"{counted(self.mistakes, 'mistake')} in {counted(len(self), 'round')}"
        score += "" if self.finished else ", when the game was stopped"
        lines = [f"{self.learner}: {score}", f"  {bound} ({self.guarantee.reason})"]
        if self.vacuous:
            lines.append("  That bound is vacuous: it allows a mistake in every round.")
        return "\n".join(lines)


class Contradiction(NotRealizable):
    """The label of `point` in `round`, counted from 1, is one that no survivor gives.

    If `play` raised it, `transcript` holds the rounds before.
    """

    round: int
    point: Any
    transcript: Transcript | None = None
