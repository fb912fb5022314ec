"""Labels: those of `core.labels`, or any values with the positive one named."""

import re
import unicodedata
from typing import NamedTuple

import polars as pl

from vcdim.core.arguments import option
from vcdim.core.arrays import Bools
from vcdim.core.errors import InputError
from vcdim.core.labels import WORDS
from vcdim.core.origin import Origin
from vcdim.core.text import counted, name_text, names_text
from vcdim.io import cell_values as cell
from vcdim.io.header import headed, is_label_heading, with_header
from vcdim.io.margins import rectangle
from vcdim.io.naming import as_written
from vcdim.io.options import Options
from vcdim.io.point_table import all_columns, column_phrases, point_table
from vcdim.io.source_file import Readable, quoted
from vcdim.io.table import Table


class LabelsRead(NamedTuple):
    labels: Bools
    origin: Origin


def label_file(
    path: Readable, options: Options, positive: object, count: int | None = None
) -> LabelsRead:
    """Read a file of labels, for `count` points if that is known."""
    return column_labels(*label_column(path, options, count, positive), positive)


def label_column(
    path: Readable, options: Options, count: int | None, positive: object = None
) -> tuple[Table, int]:
    """Find the labels in a file of their own."""
    table = point_table(path, options, words=True)
    top, below = table.row(0)[-1], table[1:].sampled(table.width - 1)
    # A first word that never comes again is a header if the count says so, or two labels follow.
    guess = not cell.label_of(top) and top != str(positive) and len(set(below)) > 1
    if count is not None and options.header is None and table.width == 1:
        lone = top not in below and (cell.is_word(top) or any(map(cell.is_word, below)))
        if lone and (rows := len(table.whole())) in (count, count + 1):
            table = headed(table, rows > count)
    table = rectangle(with_header(table, "names", guess=guess))
    named = [i for i, name in enumerate(table.header or ()) if is_label_heading(name)]
    positions = table.locate(options.column_keys()) or named or range(table.index, table.width)
    if len(positions) > 1:
        raise table.file.error(
            f"a file of labels has one column, but these are {all_columns(table)}. Keep only "
            f"the labels, or give it as the pool and name the column with {option('labels')}."
        )
    if count not in (None, len(table)):
        raise table.file.error(
            f"there are {counted(len(table), 'label')} for {counted(count or 0, 'point')}. Give "
            "one for each point, in order; if the class's rows are its examples, pass "
            f"{option('transpose', True)}."
        )
    return table, positions[0]


def class_labels(file: str, row: Bools, positive: object) -> LabelsRead:
    """Take the labels that `read_labelled` set apart."""
    if positive is not None:
        if (label := cell.label_of(str(positive), signs=True)) is None:
            raise InputError(f"{file}: no label is {name_text(positive)}; they are 0 and 1.")
        row = row if WORDS[label] else ~row
    return LabelsRead(row, Origin(file, f"{_summary(row, positive)}."))


def column_labels(
    table: Table, position: int, positive: object, kept: Bools | None = None
) -> LabelsRead:
    """Read the labels in one column, from the rows that are `kept`."""
    rows = table if kept is None else table.keep(kept)
    cells = cell.as_text(rows.column(position))
    values = cells.unique(maintain_order=True).to_list()
    labels = {value: cell.label_of(value, signs="+" in values) for value in values}

    def fault(value: str, cause: str) -> InputError:
        return rows.error(cell.first(cells == value) or 0, cause, position)

    for value in values:
        if cell.is_missing(value) and not labels[value] and value != str(positive):
            # Without its point, a row cannot be dropped.
            alone = "this label is missing. Fill it in."
            raise fault(value, alone if kept is None else cell.missing_cause(value))
    name_it = f"name the positive one with {option('positive')}"
    if positive is not None:
        ones = [value for value in values if _meaning(value) == _meaning(str(positive).strip())]
        if not ones:
            raise table.file.error(
                f"no label is {name_text(positive)}; they are {names_text(values, 10)}: {name_it}."
            )
    else:
        for value, label in labels.items():
            if label is None:
                cause = f"{quoted(value)} is not {cell.ALPHABETS}"
                raise fault(value, f"{cause}. The labels are {names_text(values, 10)}: {name_it}.")
            if label == "-1" and "0" in labels.values():
                raise fault(value, f"labels cannot mix -1 with 0. Use one of them, or {name_it}.")
        ones = [value for value, label in labels.items() if label and WORDS[label]]
    bits = cells.is_in(pl.Series(ones, dtype=pl.String).implode()).to_numpy(writable=True)
    summary = _summary(bits, positive)
    if positive is not None and (others := [value for value in values if value not in ones]):
        summary += f" against {names_text(others, 6)}"
    phrases = column_phrases(table, [position], len(table) - len(rows))
    return LabelsRead(bits, Origin(table.file.name, f"{summary}; {phrases}."))


def _summary(labels: Bools, positive: object) -> str:
    named = "" if positive is None else f" ({name_text(positive)})"
    return f"{counted(len(labels), 'label')}, {int(labels.sum()):,} of them positive{named}"


def _meaning(value: str) -> str:
    """Make spellings of one value equal: "Spam" and "spam", "2.0" and "2", "y" and "yes"."""
    plain = unicodedata.normalize("NFKC", as_written(value)).removesuffix(".").lower()
    if label := cell.label_of(plain):
        return label[0] if label.isalpha() else label
    return re.sub(r"^\+?(-?[0-9]+)([.,]0*)?$", r"\1", plain)
