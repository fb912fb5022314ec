"""The search against brute force. Each path is also forced on input too small to take it."""

from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import numpy as np
import pytest
import scipy.sparse
from hypothesis import given, settings
from hypothesis import strategies as st
from oracles import naive
from strategies import matrices

import vcdim
from vcdim.compiled.rows import PackedRows
from vcdim.search.shattering import explore, kernel
from vcdim.search.shattering.instance import Instance
from vcdim.search.shattering.units import Frontier, Unit


def check(matrix, result, expected=None):
    expected = naive.vc_dimension(matrix) if expected is None else expected
    assert (result.lower, result.upper, len(result.witness)) == (expected,) * 3
    assert len(naive.patterns(matrix, result.witness)) == 2**expected


without_short_cuts = pytest.mark.usefixtures("no_short_cuts")


@settings(max_examples=150)
@given(matrices(), st.booleans())
def test_agrees_with_brute_force(matrix, sparse):
    check(matrix, vcdim.vc_dimension(scipy.sparse.csr_array(matrix) if sparse else matrix))


@settings(max_examples=150)
@given(matrices(), st.booleans(), st.sampled_from([1, 2, 3, 8]))
@without_short_cuts
def test_the_exact_search_alone(matrix, sparse, workers):
    given = scipy.sparse.csr_array(matrix) if sparse else matrix
    check(matrix, vcdim.vc_dimension(given, workers=workers))


@given(matrices())
@without_short_cuts
def test_on_an_executor(matrix):
    with ThreadPoolExecutor(3) as executor:
        check(matrix, vcdim.vc_dimension(matrix, executor=executor))


@given(matrices(), st.data(), st.booleans())
@without_short_cuts
def test_sparse_pieces(matrix, data, holding):
    held = tuple(range(min(matrix.shape[1], data.draw(st.integers(1, 2)) * holding)))
    expected = max(
        (len(s) for s in naive.shattered_sets(matrix) if set(held) <= set(s)), default=-1
    )
    with mock.patch.object(Instance, "packed", None):
        result = vcdim.vc_dimension(scipy.sparse.csr_array(matrix), containing=held, workers=1)
    assert result.value == expected


@without_short_cuts
def test_sparse_pieces_skip_giant_rows_soundly():
    cube = [{i for i in range(3) if row >> i & 1} for row in range(7)]
    sets = [*cube, set(range(9000)), *({i, i + j} for i in range(3, 8000) for j in (1, 2, 3))]
    H = vcdim.FiniteClass.from_sets(sets)
    result = vcdim.vc_dimension(H, workers=1)
    assert result.value == 3
    assert vcdim.shatters(H, result.witness)


@pytest.mark.parametrize("seed", range(12))
def test_pauses_and_splits_lose_no_set(seed):
    """Each shattered set of the largest size is found when the search is cut at every chance."""
    rng = np.random.default_rng(seed)
    matrix = np.unique(rng.random((rng.integers(40, 200), 13)) < rng.uniform(0.25, 0.5), axis=0)
    sets = naive.shattered_sets(matrix)
    size, whole = len(sets[-1]), Instance.of(vcdim.FiniteClass(matrix).rows)
    frontier, found = Frontier(size, [Unit((), np.arange(13), 13, 1.0)]), set()
    with mock.patch.object(explore, "SLICE", 0), mock.patch.object(explore, "_CALL", 0):
        while (key := frontier.assign(5)) is not None:
            witness, left, _ = explore.explore(whole, bool, size, frontier.assigned[key], 0)
            if witness:
                found.add(tuple(sorted(witness)))
                left = left[:-1] + list(_without(left[-1], witness))
            frontier.settle(key, left)
    assert found == {s for s in sets if len(s) == size}


def test_a_unit_may_hold_points_that_its_size_has_dropped():
    """What is left is tiny, which must not spare it the look for dropped points."""
    matrix = np.zeros((108, 103), bool)
    matrix[8:, :100] = np.eye(100)
    matrix[:8, 100:] = np.arange(8)[:, None] >> np.arange(3) & 1
    whole = Instance.of(vcdim.FiniteClass(matrix).rows)
    assert whole.reduced(3).tiny and not whole.tiny
    outcome = explore.explore(whole, bool, 3, [Unit((), np.arange(103), 103, 1.0)], 10**9)
    assert sorted(outcome.witness) == [100, 101, 102]


def _without(unit, witness):
    """Cover the rest of a unit: the sets that follow the witness for a while, then leave it."""
    chosen, candidates, branches = unit.chosen, unit.candidates, unit.branches
    for point in witness[len(chosen) :]:
        branches -= point in candidates[:branches]
        candidates = candidates[candidates != point]
        yield Unit(chosen, candidates, branches, 0.0)
        chosen, branches = (*chosen, point), len(candidates)


