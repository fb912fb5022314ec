"""Adversaries, which choose both the points and the labels, and keep to the labels of a member.

Each takes any object with `predict_one` and `learn_one`. The class and the pool are the learner's
own unless they are given.
"""

import copy
import pickle
from collections.abc import Hashable
from typing import Any, NamedTuple

import numpy as np

from vcdim.classes.finite import class_and_pool
from vcdim.core.bounds import Bounds, Steps, anytime, stoppable
from vcdim.core.clock import tick
from vcdim.core.errors import InputError
from vcdim.online.game import predicted
from vcdim.online.learners.counting_learner import CountingLearner
from vcdim.online.learners.learner import has_short_cuts, start_game
from vcdim.online.learners.pool_learner import PoolLearner
from vcdim.online.transcript import Transcript
from vcdim.search.games.small_class import point_masks
from vcdim.search.games.worst_game import History, worse_games
from vcdim.theory.dimension import vc_dimension
from vcdim.theory.learning_problem import check_patterns
from vcdim.theory.restriction import restrict


class Moves(NamedTuple):
    """A game for `play(learner, *moves)`.

    Attributes
    ----------
    points, labels : tuples
        One entry for each round, in order.
    """

    points: tuple[Any, ...]
    labels: tuple[int, ...]


def _own(learner: Any, H: Any, pool: Any) -> tuple[Any, Any]:
    if isinstance(learner, CountingLearner) and learner.survivors < learner.patterns:
        raise InputError("an adversary needs a learner that has not yet ruled out any pattern.")
    if isinstance(learner, PoolLearner):
        return learner.hypotheses if H is None else H, learner.pool if pool is None else pool
    if H is None:
        raise InputError(f"a {type(learner).__name__} has no class of its own. Give `H`.")
    return H, pool


def shattering_adversary(
    learner: Any, H: Any = None, pool: Any = None, *, time_limit: float | None = None
) -> Transcript:
    """Force as many mistakes as the VC dimension, by contradicting the learner on a shattered set.

    Parameters
    ----------
    learner : any object with `predict_one(x)` and `learn_one(x, y)`
        It may be a random one. It is changed.
    H : a class, or a matrix with one row for each hypothesis, optional
        By default the learner's own.
    pool : sequence of points, optional
        By default the learner's own. Without any, the class chooses the points.
    time_limit : float, optional
        Seconds to search. The game is then played on the largest shattered set found.

    Returns
    -------
    Transcript
        Some member gives all its labels.

    Raises
    ------
    Interrupted
        On Ctrl-C. Its `partial` is the transcript so far, or `None` before the game starts.

    Examples
    --------
    >>> from vcdim import Halfspaces, Perceptron
    >>> shattering_adversary(Perceptron(), Halfspaces(4)).mistakes
    5
    """
    with stoppable(None):
        dimension = vc_dimension(*_own(learner, H, pool), time_limit=time_limit)
        check_patterns(int(dimension.lower >= 0))
        game = start_game(learner, dimension.witness)
    with game.within(None):
        for index in range(len(dimension.witness)):
            prediction = game.predict(index)
            game.answer(index, prediction, 1 - prediction)
    return game.transcript()


def greedy_adversary(
    learner: Any, H: Any = None, pool: Any = None, *, time_limit: float | None = None
) -> Transcript:
    """Play the whole pool: contradict the learner on the most evenly split point while any is open.

    No patterns are listed, so this suits large pools.

    Parameters
    ----------
    learner : any object with `predict_one(x)` and `learn_one(x, y)`
        It may be a random one. It is changed.
    H : a class, or a matrix with one row for each hypothesis, optional
        By default the learner's own.
    pool : sequence of points, optional
        By default the learner's own. A finite class needs none.
    time_limit : float, optional
        Seconds after which the game ends, with `finished` false in its transcript.

    Returns
    -------
    Transcript
        Some member gives all its labels.

    Raises
    ------
    Interrupted
        On Ctrl-C. Its `partial` is the transcript so far, or `None` before the game starts.

    Examples
    --------
    >>> from vcdim import Halving, Thresholds
    >>> greedy_adversary(Halving(Thresholds(), range(1023)))
    Halving: 10 mistakes in 1,023 rounds
      bound: 10.00 (log2 of 1,024 patterns)
    """
    with stoppable(None):
        hypotheses, points = class_and_pool(*_own(learner, H, pool))
        game = start_game(learner, points)
    waiting = np.ones(len(points), np.bool_)
    with game.within(time_limit):
        space = hypotheses.version_space(points)
        while (position := space.evenest()) is not None:
            tick("Playing")
            label = 1 - game.predict(position)
            game.answer(position, 1 - label, label)
            space.take(position, label)
            waiting[position] = False
        check_patterns(space.count())
        game.play(np.flatnonzero(waiting), next(space.patterns())[0, waiting])
    return game.transcript()


