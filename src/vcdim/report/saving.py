"""Where pictures go. A bad name is refused before anything is computed."""

import warnings
from collections.abc import Callable
from io import BytesIO
from pathlib import Path

from vcdim.core.errors import InputError
from vcdim.core.extras import require
from vcdim.core.files import FilePath, check_writable, replacing

Draw = Callable[..., object]  # It takes the keyword `ax`.

REPORT_SECONDS = 20.0  # For a whole report.

# Without a date in it, the same picture is the same file.
_METADATA = {"png": {}, "svg": {"Date": None}, "pdf": {"CreationDate": None}}


def check_report(path: FilePath) -> None:
    """Refuse a page that cannot be written."""
    check_writable(path)
    for module in "matplotlib", "jinja2":
        require(module, "plot")


def check_plot(path: FilePath) -> str:
    """Give the format that the name asks for, if such a plot can be drawn."""
    kind = Path(path).suffix.lower().removeprefix(".")
    if kind not in _METADATA:
        raise InputError(f"a plot's name must end in .png, .svg or .pdf, but it is {str(path)!r}.")
    require("matplotlib", "plot")
    return kind


def save_plot(path: FilePath, draw: Draw) -> None:
    """Draw on new axes, and replace the file with the picture."""
    content, _ = render(draw, check_plot(path))
    with replacing(path) as draft:
        draft.write_bytes(content)


def render(draw: Draw, kind: str) -> tuple[bytes, str]:
    """Give a picture and its description, apart from pyplot and from the user's own style."""
    from vcdim.report.canvas import RESIZABLE, load_matplotlib

    load_matplotlib()
    from matplotlib import style
    from matplotlib.figure import Figure

    content = BytesIO()
    settings = {"svg.fonttype": "none", "svg.hashsalt": "vcdim"}
    with style.context(["default", settings]), warnings.catch_warnings():
        if kind == "svg":  # Text stays text there, so the viewer's fonts have the missing glyphs.
            warnings.filterwarnings("ignore", "Glyph .* missing from font")
        figure = Figure(label=RESIZABLE)
        draw(ax=(ax := figure.add_subplot()))
        figure.savefig(content, format=kind, dpi=200, metadata=_METADATA[kind])
    return content.getvalue(), str(ax.get_label())
