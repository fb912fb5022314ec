"""One graph, one family, one matrix and one pool, as public tools and people write them."""

import io
import json
import zipfile

import networkx as nx
import numpy as np
import openpyxl
import pandas as pd
import polars as pl
import pytest
import scipy.io
import scipy.sparse
import xlsxwriter

import vcdim

GRAPH = nx.relabel_nodes(nx.gnm_random_graph(9, 16, seed=3), lambda v: v + 1)
EDGES = sorted(GRAPH.edges)
CUBIC = nx.relabel_nodes(nx.petersen_graph(), lambda v: v + 1)
ARCS = nx.DiGraph(EDGES)
PATH = nx.path_graph(range(1, 6))
WORDS = ["", "ash", "birch", "cedar", "elm", "fir", "hazel", "larch", "maple", "oak", "pine"]
SETS = [[1, 2, 4], [2, 3], [1], [3, 4, 5], [2, 5], [1, 2, 3, 5], [1, 4]]
PAIRS = [(i, item) for i, items in enumerate(SETS, 1) for item in items]
GOODS = ["", "brown rice", "green tea", "lentils", "oat milk", "olives"]
SCORES = [[0.2, 0.9, 0.7], [0.6, 0.1, 0.8], [0.3, 0.4, 0.1], [0.9, 0.7, 0.2], [0.8, 0.6, 0.9]]
POINTS = [(6.5, 1.25), (0.5, 3.5), (4.5, 5.0), (7.5, 2.75), (3.5, 0.25), (2.5, 9.5)]


def lines(rows, form):
    """Format each row; `i` counts the rows from 1."""
    return "".join(form.format(*row, i=i) + "\n" for i, row in enumerate(rows, 1))


def lists(rows, mark=" ", form="{0}", name=str):
    return lines([[mark.join(map(name, row))] for row in rows], form)


def adjacency(graph, mark=" ", form="{0} {1}", name=str):
    return lines([(name(v), mark.join(map(name, graph[v]))) for v in sorted(graph)], form)


NAMED = [(WORDS[u], WORDS[v]) for u, v in EDGES]
word, good = WORDS.__getitem__, GOODS.__getitem__


def numbered(sets):
    """Undo the naming of vertices and items."""
    number = {name: i for names in (WORDS, GOODS) for i, name in enumerate(names)}
    return {frozenset(number.get(x, x) for x in members) for members in sets}


def expected(what):
    if isinstance(what, nx.Graph):
        return {frozenset({v, *what[v]}) for v in what}
    return set(map(frozenset, what))


