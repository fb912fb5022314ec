"""The results of `error_bound` and `sample_size`."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from decimal import ROUND_CEILING, Context, Decimal
from fractions import Fraction

from vcdim.core.bounds import Bounds
from vcdim.core.text import ShownAsText, count_text, counted, exact_text


@dataclass(frozen=True, repr=False)
class _Answer(ShownAsText):
    delta: Fraction
    method: str
    reason: str
    assumption: str
    dimension: Bounds | None
    methods: dict[str, int | float]
    statements: dict[str, str]

    @property
    def break_point(self) -> int | None:
        """The least number of points that is never shattered, if the dimension is known."""
        d = self.dimension
        return int(d.upper) + 1 if d is not None and d.exact and d.upper < math.inf else None

    def _details(self) -> Iterator[str]:
        yield f"  with probability {exact_text(1 - self.delta)}, if {self.assumption}"
        yield f"  {self.reason}"
        if self.dimension is not None:
            after = f"; break point: {self.break_point:,}" if self.break_point else ""
            yield self.dimension.headline + after

    def _table(self, text: Callable[[float], str]) -> Iterator[str]:
        cells = [text(self.methods[key]) for key in self.statements]
        if self.statements:
            yield "The textbooks' bounds:"
        for cell, statement in zip(cells, self.statements.values(), strict=True):
            yield f"  {cell:>{max(map(len, cells))}}  {statement}"


@dataclass(frozen=True, repr=False)
class ErrorBound(_Answer):
    """A bound on the true error of every member that makes `errors` mistakes on `n` examples.

    Attributes
    ----------
    value : float
        The bound, rounded up. It is `vacuous` if it is 1.
    method, reason, assumption : str
        The theorem's key in `methods`, the theorem in words, and how the examples must be drawn.
    methods : dict
        For that theorem and for each textbook bound that applies, its value, which may exceed 1.
    dimension : Bounds or None
        The VC dimension that was used; `break_point` is one more.
    """

    value: float
    n: int
    errors: int

    @property
    def vacuous(self) -> bool:
        """Whether the bound says nothing, since no error exceeds 1."""
        return self.value >= 1

    def __repr__(self) -> str:
        what = "Error on the rest of the pool" if self.method == "pool" else "True error"
        errors, examples = counted(self.errors, "error"), counted(self.n, "example")
        lines = [
            f"{what}: at most {_rate_text(self.value)}",
            f"  for every member with {errors} on {examples}",
            *self._details(),
        ]
        if 1 / 2 <= self.value < 1:
            lines.append("Tossing a coin would do as well as that.")
        return "\n".join([*lines, *self._table(_rate_text)])


@dataclass(frozen=True, repr=False)
class SampleSize(_Answer):
    """A number of examples that suffices for an error of `epsilon`.

    Attributes
    ----------
    value : int or math.inf
        That number, which is also `upper`.
    lower, lower_reason
        A number of examples that no deterministic learner can do without, and its source.
    method, reason, assumption, methods, dimension, break_point
        As in `ErrorBound`, but `methods` gives numbers of examples.
    """

    value: int | float
    epsilon: Fraction
    realizable: bool
    lower: int | float
    lower_reason: str

    @property
    def upper(self) -> int | float:
        """The number that suffices."""
        return self.value

    def __repr__(self) -> str:
        epsilon = exact_text(self.epsilon)
        if self.lower == math.inf:
            return f"Examples that suffice: infinite\n  {self.lower_reason}"
        if self.value == math.inf:
            return f"Examples that suffice: unknown\n  {self.reason}"
        if self.realizable:
            goal = f"every member with no errors on them has an error of at most {epsilon}"
        else:
            goal = f"no member's error exceeds its training error by more than {epsilon}"
        lines = [
            f"Examples that suffice: {count_text(self.value)}",
            f"  so that {goal}",
            *self._details(),
        ]
        if self.lower:
            lines.append(f"No learner can do with fewer than {self.lower:,}: {self.lower_reason}.")
        return "\n".join([*lines, *self._table(count_text)])


def _rate_text(rate: float) -> str:
    """Write four digits, rounded up so that the text is still a bound."""
    shown = f"{Context(4, ROUND_CEILING).create_decimal(Decimal(repr(rate))).normalize():f}"
    return f"{shown} (vacuous)" if rate >= 1 else shown
