"""New classes from old ones. Finite classes give a finite class."""

from numbers import Integral
from typing import Any

import numpy as np

from vcdim.classes.combined import complement_of, join_of
from vcdim.classes.finite import FiniteClass, as_class, as_finite, restriction
from vcdim.classes.joining import folded, join_all
from vcdim.classes.matrices import Table
from vcdim.classes.protocol import HypothesisClass
from vcdim.compiled.rows import PackedRows
from vcdim.core.arguments import whole
from vcdim.core.bounds import stoppable
from vcdim.core.errors import InputError, TooLarge

MOST_PARTS = 1000  # In a union or an intersection of classes that are not finite.


def dual(H: Any) -> FiniteClass:
    """Exchange the roles of hypotheses and points.

    The dual's points are the names of `H`'s distinct members, or their positions if names repeat.

    Parameters
    ----------
    H : FiniteClass, or anything that it takes

    Returns
    -------
    FiniteClass

    Examples
    --------
    >>> dual([[0, 1, 1], [1, 0, 0]]).to_numpy().astype(int).tolist()
    [[0, 1], [1, 0]]
    """
    H = _finite(H)
    return FiniteClass(Table(H.rows.transpose(), H.distinct_names(), H.points))


def complement(H: Any) -> HypothesisClass:
    """Exchange 0 and 1 in every member. The dimension and the growth stay the same.

    Parameters
    ----------
    H : HypothesisClass, or anything that `FiniteClass` takes

    Returns
    -------
    HypothesisClass
        A `FiniteClass`, if it is made of finite classes alone.

    Examples
    --------
    >>> complement([[0, 0], [0, 1]]).to_numpy().astype(int).tolist()
    [[1, 1], [1, 0]]
    """
    if (finite := as_finite(H := as_class(H))) is None:
        return complement_of(H)
    rows = finite.rows.packed().flipped(np.ones(len(finite), np.bool_))
    return FiniteClass(Table(rows), finite.domain, map(finite.name, range(len(finite))))


def unions(
    H: Any, other: Any = None, *, k: int | None = None, time_limit: float | None = None
) -> HypothesisClass:
    """Make the class of the unions of a member of `H` with a member of `other`.

    Parameters
    ----------
    H : HypothesisClass, or anything that `FiniteClass` takes
    other : the same, optional
        A second class, on the same points in any order.
    k : int, optional
        In place of `other`: how many members of `H` to join. They need not differ. By default 2.
    time_limit : float, optional
        Seconds to join finite classes before raising `OutOfTime`.

    Returns
    -------
    HypothesisClass
        A `FiniteClass`, if it is made of finite classes alone.

    Examples
    --------
    >>> singletons = [[1, 0, 0], [0, 1, 0], [0, 0, 1]]
    >>> len(unions(singletons, k=2)), len(unions(singletons, [[1, 1, 0]]))
    (6, 2)
    """
    with stoppable(time_limit):
        return _combined("unions", H, other, k)


def intersections(
    H: Any, other: Any = None, *, k: int | None = None, time_limit: float | None = None
) -> HypothesisClass:
    """Make the class of the intersections of a member of `H` with a member of `other`.

    Parameters
    ----------
    H : HypothesisClass, or anything that `FiniteClass` takes
    other : the same, optional
        A second class, on the same points in any order.
    k : int, optional
        In place of `other`: how many members of `H` to join. They need not differ. By default 2.
    time_limit : float, optional
        Seconds to join finite classes before raising `OutOfTime`.

    Returns
    -------
    HypothesisClass
        A `FiniteClass`, if it is made of finite classes alone.

    Examples
    --------
    >>> len(intersections([[1, 1, 0], [0, 1, 1]], k=2))
    3
    >>> import vcdim
    >>> vcdim.vc_dimension(intersections(vcdim.Halfspaces(2))).value
    5
    """
    with stoppable(time_limit):
        return _combined("intersections", H, other, k)


def _finite(H: Any) -> FiniteClass:
    H = as_class(H)
    if not H.listable:
        raise InputError(f"this needs a finite class, but got {H!r}. Use `restrict(H, pool)`.")
    return restriction(H, H.pool(None))


def _combined(name: str, H: Any, other: Any, k: Any) -> HypothesisClass:
    if isinstance(other, Integral) and k is None:
        other, k = None, other
    if other is not None and k is not None:
        raise InputError("give either a second class or k, not both.")
    parts = [as_class(H)] if other is None else [as_class(H), as_class(other)]
    k = (2 if k is None else whole(k, "k", 1)) if other is None else 1
    if any(as_finite(part) is None for part in parts):
        if k > MOST_PARTS:
            raise TooLarge(f"k is {k:,}, past the limit of {MOST_PARTS:,} for such a class.")
        return join_of(name, parts * k)
    first, *second = map(_finite, parts)
    rows = first.rows.packed()
    rows = join_all(name, [rows, _aligned(second[0], first)]) if second else folded(name, rows, k)
    return FiniteClass(Table(rows), first.domain)


def _aligned(other: FiniteClass, H: FiniteClass) -> PackedRows:
    """Give the rows of `other` with their columns in the order of `H`'s."""
    if other.points == H.points:
        return other.rows.packed()
    try:
        H.pool(other.domain)
        return other.on(H.domain).packed()
    except InputError as error:
        raise InputError(f"the two classes must have the same points, but {error}") from None
