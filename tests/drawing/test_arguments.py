"""What `draw` accepts, and what it refuses."""

import re
from itertools import count, repeat

import numpy as np
import pytest

from readback import svg_pieces
from regine import Board, BoardError, SizeError, Solution
from regine.drawing import draw
from regine.errors import PictureError

FOUR = (1, 3, 0, 2)
QUEENS = {("0", "1"), ("1", "3"), ("2", "0"), ("3", "2")}


@pytest.mark.parametrize(
    ("boards", "how_many"),
    [
        (Solution(FOUR), 1),
        (Board(4, enumerate(FOUR)), 1),
        (list(FOUR), 1),
        (iter(FOUR), 1),
        (np.array(FOUR, np.uint8), 1),
        ([FOUR], 1),
        ({Solution(FOUR)}, 1),
        (np.array([FOUR, FOUR]), 2),
        (iter([FOUR, Solution(FOUR), Board(4, enumerate(FOUR))]), 3),
    ],
)
def test_the_forms_of_a_board(boards, how_many, tmp_path):
    draw(boards, str(tmp_path / "A.SVG"))
    assert svg_pieces(tmp_path / "A.SVG", "queen") == [QUEENS] * how_many


@pytest.mark.parametrize(
    ("boards", "options", "error", "cause"),
    [
        ([], {}, PictureError, "no board"),
        (repeat(FOUR), {}, PictureError, "at most 1,000"),
        (count(), {}, SizeError, "1,000,000 rows"),
        ([Board(600_000)] * 2, {}, SizeError, "1,000,000 rows"),
        ([0, 2], {}, BoardError, "off the 2x2 board"),
        (8, {}, TypeError, "not int"),
        ("1302", {}, TypeError, "not str"),
        (dict(enumerate(FOUR)), {}, TypeError, "not dict"),
        (set(FOUR), {}, TypeError, "in a set"),
        ([0.0], {}, TypeError, "not float"),
        ([FOUR, None], {}, TypeError, "not NoneType"),
        (FOUR, {"labels": 2}, PictureError, "labels must be"),
        (FOUR, {"labels": False}, PictureError, "labels must be"),
        (FOUR, {"title": 4}, TypeError, "must be a string"),
        (FOUR, {"title": "a\0"}, PictureError, "cannot be shown"),
        (FOUR, {"title": "a\udcff"}, PictureError, "cannot be shown"),
        (FOUR, {"title": "a" * 201}, PictureError, "too long"),
        (FOUR, {"given": FOUR}, TypeError, "must be a Board"),
        (FOUR, {"given": 4}, TypeError, "must be a Board"),
        ([FOUR] * 2, {"given": [Board(4)]}, BoardError, "too few puzzles"),
        (FOUR, {"given": repeat(Board(4))}, BoardError, "too many puzzles"),
        (FOUR, {"given": Board(5)}, BoardError, "has size 5"),
        (FOUR, {"given": Board(4, [(0, 0)])}, BoardError, "lacks the given queen"),
    ],
)
def test_bad_input_leaves_the_old_picture(boards, options, error, cause, tmp_path):
    old = tmp_path / "old.svg"
    old.write_text("old")
    with pytest.raises(error, match=cause):
        draw(boards, old, **options)
    assert old.read_text() == "old"


def test_a_sheet_holds_the_stated_number_of_boards(tmp_path):
    draw(repeat([0], 1000), tmp_path / "full.svg")
    assert len(svg_pieces(tmp_path / "full.svg", "queen")) == 1000


def test_each_board_may_have_a_puzzle_of_its_own():
    puzzles = [Board(4, [(0, 1)]), Board(4, [(3, 2)], [(0, 0)])]
    description = draw([FOUR, FOUR], given=iter(puzzles)).svg
    assert re.findall("Given: (.*) No queen", description) == [
        "(0, 1).",
        "(3, 2). Blocked: (0, 0).",
    ]


def test_without_a_path_a_notebook_gets_the_picture(tmp_path):
    assert draw([FOUR, FOUR], tmp_path / "two.svg", title="Two") is None
    assert draw([FOUR, FOUR], title="Two")._repr_svg_() == (tmp_path / "two.svg").read_text()
