"""Everything that the report tells, worked out within one time limit."""

import math
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from vcdim.classes.protocol import HypothesisClass, Member
from vcdim.core.arrays import Bools
from vcdim.core.bounds import Bounds, Interrupted, with_upper
from vcdim.core.clock import limited, share, tick, unlimited
from vcdim.core.errors import InputError, NotRealizable, OutOfTime, TooLarge, Undecided
from vcdim.core.pool import Pool
from vcdim.online.adversaries import greedy_adversary
from vcdim.online.chain import Chain, mistake_chain
from vcdim.online.learners.halving import Halving
from vcdim.online.learners.weighted_majority import WeightedMajority
from vcdim.online.play import play
from vcdim.online.transcript import Transcript
from vcdim.theory.dimension import vc_dimension
from vcdim.theory.generalization.answers import SampleSize
from vcdim.theory.generalization.examples import Sampling
from vcdim.theory.growth_table import GrowthTable, growth_table
from vcdim.theory.profile import Profile, profile

_FEWEST_ROWS, _MOST_ROWS = 10, 24  # In the table of growth.
_PROFILE_SECONDS = 3.0  # Some of the other dimensions use all the time that they get.
_EPSILON, _DELTA = 0.1, 0.05
_GROWTH_SHARE = 0.1  # Of the whole time, for each search that would use all that it is given.


class Findings:
    """What a report tells. A part that could not be worked out is `None`.

    Attributes
    ----------
    dimension, pool_dimension : Bounds or None
        The VC dimension of the class, and that on the pool if one was given.
    growth : GrowthTable or None
    pool : sequence of points, or None
        The one given, or else all of a finite class's points, or else the best pool of the growth
        table; `example` is true in the last case.
    examples : SampleSize or None
        How many examples an error of 0.1 takes, if the dimension has an upper bound.
    patterns : int or None
        The number of patterns on the pool.
    realizable : bool or None
        Whether a member gives the labels. `member` is one that does.
    profile : Profile or None
        The other dimensions on the pool, unless it is an example.
    game : Transcript or None
    chain : Chain or None
        The bounds on Halving's mistakes.
    gaps : dict
        For the name of each part that is missing, the reason.
    """

    dimension: Bounds | None = None
    pool_dimension: Bounds | None = None
    growth: GrowthTable | None = None
    sampling: Sampling | None = None
    examples: SampleSize | None = None
    patterns: int | None = None
    member: Member | None = None
    realizable: bool | None = None
    profile: Profile | None = None
    game: Transcript | None = None
    chain: Chain | None = None

    def __init__(self, H: HypothesisClass, pool: Pool | None, labels: Bools | None) -> None:
        self.H, self.labels = H, labels
        self.pool = H.domain if pool is None else pool
        self.example = self.pool is None
        self.gaps: dict[str, str] = {}

    def compute(self, workers: int | None) -> None:
        """Work out each part in turn, within the present time limit."""
        brief = share(_GROWTH_SHARE)
        self._measure(workers)
        if self.shattered is not None and self.shattered.upper >= 0:
            with self.part("growth", 0.3):
                self._tabulate(self.dimension or self.shattered, brief, workers)
            if self.dimension is not None and self.dimension.upper < math.inf:
                with unlimited():  # It takes a moment, as the dimension is known.
                    self.sampling = Sampling(self.H, None, None, _DELTA, self.dimension)
                    self.examples = self.sampling.sample_size(_EPSILON, realizable=True)
            if self.pool is not None:
                self._play(self.pool, brief, workers)
            if self.patterns and not self.example:
                with self.part("profile", 1):
                    seconds = min(brief, _PROFILE_SECONDS)
                    self.profile = profile(self.H, self.pool, time_limit=seconds, workers=workers)

    @property
    def shattered(self) -> Bounds | None:
        """The dimension whose witness is shown: that on the user's pool, if there is one."""
        return self.pool_dimension or self.dimension

    def __repr__(self) -> str:
        lines = [self.dimension.headline] if self.dimension else []
        if self.pool_dimension:
            lines.append(replace(self.pool_dimension, quantity="VC dimension on the pool").headline)
        if self.realizable is False:
            lines.append("The labels are not realizable: no member gives them all.")
        if self.game is not None and self.labels is not None:
            lines.append(repr(self.game))
        missing = (f"Missing, the {name.replace('_', ' ')}: {x}" for name, x in self.gaps.items())
        return "\n".join([*lines, *missing])

    @contextmanager
    def part(self, name: str, fraction: float) -> Iterator[None]:
        """Give the block a fraction of the time that is left, and note why if it fails."""
        try:
            with limited(share(fraction)):
                yield
        except OutOfTime:
            self.gaps[name] = "the time limit passed. A longer one may settle it."
        except (Undecided, TooLarge) as error:
            # What follows the cause is advice for the one who called that function.
            self.gaps[name] = str(error).partition(". ")[0].removesuffix(".") + "."

    def _measure(self, workers: int | None) -> None:
        on_pool = self.pool is not self.H.domain
        try:
            self.dimension = vc_dimension(self.H, None, share(0.25 if on_pool else 0.6), workers)
        except Interrupted as stop:
            self.dimension = stop.bounds
            raise
        except InputError as error:  # An oracle has no points but the pool's.
            if not on_pool:
                raise
            self.gaps["dimension"] = str(error).partition(". ")[0] + "."
        if on_pool:
            with self.part("pool_dimension", 0.3):
                try:
                    found = vc_dimension(self.H, self.pool, share(), workers)
                except Interrupted as stop:
                    self.pool_dimension = stop.bounds
                    raise
                if (whole := self.dimension) and whole.upper < found.upper:
                    why = "the whole class has no larger dimension"
                    found = with_upper(found, whole.upper, why, whole.ground)
                self.pool_dimension = found

    def _tabulate(self, dimension: Bounds, seconds: float, workers: int | None) -> None:
        rows = int(min(max(2 * dimension.lower + 2, _FEWEST_ROWS), _MOST_ROWS))
        pool = self.pool if self.dimension is None else self.H.domain
        if pool is not None:
            rows = max(min(rows, len(pool)), 1)
        self.growth = growth_table(
            self.H, rows, pool, time_limit=seconds, workers=workers, dimension=dimension
        )
        if self.example and (best := self.growth.rows[-1].growth.witness):
            self.pool = self.H.pool(best)

    def _play(self, pool: Pool, seconds: float, workers: int | None) -> None:
        H, labels, learner, counted = self.H, self.labels, None, None
        if labels is not None:
            with self.part("labels", 0.2):
                self.member = H.fit_pool(pool, labels)
                self.realizable = self.member is not None
        with self.part("game", 0.6):
            tick("Counting the patterns")
            learner = Halving(H, pool)
            # A game of no rounds carries the count to the chain.
            self.patterns, counted = learner.patterns, play(learner, [], [])
        if learner is not None:
            with self.part("game", 0.85):
                self.game = self._game(learner, pool)
        with self.part("chain", 1):
            chain = mistake_chain(
                H, pool, counted, time_limit=seconds, workers=workers, dimension=self.dimension
            )
            game = None if self.realizable is False else self.game
            self.chain = replace(chain, mistakes=None if game is None else game.mistakes)

    def _game(self, learner: Halving, pool: Pool) -> Transcript:
        if self.labels is None:
            return greedy_adversary(learner, self.H, pool)
        if self.realizable is not False:
            with suppress(NotRealizable):
                game = play(learner, None, self.labels)
                self.realizable = True
                return game
        self.realizable = False
        return play(WeightedMajority(self.H, pool), None, self.labels)