@pytest.mark.parametrize(
    ("rows", "columns", "density"), [(700, 11, 0.5), (4000, 11, 0.5), (3000, 13, 0.25)]
)
@without_short_cuts
def test_deep_searches_with_many_cells(rows, columns, density):
    matrix = np.random.default_rng(0).random((rows, columns)) < density
    result = vcdim.vc_dimension(matrix, workers=1)
    codes = matrix @ (1 << np.arange(columns))
    sizes = [
        m.bit_count()
        for m in range(1 << columns)
        if len(np.unique(codes & m)) == 1 << m.bit_count()
    ]
    check(matrix, result, max(sizes))


@pytest.mark.parametrize("columns", [63, 64, 65, 127, 128, 129, 600, 9000])
@without_short_cuts
def test_finds_a_planted_set_among_many_candidates(columns):
    rng = np.random.default_rng(columns)
    cube = np.arange(64)[:, None] >> np.arange(6) & 1
    noise = np.array([rng.permutation(64) < 32 for _ in range(columns - 6)]).T
    matrix = np.hstack([cube, noise])[:, rng.permutation(columns)]
    if columns > 600:
        matrix = np.hstack([cube[:16, :4], noise[:16]])
    check(matrix, vcdim.vc_dimension(matrix, workers=1), len(matrix).bit_length() - 1)


def found_by_the_kernel(matrix, size):
    """Run the kernel alone, on rows that may repeat."""
    columns = np.arange(matrix.shape[1])
    whole, everything = (
        Instance(PackedRows.of(matrix.T), columns),
        Unit((), columns, len(columns), 1.0),
    )
    return explore.explore(whole, bool, size, [everything], 10**10).witness


@pytest.mark.parametrize("columns", [20, 40, 100])
@pytest.mark.parametrize(("spare", "free"), [(0, 7), (70, 7), (90, 5), (400, 3), (3000, 1)])
def test_a_planted_set_among_cells_of_any_height(columns, spare, free):
    """Spare rows repeat labellings of the first few points, so other cells have none to spare."""
    for seed in range(3):
        rng = np.random.default_rng([seed, columns, spare])
        codes = np.append(np.arange(128), rng.integers(1 << free, size=spare))
        noise = rng.random((len(codes), columns)) < 0.5
        noise[128:] &= rng.random((spare, columns)) < (free / 7) ** 2
        noise[:, rng.choice(columns, 7, replace=False)] = codes[:, None] >> np.arange(7) & 1
        matrix = rng.permutation(noise) ^ (rng.random(columns) < 0.3)
        assert len(naive.patterns(matrix, found_by_the_kernel(matrix, 7))) == 128


@pytest.mark.parametrize("size", [7, 8, 9, 10])
def test_many_candidates_that_survive_cells_with_no_row_to_spare(size):
    """Few pairs of parities ever fail. All weigh the same, so the first set in order is found."""
    rng = np.random.default_rng(size)
    masks = 1 + rng.choice((1 << size) - 1, 90, replace=False)
    matrix = np.bitwise_count(rng.permutation(1 << size)[:, None] & masks) % 2 == 1
    first = ()
    for point in range(90):
        if len(naive.patterns(matrix, (*first, point))) == 2 << len(first):
            first = (*first, point)
    assert found_by_the_kernel(matrix, size) == first


@given(matrices(), st.integers(-1, 6))
def test_at_least(matrix, k):
    expected = naive.vc_dimension(matrix)
    result = vcdim.vc_dimension(matrix, at_least=k)
    assert result.lower <= expected <= result.upper
    assert vcdim.has_dimension_at_least(matrix, k) == (expected >= k)


@pytest.mark.parametrize("plain", [True, False])
@given(matrix=matrices(), data=st.data())
def test_containing(matrix, data, plain, request):
    if not plain:
        request.getfixturevalue("no_short_cuts")
    width = matrix.shape[1]
    held = data.draw(st.lists(st.integers(0, width - 1), max_size=3)) if width else []
    result = vcdim.vc_dimension(matrix, containing=held)
    sizes = [len(s) for s in naive.shattered_sets(matrix) if set(held) <= set(s)]
    assert result.value == max(sizes, default=-1)
    assert not sizes or set(held) <= set(result.witness)


def test_one_worker_always_gives_the_same_witness():
    matrix = np.random.default_rng(1).random((230, 70)) < 0.5
    assert len({vcdim.vc_dimension(matrix, workers=1).witness for _ in range(3)}) == 1


@pytest.mark.parametrize("seed", range(12))
def test_six_planted_columns(seed):
    """A vector operation that was compiled wrongly for SVE lost most of these."""
    rng = np.random.default_rng(seed)
    matrix = rng.random((64, 200)) < 0.5
    matrix[:, rng.choice(200, 6, replace=False)] = np.arange(64)[:, None] >> np.arange(6) & 1
    check(matrix, vcdim.vc_dimension(matrix, workers=1), 6)


def test_a_kernel_that_misses_sets_is_refused(monkeypatch):
    broken = mock.Mock(return_value=kernel.REFUTED)
    monkeypatch.setattr(explore, "search", broken)
    with pytest.raises(vcdim.WorkersFailed, match="self-test"):
        vcdim.vc_dimension(np.random.default_rng(0).random((200, 30)) < 0.5, workers=1)
