"""The true error that n examples guarantee, and the examples that an error takes."""

from typing import Any

from vcdim.core.bounds import stoppable
from vcdim.theory.generalization.answers import ErrorBound, SampleSize
from vcdim.theory.generalization.examples import Sampling


def error_bound(
    H: Any,
    n: int,
    errors: int = 0,
    delta: Any = 0.05,
    pool: Any = None,
    *,
    members: int | None = None,
    time_limit: float | None = None,
) -> ErrorBound:
    """Bound the true error of a member that makes some errors on `n` random examples.

    With probability 1 − `delta` the bound holds for every member at once, each at its own number
    of errors. So it holds for a member that was chosen by looking at the examples.

    Parameters
    ----------
    H : a class, a VC dimension, or a result of `vc_dimension`
        Only proved upper bounds on its growth are used.
    n : int
        The number of examples, drawn independently from one distribution.
    errors : int
        How many of them the member gets wrong.
    delta : float
        The probability with which the bound may fail.
    pool : sequence of points, optional
        Says that the examples are a random `n` of these points. The bound is then on the error on
        the others, and rests on the exact number of patterns on the pool.
    members : int, optional
        With `H` as `None`: the size of a finite class of which nothing else is known.
    time_limit : float, optional
        Seconds to compute. A search for the dimension that is cut short gives a larger bound.

    Returns
    -------
    ErrorBound
        `value` is the bound, and `methods` sets the textbook bounds beside it.

    Examples
    --------
    >>> from vcdim import Halfspaces
    >>> error_bound(Halfspaces(2), 200).value < 0.1
    True
    >>> error_bound(100, 20).vacuous
    True

    References
    ----------
    .. [1] Leboeuf, LeBlanc and Marchand, Improving generalization bounds for VC classes using the
       hypergeometric tail inversion, arXiv:2111.00062.
    """
    with stoppable(time_limit):
        return Sampling(H, pool, members, delta).error_bound(n, errors)


def sample_size(
    H: Any,
    epsilon: Any,
    delta: Any = 0.05,
    realizable: bool = True,
    pool: Any = None,
    *,
    members: int | None = None,
    time_limit: float | None = None,
) -> SampleSize:
    """Find how many examples suffice for an error of `epsilon`, with probability 1 − `delta`.

    Parameters
    ----------
    H : a class, a VC dimension, or a result of `vc_dimension`
    epsilon, delta : float
        Both lie strictly between 0 and 1.
    realizable : bool
        If true, every member with no errors on the examples has a true error of at most `epsilon`.
        If false, no member's true error exceeds its training error by more than `epsilon`.
    pool, members, time_limit
        As for `error_bound`.

    Returns
    -------
    SampleSize
        `value` examples suffice, and no learner can do with fewer than `lower`. `value` is infinite
        if the dimension is, or if no upper bound on it is known.

    Examples
    --------
    >>> from vcdim import Halfspaces
    >>> result = sample_size(Halfspaces(2), 0.1)
    >>> result.value <= 195, result.methods["blumer"]
    (True, 1686)
    """
    with stoppable(time_limit):
        return Sampling(H, pool, members, delta).sample_size(epsilon, realizable)
