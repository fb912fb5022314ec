import io

import numpy as np
import pandas as pd
import polars as pl
import pytest
import scipy.io
import scipy.sparse
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import vcdim
from vcdim.io import splitting

BITS = [[0, 1, 1], [1, 0, 1], [0, 0, 0], [1, 1, 0]]
CLEAN = "a,b,é\n0,1,1\n1,0,1\n0,0,0\n1,1,0\n"
HEAD, BODY = CLEAN.split("\n", 1)
SAVED = {
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "aligned": CLEAN.replace(",", "   "),
    "padded": CLEAN.replace(",", " , "),
    "windows": CLEAN.replace("\n", "\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "windows-1252": CLEAN.encode("cp1252"),
    "title": "My models\n" + CLEAN,
    "padded title": "My models,,\nMade in 2024,,\n,,\n" + CLEAN,
    "title with a comma": "Models, all of them\n\n" + CLEAN,
    "comment": "# a note, with, commas, in it\n" + CLEAN,
    "excel's hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "blank rows": CLEAN.replace("\n", "\n\n,,\n"),
    "margins": "".join(f",{line},,\n" for line in CLEAN.splitlines()),
    "trailing commas": HEAD + "\n" + BODY.replace("\n", ",\n"),
    "quoted": "".join('"' + line.replace(",", '","') + '"\n' for line in CLEAN.splitlines()),
    "booleans": CLEAN.replace("0", "false").replace("1", "TRUE"),
    "yes and no": CLEAN.replace("0", "No").replace("1", "yes"),
    "y and n": CLEAN.replace("0", "n").replace("1", "Y"),
    "signs": CLEAN.replace("1", "+1").replace("0", "-1"),
    "floats": CLEAN.replace("0", "0.0").replace("1", "1.000e+00"),
    "decimal commas": CLEAN.replace(",", ";").replace("0", "0,0").replace("1", "1,0"),
    "pandas": pd.DataFrame(BITS, columns=list("abé")).to_csv(),
    "write.csv": '"","a","b","é"\n"1",0,1,1\n"2",1,0,1\n"3",0,0,0\n"4",1,1,0\n',
    "write.table": '"a" "b" "é"\n"1" 0 1 1\n"2" 1 0 1\n"3" 0 0 0\n"4" 1 1 0\n',
    "named rows": 'model,a,b,é\n"svm, ""big""",0,1,1\n"two\nlines",1,0,1\nm,0,0,0\nm,1,1,0\n',
}


@pytest.mark.parametrize("way", SAVED)
def test_a_table_as_people_save_it(save, way):
    H = vcdim.read(save("m.csv", SAVED[way]))
    assert H.points == ("a", "b", "é")
    assert H.to_numpy().tolist() == BITS


@pytest.mark.parametrize(
    ("text", "options", "points", "rows"),
    [
        ("0,1\n1,1\n", {}, (0, 1), [[0, 1], [1, 1]]),
        ("0,1\n1,1\n", {"header": True}, (0, 1), [[1, 1]]),
        ("0,1,2\n1,1,0\n", {}, (0, 1, 2), [[1, 1, 0]]),
        ("-1,0,1\n1,1,0\n", {}, (-1, 0, 1), [[1, 1, 0]]),
        (",0,1\n0,1,1\n1,1,0\n", {}, (0, 1), [[1, 1], [1, 0]]),
        ("x,y\ny,n\nn,n\n", {}, ("x", "y"), [[1, 0], [0, 0]]),
        ("y,n\n1,0\n0,0\n", {}, ("y", "n"), [[1, 0], [0, 0]]),
        ("a,0,1\nb,1,0\n", {}, (0, 1), [[0, 1], [1, 0]]),
        ("0,0,1\n1,1,0\n2,1,1\n", {}, (0, 1), [[0, 1], [1, 0], [1, 1]]),
        ("0,0,1\n1,1,0\n", {"row_names": True}, (0, 1), [[0, 1], [1, 0]]),
        ("01,1\n1,0\n", {"header": True}, ("01", "1"), [[1, 0]]),
        ("x^2,y\n1,0\n", {}, ("x^2", "y"), [[1, 0]]),
        ("1\n0\n", {}, (0,), [[1], [0]]),
        ("1,0,1", {}, (0, 1, 2), [[1, 0, 1]]),
        ("a,age,b\n1,30,0\n0,40,0\n", {"columns": "B,a"}, ("b", "a"), [[0, 1], [0, 0]]),
        ("a,b\n0.2,0.7\n0.5,-3\n", {"threshold": 0.5}, ("a", "b"), [[0, 1], [0, 0]]),
        ("0;1;2\n0,2;0,7;0\n", {"threshold": "nonzero"}, (0, 1, 2), [[1, 1, 0]]),
        ("0,1\n0.2,0.7\n", {"threshold": 0.5, "header": True}, (0, 1), [[0, 1]]),
        ("a,b\n1,?\n1,0\nNA,1\n", {"drop_missing": True}, ("a", "b"), [[1, 0]]),
        ("r,a,b\nu,1,0\nv,1,0\n", {"transpose": True}, ("u", "v"), [[1, 1], [0, 0]]),
    ],
)
def test_headers_and_row_names(save, text, options, points, rows):
    H = vcdim.read(save("m.csv", text), **options)
    assert (H.points, H.to_numpy().tolist()) == (points, rows)
    assert H.origin.options == options


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (CLEAN + "1,0\n", ["line 6", "2 cells"]),
        ("1,0\n" + BODY, ["line 1", "2 cells"]),
        (CLEAN + "1,2,0\n", ["line 6", "'b'", "'2'", "--threshold"]),
        (CLEAN + "1,0.7,0\n", ["line 6", "'0.7'", "--threshold"]),
        (CLEAN + "1,?,0\n", ["line 6", "'?'", "--drop-missing"]),
        (CLEAN + "\n1,0,\n", ["line 7", "empty"]),
        (CLEAN + ",0,1\n", ["line 6", "empty"]),
        ("0,1,?\n" + BODY, ["line 1", "'?'"]),
        (",0,1\n" + BODY, ["line 1", "empty"]),
        ("0,1,2\n0,1,1\n0,1,2\n", ["line 3", "'2'"]),
        ("0.2,0.3\n0.4,0.5\n0.1,0.1\n", ["line 1", "'0.2'", "--threshold"]),
        (CLEAN + "1,-1,1\n", ["line 6", "mix -1 with 0"]),
        ("-1,1,1\n1,0,0\n", ["line 1", "-1"]),
        ("y,0,1\nn,1,1\ny,0,0\n", ["--no-row-names"]),
        ("u,1,,0\n\nv,1,1,0\n\nw,0,1,1\n", ["line 1", "empty"]),
        ("a,a\n0,1\n", ["both named a"]),
        ("a,b\n", ["no rows"]),
        (CLEAN + '"1,0,1\n1,1,1\n', ["line 6", "quote"]),
        ("1,2\n2,3\n3,1\n", ["--as graph"]),
        ("source,target\nann,bob\nbob,cy\n", ["--as graph"]),
        ("source,target\n2,1\n3,1\n4,0\n", ["--as graph"]),
        (",,\n,,\n", ["empty"]),
    ],
)
def test_a_bad_table_is_refused_with_its_place(save, refusal, text, words):
    message = refusal(save("m.csv", text))
    assert all(word in message for word in words), message


