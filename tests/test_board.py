import dataclasses
import pickle
import random
from itertools import combinations

import numpy as np
import pytest

import naive
from regine import Board, BoardError, Conflict, InputError
from regine import board as board_module


def random_boards():
    rng = random.Random(1)
    for _ in range(150):
        n = rng.choice([1, 2, 5, 9, 40])
        yield Board(n, [(rng.randrange(n), rng.randrange(n)) for _ in range(rng.randint(1, 25))])


def line_between(first, second):
    down, across = second[0] - first[0], second[1] - first[1]
    lines = {"row": 0, "diagonal": across, "antidiagonal": -across}
    return next((line for line, drop in lines.items() if down == drop), "column")


@pytest.mark.parametrize("many_queens", [1, 10**9], ids=["numpy", "python"])
def test_conflicts_are_the_attacking_pairs_in_order(many_queens, monkeypatch):
    monkeypatch.setattr(board_module, "MANY_QUEENS", many_queens)
    for board in random_boards():
        pairs = [pair for pair in combinations(board.queens, 2) if naive.attack(*pair)]
        expected = [Conflict(*pair, line_between(*pair)) for pair in pairs]
        assert board.conflicts() == expected
        assert board.conflicts(limit=3) == expected[:3]
        assert board.count_conflicts() == len(expected)


def test_the_first_of_billions_of_conflicts():
    n = 100_000
    board = Board(n, np.column_stack([np.arange(n)] * 2))
    assert board.count_conflicts() == n * (n - 1) // 2
    assert [second for _, second, _ in board.conflicts(2)] == [(1, 1), (2, 2)]


@pytest.mark.parametrize("dtype", [np.uint8, np.int32, np.uint64])
def test_arrays_give_the_same_board_as_pairs(dtype):
    for board in random_boards():
        assert Board(board.n, np.array(board.queens[::-1] * 2, dtype)) == board
    assert Board(4, np.empty((0, 2), dtype)).is_plain


def test_a_board_is_a_value():
    board = Board(4, [(3, 2), (0, 1), (0, 1)], [[1, 1]])
    assert (board.queens, board.blocked) == (((0, 1), (3, 2)), ((1, 1),))
    assert {board, pickle.loads(pickle.dumps(board)), eval(repr(board))} == {board}
    assert board not in (Board(5, board.queens, board.blocked), Board(4, board.queens))
    for name in ("n", "queens"):
        with pytest.raises(dataclasses.FrozenInstanceError):
            setattr(board, name, 5)


def test_a_board_prints_as_a_grid():
    assert str(Board(3, [(0, 1), (2, 2)], [(1, 0), (2, 2)])) == ". Q .\n# . .\n. . !"


@pytest.mark.parametrize(
    ("queens", "error", "cause"),
    [
        ([(0, 4)], BoardError, r"\(0, 4\) is off the 4x4 board"),
        (np.array([[0, 1], [-1, 2]]), BoardError, r"\(-1, 2\) is off the 4x4 board"),
        ([1, 3, 0, 2], BoardError, "pair, not 1"),
        ([(1, 2, 3)], BoardError, r"pair, not \(1, 2, 3\)"),
        (["b4"], BoardError, "pair, not 'b4'"),
        ([(0.0, 1)], TypeError, "a row must be an integer"),
        (np.zeros((1, 2)), TypeError, "a row must be an integer"),
        ("b4", TypeError, "pairs, not str"),
        (None, TypeError, "pairs, not NoneType"),
    ],
)
def test_malformed_squares(queens, error, cause):
    with pytest.raises(error, match=cause):
        Board(4, queens)


def test_a_negative_limit_is_refused():
    with pytest.raises(InputError, match="negative"):
        Board(4).conflicts(-1)