def worst_case(
    learner: Any, H: Any = None, pool: Any = None, *, time_limit: float | None = None
) -> Bounds:
    """Find the most mistakes that a deterministic learner makes, over all orders and members.

    Each point comes once.

    Parameters
    ----------
    learner : any object with `predict_one(x)` and `learn_one(x, y)`
        The search plays on copies, so it is not changed.
    H : a class, or a matrix with one row for each hypothesis, optional
        By default the learner's own.
    pool : sequence of points, optional
        By default the learner's own. A finite class needs none.
    time_limit : float, optional
        Seconds to search before returning the worst game so far.

    Returns
    -------
    Bounds
        `witness` has the `points` and `labels` of a game with `lower` mistakes.

    Raises
    ------
    OutOfTime
        If the time limit passes before the patterns are listed.
    Interrupted
        On Ctrl-C, with the bounds so far.
    TooLarge
        Past 256 points or 65,536 patterns.

    Examples
    --------
    >>> from vcdim import Halving, Thresholds
    >>> result = worst_case(Halving(Thresholds(), [1, 2, 3]))
    >>> result.value, result.witness
    (2, Moves(points=(2, 1, 3), labels=(0, 0, 0)))

    Notes
    -----
    The search takes exponential time, and suits some 10 to 20 points.
    """
    return anytime(_worst_steps(learner, H, pool), time_limit)


def _worst_steps(learner: Any, H: Any, pool: Any) -> Steps:
    H, pool = class_and_pool(*_own(learner, H, pool))
    rows, points = restrict(H, pool).rows, list(pool)
    check_patterns(len(rows))
    start_game(learner, points)  # It checks the learner and the points.
    masks = {at: mask for at, mask in point_masks(rows).items() if pool.first[at] == at}
    unordered = has_short_cuts(learner) and isinstance(learner, PoolLearner) and learner.order_free
    consistent = unordered and learner.counts_survivors
    consistent = consistent and learner.hypotheses is H and learner.pool is pool

    def teach(before: Any, history: History) -> tuple[Any, Hashable, int]:
        taught = before.copy() if unordered else copy.deepcopy(before)
        if history:
            last, label = next(reversed(history.items()))
            taught.learn_one(points[last], label)
        if consistent:  # Its state is its survivors.
            return taught, None, 0
        if unordered:
            return taught, frozenset(history), 64 * len(history)
        try:
            pickled = pickle.dumps(taught)
        except (pickle.PicklingError, AttributeError, TypeError):
            return taught, tuple(history.items()), 64 * len(history)
        return taught, (frozenset(history), pickled), len(pickled) + 64 * len(history)

    def predict(taught: Any, at: int) -> int:
        return taught.predict_at(at) if consistent else predicted(taught, points[at])

    upper = int(learner.bound) if consistent else len(masks)
    for history, mistakes in worse_games(learner, teach, predict, masks, len(rows), consistent):
        moves = Moves(tuple(points[at] for at in history), tuple(history.values()))
        yield Bounds("Worst-case mistakes", mistakes, upper, moves, ground="search")
        if mistakes == upper:
            return
    yield Bounds("Worst-case mistakes", mistakes, mistakes, moves, ground="search")
