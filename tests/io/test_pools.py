from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import vcdim

POINTS = [(Fraction("0.1"), 2), (Fraction("-1.25"), 3), (1000, Fraction("0.5"))]
CLEAN = "x,y\n0.1,2\n-1.25,3\n1000,0.5\n"


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (CLEAN, {}),
        (CLEAN[4:], {}),
        (CLEAN.replace(",", "  "), {}),
        (CLEAN.replace(",", ";").replace(".", ",").encode("utf-16"), {}),
        (CLEAN[4:].replace(",", ";").replace(".", ","), {}),
        ("Measurements\n\n" + CLEAN.replace(",", " , "), {}),
        (",x,y\n0,1/10,2\n1,−1.25,3\n2,1e3,.5\n", {}),
        (",0,1\n0,0.1,2\n1,-1.25,3\n2,1000,0.5\n", {}),
        ('"x" "y"\n"1" 0.1 2\n"2" -1.25 3\n"3" 1000 0.5\n', {}),
        ('x,y\n0.1,2\n-1.25,3\n"1,000",0.5\n', {"decimal": "."}),
        ("x;y\n0,1;2\n-1,25;3\n1.000;0,5\n", {"decimal": ","}),
        ("x,c,y\n0.1,a,2\n-1.25,b,3\n1000,a,0.5\n", {"labels": "c"}),
        (",y,c,x\n0,2,a,0.1\n1,3,b,-1.25\n2,0.5,a,1000\n", {"columns": [2, "y"]}),
        (CLEAN + "NaN,4\n5,\n", {"drop_missing": True}),
    ],
)
def test_a_pool_as_people_save_it(save, text, options):
    assert list(vcdim.read_pool(save("p.csv", text), **options)) == POINTS


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (CLEAN + "NaN,1\n", ["line 5", "'x'", "--drop-missing"]),
        (CLEAN + "1,inf\n", ["line 5", "'y'", "'inf'"]),
        (CLEAN + "1,abc\n", ["line 5", "'y'", "'abc'"]),
        (CLEAN + "1,1/0\n", ["line 5", "'y'"]),
        (CLEAN + "1,1e999999999\n", ["line 5", "'y'"]),
        (CLEAN + "1," + "9" * 100_000, ["line 5", "'y'"]),
        (CLEAN + "1\n", ["line 5", "1 cell"]),
        ("abc,1\n" + CLEAN[4:], ["line 1", "abc", "--header"]),
        (",1\n" + CLEAN[4:], ["line 1", "empty"]),
        ("x,kind\n1,a\n2,b\n", ["line 2", "x, kind", "--columns"]),
        ("x,y,z\n1,2,3\n", ["line 2", "2 coordinates", "x, y, z", "--columns"]),
        ('x,y\n"1,234",1\n"2,500",1\n', ["line 2", "--decimal"]),
        ("x;y\n1,5;1.234\n2,5;2\n", ["--decimal"]),
        ("x\n1,5\n2,5\n7,25\n", ["--decimal"]),
        ("0,1\n" + "0.5,0.25\n" * 6, ["--header"]),
        ("x,y\n", ["no rows"]),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_bad_pool_is_refused(save, refusal, text, words):
    message = refusal(save("p.csv", text), vcdim.read_pool, H=vcdim.Rectangles(2))
    assert all(word in message for word in words), message


@given(
    st.lists(
        st.decimals(allow_nan=False, allow_infinity=False) | st.floats(-1e300, 1e300), min_size=1
    )
)
def test_coordinates_are_the_decimals_written(tmp_path, numbers):
    (path := tmp_path / "p.csv").write_text("\n".join(map(str, numbers)))
    assert list(vcdim.read_pool(path)) == [Fraction(str(number)) for number in numbers]


def test_binary_pools_keep_every_digit(tmp_path):
    frame = pd.DataFrame({"x": [0.123456789012345, 1e-12], "y": [3, 1e20]}, index=["u", "v"])
    frame.to_excel(tmp_path / "p.xlsx")
    frame.to_parquet(tmp_path / "p.parquet")
    np.save(tmp_path / "p.npy", frame.to_numpy())
    for path in tmp_path.iterdir():
        expected = [(Fraction("0.123456789012345"), 3), (Fraction("1e-12"), 10**20)]
        assert list(vcdim.read_pool(path)) == expected, path


def test_a_pool_of_names(save, refusal):
    H = vcdim.FiniteClass([[0, 1, 1]], points=["New York", "b", 7])
    for text in (
        "7\nNew York\n",
        "point\n7.0\nNew York\n",
        "7,New York\n",
        ",p\n0,7\n1,New York\n",
    ):
        assert list(vcdim.read_pool(save("p.csv", text), H)) == [7, "New York"]
    assert list(vcdim.read_pool(save("p.csv", "city\nb\n"), H, columns="city")) == ["b"]
    assert "line 1" in refusal(save("p.csv", "c\nb\n"), vcdim.read_pool, H=H)


@pytest.mark.parametrize(
    ("text", "positive"),
    [
        ("1\n0\n1\n", None),
        ("y\n1.0\n0.0\n1.0\n", None),
        ("+1\n-1\n+1\n", None),
        ("1,0,1\n", None),
        ("y\nn\ny\n", None),
        ("Results\n\nsick\nTRUE\nfalse\nTrue\n", None),
        (",0\n0,yes\n1,no\n2,yes\n", None),
        ("0\n1\n0\n", 0),
        ("2.0\n4.0\n2.0\n", "2"),
        ("+\n-\n+\n", "+"),
        ("kind\nis spam\nis ham\nIs Spam\n", "is spam"),
        ("id,label\n7,1\n8,0\n9,1\n", None),
        ("caf\u00e9\ntea\ncafe\u0301\n", "caf\u00e9"),
        ("cat\ndog\ncat\n", "cat"),
    ],
)
def test_label_files(save, text, positive):
    assert vcdim.read_labels(save("y.csv", text), positive=positive).tolist() == [1, 0, 1]


@pytest.mark.parametrize(
    ("text", "positive", "words"),
    [
        ("1\n2\n1\n", None, ["line 2", "--positive"]),
        ("1\n0\n-1\n", None, ["line 3", "-1 with 0"]),
        ("1\n?\n0\n", "1", ["line 2", "missing"]),
        ('y\n1\n""\n0\n', None, ["line 3", "missing"]),
        ("a\nb\na\n", "c", ["no label is c", "a, b"]),
        ("x,y\n1,0\n", None, ["one column", "x, y"]),
    ],
)
def test_bad_labels(save, refusal, text, positive, words):
    message = refusal(save("y.csv", text), vcdim.read_labels, positive=positive)
    assert all(word in message for word in words), message


def test_points_and_labels_drop_the_same_rows(save):
    pool = save("p.csv", "x,y\n1,1\n?,1\n3,\n4,0\n")
    assert list(vcdim.read_pool(pool, labels="y", drop_missing=True)) == [1, 4]
    assert vcdim.read_labels("y", pool, drop_missing=True).tolist() == [1, 0]
    own = save("y.csv", "0\n1\n1\nNA\n")
    assert vcdim.read_labels(own, pool, columns="x", drop_missing=True).tolist() == [0, 1]
    assert list(vcdim.read_pool(pool, labels=str(own), columns="x", drop_missing=True)) == [1, 3]
    with pytest.raises(vcdim.InputError, match="2 labels for 4 points"):
        vcdim.read_labels(save("y.csv", "0\n1\n"), pool)
    with pytest.raises(vcdim.InputError, match="both the points and their labels"):
        vcdim.read_pool(pool, labels="y", columns="x,y")
