import json
from functools import cache
from hashlib import sha256
from itertools import combinations, islice, product
from random import Random

import pytest

import naive
import regine
from regine import Board, difficulty, puzzles
from support import assert_refused, random_board


def open_lines(n, queens, blocked=()):
    """The open squares of each free row and column."""
    rows = [[(row, column) for column in range(n)] for row in range(n)]
    return [
        [s for s in line if s not in blocked and not any(naive.attack(s, q) for q in queens)]
        for line in (*rows, *zip(*rows, strict=True))
        if queens.isdisjoint(line)
    ]


@cache
def plain_difficulty(n, queens, blocked=()):
    lines = open_lines(n, queens, blocked)
    fewest = min(map(len, lines), default=0)
    if fewest == 0:
        return 0
    return min(
        fewest - 1 + sum(plain_difficulty(n, queens | {square}, blocked) for square in line)
        for line in lines
        if len(line) == fewest
    )


def is_safe(queens):
    return not naive.attacking_pairs(queens)


def is_least(n, queens, solutions):
    fewer = combinations(queens, len(queens) - 1) if queens else ()
    return len(naive.solutions(n, queens)) == solutions and all(
        len(naive.solutions(n, rest)) > solutions for rest in fewer
    )


@pytest.mark.parametrize(
    ("n", "limit", "digest"),
    [
        (5, 40, "9bd1a7b4e880068b"),
        (8, 30, "cffb8a827b1373df"),
        (12, 20, "d385c6c02c4414a0"),
        (20, 3, "792f08faa123fcea"),
    ],
)
def test_released_seeds_give_the_same_puzzles(cli, n, limit, digest):
    text = cli("puzzle", n, "--limit", limit, "--seed", 1).stdout
    assert sha256(text.encode()).hexdigest().startswith(digest)


@pytest.mark.slow
@pytest.mark.parametrize("n", range(4, 10))
@pytest.mark.parametrize("flags", [[], ["--unsolvable"]])
def test_sets_agree_with_brute_force(cli, n, flags):
    text = cli("puzzle", n, "--limit", 25, "--seed", n, "--format", "json", *flags).stdout
    records = [json.loads(line) for line in text.splitlines()]
    assert len({record["id"] for record in records}) == len(records)
    assert records or (n, flags) == (5, ["--unsolvable"])
    for record in records:
        assert list(record) == ["id", "n", "queens", "solution", "difficulty"]
        queens = frozenset(map(tuple, record["queens"]))
        solutions = [] if flags else [tuple(record["solution"])]
        assert naive.solutions(n, queens) == solutions
        assert is_safe(queens)
        assert is_least(n, queens, len(solutions))
        assert record["difficulty"] == plain_difficulty(n, queens) >= len(flags)
        assert (record["solution"] is None) == bool(flags)


@pytest.mark.parametrize("n", range(7))
def test_a_small_size_gives_all_its_unsolvable_puzzles_and_ends(n):
    squares = list(product(range(n), repeat=2))
    safe = filter(is_safe, (q for size in range(4) for q in combinations(squares, size)))
    expected = [q for q in safe if is_least(n, q, 0) and plain_difficulty(n, frozenset(q))]
    assert sorted(p.queens for p in puzzles(n, seed=1, unsolvable=True)) == sorted(expected)


@pytest.mark.slow
def test_difficulty_agrees_with_the_reference_however_the_board_is_turned():
    generator = Random(1)
    for _ in range(100):
        n = generator.randint(0, 7)
        board = random_board(generator, n)
        if not is_safe(board.queens) or set(board.queens) & set(board.blocked):
            continue
        expected = plain_difficulty(n, frozenset(board.queens), board.blocked)
        parts = board.queens, board.blocked
        for step in range(8):  # Two reflections in turn reach every image.
            parts = [[(c, r) if step % 2 else (r, n - 1 - c) for r, c in part] for part in parts]
            assert difficulty(Board(n, *parts)) == expected


def test_boards_that_have_no_difficulty():
    with pytest.raises(regine.AttackingQueensError):
        difficulty(Board(4, [(0, 0), (1, 1)]))
    with pytest.raises(regine.BoardError, match="more than 100 solutions"):
        difficulty(Board(20))


@pytest.mark.slow
@pytest.mark.parametrize(("wanted", "levels"), [(0, {0}), ((1, 2), {1, 2}), (range(1, 2), {1})])
def test_a_difficulty_selects_every_such_puzzle(wanted, levels):
    expected = {puzzle for puzzle in puzzles(7, seed=1) if difficulty(puzzle) in levels}
    selected = list(puzzles(7, seed=2, difficulty=wanted))
    assert len(selected) == len(expected) > 0
    assert set(selected) == expected


def test_a_large_size_selects_too():
    for puzzle in islice(puzzles(16, seed=1, difficulty=(2, 3), unsolvable=True), 3):
        assert naive.count_completions(16, puzzle.queens) == 0
        assert difficulty(puzzle) in (2, 3)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("6 --difficulty 0", 1, "size 6 has no puzzle of difficulty 0"),
        ("8 --difficulty 90..99", 1, "size 8 has no puzzle of difficulty 90..99"),
        ("5 --unsolvable", 1, "size 5 has no unsolvable puzzle"),
        ("40 --unsolvable --difficulty 0", 1, "no unsolvable puzzle of difficulty 0"),
        ("4 --unsolvable --limit 5", 1, "--limit 4 gives them all"),
        ("12 --difficulty 999", 3, "gave up"),
    ],
)
def test_no_such_puzzle_is_said(cli, monkeypatch, arguments, status, message):
    monkeypatch.setattr("regine.solving.puzzles.EFFORT", 0)
    result = cli("puzzle", *arguments.split(), "--seed", 1)
    assert result.returncode == status
    assert message in result.stderr


def test_refusals(cli):
    assert_refused(cli("puzzle", 8, "--difficulty", "hard"), "2..5")
    assert_refused(cli("puzzle", 8, "--difficulty", "5..2"), "lowest comes first")
    for bad in -1, (1, 2, 3), range(0):
        with pytest.raises(regine.InputError):
            puzzles(8, difficulty=bad)
    with pytest.raises(TypeError):
        puzzles(8, difficulty="2..5")
