"""What river asks of a classifier beyond its two methods. River itself is never imported."""

import copy
import inspect
import pickle
import sys
from typing import Any, Self

from vcdim.core.errors import InputError


class RiverClassifier:
    """It lets a learner stand in river's pipelines, ensembles and evaluations."""

    _supervised = True
    _multiclass = False

    @property  # type: ignore[misc]
    def __class__(self) -> type[Self]:
        # River tests `isinstance(model, Classifier)`, which reads this attribute first. By then
        # river is loaded, whether before or after the learner was made.
        if classifier := getattr(sys.modules.get("river.base"), "Classifier", None):
            classifier.register(RiverClassifier)
        return type(self)

    def predict_proba_one(self: Any, x: Any) -> dict[Any, float]:
        """Give the prediction as river's metrics of probabilities take it: as a certain one.

        Parameters
        ----------
        x : point

        Returns
        -------
        dict
            From each label to 1.0 or 0.0.
        """
        return {False: 0.0, True: 0.0} | {self.predict_one(x): 1.0}

    def _get_params(self) -> dict[str, Any]:
        """Give the constructor's arguments, which a learner keeps under their own names."""
        kept = vars(self) | {"H": vars(self).get("hypotheses")}
        return {name: kept[name] for name in inspect.signature(type(self)).parameters & kept.keys()}

    def clone(
        self, new_params: dict[str, Any] | None = None, include_attributes: bool = False
    ) -> Self:
        """Make a learner with the same options that has learnt nothing, as river does.

        Parameters
        ----------
        new_params : dict, optional
            The options to change.
        include_attributes : bool
            Whether to keep what was learnt after all. The options then stay as they are.

        Returns
        -------
        A learner of the same kind.
        """
        if not include_attributes:
            return type(self)(**self._get_params() | (new_params or {}))
        if new_params:
            raise InputError("a learner that keeps what it has learnt must keep its options too.")
        return copy.deepcopy(self)

    @property
    def _raw_memory_usage(self) -> int:
        return len(pickle.dumps(self))
