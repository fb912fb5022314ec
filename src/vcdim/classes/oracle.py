"""A class given by a Python function that fits labels."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from vcdim.classes.protocol import HypothesisClass, Member
from vcdim.classes.user_fit import UserFit, labels_given
from vcdim.core.arguments import whole
from vcdim.core.arrays import Bools
from vcdim.core.errors import InputError


class Oracle(HypothesisClass):
    """The hypotheses that a function of yours can return.

    Parameters
    ----------
    fit : callable
        `fit(points, labels)` gets a list of points and a list of 0s and 1s. It returns a member,
        which is a function from a point to its label, or `None`. A member is checked before it
        counts. Points are anything hashable; a row of an array or of a frame comes as a tuple.
    complete : bool
        Whether `None` proves that no member gives the labels. If not, it means "unknown".
    d : int, optional
        Says that points are rows of `d` numbers (plain numbers if `d` is 1), so that
        `vc_dimension` needs no pool: it tries small whole ones, which gives a lower bound.

    Examples
    --------
    >>> def fit(points, labels):  # Sets of at most two points.
    ...     ones = {x for x, y in zip(points, labels) if y}
    ...     return ones.__contains__ if len(ones) <= 2 else None
    >>> H = Oracle(fit)
    >>> H.fit(["a", "b", "c"], [1, 0, 1])("c"), H.fit(["a", "b", "c"], [1, 1, 1])
    (1, None)
    """

    _labels_given: Any = staticmethod(labels_given)  # How a member is applied to points.

    def __init__(
        self,
        fit: Callable[[list[Any], list[int]], Any],
        complete: bool = True,
        d: int | None = None,
    ) -> None:
        if not callable(fit):
            raise InputError(f"fit must be a function of points and labels, but it is {fit!r}.")
        self._fit, self.complete = fit, complete
        self.d = None if d is None else whole(d, "d", 1)

    def fit_pool(self, pool: Any, labels: Bools) -> Member | None:
        return self._checked(pool, labels)

    @cached_property
    def _checked(self) -> UserFit:
        return UserFit(self._fit, repr(self), self.complete, self.memory, self._labels_given)

    def __repr__(self) -> str:
        arguments = [getattr(self._fit, "__name__", None) or repr(self._fit)]
        arguments += [] if self.complete else ["complete=False"]
        arguments += [f"d={self.d}"] if self.d else []
        return f"Oracle({', '.join(arguments)})"
