"""The finite classes by name, against their definitions."""

import io
from functools import cache
from itertools import product
from math import comb

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from oracles import boolean, naive

import vcdim
from vcdim import InputError, TooLarge, named

ONE_NUMBER = [
    "conjunctions",
    "monotone-conjunctions",
    "parities",
    "decision-lists",
    "monotone-functions",
    "symmetric-functions",
]
LARGEST = [f"{name}:3" for name in ONE_NUMBER] + ["dnf:3,2", "juntas:3,2", "subsets:6,4"]
SMALL = [f"{name}:{n}" for name in ONE_NUMBER for n in (1, 2)] + LARGEST
SMALL += ["dnf:1,3", "dnf:2,2", "juntas:3,1", "juntas:2,2", "subsets:1,1", "subsets:5,2"]


@cache
def tables(name):
    family, numbers = name.replace("-", "_").split(":")
    return sorted(getattr(boolean, family)(*map(int, numbers.split(","))))


@pytest.mark.parametrize("name", SMALL)
def test_members_dimension_and_symmetries(name):
    H, truth = named(name), tables(name)
    assert sorted(vcdim.iter_patterns(H)) == truth
    assert H.size == len(truth) <= H.most_members
    assert vcdim.vc_dimension(H) == naive.vc_dimension(np.array(truth, bool))
    assert H.meets_criterion(H.pool(H.shattered_points()))
    for images in H.symmetries():
        assert sorted(images) == list(range(len(H.domain)))
        assert sorted(tuple(row[i] for i in images) for row in truth) == truth


@pytest.mark.parametrize("name", LARGEST)
@settings(max_examples=25)
@given(positions=st.lists(st.integers(0, 7), max_size=5))
def test_fit_and_shattering_with_repeats(name, positions):
    H = named(name)
    positions = [i % len(H.domain) for i in positions]
    points = [H.domain[i] for i in positions]
    met = {tuple(row[i] for i in positions) for row in tables(name)}
    for labels in product((0, 1), repeat=len(points)):
        member = H.fit(points, labels)
        assert (member is not None) == (labels in met)
        if member is not None:
            assert tuple(map(member, points)) == labels
            assert tuple(map(H.member(member.parameters), H.domain)) in tables(name)
            assert H.member(member.parameters) == member
    result = vcdim.shatters(H, points)
    assert bool(result) == (len(met) == 2 ** len(points))
    assert result.missing not in met
    if (largest := H.largest_shattered(H.pool(points))) is not None:
        assert len(largest) == naive.vc_dimension(np.array(list(met), bool))


def test_decision_lists_are_counted_without_listing():
    H = named("decision-lists:5")
    assert H.most_members == len(H.truth_tables())
    assert named("decision-lists:6").size == 260_134


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("conjunctions:10", 10),
        ("conjunctions:200", 200),
        ("monotone-conjunctions:40", 40),
        ("parities:30", 30),
        ("decision-lists:30", 31),
        ("symmetric-functions:30", 31),
        ("monotone-functions:12", comb(12, 6)),
        ("subsets:1000,970", 30),
        ("juntas:5,5", 32),
    ],
)
def test_a_theorem_gives_a_witness_with_members(name, value):
    H = named(name)
    result = vcdim.vc_dimension(H)
    assert (result.value, len(result.witness), result.ground) == (value, value, "theorem")
    labels = tuple(np.random.default_rng(0).integers(2, size=value).tolist())
    member = vcdim.shatters(H, result.witness).witnesses[labels]
    assert tuple(map(member, result.witness)) == labels
    assert "_rows" not in vars(H)


@pytest.mark.parametrize(
    ("name", "value"),
    [("dnf:4,2", 6), ("dnf:5,2", 8), ("juntas:4,2", 5), ("juntas:7,2", 6), ("paley:41", 4)],
)
def test_a_search_gives_the_rest(name, value):
    assert vcdim.vc_dimension(named(name)) == value


