"""`regine check` as a teacher uses it: whole outputs, many files, and puzzles."""

import json

import pytest

import naive
import regine
from support import ROOT, assert_refused, shell

OUTPUTS = ROOT / "tests" / "data" / "outputs"
EXPECTED = json.loads((OUTPUTS / "expected.json").read_text())


def listing(boards):
    return "".join(f"{list(columns)}\n" for columns in boards)


def records(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def report_on(cli, name):
    return cli("check", "--all", "--size", EXPECTED[name]["n"], OUTPUTS / name)


@pytest.mark.parametrize("name", EXPECTED)
def test_every_output_gets_its_marks_in_a_short_report(cli, name):
    n, is_correct, found = (EXPECTED[name][key] for key in ("n", "correct", "found"))
    result = report_on(cli, name)
    if EXPECTED[name].get("is_unreadable"):
        with pytest.raises(regine.NotationError):
            regine.mark((OUTPUTS / name).read_text("utf-8"), n)
        return assert_refused(result, "--pattern")
    assert result.returncode == (not is_correct)
    assert result.stdout.splitlines()[-1].startswith("correct:" if is_correct else "wrong:")
    assert (result.stdout + result.stderr).count("\n") <= 40
    (record,) = records(cli("check", "--all", "--json", "--size", n, OUTPUTS / name))
    marks = regine.mark((OUTPUTS / name).read_text(), n)
    assert (marks.is_correct, marks.found) == (is_correct, found)
    for field, value in record.items():
        same = getattr(marks, field)
        assert len(same) == len(value) if isinstance(value, list) else same == value


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("one-diagonal-unchecked.txt", "every clash is on an antidiagonal"),
        ("stops-a-row-early.txt", "lacks its last queen: row 5 is empty"),
        ("never-lifts-a-queen.txt", "all with too many queens"),
        ("shares-one-list.txt", "every clash is on a column"),
        ("size-fixed-at-4.txt", "all with the wrong size"),
        ("one-column-too-many.txt", "all with a grid that is not square"),
        ("crashes-mid-board.txt", "line 18: board 3 is invalid"),
        ("extra-column-off-board.txt", "line 5: board 5 is invalid"),
        ("extra-unfilled-list.txt", "line 5: board 5 is invalid: partial: 0 queens"),
    ],
)
def test_the_report_shows_the_fault(cli, name, words):
    assert words in report_on(cli, name).stdout


def test_a_program_that_fills_columns_and_stops_early(cli):
    boards = [[None if c == 5 else c for c in columns] for columns in naive.all_solutions(6)]
    assert (
        "its last queen: column 5 is empty" in cli("check", "--all", input=listing(boards)).stdout
    )


def test_a_last_queen_that_is_never_moved(cli):
    boards = [[*columns[:-1], 0] for columns in naive.all_solutions(7)]
    assert "every clash involves row 6\n" in cli("check", "--all", input=listing(boards)).stdout


def test_lists_of_a_smaller_size(cli):
    result = cli("check", "--all", "--size", 6, input=listing(naive.all_solutions(4)))
    assert "lacks those of rows 4, 5\n" in result.stdout


def test_every_fault_at_once_still_makes_a_short_report(cli):
    right = listing(naive.all_solutions(6)[:1])
    faults = (
        "[0, 0, 1, 3, 2, 5]\n[1, 3, 5, 0, 2, 9]\n[1, 3, 5, 0, 2, -1]\n[-1, -1, -1, -1, -1, -1]\n"
    )
    grids = "next\n".join(["", "Q Q . . . .\n" * 6, ". Q . . . . .\n" * 6, ". Q . .\n" * 4, ""])
    text = (right + faults + grids + ". Q . . . .\n. . . Q . .\n\n") * 9
    result = cli("check", "--all", "--size", 6, "--blocked", "a6", "--queens", "b6", input=text)
    assert (result.stdout + result.stderr).count("\n") <= 40
    assert result.stdout.count(" with ") >= 9


def test_a_broken_board_keeps_the_fields_of_the_json(cli):
    (marks,) = records(cli("check", "--all", "--json", "--size", 4, input="0 1 2 3\n1 3 0 9\n"))
    whole, broken = marks["invalid"]
    assert broken.keys() == whole.keys() | {"cause"}
    assert (broken["status"], broken["line"]) == ("broken", 2)


def test_a_board_in_two_forms_counts_once_only_under_one_heading(cli):
    first, second = regine.solutions(4)
    text = f"Solution 1\n{first:json}\n{first}\nSolution 2\n{second:json}\n"
    assert cli("check", "--all", input=text).returncode == 0
    assert "1 repeated" in cli("check", "--all", input=f"{text}Solution 3\n{second}\n").stdout


