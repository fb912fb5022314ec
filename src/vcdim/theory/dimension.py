"""The VC dimension of any class."""

import math
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from numbers import Integral
from typing import Any

from vcdim.classes.finite import as_class
from vcdim.classes.protocol import HypothesisClass
from vcdim.core.arguments import option, whole
from vcdim.core.bounds import Bounds, Steps, anytime, until, with_upper
from vcdim.core.errors import GaveUp, InputError, OutOfTime, TooLarge
from vcdim.core.files import FilePath
from vcdim.core.pool import Pool
from vcdim.core.text import counted
from vcdim.patterns.listing import list_rows
from vcdim.search.pools.pool_dimension import class_dimension_steps, pool_dimension_steps
from vcdim.search.shattering.check import is_shattered
from vcdim.search.shattering.driver import search_steps
from vcdim.search.shattering.knowledge import Question, with_symmetries
from vcdim.search.shattering.workers import check_workers
from vcdim.theory.user_knowledge import assuming, checked_symmetries, not_shattered, starting_from


def vc_dimension(
    H: Any,
    pool: Any = None,
    time_limit: float | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    *,
    at_least: int | None = None,
    containing: Any = None,
    checkpoint: FilePath | None = None,
    symmetries: Any = None,
    start: Any = None,
    at_most: int | None = None,
) -> Bounds:
    """Find the size of a largest set of points that `H` shatters.

    A set of k points is shattered when the members of `H` label it in all 2**k ways.

    Parameters
    ----------
    H : HypothesisClass, or anything that `FiniteClass` takes
    pool : sequence of points, optional
        Look only among these points.
    time_limit : float, optional
        Seconds to compute before returning the bounds proved so far.
    workers : int, optional
        Threads; by default one for each core that the process may use. With one, the same class
        always gives the same witness on the same processor.
    executor : concurrent.futures.Executor or distributed.Client, optional
        Runs the search in place of threads.
    at_least : int, optional
        Stop as soon as it is known whether the dimension is at least this.
    containing : sequence of points, optional
        Look only at sets that hold these points. If they are not shattered, the answer is -1.
    checkpoint : path, optional
        Keep the state of the search in this file, and go on from it if it is there.
    symmetries : sequence of permutations, optional
        Generators of a group that maps the class onto itself; each is checked. One is a list with
        the image of each position among the points, or a dict from points to their images.
    start : sequence of points, optional
        A shattered set, which is checked. The search looks only for larger ones.
    at_most : int, optional
        An upper bound that is taken on trust: the search stops when its witness is that large. If
        the result rests on it, its `ground` is "user", and no certificate claims the bound.

    Returns
    -------
    Bounds
        The dimension lies between `lower` and `upper`, and `exact` says that they are equal.
        `witness` is a shattered set of `lower` points, checked outside the search. If the dimension
        is infinite it is an example, of `at_least` points if that is given.

    Raises
    ------
    Interrupted
        On Ctrl-C. It is a `KeyboardInterrupt` whose `bounds` are those proved so far.
    InputError
        If a symmetry or `start` fails its check, or a shattered set larger than `at_most` is met.

    Examples
    --------
    >>> result = vc_dimension([[0, 0, 1], [0, 1, 1], [1, 0, 1], [1, 1, 1], [1, 1, 0]])
    >>> result.value, result.witness
    (2, (0, 1))

    Notes
    -----
    With m hypotheses on n points the search visits n**O(log m) sets at worst.
    """
    H = as_class(H)
    check_workers(workers)
    if at_least is not None and not isinstance(at_least, Integral):
        raise InputError(f"at_least must be a whole number, not {at_least!r}.")
    if executor is not None and not hasattr(executor, "submit"):
        raise InputError(f"executor must be a concurrent.futures.Executor, not {executor!r}.")
    if at_most is not None:
        at_most = whole(at_most, option("at_most"))
    needs_matrix = containing is not None or symmetries is not None or checkpoint is not None
    if pool is None and H.domain is None:
        if needs_matrix:
            raise InputError(
                f"to search {H!r} with given points, symmetries or a checkpoint, give a pool too."
            )
        steps = class_dimension_steps(H)
    elif pool is None and not needs_matrix and (own := H.dimension_steps()) is not None:
        steps = own
    elif not H.listable and not needs_matrix and executor is None:
        steps = pool_dimension_steps(H, H.pool(pool), workers)
    else:
        search = partial(search_steps, workers=workers, executor=executor, checkpoint=checkpoint)
        steps = _listed(H, H.pool(pool), containing, at_least, start, symmetries, search)
        return anytime(_within(steps, at_least, at_most), time_limit)
    if start is not None:
        steps = until(starting_from(steps, H, start, None if pool is None else H.pool(pool)))
    steps = _within(steps, at_least, at_most)
    if at_least is not None:
        steps = (_with_example(H, bounds, at_least) for bounds in steps)
    return anytime(
        steps,
        H.default_time_limit if time_limit is None else time_limit,
        lambda found: _insist(not found.witness or H.shattering(H.pool(found.witness)), found),
    )


