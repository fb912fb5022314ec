"""Options that commands share, and checks of them that come before any work."""

import os
import shlex
import stat
from collections.abc import Hashable, Iterable
from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter

from vcdim.core.arguments import option
from vcdim.core.errors import InputError
from vcdim.core.files import check_writable, is_stream
from vcdim.report.saving import check_plot

# The library's keywords whose flags have other names.
_RENAMED = {
    "kind": "as",
    "parameters": "where-parameters",
    "domain": "where-point",
    "executor": "scheduler",
    "closed": "open",
}
_NEGATIVE = {"closed": "--open", "directed": "--undirected"}


def flag(keyword: str, value: object = ...) -> str:
    """Spell a keyword of the library, and its value if one is given, as on the command line."""
    name = _RENAMED.get(keyword, keyword.replace("_", "-"))
    if value is False:
        return _NEGATIVE.get(keyword, f"--no-{name}")
    if value is True and keyword == "closed":
        return "no --open"
    if value is True or value is ...:
        return f"--{name}"
    if isinstance(value, list | tuple):
        value = ",".join(map(str, value))
    return f"--{name} " + ("tab" if value == "\t" else shlex.quote(str(value)))


def parameter(text: str, **more: Any) -> Parameter:
    """Describe an option that is off by default, and so shows no default and has no --no- form."""
    return Parameter(help=text, show_default=False, **{"negative": (), **more})


ClassNames = Annotated[
    str,
    Parameter(
        name="CLASS",
        help="Files, - for standard input, or built-in classes' names.",
        allow_leading_hyphen=False,
    ),
]
Json = Annotated[bool, Parameter(name="--json", negative="", help="Answer in JSON.")]
TimeLimit = Annotated[
    float | None, Parameter(help="Seconds to compute before answering with bounds.")
]
GiveUp = Annotated[float | None, Parameter(help="Seconds to compute before giving up.")]
Workers = Annotated[int | None, Parameter(help="Threads to use; every core by default.")]
Plot = Annotated[str | None, Parameter(help="Draw the answer in this .png, .svg or .pdf file.")]
Labels = Annotated[str | None, parameter("A column of the pool, or a file of labels.")]
Positive = Annotated[
    str | None, parameter("The label that stands for 1.", allow_leading_hyphen=True)
]


def refuse_idle(where: str | None, **options: object) -> None:
    """Refuse any of these options that is given, unless `where` is `None`."""
    for keyword, value in options.items():
        if where and value is not None:
            raise InputError(f"{option(keyword)} has no effect {where}. Leave it out.")


def check_outputs(inputs: Iterable[str | None], **outputs: str | None) -> None:
    """Refuse an output that cannot be written, or that is an input or another output.

    Each keyword is an option's name, and `None` stands for one that is not given. A command calls
    this once, with all its files, before it reads anything.
    """
    taken = {_identity(name): "an input of this command" for name in inputs if name}
    for keyword, name in outputs.items():
        if name is None:
            continue
        if name == "-":
            raise InputError(
                f"{option(keyword)} needs the name of a file, since the answer goes to standard "
                "output. For a file that is named -, write ./-"
            )
        if keyword == "plot":
            check_plot(name)
        check_writable(name)
        identity = _identity(str(Path(name).absolute()))
        if identity is not None and identity in taken:
            raise InputError(f"{name} is {taken[identity]}. Give {option(keyword)} another file.")
        if not is_stream(name):
            taken[identity] = f"also the file for {option(keyword)}"


def _identity(name: str) -> Hashable:
    """Give what all names and links of one file share; `None` for a pipe or a device."""
    try:
        status = os.fstat(0) if name == "-" else Path(name).expanduser().stat()
    except (OSError, RuntimeError):  # No such file yet, or no such user's home.
        return os.path.normcase(os.path.realpath(name))
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None
