"""`vcdim verify`: check a certificate."""

from contextlib import suppress
from dataclasses import fields, replace
from functools import partial
from typing import Annotated, Any

from cyclopts import Parameter

import vcdim
from vcdim.cli.common_options import Json, check_outputs, parameter
from vcdim.cli.output import attributes, say, say_json, warn
from vcdim.cli.source import ClassName, Loaded, Source
from vcdim.core.errors import InputError

_KEYS = """about lower upper lower_checked upper_checked proved_upper exact lower_reason
upper_reason checker"""
_lean = partial(parameter, group="The checker proved in Lean")


def run(
    certificate: Annotated[str, Parameter(help="A file from `vcdim dim --certificate`.")],
    name: ClassName = None,
    /,
    *,
    source: Source = Source(),
    time_limit: Annotated[
        float | None, parameter("Seconds for the upper bound: 60, or no limit with Lean.")
    ] = None,
    json: Json = False,
    with_lean: Annotated[bool, _lean("Check a finite class with it; needs Lean.")] = False,
    workers: Annotated[int | None, _lean("Threads to use; every core by default.")] = None,
    save_sets: Annotated[str | None, _lean("Keep the list of sets that it checks.")] = None,
    save_hints: Annotated[str | None, _lean("Keep the hints that it is given.")] = None,
) -> int:
    """Check a certificate against its class, and say which bounds were checked.

    Files are read with the options that the certificate records, unless you give others.
    """
    from vcdim.proofs.checker import VERIFY_SECONDS, verify

    check_outputs([certificate, name, source.pool], save_sets=save_sets, save_hints=save_hints)
    if time_limit is None and not with_lean:
        time_limit = VERIFY_SECONDS
    claims = vcdim.Certificate.load(certificate)
    H, pool, reading = _load(source, name, claims)
    try:
        verdict = verify(
            claims,
            H,
            pool,
            time_limit=time_limit,
            with_lean=with_lean,
            workers=workers,
            save_sets=save_sets,
            save_hints=save_hints,
        )
    except vcdim.Rejected as error:
        if json:
            say_json({"read": reading, "rejected": True, "reason": str(error)})
        warn(f"{certificate} is rejected: {error}")
        return 1
    if json:
        say_json({"read": reading, "rejected": False} | attributes(verdict, _KEYS))
    else:
        say(*reading, verdict)
    return 0


def _load(source: Source, name: str | None, claims: "vcdim.Certificate") -> Loaded:
    """Read the files as the certificate says, if the user says nothing and they can be."""
    recorded = claims.reading_options()
    if source.formula is not None:  # The fingerprint catches a slip, so no name need be refused.
        source = replace(source, any_names=True)
    if "closed" in recorded:
        recorded["open"] = not recorded.pop("closed")
    naming = ("pool", "formula", "point", "where_parameters", "where_point", "any_names")
    own: dict[str, Any] = {f.name: f.default for f in fields(source) if f.name not in naming}
    if recorded and replace(source, **own) == source:
        as_recorded = replace(source, **recorded)
        if "-" in (name, source.pool):  # A pipe allows one try.
            return as_recorded.load(name)
        with suppress(InputError):
            return as_recorded.load(name)
    return source.load(name)
