import math
import pickle
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracles.naive_formulas import holds

import vcdim
from vcdim import Formula
from vcdim.classes.formula.dimension_search import FormulaSearch

TWO_DISCS = "(x-a)**2 + (y-b)**2 <= r or (x-c)**2 + (y-d)**2 <= s"


def confirm(H, witness):
    for labels in product((0, 1), repeat=len(witness)):
        values = H.fit(witness, labels).parameters
        for point, label in zip(witness, labels, strict=True):
            row = point if H.d > 1 else (point,)
            assert holds(H.text, H.coordinates + H.parameter_names, row + values) == label


@pytest.mark.parametrize(
    ("text", "dimension", "argument"),
    [
        ("x <= t", 1, "rank 1"),
        ("a <= x <= b", 2, "the labelling 101"),
        ("a <= x <= b or c <= x <= d", 4, "the labelling 10101"),
        ("a <= x <= a + s and b <= y <= b + s", 3, "fixed ratio"),
        ("abs(x - a) + abs(y - b) <= r", 3, "Z3 proved"),
        ("a <= x <= b and c <= y <= d", 4, "4 inequalities"),
        ("a <= x <= b and c <= y <= d and e <= z <= f", 6, "6 inequalities"),
        ("a*x + b*y + c*z >= 0", 3, "rank 3"),
        ("a*x + b*y + c >= 0", 3, "rank 3"),
        ("(x-a)**2 + (y-b)**2 <= r", 3, "rank 3"),
        ("a*x**2 + b*x + c >= 0", 3, "rank 3"),
        ("abs(x - a) <= 1", 2, "the labelling 101"),
        ("y == a*x + b", 2, "rank 2"),
        ("a*abs(x) + b/x > 1", 2, "rank 2"),
        ("(a + b)*x >= a*b*x", 1, "rank 1"),
        ("x > 0", 0, "one hypothesis"),
        ("x + a > a", 0, "rank 0"),
        ("abs(x - 1000000 - a) <= 0.000001", 2, "101"),
        ("a<=x<=b and c<=y<=d and e<=z<=f and x+y+z>=g", 7, "7 inequalities"),
    ],
)
def test_exact_dimensions(text, dimension, argument):
    H = Formula(text)
    result = vcdim.vc_dimension(H)
    assert (result.value, len(result.witness)) == (dimension, dimension)
    assert argument in result.upper_reason
    confirm(H, result.witness)


@pytest.mark.parametrize(
    ("text", "parameters", "domain", "dimension"),
    [
        ("1 + x/a >= 0", None, None, 2),  # a = 0 gives all zeros, which the rank alone would miss.
        ("a*x + b >= 0", "a > 0", None, 1),
        ("a <= x <= b", "a*a < 0", None, -1),
        ("a <= x <= b", None, "x == 1", 1),
        ("a <= x <= b", None, "x < x", 0),
        ("a <= x <= b", "b - a >= 2", "1000 < x < 1001", 2),
        ("a*x + b*y >= c", "a*a + b*b == 1", "x*x + y*y == 1", 3),
    ],
)
def test_conditions(text, parameters, domain, dimension):
    assert vcdim.vc_dimension(Formula(text, None, parameters, domain)).value == dimension


def test_open_cases_keep_sound_bounds():
    H = Formula(TWO_DISCS)
    result = vcdim.vc_dimension(H, time_limit=1)
    assert 0 <= result.lower < 10 < result.upper < math.inf
    confirm(H, result.witness)


def test_goldberg_jerrum_bounds_anything():
    result = vcdim.vc_dimension(Formula("a/(x - b) >= y"), time_limit=0)
    # Three polynomials: the divisor, as a guard and as a denominator, and the comparison.
    assert result.upper == int(2 * 2 * math.log2(8 * math.e * 2 * 3))
    assert "Goldberg–Jerrum" in result.upper_reason


pieces = st.sampled_from(["a", "b", "x", "a*x", "b*x*x", "abs(x)", "abs(x - a)", "1", "x/a", "b/x"])
comparisons = st.builds(
    "{} + {} {} {}".format, pieces, pieces, st.sampled_from(["<", ">=", "=="]), pieces
)
conditions = comparisons | st.builds(
    "{} {} {}".format, comparisons, st.sampled_from(["and", "or", "and not"]), comparisons
)


@given(conditions.filter(lambda text: "x" in text.replace("max", "")))
def test_no_upper_bound_is_below_a_finite_part_of_the_class(text):
    H, grid = Formula(text), [Fraction(i, 2) for i in range(-4, 5)]
    members = [H.member(values) for values in product(grid, repeat=len(H.parameter_names))]
    part = vcdim.vc_dimension(vcdim.FiniteClass.from_functions(members, grid))
    assert part.value <= vcdim.vc_dimension(H, time_limit=0.05).upper


def test_the_same_formula_gives_the_same_witness():
    one, other = (vcdim.vc_dimension(Formula("abs(x - a) <= 0.1")) for _ in range(2))
    assert one.witness == other.witness


def test_irrational_members_say_so():
    H = Formula("x <= a", parameters="a*a == 2")
    result = vcdim.vc_dimension(H)
    assert result.value == 1
    assert "irrational" in result.lower_reason
    h = pickle.loads(pickle.dumps(H.fit([0], [1])))
    below, above = (f"1.41421356237309504880168872420969807856967187537694{d}" for d in "89")
    assert (h(below), h(above)) == (1, 0)
    assert "irrational" in repr(h)
    with pytest.raises(vcdim.InputError, match="irrational"):
        _ = h.parameters


@pytest.mark.parametrize("condition", ["a*a + b*b == 1", "a*a + b*b >= 2", "a*a == 2*b or a > 9"])
def test_members_are_rational_where_some_are(condition):
    H, points = Formula("a*x + b*y >= 0", parameters=condition), [(-5, 9), (5, -8)]
    for labels in ([1, 1], [0, 1], [1, 0], [0, 0]):
        if h := H.fit(points, labels):
            assert list(map(H.member(h.parameters), points)) == labels


def test_command_line(command):
    answer = command(
        "dim", "--formula", "(x-a)**2 + (y-b)**2 <= r", "--point", "x,y", "--json"
    ).json
    assert (answer["lower"], answer["exact"], len(answer["witness"])) == (3, True, 3)
    refused = command("dim", "--formula", "sin(w*x) > 0", "--point", "x")
    assert refused.status == 2
    assert "sin(w*x) > 0\n  ^^^" in refused.err


def test_a_larger_shattered_set_is_never_given_up(monkeypatch):
    def tries(search, size):
        yield lambda: search._refute(size + 1, 60)
        yield lambda: search._refute(size, 60)

    monkeypatch.setattr(FormulaSearch, "_tries", tries)
    lowers = [bounds.lower for bounds in Formula("a <= x <= a + 1").dimension_steps()]
    assert lowers == sorted(lowers) and lowers[-1] == 2


def test_a_formula_remembers_what_is_proved():
    H = Formula("a <= x <= b")
    assert vcdim.vc_dimension(H).witness == vcdim.vc_dimension(H, time_limit=0).witness
    assert vcdim.vc_dimension(H, range(100), time_limit=0).upper == 2


def test_a_counting_proof_shows_the_numbers_that_it_rests_on():
    H = Formula("(a>0 and x==1) or (b>0 and x==2)")
    reason = vcdim.vc_dimension(H).upper_reason
    assert "2 comparisons of parameters alone" in reason and "rank" not in reason
    assert (
        vcdim.count_patterns(H, [1, 2, 3]) == 4 and "at most 4 patterns, fewer than 2^3" in reason
    )
