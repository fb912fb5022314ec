"""Parquet, with the index that pandas stores beside the columns."""

import io
import json
from dataclasses import replace

import numpy as np
import polars as pl

from vcdim.io.cell_values import as_text
from vcdim.io.naming import tidy
from vcdim.io.source_file import SourceFile
from vcdim.io.table import Table

MOST_CELLS = 1_000_000_000


def load(file: SourceFile) -> Table:
    scan = pl.scan_parquet(file.data)
    cells = scan.select(pl.len()).collect().item() * len(scan.collect_schema())
    file.check_count(cells, MOST_CELLS, "cells", "Save the matrix as .npy or .npz.")
    if not cells:
        raise file.error("the table is empty. Check the step that made it.")
    frame = scan.collect()
    stored = json.loads(pl.read_parquet_metadata(io.BytesIO(file.data)).get("pandas", "{}"))
    index = []
    for level in stored.get("index_columns", []):
        if isinstance(level, str):
            index.append(level)
        elif level["name"] is not None:  # Consecutive numbers are stored as a range, in no column.
            index.append(str(level["name"]))
            numbers = level["start"] + level["step"] * np.arange(len(frame))
            frame = frame.with_columns(pl.Series(index[-1], numbers))
    frame = frame[list(dict.fromkeys(index + frame.columns))]
    frame = frame.with_columns(map(tidy, frame.select(~pl.selectors.numeric())))
    header = ["" if name.startswith("__index_level_") else name for name in frame.columns]
    table = Table.of_frame(file, frame, 1, header=header, index=len(index))
    if not isinstance(frame.dtypes[-1], pl.List):
        return table
    # The last column lists each row's items; the first, if there is another, names the row.
    parts = [frame.to_series(-1).cast(pl.List(pl.String)).fill_null([]).list.drop_nulls()]
    if named := frame.width > 1:
        parts.insert(0, as_text(frame.to_series()))
    rows = pl.select(pl.concat_list(parts)).to_series()
    rows = rows.zip_with(rows.list.len() > 0, pl.Series([[""]]))
    return replace(table, data=rows, index=int(named))
