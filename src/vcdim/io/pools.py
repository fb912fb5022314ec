"""Pools of points, and their labels."""

from functools import cached_property

import numpy as np
import polars as pl

from vcdim.classes.protocol import HypothesisClass
from vcdim.core.arguments import option
from vcdim.core.arrays import Bools
from vcdim.core.coordinates import CoordinatePool
from vcdim.core.errors import InputError
from vcdim.core.origin import Origin
from vcdim.core.pool import Pool
from vcdim.core.text import counted, names_text
from vcdim.io import cell_values as cell
from vcdim.io.header import headed, is_identifier, is_label_heading, with_header
from vcdim.io.label_files import LabelsRead, column_labels, label_column, label_file
from vcdim.io.margins import rectangle, without_footer
from vcdim.io.naming import as_written
from vcdim.io.options import Columns, DecimalMark, Options
from vcdim.io.point_table import all_columns, column_phrases, point_table
from vcdim.io.source_file import Readable, is_file, quoted
from vcdim.io.table import Table


def read_pool(
    path: Readable,
    H: HypothesisClass | None = None,
    *,
    labels: str | None = None,
    columns: Columns | None = None,
    header: bool | None = None,
    footer: bool | None = None,
    row_names: bool | None = None,
    drop_missing: bool = False,
    separator: str | None = None,
    decimal: DecimalMark | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
) -> Pool:
    """Read a table or an array with one point in each row.

    Parameters
    ----------
    path : path or file object
    H : class, optional
        The class that the points are for. If it has points of its own, as a finite class does, the
        file lists their names. Otherwise it holds coordinates, which are exactly the decimals or
        fractions written.
    labels : str, optional
        A column of labels, which is no coordinate.
    columns : sequence of names or of indices from 0, optional
        The coordinates; by default, all but `labels` and an index.
    header, footer, row_names, drop_missing, separator, decimal, encoding, sheet
        As for `read`.

    Returns
    -------
    Pool
        Its `origin` says how the file was read.

    Raises
    ------
    InputError
        If a cell is no number, a column may hold ids, or the points do not suit `H`.

    Examples
    --------
    >>> import io
    >>> read_pool(io.StringIO("x,y\\n0.1,2\\n1/3,4\\n"))
    <pool of 2 points: (0.1, 2), (1/3, 4)>
    """
    options = Options.among(locals())
    names = None if H is None or H.coordinates else H.domain
    return PoolFile(path, options, labels, names).pool(H)


def read_labels(
    source: Readable,
    pool_file: Readable | None = None,
    *,
    positive: object = None,
    columns: Columns | None = None,
    header: bool | None = None,
    footer: bool | None = None,
    row_names: bool | None = None,
    drop_missing: bool = False,
    separator: str | None = None,
    decimal: DecimalMark | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
) -> Bools:
    """Read labels from a file of their own, or from a column of a pool's file.

    Parameters
    ----------
    source : path, file object, or the name of a column of `pool_file`
    pool_file : path or file object, optional
        The points that the labels are for. Rows are dropped as `read_pool` drops them.
    positive : optional
        The value that stands for 1. Without it, labels are 0/1, -1/+1, true/false or yes/no.
    columns, header, footer, row_names, drop_missing, separator, decimal, encoding, sheet
        As for `read_pool`; they describe `pool_file` if there is one.

    Returns
    -------
    array of bool

    Raises
    ------
    InputError
        If a label is missing or unknown, or there is not one for each point.

    Examples
    --------
    >>> import io
    >>> read_labels(io.StringIO("label\\nspam\\nham\\nSpam\\n"), positive="spam").tolist()
    [True, False, True]
    """
    options = Options.among(locals())
    if pool_file is None:
        return label_file(source, options, positive).labels
    return PoolFile(pool_file, options, source).labelling(positive).labels


