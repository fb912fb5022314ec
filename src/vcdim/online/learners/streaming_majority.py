"""Weighted Majority on a stream, in which each example brings the models' predictions."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from typing import Any

import numpy as np

from vcdim.core.errors import InputError
from vcdim.core.text import counted, name_text, names_text
from vcdim.online.learners.learner import Learner
from vcdim.online.learners.penalties import (
    Standing,
    checked_beta,
    compare_weights,
    majority_bound,
    standings,
    weight_shares,
)

_CLEAR = 1e-9  # Far more than rounding can change a share by. A closer vote is counted exactly.


class StreamingWeightedMajority(Learner):
    """Follow several models, whose weights shrink by `beta` whenever they are wrong.

    An example is the models' predictions on it: a dict from their names, or a sequence in a fixed
    order. The first example fixes the models. Labels may be any hashable values, of any number of
    classes. If the best of N models errs m times, the learner errs at most
    (ln N + m ln(1/β)) / ln(2/(1 + β)) times, which is its `bound`.

    Parameters
    ----------
    beta : number above 0, up to 0.9999

    Attributes
    ----------
    rounds, mistakes : int
        The labels learnt, and those of them that the learner predicted wrongly.

    Examples
    --------
    >>> learner = StreamingWeightedMajority()
    >>> learner.learn_one({"forest": "cat", "linear": "dog", "bayes": "fox"}, "dog")
    >>> learner.weights
    {'forest': 0.25, 'linear': 0.5, 'bayes': 0.25}
    >>> learner.predict_one({"forest": "cat", "linear": "fox", "bayes": "dog"})
    'fox'
    >>> learner.ranking(top=1)
    [Standing(name='linear', mistakes=0, weight=0.5)]

    Notes
    -----
    The heaviest label wins, and among exactly equal ones that of the earliest model. A model that
    says `None` casts no vote, and counts as wrong.
    """

    _multiclass = True

    def __init__(self, beta: Any = 0.5) -> None:
        self.beta = checked_beta(beta)
        self.rounds = self.mistakes = 0
        self._names: tuple[Hashable, ...] = ()
        self._errors = np.zeros(0, np.int64)

    def predict_one(self, x: Any) -> Any:
        """Give the label with the most weight, learning nothing.

        Parameters
        ----------
        x : dict or sequence
            Each model's prediction.

        Returns
        -------
        One of those predictions, or `None` if no model made any.
        """
        return self._heaviest(self._sides(x))

    def learn_one(self, x: Any, y: Any) -> None:
        """Shrink the weights of the models that did not predict `y`.

        Parameters
        ----------
        x : dict or sequence
            Each model's prediction.
        y : hashable
            The true label.
        """
        if y is None or not _is_label(y):
            raise InputError(f"a label must be a hashable value that is not missing, not {y!r}.")
        sides = self._sides(x)
        self.mistakes += bool(self._heaviest(sides) != y)
        self._errors += 1
        self._errors[sides.get(y, [])] -= 1
        self.rounds += 1

    def votes(self, x: Any) -> dict[Hashable, float]:
        """Give each predicted label's share of the weight.

        Parameters
        ----------
        x : dict or sequence
            Each model's prediction.

        Returns
        -------
        dict
        """
        return self._shares(self._sides(x))

    predict_proba_one = votes

    @property
    def weights(self) -> dict[Hashable, float]:
        """Each model's share of the weight; those of a sequence are named 0, 1, ..."""
        shares = weight_shares(self._errors, self.beta).tolist() if self._names else []
        return dict(zip(self._names, shares, strict=True))

    def ranking(self, top: int | None = None) -> list[Standing]:
        """List the models, those with the fewest mistakes first.

        Parameters
        ----------
        top : int, optional
            The most to list.

        Returns
        -------
        list of Standing
            Each has a model's `name`, `mistakes` and `weight`.
        """
        names = self._names
        return standings(self._errors, self.beta, top, names.__getitem__) if names else []

    @property
    def bound(self) -> float | None:
        """The most mistakes that this learner can have made since the start."""
        return majority_bound(self._errors, self.beta, "model").bound if self._names else 0.0

    def _sides(self, x: Any) -> dict[Hashable, list[int]]:
        """Check an example, and list the models that predict each label."""
        sides = defaultdict(list)
        said = self._by_name(x)
        names = self._names or tuple(said)
        for index, name in enumerate(names):
            if not _is_label(label := said[name]):
                raise InputError(
                    f"model {name_text(name)} predicts {label!r}, which is no label. "
                    "Where a model has no prediction, give None."
                )
            if label is not None:
                sides[label].append(index)
        if not self._names:
            self._names, self._errors = names, np.zeros(len(names), np.int64)
        return sides

    def _by_name(self, x: Any) -> dict[Hashable, Any]:
        if isinstance(x, Mapping) or hasattr(x, "to_dict"):
            said = dict(x)
        elif isinstance(x, Iterable) and not isinstance(x, str | set):
            labels = x.tolist() if isinstance(x, np.ndarray) else list(x)
            names = self._names if len(labels) == len(self._names) else range(len(labels))
            said = dict(zip(names, labels, strict=True))
        else:
            said = {}
        if not said:
            raise InputError(f"an example must hold each model's prediction, but it is {x!r}.")
        if self._names and said.keys() != set(self._names):
            raise InputError(
                f"this example has predictions from {names_text(said, 8)}, but the first had them "
                f"from {names_text(self._names, 8)}. Where a model has no prediction, give None."
            )
        return said

    def _shares(self, sides: dict[Hashable, list[int]]) -> dict[Hashable, float]:
        shares = weight_shares(self._errors, self.beta).tolist()
        return {label: sum(shares[i] for i in models) for label, models in sides.items()}

    def _heaviest(self, sides: dict[Hashable, list[int]]) -> Any:
        shares = self._shares(sides)
        most = max(shares.values(), default=0)
        best, *rivals = [label for label in shares if shares[label] >= most - _CLEAR] or [None]
        for rival in rivals:
            theirs, ours = self._errors[sides[rival]], self._errors[sides[best]]
            if compare_weights(theirs, ours, self.beta) > 0:
                best = rival
        return best

    def __repr__(self) -> str:
        return (
            f"<StreamingWeightedMajority on {counted(len(self._names), 'model')}: "
            f"{counted(self.mistakes, 'mistake')} in {counted(self.rounds, 'round')}>"
        )


def _is_label(value: Any) -> bool:
    """NaN and the like are no labels, since they do not equal themselves."""
    try:
        hash(value)
        return bool(value == value)
    except TypeError:
        return False
