"""Classes with a quick proof that some points are shattered, in place of 2^n fits."""

from collections.abc import Sequence
from typing import Any

from vcdim.classes.protocol import HypothesisClass
from vcdim.patterns.cube import Cube
from vcdim.patterns.version_space import VersionSpace


class WithCriterion(HypothesisClass):
    """A class that its constructor's `numbers` define, and that has such a proof."""

    numbers: tuple[int, ...] = ()
    in_words: str  # Its title, with a place for each number.

    def meets_criterion(self, pool: Any) -> bool:
        """Test a condition under which distinct points are shattered. False proves nothing.

        By default it is that `missing_labelling` finds none, which must then find one if it can.
        """
        return self.missing_labelling(pool) is None

    def largest_shattered(self, pool: Any) -> Sequence[int] | None:
        distinct = pool.distinct.tolist()
        return distinct if self.meets_criterion(pool.take(distinct)) else None

    def fast_version_space(self, pool: Any) -> VersionSpace | None:
        return Cube(pool.first) if self.meets_criterion(pool.take(pool.distinct)) else None

    @property
    def title(self) -> str:
        return self.in_words.format(*self.numbers)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(map(str, self.numbers))})"
