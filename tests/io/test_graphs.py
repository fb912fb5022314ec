import igraph
import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import vcdim
from vcdim.io import splitting

PATH = {frozenset(s) for s in ({1, 2}, {1, 2, 3}, {2, 3, 4}, {3, 4})}


def neighbourhoods(graph, closed=True):
    return {frozenset(set(graph[v]) - {v} | ({v} if closed else set())) for v in graph}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("g.edges", "# a, comment\n% another\n1 2\n\n2\t3\n  3   4  \n3 3\n2 1\n"),
        ("g.edges", "1 2 0.5 17\n2 3 # why, though\n3 4 {'w': 1, 'c': 2}\n"),
        ("g.edges", "1,2\r\n2,3\r\n3,4"),
        ("g.edges", "1 2 0,5\n2 3 0,7\n3 4 1,5\n"),
        ("g.edges", "FromNodeId ToNodeId\n1 2\n2 3\n3 4\n"),
        ("g.edges", "1 2.0\n2 3.0\n3 4.0\n"),
        ("g.edges", "1.000e+00 2.000e+00\n2.000e+00 3.000e+00\n3.000e+00 4.000e+00\n"),
        ("g.edges", "(1, 2)\n(2, 3)\n(3, 4)\n"),
        ("g.edges", "\ufeff1 2\n2 3\n\ufeff3 4\n"),
        ("g.edges", "[1 2]\n[2 3]\n[3 4]\n"),
        ("g.csv", "1,2\n2,3\n3,4\n"),
        ("g.csv", "u;v\n1;2\n2;3\n3;4\n"),
        ("g.csv", "My network\n\nu,v,weight\n1,2,1\n2,3,1\n3,4,0\n"),
        ("g.csv", "Made by,Ann\nRows,3\nsource,target\n1,2\n2,3\n3,4\n"),
        ("g.csv", "Id,Source,Target\n7,1,2\n8,2,3\n9,3,4\n"),
        ("g.csv", ",u,v\n0,1,2\n1,2,3\n2,3,4\n"),
        ("g.csv", ",1,2,3,4\n1,0,1,0,0\n2,1,0,1,0\n4,0,0,1,0\n3,0,1,0,1\n"),
        ("g.col", "c path\np edge 4 6\ne 1 2\ne 2 3\ne 3 4\n"),
        ("g.gr", "p tw 4 3\n1 2\nc note\n2 3\n3 4\n"),
        ("g.net", "*Vertices 4\n*Arcs\n*Edges\n1 2\n2 3\n3 4"),
        ("g.net", "*Vertices 4\n*Edges\n1 2\n2 3\n*Arcs\n3 4\n4 3\n"),
    ],
)
def test_a_path_as_people_save_it(save, family, name, text):
    assert family(vcdim.read(save(name, text), kind="graph")) == PATH


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("1 01\n01 +1\n", ("+1", "01", "1")),
        (f"{10**15} -3\n{10**30} -3\n", (-3, 10**15, 10**30)),
        ("a b {'w': 1, 'c': 2}\nb NA {'w': 1, 'c': 2}\n", ("NA", "a", "b")),
        ("New York\tOslo\nOslo\tSão Paulo\n", ("New York", "Oslo", "São Paulo")),
        ('"New York" Oslo\nOslo Rome\n', ("New York", "Oslo", "Rome")),
        ("# tags\n#a #b\n#b #c\n", ("#a", "#b", "#c")),
        ("start end\nend a\n", ("a", "end", "start")),
        ("a b\nstart end\nend a\n", ("a", "b", "end", "start")),
        ("hub a 1\nhub b 2\n", ("a", "b", "hub")),
        ("a,New York,3\nb,New York,4\n", ("New York", "a", "b")),
        ("a b\nc d\n", ("a", "b", "c", "d")),
        ("0 1\n1 1\n", (0, 1)),
        ("(0, 0) (0, 1) {}\n(0, 1) (1, 1) {}\n", ("(0, 0)", "(0, 1)", "(1, 1)")),
    ],
)
def test_vertex_names(save, text, points):
    assert vcdim.read(save("g.edges", text)).points == points


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("g.edges", "1 2\n3\n4 5\n", ["line 2", "two vertices"]),
        ("g.edges", "# nothing\n", ["only comments"]),
        ("g.edges", "a b\n1 2\n2 3\n", ["--no-header"]),
        ("g.edges", "4 6\n1 2\n1 3\n1 4\n2 3\n2 4\n3 4\n", ["--header"]),
        ("g.edges", "a b 0,5\nb c 0,7\n", ["--separator"]),
        ("g.edges", "0,1 0,2\n0,2 1,2\n", ["--separator"]),
        ("g.edges", "a b\nb c\nc 1,2-d\n", ["line 1"]),
        ("g.edges", "a -> x\nb -> y\n", ["'->'", "--columns 0,2"]),
        ("g.edges", "a binds b\nb binds c\n", ["--columns 0,2"]),
        ("g.edges", "e 1 2\ne 2 3\n", ["--columns 1,2"]),
        ("g.edges", "1: 2 3\n2: 3\n", ["neighbours"]),
        ("g.edges", "[[1 2]\n [2 3]]\n", ["bracket"]),
        ("g.csv", "id,u,v\n1,5,6\n2,6,7\n", ["'id'", "--columns"]),
        ("g.csv", "boss,worker\nann,bob\nbob,cy\n", ["--header"]),
        ("g.csv", "1,2,5\n2,,5\n3,NA,1\n", ["line 2", "--drop-missing"]),
        ("g.csv", "0,1,1,0\n1,0,0,1\n", ["not square", "--as matrix"]),
        ("g.csv", "0,3,0\n3,0,2\n0,2,0\n", ["--threshold"]),
        ("g.csv", "0,1,1,0\n1,0,?,1\n1,0,0,1\n0,1,1,0\n", ["line 2", "missing"]),
        ("g.csv", "1,1,1,0\n1,1,?,1\n1,0,1,1\n0,1,1,1\n", ["line 2", "missing"]),
        ("g.csv", "0,1,1,0\n1,0,1\n1,0,0,1\n0,1,1,0\n", ["line 2", "3 cells"]),
        ("g.col", "p edge 3 1\ne 1 4\n", ["line 2", "from 1 to 3"]),
        ("g.gr", "p ds 3 2\n1 2\n", ["declares 2 edges"]),
        ("g.gr", f"p ds {10**12} 1\n1 2\n", ["limit"]),
        ("g.gr", "1 2\n", ["line 1", "p edge"]),
        ("g.net", f"*Vertices {10**12}\n", ["limit"]),
        ("g.g6", "G???F\n", ["line 1", "8 vertices"]),
        ("g.g6", "~~~~~~~~\n", ["line 1"]),
        ("g.s6", ":~~~~~~~~\n", ["limit"]),
        ("g.g6", "A_\nA_\n", ["several graphs"]),
        ("g.gml", "graph [ " + "a [ " * 5000, ["nested"]),
        ("g.gml", "graph [ node [ id 1 ] edge [ source 1 target 2 ] ]", ["GML"]),
        ("g.graphml", '<!DOCTYPE g [<!ENTITY a "aa">]><graphml>&a;</graphml>', ["entities"]),
        ("g.graphml", "<graphml><graph/><graph/></graphml>", ["several graphs"]),
        ("g.graphml", "<graphml><graph>", ["GraphML"]),
    ],
)
def test_a_bad_graph_is_refused(save, refusal, name, text, words):
    message = refusal(save(name, text), kind="graph")
    assert all(word in message for word in words), message