AS_GRAPH, AS_LISTS = {"kind": "graph"}, {"kind": "adjacency"}
AS_SETS, AS_PAIRS = {"kind": "sets"}, {"kind": "pairs"}
METIS = "9 16{}\n"
GEPHI = "Source,Target,Type,Id,Weight\n"
READ = {
    "neighbours": ("g.adjlist", adjacency(GRAPH), {}, GRAPH),
    "neighbours after a colon": ("g.txt", adjacency(GRAPH, ", ", "{0}: {1}"), AS_LISTS, GRAPH),
    "neighbours in brackets": ("g.txt", adjacency(GRAPH, ", ", "{0}: [{1}]"), AS_LISTS, GRAPH),
    "named neighbours": ("g.csv", adjacency(GRAPH, ",", "{0},{1}", word), AS_LISTS, GRAPH),
    "neighbours after a tab": ("g.tsv", adjacency(GRAPH, ",", "{0}\t{1}"), AS_LISTS, GRAPH),
    "neighbours in a cell": (
        "g.csv",
        "node,neighbors\n" + adjacency(GRAPH, ",", '{0},"{1}"', word),
        AS_LISTS,
        GRAPH,
    ),
    "arrows": ("g.txt", adjacency(GRAPH, ", ", "{0} -> {1}", word), AS_LISTS, GRAPH),
    "a tight colon": ("g.txt", adjacency(GRAPH, ",", "{0}:{1}"), AS_LISTS, GRAPH),
    "a spaced colon": ("g.txt", adjacency(GRAPH, " ", "{0} : {1};"), AS_LISTS, GRAPH),
    "bars": ("g.txt", adjacency(GRAPH, "|", "{0}|{1}", word), AS_LISTS, GRAPH),
    "colons in names": ("g.txt", "x:1 a\nx:2 a\n", AS_LISTS, nx.star_graph(["a", "x:1", "x:2"])),
    "headed SIF": ("g.sif", "source interaction target\n" + lines(NAMED, "{} pp {}"), {}, GRAPH),
    "joined files": ("g.csv", 2 * ("source,target\n" + lines(NAMED, "{},{}")), AS_GRAPH, GRAPH),
    "Neo4j": ("g.csv", ":START_ID,:END_ID\n" + lines(EDGES, "{},{}"), AS_GRAPH, GRAPH),
    "a denial": ("g.edges", "# Not a directed graph\n" + lines(EDGES, "{} {}"), {}, GRAPH),
    "a director": ("g.edges", "# Directed by one person\n" + lines(EDGES, "{} {}"), {}, GRAPH),
    "UTF-16": ("g.edges", ("// digraph\n" + lines(EDGES, "{} {}")).encode("utf-16"), {}, ARCS),
    "relations": ("g.net", '*Vertices 9\n*Arcs :1 "a"\n' + lines(EDGES, "{} {}"), {}, ARCS),
    "weights like vertices": (
        "g.edges",
        "2 4 5\n1 5 2\n4 5 3\n2 5 3\n0 3 1\n",
        {},
        nx.Graph([(2, 4), (1, 5), (4, 5), (2, 5), (0, 3)]),
    ),
    "a few 2-sets": ("f.dat", "4 9\n1 3\n4 7\n2 7\n", {}, [[4, 9], [1, 3], [4, 7], [2, 7]]),
    "2-sets apart by chance": (
        "f.dat",
        "0 3\n0 4\n2 7\n0 9\n",
        {},
        [[0, 3], [0, 4], [2, 7], [0, 9]],
    ),
    "a path from 0": ("g.csv", "0,1\n1,2\n2,3\n3,4\n", AS_GRAPH, nx.path_graph(5)),
    "a clique from 0": ("g.csv", lines(nx.complete_graph(4).edges, "{},{}"), AS_GRAPH, [range(4)]),
    "genres": ("f.csv", "movieId,genres\n" + lists(SETS, "|", "{i},{0}", good), AS_SETS, SETS),
    "METIS": ("g.graph", "% note\n" + METIS.format("") + adjacency(GRAPH, form="{1}"), {}, GRAPH),
    "METIS with weights": (
        "g.graph",
        METIS.format(" 011 2") + adjacency(GRAPH, " 7 ", "4 4 {1} 7"),
        {},
        GRAPH,
    ),
    "edges named .graph": ("g.graph", lines(EDGES, "{0} {1}"), AS_GRAPH, GRAPH),
    "SIF": ("g.sif", adjacency(GRAPH, "\t", "{0}\tbinds to\t{1}", word), {}, GRAPH),
    "R's table": ("g.txt", "V1 V2\n" + lines(EDGES, "{i} {0} {1}"), AS_GRAPH, GRAPH),
    "R's subset": ("g.tsv", "a\tb\tw\n" + lines(NAMED, "{i}7\t{0}\t{1}\t0.5"), AS_GRAPH, GRAPH),
    "two unnamed levels": ("g.csv", ",,u,v\n" + lines(EDGES, "x,{i},{0},{1}"), AS_GRAPH, GRAPH),
    "ends after a time": ("g.csv", "t,src,dst\n" + lines(EDGES, "{i},{0},{1}"), AS_GRAPH, GRAPH),
    "whole weights": ("g.edges", lines(EDGES, "{0} {1} {i}"), {}, GRAPH),
    "small weights": ("g.edges", lines([(u, v, u % 3) for u, v in EDGES], "{} {} {}"), {}, GRAPH),
    "weights and times": ("g.edges", "% sym\n" + lines(EDGES, "{0} {1} 1 90{i}"), {}, GRAPH),
    "numbered headings": ("g.csv", "node_1,node_2\n" + lines(EDGES, "{},{}"), AS_GRAPH, GRAPH),
    "numbered words": ("g.csv", "gene1,gene2\n" + lines(NAMED, "{},{}"), AS_GRAPH, GRAPH),
    "a relation's name": ("g.tsv", lines(NAMED, "{0}\t{1}\tlikes"), AS_GRAPH, GRAPH),
    "SNAP, undirected": ("g.edges", "# Undirected graph\n" + lines(EDGES, "{} {}"), {}, GRAPH),
    "SNAP, directed": ("g.edges", "# Directed graph: x\n" + lines(EDGES, "{}\t{}"), {}, ARCS),
    "overruled": ("g.edges", "% asym\n" + lines(EDGES, "{} {}"), {"directed": False}, GRAPH),
    "Gephi, directed": ("g.csv", GEPHI + lines(EDGES, "{},{},Directed,{i},1"), AS_GRAPH, ARCS),
    "Gephi, undirected": ("g.csv", GEPHI + lines(EDGES, "{},{},Undirected,{i},1"), AS_GRAPH, GRAPH),
    "Gephi, mixed": (
        "g.csv",
        GEPHI + "1,2,Undirected,0,1\n2,3,Directed,1,1\n",
        AS_GRAPH,
        [[1, 2], [1, 2, 3], [3]],
    ),
    "Pajek among vectors": (
        "g.paj",
        "*Network a\n*Vertices 9\n*Edges\n"
        + lines(EDGES, "{} {}")
        + "\n*Vector v\n*Vertices 9\n"
        + "0.5\n" * 9,
        {},
        GRAPH,
    ),
    "pairs": ("p.csv", "order,product\n" + lines(PAIRS, "{},{}"), AS_PAIRS, SETS),
    "pairs of words": (
        "p.tsv",
        lines([(WORDS[i], GOODS[j]) for i, j in PAIRS], "{}\t{}"),
        AS_PAIRS,
        SETS,
    ),
    "ratings": ("p.dat", lines(PAIRS, "{}::{}::4::97830{i}"), AS_PAIRS, SETS),
    "a long separator": ("p.txt", lines(PAIRS, '{} => "{}"'), AS_PAIRS | {"separator": "=>"}, SETS),
    "chosen pairs": (
        "p.csv",
        "day,item,basket\n" + lines(PAIRS, "2024-01-02,{1},{0}"),
        AS_PAIRS | {"columns": "basket,item"},
        SETS,
    ),
    "KONECT": ("out.p", "% bip unweighted\n% 17 7 5\n" + lines(PAIRS, "{} {} "), AS_PAIRS, SETS),
    "SPMF's supports": (
        "f.dat",
        "@CONVERTED_FROM_TEXT\n" + lists(SETS, form="{0} #SUP: 9"),
        {},
        SETS,
    ),
    "SPMF's utilities": ("f.dat", lists(SETS, form="{0}:12:{0}"), {}, SETS),
    "baskets in a .txt": ("f.txt", lists(SETS, ",", name=good), AS_SETS, SETS),
    "a heading above baskets": (
        "f.csv",
        "Items\n" + lists(SETS, ", ", '"{0}"', good),
        AS_SETS,
        SETS,
    ),
    "baskets quoted only if need be": (
        "f.csv",
        pd.Series([",".join(map(good, s)) for s in SETS]).to_csv(index=False, header=False),
        AS_SETS,
        SETS,
    ),
    "V1 above baskets": ("f.csv", "V1,V2,V3,V4\n" + lists(SETS, ",", name=good), AS_SETS, SETS),
    "baskets by id": ("f.csv", "TID,Items\n" + lists(SETS, ",", 'T{i},"{0}"', good), AS_SETS, SETS),
    "arules": ("f.csv", '"","items"\n' + lists(SETS, ",", '"{i}","{{{0}}}"', good), AS_SETS, SETS),
    "pandas' lists": ("f.csv", pd.Series([[*map(good, s)] for s in SETS]).to_csv(), AS_SETS, SETS),
    "Python's sets": ("f.dat", lines([[{*map(good, s)}] for s in SETS], "{}"), {}, SETS),
    "padded with NaN": ("f.csv", "1,2,NaN\n2,NaN,NaN\n1,2,3\n", AS_SETS, [[1, 2], [2], [1, 2, 3]]),
    "a comment's aside": ("g.edges", "# Votes (directed)\n" + lines(EDGES, "{} {}"), {}, ARCS),
    "padded with N/A": ("f.csv", "1,2,N/A\n2,N/A,N/A\n", AS_SETS, [[1, 2], [2]]),
    "an item named NA": (
        "f.csv",
        "a,b,NA\nb,c,d\n",
        AS_SETS | {"exact_names": True},
        [["a", "b", "NA"], "bcd"],
    ),
    "bullets": ("f.txt", lists(SETS, ", ", "- {0}", good), AS_SETS, SETS),
    "bars between baskets' items": ("f.txt", lists(SETS, "|", name=good), AS_SETS, SETS),
    "bars in names": ("f.dat", "g|1 g|2 g|3\ng|2\n", {}, [["g|1", "g|2", "g|3"], ["g|2"]]),
    "semicolons in a cell": ("g.csv", adjacency(GRAPH, ";", "{0},{1}", word), AS_LISTS, GRAPH),
    "2-sets closed by semicolons": ("f.dat", lines(EDGES, "{},{};"), {}, EDGES),
    "losses": ("f.dat", lists(SETS, form="{0}:-2:-1 -1"), {}, SETS),
    "Matrix Market named .edges": (
        "g.edges",
        "%MatrixMarket matrix coordinate pattern symmetric\n9 9 16\n" + lines(EDGES, "{1} {0}"),
        {},
        nx.relabel_nodes(GRAPH, lambda v: v - 1),
    ),
    "2-sets": ("f.dat", lines(EDGES, "{} {}"), {}, EDGES),
    "3-sets": (
        "f.dat",
        "1 2 3\n1 4 5\n1 6 7\n2 4 6\n",
        {},
        [[1, 2, 3], [1, 4, 5], [1, 6, 7], [2, 4, 6]],
    ),
}