def test_unique_takes_any_board_of_each_class(cli):
    boards = [max(naive.orbit(columns)) for columns in naive.unique_solutions(8)]
    result = cli("check", "--all", "--unique", input=listing(boards))
    assert result.stdout == "correct: 12 of 12 classes for n = 8, each once\n"
    result = cli("check", "--unique", input=listing([*boards[1:], boards[1][::-1]]))
    assert "board 12 is repeated: it is in the same class as board 1\n" in result.stdout
    assert "missing: 0 4 7 5 2 6 1 3\n" in result.stdout


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "right").write_text("2 4 1 3\n3 1 4 2\n")
    (tmp_path / "wrong").write_text("0 1 2 3\n")
    return tmp_path


def test_one_line_for_each_file(cli, folder):
    result = cli("check", "--all", "wrong", "absent", "right")
    assert result.stdout.splitlines() == [
        "wrong: wrong: 0 of 2 solutions for n = 4; 1 invalid, 0 repeated, 2 missing; "
        "1 board with two queens on one diagonal",
        "absent: unreadable: No such file or directory",
        "right: correct: 2 of 2 solutions for n = 4, each once",
    ]
    assert result.returncode == 2
    assert "right: line 1: counted from 1" in result.stderr
    assert result.stderr.endswith("1 of the 3 files could not be read\n")
    result = cli("check", "wrong", "right")
    assert result.stdout.splitlines() == [
        "wrong: conflict: 4 queens on 4x4, 6 attacking pairs",
        "right: 2 boards: 2 solutions, 0 partial, 0 in conflict",
    ]
    assert (result.returncode, cli("check", "right", "right").returncode) == (1, 0)


def test_each_object_names_its_file(cli, folder):
    marked = records(cli("check", "--all", "--json", "right", ".", "wrong"))
    assert [(record["file"], record.get("found")) for record in marked] == [
        ("right", 2),
        (".", None),
        ("wrong", 0),
    ]
    assert "directory" in marked[1]["error"]
    result = cli("check", "--json", "right", "wrong")
    assert [record["file"] for record in records(result)] == ["right", "right", "wrong"]
    assert len(regine.read(result.stdout)) == 3


@pytest.mark.slow
@pytest.mark.parametrize(
    "arguments", ["long", "long --json", "--all --json long", "right " * 3000 + "wrong"], ids=len
)
def test_a_closed_pipe_hides_no_fault(folder, arguments):
    (folder / "right").write_text("1 3 0 2\n")
    (folder / "long").write_text("1 3 0 2\n" * 10_000 + "0 1 2 3\n")
    result = shell(f"regine check {arguments} | head -c 1", folder)
    assert result.returncode == 1
    assert all("--input-base" in line for line in result.stderr.splitlines())


def test_givens_are_kept_and_blocked_squares_avoided(cli):
    result = cli("check", "--queens", "b4", "--blocked", "a3", input="1 3 0 2\n2 0 3 1\n")
    assert result.stdout.splitlines() == [
        "board 1: solution: 4 queens on 4x4",
        "board 2: conflict: 4 queens on 4x4, 1 given queen left out, 1 queen on a blocked square",
        "  (0, 1) is given, but has no queen",
        "  (1, 0) is blocked",
    ]
    assert result.returncode == 1
    result = cli("check", "--json", "--queens", "b4", input="2 0 3 1\n")
    assert records(result)[0]["lost_givens"] == [[0, 1]]
    assert regine.read(result.stdout) == regine.read("2 0 3 1")
    assert cli("check", "--all", "--queens", "b4", input="1 3 0 2").returncode == 0


def test_puzzles_are_matched_with_answers_in_order(cli, folder):
    cli("puzzle", 8, "--limit", 3, "--seed", 1, "-o", "puzzles")
    puzzles = regine.read((folder / "puzzles").read_text())
    key = [regine.solve(puzzle) for puzzle in puzzles]

    def statuses(text):
        flags = "--puzzle", "puzzles"
        return [cli("check", *flags, *more, input=text).returncode for more in ([], ["--all"])]

    assert statuses(listing(key)) == [0, 0]
    assert statuses(listing(key[::-1])) == [1, 1]
    assert statuses(listing(key[:2])) == [1, 1]
    assert statuses(listing(key + key[-1:])) == [1, 1]
    assert statuses((folder / "puzzles").read_text()) == [0, 1]
    assert (
        "2 boards for 3 puzzles"
        in cli("check", "--puzzle", "puzzles", input=listing(key[:2])).stderr
    )
    flags = "--input-format", "columns", "--input-base", 1, "--puzzle", "puzzles"
    from_one = listing([column + 1 for column in columns] for columns in key)
    assert cli("check", *flags, input=from_one).returncode == 0


def test_bad_flags_are_refused_before_any_file(cli, folder):
    def refused(*flags):
        return cli("check", "right", "wrong", *flags)

    assert_refused(refused("--all", "--size", 16), "the largest for check --all is 15")
    assert_refused(refused("--unique", "--size", 4, "--queens", "b4"), "symmetry")
    assert_refused(refused("--size", 4, "--queens", "z9"), "--queens")
    assert_refused(refused("--puzzle", "absent"), "absent")
    assert_refused(refused("--puzzle", 4, "--size", 5), "twice")
    assert_refused(cli("check", "--puzzle", "-"), "both")
