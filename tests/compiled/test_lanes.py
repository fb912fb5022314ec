"""The operations whose machine code depends on the processor, against NumPy."""

import numpy as np
import pytest

from vcdim.compiled.jit import kernel
from vcdim.compiled.lanes import LANES, as_memory, from_bits, load, store, store_selected, to_bits
from vcdim.search.shattering.pairs import overlap


@kernel
def select_by_every_mask(values, results):
    for bits in range(1 << LANES):
        store_selected(as_memory(results), LANES * bits, load(as_memory(values), 0), bits)


def test_store_selected_by_every_mask():
    values = np.arange(100, 100 + LANES, dtype=np.uint32)
    results = np.zeros((1 << LANES, LANES), np.uint32)
    select_by_every_mask(values, results.ravel())
    masks = (np.arange(1 << LANES)[:, None] >> np.arange(LANES)) % 2 == 1
    stored = np.arange(LANES) < masks.sum(axis=1, keepdims=True)
    assert np.array_equal(results[stored], np.broadcast_to(values, masks.shape)[masks])


@kernel
def through_lanes(lanes, bits):
    for i in range(1 << LANES):
        store(as_memory(lanes), LANES * i, from_bits(i | 1 << LANES))
        bits[i] = to_bits(load(as_memory(lanes), LANES * i))


def test_every_mask_to_lanes_and_back():
    lanes, bits = np.ones((1 << LANES, LANES), np.int32), np.zeros(1 << LANES, np.int64)
    through_lanes(lanes.view(np.uint32).ravel(), bits)
    assert np.array_equal(bits, np.arange(1 << LANES))
    assert np.array_equal(-lanes, bits[:, None] >> np.arange(LANES) & 1)


@kernel
def overlap_with_first(words, height, counts):
    store(as_memory(counts), 0, overlap(as_memory(words), 0, LANES, height, 0, LANES))


@pytest.mark.parametrize("height", [1, 2, 31, 32, 62, 63, 300])
def test_tallies_of_tall_columns_do_not_overflow(height):
    words = np.random.default_rng(0).integers(1 << 32, size=(height, LANES), dtype=np.uint32)
    words[:, [0, 5]] = 0xFFFFFFFF
    counts = np.zeros(LANES, np.uint32)
    overlap_with_first(words.ravel(), height, counts)
    assert np.array_equal(counts, np.bitwise_count(words).sum(axis=0))
