"""Unions, intersections and complements of classes that are not finite.

Built-in classes and formulas join into one formula, which every argument about formulas then sees.
Any other classes join through their `fit`.
"""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from vcdim.classes.builtin.rules import coordinate_names
from vcdim.classes.formula.composing import Texts, joined, texts_of
from vcdim.classes.formula.formula import Formula
from vcdim.classes.joining import join_all
from vcdim.classes.protocol import HypothesisClass, Member, Parametric, Theorem
from vcdim.core.arrays import Bools
from vcdim.core.binomials import binomial_sum
from vcdim.core.bounds import Steps, until, with_upper
from vcdim.core.clock import tick
from vcdim.core.coordinates import CoordinatePool
from vcdim.core.errors import GaveUp, InputError, MissingExtra, TooLarge
from vcdim.core.labels import Labelling
from vcdim.core.numbers import Exact
from vcdim.core.pool import Pool
from vcdim.patterns.bit_matrix import BitMatrix
from vcdim.patterns.flipped import Flipped
from vcdim.patterns.listing import list_rows
from vcdim.patterns.version_space import VersionSpace
from vcdim.search.pools.point_search import trial_dimension

_WORDS = {"unions": "or", "intersections": "and"}
# What exchanging 0 and 1 leaves as it is.
_KEPT = """complete d domain coordinates default_time_limit most_members every_function pool
largest_shattered search_pool dimension_steps known_growth most_patterns search_growth"""


def complement_of(H: HypothesisClass) -> HypothesisClass:
    """Make the class of the complements."""
    if isinstance(H, Complement):
        return H.inner
    if isinstance(H, Formula) and H.built_in:
        with suppress(TooLarge):
            return Formula(f"not ({H.text})", H.coordinates, *H.conditions, any_names=True)
    return Complement(H)


def join_of(name: str, parts: Sequence[HypothesisClass]) -> HypothesisClass:
    """Make the "unions" or the "intersections" of one member of each part."""
    if len({part.d for part in parts} - {None}) > 1:
        raise InputError(
            f"the two classes must have the same points, but {parts[0].title} has "
            f"{parts[0].d} coordinates and {parts[1].title} has {parts[1].d}."
        )
    if len(parts) == 1:
        return parts[0]
    general = Joined(name, parts)
    if general.d is None:
        return general
    point = general.coordinates or coordinate_names(general.d)
    # The prefixes differ from the start of every coordinate's name, so no names collide.
    letter = "h" * (1 + max(len(x) - len(x.lstrip("h")) for x in point))
    texts = [_texts(part, point, f"{letter}{i}_") for i, part in enumerate(parts, 1)]
    if all(texts):
        with suppress(TooLarge, MissingExtra):
            return JoinedFormula(joined(_WORDS[name], list(filter(None, texts))), point, general)
    return general


def _texts(H: HypothesisClass, point: Sequence[str], prefix: str) -> Texts | None:
    if isinstance(H, Complement):
        texts = texts_of(H.inner, point, prefix)
        return texts and texts._replace(rule=f"not ({texts.rule})")
    return texts_of(H, point, prefix)


@dataclass(frozen=True, repr=False)
class Opposite(Parametric):
    """Gives 1 where another member gives 0."""

    inner: Member

    def __call__(self, point: Any) -> int:
        return 1 - self.inner(point)

    def __repr__(self) -> str:
        return f"not ({self.inner!r})"


class Complement(HypothesisClass):
    """A class with 0 and 1 exchanged. It keeps the other's dimension, growth and short cuts."""

    def __init__(self, inner: HypothesisClass) -> None:
        self.inner = inner
        for name in _KEPT.split():
            setattr(self, name, getattr(inner, name))

    def fit_pool(self, pool: Any, labels: Bools) -> Member | None:
        if member := self.memory.recall(pool, labels.astype(int).tolist()):
            return member
        member = self.inner.fit_pool(pool, ~labels)
        return None if member is None else Opposite(member)

    def member(self, parameters: Sequence[Exact]) -> Member:
        return Opposite(self.inner.member(parameters))

    def fast_version_space(self, pool: Any) -> VersionSpace | None:
        space = self.inner.fast_version_space(pool)
        return None if space is None else Flipped(space)

    def missing_labelling(self, pool: Any) -> Labelling | None:
        missing = self.inner.missing_labelling(pool)
        return missing and tuple(1 - label for label in missing)

    def theorem(self) -> Theorem | None:
        return _trusted_theorem(self.inner)

    def __repr__(self) -> str:
        return f"complement({self.inner!r})"


def _trusted_theorem(H: HypothesisClass) -> Theorem | None:
    """The checker of certificates would not believe a user's class, so neither may its wrapper."""
    return H.theorem() if H.built_in else None


@dataclass(frozen=True, repr=False)
class Join(Member):
    """The union, or the intersection, of some members."""

    name: str
    members: tuple[Member, ...]

    def __call__(self, point: Any) -> int:
        join = any if self.name == "unions" else all
        return int(join(member(point) for member in self.members))

    def __repr__(self) -> str:
        return f" {_WORDS[self.name]} ".join(f"({member!r})" for member in self.members)