@given(
    bits=arrays(bool, st.tuples(st.integers(1, 60), st.sampled_from([1, 2, 3, 64, 65]))),
    spellings=st.sampled_from([("0", "1"), ("-1", "1"), ("0.0", " 1"), ("FALSE", "true")]),
    mark=st.sampled_from(",;\t|"),
    header=st.booleans(),
    names=st.booleans(),
)
def test_any_matrix_comes_back(tmp_path, monkeypatch, bits, spellings, mark, header, names):
    monkeypatch.setattr(splitting, "FIRST_BLOCK", 4)  # The rows then take the fast path.
    rows = [[f"h{i}"] * names + [spellings[b] for b in row] for i, row in enumerate(bits.tolist())]
    rows = [["name"] * names + [f"p{i}" for i in range(bits.shape[1])]] * header + rows
    (path := tmp_path / "m.csv").write_text("\n".join(mark.join(row) for row in rows))
    expected = list(dict.fromkeys(map(tuple, bits.tolist())))
    H = vcdim.read(path, header=False if rows[0] == ["0", "1"] else None)  # As pandas' header is.
    assert list(map(tuple, H.to_numpy().tolist())) == expected


def test_a_fault_far_below_the_top_is_found(save, refusal, monkeypatch):
    monkeypatch.setattr(splitting, "FIRST_BLOCK", 4)
    for cell in ("10", "", "-1"):
        assert "line 46" in refusal(save("m.csv", CLEAN + BODY * 10 + f"1,{cell},1\n"))


@pytest.mark.parametrize(
    "last", ["1,,0", "1,0", ",,", "", "1,NA,0", "1,1,1,1", '1,"', "1.0,0,yes", "0,0,0\n\n"]
)
@pytest.mark.parametrize("options", [{}, {"drop_missing": True}, {"threshold": 0.5}])
def test_parsing_by_type_changes_nothing(save, monkeypatch, last, options):
    path = save("m.csv", CLEAN + BODY * 10 + f"{last}\n1,1,1\n")

    def outcome(top):
        monkeypatch.setattr(splitting, "FIRST_BLOCK", top)
        try:
            H = vcdim.read(path, **options)
        except vcdim.InputError as error:
            return str(error).partition(": ")[0]
        return H.to_numpy().tolist(), H.origin

    assert outcome(4) == outcome(10**9)