@pytest.mark.parametrize("case", READ)
def test_what_fits_one_reading_is_read(save, family, case):
    name, text, options, what = READ[case]
    assert numbered(family(vcdim.read(save(name, text), **options))) == expected(what)


ENDS = "--columns 1,2", {"columns": "1,2"}, GRAPH
LISTS, PAIRED = ("--as adjacency", AS_LISTS), ("--as pairs", AS_PAIRS, SETS)
HEADER, NAMES = ("--header", {"header": True}), ("--row-names", {"row_names": True}, SETS)
ASKED = {
    "neighbours": ("g.edges", adjacency(GRAPH), {}, *LISTS, GRAPH),
    "neighbours of a regular graph": ("g.txt", adjacency(CUBIC), AS_GRAPH, *LISTS, CUBIC),
    "padded neighbours": (
        "g.csv",
        lists([[v, *GRAPH[v], *[0] * (9 - len(GRAPH[v]))] for v in GRAPH], ",", name=word),
        AS_GRAPH,
        *LISTS,
        GRAPH,
    ),
    "neighbours after a colon": ("g.edges", adjacency(CUBIC, form="{0}: {1}"), {}, *LISTS, CUBIC),
    "a time first": ("g.edges", lines(EDGES, "{i}00 {0} {1}"), {}, *ENDS),
    "a date first": ("g.csv", lines(NAMED, "2024-01-1{i},{0},{1}"), AS_GRAPH, *ENDS),
    "a headed time": ("g.csv", "t,i,j\n" + lines(EDGES, "0.{i},{0},{1}"), AS_GRAPH, *ENDS),
    "a small time": (
        "g.edges",
        lines([(min(u, 3), *((u, v) if v % 2 else (v, u))) for u, v in EDGES], "{} {} {}"),
        {},
        *ENDS,
    ),
    "ratings with no header": ("p.edges", lines(PAIRS, "{0} {1} {1}.5"), {}, *PAIRED),
    "a running number": ("g.edges", lines(EDGES, "{i} {0} {1}"), {}, *ENDS),
    "an edge's id": ("g.csv", "edge_id,u,v\n" + lines(EDGES, "{i},{0},{1}"), AS_GRAPH, *ENDS),
    "triples": (
        "g.edges",
        lines(NAMED, "{0} pp {1}"),
        {},
        "--columns 0,2",
        {"columns": "0,2"},
        GRAPH,
    ),
    "unknown headings": ("g.edges", "left right\n" + lines(NAMED, "{} {}"), {}, *HEADER, GRAPH),
    "counts first": ("g.edges", "9 16\n" + lines(EDGES, "{} {}"), {}, *HEADER, GRAPH),
    "Python's lists in a cell": (
        "g.csv",
        "node,neighbors\n" + adjacency(GRAPH, ", ", '{0},"[{1}]"'),
        AS_GRAPH,
        *LISTS,
        GRAPH,
    ),
    "edges counted first": ("g.edges", "16 9\n" + lines(EDGES, "{} {}"), {}, *HEADER, GRAPH),
    "a series of lists": (
        "f.csv",
        pd.Series([[*map(good, s)] for s in SETS]).to_csv(index=False),
        AS_SETS,
        *HEADER,
        SETS,
    ),
    "unknown headings above baskets": (
        "f.csv",
        "eins,zwei,drei,vier\n" + lists(SETS, ",", name=good) + "pine\n",
        AS_SETS,
        *HEADER,
        [*SETS, [10]],
    ),
    "names before baskets": (
        "f.csv",
        lists([["Z" * i, *map(good, s)] for i, s in enumerate(SETS, 1)], ","),
        AS_SETS,
        *NAMES,
    ),
    "the item first": (
        "p.csv",
        "product_id,order_id\n" + lines(PAIRS, "{1},{0}"),
        AS_PAIRS,
        "--columns",
        {"columns": "1,0"},
        SETS,
    ),
    "counts above weights": (
        "g.edges",
        "9 16\n" + lines(EDGES, "{} {} 3"),
        {"columns": "0,1"},
        *HEADER,
        GRAPH,
    ),
    "a matrix's counts": ("g.edges", "9 9 16\n" + lines(NAMED, "{} {} 3"), {}, *HEADER, GRAPH),
    "a count above lists": ("g.adjlist", "9\n" + adjacency(GRAPH), {}, *HEADER, GRAPH),
    "counts above sets": ("f.dat", "7 5\n" + lists(SETS), {}, *HEADER, SETS),
    "pandas' numbers": ("g.csv", "0,1,2\n" + lines(EDGES, "{},{},0.5"), AS_GRAPH, *HEADER, GRAPH),
    "pandas' 0,1": ("g.csv", "0,1\n" + lines(EDGES, "{},{}"), AS_GRAPH, *HEADER, GRAPH),
    "pandas' 0,1 above pairs": ("p.csv", "0,1\n" + lines(PAIRS, "{},{}"), AS_PAIRS, *HEADER, SETS),
    "pandas' 0,1 above words": (
        "p.csv",
        "0,1\n" + lines([(i - 1, GOODS[j]) for i, j in PAIRS], "{},{}"),
        AS_PAIRS,
        *HEADER,
        SETS,
    ),
    "counts above a tree": ("g.edges", "5 4\n1 2\n2 3\n3 4\n4 5\n", {}, *HEADER, PATH),
    "counts above pairs": ("p.txt", "7 5 17\n" + lines(PAIRS, "{} {} 1"), AS_PAIRS, *HEADER, SETS),
    "a date before sets": ("f.csv", lists(SETS, ",", "2024-01-02,{0}", good), AS_SETS, *NAMES),
    "an airline and its id first": (
        "g.csv",
        lines(NAMED, "2B,410,{0},{i}1,{1},{i}2"),
        AS_GRAPH,
        "--columns",
        {"columns": "2,4"},
        GRAPH,
    ),
    "a count above sets": ("f.dat", "7\n" + lists(SETS), {}, *HEADER, SETS),
    "bare pairs as a graph": ("p.txt", lines(PAIRS, "{} {}"), AS_GRAPH, *PAIRED),
    "pairs with || as a graph": ("p.txt", lines(PAIRS, "{}||{}"), AS_GRAPH, *PAIRED),
    "pairs with || as sets": ("p.txt", lines(PAIRS, "{}||{}"), AS_SETS, *PAIRED),
    "stars with decimals as sets": ("p.dat", lines(PAIRS, "1{0},{1},4.0"), {}, *PAIRED),
    "IBM's triples with a threshold": (
        "p.csv",
        lines(PAIRS, "{0} {0} {1}"),
        {"threshold": 0},
        "--as pairs",
        AS_PAIRS | {"columns": "0,2", "threshold": None},
        SETS,
    ),
    "a closing -1": (
        "f.dat",
        lists(SETS, form="{0} -1"),
        {},
        "--exact-names",
        {"exact_names": True},
        [[*items, -1] for items in SETS],
    ),
    "running numbers before sets": ("f.dat", lists(SETS, " ", "{i} {0}"), {}, *NAMES),
    "indexed pairs": ("p.csv", ",order,good\n" + lines(PAIRS, "{i},{},{}"), AS_SETS, *PAIRED),
    "ratings with a threshold": ("p.csv", lines(PAIRS, "{},{},4"), {"threshold": 3}, *PAIRED),
    "ratings by name": (
        "p.csv",
        "user,film,stars\n" + lines(PAIRS, "u{},{},4"),
        {"threshold": 3},
        *PAIRED,
    ),
    "lists as pairs": (
        "p.tsv",
        lists(SETS, ",", "{i}\t{0}"),
        AS_PAIRS,
        "--as sets",
        AS_SETS | {"row_names": True},
        SETS,
    ),
    "both directions": (
        "g.edges",
        "# Directed graph\n# Cut from an undirected one\n" + lines(EDGES, "{} {}"),
        {},
        "--directed",
        {"directed": True},
        ARCS,
    ),
    "one-way lists": (
        "g.adjlist",
        "1 2\n2 1 3\n3\n",
        {},
        "--directed",
        {"directed": True},
        [[1, 2], [1, 2, 3], [3]],
    ),
    "ratings as a matrix": ("p.csv", "user,film,stars\n" + lines(PAIRS, "{},{},3.5"), {}, *PAIRED),
    "ratings as a graph": (
        "p.csv",
        "user,film,stars\n" + lines(PAIRS, "{},{},3.5"),
        AS_GRAPH,
        *PAIRED,
    ),
    "ratings as sets": ("p.dat", lines(PAIRS, "{}\t{}\t3.5"), {}, *PAIRED),
    "ratings with ::": ("p.dat", lines(PAIRS, "{}::{}::4::97830{i}"), {}, *PAIRED),
    "a total below pairs": (
        "p.csv",
        "set,item\n" + lines(PAIRS, "{},{}") + "Total,17\n",
        AS_PAIRS,
        "--footer",
        {"footer": True},
        SETS,
    ),
    "pairs as sets": ("p.dat", lines(PAIRS, "{} {}"), {}, *PAIRED),
    "headed pairs": ("p.csv", "a,b\n" + lines(PAIRS, "{},{}"), AS_SETS | {"header": True}, *PAIRED),
    "wide pairs": (
        "p.csv",
        "Invoice,Good,Qty\n" + lines([(i, GOODS[j]) for i, j in PAIRS], "53{},{},12"),
        AS_SETS,
        *PAIRED,
    ),
    "KONECT as a graph": ("p.edges", "% bip\n" + lines(PAIRS, "{} {}"), {}, *PAIRED),
    "predictions in a long table": (
        "p.csv",
        "model,case,said\n"
        + lines([(i, j, +(j in s)) for i, s in enumerate(SETS) for j in range(1, 6)], "{},{},{}"),
        AS_PAIRS,
        "--threshold",
        {"threshold": 0.5},
        SETS,
    ),
    "ids before baskets": ("f.csv", lists(SETS, ",", "{i},{0}", good), AS_SETS, *NAMES),
    "counts before baskets": ("f.dat", lists([[len(s), *s] for s in SETS]), {}, *NAMES),
    "neighbours in a cell": (
        "g.tsv",
        adjacency(GRAPH, " ", "{0}\t{1}", word),
        AS_GRAPH | {"header": False},
        *LISTS,
        GRAPH,
    ),
    "dated pairs": (
        "p.csv",
        lines(PAIRS, "{0},2024-01-02,{1}"),
        AS_PAIRS,
        "--columns",
        {"columns": "0,2"},
        SETS,
    ),
    "ids before a tab": ("f.dat", lists(SETS, " ", "T{i}\t{0}"), {}, *NAMES),
    "a title above baskets": (
        "f.csv",
        "Monday\n" + lists(SETS, ",", name=good),
        AS_SETS,
        *HEADER,
        SETS,
    ),
    "numbers above baskets": (
        "f.csv",
        "0,1,2,3\n" + lists(SETS, ",", name=good),
        AS_SETS,
        *HEADER,
        SETS,
    ),
    "one name or two": (
        "f.csv",
        "Olives,lentils,tea\nolives,lentils\n",
        AS_SETS,
        "--exact-names",
        {"exact_names": True},
        [["Olives", 3, "tea"], [5, 3]],
    ),
}


