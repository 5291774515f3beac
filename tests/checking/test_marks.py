from itertools import islice
from random import Random

import pytest

import naive
import regine
from regine import Board, BoardError, SizeError, mark
from support import random_board


def naive_marks(boards, wanted, unique):
    """The numbers of the invalid boards, each repeat with its original, and what is missing."""
    key_of = {columns: min(naive.orbit(columns)) if unique else columns for columns in wanted}
    keys = [key_of.get(board) for board in boards]
    invalid = [number for number, key in enumerate(keys, 1) if key is None]
    repeated = [
        (i + 1, keys.index(key) + 1) for i, key in enumerate(keys) if key and key in keys[:i]
    ]
    return invalid, repeated, sorted(set(key_of.values()) - set(keys))


@pytest.mark.slow
def test_marks_match_the_reference():
    rng, grades = Random(1), set()
    for _ in range(400):
        n, unique = rng.randint(4, 7), rng.random() < 0.3
        puzzle = Board(n) if unique or rng.random() < 0.3 else random_board(rng, n)
        wanted = naive.solutions(n, puzzle.queens, puzzle.blocked)
        right = [rng.choice(sorted(naive.orbit(s))) for s in naive.unique_solutions(n)]
        boards = [*(right if unique else wanted)][rng.choice([0, 0, 1, 3]) :]
        boards += rng.choices(naive.all_solutions(n), k=rng.choice([0, 0, 2]))
        boards += [tuple(rng.sample(range(n), n)) for _ in range(rng.choice([0, 0, 2]))]
        rng.shuffle(boards)
        invalid, repeated, missing = naive_marks(boards, wanted, unique)
        for output in iter(boards), "".join(f"{list(board)}\n" for board in boards):
            marks = mark(output, puzzle, unique=unique)
            assert [entry.board for entry in marks.invalid] == invalid
            assert [(entry.board, entry.same_as) for entry in marks.repeated] == repeated
            assert (marks.missing, marks.missing_count) == (missing, len(missing))
            assert (marks.n, marks.boards) == (n, len(boards))
            assert marks.found == len(boards) - len(invalid) - len(repeated)
            assert marks.is_correct == bool(marks) == (not (invalid or repeated or missing))
            grades.add(marks.is_correct)
    assert grades == {True, False}


def test_broken_boards_are_invalid_and_marking_goes_on():
    marks = mark([[1, 3, 0, 4], [None] * 4, [0], Board(4, [(0, 1)]), [2, 0, 3, 1]], 4)
    assert [entry.board for entry in marks.invalid] == [1, 2, 3, 4]
    assert marks.invalid[0].why.cause == "(3, 4) is off the 4x4 board"
    assert marks.missing == [(1, 3, 0, 2)]


def test_puzzles_are_matched_with_the_answers_in_order():
    puzzles = [next(regine.puzzles(n, seed=1)) for n in (8, 8, 20, 40)]
    puzzles[1] = Board(8, [(4, 1), (3, 3)])
    answers = [solution for puzzle in puzzles for solution in regine.solutions(puzzle)]
    marks = mark(answers, puzzles)
    assert (marks.is_correct, marks.expected, marks.n) == (True, 5, None)
    assert mark(answers[:-1], puzzles).missing == [answers[-1]]
    answers[0], answers[1] = answers[1], answers[0]
    assert [entry.board for entry in mark(answers, puzzles).invalid] == [1, 2]


def test_only_the_first_100_missing_are_listed():
    marks = mark("", 9)
    assert (marks.missing, marks.missing_count) == (naive.all_solutions(9)[:100], 352)


def test_refusals():
    with pytest.raises(SizeError, match="is 15"):
        mark("", 16)
    with pytest.raises(SizeError, match="open squares"):
        mark("", Board(30, [(0, 0)]))
    with pytest.raises(BoardError, match="symmetry"):
        mark("", Board(8, [(0, 0)]), unique=True)
    with pytest.raises(BoardError, match="no puzzle"):
        mark("", [])
    with pytest.raises(TypeError, match="not str"):
        mark(["1 3 0 2"], 4)


@pytest.mark.parametrize("left_out", [(0,), (1,), (3,), (0, 2), (1, 2), (0, 1, 2)])
def test_a_skipped_puzzle_costs_only_its_own_mark(left_out):
    puzzles = list(islice(regine.puzzles(8, seed=1), 4))
    answers = [regine.solve(p) for number, p in enumerate(puzzles) if number not in left_out]
    marks = regine.mark(answers, puzzles)
    assert (marks.found, marks.invalid) == (len(answers), [])
    assert marks.missing_from == [number + 1 for number in left_out]


def test_answers_in_another_order_are_wrong():
    puzzles = list(islice(regine.puzzles(8, seed=1), 2))
    assert regine.mark([regine.solve(p) for p in reversed(puzzles)], puzzles).found == 0
