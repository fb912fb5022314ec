"""Whole games through `play`, on one core: python benchmarks/online.py [PART...]

The parts are line, rectangles, halfplanes, matrix, perceptron, weighted, soa and littlestone. The
model predictions are read from the folder that VCDIM_DATA names, if there is one.
"""

import os
import sys
import tracemalloc
from functools import partial
from pathlib import Path

import numpy as np
from measure import header, row, seconds

import vcdim

DATA = Path(os.environ.get("VCDIM_DATA", Path(__file__).parents[2] / "shared" / "data"))
rng = np.random.default_rng(0)


def peak_megabytes(call):
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def halving_games(name, H, pool, orders, labellings):
    """Time the learner's construction and its game in each order; report random and the slowest."""

    def game(points, labels):
        return vcdim.play(vcdim.Halving(H, pool), points, labels)

    small = pool[:50]
    vcdim.play(vcdim.Halving(H, small), small, labellings["typical"][:50])
    games = {
        f"{order}, {kind} labels": partial(game, pool[positions], labels[positions])
        for order, positions in {"random": rng.permutation(len(pool)), **orders}.items()
        for kind, labels in labellings.items()
    }
    times = {title: seconds(call, repeats=1) for title, call in games.items()}
    usual, *others = times
    for title in (usual, max(others, key=times.get)):
        played = []
        memory = peak_megabytes(lambda: played.append(games[title]()))  # noqa: B023
        row(name, title, times[title], memory, played[0].mistakes, played[0].bound)


def geometry_header():
    header("Halving", "Order", "Seconds", "Peak MB", "Mistakes", "Bound")


def line():
    geometry_header()
    pool = rng.random(10**6)
    rising = pool.argsort()
    orders = {"rising": rising, "falling": rising[::-1]}
    for name, H, typical in [
        ("thresholds", vcdim.Thresholds(), pool <= 0.7),
        ("intervals", vcdim.Intervals(), abs(pool - 0.5) < 0.1),
    ]:
        labellings = {"typical": typical, "all-0": pool < 0, "all-1": pool >= 0}
        halving_games(f"{name}, 10^6 points", H, pool, orders, labellings)


def plane(name, H, count, typical):
    """Orders that sweep, or that spiral in or out, keep most labels open until they come."""
    geometry_header()
    pool = rng.random((count, 2))
    outward = abs(pool - 0.5).max(axis=1).argsort()
    orders = {"sweep": pool[:, 0].argsort(), "outward": outward, "inward": outward[::-1]}
    zeros = np.zeros(count, bool)
    halving_games(
        name, H, pool, orders, {"typical": typical(pool), "all-0": zeros, "all-1": ~zeros}
    )


def rectangles():
    plane(
        "rectangles, 1,000 points", vcdim.Rectangles(2), 1000, lambda p: abs(p - 0.5).max(1) < 0.3
    )


def halfplanes():
    H = vcdim.Halfspaces(2)
    plane("halfplanes, 5,000 points", H, 5000, lambda p: p @ [1, 2] > 1.4)
    # On a circle, no point's label follows from those of the points before it.
    angles = np.sort(rng.random(5000)) * 2 * np.pi
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    labellings = {"typical": circle[:, 0] > 0.3, "all-0": angles < 0}
    halving_games(
        "halfplanes, 5,000 on a circle", H, circle, {"around": np.arange(5000)}, labellings
    )


def numpy_halving(by_point, order, labels):
    alive, mistakes = np.arange(by_point.shape[1]), 0
    for point, label in zip(order, labels, strict=True):
        column = by_point[point][alive]
        mistakes += (2 * np.count_nonzero(column) >= len(alive)) != label
        alive = alive.compress(column == label)
    return mistakes


