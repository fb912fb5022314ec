"""The growth of a formula on the line, from how often its members can change their label."""

from contextlib import suppress
from itertools import pairwise

from vcdim.classes.formula.definition import Definition
from vcdim.classes.formula.smtlib import call, labelled, member_facts, prelude
from vcdim.classes.formula.solver import Session
from vcdim.core.errors import GaveUp

_MOST_RUNS = 16
_SECONDS = 3.0  # For one question. Those that Z3 answers at all take it a few hundredths.


def free_runs(definition: Definition) -> tuple[int, int] | None:
    """Give the most runs of equal labels that a member has, if the first is of 0s, and of 1s.

    There is an answer only if Z3 proves that the runs can end anywhere. The patterns on any points
    are then just the labellings with so few runs.
    """
    if len(definition.coordinates) > 1 or definition.domain:
        return None
    session, parameters = Session(prelude(definition)), definition.unknowns
    with suppress(GaveUp):
        for runs in range(1, _MOST_RUNS + 1):
            if any(_has(session, parameters, first, runs + 1) for first in (0, 1)):
                continue
            firsts = [first for first in (0, 1) if _has(session, parameters, first, runs)]
            if firsts and all(_ends_anywhere(session, parameters, first, runs) for first in firsts):
                return runs - (0 not in firsts), runs - (1 not in firsts)
            break
    return None


def _increasing(count: int) -> tuple[list[str], list[str]]:
    """Name some numbers, and state that they increase."""
    names = [f"x{i}" for i in range(count)]
    return names, [call("<", pair) for pair in pairwise(names)]


def _has(session: Session, parameters: list[str], first: int, runs: int) -> bool:
    """Say whether a member gives alternating labels to that many points."""
    points, facts = _increasing(runs)
    facts += member_facts(parameters, zip(points), [(first + i) % 2 for i in range(runs)])
    return session.solve(facts, points + parameters, _SECONDS) is not None


def _ends_anywhere(session: Session, parameters: list[str], first: int, runs: int) -> bool:
    """Ask for ends of the runs that every member misses, at some point that is no end itself."""
    ends, facts = _increasing(runs - 1)
    differs = labelled(parameters, ["x"], 1 - first)
    for end in ends:
        differs = f"(xor {differs} (> x {end}))"
    apart = " ".join(f"(not (= x {end}))" for end in ends)
    missed = f"(=> {call('allowed', parameters)} (exists ((x Real)) (and true {apart} {differs})))"
    bound = " ".join(f"({name} Real)" for name in parameters)
    facts.append(f"(forall ({bound}) {missed})" if bound else missed)
    return session.solve(facts, ends, _SECONDS, "(or-else nlqsat qsat)") is None
