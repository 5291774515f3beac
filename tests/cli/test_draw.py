import re
from random import Random

import pytest
from PIL import Image

import naive
import support
from readback import svg_pieces, texts
from regine import Board, draw
from support import assert_refused


def test_the_textbook_program_pipes_into_a_sheet(cli, tmp_path):
    listing = support.run("ProblemaRegine", 6).stdout
    result = cli("draw", "-o", tmp_path / "six.svg", "--labels", "1", input=listing)
    assert (result.returncode, result.stdout) == (0, "")
    assert svg_pieces(tmp_path / "six.svg", "queen") == [
        {(str(row + 1), str(column + 1)) for row, column in enumerate(columns)}
        for columns in naive.all_solutions(6)
    ]


def test_a_file_becomes_a_png(cli, tmp_path):
    (tmp_path / "board.txt").write_text("1 3 0 2\n")
    assert cli("draw", tmp_path / "board.txt", "-o", tmp_path / "board.png").returncode == 0
    assert Image.open(tmp_path / "board.png").format == "PNG"


def test_file_names_stay_out_of_the_picture(cli, tmp_path):
    (tmp_path / "b&b;.txt").write_text("1 3 0 2\n")
    cli("draw", tmp_path / "b&b;.txt", "-o", tmp_path / "&script;.svg")
    cli("draw", "-o", tmp_path / "plain.svg", input="1 3 0 2\n")
    assert (tmp_path / "&script;.svg").read_bytes() == (tmp_path / "plain.svg").read_bytes()


@pytest.mark.parametrize(
    ("name", "boards", "cause"),
    [
        ("board.jpg", 1, "must end in .svg or .png"),
        ("board", 1, "must end in .svg or .png"),
        ("nowhere/board.svg", 1, "No such file or directory"),
        ("nowhere/board.png", 1, "No such file or directory"),
        ("board.svg", 1001, "at most 1,000"),
        ("board.svg", 0, "input"),
    ],
)
def test_refusals_leave_no_file(cli, tmp_path, name, boards, cause):
    assert_refused(cli("draw", "-o", tmp_path / name, input="1 3 0 2\n" * boards), cause)
    assert not list(tmp_path.iterdir())


@pytest.fixture
def svg(tmp_path):
    return tmp_path / "picture.svg"


def test_a_size_is_an_empty_board(cli, svg):
    assert cli("draw", 5, "--title", "Try <five>", "-o", svg).returncode == 0
    assert svg.read_text() == draw(Board(5), title="Try <five>").svg


def test_a_file_named_like_a_size_is_read(cli, svg, monkeypatch):
    monkeypatch.chdir(svg.parent)
    (svg.parent / "8").write_text("1 3 0 2\n")
    cli("draw", 8, "-o", svg)
    assert svg.read_text() == draw([1, 3, 0, 2]).svg


def test_flags_mark_given_and_blocked_squares(cli, svg):
    nauck, flags = Board(8, [(4, 1), (3, 3)], [(7, 0)]), ["--queens", "b4 d5", "--blocked", "a1"]
    cli("draw", 8, *flags, "-o", svg)
    assert svg.read_text() == draw(nauck, given=nauck).svg
    cli("draw", *flags, "-o", svg, input=cli("list", 8, *flags).stdout)
    assert svg.read_text() == draw(naive.solutions(8, nauck.queens), given=nauck).svg


def test_a_sheet_and_its_key(cli, svg):
    puzzles = [Board(4, [(0, 1)]), Board(6, [(0, 2)], [(0, 0)])]
    text = "\n\n".join(map(str, puzzles))
    cli("draw", "-o", svg, input=text)
    assert svg.read_text() == draw(puzzles, given=puzzles).svg
    assert "solution" not in cli("draw", "--answers", "-o", svg, input=text).stderr
    assert svg.read_text() == draw([(1, 3, 0, 2), (2, 5, 1, 4, 0, 3)], given=puzzles).svg


@pytest.mark.parametrize(
    ("queens", "flags", "given"),
    [
        ("b4 d5", [], ["d5, b4"]),
        ("b4 d5", ["--blocked", "a1"], ["d5, b4"]),
        ("b4", ["--queens", "d5"], ["d5, b4"]),
        ("b4 d5 e8", ["--queens", "b4 d5"], ["d5, b4"]),
        ("b4 c5", [], []),
    ],
)
def test_a_sheet_and_its_key_mark_the_same_givens(cli, svg, queens, flags, given):
    for answers in [], ["--answers"]:
        cli("draw", "--size", 8, "--labels", "chess", *flags, *answers, "-o", svg, input=queens)
        assert re.findall(r"Given: (.*?)\.", svg.read_text()) == given


def test_a_given_queen_on_a_blocked_square_is_named(cli, svg):
    cli("draw", 8, "--queens", "b4", "--blocked", "b4", "-o", svg)
    assert "queen on blocked (4, 1)" in texts(svg)


def test_the_key_says_which_puzzles_have_no_solution_or_several(cli, svg):
    text = "\n\n".join(str(Board(5, queens)) for queens in [[(0, 0)], [(0, 0), (1, 1)], [(2, 2)]])
    result = cli("draw", "--answers", "-o", svg, input=text)
    assert result.returncode == 0
    assert "puzzle 2 has no solution" in result.stderr
    assert "puzzles 1, 3 have several solutions" in result.stderr


def test_the_key_agrees_with_a_naive_count(cli, svg):
    generator = Random(1)
    puzzles = [support.random_board(generator, generator.randint(4, 7)) for _ in range(60)]
    puzzles = [puzzle for puzzle in puzzles if puzzle.queens]
    cli("draw", "--answers", "-o", svg, input="\n\n".join(map(str, puzzles)))
    words, kinds = texts(svg), set()
    for number, (puzzle, queens) in enumerate(zip(puzzles, svg_pieces(svg, "queen"), strict=True)):
        found = naive.solutions(puzzle.n, puzzle.queens, puzzle.blocked)
        drawn = sorted((int(row), int(column)) for row, column in queens)
        assert drawn in ([list(enumerate(columns)) for columns in found] or [list(puzzle.queens)])
        remark = words[words.index(f"No. {number + 1}") + 1]
        assert (remark == "no solution", remark == "one of several") == (not found, len(found) > 1)
        kinds.add(min(len(found), 2))
    assert kinds == {0, 1, 2}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([1_000_001], "too large"),
        ([4, "--queens", "h8"], "--queens"),
        ([4, "--size", 5], "given twice"),
        ([4, "--title", "a" * 201], "too long"),
    ],
)
def test_bad_flags(cli, svg, arguments, cause):
    assert_refused(cli("draw", *arguments, "-o", svg), cause)
    assert not svg.exists()
