import random
import subprocess
import sys
from itertools import product

import numpy as np
import pytest

import naive
from benchmarks.safe_boards import safe_board
from regine import Board, BoardError, InputError, SizeError, Solution, solving
from regine.solving import AttackingQueensError, large, small, solve
from regine.solving.completions import count_completions


@pytest.fixture(params=["python", "compiled"])
def either_search(request, monkeypatch):
    if request.param == "compiled":
        monkeypatch.setattr(solving, "FEW_FREE_ROWS", 0)


def assert_completes(solution, board):
    queens = set(enumerate(solution))
    assert len(Solution(solution)) == board.n
    assert queens.issuperset(board.queens)
    assert queens.isdisjoint(board.blocked)


def blocking(n, is_blocked):
    return Board(
        n, blocked=[square for square in product(range(n), repeat=2) if is_blocked(*square)]
    )


def test_random_boards_match_the_reference(either_search):
    rng = random.Random(5)
    verdicts = set()
    for seed in range(600):
        n = rng.randint(1, 9)
        squares = list(product(range(n), repeat=2))
        queens = rng.choices(squares, k=rng.randint(0, 2))
        board = Board(n, queens, rng.choices(squares, k=rng.randint(0, n * n // 2)))
        if not board.conflicts():
            expected = naive.solutions(n, board.queens, board.blocked) or [None]
            solution = solve(board, seed=seed if seed % 2 else None)
            assert solution in expected, board
            verdicts.add(solution is None)
    assert verdicts == {True, False}


def test_naucks_puzzle(either_search):
    board = Board(8, [(4, 1), (3, 3)])
    assert {solve(board, seed=seed) for seed in range(30)} == set(naive.solutions(8, board.queens))


@pytest.mark.parametrize("n", [2, 8, 500])
def test_attacking_queens_are_named(n):
    with pytest.raises(AttackingQueensError, match=r"\(0, 0\) and \(1, 1\) .* diagonal") as error:
        solve(Board(n, [(0, 0), (1, 1)]))
    assert isinstance(error.value, BoardError)


@pytest.mark.parametrize("n", [8, 500])
def test_a_queen_on_a_blocked_square_is_impossible(n):
    assert solve(Board(n, [(0, 3)], [(0, 3)])) is None


@pytest.mark.parametrize("n", [8, 500])
def test_a_solution_completes_to_itself(n):
    assert solve(Board(n, enumerate(solve(n)))) == solve(n)


@pytest.mark.parametrize("n", [*range(4, 30), 65, 1000])
def test_no_size_gets_stuck_at_random(n):
    for seed in range(20):
        assert_completes(solve(n, seed=seed, timeout=100), Board(n))


def test_the_smallest_sizes_at_random():
    assert [solve(n, random=True) for n in range(4)] == [(), (0,), None, None]


@pytest.mark.parametrize("puzzle", [12, 100, 30_000, Board(40, [(3, 7)]), Board(300, [(3, 7)])])
def test_the_seed_fixes_the_solution(puzzle):
    solutions = [solve(puzzle, random=True, seed=seed) for seed in (1, 2, -1, 10**30, np.int8(1))]
    assert len(set(solutions)) == 4
    assert solutions[0] == solutions[-1]


def test_without_a_seed_only_random_varies():
    board = Board(100, [(0, 0)])
    assert solve(board) == solve(board)
    assert solve(board, random=True) != solve(board, random=True)


def test_every_solution_can_come_up():
    assert {solve(7, seed=seed) for seed in range(600)} == set(naive.all_solutions(7))


def test_hard_safe_boards_agree_with_their_count():
    rng = random.Random(2)
    boards = [safe_board(177, 147, rng) for _ in range(30)]
    solutions = [solve(board) for board in boards]
    assert 5 < solutions.count(None) < 25
    for board, solution in zip(boards, solutions, strict=True):
        assert (solution is not None) == any(count_completions(board))
        if solution:
            assert_completes(solution, board)


@pytest.mark.parametrize(("n", "given"), [(1000, 900), (10_000, 5000), (10_000, 9700)])
def test_large_safe_boards(n, given):
    board = safe_board(n, given, random.Random(3))
    assert_completes(solve(board, timeout=100), board)


def test_a_large_board_with_scarce_lines():
    n = 400
    only = {row: 2 * row + 1 for row in range(150, 170)}
    blocked = [(row, column) for row in only for column in range(n) if column != only[row]]
    board = Board(n, blocked=blocked)
    assert_completes(solve(board, timeout=100), board)


@pytest.mark.parametrize("n", [20, 100, 3000])
def test_proofs_on_boards_of_any_size(n):
    row = [(7, column) for column in range(n)]
    column = [(row, 7) for row in range(n)]
    two_forced_queens = [(row, column) for row in (0, 5) for column in range(n) if column != row]
    for blocked in row, column, two_forced_queens:
        assert solve(Board(n, blocked=blocked), timeout=100) is None


@pytest.mark.parametrize("n", [45, 300])
def test_more_rows_than_columns_for_them(n):
    board = blocking(n, lambda row, column: row < n // 3 and column >= n // 3 - 1)
    assert solve(board, timeout=30) is None


def test_too_few_diagonals():
    assert solve(blocking(50, lambda row, column: (row + column) % 2), timeout=30) is None


def test_csplib_blocked_boards(csplib):
    cases = [*csplib.blocked_boards(slice(0, 100, 4)), *csplib.blocked_boards(slice(100, 400, 100))]
    assert len(cases) == 28
    for name, board, is_solvable in cases:
        assert (solve(board) is not None) == is_solvable, name


@pytest.mark.parametrize(("n", "lists", "d"), [(10, 10, None), (16, 4, None), (21, 8, 19)])
def test_csplib_excluded_diagonals(csplib, n, lists, d):
    cases = list(csplib.diagonal_boards(n, lists, d))
    assert {case.is_solvable for case in cases} == {True, False}
    for name, board, is_solvable in cases:
        assert (solve(board) is not None) == is_solvable, name


@pytest.mark.parametrize("n", [90, 400])
def test_a_timeout_is_not_an_answer(n):
    rng = random.Random(n)
    with pytest.raises(TimeoutError, match="undecided"):
        solve(blocking(n, lambda *_: rng.random() > 9 / n and rng.random() > 2 / n), timeout=0)


def test_a_wrong_answer_is_never_returned(monkeypatch):
    monkeypatch.setattr(
        small,
        "_safe_from",
        lambda queen, squares: [s for s in squares if s[0] != queen[0] and s[1] != queen[1]],
    )
    monkeypatch.setattr(large, "_strategy", lambda *_: iter([tuple(range(20))]))
    for n in 8, 20:
        with pytest.raises(RuntimeError, match="failed its check"):
            solve(Board(n, [(0, 0)]))


@pytest.mark.parametrize(
    ("puzzle", "options", "error", "cause"),
    [
        (-1, {}, SizeError, "negative"),
        (10**8 + 1, {}, SizeError, "100,000,000"),
        (10**7 + 1, {"random": True}, SizeError, "random solution is 10,000,000"),
        (Board(10**7 + 1, [(0, 0)]), {}, SizeError, "completing is 10,000,000"),
        (8.0, {}, TypeError, "integer"),
        (8, {"seed": "a"}, TypeError, "seed"),
        (8, {"timeout": "1"}, TypeError, "timeout"),
        (8, {"timeout": -1}, InputError, "timeout"),
        (8, {"timeout": float("nan")}, InputError, "timeout"),
    ],
)
def test_bad_arguments(puzzle, options, error, cause):
    with pytest.raises(error, match=cause):
        solve(puzzle, **options)


@pytest.mark.parametrize("timeout", [10**400, float("inf"), np.float32(5)])
def test_unusual_timeouts(timeout):
    assert solve(np.int64(4), timeout=timeout) == (1, 3, 0, 2)


def test_small_boards_and_the_formula_need_no_numba():
    script = """
import sys
from regine import Board
from regine.solving import solve
solve(1000), solve(12, random=True), solve(Board(8, [(4, 1), (3, 3)]))
print("numpy" in sys.modules)
solve(1_000_000)
print("numba" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", script]).split() == [b"False", b"False"]
