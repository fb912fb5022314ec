"""`vcdim patterns`."""

import sys
from typing import Annotated

from vcdim.cli.common_options import GiveUp, check_outputs, parameter
from vcdim.cli.points import Points, load_with_points, pool_of
from vcdim.cli.source import ClassName, Source
from vcdim.core.clock import limited


def run(
    name: ClassName = None,
    /,
    *points: Points,
    source: Source = Source(),
    output: Annotated[str | None, parameter("Write to this file.", alias="-o")] = None,
    time_limit: GiveUp = None,
) -> None:
    """Stream the patterns on a pool as CSV: the points as a header, then one row for each."""
    from vcdim.io.write import write_patterns
    from vcdim.theory.restriction import pattern_blocks

    output = None if output == "-" else output
    check_outputs([name, source.pool], output=output)
    loaded = load_with_points(source, name, points)
    pool = pool_of(loaded)
    print(*loaded.reading, sep="\n", file=sys.stderr)  # Standard output is the table alone.
    with limited(time_limit):
        write_patterns(output or sys.stdout, pool, pattern_blocks(loaded.hypotheses, pool))
