"""A NumPy array or a SciPy sparse matrix whose rows are hypotheses."""

import math
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from vcdim.classes.matrices import from_matrix
from vcdim.compiled.rows import check_shape
from vcdim.core.arguments import option
from vcdim.core.arrays import Bools
from vcdim.core.text import names_text
from vcdim.io import reading
from vcdim.io.cell_values import missing_cause
from vcdim.io.options import Threshold
from vcdim.io.reading import Reading
from vcdim.io.source_file import SourceFile
from vcdim.io.table import Table, dropped_phrase


def above(scores: NDArray[Any], threshold: Threshold) -> Bools:
    """Give the scores that count as 1."""
    return np.asarray(scores != 0 if threshold == "nonzero" else scores > threshold)


def threshold_phrase(threshold: Threshold | None) -> tuple[str, ...]:
    if threshold is None:
        return ()
    return ("1 where not zero" if threshold == "nonzero" else f"1 above {threshold}",)


def threshold_advice() -> str:
    return (
        f"For scores or weights, pass {option('threshold', 0.5)} (1 above 0.5) or "
        f"{option('threshold', 'nonzero')}."
    )


def read_array(file: SourceFile, matrix: Any) -> Reading:
    """Take the rows of an array or of a sparse matrix."""
    options, dense = file.options, isinstance(matrix, np.ndarray)
    points, names, notes = None, None, ["no names", *threshold_phrase(options.threshold)]
    if not dense and matrix.format in ("csr", "csc", "bsr"):
        matrix.check_format()  # SciPy's own code trusts the indices.
    if matrix.ndim == 2 and matrix.dtype.kind in "biuf":
        check_shape(*matrix.shape)
        if options.columns is not None:
            points = [int(key[:18]) if key.isdecimal() else -1 for key in options.column_keys()]
            if not all(0 <= position < matrix.shape[1] for position in points):
                raise file.error(f"the columns are numbered, from 0 to {matrix.shape[1] - 1}.")
            matrix = (matrix if dense else matrix.tocsc())[:, points]
            notes.append(f"columns {names_text(points, 8)}")
        if dense and matrix.dtype.kind == "f" and (gaps := np.isnan(matrix)).any():
            if not options.drop_missing:
                row, column = np.unravel_index(gaps.argmax(), gaps.shape)
                raise file.error(missing_cause("NaN"), f"row {row}, column {column} (from 0)")
            names = np.flatnonzero(~gaps.any(axis=1)).tolist()
            notes += dropped_phrase(len(matrix) - len(names))
            matrix = matrix[names]
        if (threshold := options.threshold) is not None:
            matrix = above(matrix, threshold) if dense else _sparse_above(file, matrix, threshold)
    rows = from_matrix(matrix, f"Rows and columns count from 0. {threshold_advice()}").rows
    return reading.matrix(rows, points, names).noting(*notes)


def _sparse_above(file: SourceFile, matrix: Any, threshold: Threshold) -> Any:
    matrix = matrix.tocsr()
    if np.isnan(matrix.data).any():
        raise file.error("an entry is missing (NaN). Fill it in or remove it.")
    if above(np.zeros(1), threshold)[0]:
        file.check_size(math.prod(matrix.shape) * matrix.dtype.itemsize)
        return above(matrix.toarray(), threshold)
    matrix.data = above(matrix.data, threshold)
    return matrix


def array_table(file: SourceFile, array: Any) -> Table:
    """Give the rows of a vector or a matrix, numbered from 0."""
    if not isinstance(array, np.ndarray) or array.ndim not in (1, 2) or not array.size:
        raise file.error(f"expected a dense array of rows, but this has shape {array.shape}.")
    native = array.astype(array.dtype.newbyteorder("=")).reshape(len(array), -1)
    file.check_count(native.shape[1], 10_000, "columns", "Give each point a row, not a column.")
    return Table.of_frame(file, pl.DataFrame(native, orient="row"), 0, header=[])
