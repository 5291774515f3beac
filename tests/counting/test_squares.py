import json
from random import Random

import pytest
from PIL import Image

import naive
from regine import Board, square_counts
from regine.counting import squares
from regine.drawing import shapes
from regine.drawing.heat import heat_map
from support import assert_refused, random_board

BOARDS = [*map(Board, range(10)), *(random_board(Random(i), 5 + i % 5) for i in range(20))]


@pytest.mark.parametrize("listed", [0, squares.LISTED_PER_COUNT])
@pytest.mark.parametrize("board", BOARDS)
def test_counting_and_listing_agree_with_brute_force(monkeypatch, board, listed):
    monkeypatch.setattr(squares, "LISTED_PER_COUNT", listed)
    found, lines = naive.solutions(board.n, board.queens, board.blocked), range(board.n)
    expected = [[sum(one[row] == column for one in found) for column in lines] for row in lines]
    assert square_counts(board) == expected


def test_the_table_and_the_json(cli):
    assert cli("count", 4, "--by-square").stdout == "0 1 1 0\n1 0 0 1\n1 0 0 1\n0 1 1 0\n"
    fields = json.loads(cli("count", 8, "--by-square", "--json").stdout)
    assert fields == {"n": 8, "squares": square_counts(8)}


def test_the_heat_map_has_the_values_and_is_darker_in_grey_where_they_are_larger(cli, tmp_path):
    for name in "heat.svg", "heat.png":
        assert cli("count", 8, "--by-square", "-o", tmp_path / name).returncode == 0
    assert (tmp_path / "heat.svg").read_text().count(">18<") == 8 + 1  # One ends the scale.
    grey = Image.open(tmp_path / "heat.png").convert("L")
    pitch, zoom = 56, grey.height / (128 + 8 * 56)
    left = (grey.width / zoom - 8 * pitch) / 2
    corners = [(round(zoom * (left + i * pitch + 5)), round(zoom * 69)) for i in range(4)]
    first, second, third, fourth = map(grey.getpixel, corners)  # They hold 4, 8, 16 and 18.
    assert first > second + 15 > third + 30 > fourth + 45


def test_the_heat_map_has_a_given_queens_colours_a_grid_and_a_labelled_scale():
    board = Board(10, [(0, 4)])
    drawn = heat_map(board, [[10 * row] * 10 for row in range(9)] + [[0] * 10]).panels[0].shapes
    on_her_square = [x.colour for x in drawn if [*getattr(x, "squares", [])] == [(0, 4)]]
    assert on_her_square == [shapes.GIVEN, shapes.PAPER]
    assert max(len(x.ends) for x in drawn if isinstance(x, shapes.Lines)) == 2 * 11
    texts = [x.text for x in drawn if isinstance(x, shapes.Text)]
    assert texts[-5:] == ["0", "20", "40", "60", "80"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("8 --by-square --unique", "--by-square does not go with --unique"),
        ("4..8 --by-square", "a range of sizes"),
        ("8 -o heat.svg", "-o needs --by-square"),
        ("30 --by-square -o heat.gif", ".svg"),
        ("33 --by-square", "32"),
    ],
)
def test_refusals(cli, line, cause):
    assert_refused(cli("count", *line.split()), cause)
