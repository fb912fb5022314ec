"""The answer of `vcdim dim`: for one class, in words or in JSON."""

from contextlib import suppress
from typing import Any

import vcdim
from vcdim.cli.dim_options import DimOptions
from vcdim.cli.output import bounds_json, say, say_json
from vcdim.cli.source import Loaded
from vcdim.core.bounds import Bounds
from vcdim.core.clock import limited
from vcdim.core.errors import InputError, Undecided
from vcdim.core.text import ANSWERS, count_text, counted

_COUNT_SECONDS = 1.0  # For counting a pool's patterns, which is only a remark here.
_LARGEST_SHOWN = 10**100  # A larger sum is rounded in text, and exact in JSON.


def say_answer(loaded: Loaded, result: Bounds, options: DimOptions, interrupted: bool) -> None:
    """Print the answer for one class."""
    # Sauer–Shelah is about the VC dimension of the whole class, and Ctrl-C wants no more work.
    with_sizes = not (options.littlestone or options.containing or interrupted)
    d_index = loaded.hypotheses.d_index
    if options.json:
        answer = answer_json(result, options)
        try:
            answer |= _sizes(loaded, result, with_sizes)
        finally:  # Ctrl-C in the count must not cost the answer.
            graph6 = loaded.hypotheses.graph6
            answer |= {} if d_index is None else {"d_index": d_index}
            say_json(answer | {"read": loaded.reading} | ({"graph6": graph6} if graph6 else {}))
    else:
        say(*loaded.reading, repr(result), result.witness if options.littlestone else None)
        if d_index is not None:
            say(f"d-index, the bound that sampling usually takes in its place: {d_index}")
        if options.at_least is not None:
            say(f"At least {options.at_least}: {ANSWERS[result.reaches(options.at_least)]}")
        if with_sizes:
            _say_sauer_shelah(result, **_sizes(loaded, result, True))


def answer_json(result: Bounds, options: DimOptions) -> dict[str, Any]:
    """Give the keys that come from the result, with the class's sizes still to fill in."""
    answer = bounds_json(result) | {"hypotheses": None, "points": None, "sauer_shelah": None}
    if options.at_least is not None:
        answer["at_least"] = result.reaches(options.at_least)
    return answer


def _sizes(loaded: Loaded, result: Bounds, with_bound: bool) -> dict[str, int | None]:
    """Count the patterns and the distinct points, where there are finitely many to count."""
    H, pool = loaded.hypotheses, loaded.pool
    patterns = points = most = None
    if pool is not None:
        points = len(pool.distinct)
        with suppress(Undecided, InputError):
            patterns = vcdim.count_patterns(H, pool, time_limit=_COUNT_SECONDS)
    elif H.domain is not None:
        points = len(H.domain)
        # A family may have to be listed for its size, which a stopped search has no time for.
        with suppress(Undecided), limited(0 if result.stopped else None):
            patterns = H.size
    if with_bound and points is not None:
        with suppress(InputError):  # The sum is too large.
            most = vcdim.sauer_shelah(points, result.upper)
    return {"hypotheses": patterns, "points": points, "sauer_shelah": most}


def _say_sauer_shelah(
    result: Bounds, hypotheses: int | None, points: int | None, sauer_shelah: int | None
) -> None:
    if points is None or (most := sauer_shelah) is None:
        return
    allowed = f"{most:,} patterns" if 1 < most < _LARGEST_SHOWN else counted(most, "pattern")
    there = "" if hypotheses is None else f"; the class has {count_text(hypotheses)}"
    maximum = ", so it is a maximum class" if result.exact and hypotheses == most else ""
    where = f"on {counted(points, 'point')} at dimension {result.upper}"
    say(f"Sauer–Shelah allows {allowed} {where}{there}{maximum}.")