class Joined(HypothesisClass):
    """The unions, or the intersections, of one member of each of the `parts`."""

    def __init__(self, name: str, parts: Sequence[HypothesisClass]) -> None:
        self._name, self._parts = name, list(parts)
        # The part that says most about the points reads them.
        self._reader = max(parts, key=lambda H: (H.domain is not None, H.d is not None))
        self.d, self.domain = self._reader.d, self._reader.domain
        self.coordinates = next((H.coordinates for H in parts if H.coordinates), None)
        self.complete = all(part.complete for part in parts)

    def pool(self, points: Any) -> Pool:
        pool = self._reader.pool(points)
        self._pools(pool)
        return pool

    def _pools(self, pool: Pool) -> list[Pool]:
        """Give the points as each part takes them."""
        distinct = {id(part): part for part in self._parts}
        pools = {key: part.pool(pool) for key, part in distinct.items()}
        return [pools[id(part)] for part in self._parts]

    def fit_pool(self, pool: Any, labels: Bools) -> Member | None:
        """In a union, every part must leave out the 0s, and some part must hold each 1.

        So take a 1 that the members in hand all miss, and try giving it to each part in turn.
        """
        if member := self.memory.recall(pool, labels.astype(int).tolist()):
            return member
        pools, shared = self._pools(pool), int(self._name == "unions")
        common = np.flatnonzero(labels != shared).tolist()
        doubt: GaveUp | None = None
        fitted: dict[tuple[int, frozenset[int]], Member | None] = {}

        def fit(i: int, own: frozenset[int]) -> Member | None:
            nonlocal doubt
            if (key := (id(self._parts[i]), own)) not in fitted:
                chosen, fitted[key] = [*common, *sorted(own)], None
                try:
                    fitted[key] = self._parts[i].fit_pool(pools[i].take(chosen), labels[chosen])
                except GaveUp as error:
                    doubt = error
            return fitted[key]

        stack = [[frozenset[int]()] * len(self._parts)]
        while stack:
            tick()
            shares = stack.pop()
            members = [m for i, own in enumerate(shares) if (m := fit(i, own)) is not None]
            if len(members) < len(shares):
                continue
            member = Join(self._name, tuple(members))
            wanted = np.flatnonzero(labels == shared).tolist()
            missed = next((at for at in wanted if member(pool[at]) != shared), None)
            if missed is None:
                return member
            # Of equal parts with equal shares, one will do.
            takers = {(id(self._parts[i]), own): i for i, own in enumerate(shares)}
            stack += [
                [*shares[:i], shares[i] | {missed}, *shares[i + 1 :]] for i in takers.values()
            ]
        if doubt:
            raise doubt
        return None

    def fast_version_space(self, pool: Any) -> VersionSpace | None:
        if not self.complete:
            return None
        distinct = {id(part): part for part in self._parts}
        listed = {key: list_rows(H.version_space, H.pool(pool)) for key, H in distinct.items()}
        return BitMatrix(join_all(self._name, [listed[id(part)] for part in self._parts]))

    def theorem(self) -> Theorem | None:
        theorems = list(map(_trusted_theorem, self._parts))
        bounds = [int(known.bound) for known in theorems if known and known.bound < math.inf]
        if len(bounds) < len(theorems):
            return None
        n = sum(bounds) + 1
        while math.prod(binomial_sum(n, d) ** bounds.count(d) for d in set(bounds)) >> n:
            n += 1 + n // 100
        reason = (
            f"a pattern on {n:,} points joins one of each part, and the product of the parts' "
            f"Sauer–Shelah sums is under 2^{n}"
        )
        return Theorem(n - 1, reason)

    def dimension_steps(self) -> Steps | None:
        if self.d is None or self.domain is not None or (theorem := self.theorem()) is None:
            return None
        tried = trial_dimension(self, self.d)
        steps = (with_upper(found, theorem.bound, theorem.argument, "theorem") for found in tried)
        return until(steps)

    def _call(self, shown: Callable[[HypothesisClass], str]) -> str:
        first, *others = self._parts
        second = f"k={len(self._parts)}" if others[0] is first else shown(others[0])
        return f"{self._name}({shown(first)}, {second})"

    @property
    def title(self) -> str:
        return self._call(lambda part: part.title)

    def __repr__(self) -> str:
        return self._call(repr)


class JoinedFormula(Formula):
    """It is the formula, but lists its patterns by joining those of its parts, which is faster."""

    def __init__(self, texts: Texts, point: Sequence[str], general: Joined) -> None:
        super().__init__(texts.rule, point, texts.parameters, texts.domain, any_names=True)
        self._general, self.name = general, general.title

    def fast_version_space(self, pool: CoordinatePool) -> VersionSpace:
        space = None if self._twin else self._general.fast_version_space(pool)
        return space or super().fast_version_space(pool)
