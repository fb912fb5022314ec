"""The search for a shattered set of a given size: one loop over an explicit stack of nodes.

A child is built one cell at a time, smallest first, and pruned after each. Most children die on
their first cell or two, and the large cells of the rest wait until a grandchild needs them.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from vcdim.compiled.bits import popcount
from vcdim.compiled.jit import inline, kernel, part
from vcdim.compiled.lanes import (
    LANES,
    LARGEST,
    WORD,
    Memory,
    as_memory,
    counting_from,
    least,
    load,
    load_long,
    smaller,
    spread,
    store,
    store_selected,
    to_bits,
)
from vcdim.search.shattering.gather import gather, list_rows, zip_words
from vcdim.search.shattering.merge import merge_if_it_pays
from vcdim.search.shattering.node import (
    HEIGHT,
    ONES,
    SIZE,
    ZIPPED,
    Node,
    add_cell,
    fill,
    lanes_of,
    lay_out,
    mask_of,
    matrix_of,
    padded,
    remove,
    size_of,
    zipped_of,
)
from vcdim.search.shattering.pair_graph import (
    FEW_WORDS,
    drop_thin_pairs,
    next_branch,
    peel,
    sort_branches,
)
from vcdim.search.shattering.pairs import (
    SHORT,
    drop_light,
    drop_non_partners,
    drop_pairs,
    drop_pairs_across,
)
from vcdim.search.shattering.symmetry.triples import Triples, drop_earlier

REFUTED, FOUND, PAUSED, NO_ROOM = range(4)

_MOST_PAIRED = 8192  # Candidates. A node with more has no pair graph,
_MOST_PAIR_WORK = 1 << 33  # nor has one whose graph would delay a stop.
_WINDOW = 256  # The next cell is the smallest of this many.
_LARGE = 4  # A cell with this many times the rows that it needs rules out too few pairs to test.

# The question: are `wanted` columns shattered that are the first `chosen`, at least one of the next
# `branches`, and any others? Sets with a triple whose code is below `floor` may be left out.
# `balanced` says that the columns have about as many ones as zeros.
# The rest is the state of the search between calls; `moves` counts the candidates tried below the
# chosen ones.
_PLAN_FIELDS = ("wanted", "chosen", "branches", "floor", "balanced", "depth", "work", "moves")
PLAN = np.dtype([(field, np.int64) for field in _PLAN_FIELDS])


@inline
def _open(memory: Memory, parent: Node, node: Node, count: int, paired: bool) -> None:
    """Start the child that adds `parent.pick`; its candidates are the set at `parent.top`."""
    among = parent.top
    lay_out(node, among + padded(parent.words), count, 2 * parent.built, paired)
    node.wanted, node.branches = parent.wanted - 1, count
    at = node.sources
    for first in range(0, parent.stride, LANES):
        bits = lanes_of(memory, among, first)
        store_selected(memory, at, counting_from(first), bits)
        at += popcount(bits)
    store(memory, at, spread(0))  # `gather` copies a few columns past the last.
    fill(memory, node.live, count)
    if paired and parent.graph:
        zipped, end = parent.graph + parent.words * parent.stride, node.top
        for w in range(0, parent.words, 2):
            end = list_rows(memory, end, zipped + w * parent.stride, load_long(memory, among + w))
        gather(memory, node.top, end, node, node.graph)
    elif paired:
        for at in range(node.graph, node.graph + node.words * node.stride, LANES):
            store(memory, at, spread(WORD))
    node.work += 60


@part
def _name_columns(memory: Memory, parent: Node, node: Node) -> None:
    for c in range(node.count):
        memory[node.columns + c] = memory[parent.columns + memory[node.sources + c]]


@part
def _zip_graph(memory: Memory, node: Node) -> None:
    if node.graph:
        words, stride = node.words, node.stride
        zip_words(memory, node.graph, words, stride, node.graph + words * stride)


@inline
def _list_halves(memory: Memory, parent: Node, node: Node) -> None:
    """List the cells into which the pick cuts the parent's, as keys that sort by size."""
    store(memory, node.cells - LANES, spread(LARGEST))
    for i in range(parent.built):
        cell = memory[parent.cells + i]
        ones = memory[cell + ONES + parent.pick]
        for side, size in ((0, memory[cell + SIZE] - ones), (1, ones)):
            memory[node.halves + 2 * i + side] = min(size, 1 << 22) << 8 | (2 * i + side) % _WINDOW


