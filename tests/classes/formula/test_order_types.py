"""Formulas that only compare single coordinates with free thresholds, and their look-alikes."""

import pickle
from itertools import permutations, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from oracles import naive_orders

import vcdim
from vcdim.search.order_types.circuit import Circuit
from vcdim.search.order_types.families import Workspace, count_family
from vcdim.search.order_types.levels import first_level, next_level

GRID = list(product(range(0, 8, 2), repeat=2))  # Four points may be in any order, or tie.
THRESHOLDS = range(-1, 8)
BOX = "(a{0} <= x <= b{0} and c{0} <= y <= d{0})"


@st.composite
def rules(draw, names="abcd", coordinates="xy"):
    """A rule in which a comparison may repeat. Each parameter has one coordinate and one side."""
    tests = ["(s > 0)"]
    for name in names:
        axis, relations = draw(st.sampled_from(coordinates)), draw(st.sampled_from([0, 1]))
        tests += [f"({axis} {one} {name})" for one in (("<", ">="), ("<=", ">"))[relations]]
    parts = [draw(st.sampled_from(tests[1 + 2 * i : 3 + 2 * i])) for i in range(len(names))]
    parts = list(draw(st.permutations(parts + draw(st.lists(st.sampled_from(tests), max_size=3)))))
    while len(parts) > 1:
        i = draw(st.integers(0, len(parts) - 2))
        parts[i : i + 2] = [f"({parts[i]} {draw(st.sampled_from('&|^'))} {parts[i + 1]})"]
    return parts[0]


def values(names, thresholds=THRESHOLDS):
    return dict.fromkeys(names, thresholds) | {"s": (-1, 0, 1)}


def most_patterns(H, n):
    *_, (count, pool) = H.search_growth(n)
    return count, pool


@settings(max_examples=15)
@given(rules())
def test_growth_and_dimension_against_a_grid_with_ties(text):
    H = vcdim.Formula(text, point="x,y")
    matrix = naive_orders.rule_matrix(text, GRID, values("abcd"))
    count, pool = most_patterns(H, 4)
    assert count == naive_orders.growth(matrix, 4)
    if not H._twin:
        assert count == len(naive_orders.rule_matrix(text, pool, values("abcd")))
    dimension = vcdim.vc_dimension(H, time_limit=600).value
    if dimension <= 3:
        assert naive_orders.growth(matrix, dimension) == 2**dimension
        assert naive_orders.growth(matrix, dimension + 1) < 2 ** (dimension + 1)
    else:
        assert count == 16


@settings(max_examples=40)
@given(rules("abcd", "xyz"), st.integers(1, 8), st.randoms())
def test_counts_members_and_symmetries_on_any_order_type(text, n, chance):
    rule = vcdim.Formula(text, point="x,y,z")._threshold_rule
    circuit = rule.circuit
    ranks = np.array([chance.sample(range(n), n) for _ in range(circuit.d)])
    matrix = naive_orders.rule_matrix(text, rule.rows(ranks.T), values("abcd", range(-1, 2 * n, 2)))
    assert sorted(rule.members(ranks.T)) == list(map(tuple, matrix.tolist()))
    space = Workspace.of(circuit, n)
    for axes, backwards in circuit.symmetries:
        image = ranks[list(axes)] * np.where(backwards, -1, 1)[:, None]
        space.orders[:] = image.argsort(axis=1)
        assert count_family(space) == len(matrix)


@pytest.mark.parametrize(
    "table", [t for t in product((False, True), repeat=4) if t[:2] != t[2:] and t[::2] != t[1::2]]
)
@pytest.mark.parametrize("n", [4, 8])
def test_a_gate_on_two_large_families(table, n):
    circuit, chance = Circuit(2), np.random.default_rng(n)
    zero, one = circuit.constant(0), circuit.constant(1)
    first = circuit.split(
        0, circuit.split(1, one, zero), circuit.split(1, zero, circuit.split(0, one, zero))
    )
    second = circuit.split(
        1, circuit.split(0, zero, circuit.split(0, one, zero)), circuit.split(0, zero, one)
    )
    circuit.result = circuit.gate(np.reshape(table, (2, 2)), first, second)
    space = Workspace.of(circuit, n)
    space.orders[:] = [chance.permutation(n), chance.permutation(n)]
    count_family(space)
    ones, others, found = (
        np.flatnonzero(np.unpackbits(space.families[node].view(np.uint8), bitorder="little"))
        for node in (first, second, circuit.result)
    )
    bits = np.arange(n)
    labels = np.reshape(table, (2, 2))[ones[:, None, None] >> bits & 1, others[:, None] >> bits & 1]
    assert len(ones) * len(others) > n << n
    assert found.tolist() == np.unique(labels @ (1 << bits)).tolist()


