"""The complete search and the walks for ladders, co-matchings and stars, each on its own."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from oracles import naive, naive_dimensions

import vcdim
from vcdim.compiled.rows import PackedRows
from vcdim.search.submatrices.co_matchings import CoMatchings
from vcdim.search.submatrices.ladders import Ladders
from vcdim.search.submatrices.local_search import Walk, advance
from vcdim.search.submatrices.stars import Stars

FORMS = {"ladder": Ladders, "co_matching": CoMatchings, "star": Stars}
SEARCH = "vcdim.search.submatrices"


@st.composite
def matrices(draw, sizes):
    """Random ones, some with lines that are nested or nearly equal, and some symmetric."""
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    rows, columns = draw(st.sampled_from(sizes))
    kind = draw(st.sampled_from(["plain", "nested", "twins", "graph"]))
    matrix = rng.random((rows, columns)) < rng.uniform(0.1, 0.9)
    noise = rng.random((rows, columns)) < rng.uniform(0, 0.2)
    if kind == "nested":
        return (rng.random((rows, 1)) < rng.random(columns)) ^ noise
    if kind == "twins":
        return matrix[rng.integers(rows // 2 + 1, size=rows)] ^ noise
    if kind == "graph":
        upper = np.triu(matrix[: min(rows, columns), : min(rows, columns)])
        return upper | upper.T
    return matrix


def line_by_line(patch):
    """Search a small sparse matrix as a large one is searched."""
    patch.setattr(f"{SEARCH}.ladders._FEW_LINES", 0)
    patch.setattr(f"{SEARCH}.co_matchings._FEW_LINES", 0)


def outcome(search):
    while True:
        try:
            next(search)
        except StopIteration as end:
            return end.value


def has_form(key, matrix, found):
    k = len(found) // 2 - 1
    labels = matrix[:, found[:-2:2]]
    cells = labels[found[1:-2:2]]
    if key == "star":
        return np.array_equal(cells != labels[found[-1]], np.eye(k))
    return np.array_equal(cells, np.tri(k) if key == "ladder" else 1 - np.eye(k))


def assert_settles(key, matrix, rows, size):
    form = FORMS[key](rows)
    assert size <= form.most and outcome(form.search(size + 1)) is None
    assert not size or has_form(key, matrix, outcome(form.search(size)))


@pytest.mark.parametrize("key", FORMS)
@given(matrices([(1, 1), (3, 4), (12, 5), (30, 6)]))
def test_the_two_oracles_agree(key, matrix):
    expected = getattr(naive_dimensions, key)(naive.patterns(matrix))
    assert naive_dimensions.largest_by_extension(matrix, key) == expected


@pytest.mark.parametrize("key", FORMS)
@settings(max_examples=150)
@given(matrices([(1, 1), (2, 3), (8, 8), (13, 13), (70, 7), (4, 70), (20, 10)]), st.booleans())
def test_the_complete_search(key, matrix, together):
    tall = key != "star" and matrix.shape[1] > len(matrix)  # The oracle is faster on few columns.
    size = naive_dimensions.largest_by_extension(matrix.T if tall else matrix, key)
    rows = PackedRows.of(matrix)
    assert_settles(key, matrix, rows, size)
    with pytest.MonkeyPatch.context() as patch:
        line_by_line(patch)
        patch.setattr(f"{SEARCH}.ladders._FEW_NEAR", 100 if together else 1)
        patch.setattr(f"{SEARCH}.ladders._MANY_CELLS", 0)
        assert_settles(key, matrix, rows.sparse(), size)


@pytest.mark.parametrize("key", FORMS)
@given(matrices([(1, 1), (9, 9), (70, 8), (8, 70), (80, 80)]), st.integers(0, 7))
def test_a_walk_keeps_a_true_pattern(key, matrix, number):
    form = FORMS[key](PackedRows.of(matrix))
    walk = Walk.numbered(number, form.sample, form.has_centre)
    for _ in range(3):
        advance(walk, form.sample, form.is_ladder, form.most, 100_000)
        assert has_form(key, matrix, walk.best(form.sample))


@pytest.mark.parametrize("key", FORMS)
@given(matrices([(40, 40), (30, 90)]), st.integers(0, 2**32))
@settings(max_examples=15)
def test_a_planted_pattern_is_found(key, matrix, seed):
    """A rule that drops too much is most likely to lose a pattern that is far above the rest."""
    k, rng = 20, np.random.default_rng(seed)
    matrix[: k + 1, :k] = np.tri(k + 1, k) if key == "ladder" else 1 - np.eye(k + 1, k)
    if key == "star":
        matrix ^= rng.random(matrix.shape[1]) < 0.5
    matrix = rng.permutation(rng.permutation(matrix), axis=1)
    with pytest.MonkeyPatch.context() as patch:
        line_by_line(patch)
        for rows in (PackedRows.of(matrix), PackedRows.of(matrix).sparse()):
            assert has_form(key, matrix, outcome(FORMS[key](rows).search(k)))


def test_a_search_that_outgrows_its_memory_gives_bounds(monkeypatch):
    monkeypatch.setattr(f"{SEARCH}.depth_first._MOST_WORDS", 0)
    found = vcdim.ladder_index(np.random.default_rng(0).random((20, 20)) < 0.5)
    assert found.lower and found.stopped.startswith("gave up")
