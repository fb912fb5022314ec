"""The Perceptron, on the exact values of its points."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from decimal import MAX_PREC, Decimal, localcontext
from functools import partial
from itertools import repeat
from math import hypot, inf, nan
from operator import add, mod, mul, sub
from typing import Any

import numpy as np

from vcdim.core.arrays import Bools, Indices
from vcdim.core.coordinates import CoordinatePool
from vcdim.core.errors import InputError
from vcdim.core.frames import column_names, is_frame
from vcdim.core.labels import as_bit
from vcdim.core.numbers import ROUNDING, Exact, exact, nearest_float, nearest_floats
from vcdim.core.text import counted
from vcdim.online.game import Game, Rounds, point_list
from vcdim.online.learners.learner import Learner
from vcdim.online.learners.margin import margin_bound
from vcdim.online.transcript import Guarantee

Names = tuple[Hashable, ...]
_BATCH = 512  # Rounds between two looks at the clock.
_TINY = 1e-150  # Added to sizes and errors, it covers all that underflow can lose.
_MOST_PENDING = 1 << 22


class Perceptron(Learner):
    """Predict 1 where <w, x> + b ≥ 0; after a mistake, add the point to w, or subtract it.

    From w = 0 it makes at most R²/γ² mistakes on points of norm at most R that a unit vector
    separates with margin γ. With an intercept, R and γ are those of the points (x, 1). The
    attributes `weights` and `bias` give w and b.

    Parameters
    ----------
    intercept : bool
        Whether to learn b, or to keep it 0.

    Examples
    --------
    >>> learner = Perceptron()
    >>> learner.learn_one({"height": 0.1, "width": 0.2}, 0)
    >>> learner.predict_one({"height": -10}), learner.predict_one([-9, 0])
    (1, 0)
    >>> from vcdim import play
    >>> play(Perceptron(intercept=False), [(3, 4), (3, -4)], [1, 0])
    Perceptron: 1 mistake in 2 rounds
      bound: 1.56 (R²/γ², where R = 5 and the margin γ = 4 is the best)

    Notes
    -----
    A point is a sequence, or a dict in which missing features are 0. Scores are worked out in
    floating point with a bound on their error, and exactly whenever that leaves the sign in doubt.
    """

    def __init__(self, intercept: bool = True) -> None:
        self.intercept, self.bias = bool(intercept), 0
        self._floor = self.intercept + _TINY  # Added to the norm of x, it bounds that of (x, 1).
        # The exact weights have a norm of at most `_norm`; `_floats()` is within `_drift` of them.
        self._norm = self._drift = 0.0
        self._whole = True  # If so, the exact weights are whole numbers.
        # Points mostly have the features of the one before, so those weights are held in a list.
        self._names: Names = ()
        self._held: list[float] = []
        self._stored, self._changed = dict[Hashable, float](), False
        # Exact sums of decimals are slow and seldom needed, so the points wait until they are.
        self._exact: dict[Hashable, Exact] = defaultdict(int)
        self._pending: dict[tuple[int, Names], list[Any]] = defaultdict(list)
        self._pending_count = 0

    @property
    def weights(self) -> dict[Hashable, Exact]:
        """The exact weight of each feature; those of a sequence are named 0, 1, ..."""
        return {name: exact(self._add_up()[name]) for name in self._floats()}

    def _floats(self) -> dict[Hashable, float]:
        if self._changed:
            self._stored.update(zip(self._names, self._held, strict=True))
            self._changed = False
        return self._stored

    def predict_one(self, x: Any) -> int:
        x = x if type(x) is dict else self._features(x)
        return 1 if self._round(tuple(x), x.values(), None) else 0

    def learn_one(self, x: Any, y: Any) -> None:
        x = x if type(x) is dict else self._features(x)
        self._round(tuple(x), x.values(), y if type(y) is bool else as_bit(y) == 1)

    def _features(self, x: Any) -> dict[Hashable, Any]:
        if isinstance(x, Mapping) or hasattr(x, "to_dict"):
            return dict(x)
        if isinstance(x, np.ndarray):
            x = x.flat if x.dtype.char in "efg" and x.ndim < 2 else x.tolist()
        x = list(x) if isinstance(x, Iterable) and not isinstance(x, str | set) else [x]
        return dict(zip(self._columns(len(x)), x, strict=True))

    def _columns(self, count: int) -> Names:
        """Give the features that the coordinates of a sequence stand for."""
        known = self._stored = self._floats() or dict.fromkeys(range(count), 0.0)
        if count != len(known):
            raise InputError(
                f"this point has {counted(count, 'coordinate')}, but earlier ones had {len(known)}."
            )
        return tuple(known)

    def _round(self, names: Names, values: Collection[Any], label: bool | None) -> bool:
        """Predict a point's label, and then learn it if it is given."""
        if names != self._names:
            self._held, self._names = list(map(self._floats().get, names, repeat(0.0))), names
        try:
            score = sum(map(mul, self._held, values), 0.0) + self.bias
            size = hypot(*values) + self._floor
        except (TypeError, ValueError, OverflowError):
            score = size = nan
        if type(score) is not float:  # NumPy's numbers may compute in single precision.
            plain = [float(x) if isinstance(x, float) else exact(x, "a feature") for x in values]
            return self._round(names, plain, label)
        error = (self._drift + (len(names) + 3.0) * ROUNDING * self._norm) * size
        if error < abs(score) < inf:
            prediction = score > 0
        elif abs(score) <= error < 0.25 and (not error or (self._whole and _is_whole(values))):
            prediction = True  # The score is exactly 0.
        else:
            weights, numbers = self._add_up(), [exact(x, "a feature") for x in values]
            prediction = sum(map(mul, map(weights.get, names, repeat(0)), numbers)) >= -self.bias
        if label is not None and label != prediction:
            self._update(names, values, size, 1 if label else -1)
        return prediction

    def _update(self, names: Names, values: Collection[Any], size: float, sign: int) -> None:
        self._pending[sign, names].extend(values)
        self._pending_count += len(names)
        if not size < inf:  # The values are huge, or they are decimals or text.
            values = [nearest_float(exact(value)) for value in values]
            size, self._whole = hypot(*values) + self._floor, False
        self._whole = self._whole and _is_whole(values)
        self._held, self._changed = [*map(add if sign > 0 else sub, self._held, values)], True
        self.bias += sign * self.intercept
        # A mistake adds at most the point's squared norm to that of the weights (Novikoff).
        self._norm = hypot(self._norm, size)
        self._drift += ROUNDING * (size + self._norm) + _TINY
        if self._pending_count > _MOST_PENDING:
            self._add_up()

    def _add_up(self) -> dict[Hashable, Exact]:
        """Bring the exact weights up to date."""
        totals: dict[Hashable, Exact] = {}
        with localcontext(prec=MAX_PREC):  # Each float is the decimal that it prints as.
            for (sign, names), cells in self._pending.items():
                for i, name in enumerate(names):
                    column = cells[i :: len(names)]
                    counts = Counter(x for x in column if type(x) is float).items()
                    total = exact(sum(Decimal(repr(x)) * count for x, count in counts))
                    total += sum(exact(x) for x in column if type(x) is not float)
                    totals[name] = totals.get(name, self._exact[name]) + sign * total
        self._pending.clear()  # Only now, so that Ctrl-C in a long sum loses nothing.
        self._exact.update(totals)
        self._pending_count = 0
        return self._exact

    def new_game(self, points: Any) -> Game:
        return _PerceptronGame(self, points)

    def __repr__(self) -> str:
        return f"<Perceptron on {counted(len(self._floats()), 'feature')}>"


