"""`vcdim bound`: the error that some examples guarantee, or the examples that an error takes."""

import math
from functools import partial
from typing import Annotated, Any

from cyclopts import Parameter

import vcdim
from vcdim.cli.common_options import Json, Plot, check_outputs, parameter, refuse_idle
from vcdim.cli.output import attributes, say, say_json
from vcdim.cli.source import ClassName, Source
from vcdim.core.bounds import stoppable
from vcdim.core.clock import now
from vcdim.core.errors import InputError
from vcdim.report.saving import save_plot


def run(
    name: ClassName = None,
    /,
    *,
    n: Annotated[
        int | None, parameter("Bound the error after this many examples.", name="--n")
    ] = None,
    errors: Annotated[
        int | None, parameter("How many of them a member gets wrong; 0 by default.")
    ] = None,
    epsilon: Annotated[str | None, parameter("Find the examples that this error takes.")] = None,
    agnostic: Annotated[
        bool, parameter("Let --epsilon bound the true error less the training error.")
    ] = False,
    delta: Annotated[str, Parameter(help="The probability that the bound fails.")] = "0.05",
    dimension: Annotated[int | None, parameter("A VC dimension, in place of a class.")] = None,
    members: Annotated[int | None, parameter("A finite class's size, in place of a class.")] = None,
    source: Source = Source(),
    time_limit: Annotated[
        float | None, parameter("Seconds to seek the dimension, or to count a pool's patterns.")
    ] = None,
    plot: Plot = None,
    json: Json = False,
) -> None:
    """Bound the true error after --n examples, or find the examples for an error of --epsilon.

    With --pool, the examples are a random part of the pool, and the error is that on the rest.
    """
    from vcdim.report.bound_plot import draw_bounds
    from vcdim.theory.generalization.examples import Sampling, probability

    if (n is None) == (epsilon is None):
        raise InputError("give --n for a bound on the error, or --epsilon for the examples needed.")
    refuse_idle("with --epsilon" if n is None else None, errors=errors)
    refuse_idle(None if n is None else "with --n", agnostic=agnostic or None)
    if epsilon is not None:
        probability(epsilon, "epsilon")
    check_outputs([name, source.pool], plot=plot)
    H: Any = dimension
    pool, reading = None, tuple[str, ...]()
    if dimension is None and members is None:
        H, pool, reading = source.load(name)
    elif name is not None or source != Source():
        raise InputError("--dimension and --members stand in place of a class. Give one of them.")
    start = now()
    with stoppable(time_limit):
        sampling = Sampling(H, pool, members, delta)
    answer = (
        sampling.sample_size(epsilon, not agnostic)
        if n is None
        else sampling.error_bound(n, errors or 0)
    )
    seconds = now() - start
    try:
        if plot is not None:
            size = n or (1000 if answer.value == math.inf else int(answer.value))
            save_plot(
                plot, partial(draw_bounds, sampling, min(100 * size, 10**12), (errors or 0) / size)
            )
    finally:
        if json:
            say_json(_json(answer) | {"seconds": seconds, "read": reading})
        else:
            say(*reading, answer)


def _json(answer: "vcdim.ErrorBound | vcdim.SampleSize") -> dict[str, Any]:
    if isinstance(answer, vcdim.ErrorBound):
        own = {"bound": answer.value} | attributes(answer, "vacuous n errors")
    else:
        own = {"samples": answer.value} | attributes(answer, "lower epsilon realizable")
    own |= attributes(answer, "delta method methods reason assumption break_point")
    return own | {"dimension": answer.dimension and attributes(answer.dimension, "lower upper")}
