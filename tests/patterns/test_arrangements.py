"""The version spaces of halfspaces and their lifts, against an oracle and the generic walk."""

import pickle
from fractions import Fraction
from itertools import islice, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from oracles.naive_geometry import check_version_space
from oracles.naive_linear import cases, halfplane_count
from oracles.naive_online import drive

import vcdim
from vcdim import Balls, Halfspaces, HomogeneousHalfspaces
from vcdim.patterns.linear import arrangement, cells, estimate
from vcdim.patterns.linear.planes import Planes
from vcdim.patterns.walk import Walk


def space_of(H, points):
    return H.version_space(H.pool(points))


def listed(space):
    return sorted(tuple(row) for block in space.patterns() for row in block.astype(int).tolist())


@settings(max_examples=250)
@given(cases(), st.randoms(use_true_random=True))
def test_version_spaces_agree_with_the_oracle(case, random):
    H = getattr(vcdim, case.name)(*case.arguments)
    check_version_space(space_of(H, case.points), case.patterns, random.choice)


@settings(max_examples=60)
@given(
    st.sampled_from([Halfspaces, HomogeneousHalfspaces, Balls]),
    st.sampled_from([(-1, 0, 1), (0, 1), range(-9, 9), (-(2**70), 0, 2**70, Fraction(1, 3))]),
    st.sampled_from([0, 40]),
    st.randoms(use_true_random=True),
)
def test_votes_with_no_list_agree_with_the_list(kind, values, few_bytes, random):
    d = random.randint(3, 4)
    points = [random.choices(values, k=d) for _ in range(9)]
    patterns = listed(space_of(kind(d), points))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(arrangement, "FEW_BYTES", few_bytes)
        patch.setattr(cells, "SLICE", random.choice([1, 10**4]))
        check_version_space(space_of(kind(d), points), patterns, random.choice)


