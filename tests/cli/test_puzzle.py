import io
import subprocess
import sys

import click
import pytest

from regine import Board, InputError
from regine.cli.puzzle import puzzle_arguments


@click.command()
@puzzle_arguments
def command(puzzle):
    return puzzle.board(100, "this test")


@pytest.fixture
def puzzle(monkeypatch):
    def read(*arguments, input=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(input.encode())))
        return command.main(list(map(str, arguments)), standalone_mode=False)

    return read


@pytest.mark.parametrize(
    "squares", ["b4 d5", "B4,D5", "b4d5", "4,1 3,3", "(4, 1), (3, 3)", "[[4,1],[3,3]]"]
)
def test_squares_are_added(puzzle, squares, capsys):
    assert puzzle(8, "--queens", squares) == Board(8, [(4, 1), (3, 3)])
    assert puzzle(8, "--blocked", squares) == Board(8, [], [(4, 1), (3, 3)])
    assert not capsys.readouterr().err


def test_flags_add_to_a_file_and_to_each_other(puzzle, tmp_path, capsys):
    (tmp_path / "cses.txt").write_text("*...\n....\n....\n....\n")
    flags = ["--queens", "b4", "--queens", "1,3", "--blocked", "a1", "--blocked", ""]
    assert puzzle(tmp_path / "cses.txt", *flags) == Board(4, [(0, 1), (1, 3)], [(0, 0), (3, 0)])
    assert "* as a blocked square" in capsys.readouterr().err


def test_a_list_gives_the_first_rows_and_says_so(puzzle, capsys):
    assert puzzle(8, "--queens", "0 4 7") == Board(8, [(0, 0), (1, 4), (2, 7)])
    assert "--queens: took a list" in capsys.readouterr().err


def test_standard_input(puzzle):
    assert puzzle("-", "--size", 8, input="c5") == Board(8, [(3, 2)])
    assert puzzle("-", "--star", "queen", input="*.\n..") == Board(2, [(0, 0)])
    assert puzzle("-", input="letting n = 6") == puzzle("-", input="6\n") == Board(6)


def test_pairs_count_from_0_unless_asked(puzzle):
    assert puzzle(8, "--queens", "8,1", "--input-base", 1) == Board(8, [(7, 0)])
    with pytest.raises(InputError, match="8 is off the 8x8 board"):
        puzzle(8, "--queens", "8,1")


@pytest.mark.parametrize(
    ("arguments", "text", "cause"),
    [
        (["--", "-4"], "", "negative"),
        (["8.5"], "", "whole number"),
        (["eight"], "", "no such file"),
        ([""], "", "whole number"),
        ([101], "", "the largest for this test is 100"),
        (["9" * 5000], "", "too large"),
        (["-"], "n = 99999999\nqueens: 0,0 5,1", "too large"),
        (["-"], "1 3 0 2\n2 0 3 1", "holds 2 boards"),
        ([8, "--size", 6], "", "given twice"),
        ([8, "--queens", "i9"], "", "--queens: i9 is off the 8x8 board"),
        ([8, "--queens", "b4 oops"], "", "--queens: "),
        ([8, "--queens", "b4 d"], "", "--queens: "),
        ([8, "--blocked", "corner"], "", "--blocked: "),
    ],
)
def test_refusals(puzzle, arguments, text, cause, capsys):
    with pytest.raises(InputError, match=cause):
        puzzle(*arguments, input=text)
    assert not capsys.readouterr().err


def test_a_bare_size_loads_no_reader():
    code = (
        "import sys; from regine.cli.puzzle import Hints, PuzzleArgument, SquareFlags;"
        "PuzzleArgument('8', SquareFlags(), Hints()).board(9, '');"
        "sys.exit(bool({'numpy', 'regine.reading'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
