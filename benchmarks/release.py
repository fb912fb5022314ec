"""Time the search of this checkout beside that of another release, on one core, in one run.

    python benchmarks/release.py RELEASE symmetric
    python benchmarks/release.py RELEASE FILE... random:2000x130:0.3

RELEASE is the folder that holds the other package `vcdim`. The inputs `symmetric`, `larger` and
`dense` stand for the lists in this file. Times are CPU seconds, the best of a few runs.
"""

import argparse
import multiprocessing
import os
import statistics
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from time import process_time

import numpy as np
import symmetric_classes as classes
from measure import header, row

SYMMETRIC = {
    "Quadratic residues mod 449": partial(classes.residues, 449),
    "Quadratic residues mod 479": partial(classes.residues, 479),
    "Quadratic residues mod 503": partial(classes.residues, 503),
    "Linear orders of 9 things": partial(classes.linear_orders, 9),
    "Threshold functions on the 5-cube": partial(classes.threshold_functions, 5),
    "Hyperplanes of PG(6, 3)": partial(classes.hyperplanes, 6, 3),
    "3-juntas of 7 variables": partial(classes.juntas, 7, 3),
}
LARGER = {
    "1-decision lists of 6 variables": partial(classes.decision_lists, 6),
    "Hyperplanes of PG(4, 7)": partial(classes.hyperplanes, 4, 7),
    "3-juntas of 8 variables": partial(classes.juntas, 8, 3),
    "The Kneser graph K(18, 4)": partial(classes.kneser, 18, 4),
}
DENSE = [
    "random:230x130:0.5",
    "random:410x170:0.5:1",
    "random:900x80:0.5:2",
    "random:200x260:0.5:5",
    "random:800x110:0.4:4",
]
LISTS = {"symmetric": SYMMETRIC, "larger": LARGER, "dense": DENSE}


def use(folder):
    sys.path.insert(0, str(folder))


def cpu_seconds():
    """Count child processes too, once they have ended."""
    return process_time() + os.times().children_user


def timed(name, limit):
    """Give the dimension and the seconds, in a process that has imported one release."""
    from search import load

    import vcdim

    make = (SYMMETRIC | LARGER).get(name)
    H = vcdim.FiniteClass(np.ascontiguousarray(classes.shuffled(make()))) if make else load(name)
    vcdim.vc_dimension(classes.residues(233), workers=1)  # This compiles the kernels.
    times = []
    # A first run may still have a small kernel to compile, so a quick one is always repeated.
    while len(times) < 9 and sum(times) < (5 if len(times) < 2 else 0.5):
        start = cpu_seconds()
        result = vcdim.vc_dimension(H, workers=1, time_limit=limit)
        times.append(cpu_seconds() - start)
    return result.value, min(times)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("release", type=Path)
    parser.add_argument("inputs", nargs="+")
    parser.add_argument("--limit", type=float, help="seconds after which the release is stopped")
    options = parser.parse_args()
    if not (options.release / "vcdim").is_dir():
        parser.error(f"{options.release} holds no package vcdim")
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Idle threads would add to the CPU time.
    process = partial(ProcessPoolExecutor, 1, multiprocessing.get_context("spawn"), use)
    header("Input", "Dimension", "This checkout (s)", "The release (s)", "Ratio")
    ratios = []
    with process([Path(__file__).parents[1] / "src"]) as ours, process([options.release]) as theirs:
        for name in (name for word in options.inputs for name in LISTS.get(word, [word])):
            value, seconds = ours.submit(timed, name, None).result()
            label = Path(name).name.removesuffix(".edges.gz")
            try:
                their_value, their_seconds = theirs.submit(timed, name, options.limit).result()
            except Exception:  # It ran out of time, or crashed.
                row(label, value, seconds, "no answer", "")
                continue
            assert their_value == value, f"the release gives {their_value} on {name}"
            ratios.append(their_seconds / seconds)
            row(label, value, seconds, their_seconds, ratios[-1])
    if ratios:
        print(f"\nThe geometric mean ratio is {statistics.geometric_mean(ratios):.3g}.")


if __name__ == "__main__":
    main()
