"""`count` and `solve` on a file of several boards."""

import json

import pytest

from regine import Board, read
from regine.writing.formats import FORMATS
from support import assert_refused

THREE = "1 _ _ _\n0 _ _ _\n2 _ _ _\n"


def record(n, queens, solution):
    fields = {"id": "1", "n": n, "queens": queens, "solution": solution, "difficulty": 2}
    return json.dumps(fields) + "\n"


def test_count_gives_a_line_for_each(cli):
    result = cli("count", "-", input=THREE)
    assert (result.returncode, result.stdout) == (0, "1\n0\n1\n")


@pytest.mark.parametrize("base", [0, 1])
@pytest.mark.parametrize("form", FORMATS)
def test_an_empty_board_keeps_the_solutions_in_step(cli, form, base, tmp_path):
    path = tmp_path / "answers"
    result = cli("solve", "-", "--format", form, "--base", base, "-o", path, input=THREE)
    assert result.returncode == 1
    assert "board 2: none" in result.stderr
    first, last = Board(4, enumerate([1, 3, 0, 2])), Board(4, enumerate([2, 0, 3, 1]))
    assert read(path.read_text()) == [first, Board(4), last]


def test_an_undecided_board_does_not_stop_the_rest(cli, monkeypatch):
    def solve(board, **options):
        if board.queens == ((0, 1),):
            raise TimeoutError("undecided")
        return [2, 0, 3, 1] if board.queens == ((0, 2),) else None

    monkeypatch.setattr("regine.cli.commands.solve.solve", solve)
    result = cli("solve", "-", "--format", "columns", input=THREE)
    assert (result.returncode, result.stdout) == (3, "-1 -1 -1 -1\n" * 2 + "2 0 3 1\n")
    assert "solved 1 of 3 boards, and left 1 undecided" in result.stderr


def test_made_puzzles_are_counted_solved_and_checked(cli, tmp_path):
    path = tmp_path / "puzzles.txt"
    cli("puzzle", 8, "--limit", 3, "--seed", 1, "-o", path)
    assert cli("count", path).stdout == "1\n" * 3
    solved = cli("solve", path)
    assert (solved.returncode, solved.stderr) == (0, "")
    assert "SOLUZIONE 3" in solved.stdout
    assert cli("check", "--all", "--puzzle", path, input=solved.stdout).returncode == 0


def test_refusals(cli, tmp_path):
    for command in ("count", "solve"):
        assert_refused(cli(command, "-", input="1 3 0 2\n\n0 2 4 1 3\n"), "mixed sizes")
    both = "1 3 0 2\n2 0 3 1\n"
    assert_refused(cli("count", "-", "--checkpoint", tmp_path / "a", input=both), "one puzzle")
    assert_refused(cli("count", "-", "--unit", 0, input=both), "one puzzle")


@pytest.mark.parametrize(
    ("n", "queens", "solution"),
    [
        (8, [[1, 4]], [0, 4, 7, 5, 2, 6, 1, 3]),
        (8, [[1, 2], [3, 3], [7, 4]], None),
        (4, [[0, 1], [1, 3]], [1, 3, 0, 2]),
        (1, [], [0]),
        (3, [], None),
    ],
)
def test_a_puzzle_record_is_its_puzzle(cli, n, queens, solution):
    text = record(n, queens, solution) * 2
    assert read(text) == [Board(n, queens)] * 2
    result = cli("count", "-", input=text)
    assert (len(result.stdout.split()), result.stderr) == (2, "")


def test_a_record_without_queens_is_its_solution():
    assert read('{"id": "1", "n": 4, "solution": [1, 3, 0, 2]}') == [
        Board(4, enumerate([1, 3, 0, 2]))
    ]
