"""A table with one row for each point, and columns of coordinates, names or labels."""

from collections.abc import Sequence
from dataclasses import replace

from vcdim.core.arguments import option
from vcdim.core.text import names_text
from vcdim.io import formats
from vcdim.io.layouts.number_array import array_table
from vcdim.io.margins import bare
from vcdim.io.options import Options
from vcdim.io.source_file import Readable, SourceFile
from vcdim.io.table import SPACE, Table, dropped_phrase

MOST_COLUMNS = 10_000


def point_table(path: Readable, options: Options, words: bool) -> Table:
    """Give the rows, header included.

    With `words`, cells are names or labels, so spaces do not split a CSV file's cells and one long
    row is a column.
    """
    file = SourceFile(path, options)
    form = formats.FORMATS[key := formats.identify(file)]
    if form.gives == "reading":
        raise file.error(f"this must be a table, such as a .csv or .npy file, not {form.name}.")
    with file.parsing(form.name):
        table = formats.load(file, key)
        if form.gives == "array":
            table = array_table(file, table)
        if words and table.separator == SPACE and file.suffix == ".csv" and not options.separator:
            file.options = replace(options, separator=",")
            table = formats.load(file, key)
    if words and len(table) == 1 and not table.header and options.columns is None:
        cells, rows = table.items()
        table = replace(table, data=cells.to_frame(), lines=table.lines[rows], rest=None)
    table = bare(table)
    file.check_count(table.width, MOST_COLUMNS, "columns", "Give each point a row, not a column.")
    if options.row_names and table.width == 1:
        raise file.error(f"the only column would be names. Leave out {option('row_names', True)}.")
    return table


def all_columns(table: Table) -> str:
    return names_text(map(table.title, range(table.index, table.width)), 30)


def column_phrases(table: Table, positions: Sequence[int], dropped: int) -> str:
    """Say how these columns were read."""
    titles = names_text(map(table.title, positions), 12)
    phrases = [
        *table.notes,
        "with a header" if table.header else "no header",
        *(["skipping the index column"] if table.index else []),
        f"{'columns' if len(positions) > 1 else 'column'} {titles}",
        *dropped_phrase(dropped),
    ]
    return "; ".join(phrases)
