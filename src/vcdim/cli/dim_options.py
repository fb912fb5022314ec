"""The options of `vcdim dim`, and which of them go together."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated

from cyclopts import Parameter

from vcdim.cli.common_options import Json, Plot, TimeLimit, Workers, parameter, refuse_idle
from vcdim.cli.output import attributes

_question = partial(parameter, group="Other questions", allow_leading_hyphen=True)
_known = partial(parameter, group="What you know", allow_leading_hyphen=True)
_evidence = partial(parameter, group="Evidence")
_many = partial(parameter, group="Several classes")
_long = partial(parameter, group="Long searches")


@Parameter(name="*")
@dataclass(frozen=True)
class DimOptions:
    json: Json = False
    time_limit: TimeLimit = None
    workers: Workers = None
    plot: Plot = None
    littlestone: Annotated[bool, _question("Find the Littlestone dimension.")] = False
    at_least: Annotated[int | None, _question("Only ask whether it is at least this.")] = None
    containing: Annotated[
        list[str] | None, _question("A point that the set must hold; repeat for more.")
    ] = None
    symmetries: Annotated[str | None, _known("A JSON list of symmetries, to check and use.")] = None
    start: Annotated[
        list[str] | None, _known("A point of a shattered set to start from; repeat for more.")
    ] = None
    at_most: Annotated[int | None, _known("An upper bound, which is taken on trust.")] = None
    summary: Annotated[bool, _many("Count them by dimension, with an example of each.")] = False
    only_at_least: Annotated[int | None, _many("Print only those of at least this dimension.")] = (
        None
    )
    certificate: Annotated[str | None, _evidence("Write a file for `vcdim verify`.")] = None
    lean: Annotated[str | None, _evidence("Write the result to a file, as a Lean theorem.")] = None
    smt: Annotated[str | None, _evidence("Write the question that Z3 refuted, as SMT-LIB.")] = None
    checkpoint: Annotated[str | None, _long("Keep the search in this file, and resume it.")] = None
    scheduler: Annotated[str | None, _long("The address of a Dask scheduler to search on.")] = None

    def __post_init__(self) -> None:
        if self.littlestone:
            search = attributes(self, "at_least containing scheduler symmetries start at_most")
            refuse_idle("with --littlestone", **self.outputs, **search)
        if self.containing:
            refuse_idle("with --containing", **attributes(self, "certificate lean smt"))

    @property
    def outputs(self) -> dict[str, str | None]:
        """The files to write, by their options. Each is about one class."""
        return attributes(self, "certificate lean smt checkpoint plot")

    @property
    def plain(self) -> bool:
        """Whether the question is just the VC dimension, which a scan answers in batches."""
        harmless = "json time_limit workers at_least summary only_at_least"
        return self == DimOptions(**attributes(self, harmless))
