"""The shapes that only large boards select: wide words, many tables, and lists in parts."""

import random

import numpy as np
import pytest

import known
import regine
from regine import Board
from regine.compiled.jit import kernel
from regine.counting.methods.join import tiles
from regine.counting.methods.join.sieve import Workspace, count_disjoint_pairs
from regine.counting.methods.join.units import Family, JoinPlan, Tile
from regine.counting.plan import Stop
from regine.rules.backtracking import plain_solutions


@kernel
def sieve(space, words, queries, stop):
    return count_disjoint_pairs(space, words, queries, stop)


def random_words(generator, count, bits, density):
    return (generator.random((count, bits)) < density) @ (1 << np.arange(bits))


@pytest.mark.slow
@pytest.mark.parametrize("bits", [1, 12, 24, 25, 30, 31, 36, 42, 43, 54, 61, 62])
@pytest.mark.parametrize("sizes", [(1, 1), (511, 3), (513, 1030), (3001, 702), (1100, 9003)])
@pytest.mark.parametrize("spare_room", [True, False])
def test_the_sieve_counts_like_two_nested_loops(bits, sizes, spare_room):
    generator = np.random.default_rng([bits, *sizes])
    density = generator.uniform(0, 1, bits) ** (bits / 12)
    words, queries = (random_words(generator, size, bits, density) for size in sizes)
    space = Workspace.holding(max(sizes) if spare_room else max(sizes) * 2 // 3)
    space.words[: len(words)], space.queries[: len(queries)] = words, queries
    expected = sum(np.count_nonzero(word & queries == 0) for word in words)
    assert sieve(space, len(words), len(queries), np.zeros(1, np.int64)) == expected


@pytest.mark.slow
def test_a_count_of_pairs_past_32_bits_is_exact():
    space = Workspace.holding(70_000)
    space.words[:70_000], space.queries[:70_000] = 1, 2
    assert sieve(space, 70_000, 70_000, np.zeros(1, np.int64)) == 70_000**2 > 2**32


@pytest.mark.parametrize("n", [13, 14])
def test_lists_that_do_not_fit_are_joined_in_parts(monkeypatch, n):
    monkeypatch.setattr(tiles, "MOST_HALVES", 10)
    assert regine.count(n) == known.SOLUTIONS[n]


@pytest.mark.slow
@pytest.mark.parametrize("n", [22, 25, 28, 31, 32])
def test_a_row_set_of_a_large_board_equals_the_reference(n):
    """The row set is a known solution's, and blocked squares thin it out for the reference."""
    generator = random.Random(n)
    columns = regine.solve(n, random=True, seed=n)
    wide = n - n // 2
    squares = [(row, column) for row in range(n) for column in range(n) if column != columns[row]]
    thinned = [square for square in squares if generator.random() < 0.72]
    other_half = [
        (row, column) for row, column in squares if (column < wide) != (columns[row] < wide)
    ]
    north = sum(1 << row for row in range(wide) if columns[row] < wide)
    south = sum(1 << i for i in range(n // 2) if columns[n - 1 - i] < wide)
    tile = Tile(Family(Board(n, [], thinned), wide), [north], [south])
    expected = sum(1 for _ in plain_solutions(Board(n, [], thinned + other_half)))
    assert tiles.count_unit(tile.family.board, tile, Stop()) == expected > 0


@pytest.mark.slow
def test_a_unit_of_hours_returns_once_it_is_told_to_stop():
    stop, plan = Stop(), JoinPlan(Board(32))
    stop.request()
    assert tiles.count_unit(None, plan[len(plan) // 2], stop) == 0