def _is_whole(values: Iterable[Any]) -> bool:
    return not any(map(mod, values, repeat(1)))


class _PerceptronGame(Game):
    """Its points are dicts; or else the rows of `_pool`, with the features `_names`."""

    _pool: CoordinatePool | None = None

    def __init__(self, learner: Perceptron, points: Any) -> None:
        if not (isinstance(points, np.ndarray | CoordinatePool) or is_frame(points)):
            points = point_list(points)
        kinds = set(map(type, points)) if isinstance(points, list) else set()
        if not len(points) or any(issubclass(kind, Mapping) for kind in kinds):
            points = list(map(dict.copy if kinds == {dict} else learner._features, points))
        else:
            pool = self._pool = CoordinatePool.of(points)
            self._names = column_names(points) or pool.columns or learner._columns(pool.dimension)
            floats = isinstance(points, np.ndarray) and points.dtype == float and points.ndim == 2
            points = points.copy() if floats else pool
        super().__init__(learner, points)
        norm = hypot(learner.bias, *learner._floats().values()) + learner._drift
        self._start = norm if learner._norm < inf else inf

    def _point(self, index: int) -> Any:
        if self._pool is None:
            return self.points[index]
        return dict(zip(self._names, self._pool.row(index), strict=True))

    def _replay(self, indices: Indices, labels: Bools) -> Rounds:
        if self._pool is None:
            dicts = list(map(self.points.__getitem__, indices[:_BATCH].tolist()))
            rounds: Any = map(tuple, dicts), map(dict.values, dicts)
        else:
            arrays = self._pool.take(indices[:_BATCH]).arrays
            columns = [(a if a.dtype.kind in "iO" else nearest_floats(a)).tolist() for a in arrays]
            rounds = repeat(tuple(self._names)), zip(*columns, strict=True)
        return list(map(self.learner._round, *rounds, labels[:_BATCH].tolist())), None

    def _guarantee(self, order: Indices, labels: Bools) -> Callable[[], Guarantee]:
        table = self._pool or self.points
        return partial(margin_bound, table, order, labels, self.learner.intercept, self._start)
