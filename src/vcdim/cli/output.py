"""Answers on standard output."""

import sys
from collections.abc import Mapping
from typing import Any

from vcdim.core.bounds import Bounds
from vcdim.core.clock import watcher
from vcdim.core.text import json_text

INTERRUPTED = 130  # The exit status after Ctrl-C or SIGTERM.


def say(*lines: object, **options: Any) -> None:
    """Print lines of the answer, leaving out any that is `None`. The options are `print`'s."""
    if watch := watcher.get():
        watch("", None)
    print(*(line for line in lines if line is not None), sep="\n", flush=True, **options)


def warn(message: str) -> None:
    """Tell the user something that is no part of the answer."""
    print(f"vcdim: {message}", file=sys.stderr, flush=True)


def say_json(answer: Mapping[str, Any]) -> None:
    """Print the answer as one line of JSON."""
    say(json_text(answer))


def bounds_json(bounds: Bounds) -> dict[str, Any]:
    """Give the keys that every anytime answer has."""
    keys = attributes(bounds, "lower upper exact witness lower_reason upper_reason ground seconds")
    if hasattr(bounds.witness, "to_json"):  # A tree, a plan or a submatrix.
        keys["witness"] = bounds.witness.to_json()
    return keys


def attributes(result: object, names: str) -> dict[str, Any]:
    """Give some attributes by name, as keys of the JSON. The names are parted by spaces."""
    return {name: getattr(result, name) for name in names.split()}