def has_dimension_at_least(
    H: Any, k: int, pool: Any = None, *, time_limit: float | None = None, **options: Any
) -> bool:
    """Say whether `H` shatters some `k` points, stopping at the first that it finds.

    Parameters
    ----------
    H : HypothesisClass, or anything that `FiniteClass` takes
    k : int
    pool : sequence of points, optional
        Look only among these points.
    time_limit : float, optional
        Seconds to compute before raising `OutOfTime`.
    **options
        Those of `vc_dimension`, which with `at_least=k` also gives the witness.

    Returns
    -------
    bool
        The answer. If there is none, `OutOfTime` or `GaveUp` is raised.

    Examples
    --------
    >>> has_dimension_at_least([[0, 0], [0, 1], [1, 1]], 2)
    False
    """
    bounds = vc_dimension(H, pool, time_limit, at_least=k, **options)
    if (answer := bounds.reaches(k)) is None:
        raise (OutOfTime if bounds.stopped == "time limit" else GaveUp)(bounds.headline)
    return answer


def _within(steps: Steps, at_least: int | None, at_most: int | None) -> Steps:
    """Stop the steps as soon as these options allow."""
    if at_most is not None:
        steps = until(assuming(steps, at_most))
    if at_least is not None:
        steps = until(steps, lambda bounds: bounds.reaches(at_least) is not None)
    return steps


def _with_example(H: HypothesisClass, bounds: Bounds, size: int) -> Bounds:
    """Where no shattered set is largest, show one of the size that was asked for."""
    if bounds.lower == math.inf and size > 0:
        with suppress(TooLarge):
            if (known := H.known_growth(size)) and isinstance(known.witness, tuple):
                return replace(bounds, witness=known.witness)
    return bounds


def _listed(
    H: HypothesisClass,
    pool: Pool,
    containing: Any,
    at_least: int | None,
    start: Any,
    symmetries: Any,
    search: Callable[..., Steps],
) -> Steps:
    """Search the matrix of the patterns. Check each new witness, and put it in the user's names."""
    rows = None
    with suppress(OutOfTime):  # A family lists its members when it is first asked for them.
        rows = H.matrix(pool)
    if rows is None:  # Listing the patterns may take all the time.
        reason = f"the pool has {counted(len(pool), 'point')}"
        bounds = Bounds("VC dimension", -1, len(pool), (), "", reason, "counting")
        if H.listable and (theorem := H.theorem()) and theorem.bound < bounds.upper:
            bounds = with_upper(bounds, theorem.bound, theorem.argument, "theorem")
        yield bounds
        rows = list_rows(H.version_space, pool)
    held, first = _columns(H, pool, containing), _columns(H, pool, start)
    if first and not is_shattered(rows, first):
        raise not_shattered(pool.take(first))
    if first and not set(held) <= set(first):
        raise InputError(f"{option('start')} must hold the points of {option('containing')}.")
    if symmetries is None and pool is H.domain:
        symmetries = H.symmetries()
    generators = checked_symmetries(rows, pool, symmetries)
    steps = search(rows, question=Question(held, at_least), start=first, symmetries=generators)
    checked: tuple[int, ...] = ()
    with closing(steps):
        for bounds in steps:
            if generators is not None and not bounds.symmetries:
                bounds = with_symmetries(bounds, generators)
            if bounds.witness != checked:
                _insist(is_shattered(rows, checked := bounds.witness), bounds)
            witness = tuple(pool[column] for column in checked)
            yield replace(bounds, witness=witness, positions=tuple(map(int, checked)))


def _columns(H: HypothesisClass, pool: Pool, points: Any) -> tuple[int, ...]:
    return () if points is None else tuple(dict.fromkeys(pool.locate_all(H.pool(points)).tolist()))


def _insist(shattered: object, bounds: Bounds) -> None:
    if not shattered:
        raise AssertionError(f"a fault in vcdim: the witness {bounds.witness} is not shattered.")