def test_votes_with_no_list_through_a_whole_game(monkeypatch):
    points = np.random.default_rng(0).integers(9, size=(70, 3))
    rows = np.vstack(list(space_of(Halfspaces(3), points).patterns()))
    monkeypatch.setattr(arrangement, "FEW_BYTES", 16_000)
    space, truth = space_of(Halfspaces(3), points), rows[len(rows) // 2]
    for point, label in enumerate(truth):
        assert space.votes(point)[1] == rows[:, point].sum()
        assert isinstance(space._voting, Planes)
        space = pickle.loads(pickle.dumps(space))
        space.take(point, label)
        rows = rows[rows[:, point] == label]


@pytest.mark.parametrize("values", [2, 3, 10**6])
def test_the_estimate_is_near_the_count(values):
    points = np.unique(np.random.default_rng(0).integers(values, size=(30, 5)), axis=0)
    vectors = np.column_stack([points, np.ones(len(points), int)])
    count = vcdim.count_patterns(Halfspaces(5), points)
    assert estimate.rank_at_least(vectors) == 6
    assert estimate.far_more_cells_than(count // 100, vectors, 6)
    assert not estimate.far_more_cells_than(count, vectors, 6)


@pytest.mark.parametrize("kind", [Halfspaces, HomogeneousHalfspaces, Balls])
@pytest.mark.parametrize("d", [3, 4, 5])
@pytest.mark.parametrize("values", [(-1, 0, 1), (-(2**70), 0, 2**70, Fraction(1, 3))])
def test_more_dimensions_agree_with_the_walk(kind, d, values, monkeypatch):
    monkeypatch.setattr(cells, "SLICE", 1)  # The kernels stop and resume at every step.
    random = np.random.default_rng(d)
    H = kind(d)
    pool = H.pool([[values[i] for i in row] for row in random.integers(len(values), size=(9, d))])
    patterns = listed(Walk(H.fit_pool, pool))
    assert listed(H.version_space(pool)) == patterns
    assert H.version_space(pool).count() == len(patterns)


def test_a_pruned_search_finds_every_cyclic_flat():
    unit = np.eye(7, dtype=int)
    points = [*unit, -unit[0], -unit[1] - unit[2], -unit[2] - unit[3] - unit[4], unit.sum(axis=0)]
    H = HomogeneousHalfspaces(7)
    pool = H.pool(np.random.default_rng(0).permutation(points))
    assert listed(H.version_space(pool)) == listed(Walk(H.fit_pool, pool))


RANDOM = np.random.default_rng(0)
PLANAR_POOLS = {
    "floats": RANDOM.normal(size=(130, 2)).tolist(),
    "a grid in inexact steps": list(product(np.linspace(0, 1, 12).tolist(), repeat=2)),
    "nearly a line": [(x, 0.3 * x + 0.1) for x in RANDOM.random(110).tolist()] + [(0, 1), (1, 0)],
    "far clusters": [(x + 10**18 * k, y) for x, y, k in product(range(6), range(7), range(3))],
    "past the range of floats": list(
        product([0, 1, -1, 2, 3, 7, 1e170, -1e170, 2e170, 1e-170], repeat=2)
    ),
}


@pytest.mark.parametrize("name", PLANAR_POOLS)
def test_halfplanes_on_pools_that_floats_cannot_order(name):
    points, H = PLANAR_POOLS[name], Halfspaces(2)
    rows = np.vstack(list(space_of(H, points).patterns()))
    count = halfplane_count(points)
    assert vcdim.count_patterns(H, points) == len(rows) == len(np.unique(rows, axis=0)) == count
    random = np.random.default_rng(1)
    for labels in rows[random.integers(count, size=3)]:
        assert H.fit(points, labels) is not None
        order, alive, votes = random.permutation(len(points)), rows, []
        for point in order:
            ones = int(alive[:, point].sum())
            votes.append([len(alive) - ones, ones])
            alive = alive[alive[:, point] == labels[point]]
        assert drive(space_of(H, points), order, labels[order]) == votes


@pytest.mark.parametrize("kind", [Halfspaces, HomogeneousHalfspaces, Balls])
@pytest.mark.parametrize("scale", [10**18, Fraction(1, 10**30), Fraction(1, 3)])
def test_scaling_and_moving_change_nothing(kind, scale):
    grid = list(product((-1, 0, 1), (-1, 0, 1), (0, 1)))
    offset = 0 if kind is HomogeneousHalfspaces else 10**18 + Fraction(1, 7)
    moved = [[scale * x + offset for x in point] for point in grid]
    assert listed(space_of(kind(3), moved)) == listed(space_of(kind(3), grid))


@pytest.mark.parametrize(
    ("H", "n", "side"),
    [
        (HomogeneousHalfspaces(2), 400, 9),
        (HomogeneousHalfspaces(3), 130, 3),
        (HomogeneousHalfspaces(4), 25, 1),
        (Halfspaces(3), 40, 2),
        (Balls(2), 40, 3),
    ],
    ids=repr,
)
def test_larger_tied_pools_list_distinct_true_patterns(H, n, side):
    random = np.random.default_rng(n)
    points = random.integers(-side, side + 1, (n, H.d))
    patterns = listed(space_of(H, points))
    known = set(patterns)
    assert len(patterns) == len(known) == vcdim.count_patterns(H, random.permutation(points))
    for i in random.integers(len(patterns), size=10):
        assert H.fit(points, patterns[i]) is not None
        for flipped in (np.eye(n, dtype=int) ^ patterns[i])[:: n // 25].tolist():
            assert (H.fit(points, flipped) is not None) == (tuple(flipped) in known)


def test_a_game_stops_at_a_label_with_no_votes_and_the_space_pickles():
    space = space_of(Halfspaces(2), [(0, 0), (0, 1), (1, 0), (1, 1)])
    votes = drive(space, np.array([0, 1, 2, 3, 0]), np.array([1, 0, 0, 1, 1], bool))
    assert votes == [[7, 7], [3, 4], [1, 2], [1, 0]]
    assert listed(pickle.loads(pickle.dumps(space))) == [(1, 0, 0, 0)]


def test_counts_past_64_bits_and_listing_as_a_stream():
    points = [*np.eye(66, dtype=int), -np.ones(66, int)]
    assert vcdim.count_patterns(HomogeneousHalfspaces(66), points) == 2**67 - 1
    assert len(set(islice(vcdim.iter_patterns(HomogeneousHalfspaces(66), points), 999))) == 999


def test_votes_refuse_what_would_not_fit(monkeypatch):
    with pytest.raises(vcdim.TooLarge, match="23,000"):
        space_of(Halfspaces(2), list(product(range(200), repeat=2))).votes(0)
    monkeypatch.setattr(arrangement, "MOST_BYTES", 1 << 20)
    with pytest.raises(vcdim.TooLarge, match="there are more"):
        space_of(Halfspaces(10), RANDOM.integers(-9, 9, (1000, 10))).votes(0)


def test_listing_keeps_equal_slopes_that_round_apart():
    H = Halfspaces(2)
    for seed in range(12):
        random = np.random.default_rng(seed)
        sizes = [int(k) ** 2 for k in random.integers(10**10, size=208)]
        points = list(zip(sizes[:100], sizes[100:200], strict=True))
        # This slope lies half way between two floats of single precision.
        points += [(k * 2**24, k * (2**24 + 1 + 2 * seed)) for k in sizes[200:]] + [(0, 0)]
        points = [(0, 1), (1, 0)] + [points[i] for i in random.permutation(len(points))]
        assert sum(map(len, space_of(H, points).patterns())) == halfplane_count(points)


@given(st.lists(st.integers(-4, 4), max_size=8), st.integers(1, 6), st.randoms())
def test_polynomials_on_the_line_change_sign_at_most_degree_times(points, degree, random):
    values = sorted(set(points))
    patterns = {
        tuple(labels[values.index(x)] for x in points)
        for labels in product((0, 1), repeat=len(values))
        if np.count_nonzero(np.diff(labels)) <= degree
    }
    space = space_of(vcdim.PolynomialThresholds(1, degree), points)
    check_version_space(space, patterns, random.choice)


@pytest.mark.parametrize("H", [Balls(1), vcdim.PolynomialThresholds(1, 9)], ids=repr)
def test_lifts_of_the_line_vote_on_any_pool(H):
    assert sum(space_of(H, range(10**5)).votes(7)) == vcdim.growth(H, 10**5).value


@pytest.mark.parametrize("unit", [1e-22, 1e-23, 1e-5, 0.1, 1e13, 1e15])
def test_floats_are_scaled_to_integers_only_where_that_is_exact(unit):
    steps = [float(f"{k * unit:.3g}") for k in range(4)]
    points = [*product(steps, repeat=2), (steps[1], np.nextafter(steps[2], 0).item())]
    for pool in points, points[:-1]:
        assert vcdim.count_patterns(Halfspaces(2), pool) == halfplane_count(pool)


def test_independence_survives_an_unlucky_prime():
    p = 2**31 - 1
    points = [(1, 0, 0), (0, p, 0), (2, 3 * p, 0), (0, 0, 0)]
    assert vcdim.vc_dimension(HomogeneousHalfspaces(3), points).value == 2
    assert vcdim.vc_dimension(HomogeneousHalfspaces(2), [(p, 0), (0, p)]).value == 2