@given(
    pairs=st.lists(
        st.tuples(*[st.sampled_from(["0", "1", "2", "02", "7", "-3", "1000000000000000"])] * 2)
    ),
    mark=st.sampled_from([" ", "\t", ","]),
    odd=st.sampled_from(
        ["", "", "\n", "# note\n", "5\n", "5@6@0.5\n", "a@b\n", '"5"@6\n', "5@@6\n"]
    ),
)
def test_parsing_by_type_changes_nothing(tmp_path, monkeypatch, pairs, mark, odd):
    lines = "".join(f"{u}@{v}\n" for u, v in pairs)
    text = f"# a, b\n8@9\n{lines}9@4\n4@3\n3@8\n{odd}{lines}".replace("@", mark)
    (path := tmp_path / "g.edges").write_text(text)

    def outcome(least):
        monkeypatch.setattr(splitting, "FIRST_BLOCK", least)

        try:
            H = vcdim.read(path)
        except vcdim.InputError as error:
            return str(error)
        return H.points, H.to_numpy().tolist(), H.origin

    assert outcome(1) == outcome(10**9)


def test_directions(save, family):
    out = {frozenset({0, 1}), frozenset({1, 2}), frozenset({2})}
    assert family(vcdim.read(save("g.edges", "0 1\n1 2\n"), directed=True)) == out
    adjacency = save("g.txt", "0 1 0\n0 0 1\n0 0 0\n")
    assert family(vcdim.read(adjacency, kind="graph")) == out
    both = family(vcdim.read(adjacency, kind="graph", directed=False))
    assert both == neighbourhoods(nx.path_graph(3))
    assert len(vcdim.read(save("g.gr", "p sp 3 2\na 1 2 9\na 3 2 9\n"), closed=False)) == 2


@given(
    count=st.sampled_from([1, 2, 3, 5, 8, 63, 64]),
    density=st.sampled_from([0, 0.1, 0.5, 1]),
    seed=st.integers(0, 9),
    directed=st.booleans(),
    closed=st.booleans(),
)
def test_what_networkx_writes(tmp_path, family, count, density, seed, directed, closed):
    graph = nx.gnp_random_graph(count, density, seed, directed)
    writers = {"graphml": nx.write_graphml, "gml": nx.write_gml, "net": nx.write_pajek}
    if not directed:
        writers |= {"g6": nx.write_graph6, "s6": nx.write_sparse6}
    for suffix, write in writers.items():
        write(graph, path := tmp_path / f"g.{suffix}")
        assert family(vcdim.read(path, closed=closed)) == neighbourhoods(graph, closed), suffix
    graph.add_edges_from((v, v) for v in list(nx.isolates(graph)))
    nx.write_edgelist(graph, path := tmp_path / "g.edges")
    H = vcdim.read(path, closed=closed, directed=directed)
    assert family(H) == neighbourhoods(graph, closed)