def matrix():
    rivals = "NumPy, ms", "Ratio", "NumPy on a transposed copy, ms", "Ratio"
    header("10^6 random rows on 200 points", "Order", "vcdim, ms", *rivals)
    for density in (0.5, 0.01):
        blocks = [rng.random((10**5, 200), np.float32) < density for _ in range(10)]
        H = vcdim.FiniteClass(np.concatenate(blocks))
        as_given = H.to_numpy().T
        by_point = np.ascontiguousarray(as_given)
        target = by_point[:, by_point.sum(axis=0).argsort()[len(H) // 2]]
        # The most rows live on if the points on which most agree with the target come first.
        agreement = (by_point == target[:, None]).sum(axis=1)
        for title, order in {
            "random": rng.permutation(200),
            "slowest": (-agreement).argsort(),
        }.items():

            def ours(H=H, order=order, labels=target[order]):
                return vcdim.play(vcdim.Halving(H), order, labels).mistakes

            assert ours() == numpy_halving(by_point, order, target[order])
            a = seconds(ours, 5)
            b, c = (
                seconds(partial(numpy_halving, layout, order, target[order]), 5)
                for layout in (as_given, by_point)
            )
            row(f"density {density}", title, 1e3 * a, 1e3 * b, b / a, 1e3 * c, c / a)


def one_by_one(make, points, labels):
    learner = make()
    for x, y in zip(points, labels, strict=True):
        learner.predict_one(x)
        learner.learn_one(x, y)


def perceptron():
    from river.linear_model import Perceptron

    header("Perceptron, 10 features", "Through", "vcdim, µs a round", "river, µs a round", "Ratio")
    count = 50_000
    normal = rng.normal(size=(count, 10))
    separable = normal @ rng.normal(size=10) > 0
    vcdim.play(vcdim.Perceptron(), normal[:9], separable[:9])
    for title, points, labels in [
        ("separable", normal, separable),
        ("random labels", normal, rng.random(count) < 0.5),
        (
            "0/1 features, 10% noise",
            (normal > 0) * 1.0,
            (normal[:, 0] > 0) ^ (rng.random(count) < 0.1),
        ),
    ]:
        dicts, plain = [dict(enumerate(x)) for x in points.tolist()], labels.tolist()
        river = seconds(partial(one_by_one, Perceptron, dicts, plain)) / count * 1e6
        for through, call in [
            ("play", lambda: vcdim.play(vcdim.Perceptron(), points, labels)),  # noqa: B023
            ("play, on dicts", lambda: vcdim.play(vcdim.Perceptron(), dicts, plain)),  # noqa: B023
            ("predict_one, learn_one", partial(one_by_one, vcdim.Perceptron, dicts, plain)),
        ]:
            ours = seconds(call) / count * 1e6
            row(title, through, ours, river, river / ours)


def numpy_weighted_majority(by_point, labels):
    weights, mistakes = np.ones(by_point.shape[1]), 0
    for column, label in zip(by_point, labels, strict=True):
        mistakes += (2 * (weights @ column) >= weights.sum()) != label
        weights *= np.where(column == label, 1, 0.5)
        weights /= weights.max()
    return mistakes


def weighted():
    header("Weighted Majority", "vcdim, ms", "NumPy in floats, ms", "Ratio")
    for experts, rounds in [(100, 5000), (100_000, 300)]:
        labels = rng.random(rounds) < 0.5
        H = vcdim.FiniteClass(labels ^ (rng.random((experts, rounds), np.float32) < 0.3))
        by_point = np.ascontiguousarray(H.to_numpy().T)
        a = seconds(lambda: vcdim.play(vcdim.WeightedMajority(H), None, labels))  # noqa: B023
        b = seconds(partial(numpy_weighted_majority, by_point, labels))
        row(f"{experts:,} hypotheses, {rounds:,} rounds", 1e3 * a, 1e3 * b, b / a)


def soa():
    header("SOA, made and played", "Mistakes", "ms")
    chance = np.random.default_rng(0)
    cases = {
        "thresholds on 100 points": (vcdim.Thresholds(), range(100)),
        "thresholds on 1,000 points": (vcdim.Thresholds(), range(1000)),
        "intervals on 9 points": (vcdim.Intervals(), range(9)),
        "intervals on 64 points": (vcdim.Intervals(), range(64)),
        "halfplanes on 20 points": (vcdim.Halfspaces(2), chance.random((20, 2))),
        "50 random rows on 12 points": (chance.random((50, 12)) < 0.5, range(12)),
        "500 random rows on 100 points": (chance.random((500, 100)) < 0.3, range(100)),
    }
    for name, (H, pool) in cases.items():
        patterns = vcdim.restrict(H, pool).to_numpy()
        target = patterns[len(patterns) // 3]

        def game(H=H, pool=pool, labels=target):
            return vcdim.play(vcdim.SOA(H, pool), pool, labels, order="random")

        row(name, game().mistakes, 1e3 * seconds(game, 300, enough=0.5))


def littlestone():
    header("Littlestone dimension", "Value", "Seconds")
    cases = {f"intervals on {n} points": (vcdim.Intervals(), range(n)) for n in (64, 200)}
    for path in sorted(DATA.glob("models/*-predictions.npy")):
        cases[f"{path.stem}, transposed"] = (np.load(path).T,)
    for name, arguments in cases.items():
        call = partial(vcdim.littlestone_dimension, *arguments)
        row(name, call().value, seconds(call))


if __name__ == "__main__":
    parts = [line, rectangles, halfplanes, matrix, perceptron, weighted, soa, littlestone]
    for part in parts:
        if part.__name__ in sys.argv[1:] or len(sys.argv) == 1:
            part()
            print()
