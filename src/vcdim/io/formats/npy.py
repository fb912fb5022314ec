"""NumPy's .npy, with one array, and .npz, with named arrays or one sparse matrix of SciPy's."""

import io
from collections.abc import Collection
from typing import Any

import numpy as np

from vcdim.core.arguments import option
from vcdim.core.text import counted, names_text
from vcdim.io.source_file import SourceFile


def load(file: SourceFile) -> Any:
    try:
        if not file.start.startswith(b"PK"):
            return np.lib.format.read_array(io.BytesIO(file.data))
        file.archive()  # It checks the size.
        arrays = np.load(io.BytesIO(file.data))
        if not {"format", "shape", "data"} <= set(arrays):
            return arrays[chosen_array(file, arrays)]
        import scipy.sparse

        return scipy.sparse.load_npz(io.BytesIO(file.data))
    except MemoryError:
        raise file.error("the header declares an array that does not fit in memory.") from None
    except ValueError as error:
        if "allow_pickle" not in str(error):
            raise
        raise file.error(
            "the array holds pickled Python objects, which could run code and are never loaded. "
            "Save it as numbers: numpy.save(path, array.astype(float))."
        ) from None


def chosen_array(file: SourceFile, names: Collection[str]) -> str:
    """Give the name that the user chose, or the only one."""
    name = file.options.sheet or (next(iter(names)) if len(names) == 1 else None)
    if name is None or name not in names:
        raise file.error(
            f"the file holds {counted(len(names), 'array')} ({names_text(names)}). "
            f"Choose one with {option('sheet')}."
        )
    return name