@inline
def _cut(memory: Memory, parent: Node, node: Node, half: int) -> Any:
    """Copy one half of a cell of the parent, and give the new cell."""
    whole = memory[parent.cells + (half >> 1)]
    height, ones = memory[whole + HEIGHT], memory[whole + ONES + parent.pick]
    rows, zipped = mask_of(memory, parent, whole), zipped_of(memory, parent, whole)
    if not memory[whole + ZIPPED]:
        zip_words(memory, matrix_of(parent, whole), height, parent.stride, zipped)
        memory[whole + ZIPPED] = 1
    size, flip = (ones, 0) if half & 1 else (memory[whole + SIZE] - ones, -1)
    cell = add_cell(memory, node, size)
    end = node.top
    for w in range(0, height, 2):
        line = zipped + w * parent.stride
        labels = load_long(memory, line + 2 * parent.pick) ^ flip
        end = list_rows(memory, end, line, labels & load_long(memory, rows + w))
    gather(memory, node.top, end, node, matrix_of(node, cell))
    fill(memory, mask_of(memory, node, cell), size)
    node.work += 60
    return cell


@inline
def _largest_at_once(node: Node, balanced: int) -> Any:
    """Give the rows above which a cell waits for a child to need it. The numbers are tuned."""
    if not node.graph:
        return LARGEST
    needed = 1 << node.wanted
    if balanced:  # A few spare rows then let nearly every pair pass.
        return needed + needed // 2 + 4 + node.count // 4
    return 2 * needed + 24


@part
def _build(memory: Memory, parent: Node, node: Node, largest: int) -> bool:
    """Build a cell, and any more of up to `largest` rows. Say whether the node survives them.

    If `largest` is 0, it builds those that are little larger than the first.
    """
    before, left, untested = node.built, node.count, 0
    while node.built < node.total:
        window, keys, short = node.built & -_WINDOW, spread(LARGEST), 0
        for at in range(window, min(window + _WINDOW, node.total), LANES):
            some = load(memory, node.halves + at)
            keys = smaller(keys, some)
            short += popcount(to_bits(some < spread(min(largest, SHORT) + 1 << 8)))
        key = least(keys)
        largest = largest or 3 * (key >> 8) >> 1
        if node.built > before and key >> 8 > largest:
            break
        memory[node.halves + window + key % _WINDOW] = LARGEST
        cell = _cut(memory, parent, node, window + key % _WINDOW)
        if node.graph and node.wanted > 2:
            merge_if_it_pays(memory, node, cell)
        drop_light(memory, node, cell)

        # Two cells leave a sparse graph. If it is large, test many short cells together.
        together = node.graph and node.built > 2 and left >= 2 * LANES and 2 * short >= LANES
        if untested or together:
            untested += 1
            if short > 1 and untested < LANES and node.built % _WINDOW:
                continue
            drop_pairs_across(memory, node, untested)
            untested = 0
        elif node.graph and (node.built == 1 or key >> 8 <= _LARGE << node.wanted):
            drop_pairs(memory, node, cell)
        had, left = left, peel(memory, node)
        # A graph that keeps all its candidates is too dense to have thin pairs.
        if node.graph and node.words == 1 and had > left >= node.wanted > 2:
            drop_thin_pairs(memory, node)
            left = peel(memory, node)
        if left < node.wanted:
            return False
    return True


