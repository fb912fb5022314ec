"""The task that guesses a larger shattered set, by a tabu search among the heaviest points."""

import numpy as np

from vcdim.compiled.lanes import LANES, aligned
from vcdim.search.shattering.explore import SLICE, Outcome, Stopped
from vcdim.search.shattering.instance import Instance
from vcdim.search.shattering.tabu import WALK, scratch_words, tabu_search

_LARGEST_GUESS = 20  # Points. Its cells then take 128 MB.


def guess(
    instance: Instance,
    stopped: Stopped,
    size: int,
    breadth: int,
    fixed: tuple[int, ...],
    most: int,
    seed: int,
    budget: int,
) -> Outcome:
    """Grow `fixed` to a shattered set of up to `most` points.

    It tries the `breadth` heaviest of the points that can be in a shattered set of `size`.
    """
    pool = instance.reduced(size).heaviest(breadth, fixed)
    count, most = pool.hypotheses, min(most, pool.ceiling, _LARGEST_GUESS)
    if most <= len(fixed) or not pool.holds(fixed):
        return Outcome(None, [], budget)
    held, best = np.zeros((2, most), np.int64)
    held[: len(fixed)] = pool.locate(fixed)
    walk = np.array([(len(fixed), len(fixed) + 1, 0, most, 0, seed, 0)], WALK)
    scratch, traces = aligned(scratch_words(most)), aligned(count + LANES)
    barred = np.zeros(len(pool.points), np.int64)
    by_point = pool.by_point.packed().words.view(np.uint32)
    found = work = step = 0
    # On a tall class one step can use up the budget, and a walk needs a step or two a point.
    while (work < budget or step < 2 * found + 2) and found < most and not stopped():
        until = max(min(work + SLICE, budget), work + 1)
        tabu_search(
            by_point, pool.in_lanes, count, scratch, traces, held, best, barred, walk, until
        )
        _, _, found, _, work, _, step = walk.item()
    return Outcome(tuple(pool.points[best[:found]].tolist()) or None, [], work)
