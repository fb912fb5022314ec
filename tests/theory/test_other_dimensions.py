"""The teaching dimensions, the star number, the ladder and co-matching indices, and the profile."""

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from oracles import naive, naive_dimensions
from scipy.sparse import csr_array
from strategies import circulant

import vcdim
from vcdim.core.clock import watcher
from vcdim.theory.profile import INEQUALITIES, NAMES, _tighten

FUNCTIONS = {
    "teaching": vcdim.teaching_dimension,
    "recursive_teaching": vcdim.recursive_teaching_dimension,
    "star": vcdim.star_number,
    "ladder": vcdim.ladder_index,
    "co_matching": vcdim.co_matching_index,
}
WORDS = (
    "000001010101 000001110101 000011010101 000101110101 000111010101 001101010101 001101110101 "
    "010101110111 011101110111"
)


def listed(words):
    return [list(map(int, word)) for word in words.split()]


def rotations(words):
    return np.vstack([circulant(row) for row in listed(words)])


# The VC, Littlestone, teaching and recursive teaching dimensions, star number and ladder index.
KNOWN = {
    "Warmuth": (rotations("00011 01011"), None, [2, 3, 3, 3, 3, 3]),
    "singletons": (np.eye(7, 6), None, [1, 1, 6, 1, 6, 1]),
    "thresholds": (vcdim.Thresholds(), range(7), [1, 3, 2, 1, 2, 7]),
    "intervals": (vcdim.Intervals(), range(6), [2, 4, 6, 2, 6, 6]),
    "Fano": (rotations("1101000"), None, [2, 2, 2, 2, 3, 2]),
    "Chen, Cheng and Tang": (rotations(WORDS), None, [3, 5, 5, 5, 9]),
    "A": (listed("0000 0001 0010 0011 0100 0101 0111 1000"), None, [2, 2, 4, 2]),
    "B": (listed("0000 0001 0010 1000 1011 1100 1101 1111"), None, [2, 3, 3, 2]),
    "C": (listed("000 100 010 101"), None, [1, 2, 2, 1]),
}


@st.composite
def small_matrices(draw):
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    shape = draw(st.sampled_from([0, 1, 2, 5, 8, 12, 20, 40])), draw(st.sampled_from([0, 1, 4, 6]))
    return rng.random(shape) < draw(st.sampled_from([0.0, 0.15, 0.3, 0.5, 0.7, 0.85, 1.0]))


def as_if_large(patch):
    """Send small matrices down the paths for large ones, and make every turn short."""
    patch.setattr("vcdim.search.submatrices.block.SAMPLED_LINES", 2)
    patch.setattr("vcdim.search.submatrices.ladders._FEW_LINES", 0)
    patch.setattr("vcdim.search.submatrices.co_matchings._FEW_LINES", 0)
    patch.setattr("vcdim.search.submatrices.largest_pattern._FIRST_BUDGET", 1)
    patch.setattr("vcdim.search.teaching.teacher._SMALL_CELLS", 0)
    patch.setattr("vcdim.search.teaching.teacher._NEW_RIVALS", 1)


@pytest.mark.parametrize(("H", "pool", "values"), KNOWN.values(), ids=KNOWN)
def test_known_values(H, pool, values):
    keys = ["vc", "littlestone", "teaching", "recursive_teaching", "star", "ladder"]
    found = vcdim.profile(H, pool, time_limit=1000, workers=1)
    assert [found[key].value for key in keys[: len(values)]] == values


@pytest.mark.parametrize("key", FUNCTIONS)
@given(small_matrices())
def test_against_the_definition(key, matrix):
    expected = getattr(naive_dimensions, key)(naive.patterns(matrix))
    assert FUNCTIONS[key](matrix) == expected
    with pytest.MonkeyPatch.context() as patch:
        as_if_large(patch)
        assert FUNCTIONS[key](csr_array(matrix)) == expected


@pytest.mark.parametrize("seed", range(4))
def test_lines_of_several_words(seed):
    matrix = np.random.default_rng(seed).random((150, 7)) < np.linspace(0.08, 0.5, 7)
    rows = naive.patterns(matrix)
    for key in ("ladder", "co_matching"):
        assert FUNCTIONS[key](matrix.T) == getattr(naive_dimensions, key)(rows)
    full = np.unique(np.random.default_rng(seed).random((110, 8)) < 0.5, axis=0)
    for key in ("star", "co_matching", "teaching"):
        assert FUNCTIONS[key](full) == getattr(naive_dimensions, key)(naive.patterns(full))


@pytest.mark.parametrize("seed", range(3))
def test_a_shuffled_or_transposed_matrix_has_the_same_indices(seed):
    rng = np.random.default_rng(seed)
    matrix = rng.random((70, 130)) < 0.06
    other = csr_array(rng.permutation(rng.permutation(matrix).T))
    for function in (vcdim.ladder_index, vcdim.co_matching_index):
        expected = function(matrix).value
        with pytest.MonkeyPatch.context() as patch:
            as_if_large(patch)
            assert function(other) == expected


