import pytest

from regine import Board, explore
from support import assert_refused


def test_it_writes_the_page_and_prints_nothing(cli, tmp_path):
    result = cli("explore", 5, "-o", tmp_path / "five.html")
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "")
    assert (tmp_path / "five.html").read_text(encoding="utf-8") == explore.page(5)


@pytest.mark.parametrize(
    ("size", "cause"),
    [(0, "from 1 to 10"), (11, "is 10"), (-3, "negative"), ("six", "'six'")],
)
def test_a_bad_size_leaves_the_old_file(cli, tmp_path, size, cause):
    old = tmp_path / "page.html"
    old.write_text("old")
    assert_refused(cli("explore", size, "-o", old), cause)
    assert old.read_text() == "old"


def test_the_output_must_be_named_and_writable(cli, tmp_path):
    assert_refused(cli("explore", 4), "--output")
    assert_refused(cli("explore", 4, "-o", tmp_path / "nowhere" / "a.html"), "No such file")


@pytest.mark.parametrize("program", explore.PROGRAMS)
def test_a_program_prints_nothing_of_its_own(cli, program):
    assert cli("explore", 4, "--program", program, "-o", "-").stdout == explore.page(4, program)


def test_a_puzzle_comes_from_a_board_or_from_flags(cli):
    puzzle = Board(4, [(0, 1)], [(3, 0)])
    page = explore.page(puzzle)
    assert cli("explore", "-", "-o", "-", input=str(puzzle)).stdout == page
    assert cli("explore", 4, "--queens", "b4", "--blocked", "a1", "-o", "-").stdout == page


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--queens", "a1 b2"], "share a"),
        (["--queens", "a1", "--blocked", "a1"], "is blocked"),
        (["--queens", "a1", "--program", "regina"], "use the default program"),
        (["--blocked", "a1", "--program", "kraljice"], "use the default program"),
        (["--program", "java"], "'java'"),
    ],
)
def test_a_puzzle_that_cannot_be_searched(cli, flags, cause):
    assert_refused(cli("explore", 4, *flags, "-o", "-"), cause)