def test_paley():
    H = named("paley:13")
    rows = {frozenset((x * x + t) % 13 for x in range(13)) for t in range(13)}
    assert {frozenset(np.flatnonzero(row).tolist()) for row in H.to_numpy()} == rows
    shift, scale = H.symmetries()
    assert all({frozenset(g[x] for x in row) for row in rows} == rows for g in (shift, scale))
    assert scale[1] in (4, 10)  # Those that generate all six squares.


def test_a_family_too_large_to_list_gives_bounds_and_still_fits():
    H = named("dnf:20,3")
    result = vcdim.vc_dimension(H)
    assert (result.lower, result.upper) == (54, 92) and "listed" in result.stopped
    points = np.random.default_rng(0).integers(2, size=(60, 20))
    labels = points[:, 0] & points[:, 5] | points[:, 7] & (1 - points[:, 9])
    assert list(map(H.fit(points, labels), points)) == labels.tolist()
    with pytest.raises(TooLarge, match="limit is 16 variables"):
        vcdim.count_patterns(H)


@pytest.mark.parametrize("name", ["juntas:6,4", "dnf:7,2"])
def test_a_time_limit_cuts_the_listing_short(name, command):
    H = named(name)
    result = vcdim.vc_dimension(H, time_limit=0)
    assert (result.stopped, result.upper) == ("time limit", H.theorem().bound)
    assert not vcdim.growth(H, 40, time_limit=0).exact
    assert vcdim.mistake_chain(H, time_limit=0).class_size is None
    with pytest.raises(vcdim.OutOfTime):
        vcdim.count_patterns(H, time_limit=0)
    assert "_rows" not in vars(H)
    assert command("dim", name, "--time-limit", 0, "--json").json["hypotheses"] is None


def test_a_family_serves_as_a_finite_class():
    assert vcdim.vc_dimension(vcdim.dual(named("parities:3"))) == 3
    assert vcdim.growth(named("parities:20"), 23) == 2**20


def test_error_bounds_use_the_number_of_members():
    found = vcdim.sample_size(named("conjunctions:100"), 0.1).value
    assert found <= vcdim.sample_size(None, 0.1, members=3**100 + 1).value


@pytest.mark.parametrize("name", ["conjunctions:4", "dnf:3,2", "subsets:6,2", "paley:13"])
def test_certificates(name, tmp_path):
    H = named(name)
    vcdim.certify(H, vcdim.vc_dimension(H)).save(tmp_path / "c.json")
    verdict = vcdim.verify(tmp_path / "c.json", named(name), time_limit=None)
    assert verdict.exact and verdict.upper_checked


@pytest.mark.parametrize("name", LARGEST)
def test_parameters_from_outside_the_family_are_refused(name):
    for parameters in [7, 7, 7], [1] * 50, [0.5] * 4:
        with pytest.raises(InputError):
            named(name).member(parameters)


@pytest.mark.parametrize("text", ["0010\n0110\n", "x\n10\n110\n", "0,0,1,0\n0,1,1,0\n"])
def test_a_pool_holds_bit_strings_or_a_column_for_each_bit(text, command, tmp_path):
    assert list(vcdim.read_pool(io.StringIO(text), named("parities:4"))) == ["0010", "0110"]
    (path := tmp_path / "pool.csv").write_text(text)
    answer = command("shatters", "parities:4", "--pool", path, "--json").json
    assert answer["points"] == ["0010", "0110"] and answer["witnesses"]["01"] == "x2"


def test_bit_strings_on_the_command_line(command):
    assert "no member gives 001" in command("shatters", "parities:3", "110", "011", "101").out
    assert "10  0 if x1 else 1" in command("shatters", "decision-lists:1", "0", "1").out
    assert "string of 3 bits" in command("shatters", "parities:3", "11").err


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("parities:1001", "up to 1,000 variables"),
        ("monotone-functions:21", "up to 20 variables"),
        ("dnf:5,101", "100 terms"),
        ("juntas:3,4", "cannot depend on 4"),
        ("juntas:99,13", "12 relevant"),
        ("subsets:3,4", "no subset of 4"),
        ("subsets:99999,4", "up to 10,000"),
        ("paley:15", "must be a prime"),
        ("paley:10007", "up to 10,000"),
    ],
)
def test_refusals(name, message):
    with pytest.raises(InputError, match=message):
        named(name)