@pytest.mark.parametrize("case", ASKED)
def test_what_fits_two_readings_names_the_option(save, family, refusal, case):
    name, text, options, flag, settled, what = ASKED[case]
    assert flag in refusal(path := save(name, text), **options)
    assert numbered(family(vcdim.read(path, **options | settled))) == expected(what)


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("g.graph", "3 2\n2\n1 3\n", "declares 2 edges"),
        ("g.graph", "3 1\n2\n3\n\n", "only one of its ends"),
        ("g.graph", "2 1\n2\n3\n", "from 1 to 2"),
        ("g.adjlist", METIS.format("") + adjacency(GRAPH, form="{1}"), "METIS"),
        ("g.adjlist", "a 2\nb {}\nc {}\n", "weight"),
        ("g.adjlist", "1 2 -1\n2 1 -1\n", "'-1'"),
        ("g.adjlist", "1 1 2\n2 2 1 3\n3 2 2 4\n4 1 3\n", "degree"),
        ("f.dat", "tea,jam\ntea\nTotal,3\n", "line 3"),
        ("f.dat", "a b (5)\nb (7)\n", "no items"),
        ("f.dat", "frozenset({1, 2})\nfrozenset({2})\n", "braces"),
        ("m.csv", "m,run,p\na,0,1\na,1,0\nb,0,1\nb,1,1\nc,0,0\nc,1,0\n", "'run'"),
        ("g.edges", lines(EDGES, "{} {}") + "-1 -1\n", "line 17"),
        ("g.adjlist", str(nx.to_dict_of_lists(GRAPH)), "no neighbour"),
        ("g.adjlist", "1: 2\n2: 1\n\n1: 3\n3: 1\n", "second graph"),
        ("f.dat", "5\n7\n" + lists(SETS), "first 2 lines"),
        ("f.dat", "7\n5\n17\n" + lines(PAIRS, "{} {} 1"), "first 3 lines"),
        ("f.dat", "2 6\n1 1 1 1 1 2\n2\n1 6\n1\n3\n", "costs"),
        ("f.dat", "1:\n7,5,a\n8,4,a\n2:\n7,3,b\n", "no items"),
        ("g.adjlist", lines(NAMED, "{} pp {}"), ".sif"),
        ("g.lgl", "# a\nb 1\n", "Large Graph Layout"),
        ("g.edges", "id,label\n1,ann\n2,bob\n", "list of vertices"),
        ("f.dat", lists(SETS, form="{0} 0.{i}"), "weight"),
        ("f.dat", "2\t17\n1 2 3\t40\n", "several items"),
        ("f.dat", "1(0.5) 2(0.9)\n2(0.4)\n", "no items"),
        ("f.dat", lists([[*s, 0, 0, 0, 0][:5] for s in SETS]), "fill up"),
        ("g.sif", "a pp b\nb c\n", "line 2"),
        ("g.edges", "New\xa0York Oslo\nOslo Rome\n", "no-break space"),
        ("g.net", "*Vertices 4 2\n*Edges\n1 3\n3 4\n", "from 3 to 4"),
        ("g.net", "*Vertices 2\n*Edges\n1 2\n*Vertices 2\n", "several networks"),
        ("g.gml", "graph [ node [ id 1 ] ]\ngraph [ node [ id 2 ] ]", "several graphs"),
        ("f.dat", "1 -1 2 3 -1 -2\n2 -1 -2\n", "sequences"),
        ("m.mtx", "%%MatrixMarket matrix array real general\n1 2\n0,9\n1\n", "line 3"),
        ("m.mtx", "%%MatrixMarket matrix array integer general\n1 2\n1\n0.9\n", "line 4"),
        ("m.mtx", "%%MatrixMarket matrix array real symmetric\n2 2\n1\n0\n", "declares 3"),
        (
            "m.mtx",
            "%%MatrixMarket matrix coordinate real symmetric\n2 2 2\n1 2 1\n2 1 1\n",
            "twice",
        ),
        ("m.csv", "model,seed,p\na,0,1\na,1,0\n", "'seed'"),
        ("g.edges", "1 1 2 2 3 4\n2 3 3 4 4 5\n", "tails and the heads"),
        ("g.edges", "a NA c d\nNA a\nc a d\nd a c NA\n", "uneven"),
        ("g.edges", "1 ann\n2 bob\n#\n1 2\n", "Trivial Graph Format"),
        ("g.edges", "nodedef>name\na\n", "GDF"),
        ("m.csv", "0110\n1011\n", "commas"),
        ("f.dat", "1 2 0\n3 0\n2 4 5 0\n1 5 0\n", "close the line"),
        ("f.dat", "e1(a, b),\ne2(b, c).\n", "bracket"),
        ("f.dat", "a b c, d\nb e\ne f g\nf g\n", "--separator"),
        ("g.g6", "&DI?AO?\n", "digraph6"),
        ("m.dat", "1 3:1 7:1\n-1 2:1\n", "LIBSVM"),
        ("m.txt", "% note\n@RELATION votes\n", "ARFF"),
        ("g.xml", '<?xml version="1.0"?>\n<gexf>', "GEXF"),
        ("m.mat", "MATLAB 7.3 MAT-file", "save -v7"),
    ],
    ids=lambda value: value[:25],
)
def test_what_fits_no_reading_is_refused(save, refusal, name, text, words):
    assert words in refusal(save(name, text))