@kernel
def make_root(
    arena: NDArray[np.uint32],
    nodes: Any,
    plans: Any,
    by_point: NDArray[np.uint32],
    rows: int,
    columns: NDArray[np.int64],
) -> None:
    """Make the first node, whose one cell is these columns of the whole matrix."""
    memory, node, plan = as_memory(arena), nodes[0], plans[0]
    count, height = len(columns), (rows + 31) >> 5
    lay_out(node, np.int64(LANES), count, np.int64(1), np.bool_(False))
    cell = add_cell(memory, node, rows)
    matrix, stride = matrix_of(node, cell), node.stride
    for first in range(0, count, LANES):
        store(memory, node.columns + first, counting_from(first))
        for w in range(height):
            for c in range(first, min(first + LANES, count)):
                memory[matrix + w * stride + c] = np.int64(by_point[columns[c], w])
    fill(memory, node.live, count)
    fill(memory, mask_of(memory, node, cell), rows)
    node.wanted, node.branches = plan.wanted, 1 if plan.chosen else plan.branches
    drop_light(memory, node, cell)
    sort_branches(memory, node)
    plan.depth, plan.moves = 0, 0
    plan.work += 3 * count * height


@kernel
def search(
    arena: NDArray[np.uint32],
    nodes: Any,
    plans: Any,
    until: int,
    places: NDArray[np.int32],
    orbit: NDArray[np.int32],
    to_least: NDArray[np.int32],
    earliest: NDArray[np.int32],
) -> int:
    """Go on until the plan's work passes `until`. If FOUND, the nodes' picks are the answer.

    The last arguments are read only if the plan has a floor: see `drop_earlier`.
    """
    triples = Triples(orbit, to_least, earliest)
    memory, plan = as_memory(arena), plans[0]
    depth, chosen, status = plan.depth, plan.chosen, REFUTED
    while depth >= 0:
        node, child = nodes[depth], nodes[depth + 1]
        before = node.work + child.work
        if not next_branch(memory, node):
            depth -= 1
            continue
        if node.wanted == 1:
            status = FOUND
            break
        if plan.work > until:
            status = PAUSED
            break
        # Room for a pair graph, for the child's cells, and for working on one.
        tall = nodes[max(depth - 1, 0)].height + 4 * node.total + 32
        room = min(node.stride, _MOST_PAIRED) ** 2 // 16 + (4 * node.stride + 512) * tall
        if node.top + room > len(arena):
            status = NO_ROOM
            break
        if not node.graph:
            drop_non_partners(memory, node, node.top)
        count = size_of(memory, node.top, node.words)
        alive = count >= node.wanted - 1
        if alive:
            paired = depth + 1 >= chosen and node.wanted > 2 and count <= _MOST_PAIRED
            _open(memory, node, child, count, paired and count * count * tall < _MOST_PAIR_WORK)
            if depth < chosen:
                _name_columns(memory, node, child)
                end = chosen + plan.branches if depth + 1 == chosen else depth + 2
                while child.branches and memory[child.columns + child.branches - 1] >= end:
                    child.branches -= 1
            if node.graph and node.words > FEW_WORDS:
                alive = peel(memory, child) >= child.wanted
        if alive:
            _list_halves(memory, node, child)
            alive = _build(memory, node, child, _largest_at_once(child, plan.balanced))
        if alive and node.built < node.total:
            # The child needs the cells that this node put off: build some and try it again.
            _build(memory, nodes[depth - 1], node, np.int64(0))
            _zip_graph(memory, node)
        else:
            remove(memory, node.live, node.pick, np.int64(1))
            if depth >= chosen:
                plan.moves += 1
            if alive:
                _name_columns(memory, node, child)
                if plan.floor and child.graph:
                    # A graph that came from the parent's has passed the test for the points above.
                    for level in range(depth if node.graph else 0, depth + 1):
                        point = memory[nodes[level].columns + nodes[level].pick]
                        drop_earlier(memory, child, point, places, triples, plan.floor)
                    peel(memory, child)
                _zip_graph(memory, child)
                sort_branches(memory, child)
                depth += 1
        plan.work += node.work + child.work - before
    plan.depth = depth
    return status
