"""Boards on which a search in row order would outlast the tests' timeout."""

from itertools import islice
from random import Random

import pytest

import naive
import regine
from benchmarks.blocked_boards import impossible_boards, planted_board
from regine import Board
from regine.solving.completions import count_completions, is_impossible
from support import random_board, subtotals


@pytest.mark.parametrize("n", [13, 20, 24, 33, 63, 64])
def test_impossible_boards_are_answered(n):
    for reason, board in impossible_boards(n, Random(n)):
        assert list(regine.solutions(board)) == [], reason
        assert is_impossible(board), reason
        assert not any(subtotals("completion-1", board)), reason


def test_no_board_with_a_solution_is_called_impossible():
    generator = Random(4)
    for _ in range(100):
        board = random_board(generator, generator.randint(0, 9))
        assert is_impossible(board) != bool(naive.solutions(board.n, board.queens, board.blocked))


def test_a_search_that_finds_nothing_tries_the_other_proofs():
    board = dict(impossible_boards(40, Random(0)))["the dark squares"]
    assert sum(count_completions(board)) == 0


@pytest.mark.slow
@pytest.mark.parametrize(("n", "share"), [(30, 0.8), (40, 0.85), (50, 0.9)])
def test_planted_solutions_are_listed(n, share):
    board = planted_board(n, share, 2, Random(n))
    found = list(map(tuple, regine.solutions(board)))
    assert found == sorted(set(found))
    assert len(found) == regine.count(board) >= 2
    assert all(naive.is_solution(s) and not set(enumerate(s)) & set(board.blocked) for s in found)


def test_a_part_without_a_completion_is_skipped():
    """The last three rows need the first three columns, which row order would try first."""
    board = Board(24, [], [(row, column) for row in (17, 20, 23) for column in range(3, 24)])
    found = list(map(tuple, islice(regine.solutions(board), 50)))
    assert found == sorted(set(found))
    assert len(found) == 50
    assert all(naive.is_solution(columns) and columns[0] == 3 for columns in found)
