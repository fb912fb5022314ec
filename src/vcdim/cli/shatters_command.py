"""`vcdim shatters`."""

from functools import partial
from itertools import islice
from typing import Annotated, Any

import vcdim
from vcdim.cli.common_options import GiveUp, Json, Plot, check_outputs, parameter
from vcdim.cli.output import say, say_json
from vcdim.cli.points import Points, load_with_points
from vcdim.cli.source import ClassName, Source
from vcdim.core.arguments import whole
from vcdim.core.clock import limited, now
from vcdim.core.errors import GaveUp, InputError, OutOfTime
from vcdim.report.saving import save_plot

Size = Annotated[
    int | None, parameter("Find this many shattered points: in the pool, if there is one.")
]

_MOST_SHOWN, _MOST_IN_JSON = 32, 1024


def run(
    name: ClassName = None,
    /,
    *points: Points,
    source: Source = Source(),
    size: Size = None,
    time_limit: GiveUp = None,
    plot: Plot = None,
    json: Json = False,
) -> None:
    """Show a member for each labelling of the points, or a labelling that no member gives."""
    from vcdim.core.labels import bits_text
    from vcdim.theory.shattering import shatters

    check_outputs([name, source.pool], plot=plot)
    H, pool, reading = load_with_points(source, name, points)
    if pool is None and size is None:
        raise InputError(
            "give the points either after the class or with --pool FILE. To find some, use --size."
        )
    start = now()
    with limited(time_limit):
        if size is not None:
            pool = _shattered_set(H, pool, size)
        result = shatters(H, pool)
    seconds = now() - start
    try:
        if plot is not None:
            save_plot(plot, partial(vcdim.plot_shattering, H, result))
    finally:
        if json:
            listed = _MOST_IN_JSON if 1 << len(result.pool) <= _MOST_IN_JSON else 16
            shown = islice(result.witnesses.items(), listed)
            members = {bits_text(labels): repr(member) for labels, member in shown}
            answer = {"shattered": bool(result), "missing": result.missing, "points": result.points}
            say_json(answer | {"seconds": seconds, "witnesses": members, "read": reading})
        else:
            say(*reading, *result.describe(_MOST_SHOWN))


def _shattered_set(H: "vcdim.HypothesisClass", pool: Any, size: int) -> Any:
    found = vcdim.vc_dimension(H, pool, at_least=whole(size, "--size"))
    if found.reaches(size) is None:
        raise (OutOfTime if found.stopped == "time limit" else GaveUp)(found.headline)
    if found.upper < size:
        raise InputError(f"no set of {size:,} is shattered, since {found.upper_reason}.")
    if len(found.witness) < size:
        raise InputError(f"sets of {size:,} are shattered, but are too large to write out.")
    return H.pool(found.witness[:size])