@pytest.mark.parametrize(
    ("text", "symmetries", "orbits"),
    [
        (BOX.format(1), 8, [1, 1, 2, 7, 23, 115, 694]),  # OEIS A000903
        ("x < a and x > b and y < c xor y < d and x < f and y < g", 1, [1, 2, 6, 24, 120]),
        ("x < a and y < b and z < c", 6, [1, 2, 10, 111]),
    ],
)
def test_each_order_type_is_listed_once(text, symmetries, orbits):
    circuit = vcdim.Formula(text)._threshold_rule.circuit
    assert len(circuit.symmetries) == symmetries
    level = first_level(circuit.d)
    for n, expected in enumerate(orbits, 1):
        level, _ = next_level(circuit, level, 0)
        images = set()
        for ranks, (axes, backwards) in product(level.astype(int), circuit.symmetries):
            image = np.where(
                np.array(backwards)[:, None], n - 1 - ranks[list(axes)], ranks[list(axes)]
            )
            images.add(image[:, image[0].argsort()].tobytes())
        assert len(images) == len(list(permutations(range(n)))) ** (circuit.d - 1)
        assert len(level) == expected


@pytest.mark.parametrize(
    ("text", "parameters", "dimension"),
    [
        (f"{BOX.format(1)} or {BOX.format(2)}", None, 10),
        (f"{BOX.format(1)} and not (x > u and y > v)", None, 6),
        ("(abs(x - a) <= r and abs(y - b) <= s) or (2*x > u + 1 and y > v)", None, 8),
        ("s*(x - a) >= 0 and t*(y - b) > 0", "s in {-1, 1} and t in {-1, 1}", 3),
        ("x < a xor x < b xor x < c xor x < d xor x < f xor s > 0", None, 6),
        ("(x <= a if s > 0 else y <= b) == (t > 0)", None, 3),
    ],
)
def test_known_dimensions(text, parameters, dimension):
    H = vcdim.Formula(text, parameters=parameters)
    result = vcdim.vc_dimension(H, time_limit=600)
    assert result.value == dimension and "order types" in result.lower_reason
    assert pickle.loads(pickle.dumps(H)).text == text


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("x < a xor y < a", {}),
        ("a <= x <= a + s and b <= y <= b + s", {}),
        ("x < a xor x < a + 1", {}),
        ("x == a or y < b", {}),
        ("(x < a and y < b) or (x > a and y > b)", {}),
        ("(x - a)*(y - b) >= 0", {}),
        ("(x - a)**2 > 0 and y < b", {}),
        ("x < a xor y < b", {"parameters": "a < b"}),
        ("x < a xor y < b", {"parameters": "a > 0"}),
        ("x < a xor y < b", {"domain": "x + y == 0"}),
        ("x < a and y < b and a < b", {}),
        ("x < a and y < b and x > 0", {}),
        ("x < a xor x + y < b", {}),
        ("x < a*a xor y < b", {}),
        ("x*x < a xor y < b", {}),
        ("x < abs(a) xor y < b", {}),
        ("a*(x - a) > 0 xor y < b", {}),
        ("s*(x - a) > 0 xor y < b", {"parameters": "s > 0 and s < 0"}),
    ],
)
def test_look_alikes_are_left_to_other_arguments(text, options):
    H = vcdim.Formula(text, **options)
    assert H._threshold_rule is None and H.search_growth(4) is None


@settings(max_examples=25)
@given(
    rules("abc"), st.sampled_from(["a", "b"]), st.sampled_from(["<", "<=", "==", "!="]), st.data()
)
def test_a_spoilt_rule_is_refused_or_still_right(text, name, relation, data):
    text = f"{text} {data.draw(st.sampled_from('&|^'))} (x {relation} {name})"
    H = vcdim.Formula(text, point="x,y")
    if H._threshold_rule:
        matrix = naive_orders.rule_matrix(text, GRID, values("abc"))
        assert most_patterns(H, 4)[0] == naive_orders.growth(matrix, 4)


def test_growth_agrees_with_the_search_for_rectangles():
    H = vcdim.Formula(f"{BOX.format(1)} and s*s >= 0 and (t > 0 or t <= 0)")
    assert [most_patterns(H, n)[0] for n in range(4, 9)] == [
        vcdim.growth(vcdim.Rectangles(), n).value for n in range(4, 9)
    ]


def test_a_certificate_says_what_is_not_checked():
    H = vcdim.Formula(f"{BOX.format(1)} and not (x > u and y > v)")
    certificate = vcdim.certify(H, vcdim.vc_dimension(H, time_limit=600))
    assert certificate.ground == "search" and "ties never help" in certificate.upper_reason
    assert "search over order types" in repr(vcdim.verify(certificate, H))