class PoolFile:
    """A pool's file, read once for its points and its labels: a column's name, or a file.

    If the class has a `domain`, the file lists names of its points.
    """

    def __init__(
        self,
        path: Readable,
        options: Options,
        labels: Readable | None = None,
        domain: Pool | None = None,
    ) -> None:
        self.options, self.labels, self.domain = options, labels, domain
        self.known = None if domain is None else {str(point): i for i, point in enumerate(domain)}
        name = str(labels) if isinstance(labels, str | int) else ""
        table = point_table(path, options, words=domain is not None)
        if self.known is None:
            table = without_footer(rectangle(with_header(table, "coordinates", [name])))
        else:
            if options.header is None and table.width == 1 and table.row(0)[0] in self.known:
                table = headed(table, False)
            table = rectangle(with_header(table, "names", [name]))
        self.table = table
        self.label_column = None
        if name and (name in (table.header or ()) or not is_file(name)):
            (self.label_column,) = table.locate([name])
        keys = options.column_keys()
        self.positions = table.locate(keys) if keys else list(range(table.index, table.width))
        if self.label_column in self.positions:
            if keys or len(self.positions) == 1:
                raise table.file.error(f"{name!r} cannot give both the points and their labels.")
            self.positions.remove(self.label_column)

    @cached_property
    def _kept(self) -> Bools:
        """Which rows are used; points and labels must drop the same ones."""
        kept = np.ones(len(self.table), np.bool_)
        if self.options.drop_missing:
            columns = [(self.table, position) for position in self.positions]
            for table, position in columns + ([self._label_source] if self.labels else []):
                kept &= ~cell.where_missing(table.column(position)).to_numpy()
        if not kept.any():
            raise self.table.file.error(f"every row has a missing cell. See {option('columns')}.")
        return kept

    def pool(self, H: HypothesisClass | None) -> Pool:
        """Give the points, checked against the class."""
        table = self.table.keep(self._kept)
        # A formula names its coordinates, and the file may hold them in another order.
        wanted = () if H is None else H.coordinates or ()
        if wanted and not self.options.columns and {*wanted} <= {*map(table.title, self.positions)}:
            self.positions = table.locate(wanted)
        elif self.known is None and self.options.columns is None and len(self.positions) > 1:
            self._refuse_other_numbers()
        pool = self._coordinates(table, H) if self.known is None else self._names(table)
        phrases = column_phrases(table, self.positions, len(self.table) - len(table))
        description = f"a pool of {counted(len(pool), 'point')}; {phrases}."
        pool.origin = Origin(table.file.name, description, self.options.given())
        return pool

    def labelling(self, positive: object) -> LabelsRead:
        """Give a label for each point."""
        return column_labels(*self._label_source, positive, self._kept)

    @cached_property
    def _label_source(self) -> tuple[Table, int]:
        assert self.labels is not None
        if self.label_column is not None:
            return self.table, self.label_column
        return label_column(self.labels, Options(encoding=self.options.encoding), len(self.table))

    def _refuse_other_numbers(self) -> None:
        """An id or a label would add a dimension, and so change every answer."""
        table = self.table
        columns = {i: table.sampled(i) for i in self.positions[:20] + self.positions[-1:]}
        for i, column in columns.items():
            if not all(map(cell.is_integer, column)):
                continue
            name = table.title(i)
            groups = is_label_heading(name) or name.lower() in ("cluster", "group", "category")
            running = i == 0 and len(column) > 4 and cell.counts_up(column)
            if groups and not cell.are_distinct(column):
                table.refuse_column(i, "labels, and no coordinate", self.positions)
            if is_identifier(name) or (running and not _is_axis(table, columns)):
                table.refuse_column(i, "ids, and no coordinate", self.positions)

    def _coordinates(self, table: Table, H: HypothesisClass | None) -> Pool:
        columns = [_numbers(table, position) for position in self.positions]
        titles = [table.title(position) for position in self.positions]
        if H is not None and H.d not in (None, len(columns)):
            cause = (
                f"{H!r} takes points with {counted(H.d or 0, 'coordinate')}, but this row has "
                f"{len(columns)}, in columns {names_text(titles, 30)}. Choose {H.d} with "
                f"{option('columns')}"
            )
            if (H.d, table.width, table.separator) == (1, 2, ","):
                cause += f", or pass {option('decimal', ',')} if the comma marks decimals"
            raise table.error(0, f"{cause}.")

        def place(row: int, axis: int) -> str:
            return table.place(row, self.positions[axis])

        def fault(at: int, cause: str) -> InputError:
            return table.file.error(cause, place(at % len(table), at // len(table)))

        if any(column.dtype == pl.String for column in columns):
            # The columns of a file share one decimal mark.
            cells = pl.concat(map(cell.as_text, columns))
            cells = cell.with_points(cells, self.options.decimal, fault)
            columns = [cells.slice(i * len(table), len(table)) for i in range(len(columns))]
        frame = pl.DataFrame({str(i): column for i, column in enumerate(columns)})
        with table.file.parsing("a pool"):
            pool = CoordinatePool(frame, len(columns), titles, place)
            return pool if H is None else H.pool(pool)

    def _names(self, table: Table) -> Pool:
        assert self.domain is not None and self.known is not None
        if len(self.positions) != 1:
            raise table.file.error(
                "a pool for a finite class is one column with names of its points, but the columns "
                f"are {all_columns(table)}. Choose one with {option('columns')}."
            )
        points = []
        for row, text in enumerate(map(as_written, cell.as_text(table.column(self.positions[0])))):
            if (name := text if text in self.known else text.removesuffix(".0")) not in self.known:
                cause = f"the class has no point {quoted(text)}; its points are "
                cause += f"{names_text(self.domain, 5)}."
                if row == 0 and not table.header:
                    cause += f" If this is a header, name it with {option('columns')}."
                raise table.error(row, cause, self.positions[0])
            points.append(self.known[name])
        return self.domain.take(points)


def _is_axis(table: Table, columns: dict[int, list[str]]) -> bool:
    """Say whether a first column of 1, 2, 3, … is a coordinate, and does not number the rows."""
    name = table.header[0] if table.header else ""
    if name in ("i", "n", "N") or (name == "X" and "Y" not in (table.header or ())):  # X is R's.
        return len(columns) == 2
    if len(name) in (1, 2) or (not name and len(columns) == 2):  # Such as t, or x1.
        return True
    if not all(cell.is_integer(text) for column in columns.values() for text in column):
        return False
    # On a curve such as (t, t², t³), the other coordinates rise too.
    return len(columns) == 2 or all(x == sorted(x, key=float) for x in columns.values())


def _numbers(table: Table, position: int) -> pl.Series:
    """Give a column of coordinates, as numbers if the file stores them so, and else as text."""
    cells = table.column(position)
    if cells.dtype.is_numeric() and cells.cast(pl.Float64).is_finite().fill_null(False).all():
        return cells
    cells = cell.as_text(cells)
    numeric = cells.str.contains(cell.NUMBER)
    if (bad := cell.first(~numeric)) is None:
        return cells
    if cell.is_missing(cells[bad]):
        raise table.error(bad, cell.missing_cause(cells[bad]), position)
    advice = f"Correct it, or choose among {all_columns(table)} with {option('columns')}"
    raise table.error(bad, f"{quoted(cells[bad])} is no finite number. {advice}.", position)