@pytest.mark.parametrize(
    ("text", "flag", "settled"),
    [
        ("id,a,b,c\n" + lines(SCORES, "9{i}3,{},{},{}"), None, {}),
        ("m,a,b,c\n" + lines(SCORES, "m{i},{},{},{}") + "Total,2.8,2.7,2.7\n", None, {}),
        ("model,17,4,98\n" + lines(SCORES, "m{i},{},{},{}"), None, {}),
        ("a,,b,c\n" + lines(SCORES, "{},,{},{}"), None, {}),
        ("seed,a,b,c\n" + lines(SCORES, "9{i}3,{},{},{}"), "--row-names", {"row_names": True}),
        (lines(SCORES, "9{i}3,{},{},{}"), "--row-names", {"row_names": True}),
        ("a,b,c,id\n" + lines(SCORES, "{},{},{},{i}"), "--columns", {"columns": "a,b,c"}),
        ("a,b,c,mean\n" + lines(SCORES, "{},{},{},0.6"), "--columns", {"columns": "a,b,c"}),
        (
            "a,b,c,n\n" + lines(np.greater(SCORES, 0.5).astype(int), "{},{},{},3"),
            "--columns",
            {"columns": "a,b,c"},
        ),
        (lines(SCORES, "m{i},{},{},{}") + ",.6,.5,.5\n", "--footer", {"footer": True}),
        (lines(SCORES, "m{i},{},{},{}") + "Mean score,.6,.5,.5\n", "--footer", {"footer": True}),
        ("17,4,98\n" + lines(SCORES, "{},{},{}"), "--header", {"header": True}),
        (lines(SCORES, "m{i},{},{},{}") + "Mittel,.56,.54,.54\n", "--footer", {"footer": True}),
        (lines(SCORES, "{},{},{}") + "2.8,2.7,2.7\n", "--footer", {"footer": True}),
        (
            lines(SCORES, "m{i},{},{},{}") + "mean,.6,.5,.5\nstd,.2,.3,.3\n",
            "--footer",
            {"footer": True},
        ),
    ],
    ids=lambda value: str(value)[:12],
)
def test_scores_beside_other_numbers(save, refusal, text, flag, settled):
    path = save("s.csv", text)
    if flag:
        assert flag in refusal(path, threshold=0.5)
    H = vcdim.read(path, threshold=0.5, **settled)
    assert H.to_numpy().tolist() == (np.array(SCORES) > 0.5).tolist()


