"""`vcdim growth`."""

from functools import partial
from itertools import chain, islice
from typing import Annotated

from cyclopts import Parameter

import vcdim
from vcdim.cli.common_options import ClassNames, Json, Plot, Workers, check_outputs
from vcdim.cli.output import say
from vcdim.cli.source import Source
from vcdim.core.bounds import Interrupted
from vcdim.report.saving import save_plot

TableLimit = Annotated[
    float | None,
    Parameter(help="Seconds for each table, or inf. By default 20 on a finite class or a pool."),
]


def run(
    *names: ClassNames,
    up_to: Annotated[int, Parameter(help="The largest number of points.")] = 8,
    source: Source = Source(),
    time_limit: TableLimit = None,
    workers: Workers = None,
    plot: Plot = None,
    json: Json = False,
) -> None:
    """Tabulate the most patterns on any n points, or on any n of a pool, beside the bounds.

    Rows are printed as they come. Several classes get a table each, and share one plot.
    """
    from vcdim.cli.growth_answer import TablePrinter
    from vcdim.report.growth_plot import MOST_CLASSES, check_classes
    from vcdim.theory.growth_table import growth_rows

    check_outputs([*names, source.pool], plot=plot)
    classes = source.load_all(list(names))
    first = list(islice(classes, 2 if plot is None else MOST_CLASSES + 1))
    if plot is not None:
        check_classes(len(first))
    tables: dict[str, vcdim.GrowthTable] = {}
    for number, (H, pool, reading) in enumerate(chain(first, classes), 1):
        if len(first) > 1 and not json:
            say("" if number > 1 else None, H.title)
        printer = TablePrinter(up_to, reading, json)
        try:
            for table in growth_rows(H, up_to, pool, time_limit, workers):
                printer.add(table)
            if plot is not None:
                name = H.title if pool is None else f"{H.title} on the pool"
                tables[f"{name} ({number})" if name in tables else name] = table
                if number == len(first):
                    save_plot(plot, partial(vcdim.plot_growth, tables))
        except Interrupted as stop:
            if stop.partial is not None:
                printer.add(stop.partial)
            raise
        finally:
            printer.finish()
