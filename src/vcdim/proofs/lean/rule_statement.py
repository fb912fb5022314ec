"""Built-in classes and formulas in Lean, over the rational numbers."""

from collections.abc import Callable, Sequence
from typing import Any

from vcdim.core.errors import InputError, TooLarge
from vcdim.core.pool import Pool
from vcdim.proofs.evidence import members_for, parameters_of
from vcdim.proofs.lean.literals import Statement, listing, lower_bound, number, vector

# In steps of the kernel's arithmetic. Each takes about 3 ms, and 170 kB until its theorem ends.
MOST_STEPS = 250_000
MOST_STEPS_AT_ONCE = 10_000
_STEPS_IN_A_PART = 2500

_IN_PARTS = (
    "/-- The members are checked a part at a time, so that the kernel can free its memory. -/\n"
    "theorem in_parts {P Q : Type} {g : P → Q} {a b : List P} {l : List Q} (n : Nat)\n"
    "    (ha : a.map g = l.take n) (hb : b.map g = l.drop n) : (a.append b).map g = l := by\n"
    "  rw [List.append_eq, List.map_append, ha, hb, List.take_append_drop]\n\n"
)

ALL_FUNCTIONS = Statement(
    "any number of distinct points are shattered",
    "the class of all functions, with the points numbered from 0",
    "theorem lower_bound (n : Nat) : HasVCDimGE (allFunctions Nat) n :=\n"
    "  ⟨List.range n, shatters_allFunctions List.nodup_range, List.length_range⟩\n\n"
    "#print axioms lower_bound\n",
)


def _pairs(p: Sequence[str]) -> list[str]:
    return [f"({a}, {b})" for a, b in zip(p[::2], p[1::2], strict=True)]


def _vector_and_last(p: Sequence[str]) -> str:
    return f"({vector(p[:-1])}, {p[-1]})"


def _stump(p: Sequence[str]) -> str:
    return f"({p[0]}, {p[1]}, {str(p[2] == '1').lower()})"


# For each class in `Defs.lean`: its arguments, the type of a member's parameters, and their form.
_CLASSES: dict[str | None, tuple[str, str, Callable[[Sequence[str]], str]]] = {
    "thresholds": ("", "Rat", lambda p: p[0]),
    "intervals": ("", "Rat × Rat", lambda p: _pairs(p)[0]),
    "intervalUnions": ("{H.k}", "Fin {H.k} → Rat × Rat", lambda p: vector(_pairs(p))),
    "rectangles": ("{H.d}", "{X} × {X}", lambda p: f"({vector(p[::2])}, {vector(p[1::2])})"),
    "stumps": ("{H.d}", "Fin {H.d} × Rat × Bool", _stump),
    "homogeneousHalfspaces": ("{H.d}", "{X}", vector),
    "halfspaces": ("{H.d}", "{X} × Rat", _vector_and_last),
    "balls": ("{H.d}", "{X} × Rat", _vector_and_last),
    "polynomialThresholds": ("{H.d} {H.degree}", "List Rat", listing),
}
_ON_THE_LINE = ("thresholds", "intervals", "intervalUnions")

# The steps of a parsed formula. The inverse of 0 is 0 in both languages.
_STEPS = {
    "+": "{} + {}",
    "-": "-{}",
    "*": "{} * {}",
    "/": "{}⁻¹",
    "max": "max {} {}",
    "min": "min {} {}",
    ">=": "decide (0 ≤ {})",
    ">": "decide (0 < {})",
    "=": "decide ({} = 0)",
    "not": "!{}",
    "and": "{} && {}",
    "or": "{} || {}",
}


