"""Pruning and branching on the pair graph, in which the r points still to choose are a clique."""

from typing import Any

import numpy as np

from vcdim.compiled.bits import lowest_bit, popcount
from vcdim.compiled.jit import inline, part
from vcdim.compiled.lanes import (
    LANES,
    LARGEST,
    Lanes,
    Memory,
    counting_from,
    load,
    ones_in,
    smaller,
    spread,
    store,
    to_bits,
)
from vcdim.search.shattering.lookahead import look_ahead
from vcdim.search.shattering.node import Node, holds, remove, size_of
from vcdim.search.shattering.pairs import overlap

FEW_WORDS = 2  # In a graph this small, a child's candidates are tested before the child is made.


@inline
def _peel_once(memory: Memory, node: Node, words: int, members: int, need: Lanes) -> Any:
    graph, stride, left = node.graph, node.stride, 0
    for w in range(words):
        weak = 0
        for first in range(0, 32, LANES):
            degree = overlap(memory, graph + 32 * w + first, stride, words, members, np.int64(1))
            weak |= to_bits(degree - need) << first
        memory[members + w] &= ~weak
        left += popcount(memory[members + w])
    return left


@inline
def _peel(memory: Memory, node: Node, members: int, wanted: int) -> Any:
    """Drop from a set those with too few partners in it for a clique, and count the rest."""
    need, words = spread(wanted - 1), node.words
    left = size_of(memory, members, words)
    while node.graph and left >= wanted:
        before = left
        if words == 1:  # With a constant, the compiler leaves no loop over the words.
            left = _peel_once(memory, node, np.int64(1), members, need)
        elif words == 2:
            left = _peel_once(memory, node, np.int64(2), members, need)
        else:
            left = _peel_once(memory, node, words, members, need)
        node.work += 20 + (node.stride * (words + 4) >> 4)
        if 8 * left > 7 * before:  # Another round would drop little.
            break
    return left


@part
def peel(memory: Memory, node: Node) -> Any:
    """Drop the candidates with too few partners, and count the rest."""
    return _peel(memory, node, node.live, node.wanted)


@inline
def drop_thin_pairs(memory: Memory, node: Node) -> None:
    """Drop the pairs with too few common partners from a graph of one word, which has no loops."""
    graph, stride, kept, need = node.graph, node.stride, node.top, spread(node.wanted - 2)
    live = rest = memory[node.live]
    while rest:
        one = lowest_bit(rest)
        rest &= rest - 1
        partners, thin = spread(memory[graph + one] & live), 0
        for first in range(0, stride, LANES):
            thin |= to_bits(ones_in(load(memory, graph + first) & partners) - need) << first
        memory[kept + one] = ~thin
    for first in range(0, stride, LANES):
        store(memory, graph + first, load(memory, graph + first) & load(memory, kept + first))
    node.work += popcount(live) * stride >> 2


@part
def sort_branches(memory: Memory, node: Node) -> None:
    """Order the branches. The lightest go first, as their cells are the quickest to refute."""
    branches, keys, ranks = node.branches, node.top, node.top + node.stride
    node.tried = 0
    if not node.graph:  # The caller of the search put them in order.
        for c in range(branches):
            memory[node.order + c] = c
        return
    for first in range(0, branches, LANES):
        weight = smaller(load(memory, node.weights + first), spread(LARGEST >> 16))
        store(memory, keys + first, weight << spread(16) | counting_from(first))
    for first in range(0, branches, LANES):
        own, rank = load(memory, keys + first), spread(0)
        for c in range(branches):
            rank -= spread(memory[keys + c]) < own
        store(memory, ranks + first, rank)
    for c in range(branches):
        memory[node.order + memory[ranks + c]] = c


@inline
def next_branch(memory: Memory, node: Node) -> bool:
    """Move the pick on to a candidate that the graph allows, and say whether there is one.

    The set at `node.top` is then its live partners: all the others, if there is no graph.
    """
    live, words, wanted, partners = node.live, node.words, node.wanted, node.top
    left = size_of(memory, live, words)
    while node.tried < node.branches and left >= wanted:
        node.pick = pick = memory[node.order + node.tried]
        if holds(memory, live, pick):
            for w in range(words):
                allowed = memory[node.graph + w * node.stride + pick] if node.graph else -1
                memory[partners + w] = memory[live + w] & allowed
            memory[partners + words] = 0  # It is read two words at a time.
            remove(memory, partners, pick, np.int64(1))
            if words > FEW_WORDS:
                return True
            if _peel(memory, node, partners, wanted - 1) >= wanted - 1 and look_ahead(memory, node):
                return True
            remove(memory, live, pick, np.int64(1))
            left -= 1
        node.tried += 1
    return False
