"""Excel workbooks: the largest sheet that is not hidden."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache, partial
from typing import Any

import polars as pl

from vcdim.core.arguments import option
from vcdim.core.extras import require
from vcdim.core.text import names_text
from vcdim.io.naming import tidy, without_decimals
from vcdim.io.source_file import SourceFile, quoted
from vcdim.io.table import Table

MOST_SHEET_CELLS = 50_000_000  # From A1 to the last cell used, as the reader fills that range.


def load(file: SourceFile) -> Table:
    require("fastexcel", "excel")
    import fastexcel

    archive, wanted = file.archive(), file.options.sheet
    entries = [name for name in archive.namelist() if re.fullmatch(r"xl/worksheets/\w+\.xml", name)]
    entries.sort(key=lambda name: (len(name), name))
    texts = [archive.read(name).decode(errors="replace") for name in entries]
    for xml in texts:
        _check_range(file, xml)
    book = fastexcel.read_excel(file.data)
    if wanted is not None and wanted not in book.sheet_names:
        raise file.error(f"no sheet is {wanted!r}; they are {names_text(book.sheet_names)}.")

    sheet = partial(book.load_sheet, header_row=None, skip_rows=0)
    tops = [sheet(name, dtypes="string") for name in ([wanted] if wanted else book.sheet_names)]
    tops = [top for top in tops if top.height and (wanted or top.visible == "visible")]
    never_run = b'fullCalcOnLoad="1"' in archive.read("xl/workbook.xml")
    if not tops:
        _check_formulas(file, "".join(texts), never_run)
        raise file.error("the workbook is empty. Check the step that made it.")
    largest = max(tops, key=lambda top: top.height * top.width)
    position = book.sheet_names.index(largest.name)
    _check_formulas(file, "".join(texts[position : position + 1]), never_run)
    among = f", the largest of {len(tops)} (see {option('sheet')})" if len(tops) > 1 else ""
    text = largest.to_polars()
    top = _filled(file, text, 1).top().noting(f"sheet {quoted(largest.name)}{among}")
    return replace(top, data=top.lists, rest=partial(_by_type, partial(sheet, largest.name), text))


def _filled(file: SourceFile, columns: Iterable[pl.Series], start: int) -> Table:
    table = Table.of_frame(file, pl.DataFrame(list(map(tidy, columns))), start)
    return table.keep(table.filled() > 0)


def _by_type(sheet: Callable[..., Any], text: pl.DataFrame, top: Table) -> Table:
    """Read the rows below the header. Only a column that holds words is text."""
    skip, columns = int(top.lines[0]) - 1, []
    numbers = cache(lambda: sheet(skip_rows=skip, dtypes="float").to_polars())
    for cells in sheet(skip_rows=skip, schema_sample_rows=None).to_polars():
        words = text[skip:, cells.name]
        if cells.dtype != pl.String and cells.count() == words.count():  # "NA" comes as a null.
            words = without_decimals(cells)
        elif (rough := words.cast(pl.Float64, strict=False)).count():
            exact = numbers()[cells.name]  # As text, numbers are cut to nine places.
            words = words.zip_with((rough == exact).fill_null(True), exact.cast(pl.String))
        columns.append(words)
    return _filled(top.file, columns, skip + 1)


def _check_range(file: SourceFile, xml: str) -> None:
    # Cells that are only formatted close at once, and take no room.
    tags = pl.Series([xml]).str.extract_all(r'<(\w+:)?c r="[A-Z]+\d+"([^>]*[^/>])?>').explode()
    cells = tags.drop_nulls().str.extract_groups(r'"([A-Z]+)(\d+)').struct.unnest()
    letters = max(cells["1"].unique(), key=lambda name: (len(name), name), default="")
    width = sum((ord(c) - 64) * 26**i for i, c in enumerate(reversed(letters[:9])))
    height = cells["2"].cast(pl.Float64).to_numpy().max(initial=0)
    cells_used = f"cells, from A1 to {letters[:9]}{height:.0f},"
    advice = "Clear stray cells, or save the sheet as CSV."
    file.check_count(int(height) * width, MOST_SHEET_CELLS, cells_used, advice)


def _check_formulas(file: SourceFile, xml: str, never_run: bool) -> None:
    """A program that writes formulas cannot run them, and stores no value, or 0 for all."""
    # A cell is <c r="A4" t="str"><f>FORMULA</f><v>VALUE</v></c>.
    formulas = re.findall(r'<c r="(\w+)"([^>]*)><f\b[^>]*(?:/>|>[^<]*</f>)(?:<v>([^<]*))?', xml)
    stand_ins = never_run and all(value == "0" for _, _, value in formulas)
    for place, attributes, value in formulas:
        if stand_ins or not (value or ('t="str"' in attributes and not never_run)):
            cause = "this formula has no stored value. Open the workbook in Excel, and save it."
            raise file.error(cause, f"cell {place}")
