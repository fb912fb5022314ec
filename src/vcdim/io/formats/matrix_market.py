"""Matrix Market. SciPy reads as much of a number as it can, so the lines are checked first."""

import io
import re
from typing import Any

import numpy as np
import scipy.io

from vcdim.compiled.rows import check_shape
from vcdim.core.text import counted
from vcdim.io.cell_values import first
from vcdim.io.source_file import SourceFile, quoted
from vcdim.io.splitting import text_lines

_REAL = r"[+-]?(([0-9]+\.?[0-9]*|\.[0-9]+)([eEdD][+-]?[0-9]+)?|(?i:inf|infinity|nan))"
_VALUES = {"pattern": "", "real": _REAL, "double": _REAL, "complex": rf"{_REAL}\s+{_REAL}"}


def load(file: SourceFile) -> Any:
    text = re.sub(rb"\A\s*%+", b"%%", file.text, count=1) + b"\n"
    rows, columns, entries, layout, field, symmetry = scipy.io.mminfo(io.BytesIO(text))
    check_shape(rows, columns)
    if layout == "array" and symmetry != "general":
        entries = rows * (rows - 1 if symmetry == "skew-symmetric" else rows + 1) // 2
    lines = text_lines(file.text).str.strip_chars()
    numbers = (~lines.str.starts_with("%") & (lines != "")).arg_true()[1:]
    body = lines.gather(numbers)
    value = _VALUES.get(field, r"[+-]?[0-9]+(\.0*)?")
    position = r"[0-9]+\s+[0-9]+" + (r"\s+" if value else r"(\s+1(\.0*)?)?")
    entry = f"^{value}$" if layout == "array" else f"^{position}{value}$"
    if (bad := first(~body.str.contains(entry))) is not None:
        cause = f"{quoted(body[bad])} is no Matrix Market entry of type {field}. Correct it."
        raise file.error(cause, f"line {numbers[bad] + 1}")
    if len(body) != entries:
        raise file.error(
            f"the Matrix Market header declares {counted(entries, 'entry', 'entries')}, but there "
            f"are {len(body):,}. Correct it, or copy the file again if it was cut short."
        )
    if body.str.contains("[dD+]").any():  # Fortran's exponents and signs, which SciPy misreads.
        start = re.match(rb"(\s*%.*\n)*", text).end()  # type: ignore[union-attr]
        text = text[:start] + text[start:].translate(bytes.maketrans(b"dD", b"ee"), b"+")
    matrix = scipy.io.mmread(io.BytesIO(text), spmatrix=False)
    mirrored = layout != "array" and symmetry != "general" and field != "pattern"
    if mirrored and matrix.tocsr().nnz < matrix.nnz:  # SciPy would add them up.
        raise file.error(f"an entry is listed twice, but a {symmetry} matrix lists one triangle.")
    # An entry that is listed twice is still a 1.
    return matrix.astype(np.bool_) if field == "pattern" else matrix
