"""One HTML page that tells the whole chain for a class, a pool and labels."""

import math
from collections.abc import Iterable
from numbers import Real
from typing import Any

from vcdim import __version__
from vcdim.classes.finite import as_class
from vcdim.core.arguments import option
from vcdim.core.bounds import Interrupted
from vcdim.core.clock import limited, now, off_clock
from vcdim.core.errors import InputError
from vcdim.core.files import FilePath, write_text
from vcdim.core.labels import as_labels
from vcdim.core.text import count_text, counted, name_text
from vcdim.report.canvas import load_matplotlib, shortened
from vcdim.report.findings import Findings
from vcdim.report.pictures import pictures
from vcdim.report.saving import REPORT_SECONDS, check_report

_DRAWING_SHARE, _DRAWING_SECONDS = 0.2, 10.0  # Kept back for the pictures.


def write_report(
    H: Any,
    path: FilePath,
    pool: Any = None,
    labels: Any = None,
    *,
    time_limit: float = REPORT_SECONDS,
    workers: int | None = None,
    reading: Iterable[str] | None = None,
) -> Findings:
    """Write one self-contained page: dimension, growth, the split, a game and the chain of bounds.

    Parameters
    ----------
    H : a class, or a matrix with one row for each hypothesis
        The class that the page is about.
    path : path
        The HTML file, which is replaced atomically.
    pool : sequence of points, optional
        By default all the points of a finite class, and an example pool for any other.
    labels : sequence of 0/1, booleans or -1/+1, optional
        One for each point. Without them an adversary picks the labels. If no member gives them,
        the page shows a conflict, and Weighted Majority plays in place of Halving.
    time_limit : float
        Seconds for all the parts together. One that is not settled by then gives bounds, or says
        that it is missing.
    workers : int, optional
        Threads for the searches. By default, one for each core.
    reading : sequence of str, optional
        Lines that say where the data come from; by default, how their files were read.

    Returns
    -------
    Findings
        What the page tells: `dimension`, `pool_dimension`, `growth`, `patterns`, `game` and
        `chain`, with `gaps` that say why any is `None`.

    Raises
    ------
    InputError
        If the file cannot be written, or the pool or the labels do not suit the class.
    Interrupted
        On Ctrl-C. No page is written, and `partial` is the `Findings` so far.

    Examples
    --------
    >>> import tempfile
    >>> from vcdim import Thresholds
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     write_report(Thresholds(), f"{folder}/page.html", [1, 2, 3])
    VC dimension: 1
    VC dimension on the pool: 1
    """
    check_report(path)
    if not (isinstance(time_limit, Real) and 0 <= float(time_limit) < math.inf):
        raise InputError(f"a report needs a time limit of 0 or more seconds, not {time_limit!r}.")
    H = as_class(H)
    if reading is None:
        reading = [str(origin) for origin in (H.origin, getattr(pool, "origin", None)) if origin]
    pool = H.domain if pool is None else H.pool(pool)
    if labels is not None:
        if pool is None:
            raise InputError(f"{H!r} has no points of its own to label. Give {option('pool')}.")
        labels = as_labels(labels, len(pool))
    load_matplotlib()
    start, found = now(), Findings(H, pool, labels)
    try:
        with limited(time_limit):
            with limited(time_limit - min(time_limit * _DRAWING_SHARE, _DRAWING_SECONDS)):
                found.compute(workers)
            drawn = pictures(found)
        page = _template().render(
            found=found,
            pictures=drawn,
            name=shortened(H.title, 120),
            reading=reading,
            seconds=now() - start,
            time_limit=time_limit,
            version=__version__,
        )
        write_text(path, page)
    except KeyboardInterrupt:
        raise Interrupted(found) from None
    return found


def _template() -> Any:
    with off_clock:
        from jinja2 import Environment, PackageLoader, StrictUndefined

    environment = Environment(
        loader=PackageLoader("vcdim.report", "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "number": count_text,
        "counted": counted,
        "name": name_text,
        "shortened": shortened,
    }
    environment.globals["infinity"] = math.inf
    return environment.get_template("page.html")
