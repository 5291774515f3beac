import json
import random
import subprocess
import sys

import pytest

import naive
from regine import Board
from support import ROOT, assert_refused, run


def verdicts(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def listing(solutions):
    return "".join(" ".join(map(str, columns)) + "\n" for columns in solutions)


def test_each_board_gets_a_verdict(cli):
    result = cli("check", input="1 3 0 2\n1 -1 0 -1\n0 2 1 -1\n")
    assert result.stdout == (
        "board 1: solution: 4 queens on 4x4\n"
        "board 2: partial: 2 queens on 4x4, safe so far\n"
        "board 3: conflict: 3 queens on 4x4, 1 attacking pair\n"
        "  (1, 2) and (2, 1) share an antidiagonal\n"
    )
    assert (result.returncode, result.stderr) == (1, "")


@pytest.mark.parametrize(
    ("text", "status", "pairs"),
    [
        ("0 1 2 3", "conflict", 6),
        ("0 0 0 0 0", "conflict", 10),
        ("a1 b1 c1 d1 e1", "conflict", 10),
        ("0 1 3 5 2 4", "conflict", 1),
        ("1 3 0 2", "solution", 0),
        ("[]", "solution", 0),
        ("n = 8\nc5", "partial", 0),
    ],
)
def test_right_values(cli, text, status, pairs):
    result = cli("check", "--json", input=text)
    (verdict,) = verdicts(result)
    assert (verdict["status"], verdict["attacking_pairs"]) == (status, pairs)
    assert len(verdict["conflicts"]) == pairs
    assert result.returncode == (status == "conflict")


def test_json_names_the_first_100_conflicts_and_counts_all(cli):
    (verdict,) = verdicts(cli("check", "--json", input=listing([range(20)])))
    assert list(verdict) == ["n", "queens", "status", "attacking_pairs", "conflicts"]
    assert verdict["queens"] == [[i, i] for i in range(20)]
    assert (verdict["attacking_pairs"], len(verdict["conflicts"])) == (190, 100)
    assert verdict["conflicts"][0] == {"squares": [[0, 0], [1, 1]], "line": "diagonal"}
    assert cli("check", input=listing([range(20)])).stdout.endswith("  and 90 more pairs\n")


def test_a_queen_on_a_blocked_square_is_a_fault(cli):
    text = "n = 4\nqueens: 1 3 0 2\nblocked: b4"
    result = cli("check", input=text)
    assert result.returncode == 1
    assert "(0, 1) is blocked" in result.stdout
    report = cli("check", "--json", input=text).stdout
    assert json.loads(report)["on_blocked"] == [[0, 1]]
    assert Board.parse(report) == Board.parse(text)


def test_json_reads_back(cli):
    report = cli(
        "check", "--json", input="0 1 2 3\n[0]\n[]\nn = 2\na2\nn = 8\nc5\nn = 3\n[]"
    ).stdout
    assert len(report.splitlines()) == 6
    assert cli("check", "--json", input=report).stdout == report


def test_a_long_list(cli):
    n = 60_000
    columns = [*range(1, n, 2), *range(0, n, 2)]
    (verdict,) = verdicts(cli("check", "--json", input=listing([columns])))
    assert verdict["status"] == "solution"
    assert verdict["queens"] == [list(queen) for queen in enumerate(columns)]


def test_choices_go_to_standard_error_once(cli):
    result = cli("check", input="2 4 1 3\n3 1 4 2")
    assert result.stderr == "regine: line 1: counted from 1 (--input-base 0 overrides this)\n"
    assert not cli("check", "--input-base", 1, input="2 4 1 3").stderr


def test_refusals(cli, tmp_path):
    assert_refused(cli("check", input="2 4 1 3\n1 3 0 99"), "line 2: 99 is off")
    assert_refused(cli("check", input=""), "no board")
    assert_refused(cli("check", "--size", -1, input="a1"), "negative")
    assert_refused(cli("check", tmp_path / "absent"), "No such file")
    assert_refused(cli("check", tmp_path), "directory")
    (tmp_path / "bad.txt").write_text("b4 d5")
    assert_refused(cli("check", tmp_path / "bad.txt"), "bad.txt: line 1: the size")


def test_the_shared_boards_get_their_verdicts(cli):
    folder = ROOT / "tests" / "data" / "boards"
    for name, case in json.loads((folder / "expected.json").read_text()).items():
        result = cli("check", "--json", folder / name)
        if case["expect"] == "read":
            found = [(verdict["status"], verdict["queens"]) for verdict in verdicts(result)]
            assert found == [(case["status"], queens) for queens in case["boards"]]
        elif case["expect"] == "refuse":
            assert_refused(result, ": line ")
    assert cli("check", "--size", 8, folder / "partial_algebraic.txt").stdout.startswith("partial")


def test_a_small_check_loads_no_numpy():
    code = "import sys, regine.cli as c; c.run(['check']); sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], input=b"1 3 0 2").returncode == 0


def test_right_homework_in_any_order(cli):
    solutions = random.Random(1).sample(naive.all_solutions(8), 92)
    result = cli("check", "--all", input=listing(solutions) + "92 solutions\n")
    assert result.stdout == "correct: 92 of 92 solutions for n = 8, each once\n"
    assert result.returncode == 0


@pytest.mark.parametrize("program", ["ProblemaRegine", "kraljice"])
def test_the_textbook_programs_pass(cli, program):
    assert cli("check", "--all", input=run(program, 6).stdout).returncode == 0


def test_wrong_homework(cli):
    first, second, third, fourth = naive.all_solutions(6)
    text = listing([first, (0, 1, 3, 5, 2, 4), third, first, (1, 3, 0, 2)])
    result = cli("check", "--all", input=text)
    assert result.returncode == 1
    assert "board 2 is invalid: conflict" in result.stdout
    assert "board 5 is invalid, as the size is not 6" in result.stdout
    assert "board 4 is repeated: it is the same as board 1" in result.stdout
    assert "missing: 2 5 1 4 0 3\n" in result.stdout
    assert result.stdout.endswith("2 of 4 solutions for n = 6; 2 invalid, 1 repeated, 2 missing\n")
    (marks,) = verdicts(cli("check", "--all", "--json", input=text))
    assert [entry["board"] for entry in marks["invalid"]] == [2, 5]
    assert marks["repeated"] == [{"board": 4, "same_as": 1}]
    assert marks["missing"] == [list(second), list(fourth)]


def test_homework_with_no_boards(cli):
    for text in ("", "No solution", "[]", "0"):
        assert cli("check", "--all", "--size", 3, input=text).returncode == 0
    assert cli("check", "--all", "--size", 9).stdout.endswith("352 missing\n")
    assert_refused(cli("check", "--all"), "--size")
    assert_refused(cli("check", "--all", "--size", 30), "the largest for check --all")
