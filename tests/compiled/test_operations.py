"""Each operation written in LLVM against plain Python. test_settings runs them for other CPUs."""

import operator
import random
from itertools import product

import numpy as np
import pytest

from regine.compiled import bits, lanes
from regine.compiled.jit import kernel
from regine.compiled.lanes import LANES, STRETCH, TAGS, load, store

MASKS = list(product([False, True], repeat=LANES))
ALL_ONES = 2**64 - 1


def signed(numbers):
    return np.array([number & ALL_ONES for number in numbers], np.uint64).view(np.int64)


def samples(seed):
    """Every single bit, every run of low bits, and random words: whole vectors of them."""
    generator = random.Random(seed)
    numbers = [1 << bit for bit in range(64)] + [(1 << bit) - 1 for bit in range(65)]
    numbers += [generator.getrandbits(64) for _ in range(383)]
    generator.shuffle(numbers)
    return numbers


def test_append_where_zero_under_every_mask():
    @kernel
    def append(words, end, values, tested):
        return lanes.append_where_zero(words, end, load(values, 0), load(tested, 0))

    generator = random.Random(0)
    for mask, end in product(MASKS, [0, 3]):
        values = signed(generator.getrandbits(64) for _ in mask)
        tested = signed(0 if is_kept else 1 << generator.randrange(64) for is_kept in mask)
        words = np.full(end + 2 * LANES, 7)
        new_end = append(words, end, values, tested)
        assert words[:new_end].tolist() == [7] * end + values[list(mask)].tolist()
        assert words[end + LANES :].tolist() == [7] * LANES


def test_copy_chosen_under_every_mask_of_each_vector():
    @kernel
    def copy(words, bits):
        lanes.copy_chosen(words, 70, 3, bits)

    generator = random.Random(0)
    source = signed(generator.getrandbits(64) for _ in range(70)).tolist()
    masks = [byte << shift for byte in range(256) for shift in range(0, 64, LANES)]
    for bits_set in [*masks, 2**64 - 1, *(generator.getrandbits(64) for _ in range(200))]:
        words = np.array(source + [7] * 80)
        copy(words, signed([bits_set])[0])
        expected = source + [source[3 + i] for i in range(64) if bits_set >> i & 1]
        assert words[: len(expected)].tolist() == expected
        assert set(words[len(expected) + LANES :].tolist()) == {7}


def test_load_each():
    @kernel
    def apply(words, indexes, result):
        store(result, 0, lanes.load_each(words, load(indexes, 0)))

    generator, result = np.random.default_rng(0), np.empty(LANES, np.int64)
    words = generator.integers(-(2**63), 2**63, 20)
    for indexes in generator.integers(0, 20, (50, LANES)):
        apply(words, indexes, result)
        assert np.array_equal(result, words[indexes])


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", ["and_", "or_", "xor", "add", "mul", "iand", "ior", "ixor", "iadd", "lshift", "rshift"]
)
def test_operators(name):
    operation = getattr(operator, name)

    @kernel
    def apply(left, right):
        for at in range(0, len(left), LANES):
            store(left, at, operation(load(left, at), load(right, at)))

    left, right = samples(1), [i % 64 for i in range(512)] if "shift" in name else samples(2)
    result = signed(left)
    apply(result, signed(right))
    assert result.tolist() == signed(map(operation, left, right)).tolist()


def test_bit_counts_and_sums_under_every_mask():
    @kernel
    def count_and_add(words):
        total = lanes.sum_lanes(load(words, 0))
        store(words, 0, lanes.count_lane_bits(load(words, 0)))
        return total

    generator, numbers = random.Random(3), samples(3)
    for mask in MASKS:
        chosen = [generator.choice(numbers) * is_kept for is_kept in mask]
        words = signed(chosen)
        assert count_and_add(words) & ALL_ONES == sum(chosen) & ALL_ONES
        assert words.tolist() == [number.bit_count() for number in chosen]


def test_vectors_made_from_one_number():
    @kernel
    def make(words, number):
        store(words, 0, lanes.repeat(number))
        store(words, LANES, lanes.lanes_from(number))
        store(words, 2 * LANES, lanes.lane_numbers())

    words = np.empty(3 * LANES, np.int64)
    for number in [-(2**63), *range(-1, LANES + 2), 2**32, 2**63 - 1]:
        make(words, number)
        later = [-(lane >= number) for lane in range(LANES)]
        assert words.tolist() == [number] * LANES + later + list(range(LANES))


def test_copy_stretch_at_every_alignment():
    @kernel
    def copy(target, to, source, start):
        lanes.copy_stretch(target, to, source, start)

    source = np.arange(1, 2 * STRETCH + 1, dtype=np.uint8)
    for to, start in product(range(STRETCH), repeat=2):
        target = np.zeros(2 * STRETCH, np.uint8)
        copy(target, to, source, start)
        assert bytes(target) == bytes(to) + bytes(source[start:][:STRETCH]) + bytes(STRETCH - to)


def test_store_bytes_at_every_alignment():
    @kernel
    def put(target, to, words):
        lanes.store_bytes(target, to, load(words, 0))

    words = signed(samples(6)[:LANES])
    for to in range(64):
        target = np.zeros(128, np.uint8)
        put(target, to, words)
        assert bytes(target) == bytes(to) + bytes(words) + bytes(64 - to)


def test_disjoint_tags_under_every_mask_of_each_vector():
    @kernel
    def test(tags, word):
        return lanes.disjoint_tags(tags, 1, word), lanes.has_disjoint_tag(tags, 1, word)

    generator = random.Random(7)
    masks = [byte << shift for byte in range(256) for shift in range(0, TAGS, 8)]
    for mask in [*masks, 2**TAGS - 1, *(generator.getrandbits(TAGS) for _ in range(256))]:
        shared = 1 << generator.randrange(32)
        word = generator.getrandbits(63) | shared
        tags = [generator.getrandbits(32) & ~word | shared * (~mask >> i & 1) for i in range(TAGS)]
        assert test(np.array([0, *tags, 0], np.uint32).view(np.int32), word) == (mask, mask != 0)


def test_operations_on_one_word():
    @kernel
    def apply(word, mask, places):
        gathered, shifted = bits.gather_bits(word, mask), bits.shift_down(word, places)
        return bits.count_bits(word), bits.lowest_bit(word), gathered, shifted

    masks = samples(5) + [byte << shift for byte in range(256) for shift in (0, 56)]
    for i, (word, mask) in enumerate(zip(samples(4) * 2, masks, strict=True)):
        selected = [word >> bit & 1 for bit in range(64) if mask >> bit & 1]
        assert [result & ALL_ONES for result in apply(*signed([word, mask]), i % 64)] == [
            word.bit_count(),
            next((bit for bit in range(64) if word >> bit & 1), 64),
            sum(bit << place for place, bit in enumerate(selected)),
            word >> i % 64,
        ]
