"""`vcdim profile`: every dimension of one class, or of many."""

from itertools import chain, islice
from typing import Annotated

import vcdim
from vcdim.cli.common_options import ClassNames, Json, Workers, parameter
from vcdim.cli.output import bounds_json, say, say_json
from vcdim.cli.source import Loaded, Source
from vcdim.core.bounds import Interrupted


def run(
    *names: ClassNames,
    source: Source = Source(),
    time_limit: Annotated[
        float | None, parameter("Seconds for all the dimensions of a class; 60 by default.")
    ] = None,
    workers: Workers = None,
    json: Json = False,
) -> None:
    """Find every dimension of a finite class, or of any class on a --pool.

    Several classes give one line each.
    """
    classes = source.load_all(list(names))
    first = list(islice(classes, 1 if len(names) > 1 else 2))
    several = len(names) > 1 or len(first) > 1
    for loaded in chain(first, classes):
        H, pool, _ = loaded
        try:
            found = vcdim.profile(H, pool, time_limit=time_limit, workers=workers)
        except Interrupted as stop:
            if stop.partial is not None:
                _say(loaded, stop.partial, json, several)
            raise
        _say(loaded, found, json, several)


def _say(loaded: Loaded, found: "vcdim.Profile", json: bool, several: bool) -> None:
    H = loaded.hypotheses
    if json:
        answer = {key: bounds_json(bounds) for key, bounds in found.dimensions.items()}
        more = {"maximum": found.maximum, "ample": found.ample, "read": loaded.reading}
        say_json(answer | more | ({"graph6": H.graph6} if H.graph6 else {}))
    elif several:
        cells = [f"{name}: {value}" for name, value in found.cells()]
        say("\t".join([*cells, *(loaded.reading or [repr(H)]), *filter(None, [H.graph6])]))
    else:
        say(*loaded.reading, found)
