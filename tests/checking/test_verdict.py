import pickle
from array import array
from random import Random

import numpy as np
import pandas as pd
import pytest

import naive
from regine import Board, BoardError, Solution, check, solve
from support import random_board


def naive_status(n, queens, blocked=(), given=()):
    if naive.attacking_pairs(queens) or set(queens) & set(blocked) or set(given) - set(queens):
        return "conflict"
    return "solution" if len(queens) == n else "partial"


def random_columns(rng, n):
    """A solution with up to two rows changed, or else any columns at all."""
    if not naive.all_solutions(n) or rng.random() < 0.3:
        return [rng.randrange(n) for _ in range(n)]
    columns = list(rng.choice(naive.all_solutions(n)))
    for _ in range(rng.randrange(3) if n else 0):
        columns[rng.randrange(n)] = rng.choice([None, -1, rng.randrange(n)])
    return columns


@pytest.mark.slow
def test_columns_and_boards_match_the_reference():
    rng, statuses = Random(1), set()
    for _ in range(3000):
        n = rng.randrange(9)
        columns = random_columns(rng, n)
        queens = [queen for queen in enumerate(columns) if queen[1] not in (None, -1)]
        puzzle = rng.choice([Board(n), random_board(rng, n), Board(n, queens[::3])])
        status = naive_status(n, queens, puzzle.blocked, puzzle.queens)
        statuses.add(status)
        for board in columns, Board(n, queens):
            verdict = check(board, puzzle=puzzle)
            assert verdict.status == status
            assert verdict.is_solution == bool(verdict) == (status == "solution")
            assert verdict.attacking_pairs == naive.attacking_pairs(queens)
            assert len(verdict.conflicts) == verdict.attacking_pairs
            assert verdict.board == Board(n, queens)
            assert list(verdict.lost_givens) == sorted(set(puzzle.queens) - set(queens))
            assert list(verdict.on_blocked) == sorted(set(puzzle.blocked) & set(queens))
    assert len(statuses) == 3


def test_queens_anywhere_match_the_reference():
    rng = Random(2)
    for _ in range(2000):
        n = rng.randint(1, 5)
        squares = [divmod(number, n) for number in range(n * n)]
        queens = rng.sample(squares, rng.choice([n, rng.randint(0, n * n)]))
        blocked = rng.sample(squares, rng.randrange(2))
        verdict = check(Board(n, queens, blocked))
        assert verdict.status == naive_status(n, queens, blocked)
        assert verdict.attacking_pairs == naive.attacking_pairs(queens)


@pytest.mark.parametrize(
    "kind", [tuple, Solution, np.array, np.int8, pd.Series, lambda c: array("b", c)]
)
def test_any_sequence_of_columns(kind):
    assert check(kind([1, 3, 0, 2])) == check([1, 3, 0, 2]) == check(list(np.array([1, 3, 0, 2])))


def test_a_verdict_outlives_changes_to_the_list():
    columns = [0, 2, 1]
    verdict = check(columns)
    columns[:] = 1, 1, 1
    assert pickle.loads(pickle.dumps(verdict)).board.queens == ((0, 0), (1, 2), (2, 1))


def test_a_large_board():
    columns = list(solve(30_000))
    assert check(columns).is_solution
    assert check(Board(30_000, enumerate(columns))).columns == tuple(columns)
    assert check(range(30_000)).attacking_pairs == 30_000 * 29_999 // 2


def test_the_wrong_size_is_a_conflict():
    verdict = check([1, 3, 0, 2], puzzle=5)
    assert (verdict.status, verdict.puzzle_size) == ("conflict", 5)
    assert check([0], puzzle=0).status == "conflict"


@pytest.mark.parametrize("columns", [[2, 4, 1, 3], [1, 3, 0, -2]])
def test_a_column_off_the_board_is_refused(columns):
    with pytest.raises(BoardError, match="off the 4x4 board"):
        check(columns)


@pytest.mark.parametrize(
    "board", ["1302", b"\1\3\0\2", {1, 3, 0, 2}, {0: 0}, 8, [0.0], [False], [(0, 0)], np.eye(2)]
)
def test_anything_else_is_a_type_error(board):
    with pytest.raises(TypeError):
        check(board)