def test_arrays_and_frames(tmp_path):
    bits = np.array(BITS)
    np.save(tmp_path / "c.npy", bits.astype(">f4"))
    np.save(tmp_path / "f.npy", np.asfortranarray(2 * bits - 1))
    np.savez_compressed(tmp_path / "one.npz", bits.astype(bool))
    scipy.sparse.save_npz(tmp_path / "sparse.npz", scipy.sparse.csc_array(bits))
    scipy.io.mmwrite(tmp_path / "dense.mtx", bits)
    scipy.io.mmwrite(tmp_path / "sparse.mtx", scipy.sparse.coo_array(bits), field="pattern")
    frame = pd.DataFrame(BITS, index=list("wxyz"))
    frame.to_parquet(tmp_path / "named.parquet")
    frame.reset_index().rename(columns=str).to_parquet(tmp_path / "column.parquet")
    pl.DataFrame(bits.astype(bool), ["0", "1", "2"]).write_parquet(tmp_path / "bool.parquet")
    frame.to_excel(tmp_path / "m.xlsx", startrow=2, startcol=1)
    for path in tmp_path.iterdir():
        H = vcdim.read(path)
        assert (H.points, H.to_numpy().tolist()) == ((0, 1, 2), BITS), path
    for name in ("named.parquet", "column.parquet", "m.xlsx"):
        assert vcdim.read(tmp_path / name, transpose=True).points == tuple("wxyz")
    assert vcdim.read(tmp_path / "c.npy", columns=[2, 0]).points == (2, 0)


def test_scores_in_arrays(tmp_path, refusal):
    scores = np.array([[0.2, 0.9], [np.nan, 0.1], [-0.7, 0]])
    np.save(path := tmp_path / "s.npy", scores)
    assert "row 1, column 0" in refusal(path, threshold=0.5)
    assert "--threshold" in refusal(path, drop_missing=True)
    H = vcdim.read(path, threshold=0.5, drop_missing=True)
    assert H.to_numpy().tolist() == [[0, 1], [0, 0]]
    scipy.io.mmwrite(path := tmp_path / "s.mtx", scipy.sparse.coo_array(scores[[0, 2]]))
    assert vcdim.read(path, threshold="nonzero").to_numpy().tolist() == [[1, 1], [1, 0]]
    assert vcdim.read(path, threshold=-0.5).to_numpy().tolist() == [[1, 1], [0, 1]]


def test_bad_arrays(tmp_path, save, refusal):
    np.save(tmp_path / "p.npy", np.array([[{}]], object))
    assert "pickled" in refusal(tmp_path / "p.npy")
    header = io.BytesIO()
    shape = {"descr": "|u1", "fortran_order": False, "shape": (10**12, 3)}
    np.lib.format.write_array_header_1_0(header, shape)
    assert "declares" in refusal(save("h.npy", header.getvalue()))
    banner = "%%MatrixMarket matrix coordinate pattern general\n"
    assert "limit" in refusal(save("h.mtx", f"{banner}{10**12} 3 1\n1 1\n"))
    assert "declares" in refusal(save("h.mtx", f"{banner}3 3 {10**12}\n1 1\n"))
    assert "Matrix Market" in refusal(save("h.mtx", f"{banner}3 3 2\n1 1\n"))
    np.savez(path := tmp_path / "two.npz", x=BITS, y=[1, 0])
    assert "--sheet" in refusal(path)
    assert len(vcdim.read(path, sheet="x")) == 4
    np.savez(path, format="csr", shape=[1, 2], data=[1], indices=[10**6], indptr=[0, 1])
    assert "cannot be read" in refusal(path)
    for name in ("x.npy", "x.npz", "x.parquet", "x.xlsx", "x.mtx"):
        assert "cannot be read as" in refusal(save(name, "0,1\n1,0\n"))


def test_a_workbook_with_a_far_cell_is_refused(tmp_path, refusal):
    with xlsxwriter.Workbook(path := tmp_path / "far.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write("A1", 1)
        sheet.write("XFD1048576", 1)
    assert "XFD1048576" in refusal(path)


def test_house_votes(data, refusal):
    path = data / "uci" / "house-votes-84.csv"
    assert "line 1, column 11" in refusal(path)
    H = vcdim.read(path, drop_missing=True)
    assert (len(H), len(H.points)) == (160, 16)


@pytest.mark.parametrize("stray", ["#DIV/0!", "inf", "about 0.5"])
def test_a_stray_cell_does_not_turn_scores_into_row_names(save, refusal, stray):
    path = save("s.csv", f"a,b,c\n0.9,0.3,0.4\n{stray},0.9,0.1\n0.8,0.4,0.6\n0.1,0.7,0.5\n")
    assert "line 3, column 'a'" in refusal(path, threshold=0.5)
    assert list(vcdim.read(path, threshold=0.5, row_names=True).points) == ["b", "c"]


def test_totals_in_the_first_row_are_asked_about(save, refusal):
    path = save("s.csv", "model,a,b\nTotal,2.0,2.1\np,0.9,0.3\nq,0.2,0.9\nr,0.8,0.2\ns,0.1,0.7\n")
    assert "--no-footer" in refusal(path, threshold=0.5)
    assert len(vcdim.read(path, threshold=0.5, footer=False)) == 3
