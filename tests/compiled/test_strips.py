"""Each operation on strips and slabs against NumPy. test_settings runs them for other CPUs."""

from itertools import product

import numpy as np
import pytest

from regine.compiled import lanes, slabs, strips
from regine.compiled.jit import kernel
from regine.compiled.strips import load_strip, store_strip

EVERY_BYTE = np.arange(256, dtype=np.uint8)


def words(data):
    return np.ascontiguousarray(data, np.uint8).reshape(-1).view(np.int64)


def test_bytewise_operations_on_every_pair_of_bytes():
    @kernel
    def apply(left, right, results):
        for at in range(0, len(left), 4):
            a, b = load_strip(left, at), load_strip(right, at)
            store_strip(results[0], at, a & b)
            store_strip(results[1], at, a | b)
            store_strip(results[2], at, a + b)
            store_strip(results[3], at, strips.without(a, b))
            store_strip(results[4], at, strips.count_byte_bits(b))

    a, b = EVERY_BYTE.repeat(256), np.tile(EVERY_BYTE, 256)
    results = np.empty((5, len(a) // 8), np.int64)
    apply(words(a), words(b), results)
    assert np.array_equal(
        results.view(np.uint8), [a & b, a | b, a + b, a & ~b, np.bitwise_count(b)]
    )


def test_counting_the_bits_of_a_pair():
    @kernel
    def apply(pairs, result):
        for at in range(0, len(result), 4):
            counts = strips.count_byte_bits_of_pair(lanes.load(pairs, 2 * at))
            store_strip(result, at, strips.sum_of_pair(counts))

    a, b = EVERY_BYTE.repeat(256).reshape(-1, 32), np.tile(EVERY_BYTE, 256).reshape(-1, 32)
    result = np.empty(a.size // 8, np.int64)
    apply(words(np.hstack([a, b])), result)
    assert np.array_equal(result, words(np.bitwise_count(a) + np.bitwise_count(b)))


def test_low_bits():
    @kernel
    def apply(bounds, less, result):
        store_strip(result, 0, strips.low_bits(bounds, less))

    counts, result = np.array([*range(-3, 27), 10**6, -(10**6)]), np.empty(4, np.int64)
    for less in range(-8, 32):
        apply(np.cumsum([7, *counts]), less, result)
        expected = [2 ** min(max(count - less, 0), 8) - 1 for count in counts.tolist()]
        assert result.view(np.uint8).tolist() == expected


@pytest.mark.parametrize(
    ("words", "load", "append_nonzero"),
    [(4, load_strip, strips.append_nonzero), (8, lanes.load, strips.append_nonzero_of_pair)],
    ids=["strip", "pair"],
)
def test_append_nonzero_under_every_mask(words, load, append_nonzero):
    @kernel
    def append(numbers, vector):
        return append_nonzero(numbers, 1, load(vector, 0), 2040)

    for mask, bit in product(product([0, 1], repeat=words), range(64)):
        numbers = np.full(words + 2, 7, np.uint16)
        end = append(numbers, np.array(mask, np.int64) << bit)
        assert numbers[:end].tolist() == [7, *(2040 + i for i in range(words) if mask[i])]
        assert numbers[-1] == 7


def test_cells_saturate_and_multiply():
    @kernel
    def add_and_multiply(cells, held, others, sums):
        for at in range(0, len(cells), 32):
            strips.prefetch(cells, at + 10**9)
            strips.add_saturating(cells, at, load_strip(held, at // 8))
            strips.add_products(sums, cells, at, others)

    generator = np.random.default_rng(0)
    before = np.array([0, 255, 32767, 65280, 65400, 65535]).repeat(256)
    added, others = np.tile(EVERY_BYTE, 6), generator.integers(0, 2**16, len(before))
    cells, sums = before.astype(np.uint16), np.ones(32, np.int64)
    add_and_multiply(cells, words(added), others.astype(np.uint16), sums)
    evens_first = added.reshape(-1, 16, 2).swapaxes(1, 2).ravel()
    expected = np.minimum(before + evens_first, 65535)
    assert np.array_equal(cells, expected)
    assert np.array_equal(sums, 1 + (expected * others).reshape(-1, 32).sum(axis=0))


def test_transposing_bytes():
    @kernel
    def transpose(held, source, starts):
        strips.transpose_bytes(held, 4, source, starts, 3)

    generator = np.random.default_rng(1)
    for _ in range(20):
        source, starts = words(generator.integers(0, 256, 800)), generator.permutation(94)[:32]
        held = np.zeros(34 * 4, np.int64)
        transpose(held, source, starts)
        rows = [source[start + 3 : start + 7].view(np.uint8) for start in starts]
        assert np.array_equal(held.view(np.uint8).reshape(34, 32), np.pad(rows, [(0, 0), (1, 1)]).T)


def test_transposing_every_single_bit():
    @kernel
    def transpose(held):
        strips.transpose_bits(held, 4)

    for pair, byte, bit in product(range(8), range(32, 96), range(8)):
        held, expected = np.zeros((2, 8, 8 * 32), np.uint8)
        held[pair, byte], expected[bit, byte] = 1 << bit, 1 << pair
        transpose(words(held))
        assert np.array_equal(held, expected)


def test_slabs():
    @kernel
    def apply(source, result):
        a, b = slabs.load_slab(source, 1), slabs.load_slab(source, 40)
        slabs.store_slab(result, 0, a & b)
        slabs.store_slab(result, 32, a | b | slabs.empty_slab())

    source, result = np.random.default_rng(0).integers(-(2**63), 2**63, 72), np.empty(64, np.int64)
    apply(source, result)
    assert np.array_equal(result, [*source[1:33] & source[40:], *source[1:33] | source[40:]])
