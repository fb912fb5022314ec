"""The upper bounds on a class's growth that are proved. An error bound may use nothing else."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from vcdim.classes.finite import as_class
from vcdim.classes.protocol import HypothesisClass
from vcdim.core.arguments import option, whole
from vcdim.core.binomials import binomial_sum
from vcdim.core.bounds import Bounds
from vcdim.core.clock import share
from vcdim.core.errors import InputError
from vcdim.theory.dimension import vc_dimension
from vcdim.theory.generalization.tails import Arb, ball, log_choose

_LISTED_SECONDS = 0.3  # For the dimension of a finite class, whose size mostly bounds it better.
_SEARCH_SECONDS = 10.0
_SUMMED = 4000  # Up to so many points, the Sauer–Shelah sum is taken exactly.


@dataclass(frozen=True)
class Capacity:
    """The VC dimension, a bound on the number of members, and the class if there is one."""

    dimension: Bounds
    members: int | None = None
    H: HypothesisClass | None = None

    @classmethod
    def of(cls, given: Any, members: int | None = None) -> "Capacity":
        """Take a class, a dimension, a result of `vc_dimension`, or a number of members alone."""
        if (given is None) == (members is None):
            raise InputError(f"give a class, a VC dimension or {option('members')}: one of them.")
        if members is not None:
            members = whole(members, option("members"), 1)
            return cls(Bounds("VC dimension", 0, members.bit_length() - 1, None), members)
        if isinstance(given, int | float | np.number):
            d = math.inf if given == math.inf else whole(given, "a VC dimension")
            given = Bounds("VC dimension", d, d, None)
        if not isinstance(given, Bounds):
            return cls._of_class(as_class(given))
        if given.quantity != "VC dimension":
            raise InputError(f"this needs bounds on the VC dimension, not on {given.quantity}.")
        return cls(given, 1 if given.upper == 0 else None)

    @classmethod
    def _of_class(cls, H: HypothesisClass) -> "Capacity":
        theorem = H.theorem()
        if theorem is not None and theorem.attained:
            d, reason = theorem.bound, theorem.argument
            dimension = Bounds("VC dimension", d, d, None, "", reason, "theorem")
        else:
            seconds = share(1 / 2, default=_LISTED_SECONDS if H.listable else _SEARCH_SECONDS)
            try:
                dimension = vc_dimension(H, time_limit=seconds)
            except InputError:  # It has no points of its own, and a pool's would prove nothing.
                dimension = Bounds("VC dimension", 0, math.inf, None)
        return cls.known(H, dimension)

    @classmethod
    def known(cls, H: HypothesisClass, dimension: Bounds) -> "Capacity":
        """Take a class whose dimension is bounded already."""
        return cls(dimension, H.most_members or H.size, H)

    def __post_init__(self) -> None:
        if self.dimension.upper < 0:
            raise InputError("the class is empty, so no member has an error to bound.")

    @property
    def bounded(self) -> bool:
        """Whether the growth is known to fall below 2^n."""
        return self.dimension.upper < math.inf or self.members is not None

    def log_growth(self, n: int) -> Arb:
        """Bound ln Γ(n) from above."""
        counts = (self.members, self.H.most_patterns(n) if self.H is not None else None)
        logs = [ball(count).log() for count in counts if count is not None]
        logs.append(_log_sauer_shelah(n, int(min(self.dimension.upper, n))))
        return min(log.upper() for log in logs)


def _log_sauer_shelah(n: int, d: int) -> Arb:
    if n <= _SUMMED:
        return ball(binomial_sum(n, d)).log()
    if 2 * d >= n:
        return n * ball(2).log()
    # Downward from C(n, d), each term is at most d / (n - d + 1) of the one before.
    return log_choose(n, d) + (ball(n - d + 1) / (n - 2 * d + 1)).log()