@pytest.mark.parametrize("seed", range(8))
def test_a_graph_searched_from_one_side(seed, monkeypatch):
    graph = nx.gnp_random_graph(12 + 4 * seed, 0.7 - 0.07 * seed, seed=seed)
    H = vcdim.FiniteClass.from_graph(graph, closed=seed % 2)
    expected = vcdim.co_matching_index(H).value
    as_if_large(monkeypatch)
    assert vcdim.co_matching_index(H) == expected


@settings(max_examples=40)
@given(small_matrices().filter(len))
def test_the_inequalities_hold_and_the_profile_is_right(matrix):
    values = {key: function(matrix).value for key, function in FUNCTIONS.items()}
    values["vc"] = naive.vc_dimension(matrix)
    values["dual_vc"] = naive.vc_dimension(matrix.T)
    values["littlestone"] = vcdim.littlestone_dimension(matrix).value
    for small, large, bound in INEQUALITIES:
        assert values[small] <= bound(max(values[large], 0)), (small, large)
    found, count = vcdim.profile(matrix, time_limit=1000, workers=1), len(naive.patterns(matrix))
    assert found.dimensions == values
    assert found.ample == (len(naive.shattered_sets(matrix)) == count)
    assert found.maximum == (vcdim.sauer_shelah(matrix.shape[1], values["vc"]) == count)


def test_one_dimension_tightens_another():
    bounds = {key: vcdim.Bounds(name, 0, 100, None) for key, name in NAMES.items()}
    bounds["littlestone"] = vcdim.Bounds("Littlestone dimension", 0, 3, None)
    bounds["ladder"] = vcdim.Bounds("ladder index", 9, 100, None)
    _tighten(bounds)
    assert bounds["littlestone"] == 3 and bounds["ladder"].upper == 15
    assert bounds["recursive_teaching"].upper_reason == "the Littlestone dimension is at most 3"
    assert bounds["dual_vc"].upper == 15


def test_witnesses_are_in_the_users_names():
    H = vcdim.FiniteClass.from_sets({"none": [], "a": ["x"], "b": ["y"]})
    star = vcdim.star_number(H).witness
    assert star.members[0] == "none" and set(star.points) == {"x", "y"}
    lessons = {
        name: dict(zip(x, y, strict=True)) for name, x, y in vcdim.teaching_dimension(H).witness
    }
    assert lessons == {"none": {"x": 0, "y": 0}, "a": {"x": 1}, "b": {"y": 1}}
    assert list(vcdim.recursive_teaching_dimension(H).witness)[-1][1:] == ((), ())


def test_a_wrong_witness_is_caught(monkeypatch):
    monkeypatch.setattr("vcdim.search.teaching.teacher.hitting_set", lambda *_: np.zeros(0, int))
    with pytest.raises(AssertionError, match="witness"):
        vcdim.teaching_dimension(np.eye(3))
    monkeypatch.setattr(
        "vcdim.theory.submatrix_dimensions.Ladders", vcdim.theory.submatrix_dimensions.CoMatchings
    )
    with pytest.raises(AssertionError, match="witness"):
        vcdim.ladder_index(np.eye(3))


@pytest.mark.parametrize("key", FUNCTIONS)
def test_a_stopped_search_gives_true_bounds(key):
    matrix = np.random.default_rng(0).random((24, 24)) < 0.5
    assert FUNCTIONS[key](matrix, time_limit=0).stopped == "time limit"
    ticks = iter(range(3))

    def press(*_):
        if next(ticks, None) is None:
            raise KeyboardInterrupt

    token = watcher.set(press)
    with pytest.raises(vcdim.Interrupted) as stop:
        FUNCTIONS[key](matrix)
    watcher.reset(token)
    assert stop.value.bounds.lower <= FUNCTIONS[key](matrix).value <= stop.value.bounds.upper


def test_a_class_too_large_for_the_star_search_gets_bounds(monkeypatch):
    monkeypatch.setattr("vcdim.search.submatrices.stars._MOST_CELLS", 0)
    found = vcdim.star_number(vcdim.Thresholds(), range(9))
    assert found.lower == 2 and found.stopped.startswith("gave up")


def test_a_class_too_dense_for_the_co_matching_search_gets_bounds(monkeypatch):
    monkeypatch.setattr("vcdim.search.submatrices.co_matchings._MOST_WORDS", 0)
    assert vcdim.co_matching_index(np.tri(5)).stopped.startswith("gave up")


def test_karate(data):
    H = vcdim.read(data / "graphs" / "karate.edges.gz")
    assert [function(H).value for function in FUNCTIONS.values()] == [3, 2, 20, 6, 4]