@pytest.mark.parametrize(
    ("text", "flag", "settled"),
    [
        ("x,y\n" + lines(POINTS, "{},{}") + "Total,22.25\n", "--footer", {"footer": True}),
        ("x,,y\n" + lines(POINTS, "{},,{}"), None, {}),
        ("x,y,PatientId\n" + lines(POINTS, "{},{},7{i}"), "--columns x,y", {"columns": "x,y"}),
        ("ID,x,y\n" + lines(POINTS, "P{i},{},{}"), "--columns", {"columns": "x,y"}),
        ("x,y,label\n" + lines(POINTS, "{},{},1"), "--columns x,y", {"labels": "label"}),
        ("n,x,y\n" + lines(POINTS, "{i},{},{}"), "--row-names", {"row_names": True}),
        ("X,a,b\n" + lines(POINTS, "{i},{},{}"), "--row-names", {"row_names": True}),
        ("x,y,OBJECTID\n" + lines(POINTS, "{},{},{i}"), "--columns x,y", {"columns": "x,y"}),
        ("x,y,cluster\n" + lines(POINTS, "{},{},2"), "--columns x,y", {"columns": "x,y"}),
        (lines(POINTS, "{i} {} {}"), "--row-names", {"row_names": True}),
        ("x,y\n" + lines(POINTS, "{},{}") + "25,22.25\n", "--footer", {"footer": True}),
    ],
    ids=lambda value: str(value)[:12],
)
def test_points_beside_other_numbers(save, refusal, text, flag, settled):
    path = save("p.csv", text)
    if flag:
        assert flag in refusal(path, vcdim.read_pool)
    assert list(vcdim.read_pool(path, **settled)) == POINTS


