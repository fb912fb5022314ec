import errno
import signal
import subprocess
import sys

import pytest

import vcdim
from vcdim.classes.formula import solver
from vcdim.classes.formula.solver import Session
from vcdim.core.clock import limited
from vcdim.core.errors import GaveUp, OutOfTime

# Fourteen different whole numbers from 1 to 13: no proof of a size that Z3 could finish refutes it.
NAMES = [f"v{i}" for i in range(14)]
PIGEONS = f"(distinct {' '.join(NAMES)})" + "".join(
    f"(or {' '.join(f'(= {name} {hole}.0)' for hole in range(13))})" for name in NAMES
)


def test_a_question_that_is_stopped_leaves_the_solver_usable():
    session = Session("")
    with pytest.raises(GaveUp):
        session.solve([PIGEONS], NAMES, 0.05)
    with pytest.raises(OutOfTime), limited(0.1):
        session.solve([PIGEONS], NAMES, 1e9)
    assert session.solve(["(= (* 2.0 v) (- 6.0))"], ["v"], 60) == [-3]


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGINT")
def test_ctrl_c_stops_a_script_with_no_main_guard(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import signal, vcdim\n"
        "from vcdim.core.clock import watcher\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "watcher.set(lambda activity, _: 'between 5' in activity and print('busy', flush=True))\n"
        "H = vcdim.Formula('a*x + b*y >= c xor d*x + e*y >= f')\n"
        "try:\n"
        "    vcdim.vc_dimension(H, time_limit=1e4)\n"
        "except vcdim.Interrupted as stop:\n"
        "    print('stopped at', stop.bounds.lower)\n"
    )
    with subprocess.Popen([sys.executable, script], stdout=subprocess.PIPE, text=True) as child:
        try:
            assert child.stdout.readline() == "busy\n"
            child.send_signal(signal.SIGINT)
            assert child.communicate(timeout=120)[0].splitlines()[-1].startswith("stopped at ")
        finally:
            child.kill()


def test_the_worker_imports_z3_from_the_path_of_its_parent(tmp_path, monkeypatch):
    (tmp_path / "z3.py").write_text("raise ImportError('the copy on this path')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr("vcdim.classes.formula.solver._idle", [])
    with pytest.raises(ImportError, match=r"Z3 did not start.*the copy on this path"):
        vcdim.vc_dimension(vcdim.Formula("x*x > a xor x > b*b"))


def test_a_pipe_that_is_closed_as_on_windows(monkeypatch):
    def closed(*_, **__):
        raise OSError(errno.EINVAL, "Invalid argument")

    process = solver._Process()
    process.wait_until_ready()
    process._child.kill()
    monkeypatch.setattr(solver, "print", closed, raising=False)
    with pytest.raises(vcdim.GaveUp, match="ended without an answer"):
        process.ask([], 60)
    process.end()
