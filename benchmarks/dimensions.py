"""Time the teaching, star, ladder and co-matching searches, in seconds of CPU on one core.

    python benchmarks/dimensions.py DATA peer [NAME...]      beside a plain CP-SAT model of each
    python benchmarks/dimensions.py DATA graphs [NAME...]    both indices of the 13 graphs
    python benchmarks/dimensions.py DATA itemsets [NAME...]

Beside CP-SAT, vcdim has 6 seconds, and CP-SAT ten times what vcdim takes, but at least a second.
Where vcdim has only bounds, the last column says whether both are at least as good as CP-SAT's.
Elsewhere vcdim has 60 seconds. The limits are by the clock, so use an idle machine.
"""

import argparse
import time
from pathlib import Path

import numpy as np
from measure import header, row

import vcdim

MODELS = ["cola", "mrpc", "qnli", "rte"]
GRAPHS = """alue7065 gnutella09 gnutella31 oregon2 bio-rna bio-mv dip dimes ca-hepph bio-ms
epinions1 caida facebook"""


class Peer:
    """Each method gives a lower and an upper bound, within the seconds given."""

    def __init__(self, matrix, seconds):
        from ortools.sat.python import cp_model

        self.sat, self.matrix = cp_model, matrix
        self.end = time.process_time() + seconds

    def left(self):
        return self.end - time.process_time()

    def solver(self):
        solver = self.sat.CpSolver()
        solver.parameters.num_workers = 1
        solver.parameters.max_time_in_seconds = max(self.left(), 0)
        return solver

    def solve(self, model, most):
        """Give the least and the most that the best objective can be."""
        solver = self.solver()
        if solver.solve(model) not in (self.sat.OPTIMAL, self.sat.FEASIBLE):
            return 0, most
        return tuple(sorted((round(solver.objective_value), round(solver.best_objective_bound))))

    def need(self, rows, i):
        """Choose fewest points such that each other row differs from row i on one of them."""
        model = self.sat.CpModel()
        chosen = [model.new_bool_var("") for _ in range(rows.shape[1])]
        for differs in np.delete(rows, i, axis=0) != rows[i]:
            model.add_bool_or([chosen[j] for j in np.flatnonzero(differs).tolist()])
        model.minimize(sum(chosen))
        return self.solve(model, rows.shape[1])

    def needs(self, rows):
        unknown = 0, rows.shape[1]
        return [self.need(rows, i) if self.left() > 0 else unknown for i in range(len(rows))]

    def teaching_dimension(self):
        return tuple(map(max, zip(*self.needs(self.matrix), strict=True)))

    def recursive_teaching_dimension(self):
        rows, largest = self.matrix, 0
        while len(rows):
            lower, upper = np.transpose(self.needs(rows))
            if (lower != upper).any():
                return largest, rows.shape[1]
            rows, largest = rows[lower > lower.min()], max(largest, int(lower.min()))
        return largest, largest

    def pattern(self, marked):
        """Choose rows and points so that each has one marked cell among the others."""
        model = self.sat.CpModel()
        rows, points = ([model.new_bool_var("") for _ in range(n)] for n in marked.shape)
        for own, others, lines in ((rows, points, marked), (points, rows, marked.T)):
            for chosen, line in zip(own, lines, strict=True):
                cells = [others[j] for j in np.flatnonzero(line).tolist()]
                model.add(self.sat.LinearExpr.sum(cells) == 1).only_enforce_if(chosen)
        model.add(sum(rows) == sum(points))
        model.maximize(sum(rows))
        return self.solve(model, min(marked.shape))

    def co_matching_index(self):
        return self.pattern(~self.matrix)

    def star_number(self):
        unknown = 0, min(self.matrix.shape)
        stars = [
            self.pattern(self.matrix != h) if self.left() > 0 else unknown for h in self.matrix
        ]
        return tuple(map(max, zip(*stars, strict=True)))

    def ladder_index(self):
        """Ask for k rows and k points, in order, that have the labels of a ladder; then k + 1."""
        for k in range(1, min(self.matrix.shape) + 1):
            model = self.sat.CpModel()
            rows, points = (
                [[model.new_bool_var("") for _ in range(n)] for _ in range(k)]
                for n in self.matrix.shape
            )
            for place in rows + points:
                model.add_exactly_one(place)
            for i, j in np.ndindex(k, k):
                if self.left() <= 0:
                    return k - 1, min(self.matrix.shape)
                for chosen, line in zip(rows[i], self.matrix == (j <= i), strict=True):
                    fitting = [points[j][x] for x in np.flatnonzero(line).tolist()]
                    model.add_bool_or([~chosen, *fitting])
            status = self.solver().solve(model)
            if status not in (self.sat.OPTIMAL, self.sat.FEASIBLE):
                return k - 1, k - 1 if status == self.sat.INFEASIBLE else min(self.matrix.shape)
        return k, k


def span(lower, upper):
    return lower if lower == upper else f"{lower} to {upper}"


def timed(call, *arguments, **keywords):
    start = time.process_time()
    return call(*arguments, **keywords), time.process_time() - start


def graph(data, name):
    return vcdim.read(data / "graphs" / f"{name}.edges.gz")


def peer(data, names, limit, only):
    header("Input", "Quantity", "vcdim", "Seconds", "CP-SAT", "Seconds", "Ratio")
    for name in names or [*MODELS, "karate", "jazz", "celegans"]:
        file = data / "models" / f"{name}-predictions.npy"
        H = vcdim.read(file, transpose=True) if name in MODELS else graph(data, name)
        for function in only:
            found, ours = timed(getattr(vcdim, function), H, time_limit=limit or 6)
            seconds = max(10 * ours, 1)
            (lower, upper), theirs = timed(getattr(Peer(H.to_numpy(), seconds), function))
            assert lower <= found.upper and found.lower <= upper
            if found.exact:
                ratio = f"{'' if lower == upper else 'over '}{theirs / ours:,.0f}"
            elif lower <= found.lower and found.upper <= upper:
                ratio = f"bounds as good in 1/{theirs / ours:,.0f}"
            else:
                ratio = "a worse bound"
            cells = span(found.lower, found.upper), ours, span(lower, upper), theirs
            row(name, found.quantity, *cells, ratio)


def graphs(data, names, limit, only):
    header("Graph", "Quantity", "Value", "Seconds")
    for name in names or GRAPHS.split():
        H = graph(data, name)
        for function in (name for name in only if name.endswith("index")):
            found, seconds = timed(getattr(vcdim, function), H, time_limit=limit or 60)
            row(name, found.quantity, span(found.lower, found.upper), seconds)


def itemsets(data, names, limit, _):
    header("Baskets", "VC dimension", "Seconds", "d-index")
    for name in names or ["mushroom", "retail", "chess"]:
        H = vcdim.Itemsets(vcdim.read(data / "sets" / f"{name}.dat.gz"))
        found, seconds = timed(vcdim.vc_dimension, H, time_limit=limit or 60)
        row(name, span(found.lower, found.upper), seconds, H.d_index)


if __name__ == "__main__":
    parts = {"peer": peer, "graphs": graphs, "itemsets": itemsets}
    functions = [name for name in vars(Peer) if name in vcdim.__all__]
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("data", type=Path)
    parser.add_argument("part", choices=parts)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--limit", type=float, help="seconds for each search of vcdim's")
    parser.add_argument("--only", nargs="+", choices=functions, default=functions)
    given = parser.parse_args()
    vcdim.profile(graph(given.data, "karate"))  # Load the kernels.
    parts[given.part](given.data, given.names, given.limit, given.only)
