"""What the pictures show, read back from the files."""

import io
import random
import re
import sys
from collections import Counter
from itertools import combinations, product
from urllib.parse import quote
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageColor, ImageFont

import chromium
import naive
import support
from readback import SVG, Pixels, numbers, svg_dots, svg_pieces, texts
from regine import Board, Solution
from regine.drawing import draw, faults, shapes

NAUCK = Board(8, queens=[(4, 1), (3, 3)], blocked=[(0, 0), (2, 5)])
NAUCK_SOLVED = (4, 0, 7, 3, 1, 6, 2, 5)


def staircase(n):
    """A solution for the even sizes that do not leave 2 when divided by 6."""
    return [*range(1, n, 2), *range(0, n, 2)]


def random_board(n, queens, blocked=0):
    squares = random.Random(n).sample(list(product(range(n), repeat=2)), queens + blocked)
    return Board(n, squares[:queens], squares[queens:])


def named(squares):
    return {(str(row), str(column)) for row, column in squares}


@pytest.fixture
def no_rings(monkeypatch):
    """Rings reach into the neighbouring squares, and would cover the pixels that a test reads."""
    monkeypatch.setattr(faults, "rings", lambda *_: [])


@pytest.mark.slow
@pytest.mark.parametrize("n", [1, 2, 6, 8, 13, 30, 64])
def test_both_formats_show_each_queen_and_blocked_square(n, svg, png, no_rings):
    board = random_board(n, queens=n, blocked=n // 2)
    draw(board, svg)
    assert svg_pieces(svg, "queen") == [named(board.queens)]
    assert svg_pieces(svg, "cross") == [named(board.blocked)]
    draw(board, png)
    assert Pixels(png, n).squares(shapes.INK) == set(board.queens)
    assert Pixels(png, n).squares(shapes.BLOCKED, 0.13, 0.36) == set(board.blocked)


@pytest.mark.parametrize(
    ("labels", "queens"),
    [(0, "01 13 20 32"), (1, "12 24 31 43"), ("chess", "4b 3d 2a 1c")],
)
def test_labels(labels, queens, svg):
    draw([1, 3, 0, 2], svg, labels=labels)
    assert svg_pieces(svg, "queen") == [set(map(tuple, queens.split()))]


@pytest.mark.parametrize("n", [3, 4])
def test_the_bottom_left_square_is_dark(n, png):
    draw(Board(n), png)
    dark = {(n - 1 - up, c) for up, c in product(range(n), repeat=2) if (up + c) % 2 == 0}
    assert Pixels(png, n).squares(shapes.DARK_SQUARE) == dark


def test_given_queens_differ_from_found_ones(png, svg):
    draw(NAUCK_SOLVED, png, given=NAUCK)
    pixels = Pixels(png, 8)
    assert pixels.squares(shapes.PAPER) == set(NAUCK.queens)
    assert pixels.squares(shapes.INK) == set(enumerate(NAUCK_SOLVED)) - set(NAUCK.queens)
    assert pixels.squares(shapes.BLOCKED, across=0.1) == set(NAUCK.blocked)
    draw(NAUCK_SOLVED, svg, given=NAUCK)
    assert texts(svg)[-3:] == ["given", "found", "blocked"]


@pytest.mark.parametrize("n", range(5, 10))
def test_lines_join_the_attacking_pairs_and_nothing_else(n, png, no_rings):
    board = random_board(n, queens=n)
    draw(board, png)
    expected = set()  # The points, in half squares, where lines cross from square to square.
    for first, second in combinations(np.array(board.queens), 2):
        if naive.attack(first, second):
            steps = range(1, 2 * abs(second - first).max(), 2)
            expected |= {tuple(2 * first + 1 + i * np.sign(second - first)) for i in steps}
    pixels = Pixels(png, n)
    borders = [(y, x) for y, x in product(range(1, 2 * n), repeat=2) if y % 2 == 0 or x % 2 == 0]
    assert expected
    assert {(y, x) for y, x in borders if pixels.has(shapes.ATTACK, y / 2, x / 2)} == expected


def test_a_plot_says_when_it_leaves_lines_out(svg):
    draw(Board(600, [(row, column) for row in range(600) for column in (0, 599)]), svg)
    assert "Only the first 500 lines of attack are drawn." in texts(svg)


def test_a_sheet_numbers_its_boards_in_order(svg):
    twelve = naive.unique_solutions(8)
    draw(iter(twelve), svg)
    assert svg_pieces(svg, "queen") == [named(enumerate(columns)) for columns in twelve]
    assert [text for text in texts(svg) if "No." in text] == [f"No. {i}" for i in range(1, 13)]


def test_a_sheet_may_mix_sizes(svg, png):
    boards = [Solution([]), Solution([0]), Board(5, [(1, 2)]), staircase(100)]
    draw(boards, svg)
    assert svg_pieces(svg, "queen") == [{("0", "0")}, {("1", "2")}, set()]
    assert svg_dots(svg) == list(enumerate(staircase(100)))
    draw(boards, png)
    assert Image.open(png).width > 2 * 2 * 400


@pytest.mark.parametrize(
    ("count", "rows"), [(2, [1, 1]), (3, [2, 1]), (4, [2, 2]), (6, [2, 2, 2]), (12, [3, 3, 3, 3])]
)
@pytest.mark.parametrize("n", [4, 100])
def test_the_rows_of_a_sheet_suit_an_upright_page(n, count, rows, svg):
    draw([staircase(n)] * count, svg, title="A title wider than a small board")
    panels = ElementTree.parse(svg).findall(SVG + "g")
    boards = [panel for panel in panels if "No." in "".join(panel.itertext())]
    assert list(Counter(numbers(board.get("transform"))[1] for board in boards).values()) == rows


@pytest.mark.parametrize(
    ("board", "is_given"),
    [
        (NAUCK, True),
        (Board(8, [(0, 0), (1, 1)]), False),
        (Board(4, enumerate(staircase(4))), False),
    ],
)
def test_only_a_puzzle_has_givens_of_its_own(board, is_given):
    assert draw(board).svg == draw(board, given=board if is_given else Board(board.n)).svg
    assert "Given" not in draw(board, given=Board(board.n)).svg


def test_the_empty_board(svg, png):
    draw(Solution([]), svg)
    assert ElementTree.parse(svg).findtext(SVG + "title") == "0 queens on a board of 0 by 0 squares"
    draw(Solution([]), png)
    assert Image.open(png).format == "PNG"


def test_a_thousand_queens_are_a_thousand_dots(svg, png):
    columns = staircase(1000)
    draw(columns, svg)
    assert svg_dots(svg) == list(enumerate(columns))
    assert svg.stat().st_size < 20_000
    draw(columns, png)
    pixels = Pixels(png, 1000)
    for row, column in list(enumerate(columns))[10:-10]:
        assert pixels.has(shapes.INK, row + 0.5, column + 0.5)
    assert all(pixels.has(shapes.PAPER, 250 + column / 2, column) for column in range(10, 990))


@pytest.mark.slow
def test_a_huge_board_has_a_dot_for_each_occupied_block(svg):
    queens = [(row, row * row % 100_003 % 100_000) for row in range(100_000)]
    draw(Board(100_000, queens), svg)
    assert "A dot stands for the queens in 500 by 500 squares." in texts(svg)
    assert sorted(svg_dots(svg)) == sorted({(row // 500, column // 500) for row, column in queens})
    assert svg.stat().st_size < 400_000


def test_the_svg_describes_the_board(svg):
    draw(Board(4, [(0, 1), (2, 3)], [(3, 0)]), svg, labels="chess")
    assert ElementTree.parse(svg).findtext(SVG + "desc") == (
        "2 queens on a board of 4 by 4 squares. Queens: b4, d2. Blocked: a1. "
        "Lines of attack: b4 to d2."
    )


@pytest.mark.parametrize("title", ["</title><script>x()</script>", 'a &amp; "b" ]]> <!--', "Šest"])
def test_a_title_stays_text(title, svg):
    draw(staircase(10), svg, title=title)
    root = ElementTree.parse(svg)
    assert root.findtext(SVG + "title") == texts(svg)[0] == title
    assert not list(root.iter(SVG + "script"))


@pytest.mark.parametrize("title", ["A long title " * 15, "W" * 200, "Wm" * 100])
def test_a_long_title_stays_inside_the_picture(title, png):
    draw([0], png, title=title)
    pixels = np.asarray(Image.open(png))
    assert pixels[:, :4].min() == pixels[:, -4:].min() == 255


def test_png_labels_need_no_font_files(png, monkeypatch):
    truetype = ImageFont.truetype

    def without_files(font, *arguments, **options):
        if isinstance(font, str):
            raise OSError("cannot open resource")
        return truetype(font, *arguments, **options)

    monkeypatch.setattr(ImageFont, "truetype", without_files)
    draw(staircase(30), png, title="Šest")
    pixels = Pixels(png, 30)
    for row in range(30):
        top = int(pixels.top + row * pixels.pitch)
        assert pixels.colours[top : top + int(pixels.pitch), : pixels.left - 4].min() < 128


def test_marks_stand_out_in_grey():
    def grey(colour):
        return ImageColor.getcolor(colour, "L")

    for square in (shapes.LIGHT_SQUARE, shapes.DARK_SQUARE):
        for mark in (shapes.INK, shapes.ATTACK, shapes.GIVEN, shapes.SLATE):
            assert grey(square) - grey(mark) > 75
    assert grey(shapes.ATTACK) - grey(shapes.INK) > 60


@pytest.mark.slow
def test_a_browser_paints_the_svg_as_the_png_is_painted(browser, svg, png):
    boards = [NAUCK_SOLVED, random_board(9, 9, 9), staircase(100)]
    page = browser.new_page(device_scale_factor=2)
    for board, given in zip(boards, [NAUCK, None, Board(100, [(0, 1)], [(9, 9)])], strict=True):
        draw(board, svg, given=given)
        draw(board, png, given=given)
        page.goto(svg.as_uri())
        width, height = Image.open(png).size
        page.set_viewport_size({"width": width // 2, "height": height // 2})
        painted, ours = (
            np.asarray(Image.open(file).convert("RGB").reduce(8), int)[:-32]  # Not the words below.
            for file in (io.BytesIO(page.screenshot()), png)
        )
        assert abs(painted - ours).max() < 90  # The fonts differ a little.


@pytest.mark.slow
@pytest.mark.parametrize(("count", "landscape"), [(12, False), (12, True), (92, False)])
def test_a_sheet_prints_whole_on_one_page(browser, svg, count, landscape):
    draw(naive.all_solutions(8)[:count], svg)
    page = browser.new_page()
    page.goto(svg.as_uri())
    (text,) = chromium.printed_text(page, landscape=landscape)
    assert re.findall(r"No\. ?(\d+)", text) == [str(i + 1) for i in range(count)]
    paper = np.asarray(chromium.printed_image(page, landscape=landscape).convert("L"))
    assert paper[:, -2:].min() == paper[-2:].min() == 255  # Nothing runs off the edge.
    assert (paper < 250).mean() > 0.2


@pytest.mark.slow
def test_a_sheet_has_its_own_size_in_a_page_unless_that_is_narrower(browser):
    picture, page = draw(naive.unique_solutions(8)).svg, browser.new_page()
    width, height = (int(ElementTree.fromstring(picture).get(side)) for side in ("width", "height"))
    as_image = f'<img style="max-width: 100%" src="data:image/svg+xml,{quote(picture)}">'
    for room, shown in [(2000, width), (600, 600)]:
        page.set_content(f'<div style="width: {room}px">{picture}{as_image}</div>')
        for element in ("svg", "img"):
            box = page.locator(element).bounding_box()
            assert box["width"] == pytest.approx(shown, abs=1)
            assert box["height"] == pytest.approx(height * shown / width, abs=1)


def test_an_svg_1_1_reader_finds_the_pieces(svg):
    draw(NAUCK, svg)
    uses = ElementTree.parse(svg).iter(SVG + "use")
    links = {use.get("{http://www.w3.org/1999/xlink}href") for use in uses}
    assert links == {"#regine-cross", "#regine-queen"}


def test_a_dot_plot_gives_its_size_and_its_axes(svg):
    draw(staircase(1000), svg)
    assert texts(svg)[-2:] == [
        "n = 1,000",
        "Rows are on the vertical axis, and columns on the horizontal.",
    ]


def test_the_notebook_gets_the_same_svg(svg):
    draw(NAUCK, svg)
    assert NAUCK._repr_svg_() == svg.read_text(encoding="utf-8")
    assert Board(1_000_001)._repr_svg_() is None
    draw((1, 3, 0, 2), svg)
    assert Solution((1, 3, 0, 2))._repr_svg_() == svg.read_text(encoding="utf-8")


def test_svg_needs_no_heavy_library():
    program = (
        "import sys, regine.drawing; regine.drawing.notebook_svg([0]);"
        "print({'PIL', 'numpy', 'numba'} & set(sys.modules))"
    )
    assert support.run(sys.executable, "-c", program).stdout == "set()\n"
