"""The earliest image of every three points, as tables that the kernel reads.

In a set that comes first in its orbit, no three points have an image before its first three.
"""

from typing import Any, NamedTuple

import numpy as np

from vcdim.compiled.bits import lowest_bit, popcount
from vcdim.compiled.jit import inline, kernel, part
from vcdim.compiled.lanes import Memory
from vcdim.core.arrays import Indices32
from vcdim.search.shattering.node import Node
from vcdim.search.shattering.symmetry.stabilisers import LEAST, MEMBERS, move_to_least, next_link

MOST_CODES = 1 << 22


class Triples(NamedTuple):
    """On n points, the least point of orbit i with b and c has the code (i * n + b) * n + c.

    `to_least[a]` is a member of the group that takes a to the least point of orbit `orbit[a]`.
    `earliest` has, for each code, the least code of those points' images in any order.
    """

    orbit: Indices32
    to_least: Indices32
    earliest: Indices32

    @classmethod
    def of(cls, link: Indices32) -> "Triples":
        count = link.shape[1]
        roots, orbit = np.unique(link[LEAST], return_inverse=True)
        to_least = np.tile(np.arange(count, dtype=np.int32), (count, 1))
        codes = np.arange(len(roots) * count**2, dtype=np.int32)
        triples = cls(orbit.astype(np.int32), to_least, codes)
        stabilisers = np.array([next_link(link, root) for root in roots.tolist()])
        _join_images(link, roots, stabilisers, *triples)
        return triples

    def code(self, first: int, second: int, third: int) -> int:
        """Give the code of three points, of which the first is the least of its orbit."""
        count = len(self.orbit)
        return (int(self.orbit[first]) * count + second) * count + third


NO_TRIPLES = Triples(np.zeros(0, np.int32), np.zeros((0, 0), np.int32), np.zeros(0, np.int32))


@inline
def _root(parents: Indices32, code: Any) -> Any:
    while parents[code] != code:
        parents[code] = parents[parents[code]]
        code = np.int64(parents[code])
    return code


@part
def _join(parents: Indices32, one: int, other: int) -> None:
    one, other = _root(parents, one), _root(parents, other)
    parents[max(one, other)] = min(one, other)


@kernel
def _join_images(
    link: Indices32,
    roots: Indices32,
    stabilisers: Indices32,
    orbit: Indices32,
    to_least: Indices32,
    parents: Indices32,
) -> None:
    """Fill the tables, by union-find on the codes."""
    count = len(orbit)
    for point in range(count):
        move_to_least(link, point, to_least[point])
    for i in range(len(roots)):
        for b in range(count):
            for c in range(count):
                code = (i * count + b) * count + c
                turned = (orbit[b] * count + to_least[b, c]) * count + to_least[b, roots[i]]
                _join(parents, code, turned)
                _join(parents, code, (i * count + c) * count + b)
                for member in range(MEMBERS // 2):
                    image = stabilisers[i, member]
                    _join(parents, code, (i * count + image[b]) * count + image[c])
    for code in range(len(parents)):
        parents[code] = parents[parents[code]]


@part
def drop_earlier(
    memory: Memory, node: Node, chosen: int, places: Indices32, triples: Triples, floor: int
) -> None:
    """Drop from the pair graph the pairs that, with a chosen point, have an image below `floor`.

    `places` gives the point of the group for each column of the first node, such as `chosen`.
    """
    count, images = len(triples.orbit), triples.to_least[places[chosen]]
    start = triples.orbit[places[chosen]] * count * count
    stride, graph, live, moved = node.stride, node.graph, node.live, node.top
    for candidate in range(node.count):
        memory[moved + candidate] = images[places[memory[node.columns + candidate]]]
    for one in range(node.count):
        own_word, own_bit = one >> 5, 1 << (one & 31)
        if memory[live + own_word] & own_bit:
            later = -own_bit
            row = start + memory[moved + one] * count
            for w in range(own_word, node.words):
                others, gone = memory[graph + w * stride + one] & memory[live + w] & later, 0
                later = -1
                node.work += 3 * popcount(others)
                while others:
                    other, bit = 32 * w + lowest_bit(others), others & -others
                    others ^= bit
                    code = np.uint64(row + memory[moved + other])
                    earlier = -1 if triples.earliest[code] < floor else 0
                    gone |= bit & earlier
                    memory[graph + own_word * stride + other] &= ~(own_bit & earlier)
                memory[graph + w * stride + one] &= ~gone
