import json
import random
import signal
import subprocess
import sys
import time

import pytest

import naive
from regine import Solution
from regine.solving import solve
from support import assert_refused, needs_signals, run


@pytest.fixture
def hard_board(tmp_path):
    """So many squares are blocked that a solution is hard to find, and hard to rule out."""
    rng, path = random.Random(1), tmp_path / "hard.txt"
    rows = ("".join(rng.choices(".#", [10, 140], k=150)) + "\n" for _ in range(150))
    path.write_text("".join(rows))
    return path


@pytest.mark.parametrize(
    ("options", "text"),
    [
        ([], "SOLUZIONE 1\n- X - -\n- - - X\nX - - -\n- - X -\n\n"),
        (["--format", "columns", "--base", 1], "2 4 1 3\n"),
        (["--format", "json"], "[1, 3, 0, 2]\n"),
        (["--format", "squares"], "b4 d3 a2 c1\n"),
        (["--format", "fen"], "1Q2/3Q/Q3/2Q1\n"),
    ],
)
def test_formats(cli, options, text):
    result = cli("solve", 4, *options)
    assert (result.returncode, result.stdout, result.stderr) == (0, text, "")


def test_the_default_format_follows_the_size(cli):
    assert cli("solve", 64).stdout.startswith("SOLUZIONE 1\n")
    assert cli("solve", 65).stdout.split() == list(map(str, solve(65)))


def test_a_huge_solution_goes_to_a_file(cli, tmp_path):
    path = tmp_path / "huge.json"
    assert cli("solve", 200_000, "--format", "json", "-o", path).stdout == ""
    assert tuple(json.loads(path.read_text())) == solve(200_000)


def test_given_queens_and_blocked_squares(cli):
    result = cli("solve", 8, "--queens", "b4 d5", "--blocked", "a7", "--format", "json")
    assert [tuple(json.loads(result.stdout))] == naive.solutions(8, [(4, 1), (3, 3)], [(1, 0)])


def test_a_board_from_standard_input(cli):
    result = cli("solve", "-", "--format", "columns", input=".#..\n....\n....\n....\n")
    assert result.stdout == "2 0 3 1\n"


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ([2], "none: size 2 has no solution"),
        ([3, "--random"], "none: size 3 has no solution"),
        ([4, "--queens", "a1"], "proved impossible"),
        ([8, "--queens", "a8 b7"], "the given queens attack each other: (0, 0) and (1, 1)"),
        ([8, "--queens", "a8", "--blocked", "a8"], "(0, 0) stands on a blocked square"),
    ],
)
def test_the_answer_no_keeps_the_old_file(cli, tmp_path, arguments, reason):
    path = tmp_path / "old.txt"
    path.write_text("old")
    result = cli("solve", *arguments, "-o", path)
    assert (result.returncode, result.stdout) == (1, "")
    assert reason in result.stderr
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_a_timeout(cli, hard_board, tmp_path):
    result = cli("solve", hard_board, "--timeout", 0.1, "-o", tmp_path / "answer.txt")
    assert result.returncode == 3
    assert "undecided" in result.stderr
    assert list(tmp_path.iterdir()) == [hard_board]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([10**8 + 1], "100,000,000"),
        ([10**7 + 1, "--random"], "10,000,000"),
        ([10**8, "--format", "grid"], "grid format"),
        ([8, "--timeout", "nan"], "timeout"),
        ([8, "--seed", "x"], "--seed"),
        ([8, "-o", "no/such/folder"], "no/such/folder"),
    ],
)
def test_bad_input(cli, arguments, cause):
    assert_refused(cli("solve", *arguments), cause)


@pytest.mark.slow
def test_another_process_gets_the_same_solution_from_the_cached_kernels(cli):
    for arguments in (500, "--seed", 7), (70, "--queens", "a1", "--random", "--seed", 7):
        here = cli("solve", *arguments).stdout
        assert len(Solution(map(int, here.split()))) == arguments[0]
        assert run("regine", "solve", *arguments).stdout == here


@pytest.mark.slow
@needs_signals
def test_ctrl_c(hard_board):
    script = """
import sys
from regine import Board, cli, solving
solving.solve(Board(20, [(0, 0)])), solving.solve(20, seed=0)
print("ready", flush=True)
sys.argv[1:] = ["solve", sys.argv[1], "--timeout", "60"]
cli.main()
"""
    arguments = [sys.executable, "-c", script, hard_board]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        time.sleep(1)
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130
        assert process.stderr.read().endswith(b"regine: interrupted\n")
