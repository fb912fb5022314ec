"""The ladder index, the co-matching index and the star number: each a largest submatrix."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from vcdim.classes.finite import FiniteClass
from vcdim.compiled.rows import Rows
from vcdim.core.arrays import Bools, Indices
from vcdim.core.bounds import Bounds, Steps
from vcdim.core.labels import Labelling, bits_text
from vcdim.core.text import ShownAsText, name_text, names_text
from vcdim.search.submatrices.co_matchings import CoMatchings
from vcdim.search.submatrices.ladders import Ladders
from vcdim.search.submatrices.largest_pattern import Form, pattern_steps
from vcdim.search.submatrices.stars import Stars
from vcdim.theory.listed_dimension import listed_dimension


@dataclass(frozen=True, repr=False)
class Submatrix(ShownAsText):
    """The labels that some members give to some points.

    Attributes
    ----------
    points : tuple
    members : tuple
        Their names; if the class is not finite, their rows in `restrict(H, pool)`.
    patterns : tuple of tuples of 0 and 1
        One for each member.

    Examples
    --------
    >>> ladder_index([[1, 1], [0, 1]]).witness
    on the points 1, 0:
      10  member 1
      11  member 0
    """

    points: tuple[Any, ...]
    members: tuple[Hashable, ...]
    patterns: tuple[Labelling, ...]

    def to_json(self) -> dict[str, Any]:
        """Give the three attributes by name, with each pattern as a string of digits."""
        return vars(self) | {"patterns": list(map(bits_text, self.patterns))}

    def __repr__(self) -> str:
        pairs = zip(self.patterns, self.members, strict=True)
        lines = (f"  {bits_text(labels)}  member {name_text(name)}" for labels, name in pairs)
        return "\n".join([f"on the points {names_text(self.points) or '(none)'}:", *lines])


def ladder_index(H: Any, pool: Any = None, *, time_limit: float | None = None) -> Bounds:
    """Find the size of a largest ladder, or half graph.

    That is k members and k points such that member i gives point j the label 1 exactly when j ≤ i.
    The n + 1 thresholds on n points have index n.

    Parameters
    ----------
    H : HypothesisClass, or anything that `FiniteClass` takes
    pool : sequence of points, optional
        A finite class needs none.
    time_limit : float, optional
        Seconds to search before returning the bounds proved so far.

    Returns
    -------
    Bounds
        `witness` is a `Submatrix` of `lower` members and points, in that order.

    Raises
    ------
    Interrupted
        On Ctrl-C, with the bounds so far.
    TooLarge
        If the patterns would take more than 2 GiB.

    Examples
    --------
    >>> from vcdim import Thresholds
    >>> ladder_index(Thresholds(), [1, 2, 3]).witness.patterns
    ((1, 0, 0), (1, 1, 0), (1, 1, 1))

    Notes
    -----
    The search is exponential in the answer. Beyond about 20, expect bounds, and give a time limit.
    """
    return _largest("ladder index", Ladders, _is_ladder, H, pool, time_limit)


def co_matching_index(H: Any, pool: Any = None, *, time_limit: float | None = None) -> Bounds:
    """Find the size of a largest co-matching.

    That is k members and k points such that member i gives point j the label 1 exactly when j ≠ i.

    Parameters
    ----------
    H : HypothesisClass, or anything that `FiniteClass` takes
    pool : sequence of points, optional
        A finite class needs none.
    time_limit : float, optional
        Seconds to search before returning the bounds proved so far.

    Returns
    -------
    Bounds
        `witness` is a `Submatrix` of `lower` members and points, in that order.

    Raises
    ------
    Interrupted
        On Ctrl-C, with the bounds so far.
    TooLarge
        If the patterns would take more than 2 GiB.

    Examples
    --------
    >>> co_matching_index([[0, 1, 1], [1, 0, 1], [1, 1, 0], [1, 1, 1]]).value
    3

    Notes
    -----
    It equals the VC dimension of the class of all intersections of members.
    """
    return _largest("co-matching index", CoMatchings, _is_co_matching, H, pool, time_limit)


def star_number(H: Any, pool: Any = None, *, time_limit: float | None = None) -> Bounds:
    """Find the most points on which some member's pattern, and each one flip from it, occur.

    Parameters
    ----------
    H : HypothesisClass, or anything that `FiniteClass` takes
    pool : sequence of points, optional
        A finite class needs none.
    time_limit : float, optional
        Seconds to search before returning the bounds proved so far.

    Returns
    -------
    Bounds
        `witness` is a `Submatrix` on `lower` points: the centre, and then the member that differs
        from it at each point in turn. It has no members if `lower` is 0.

    Raises
    ------
    Interrupted
        On Ctrl-C, with the bounds so far.
    TooLarge
        If the patterns would take more than 2 GiB.

    Examples
    --------
    >>> from vcdim import Intervals, Thresholds
    >>> star_number(Thresholds(), range(6)).value, star_number(Intervals(), range(6)).value
    (2, 6)

    Notes
    -----
    It governs how many labels an active learner needs (Hanneke and Yang, 2015). The search is
    exponential in the answer, which is often large, so give a time limit.
    """
    return _largest("star number", Stars, _is_star, H, pool, time_limit)


def _largest(
    quantity: str,
    form: Callable[[Rows], Form],
    has_form: Callable[[Bools, int], bool],
    H: Any,
    pool: Any,
    time_limit: float | None,
) -> Bounds:
    def search(finite: FiniteClass, quantity: str) -> Steps:
        return pattern_steps(form(finite.rows), quantity, partial(_submatrix, finite))

    def holds(result: Bounds) -> bool:
        return not result.lower or has_form(np.array(result.witness.patterns), int(result.lower))

    return listed_dimension(quantity, search, holds, H, pool, time_limit)


def _submatrix(finite: FiniteClass, columns: Indices, rows: Indices) -> Submatrix:
    """Read the labels from the class itself, so that checking them does not rest on the search."""
    labels = finite.rows.take(rows).columns(columns).dense().astype(int).tolist()
    points = tuple(finite.domain[column] for column in columns.tolist())
    return Submatrix(points, tuple(map(finite.name, rows.tolist())), tuple(map(tuple, labels)))


def _is_ladder(labels: Bools, k: int) -> bool:
    return np.array_equal(labels, np.tri(k))


def _is_co_matching(labels: Bools, k: int) -> bool:
    return np.array_equal(labels, 1 - np.eye(k))


def _is_star(labels: Bools, k: int) -> bool:
    return np.array_equal(labels[1:] != labels[0], np.eye(k))
