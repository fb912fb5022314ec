"""A definition in SMT-LIB. Names are numbered, so none of the user's text reaches the solver."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import partial

from vcdim.classes.formula.definition import Definition
from vcdim.classes.formula.program import Program
from vcdim.classes.formula.solver import Real, Root

_FORMS = {
    "/": "(/ 1.0 {0})",
    "max": "(ite (>= {0} {1}) {0} {1})",
    "min": "(ite (<= {0} {1}) {0} {1})",
    ">=": "(>= {0} 0.0)",
    ">": "(> {0} 0.0)",
    "=": "(= {0} 0.0)",
}


def term(value: Real | str) -> str:
    """Write a number; text is the name of an unknown."""
    if isinstance(value, str):
        return value
    if isinstance(value, Root):
        return value.term
    text = f"{Decimal(abs(value.numerator))}.0"
    if value.denominator > 1:
        text = f"(/ {text} {Decimal(value.denominator)}.0)"
    return f"(- {text})" if value < 0 else text


def call(function: str, *groups: Iterable[Real | str]) -> str:
    """Apply a function to the values of all the groups."""
    arguments = " ".join(term(value) for group in groups for value in group)
    return f"({function} {arguments})" if arguments else function


def labelled(parameters: Iterable[Real | str], point: Iterable[Real | str], label: int) -> str:
    """State that the member with these parameters gives the point this label."""
    fact = call("rule", parameters, point)
    return fact if label else f"(not {fact})"


def member_facts(
    parameters: list[str], points: Iterable[Iterable[Real | str]], labels: Iterable[int]
) -> list[str]:
    """State that these parameters are allowed, and give the points these labels."""
    return [call("allowed", parameters), *map(partial(labelled, parameters), points, labels)]


def prelude(definition: Definition) -> str:
    """Define (rule parameters… point…), (allowed parameters…) and (domain point…)."""
    return (
        _function("rule", definition.rule, definition.parameters + definition.coordinates)
        + _function("allowed", definition.allowed, definition.parameters)
        + _function("domain", definition.domain, definition.coordinates)
    )


def script(definition: Definition, facts: Iterable[str], unknowns: Iterable[str]) -> str:
    """Write a whole script that asks whether real values can make the facts true."""
    declarations = "".join(f"(declare-const {name} Real)\n" for name in unknowns)
    assertions = "".join(f"(assert {fact})\n" for fact in facts)
    return f"(set-logic QF_NRA)\n{prelude(definition)}{declarations}{assertions}(check-sat)\n"


def _function(name: str, program: Program | None, arguments: Sequence[str]) -> str:
    numbered = {argument: f"a{i}" for i, argument in enumerate(arguments)}
    body = "true"
    if program:
        bindings = []
        for i, (operation, operands, value, _) in enumerate(program.steps):
            used = [f"s{operand}" for operand in operands]
            if operation in _FORMS:
                text = _FORMS[operation].format(*used)
            else:
                text = call(operation, used) if used else term(numbered.get(value, value))
            bindings.append(f"(let ((s{i} {text})) ")
        body = f"{''.join(bindings)}s{program.result}{')' * len(bindings)}"
    signature = " ".join(f"({argument} Real)" for argument in numbered.values())
    return f"(define-fun {name} ({signature}) Bool {body})\n"
