"""A table whose rows are hypotheses, and whose cells are labels or scores."""

import re
from collections.abc import Callable, Hashable, Sequence
from functools import partial

import numpy as np
import polars as pl
from numpy.typing import NDArray

from vcdim.compiled.rows import PackedRows, check_shape, pack
from vcdim.core.arguments import option
from vcdim.core.arrays import Bools
from vcdim.core.errors import InputError
from vcdim.core.labels import MANY_LABELS, WORDS
from vcdim.core.text import names_text
from vcdim.io import cell_values as cell
from vcdim.io import margins, reading
from vcdim.io.header import end_columns, is_identifier, with_header
from vcdim.io.layouts.number_array import above, threshold_advice, threshold_phrase
from vcdim.io.layouts.rivals import refuse_rivals
from vcdim.io.naming import as_names, names_in
from vcdim.io.options import as_kind, kinds_advice
from vcdim.io.source_file import quoted
from vcdim.io.table import Table, dropped_phrase

_LEVEL = re.compile("(?i)seed|fold|trial|epoch")  # An index of runs may hold only 0 and 1.
_MISSING, _BAD = 2, 3  # What a cell holds, if it is not -1, 0 or 1.


def read_matrix(table: Table) -> reading.Reading:
    """Read a table whose rows are hypotheses."""
    table, options = margins.bare(table), table.options
    if not options.kind and table.width <= 6 and end_columns(table.header or table.row(0)):
        raise table.error(0, f"this may head an edge list. {kinds_advice('graph', 'matrix')}")
    run_together = all(re.fullmatch("[01]{4,}", row[-1]) for row in table[-9:].texts(3))
    if run_together and table.width <= 2 and options.columns is None:
        cause = "these may be labels with nothing between. Part them with commas, or see"
        raise table.error(len(table) - 1, f"{cause} {option('columns')} if they are scores.")
    table = with_header(table, "labels" if options.threshold is None else "scores")
    table = margins.without_footer(margins.rectangle(table))
    keys = options.column_keys()
    columns = table.locate(keys) or range(table.index, table.width)
    if not columns:
        cause = f"there is one column, and {table.shown(0)} in it is no label"
        raise table.error(0, f"{cause}. See {option('separator')} and {option('kind')}.")
    if not keys and options.row_names is None and _is_level(table):
        advice = f"Choose the others with {option('columns')}, or keep it with "
        advice += f"{option('row_names', table.index > 0)}.{_list_advice(table)}"
        raise table.error(0, f"this column may name the rows too. {advice}", table.index)
    if not keys and options.threshold is not None:
        if options.kind is None:
            refuse_rivals(table, "matrix", f"pass {as_kind('matrix')}")
        _refuse_other_numbers(table, columns)
    check_shape(len(table), len(columns))
    rows, kept = _bits(table, columns)
    points = as_names(table.header[i] for i in columns) if table.header else None
    names: Sequence[Hashable] | None = None if kept.all() else np.flatnonzero(kept).tolist()
    if levels := [cell.as_text(table.column(i)).filter(kept) for i in range(table.index)]:
        names = names_in(pl.select(pl.concat_str(levels, separator="/")).to_series())
    return reading.matrix(rows, points, names).noting(
        *table.notes,
        *([f"columns {names_text(keys, 8)}"] if keys else []),
        f"header {names_text(points, 4)}" if points else "no header",
        f"row names {names_text(names, 3)}" if levels and names else "no row names",
        *threshold_phrase(options.threshold),
        *dropped_phrase(len(table) - len(rows)),
    )


def _is_level(table: Table) -> bool:
    """Spot an index's second level, of 0 and 1: it tells apart the rows that share a name."""
    if table.options.threshold is None and _LEVEL.fullmatch(table.title(table.index)):
        return True
    if table.index != 1 or not all(map(cell.is_integer, level := table.sampled(1))):
        return False
    names = pl.Series(table.sampled(0)).replace("", None).forward_fill()  # Excel merges them.
    shared = len(names) - names.n_unique()
    return shared > 2 and cell.are_distinct(list(zip(names, level, strict=True)))