@pytest.mark.parametrize("suffix", ["graphml", "gml", "net"])
def test_names_that_igraph_writes(tmp_path, suffix):
    igraph.Graph.Formula("ann-bob-cy").write(str(path := tmp_path / f"g.{suffix}"))
    assert vcdim.read(path).points == ("ann", "bob", "cy")


def test_many_graphs(save):
    found = vcdim.read_all(save("g.g6", ">>graph6<<A_\n\nB?\n:An\n"))
    assert [(len(H), len(H.points)) for H in found] == [(1, 2), (3, 3), (1, 2)]


def test_two_mode_pajek_is_a_matrix(save):
    path = save("g.net", '*Vertices 4 2\n1 "u"\n2 "v"\n3 "a"\n4 "b"\n*Edges\n1 3\n4 2\n2 3\n')
    H = vcdim.read(path)
    assert (H.points, H.to_numpy().tolist()) == (("a", "b"), [[1, 0], [1, 1]])
    assert vcdim.read(path, kind="graph").points == ("u", "v", "a", "b")


@pytest.mark.parametrize(
    ("name", "options", "counts"),
    [
        ("celegansneural.gml", {"directed": False}, "297 vertices, 2,148 edges"),
        ("divorce.net", {}, "50 rows, 9 columns"),
        ("dolphins.net", {}, "62 vertices, 159 edges"),
        ("e-coli.hif.json", {}, "141 sets, 72 items); heads and tails merged: 93 hyp"),
        ("exact_003-pace.hgr", {}, "1,093 hypotheses on 200 points"),
        ("ibm01-hmetis.hgr.gz", {}, "14,111 sets, 12,752 items): 13,257 hyp"),
        ("karate.gml", {}, "34 vertices, 78 edges"),
        ("karate.mtx", {"kind": "graph"}, "34 vertices, 78 edges"),
        ("lesmis.hif.json", {}, "402 sets, 80 items): 191 hyp"),
        ("lp_afiro.mtx", {"threshold": "nonzero"}, "27 rows, 51 columns"),
        ("myciel4.col", {}, "23 vertices, 71 edges"),
        ("petersen.gr", {}, "10 vertices, 15 edges"),
        ("queen5_5.col", {}, "25 vertices, 160 edges"),
        ("small.graphml", {}, "6 vertices, 7 edges"),
        ("theory.graphml", {}, "101 vertices, 190 edges"),
    ],
)
def test_real_files(data, name, options, counts):
    assert counts in str(vcdim.read(data / "formats" / name, **options).origin)


def test_real_contents(data, family):
    def read(name, **options):
        return vcdim.read(data / "formats" / name, **options)

    assert family(read("petersen.gr")) == family(read("petersen-pace.hgr"))
    sets = ({1, 2}, {1, 5, 6, 7}, {4, 5, 6}, {2, 3, 4})
    assert family(read("weighted-hmetis.hgr")) == set(map(frozenset, sets))
    assert read("lp_afiro.mtx", threshold="nonzero").to_numpy().sum() == 102
    columns = read("divorce.net", transpose=True)
    assert (len(columns), columns.to_numpy().sum()) == (9, 225)
    assert sum(1 for _ in vcdim.read_all(data / "formats" / "graph8c.g6")) == 11_117
    regular = [H.to_numpy().sum() for H in vcdim.read_all(data / "formats" / "sr251256.g6")]
    assert regular == [25 + 2 * 150] * 15


def test_a_bipartite_konect_file_is_not_read_as_one_set_of_vertices(save):
    with pytest.raises(vcdim.InputError, match="KONECT"):
        vcdim.read(save("out.edges", "% bip unweighted\n1 1\n1 2\n2 1\n"))


@pytest.mark.parametrize(("vertices", "reversed_share"), [(300, 0.0), (200, 0.5)])
def test_sorted_arcs_with_loops_are_a_graph_if_nothing_else_fits(
    tmp_path, vertices, reversed_share
):
    """The ends have the same range, or else many pairs come in both orders."""
    arcs = np.random.default_rng(0).integers((vertices, 300), size=(1500, 2))
    back = arcs[: int(reversed_share * len(arcs)), ::-1]
    arcs = np.unique(np.vstack([arcs, back[back[:, 0] < vertices], [[0, 0]]]), axis=0)
    np.savetxt(tmp_path / "arcs.edges", arcs, fmt="%d")
    assert len(vcdim.read(tmp_path / "arcs.edges").domain) == len(np.unique(arcs))


def test_every_real_graph_is_read_with_no_option(data):
    paths = sorted((data / "graphs").glob("*.edges.gz"))
    assert paths
    for path in paths:
        assert "edge list" in str(vcdim.read(path).origin)
