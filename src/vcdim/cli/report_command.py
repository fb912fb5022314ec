"""`vcdim report`."""

from typing import Annotated

from cyclopts import Parameter

import vcdim
from vcdim.cli.common_options import Json, Labels, Positive, Workers, check_outputs, refuse_idle
from vcdim.cli.output import bounds_json, say, say_json
from vcdim.cli.source import ClassName, Source
from vcdim.core.bounds import Interrupted
from vcdim.report.saving import REPORT_SECONDS, check_report


def run(
    name: ClassName = None,
    /,
    *,
    output: Annotated[str, Parameter(name=["--output", "-o"], help="The HTML file to write.")],
    source: Source = Source(),
    labels: Labels = None,
    positive: Positive = None,
    time_limit: Annotated[float, Parameter(help="Seconds for all parts.")] = REPORT_SECONDS,
    workers: Workers = None,
    json: Json = False,
) -> None:
    """Write one page with the dimension, the growth, a game and the chain of bounds."""
    refuse_idle(None if labels else "without --labels", positive=positive)
    check_outputs([name, source.pool, labels], output=output)
    check_report(output)
    loaded = source.load(name, labels)
    (H, pool, reading), bits = loaded, None
    if labels is not None:
        from vcdim.cli.points import pool_of

        given = source.labelling(labels, positive, len(pool_of(loaded)))
        bits, reading = given.labels, (*reading, str(given.origin))
    try:
        found = vcdim.write_report(
            H, output, pool, bits, time_limit=time_limit, workers=workers, reading=reading
        )
    except Interrupted as stop:
        _say_findings(stop.partial, None, reading, json)
        raise
    _say_findings(found, output, reading, json)


def _say_findings(
    found: "vcdim.Findings", page: str | None, reading: tuple[str, ...], json: bool
) -> None:
    if not json:
        return say(
            *reading, repr(found) or None, f"Wrote {page}" if page else "No page was written."
        )
    say_json(
        {
            "file": page,
            "dimension": found.dimension and bounds_json(found.dimension),
            "pool_dimension": found.pool_dimension and bounds_json(found.pool_dimension),
            "count": found.patterns,
            "realizable": found.realizable,
            "game": None if found.game is None else found.game.summary(),
            "missing": found.gaps,
            "read": reading,
        }
    )
