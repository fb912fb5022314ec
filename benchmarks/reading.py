"""Time `vcdim.read` beside the reader that a user would otherwise pick.

    python benchmarks/reading.py [NAME ...]
    python benchmarks/reading.py huge      # 10^8 edges; it needs 6 GB, and Linux

Polars, pandas and igraph only parse. vcdim also checks every cell, keeps decimals exact, packs
the rows and merges equal ones.
"""

import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import igraph
import measure
import networkx
import numpy as np
import pandas
import polars as pl
from xopen import xopen

import vcdim

RANDOM = np.random.default_rng(0)


def matrix(folder, height, width, spellings=("0", "1"), suffix=".csv"):
    path = folder / f"matrix{suffix}"
    bits = RANDOM.integers(0, 2, (height, width), np.uint8)
    if suffix == ".parquet":
        pl.DataFrame(bits.astype(spellings)).write_parquet(path)
        return path, lambda: vcdim.read(path), "Polars", lambda: pl.read_parquet(path).to_numpy()
    rows = np.full((height, 2 * width), ord(","), np.uint8)
    rows[:, ::2], rows[:, -1] = bits, ord("\n")
    body = (
        rows.tobytes().replace(b"\0", spellings[0].encode()).replace(b"\1", spellings[1].encode())
    )
    path.write_bytes(",".join(f"x{i}" for i in range(width)).encode() + b"\n" + body)
    return path, lambda: vcdim.read(path), "Polars", lambda: pl.read_csv(path)


def scores(folder, height, width):
    path = folder / "scores.csv"
    pl.DataFrame(RANDOM.random((height, width)).round(4)).write_csv(path)
    return path, lambda: vcdim.read(path, threshold=0.5), "Polars", lambda: pl.read_csv(path)


def edges(folder, vertices, count, scale=1):
    path = folder / "graph.edges"
    ends = pl.DataFrame(RANDOM.integers(0, vertices, (count, 2)) * scale)
    ends.write_csv(path, separator=" ", include_header=False)
    peer = igraph.Graph.Read_Edgelist if scale == 1 else igraph.Graph.Read_Ncol
    return path, lambda: vcdim.read(path), "igraph", lambda: peer(str(path), directed=False)


def sets(folder, count):
    path = folder / "baskets.dat"
    lines = (
        " ".join(map(str, row)) for row in RANDOM.zipf(1.3, (count, 10)).clip(0, 10**5).tolist()
    )
    path.write_text("\n".join(lines))

    def peer():
        return {frozenset(map(int, line.split())) for line in path.read_text().splitlines()}

    return path, lambda: vcdim.read(path), "Python sets", peer


def graphs(folder, count):
    path = folder / "many.g6"
    lines = (networkx.gnp_random_graph(8, 0.5, seed) for seed in range(count))
    path.write_bytes(b"".join(networkx.to_graph6_bytes(graph, header=False) for graph in lines))

    def peer():
        return [vcdim.FiniteClass.from_graph(graph) for graph in networkx.read_graph6(path)]

    return path, lambda: list(vcdim.read_all(path)), "NetworkX", peer


def pool(folder, count):
    path = folder / "pool.csv"
    pl.DataFrame(RANDOM.random((count, 2)), ["x", "y"]).write_csv(path)

    return path, lambda: vcdim.read_pool(path), "pandas", lambda: pandas.read_csv(path)


CASES = {
    "csv": ("0/1 CSV, 250,000 × 200", matrix, 250_000, 200),
    "wide": ("0/1 CSV, 500 × 20,000", matrix, 500, 20_000),
    "signs": ("−1/+1 CSV, 200,000 × 200", matrix, 200_000, 200, ("-1", "1")),
    "words": ("TRUE/FALSE CSV, 90,000 × 200", matrix, 90_000, 200, ("FALSE", "TRUE")),
    "scores": ("CSV of scores, 250,000 × 50", scores, 250_000, 50),
    "parquet": ("Parquet of bytes, 250,000 × 200", matrix, 250_000, 200, "u1", ".parquet"),
    "int64": ("Parquet of int64, 250,000 × 200", matrix, 250_000, 200, "i8", ".parquet"),
    "edges": ("10⁶ vertices, 10⁷ edges", edges, 10**6, 10**7),
    "ids": ("10⁶ edges, ids up to 10¹⁵", edges, 10**5, 10**6, 10**10),
    "sets": ("500,000 sets of 10 items", sets, 500_000),
    "graph6": ("10,000 graphs in graph6", graphs, 10_000),
    "pool": ("pool of 10⁶ points in the plane", pool, 10**6),
}


def huge(count=10**8):
    """Answer a gzipped edge list in a process of its own, so that its peak memory is known."""
    with tempfile.TemporaryDirectory() as folder:
        path, cliques = Path(folder, "huge.edges.gz"), count // 5050 + 1
        with xopen(path, "wb", compresslevel=1) as stream:
            # Cliques of 101 vertices with shuffled names, so that the search is short.
            names = (RANDOM.permutation(cliques * 101) + 10**6).reshape(cliques, 101)
            for step in range(1, 51):
                ends = pl.DataFrame({"u": names.ravel(), "v": np.roll(names, step, 1).ravel()})
                stream.write(ends.write_csv(separator="\t", include_header=False).encode())
        start = time.perf_counter()
        subprocess.run([sys.executable, "-m", "vcdim", "dim", path], check=True)
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(
        f"{time.perf_counter() - start:.0f} s ({used.ru_utime + used.ru_stime:.0f} s of CPU), "
        f"{used.ru_maxrss * 1024 / count:.0f} bytes an edge"
    )


def main(names):
    if names == ["huge"]:
        return huge()
    measure.header("Input", "MB", "vcdim, s", "Peer", "Peer, s", "Peer / vcdim")
    for name in names or CASES:
        title, make, *sizes = CASES[name]
        with tempfile.TemporaryDirectory() as folder:
            path, ours, peer_name, peer = make(Path(folder), *sizes)
            ours()  # Imports and compiled code load on the first call.
            own, other = measure.seconds(ours), measure.seconds(peer)
            measure.row(title, path.stat().st_size / 1e6, own, peer_name, other, other / own)


if __name__ == "__main__":
    main(sys.argv[1:])
