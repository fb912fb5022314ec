"""MATLAB's .mat, up to version 7: named matrices, dense or sparse."""

import io
import math
from typing import Any

import scipy.io

from vcdim.io.formats.npy import chosen_array
from vcdim.io.source_file import SourceFile


def load(file: SourceFile) -> Any:
    values: dict[str, Any] = {}
    for _, shape, kind in scipy.io.whosmat(io.BytesIO(file.data)):
        file.check_size(0 if kind in ("sparse", "logical") else 8 * math.prod(shape))
    for name, value in scipy.io.loadmat(io.BytesIO(file.data), spmatrix=False).items():
        if not name.startswith("__"):
            # SuiteSparse keeps its matrix in a structure, as Problem.A.
            fields = (value.size == 1 and value.dtype.names) or ()
            values |= {f"{name}.{field}": value[field].item() for field in fields} or {name: value}
    matrices = [name for name, x in values.items() if x.dtype.kind in "biuf" and max(x.shape) > 1]
    return values[chosen_array(file, matrices)]