def test_clean_files_that_only_resemble_those(save):
    assert len(vcdim.read_pool(save("p.csv", "1,1\n1,-1\n-1,1\n-1,-1\n0,0\n"))) == 5
    assert len(vcdim.read(save("m.csv", "who,a,b\nAnn,0,1\nBo,1,1\nMax,1,0\n"))) == 3
    for text in ("a b\nb y\n", "a b\nc t\n", "a b\nb 1\n"):
        assert "a" in vcdim.read(save("g.edges", text)).points
    assert len(vcdim.read_pool(save("p.csv", "t,y\n" + lines(POINTS, "{i},{1}")))[0]) == 2


def test_the_numbers_that_pandas_gives_to_columns(save, refusal):
    cities = pd.DataFrame([(7, 3), (2, 9), (5, 5), (8, 1)])
    path = save("p.csv", cities.to_csv(index=False))
    assert "--header" in refusal(path, vcdim.read_pool)
    assert len(vcdim.read_pool(path, header=True)) == 4
    assert len(vcdim.read_pool(save("p.csv", "0,1\n1,0\n1,1\n2,2\n"))) == 4
    assert "--header" in refusal(save("m.csv", "0,1\n" + "0,0\n1,1\n1,0\n" * 3))


def test_long_ids_beside_stars(save, refusal):
    path = save("s.csv", "shop,a,b,c\n701,1,5,3\n944,2,2,4\n312,5,1,1\n508,3,3,3\n")
    assert "--row-names" in refusal(path, threshold=3)


def test_a_running_number_beside_integer_coordinates(save, refusal):
    cities = [(7, 3), (2, 9), (5, 5), (8, 1), (4, 6)]
    assert "--row-names" in refusal(save("p.txt", lines(cities, "{i} {} {}")), vcdim.read_pool)
    curve = [(t, t**2, t**3) for t in range(6)]
    assert list(vcdim.read_pool(save("p.txt", lines(curve, "{} {} {}")))) == curve


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16", "utf-16-le"])
@pytest.mark.parametrize("name", ["zoë", "½µ"])
def test_one_accent_at_the_end_of_a_long_file(save, encoding, name):
    text = "a b\n" * 60_000 + f"b {name}"
    assert vcdim.read(save("g.edges", text.encode(encoding))).points == ("a", "b", name)


def test_indices_in_parquet(tmp_path, family, refusal):
    edges = pd.DataFrame(EDGES, columns=["u", "v"]).assign(w=0.5)
    edges.set_index(["u", "v"]).to_parquet(path := tmp_path / "g.parquet")
    assert family(vcdim.read(path, kind="graph")) == expected(GRAPH)
    edges[::-1].sample(frac=1, random_state=0).to_parquet(path)
    assert family(vcdim.read(path, kind="graph")) == expected(GRAPH)
    edges.set_index("u").to_parquet(path)
    assert "--columns" in refusal(path, kind="graph")
    assert family(vcdim.read(path, kind="graph", columns="u,v")) == expected(GRAPH)
    pl.DataFrame({"items": [*SETS, []]}).write_parquet(path)
    assert family(vcdim.read(path, kind="sets")) == expected([*SETS, []])


