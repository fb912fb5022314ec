"""A game in progress: a learner predicts each point's label, and then sees it."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from vcdim.core.arrays import Bools, Indices
from vcdim.core.bounds import Interrupted
from vcdim.core.clock import limited, remaining, tick
from vcdim.core.errors import InputError, OutOfTime
from vcdim.core.frames import as_frame, is_frame
from vcdim.core.labels import as_bit
from vcdim.online.transcript import Contradiction, Guarantee, Transcript

Rounds = tuple[Any, Any]  # The predictions of some rounds, and their votes or `None`.


class Game:
    """It plays any object with `predict_one` and `learn_one`. A point is an index into `points`.

    A subclass may know its learner better: its votes, its bound, or how to play rounds in bulk.
    """

    patterns: int | None = None
    vote_type: type | None = None  # The type of the votes, if the learner has any.
    counts_survivors = False  # Whether a vote is a pattern that agrees with the labels so far.

    def __init__(self, learner: Any, points: Any) -> None:
        self.learner, self.points = learner, points
        self._parts: list[tuple[Any, ...]] = []  # Each has indices, labels, predictions and votes.
        self._latest: list[tuple[Any, ...]] = []  # The same, for each single round since then.
        self._finished = True

    def predict(self, index: int) -> int:
        """Ask for a prediction, which may be a random one."""
        return predicted(self.learner, self._point(index))

    def votes(self, index: int) -> Any:
        """Give the votes for 0 and for 1, or `None`."""
        return None

    def _point(self, index: int) -> Any:
        return self.points[index]

    def _learn(self, index: int, label: int) -> None:
        self.learner.learn_one(self._point(index), label)

    def _replay(self, indices: Indices, labels: Bools) -> Rounds | None:
        """Play the first few of these rounds in bulk, or give `None` if that is not offered."""
        return None

    def _guarantee(self, order: Indices, labels: Bools) -> Callable[[], Guarantee]:
        """Give a call, which pickles, that works out the bound for the rounds played."""
        bound = getattr(self.learner, "bound", None)
        reason = "the learner states none" if bound is None else "as the learner states"
        return partial(Guarantee, bound, reason)

    @contextmanager
    def within(self, time_limit: float | None) -> Iterator[None]:
        """Keep the rounds so far if the time limit, Ctrl-C or a refused label ends the block."""
        try:
            with limited(time_limit):
                yield
        except OutOfTime:
            if time_limit is None or remaining() <= 0:  # An outer limit passed.
                raise
            self._finished = False
        except KeyboardInterrupt:
            self._finished = False
            raise Interrupted(self.transcript()) from None
        except Contradiction as error:
            error.transcript = self.transcript()
            raise

    def answer(self, index: int, prediction: int, label: int) -> None:
        """End a round whose prediction is made."""
        votes = self.votes(index)
        self._learn(index, label)
        self._latest.append((index, label, prediction, votes))

    def play(self, indices: ArrayLike, labels: ArrayLike) -> None:
        """Play these rounds, in bulk where the learner can."""
        indices, labels = np.array(indices, np.int64), np.array(labels, np.bool_)
        done, in_bulk = 0, True
        while done < len(indices):
            tick("Playing" if in_bulk or done % 64 == 0 else "", done / len(indices))
            rounds = self._replay(indices[done:], labels[done:]) if in_bulk else None
            in_bulk = rounds is not None
            if rounds is not None and (count := len(rounds[0])):
                self._gather()
                self._parts.append((indices[done:][:count], labels[done:][:count], *rounds))
                done += count
            else:  # In bulk, this is a vote that is too close to call, or a label to refuse.
                index = indices.item(done)
                self.answer(index, self.predict(index), int(labels.item(done)))
                done += 1

    def _gather(self) -> None:
        if self._latest:
            columns, self._latest = tuple(zip(*self._latest, strict=True)), []
            self._parts.append(columns)

    def _column(self, field: int, dtype: type) -> Any:
        parts: list[Any] = [np.asarray(part[field], dtype) for part in self._parts]
        return parts[0] if len(parts) == 1 else np.concatenate(parts or [np.zeros(0, dtype)])

    def transcript(self) -> Transcript:
        """Give the rounds so far."""
        self._gather()
        order, labels = self._column(0, np.int64), self._column(1, np.bool_)
        votes = self._column(3, self.vote_type).reshape(-1, 2) if self.vote_type else None
        survivors = None
        if votes is not None and self.counts_survivors:
            survivors = np.where(labels, votes[:, 1], votes[:, 0])
        return Transcript(
            type(self.learner).__name__,
            order,
            labels.astype(np.int64),
            self._column(2, np.int64),
            votes,
            survivors,
            self.patterns,
            self._finished,
            self.points,
            self._guarantee(order, labels),
        )


def predicted(learner: Any, x: Any) -> int:
    """Give any learner's prediction as 0 or 1."""
    prediction = learner.predict_one(x)
    # Some of river's classifiers say `None` until they have seen a label.
    return 0 if prediction is None else as_bit(prediction, "a prediction")


def point_list(points: Any) -> list[Any]:
    """List a game's points; the rows of a data frame become dicts, as river takes them."""
    if is_frame(points):
        return list(as_frame(points).iter_rows(named=True))
    if isinstance(points, str) or not isinstance(points, Iterable):
        raise InputError(f"points must be a sequence, but they are {points!r}.")
    return list(points)
