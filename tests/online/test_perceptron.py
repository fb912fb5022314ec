import math
import pickle
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from oracles import naive_online
from scipy.optimize import minimize

import vcdim

# Each set of values makes ties, or scores whose sign floating point gets wrong.
VALUES = [
    [-1, 0, 1, 2],
    [-0.3, -0.1, 0.0, 0.1, 0.2, 0.3],
    [0.1, -0.2, 0.30000000000000004, -0.3, 1e-17],
    [1e200, -1e200, 1.0, 1e-200, 5e-324, 1.7e308],
    [2**53 + 1, -(2**53), 1, -1],
    [10**400, -(10**400), 1, Fraction(1, 10**400)],
    [Fraction(1, 3), Fraction(-2, 3), 1, Decimal("0.1"), 0.1, "-0.2"],
    list(np.float32([0.1, 0.2, -0.3, 0])),
    list(np.float64([0.1, 0.2, -0.3, 0])),
]


@st.composite
def games(draw):
    values, d = st.sampled_from(draw(st.sampled_from(VALUES))), draw(st.integers(1, 3))
    rounds = draw(st.lists(st.tuples(st.tuples(*[values] * d), st.integers(0, 1)), max_size=25))
    return [x for x, _ in rounds], [y for _, y in rounds]


def singly(learner, points, labels):
    predictions = []
    for x, y in zip(points, labels, strict=True):
        predictions.append(learner.predict_one(x))
        learner.learn_one(x, y)
    return predictions


@settings(max_examples=250)
@given(games(), st.booleans())
def test_every_path_predicts_as_exact_arithmetic_does(game, intercept):
    points, labels = game
    expected = naive_online.perceptron(points, labels, intercept)
    dicts = [dict(zip("abc", x, strict=False)) for x in points]
    sparse = [{name: value for name, value in x.items() if value} for x in dicts]
    same_type = len({type(value) for x in points for value in x}) == 1
    for form in (points, dicts, sparse, np.array(points, None if same_type else object)):
        assert singly(vcdim.Perceptron(intercept), form, labels) == expected
        learner, half = vcdim.Perceptron(intercept), len(labels) // 2
        first = vcdim.play(learner, form[:half], labels[:half])
        second = vcdim.play(pickle.loads(pickle.dumps(learner)), form[half:], labels[half:])
        assert [*first.predictions, *second.predictions] == expected


@given(games(), st.booleans())
def test_the_bound_holds_whenever_something_separates(game, intercept):
    points, labels = game
    learner = vcdim.Perceptron(intercept)
    for _ in range(2):  # The second game starts from other weights.
        t = vcdim.play(learner, points * 3, labels * 3)
        assert t.bound is None or t.mistakes <= t.bound
    if points and intercept:
        member = vcdim.Halfspaces(len(points[0])).fit(points, labels)
        assert (t.bound is None) == (member is None)


def test_floats_add_up_as_their_decimals():
    rng = np.random.default_rng(0)
    values = rng.normal(size=300) * 10.0 ** rng.integers(-300, 19, 300)
    learner = vcdim.Perceptron(intercept=False)
    total = 0
    for x in values.tolist():
        wrong = 1 - learner.predict_one([x])
        learner.learn_one([x], wrong)
        total += Fraction(repr(x)) * (2 * wrong - 1)
    assert learner.weights == {0: total}


def test_a_long_noisy_game_on_tenths(monkeypatch):
    monkeypatch.setattr("vcdim.online.learners.perceptron._MOST_PENDING", 1500)
    monkeypatch.setattr("vcdim.online.learners.perceptron._BATCH", 700)
    rng = np.random.default_rng(0)
    points, labels = rng.integers(-3, 4, (3000, 2)) / 10, rng.integers(0, 2, 3000).tolist()
    expected = naive_online.perceptron(points, labels, False)
    assert vcdim.play(vcdim.Perceptron(False), points, labels).predictions.tolist() == expected
    assert singly(vcdim.Perceptron(False), points, labels) == expected


@pytest.mark.parametrize("seed", range(5))
def test_the_margin_is_the_best_one(seed):
    rng = np.random.default_rng(seed)
    points = rng.normal(size=(200, 3))
    labels = points @ rng.normal(size=3) > 0.3
    z = np.column_stack([points, np.ones(200)]) * np.where(labels, 1, -1)[:, None]
    wide = {"type": "ineq", "fun": lambda w: z @ w - 1, "jac": lambda w: z}
    w = minimize(lambda w: w @ w, np.zeros(4), jac=lambda w: 2 * w, constraints=wide).x
    t = vcdim.play(vcdim.Perceptron(), points, labels, order="adversarial")
    figures = t.guarantee.figures
    assert figures["margin"] == pytest.approx(1 / np.linalg.norm(w), rel=1e-3)
    assert figures["margin"] <= figures["margin_at_most"] <= figures["margin"] * (1 + 1e-6)
    assert figures["radius"] == pytest.approx(np.linalg.norm(z, axis=1).max())
    assert t.mistakes <= t.bound == pytest.approx((figures["radius"] / figures["margin"]) ** 2)


def test_a_tight_bound_is_not_rounded_below_the_mistakes():
    t = vcdim.play(vcdim.Perceptron(intercept=False), np.eye(7) / 10, [0] * 7)
    assert t.mistakes == 7 <= t.bound < 7 + 1e-9


def test_a_margin_too_thin_for_floats():
    points = [1, 1 + Fraction(1, 10**30)]
    t = vcdim.play(vcdim.Perceptron(), points, [0, 1])
    assert 1e60 < t.bound < math.inf


@pytest.mark.parametrize(
    ("points", "labels"),
    [
        ([(0, 0), (1, 1), (0, 1), (1, 0)], [0, 0, 1, 1]),
        ([0.1, 0.2, 0.3], [0, 1, 0]),
        ([1, 1], [0, 1]),
    ],
)
def test_no_bound_applies(points, labels):
    t = vcdim.play(vcdim.Perceptron(), points, labels)
    assert t.bound is None
    assert "no bound applies" in repr(t)


def test_a_frame_names_the_features():
    learner = vcdim.Perceptron()
    vcdim.play(learner, pd.DataFrame({"a": [0.1, 5], "b": [2, 1]}), [0, 0])
    assert (learner.weights, learner.bias) == ({"a": Fraction(-1, 10), "b": -2}, -1)
    assert learner.predict_one({"b": -1}) == learner.predict_one([0, -1]) == 1


@pytest.mark.parametrize("bad", [[1, math.nan], [1, math.inf], [1, "x"], [1, None], [1, 1j], [1]])
def test_bad_points_change_nothing(bad):
    learner = vcdim.Perceptron()
    learner.learn_one([1, 2], 0)
    for label in (0, 1):
        with pytest.raises(vcdim.InputError):
            learner.learn_one(bad, label)
        with pytest.raises(vcdim.InputError):
            vcdim.play(learner, [bad], [label])
    assert learner.weights == {0: -1, 1: -2}
