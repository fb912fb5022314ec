"""Checks of plain arguments, and their names in messages."""

from collections.abc import Callable
from contextvars import ContextVar
from numbers import Integral

from vcdim.core.errors import InputError


def _as_keyword(keyword: str, value: object) -> str:
    return f"{keyword}=" if value is ... else f"{keyword}={value!r}"


# The command line sets this to a function that gives its flags.
spelling: ContextVar[Callable[[str, object], str]] = ContextVar("spelling", default=_as_keyword)


def option(keyword: str, value: object = ...) -> str:
    """Name an option as the user would type it: `kind='graph'` in Python, or `--as graph`."""
    return spelling.get()(keyword, value)


def learner_name(name: str, on_command_line: str) -> str:
    """Name a learner as the user would ask for it: as a class, or as the value of an option."""
    in_python = spelling.get() is _as_keyword
    return f"`vcdim.{name}`" if in_python else option("learner", on_command_line)


def whole(value: object, name: str, least: int = 0) -> int:
    """Check that an argument is a whole number, at least `least`."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise InputError(f"{name} must be a whole number from {least}, but it is {value!r}.")
    return int(value)