def _refuse_other_numbers(table: Table, positions: Sequence[int]) -> None:
    """A threshold would turn ids, counts or totals into labels as it does scores."""
    sides = dict.fromkeys([*positions[:20], *positions[-20:]])
    columns = {i: list(filter(cell.is_number, table.sampled(i))) for i in sides}
    unlabelled = [i for i in sides if not all(map(cell.label_of, columns[i]))]
    large = [i for i in unlabelled if all(map(cell.is_integer, columns[i]))]
    scores = [x for i in unlabelled if i not in large for x in columns[i]]
    # Whole numbers stand out beside scores from -2 to 2, and at the side of 0 and 1.
    shares = scores and all(re.match(r"[+-]?([01]?([.,]|$)|\d(\.\d*)?[eE]-)", x) for x in scores)
    if len(large) == 1 and not scores and large[0] in (positions[0], positions[-1]):
        others = [x for x in columns[large[0]] if not cell.label_of(x)]
        shares = len(sides) > 2 and len(others) > max(len(columns[large[0]]) // 2, 2)
    for i, column in columns.items():
        longer = min(map(len, column), default=0) > max(map(len, columns.get(1, [])), default=99)
        ids = i == 0 and len(column) > 3 and cell.are_distinct(column) and (scores or longer)
        totals = i == positions[-1] and margins.is_summary(table.title(i))
        if totals or (i in large and (shares or ids or is_identifier(table.title(i)))):
            table.refuse_column(i, "ids, counts or totals", positions, _list_advice(table))


def _list_advice(table: Table) -> str:
    return f" {kinds_advice('pairs', 'sets', 'graph')}" if table.width <= 8 else ""


def _bits(table: Table, columns: Sequence[int]) -> tuple[PackedRows, Bools]:
    """Check every cell. Give the rows that are kept, and which they are."""
    # A frame is read a column at a time, and lists as one run of cells.
    if isinstance(table.data, pl.DataFrame):
        runs = list(map(table.column, columns))
    else:
        part = table.select(columns) if table.options.columns else table.from_column(table.index)
        runs = [part.lists.explode(empty_as_null=False)]
    width = len(columns) // len(runs)
    words, kept = [], np.ones(len(table), np.bool_)
    firsts: dict[int, tuple[int, int]] = {}  # The first row and column with each code.

    def place(run: int, at: int) -> tuple[int, int]:
        return at // width, columns[run + at % width]

    def fault(run: int, at: int, cause: str) -> InputError:
        row, column = place(run, at)
        return table.error(row, cause, column)

    for run, cells in enumerate(runs):
        codes = _codes(table, cells, partial(fault, run))
        if codes.view(np.uint8).max() <= 1:  # Only 0 and 1, which need no comparing.
            bits = codes.view(np.bool_)
            starts = {0: int(bits.argmin())}
        else:
            bits = codes == 1
            starts = {code: int((codes == code).argmax()) for code in (-1, 0, _MISSING, _BAD)}
        for code, at in starts.items():
            if codes[at] == code:
                firsts[code] = min(firsts.get(code, place(run, at)), place(run, at))
        if _MISSING in firsts:
            kept &= (codes != _MISSING).reshape(-1, width).all(axis=1)
        words.append(pack(bits.reshape(len(table) if len(runs) == 1 else 1, -1)))
    _check(table, firsts)
    if len(runs) == 1:
        return PackedRows(words[0][kept], width), kept
    rows = PackedRows(np.concatenate(words), len(table)).transpose()
    return rows if kept.all() else rows.take(np.flatnonzero(kept)), kept


def _codes(
    table: Table, cells: pl.Series, fault: Callable[[int, str], InputError]
) -> NDArray[np.int8]:
    """Say what each cell holds."""
    if (threshold := table.options.threshold) is not None:
        if cells.dtype == pl.String:
            cells = cell.with_points(cells, table.options.decimal, fault)
        floats = cells if cells.dtype.is_float() else cells.cast(pl.Float64, strict=False)
        scores = floats.to_numpy()
        codes = above(scores, threshold).view(np.int8)
        if len(odd := np.flatnonzero(np.isnan(scores))):
            codes[odd] = np.where(cell.where_missing(cells.gather(odd)), _MISSING, _BAD)
        return codes
    if (cells.dtype.is_integer() or cells.dtype == pl.Boolean) and not cells.has_nulls():
        numbers = cells.to_numpy()
        binary = numbers.view(f"u{numbers.itemsize}").max() <= 1  # One pass settles most files.
        if binary or (int(numbers.min()) >= -1 and int(numbers.max()) <= 1):
            return numbers.view(np.int8) if numbers.itemsize == 1 else numbers.astype(np.int8)
    # A file has few spellings of labels, so each is compared with all the cells at once.
    codes, unread, code = np.zeros(len(cells), np.int8), np.ones(len(cells), np.bool_), 0
    while code != _BAD and unread[at := int(unread.argmax())]:
        text = "" if cells[at] is None else str(cells[at])
        if label := cell.label_of(text, text != "-" or any("+" in row for row in table.sample)):
            code = -1 if label == "-1" else WORDS[label]
        else:
            code = _MISSING if cell.is_missing(text) else _BAD
        same = cells.eq_missing(cells[at : at + 1]).to_numpy()
        unread ^= same
        if code:
            codes += same * np.int8(code)
    return codes


def _check(table: Table, firsts: dict[int, tuple[int, int]]) -> None:
    """Refuse what is no label, and a mixture of -1 and 0."""
    faults = [_BAD] if table.options.drop_missing else [_BAD, _MISSING]
    if places := [firsts[code] for code in faults if code in firsts]:
        row, column = min(places)
        raise table.error(row, _cause(table, table.row(row)[column], column), column)
    if 0 in firsts and -1 in firsts:
        earlier, (row, column) = sorted([firsts[0], firsts[-1]])
        cause = f"a matrix cannot mix -1 with 0, but this cell and {table.place(*earlier)} do"
        raise table.error(row, f"{cause}. Use only 0 and 1, or only -1 and +1.", column)


def _cause(table: Table, text: str, column: int) -> str:
    if cell.is_missing(text):
        return cell.missing_cause(text) + ("" if text else f" {kinds_advice('sets')}")
    choose = f"To leave columns out, pass {option('columns')}."
    if table.options.threshold is not None:
        return f"{quoted(text)} is no number. {choose}"
    advice = threshold_advice() if cell.is_number(text) else choose
    if column <= 2:
        advice += _list_advice(table)
    if not cell.is_fraction(text):
        advice += f" {MANY_LABELS}"
    return f"{quoted(text)} is not {cell.ALPHABETS}. {advice}"
