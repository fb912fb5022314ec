"""Weighted Majority: Halving for labels that no member gives."""

from collections.abc import Hashable, Iterator
from fractions import Fraction
from typing import Any

import numpy as np

from vcdim.classes.protocol import Member
from vcdim.compiled.bits import ONE
from vcdim.compiled.jit import kernel
from vcdim.compiled.rows import unpack
from vcdim.core.arrays import Bools, Indices, Words
from vcdim.core.bounds import stoppable
from vcdim.core.clock import tick
from vcdim.core.copying import Copyable
from vcdim.core.text import counted
from vcdim.online.game import Rounds
from vcdim.online.learners.penalties import (
    Standing,
    checked_beta,
    compare_weights,
    majority_bound,
    standings,
    weight_shares,
)
from vcdim.online.learners.pool_learner import PoolLearner
from vcdim.online.transcript import Guarantee
from vcdim.patterns.version_space import block_rows
from vcdim.theory.learning_problem import check_patterns
from vcdim.theory.restriction import restrict

_SLICE = 50_000_000  # Votes cast before the kernel returns.
_LONGEST_BATCH = 8192  # A close vote ends a batch, so what a batch costs to set up must be small.


class WeightedMajority(Copyable, PoolLearner):
    """Predict by a vote in which each pattern's weight shrinks by `beta` whenever it is wrong.

    The labels may be anything. If the best of N patterns errs m times, the learner errs at most
    (ln N + m ln(1/β)) / ln(2/(1 + β)) times, which for β = 1/2 is 2.41 (m + log2 N).

    Parameters
    ----------
    H : a class, or a matrix with one row for each hypothesis
    pool : sequence of points, optional
        Every point that may be asked. A finite class needs none.
    beta : number above 0, up to 0.9999
    ties : 0 or 1
        The prediction when the two weights are exactly equal.
    time_limit : float, optional
        Seconds to get ready in: to list the patterns.

    Raises
    ------
    OutOfTime
        If the time limit passes first.
    TooLarge
        If the patterns would take more than 2 GiB.

    Examples
    --------
    >>> from vcdim import Thresholds, play
    >>> play(WeightedMajority(Thresholds(), range(6)), range(6), [1, 0, 1, 1, 0, 0])
    WeightedMajority: 1 mistake in 6 rounds
      bound: 9.17 (β = 0.5, and the best of 7 patterns makes 1 mistake)
      That bound is vacuous: it allows a mistake in every round.

    Notes
    -----
    The patterns are listed, and a round takes time in proportion to their number.
    """

    patterns: int
    vote_type = np.float64
    order_free = True
    mutable = "_errors", "_labelled"

    def __init__(
        self,
        H: Any,
        pool: Any = None,
        beta: Any = 0.5,
        ties: int = 1,
        *,
        time_limit: float | None = None,
    ) -> None:
        self.beta = checked_beta(beta)
        with stoppable(time_limit):
            super().__init__(H, pool, ties)
            listed = restrict(self.hypotheses, self.pool)
            rows = listed.rows
            self.patterns = check_patterns(len(rows))
            self._columns = rows.transpose().packed().words
        self.batch = min(_SLICE // self.patterns + 1, _LONGEST_BATCH)
        self._errors = np.zeros(self.patterns, np.int64)
        self._labelled = np.zeros(len(self.pool), np.bool_)
        # Only a finite class names its members. The rows of any other are not worth keeping.
        self._name = listed.name if self.hypotheses.listable else int
        self._weights = _rounded_powers(self.beta, 61 - self.patterns.bit_length())

    def votes_at(self, position: int) -> tuple[float, float]:
        ones, total = _weigh(self._columns[position], self._errors, self._weights)
        return 1 - ones / total, ones / total

    def predict_at(self, position: int) -> int:
        ones, total = _weigh(self._columns[position], self._errors, self._weights)
        if _is_clear(ones, total, self.patterns):
            return int(2 * ones > total)
        side = unpack(self._columns[position : position + 1], self.patterns)[0]
        sign = compare_weights(self._errors[side], self._errors[~side], self.beta)
        return int(sign > 0) if sign else self.ties

    def learn_at(self, position: int, label: int) -> None:
        _count_errors(self._columns[position], self._errors, label)
        self._labelled[self.pool.first[position]] = True
        self.rounds += 1

    def replay(self, positions: Indices, labels: Bools) -> Rounds:
        sums = _play(self._columns, self._errors, self._weights, positions, labels)
        self._labelled[self.pool.first[positions[: len(sums)]]] = True
        self.rounds += len(sums)
        ones, totals = sums.T
        return 2 * ones > totals, np.column_stack([1 - ones / totals, ones / totals])

    def member(self) -> Member:
        """Give a member of the class that has made the fewest mistakes so far."""
        word, bit = divmod(int(self._errors.argmin()), 64)
        return self._fit(range(len(self.pool)), self._columns[:, word] >> np.uint64(bit) & ONE)

    @property
    def weights(self) -> dict[Hashable, float]:
        """Each pattern's share of the weight, under the name that it has in `ranking`."""
        shares = weight_shares(self._errors, self.beta).tolist()
        return {self._name(row): share for row, share in enumerate(shares)}

    def ranking(self, top: int | None = None) -> list[Standing]:
        """List the patterns, those with the fewest mistakes first.

        Parameters
        ----------
        top : int, optional
            The most to list.

        Returns
        -------
        list of Standing
            Each has a `name`, `mistakes` and `weight`. The name is that of the first hypothesis
            with the pattern, or for an infinite class its row in `restrict(H, pool)`.
        """
        return standings(self._errors, self.beta, top, self._name)

    def next_point(self, *, time_limit: float | None = None) -> Any:
        """Name the point whose label tells most about which pattern is best, on any labels.

        Among the points not yet labelled on which the leader differs from a pattern that could
        still overtake it, that is the one whose weighted vote is closest to a tie.

        Parameters
        ----------
        time_limit : float, optional
            Seconds after which `OutOfTime` is raised.

        Returns
        -------
        point or None
            `None` once `member()` makes the fewest mistakes on the whole pool, whatever the other
            labels are. A point that repeats counts once.
        """
        with stoppable(time_limit):
            leader = int(self._errors.argmin())
            most_gain = np.zeros(self.patterns, np.int64)
            for _, differs in self._unlabelled(leader):
                most_gain += differs.sum(axis=0)
            rivals = self._errors - most_gain < self._errors[leader]
            shares, best, evenest = weight_shares(self._errors, self.beta), None, -1.0
            for positions, differs in self._unlabelled(leader):
                against = differs @ shares
                evenness = np.where(differs[:, rivals].any(axis=1), against * (1 - against), -1)
                if evenness.max() > evenest:
                    best, evenest = positions[evenness.argmax()], evenness.max()
        return None if best is None else self.pool[int(best)]

    def _unlabelled(self, leader: int) -> Iterator[tuple[Indices, Bools]]:
        """Give blocks of unlabelled points, with the patterns that differ from the leader there."""
        distinct, step = self.pool.distinct, block_rows(self.patterns)
        waiting = distinct[~self._labelled[distinct]]
        for start in range(0, len(waiting), step):
            tick("Choosing a point")
            positions = waiting[start : start + step]
            labels = unpack(self._columns[positions], self.patterns)
            yield positions, labels != labels[:, leader, None]

    def guarantee(self) -> Guarantee:
        return majority_bound(self._errors, self.beta, "pattern")

    def __repr__(self) -> str:
        return (
            f"<WeightedMajority on {counted(len(self.pool), 'point')}: "
            f"{counted(self.patterns, 'pattern')}, after {counted(self.rounds, 'round')}>"
        )


def _rounded_powers(beta: Fraction, bits: int) -> Indices:
    """List 2^bits β^k for k = 0, 1, ..., each less than 2 too small, until it comes to 0."""
    power, powers = 1 << (bits + 32), [1 << bits]  # The spare bits absorb the roundings.
    while powers[-1]:
        power = power * beta.numerator // beta.denominator
        powers.append(power >> 32)
    return np.array(powers, np.int64)


@kernel
def _weigh(column: Words, errors: Indices, weights: Indices) -> tuple[int, int]:
    """Add up the weights of the patterns that say 1, and of all, scaled to the best pattern's."""
    best = errors[0]
    for i in range(len(errors)):
        best = min(best, errors[i])
    ones = total = 0
    for word in range(len(column)):
        for bit in range(min(64, len(errors) - 64 * word)):
            level = min(errors[np.uint64(64 * word + bit)] - best, len(weights) - 1)
            weight = weights[np.uint64(level)]
            total += weight
            ones += weight & -np.int64((column[word] >> np.uint64(bit)) & ONE)
    return ones, total


@kernel
def _is_clear(ones: int, total: int, patterns: int) -> bool:
    """Say whether the margin is larger than all the roundings of the weights together."""
    return abs(2 * ones - total) > 2 * patterns


@kernel
def _count_errors(column: Words, errors: Indices, label: int) -> None:
    for word in range(len(column)):
        for bit in range(min(64, len(errors) - 64 * word)):
            said = np.int64((column[word] >> np.uint64(bit)) & ONE)
            errors[np.uint64(64 * word + bit)] += said ^ label


@kernel
def _play(
    columns: Words, errors: Indices, weights: Indices, positions: Indices, labels: Bools
) -> Indices:
    """Play up to the first round that is too close to call, and give `_weigh` of each."""
    sums = np.empty((len(positions), 2), np.int64)
    for i in range(len(positions)):
        column = columns[positions[i]]
        sums[i, 0], sums[i, 1] = _weigh(column, errors, weights)
        if not _is_clear(sums[i, 0], sums[i, 1], len(errors)):
            return sums[:i]
        _count_errors(column, errors, np.int64(labels[i]))
    return sums
