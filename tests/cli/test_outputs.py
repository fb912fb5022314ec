"""The one rule for every output, and the order of files and answer."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import vcdim
from vcdim.cli import dim_command
from vcdim.cli.common_options import flag

MATRIX = "a,b\n0,0\n0,1\n1,0\n1,1\n"
VCDIM = f"'{sys.executable}' -m vcdim"


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("m.csv").write_text(MATRIX)


def shell(line):
    return subprocess.run(line, shell=True, capture_output=True, text=True, timeout=300)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("patterns halfspaces --pool m.csv -o m.csv", "is an input"),
        ("dim m.csv --checkpoint ./m.csv", "is an input"),
        ("dim m.csv --certificate new --lean ./new", "also the file for --certificate"),
        ("dim m.csv --checkpoint new.svg --plot new.svg", "also the file for --checkpoint"),
        ("dim m.csv --certificate kept", "read-only"),
        ("dim m.csv --certificate=-", "needs the name of a file"),
        ("dim m.csv --checkpoint -", "needs the name of a file"),
        ("report m.csv -o -", "needs the name of a file"),
        ("dim m.csv --certificate " + "x" * 300, "cannot write"),
    ],
)
def test_a_refusal_changes_no_file(command, line, cause):
    Path("kept").touch(0o444)
    done = command(*line.split())
    assert (done.status, done.out) == (2, "") and cause in done.err
    assert {path.name: path.read_text() for path in Path().iterdir()} == {
        "m.csv": MATRIX,
        "kept": "",
    }


def test_a_hyphen_sends_the_patterns_to_standard_output(command):
    done = command("patterns", "m.csv", "-o", "-")
    assert (done.status, done.out.split()) == (0, MATRIX.split())
    assert not Path("-").exists()


def test_the_library_keeps_a_read_only_file():
    Path("m.csv").chmod(0o444)
    H = vcdim.Thresholds()
    with pytest.raises(vcdim.InputError, match="read-only"):
        vcdim.certify(H, vcdim.vc_dimension(H)).save("m.csv")
    assert Path("m.csv").read_text() == MATRIX


def test_a_redirected_input_is_an_input():
    done = shell(f"{VCDIM} dim - --as matrix --certificate m.csv < m.csv")
    assert done.returncode == 2 and "is an input" in done.stderr
    assert Path("m.csv").read_text() == MATRIX


@pytest.mark.parametrize("tail", ["/dev/stdout >> log", "/dev/fd/3 3>> log >&3", "log >> log"])
def test_a_redirected_output_is_added_to(tail):
    Path("log").write_text("earlier\n")
    assert shell(f"{VCDIM} dim thresholds --json --certificate {tail}").returncode == 0
    earlier, *certificate, answer = Path("log").read_text().splitlines()
    assert earlier == "earlier"
    assert json.loads("".join(certificate))["lower"] == json.loads(answer)["lower"] == 1


def test_files_are_written_though_the_answer_cannot_be():
    done = shell(f"{VCDIM} dim thresholds --certificate proof.json > /dev/full")
    assert done.returncode == 2 and vcdim.Certificate.load("proof.json").lower == 1


def test_the_answer_is_printed_though_a_file_fails(command):
    done = command("dim", "thresholds", "--certificate", "/dev/full")
    assert done.status == 2 and "VC dimension: 1" in done.out and "/dev/full" in done.err


def test_the_answer_is_printed_though_ctrl_c_stops_a_file(command, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(dim_command, "write_text", interrupt)
    done = command("dim", "thresholds", "--lean", "a.lean")
    assert done.status == 130 and "VC dimension: 1" in done.out


@pytest.mark.parametrize(
    ("arguments", "shown"),
    [
        (("kind", "graph"), "--as graph"),
        (("closed", False), "--open"),
        (("header", False), "--no-header"),
        (("row_names", True), "--row-names"),
        (("directed", False), "--undirected"),
        (("domain", "x > 0"), "--where-point 'x > 0'"),
        (("columns", ["a", 2]), "--columns a,2"),
        (("separator", "\t"), "--separator tab"),
        (("time_limit",), "--time-limit"),
    ],
)
def test_a_keyword_is_spelled_as_its_flag(arguments, shown):
    assert flag(*arguments) == shown
