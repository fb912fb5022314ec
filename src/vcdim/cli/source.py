"""The options, shared by every command, that say which class and which pool are meant."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, NamedTuple

from cyclopts import Parameter

from vcdim.cli.common_options import flag
from vcdim.core.errors import InputError
from vcdim.core.text import names_text

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from vcdim.classes.protocol import HypothesisClass
    from vcdim.core.pool import Pool
    from vcdim.io.formats.graph6 import SmallGraphs
    from vcdim.io.label_files import LabelsRead
    from vcdim.io.pools import PoolFile

ClassName = Annotated[
    str | None,
    Parameter(name="CLASS", help="A file, - for standard input, or a built-in class's name."),
]

_TABLE_OPTIONS = [
    "header",
    "footer",
    "row_names",
    "columns",
    "drop_missing",
    "separator",
    "decimal",
    "encoding",
    "sheet",
]
_CLASS_OPTIONS = [
    "kind",
    "open",
    "directed",
    "radius",
    "transpose",
    "threshold",
    "blank_lines",
    "exact_names",
]


class Loaded(NamedTuple):
    """A class, the pool if one was given, and lines that say how each was read."""

    hypotheses: "HypothesisClass"
    pool: "Pool | None"
    reading: tuple[str, ...]


def _file(text: str, **more: Any) -> Parameter:
    return Parameter(help=text, group="Reading files", show_default=False, **more)


def _class(text: str, **more: Any) -> Parameter:
    return Parameter(help=text, group="Class and pool", show_default=False, **more)


@Parameter(name="*")
@dataclass(frozen=True)
class Source:
    pool: Annotated[
        str | None,
        _class("A table with a point in each row.", allow_leading_hyphen=True),
    ] = None
    columns: Annotated[
        str | None,
        _class("The pool's columns, as names or indices from 0: A,B. With no pool, the class's."),
    ] = None
    formula: Annotated[
        str | None,
        _class('A class of your own, such as "a <= x <= b".', allow_leading_hyphen=True),
    ] = None
    point: Annotated[str | None, _class("The formula's coordinates, such as x,y.")] = None
    where_parameters: Annotated[
        str | None, _class("A condition on the formula's parameters.", allow_leading_hyphen=True)
    ] = None
    where_point: Annotated[
        str | None, _class("A condition on the formula's points.", allow_leading_hyphen=True)
    ] = None
    any_names: Annotated[
        bool, _class("Take names such as by or pi for the formula's parameters.", negative="")
    ] = False
    kind: Annotated[
        Literal["graph", "adjacency", "matrix", "sets", "pairs"] | None,
        _file("What the file holds, if its extension does not say.", name="--as"),
    ] = None
    open: Annotated[bool, _file("Leave each vertex out of its neighbourhood.", negative="")] = False
    directed: Annotated[
        bool | None,
        _file("Take out-neighbourhoods, or ignore directions.", negative="--undirected"),
    ] = None
    radius: Annotated[
        str | None, _file("Take a graph's balls of this radius, or of `all` radii.")
    ] = None
    itemsets: Annotated[
        bool, _file("Take each set for a basket, and the class of its itemsets.", negative="")
    ] = False
    transpose: Annotated[bool, _file("Exchange hypotheses and points.", negative="")] = False
    header: Annotated[bool | None, _file("Whether the first row holds names.")] = None
    footer: Annotated[bool | None, _file("Whether the last row sums up the others.")] = None
    row_names: Annotated[bool | None, _file("Whether the first column holds names.")] = None
    threshold: Annotated[
        str | None, _file("Read scores: 1 above this number, or wherever they are `nonzero`.")
    ] = None
    drop_missing: Annotated[bool, _file("Leave out rows with missing cells.", negative="")] = False
    exact_names: Annotated[
        bool, _file("Take names as written, though they look like slips.", negative="")
    ] = False
    blank_lines: Annotated[
        Literal["skip", "empty"] | None, _file("What a blank line in a set file means.")
    ] = None
    separator: Annotated[str | None, _file("The text between cells, or `tab`.")] = None
    decimal: Annotated[
        Literal[".", ","] | None, _file("The decimal mark: a point or a comma.", show_choices=False)
    ] = None
    encoding: Annotated[str | None, _file("The text's encoding, such as cp1251.")] = None
    sheet: Annotated[
        str | None,
        _file("A workbook's sheet, or an .npz or .mat file's array.", name=["--sheet", "--array"]),
    ] = None

    def load(self, name: str | None, labels: str | None = None) -> Loaded:
        """Read one class and its pool. The column `labels`, if the pool has it, is left out."""
        if not self._is_file(name):
            return self._defined(name, labels)
        from vcdim.io.options import Options
        from vcdim.io.read import read, read_labelled
        from vcdim.io.source_file import is_file

        assert name is not None
        if labels and self.pool is None and not is_file(labels):
            hypotheses, row = read_labelled(name, labels, Options(**self._class_options()))
            self._label_rows[labels] = name, row
            return self._with_pool(hypotheses, None)
        return self._with_pool(read(name, **self._class_options()), labels)

    def load_all(self, names: list[str]) -> Iterator[Loaded]:
        """Read every class of every file."""
        if names.count("-") > 1:
            raise InputError("standard input can be read only once. Give - once.")
        if not names:
            yield self.load(None)
        for name in names:
            if not self._is_file(name):
                yield self._defined(name, None)
                continue
            from vcdim.io.read import read_all

            for hypotheses in read_all(name, **self._class_options()):
                yield self._with_pool(hypotheses, None)

    def load_in_batches(self, names: list[str]) -> "Iterator[Loaded | SmallGraphs]":
        """`load_all`, but long runs of small graphs stay together."""
        if (
            self.pool is not None
            or self.itemsets
            or not names
            or names.count("-") > 1
            or not all(map(self._is_file, names))
        ):
            yield from self.load_all(names)
            return
        from vcdim.io.formats.graph6 import SmallGraphs
        from vcdim.io.options import Options
        from vcdim.io.read import read_in_batches

        for name in names:
            for found in read_in_batches(name, Options(**self._class_options())):
                yield found if isinstance(found, SmallGraphs) else self._with_pool(found, None)

    def labelling(
        self, labels: str, positive: str | None = None, count: int | None = None
    ) -> "LabelsRead":
        """Give the labels of the points that `load` gave; without a pool, `count` of them."""
        from vcdim.io.label_files import class_labels, label_file
        from vcdim.io.options import Options

        if self.pool is not None:
            return self._pool_file(labels).labelling(positive)
        if labels in self._label_rows:
            return class_labels(*self._label_rows.pop(labels), positive)
        return label_file(labels, Options(encoding=self.encoding), positive, count)

    def _is_file(self, name: str | None) -> bool:
        """Tell a file from a built-in class; write ./NAME for a file that has such a name."""
        from vcdim.classes.catalog import hint, is_name

        if (name is None) == (self.formula is None):
            raise InputError("give one class: a file, a built-in class's name, or --formula.")
        if self.formula is None and (self.point or self.where_parameters or self.where_point):
            raise InputError("--point, --where-parameters and --where-point need --formula.")
        if name == "-" and self.pool == "-":
            raise InputError("standard input cannot be both the class and the pool.")
        if name is None or is_name(name):
            return False
        if name != "-" and set(name).isdisjoint("./\\") and not Path(name[:200]).exists():
            raise InputError(f"{name!r} is neither a file nor a built-in class. {hint(name)}")
        return True

    def _defined(self, name: str | None, labels: str | None) -> Loaded:
        """Load a built-in class or a formula."""
        from vcdim.classes.catalog import named

        idle = _CLASS_OPTIONS + _TABLE_OPTIONS if self.pool is None else _CLASS_OPTIONS
        for field in fields(self):
            if field.name in [*idle, "itemsets"] and getattr(self, field.name) != field.default:
                raise InputError(f"{flag(field.name)} has no file to act on here. Leave it out.")
        table = None if self.pool is None else self._pool_file(labels)
        hypotheses: HypothesisClass
        reading: tuple[str, ...] = ()
        if name is None:
            from vcdim.classes.formula.formula import Formula

            hypotheses = Formula(
                self.formula or "",
                point=self.point,
                parameters=self.where_parameters,
                domain=self.where_point,
                any_names=self.any_names,
            )
            reading = (
                f"Read the formula with coordinates {names_text(hypotheses.coordinates)} and "
                f"parameters {names_text(hypotheses.parameter_names) or 'none'}.",
            )
        else:
            hypotheses = named(name, len(table.positions) if table else None)
        if table is None:
            return Loaded(hypotheses, None, reading)
        pool = table.pool(hypotheses)
        return Loaded(hypotheses, pool, (*reading, str(pool.origin)))

    def _with_pool(self, hypotheses: "HypothesisClass", labels: str | None) -> Loaded:
        reading: tuple[str, ...] = (str(hypotheses.origin),)
        if self.itemsets:
            from vcdim.classes.itemsets import Itemsets

            hypotheses = Itemsets(hypotheses)
            reading += ("Took these as baskets: the points of the class of their itemsets.",)
        if self.pool is None:
            return Loaded(hypotheses, None, reading)
        pool = self._pool_file(labels, hypotheses.domain).pool(hypotheses)
        return Loaded(hypotheses, pool, (*reading, str(pool.origin)))

    def _table_options(self) -> dict[str, Any]:
        options = {name: getattr(self, name) for name in _TABLE_OPTIONS}
        return options | {"separator": "\t" if self.separator in ("tab", "\\t") else self.separator}

    def _class_options(self) -> dict[str, Any]:
        options = self._table_options() | {name: getattr(self, name) for name in _CLASS_OPTIONS}
        options["closed"] = not options.pop("open")
        if self.pool is not None:
            options["columns"] = None
        with suppress(TypeError, ValueError):  # The library refuses what is no number.
            options["threshold"] = float(options["threshold"])
        with suppress(TypeError, ValueError):
            options["radius"] = int(options["radius"])
        return options

    @cached_property
    def _label_rows(self) -> "dict[str, tuple[str, NDArray[np.bool_]]]":
        """Labels that came in the class's own file."""
        return {}

    @cached_property
    def _pool_files(self) -> "dict[str | None, PoolFile]":
        """A pool is read once, as it may come through a pipe."""
        return {}

    def _pool_file(self, labels: str | None, domain: "Pool | None" = None) -> "PoolFile":
        from vcdim.io.options import Options
        from vcdim.io.pools import PoolFile

        assert self.pool is not None
        if labels not in self._pool_files:
            # Beside a class's file, the options for tables are about that file.
            options = self._table_options() if domain is None else {"columns": self.columns}
            self._pool_files[labels] = PoolFile(self.pool, Options(**options), labels, domain)
        return self._pool_files[labels]
