"""The class of what a scikit-learn classifier can learn."""

import copy
import warnings
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vcdim.classes.oracle import Oracle
from vcdim.classes.protocol import Member, Theorem
from vcdim.core.arrays import Bools
from vcdim.core.bounds import Steps
from vcdim.core.clock import off_clock
from vcdim.core.coordinates import CoordinatePool
from vcdim.core.errors import GaveUp, InputError
from vcdim.core.extras import require
from vcdim.core.pool import Pool

_LEAST_ROWS = 100


def _floats(points: Sequence[Any]) -> NDArray[np.float64]:
    try:
        return np.array(points, np.float64).reshape(len(points), -1)
    except OverflowError:
        raise InputError("a coordinate is too large for a classifier's floats.") from None


@cache
def _thread_pools() -> Any:
    from threadpoolctl import ThreadpoolController  # type: ignore[import-untyped]

    return ThreadpoolController()


@dataclass(frozen=True, repr=False)
class Prediction:
    """A fitted classifier, as a function of one point."""

    model: Any

    def __call__(self, point: Any) -> Any:
        return self.model.predict(_floats([point]))[0]

    def __repr__(self) -> str:
        return f"a fitted {_one_line(self.model)}"


def _one_line(estimator: Any) -> str:
    return " ".join(repr(estimator).split())


class Estimator(Oracle):
    """The hypotheses that a scikit-learn classifier returns from `fit`.

    A classifier that fails to fit some labels has proved nothing. So this class gives lower bounds
    and "unknown", and never "not shattered". A linear model, or a tree with a limit on its depth or
    leaves, also gets the upper bound of its kind over the reals, behind scalers in a pipeline too.

    Parameters
    ----------
    estimator : classifier or pipeline
        It is cloned for each fit. Each `random_state` that it leaves open is set to 0.
    d : int, optional
        The number of features. With it, `vc_dimension` needs no pool.

    Examples
    --------
    >>> from sklearn.tree import DecisionTreeClassifier
    >>> H = Estimator(DecisionTreeClassifier(max_depth=1), 1)
    >>> H.fit([1, 2, 3], [0, 1, 1])(5)
    1
    """

    def __init__(self, estimator: Any, d: int | None = None) -> None:
        require("sklearn", "sklearn")
        from sklearn.base import clone, is_classifier

        made = hasattr(estimator, "__sklearn_tags__") and not isinstance(estimator, type)
        if not (made and is_classifier(estimator)):
            raise InputError(
                "this needs a scikit-learn classifier, such as DecisionTreeClassifier(), "
                f"but got {estimator!r}."
            )
        super().__init__(self._learn, complete=False, d=d)
        self.estimator, self._name = estimator, _one_line(estimator)  # Its repr is slow.
        settings = estimator.get_params().items()
        seeds = {k: 0 for k, v in settings if k.endswith("random_state") and v is None}
        self._seeded = clone(estimator).set_params(**seeds)

    def pool(self, points: Any) -> Pool:
        return CoordinatePool.of(super().pool(None) if points is None else points, self.d)

    def fit_pool(self, pool: Any, labels: Bools) -> Member | None:
        if not len(pool):  # Any member will do, but a classifier needs data to give one.
            pool, labels = self.pool([[0] * pool.dimension]), np.zeros(1, np.bool_)
        return super().fit_pool(pool, labels)

    def upper_steps(self, pool: Any) -> Steps | None:
        with off_clock:
            from vcdim.classes.estimator_kinds import kind_steps

        d = self.d if pool is None else pool.dimension
        return kind_steps(self._seeded, d) if d else None

    def theorem(self) -> Theorem | None:
        first = next(self.upper_steps(None) or iter(()), None)
        return None if first is None else Theorem(first.upper, first.upper_reason)

    def _learn(self, points: list[Any], labels: list[int]) -> Prediction:
        X = _floats(points)
        if len(set(labels)) == 1:
            # Many classifiers refuse a single label, so a far point brings the other one.
            X = np.vstack([X, X.max(axis=0) + 10 * (np.ptp(X) + 1)])
            labels = [*labels, 1 - labels[0]]
        # A handful of rows would be outvoted by a penalty, or fall short of a smallest leaf.
        copies = -(-_LEAST_ROWS // len(X))
        with self._trying(len(X)):
            model = copy.deepcopy(self._seeded)
            return Prediction(model.fit(X.repeat(copies, axis=0), np.repeat(labels, copies)))

    def _labels_given(self, function: Any, points: Sequence[Hashable]) -> list[int]:
        with self._trying(len(points)):
            return list(map(int, function.model.predict(_floats(points))))

    @contextmanager
    def _trying(self, rows: int) -> Iterator[None]:
        # On a busy machine, threads that wait for each other make a tiny fit many times slower.
        threads = _thread_pools().limit(limits=1 if rows <= _LEAST_ROWS else None)
        try:
            with threads, warnings.catch_warnings(action="ignore"):  # A failure to converge, say.
                yield
        except ValueError as error:
            if isinstance(error, TypeError):  # scikit-learn's error for a bad setting is both.
                raise InputError(str(error)) from None
            raise GaveUp(f"{self!r} could not be fitted: {error}") from None

    def __repr__(self) -> str:
        return f"Estimator({self._name}, {self.d})" if self.d else f"Estimator({self._name})"
