"""The default program's steps, and the size of the record."""

from collections import Counter
from random import Random

import pytest

import naive
import support
from regine import Board, explore
from regine.errors import AttackingQueensError
from regine.explore import classroom, default_program

pytestmark = pytest.mark.slow


def actions(program):
    return [(step.event.action, step.row, step.column) for step in program.steps]


def tries(program):
    return [step for step in actions(program) if step[0] in ("reject", "place")]


def solutions(program):
    columns = {}
    for action, row, column in actions(program):
        if action in ("place", "keep"):
            columns[row] = column
        if action == "solution":
            yield tuple(columns.values())


def test_the_whole_search_for_one_queen():
    assert actions(default_program.program(Board(1))) == [
        ("start", 0, None),
        ("place", 0, 0),
        ("call", 1, None),
        ("solution", 1, None),
        ("lift", 0, 0),
        ("return", 0, None),
        ("finish", 0, None),
    ]


@pytest.mark.parametrize("n", range(1, 8))
@pytest.mark.parametrize("textbook", [classroom.cerca_posizione, classroom.postavi_kraljicu])
def test_it_tries_the_squares_that_the_textbook_programs_try(n, textbook):
    assert tries(default_program.program(Board(n))) == tries(textbook(n))
    assert list(solutions(textbook(n))) == naive.all_solutions(n)


def test_it_finds_every_solution_of_a_puzzle_in_order():
    generator = Random(1)
    for _ in range(150):
        puzzle = support.random_board(generator, generator.randint(1, 7))
        if puzzle.conflicts() or set(puzzle.queens) & set(puzzle.blocked):
            continue
        expected = naive.solutions(puzzle.n, puzzle.queens, puzzle.blocked)
        assert list(solutions(default_program.program(puzzle))) == expected
        program = default_program.program(puzzle)
        assert {step.event.line for step in program.steps} <= set(map(str.strip, program.source))


def test_attacking_given_queens_are_refused_in_good_english():
    with pytest.raises(AttackingQueensError, match="share an antidiagonal"):
        explore.page(Board(8, [(7, 0), (6, 1)]))


def test_the_totals_for_eight_queens():
    totals = Counter(action for action, _, _ in actions(default_program.program(Board(8))))
    assert (totals["solution"], totals["place"], totals["lift"]) == (92, 2056, 2056)
    assert totals["place"] + totals["reject"] == 15720


@pytest.mark.parametrize(
    ("n", "program", "most_bytes"),
    [*((8, program, 100_000) for program in explore.PROGRAMS), (10, "python", 400_000)],
)
def test_the_file_is_small(n, program, most_bytes):
    assert len(explore.page(n, program).encode()) < most_bytes