def test_workbooks(tmp_path, refusal):
    book, path = openpyxl.Workbook(), tmp_path / "m.xlsx"
    for row in ("a", "b"), (0, 1), (1, 1):
        book.active.append(row)
    scratch = book.create_sheet("scratch")
    for _ in range(9):
        scratch.append([1, 1, 1])
    scratch.sheet_state = "veryHidden"
    book.save(path)
    assert vcdim.read(path).points == ("a", "b")
    assert len(vcdim.read(path, sheet="scratch").points) == 3
    book.active.append(["=A2", "=B3"])
    book.save(path)
    assert "cell A4: this formula" in refusal(path)
    for stored in (0, 1):  # XlsxWriter stores 0, unless it is told the value.
        with xlsxwriter.Workbook(path) as other:
            other.add_worksheet().write_formula("A1", "=1", None, stored)
        assert len(vcdim.read(path)) == 1 if stored else "formula" in refusal(path)


def test_a_workbook_keeps_its_numbers_and_its_text(tmp_path, family):
    book, path = openpyxl.Workbook(), tmp_path / "t.xlsx"
    for row in ("x", "y"), (1e-12, 1), ("?", 2), (0.1234567890123, 3):
        book.active.append(row)
    book.save(path)
    pool = vcdim.read_pool(path, drop_missing=True)
    assert [float(x) for x, _ in pool] == [1e-12, 0.1234567890123]
    pd.DataFrame({"from": ["007", "NA", 7, "a"], "to": [7, 8, 9, 9]}).to_excel(path, index=False)
    assert vcdim.read(path, kind="graph").points == ("007", "7", "8", "9", "NA", "a")


def test_matlab_files(tmp_path, refusal):
    bits, path = np.eye(3)[:2], tmp_path / "m.mat"
    scipy.io.savemat(path, {"Problem": {"A": scipy.sparse.csc_array(bits), "id": 7, "name": "x"}})
    assert vcdim.read(path).to_numpy().tolist() == bits.tolist()
    scipy.io.savemat(path, {"A": bits}, format="4")
    assert vcdim.read(path).to_numpy().tolist() == bits.tolist()
    scipy.io.savemat(path, {"A": bits > 0, "y": [[1, 0]]})
    assert "A, y" in refusal(path)
    assert len(vcdim.read(path, sheet="A")) == 2


def test_matrix_market_numbers(tmp_path, save):
    skew = np.array([[0, 2, -1], [-2, 0, 0], [1, 0, 0]])
    scipy.io.mmwrite(path := tmp_path / "m.mtx", skew)
    assert vcdim.read(path, threshold=0).to_numpy().tolist() == (skew > 0).tolist()
    path = save("m.mtx", "%%MatrixMarket matrix array double general\n1 3\n1.0D-03\n+9d-1\n1e+0\n")
    assert vcdim.read(path, threshold=0.5).to_numpy().tolist() == [[0, 1, 1]]


@pytest.mark.parametrize("write", [nx.write_gml, nx.write_graphml])
def test_entities_in_names(tmp_path, write):
    write(nx.path_graph(names := ("Zoë", "R&D", 'a "b"', "<c>")), path := tmp_path / "graph")
    assert vcdim.read(path).points == names


def test_directions_of_graphml_edges(save, family):
    nodes = '<graphml><graph edgedefault="undirected"><node id="1"/><node id="2"/><node id="3"/>'
    edges = '<edge source="3" target="2" directed="true"/><edge source="2" target="1"/>'
    H = vcdim.read(save("g.graphml", f"{nodes}{edges}</graph></graphml>"))
    assert family(H) == expected([[1, 2], [2, 3]])


def test_a_simplicial_complex_has_every_face(save, family):
    incidences = [{"edge": 0, "node": node} for node in (1, 2)]
    hif = {"network-type": "asc", "nodes": [{"node": 3}], "incidences": incidences}
    path = save("c.json", json.dumps(hif))
    assert family(vcdim.read(path)) == expected([[], [1], [2], [3], [1, 2]])
    assert family(vcdim.read(path, kind="sets")) == expected([[1, 2]])


def test_file_objects(save):
    path = save("m.csv", "é,b\n0,1\n".encode("utf-8-sig"))
    with path.open("rb") as binary, path.open(encoding="utf-8") as text:
        assert vcdim.read(binary).points == vcdim.read(text).points == ("é", "b")
        assert not binary.closed
    assert vcdim.read(path, encoding="utf-8-sig").points == ("é", "b")
    with zipfile.ZipFile(io.BytesIO(), "w") as archive:
        archive.writestr("g.edges", "1 2\n")
        assert vcdim.read(archive.open("g.edges")).points == (1, 2)


def test_graphs_are_read_as_they_are_needed():
    class Endless(io.RawIOBase):
        def readable(self):
            return True

        def readinto(self, buffer):
            buffer[:3] = b"Bw\n"
            return 3

    assert len(next(vcdim.read_all(io.BufferedReader(Endless()))).points) == 3


def test_a_pool_typed_after_the_class(command):
    assert command("patterns", "thresholds", "1", "-2").out.splitlines()[0] == "1,-2"
    assert command("count", "rectangles", "0,0", "1,1", "2,2", "--json").json["count"] == 7
    assert command("count", "intervals", "1", "--pool", "p.csv").status == 2