def rule_statement(H: Any, pool: Pool | None, witness: Any) -> Statement:
    """State the lower bound for a class whose members are given by parameters."""
    name = H.lean_name
    if name != "formula" and name not in _CLASSES:
        raise InputError(
            f"{H!r} has no definition in Lean. Export `vcdim.restrict(H, pool)`, a finite class."
        )
    part = _members_in_a_part(H, witness)
    members = [list(map(number, parameters_of(member))) for member in members_for(H, witness)]
    rows = [list(map(number, row)) for row in witness.rows()]
    if name in _ON_THE_LINE:
        kind, points = "Rat", [row[0] for row in rows]
    else:
        kind, points = f"(Point Rat {H.d})", list(map(vector, rows))
    source = f"def points : List {kind} := {listing(points)}\n\n"
    if name == "formula":
        definition, proof = _formula(H.definition, kind, members, part)
    else:
        arguments, parameters, write = _CLASSES[name]
        listed, gives = _in_halves(list(map(write, members)), part)
        term = f"{name} Rat {arguments.format(H=H)}".rstrip()
        definition = (
            f"def H : Class {kind} := {term}\n\n"
            f"noncomputable def members : List ({parameters.format(H=H, X=kind)}) := {listed}\n\n"
        )
        proof = f"shatters_ofFamily members {gives}"
    holds = "the whole class over the rational numbers, which is a part of the class over the reals"
    return Statement(
        f"the VC dimension is at least {len(witness)}; it proves no upper bound",
        holds if pool is None else f"{holds}; and of the pool, only the shattered points",
        source + definition + _IN_PARTS + lower_bound(len(witness), proof),
    )


def _members_in_a_part(H: Any, witness: Pool) -> int:
    """Say how many members one theorem can check, or refuse a file that would not check."""
    first = members_for(H, witness.take([]))[0]
    terms = (
        len(H.definition.rule.steps) // 2 if H.lean_name == "formula" else len(parameters_of(first))
    )
    steps = max(
        len(witness) * terms * (30 + H.d) // 30, 1
    )  # Finding a coordinate takes d/30 steps.
    if steps > MOST_STEPS_AT_ONCE or steps << len(witness) > MOST_STEPS:
        raise TooLarge(
            f"Lean's kernel would need about {steps << len(witness):,} steps, {steps:,} of them at "
            f"once, past the limits of {MOST_STEPS:,} and {MOST_STEPS_AT_ONCE:,}. Write a "
            "certificate instead, or export the finite class `vcdim.restrict(H, witness)`."
        )
    return max(_STEPS_IN_A_PART // steps, 1)


def _in_halves(members: list[str], part: int) -> tuple[str, str]:
    """Write the members, and the proof that they give all the labellings in order."""
    if len(members) <= part:
        return listing(members), "(by decide +kernel)"
    middle = len(members) // 2
    early, first = _in_halves(members[:middle], part)
    late, second = _in_halves(members[middle:], part)
    return f"(List.append {early}\n  {late})", f"(in_parts {middle} {first}\n    {second})"


def _formula(formula: Any, kind: str, members: list[list[str]], part: int) -> tuple[str, str]:
    """Define a formula's class, and give the proof that it shatters the points."""
    names = {name: f"θ {i}" for i, name in enumerate(formula.parameters)}
    names |= {name: f"x {i}" for i, name in enumerate(formula.coordinates)}
    parameters = f"(Point Rat {len(formula.parameters)})"
    listed, gives = _in_halves(list(map(vector, members)), part)
    definition = (
        "/-- The formula, with its parameters `θ` in the order in which they first occur. -/\n"
        f"def rule (θ : {parameters}) (x : {kind}) : Bool :=\n{_program(formula.rule, names)}\n"
        f"def allowed (θ : {parameters}) : Bool :=\n{_program(formula.allowed, names)}\n"
        f"def domain (x : {kind}) : Bool :=\n{_program(formula.domain, names)}\n"
        f"def H : Class {kind} := fun h => ∃ θ, allowed θ ∧ rule θ = h\n\n"
        f"def members : List {parameters} := {listed}\n\n"
        "theorem points_in_domain : ∀ x ∈ points, domain x := by decide +kernel\n\n"
        "theorem members_allowed : ∀ θ ∈ members, allowed θ := by decide +kernel\n\n"
    )
    proof = (
        "shatters_of_members rule members (fun θ hθ => ⟨θ, members_allowed θ hθ, rfl⟩)\n"
        f"    {gives}"
    )
    return definition, proof


def _program(program: Any, names: dict[str, str]) -> str:
    if program is None:
        return "  true\n"
    lines = []
    for at, (operation, operands, value, _) in enumerate(program.steps):
        if operation == "name":
            term = names[value]
        elif operation == "number":
            term = f"({number(value)} : Rat)"
        else:
            term = _STEPS[operation].format(*(f"s{operand}" for operand in operands))
        lines.append(f"  let s{at} := {term}\n")
    return "".join(lines) + f"  s{program.result}\n"
