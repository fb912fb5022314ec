"""A formula's VC dimension: theorems first, then sampling and Z3 by turns, ever longer."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import count

from vcdim.classes.builtin.rules import as_points
from vcdim.classes.formula.definition import Definition
from vcdim.classes.formula.fitting import Assignment, Fitter
from vcdim.classes.formula.order_types import ThresholdRule
from vcdim.classes.formula.parts import find_parts
from vcdim.classes.formula.refuting import Members, Refuter, complete
from vcdim.classes.formula.sampling import STARTS, Sampler, Start
from vcdim.classes.formula.shape import Shape
from vcdim.classes.formula.twins import Twin
from vcdim.classes.labellings import MOST_REMEMBERED, Memory, labellings
from vcdim.classes.protocol import DEFAULT_TIME_LIMIT, Theorem
from vcdim.core.bounds import Bounds, Steps, with_upper, with_witness
from vcdim.core.clock import limited, off_clock, share, tick
from vcdim.core.errors import GaveUp, OutOfTime, TooLarge
from vcdim.core.numbers import Point

_FIRST_SECONDS = 1.0
_FIRST_PATIENCE = 8
_FEW_THRESHOLDS = 3  # On a line, Z3 settles so few before the kernels could be loaded.


class FormulaSearch:
    """`memory` is given each shattered set before the bounds that rest on it are yielded."""

    def __init__(
        self,
        definition: Definition,
        memory: Memory,
        theorem: Theorem,
        twin: Twin | None,
        rule: ThresholdRule | None,
    ) -> None:
        self._twin, self._rule = twin, rule
        self._definition, self._memory = definition, memory
        self._fitter, self._sampler = Fitter(definition), Sampler(definition)
        self._refuters: dict[int, Refuter] = {}
        self._starts = list(STARTS)  # The last that led to a shattered set comes first.
        upper, reason, _ = theorem
        self._bounds = Bounds("VC dimension", -1, upper, (), "", reason, "theorem")

    def steps(self) -> Steps:
        """Yield ever better bounds, until they meet or a witness would be too large.

        They start from all that earlier calls have proved.
        """
        definition = self._definition
        zeros = (0,) * len(definition.parameters)
        if self._bounds.lower < 0 and definition.allows(zeros):
            self._found([], {(): Assignment(definition, zeros)}, "")
        yield self._bounds
        if self._twin and not self._bounds.exact:
            self._from_twin(self._twin)
            yield self._bounds
        if self._rule and not self._bounds.exact:
            with suppress(GaveUp):
                yield from self._by_order_types(self._rule)
            self._rule = None
        while (size := int(self._bounds.lower) + 1) <= min(self._bounds.upper, MOST_REMEMBERED):
            for attempt in self._tries(size):
                attempt()
                yield self._bounds
                tick(self._bounds.headline)
                if self._bounds.lower >= size or self._bounds.exact:
                    break

    def _from_twin(self, twin: Twin) -> None:
        if rows := twin.shattered(self._definition.contains):
            is_plain = twin.same or twin.features == twin.shape.axes
            where = "" if is_plain else "on features of the point, "
            title = twin.model.title
            name = title[0].lower() + title[1:]
            how = "the complements of " if twin.flipped else ""
            reason = f"{where}its members are {how}{name}, which shatter these points"
            self._bounds = with_witness(self._bounds, as_points(rows), reason)

    def _by_order_types(self, rule: ThresholdRule) -> Steps:
        if not any(rule.axes) and len(rule.axes) <= _FEW_THRESHOLDS:
            return
        with off_clock:  # It brings the kernels.
            from vcdim.search.order_types.order_search import order_type_steps

        for found in order_type_steps(rule.circuit, self._bounds, MOST_REMEMBERED):
            if found.lower > self._bounds.lower:
                rows, members = rule.rows(found.witness), rule.members(found.witness)
                missed = complete(self._fitter, rows, members, share(default=DEFAULT_TIME_LIMIT))
                assert missed is None, "Z3 refutes a labelling that the order types have"
                self._found(rows, members, "a search over order types")
            self._bounds = with_upper(self._bounds, found.upper, found.upper_reason, found.ground)
            yield self._bounds

    def _tries(self, size: int) -> Iterator[Callable[[], None]]:
        """Yield ever longer tries to settle whether `size` points are shattered."""
        for attempt in count():
            effort = 2 ** min(attempt, 20)
            seconds, patience = _FIRST_SECONDS * effort**0.5, _FIRST_PATIENCE * effort
            if attempt:  # Most formulas are settled before this loads the kernels.
                yield partial(self._search_pool, size, attempt, patience, seconds)
            for start in self._starts.copy():
                for grid in (2 * attempt, 2 * attempt + 1) if start == "random" else (attempt,):
                    yield partial(self._sample, size, start, grid, patience, seconds / 4)
            yield partial(self._refute, size, seconds)
            larger = size + 2 ** (attempt % 3)  # More points are often easier to refute.
            if attempt and larger <= min(self._bounds.upper, MOST_REMEMBERED):
                yield partial(self._refute, larger, seconds / 2)

    def _search_pool(self, size: int, seed: int, patience: int, seconds: float) -> None:
        """Let the finite search choose the points, where the patterns on a pool can be listed."""
        rows = None
        if parts := find_parts(Shape(self._definition)):
            with suppress(OutOfTime, TooLarge), limited(2 * seconds):
                rows = parts.shattered(self._definition, size, seed)
        if rows:
            self._sample(size, rows, 0, 2 * patience, seconds)

    def _sample(self, size: int, start: Start, grid: int, patience: int, seconds: float) -> None:
        proposal = self._sampler.propose(size, start, grid, patience)
        if proposal is None or not all(map(self._definition.contains, proposal.points)):
            return
        # Z3 finds members that are too rare to meet, such as those of an equation.
        members = Members()
        with suppress(GaveUp):
            unmet = [labels for labels in labellings(size) if labels not in proposal.members]
            if complete(self._fitter, proposal.points, members, seconds, unmet) is not None:
                return
            for labels, values in proposal.members.items():
                tick()
                member = Assignment(self._definition, values)
                if member.confirms(proposal.points, labels):
                    members[labels] = member
            if complete(self._fitter, proposal.points, members, seconds) is None:
                self._found(proposal.points, members, "sampling")
                self._starts.sort(key=lambda other: other != start)

    def _refute(self, size: int, seconds: float) -> None:
        refuter = self._refuters.setdefault(size, Refuter(self._fitter, size))
        with suppress(GaveUp):
            answer = refuter.settle(seconds)
            if isinstance(answer, str):
                bounds = with_upper(self._bounds, size - 1, answer, "solver")
                self._bounds = replace(bounds, forbidden=refuter.forbidden)
            else:
                self._found(*answer, "Z3")

    def _found(self, rows: list[Point], members: Members, finder: str) -> None:
        points = as_points(rows)
        if not points:
            reason = "the class has a member, so it shatters the empty set"
        elif all(member.rational for member in members.values()):
            reason = (
                f"{finder} found these points, and rational parameters for each of their "
                f"{len(members):,} labellings"
            )
        else:
            reason = (
                f"{finder} found these points and a member for each of their {len(members):,} "
                "labellings; some have irrational parameters, which Z3 checks as algebraic numbers"
            )
        self._memory.keep(rows, members)
        self._bounds = with_witness(self._bounds, points, reason)
