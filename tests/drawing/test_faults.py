"""Attacks, and queens on blocked squares, are plain at a glance."""

import io
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageColor

import naive
from readback import SVG, Pixels, texts
from regine import Board
from regine.drawing import draw, save, shapes
from regine.drawing.diagrams import diagram
from regine.drawing.heat import heat_map
from regine.drawing.sheet import lay_out

PAGE = {"width": 718, "height": 1047}  # What A4 leaves inside its margins.
PIXELS_PER_MM = 96 / 25.4


def neighbours(n, row):
    return Board(n, [(row, row), (row + 1, row + 1)])


def orange(image):
    colours = np.asarray(image.convert("RGB"), np.int16)
    return abs(colours - ImageColor.getrgb(shapes.ATTACK)).max(axis=2) < 40


def assert_plain_on_paper(image):
    """The page has a bold mark, at least 6 mm each way. The key's is below the part examined."""
    image = image.resize((PAGE["width"], image.height * PAGE["width"] // image.width))
    mark = orange(image)[: PAGE["width"] * 3 // 4]
    assert min(mark.any(axis=0).sum(), mark.any(axis=1).sum()) > 6 * PIXELS_PER_MM
    assert mark.sum() > 12 * PIXELS_PER_MM**2


@pytest.mark.slow
@pytest.mark.parametrize(("n", "row"), [(64, 30), (1000, 0), (1000, 500), (1_000_000, 500_000)])
def test_a_short_attack_has_a_large_mark(browser, svg, png, n, row):
    draw(neighbours(n, row), svg, labels="chess")
    page = browser.new_page(viewport=PAGE)
    page.goto(svg.as_uri())
    assert_plain_on_paper(Image.open(io.BytesIO(page.screenshot())))
    draw(neighbours(n, row), png, labels="chess")
    assert_plain_on_paper(Image.open(png))


@pytest.mark.slow
def test_one_wrong_board_stands_out_among_many(browser, svg):
    draw([neighbours(8, 3), *naive.all_solutions(8)], svg)
    page = browser.new_page(viewport=PAGE)
    page.goto(svg.as_uri())
    assert_plain_on_paper(Image.open(io.BytesIO(page.screenshot())))


def test_every_queen_on_a_line_has_a_ring_and_no_other(png):
    attackers = {(0, 0), (2, 2), (5, 5)}
    draw(Board(8, [*attackers, (1, 6)]), png)
    assert Pixels(png, 8).squares(shapes.ATTACK, down=0.88, across=0.12) == attackers


@pytest.mark.parametrize(
    ("labels", "caption"),
    [(0, "(0, 1) attacks (2, 3)"), (1, "(1, 2) attacks (3, 4)"), ("chess", "b4 attacks d2")],
)
def test_the_caption_names_a_pair_in_the_labels_of_the_picture(svg, labels, caption):
    draw(Board(4, [(0, 1), (2, 3)]), svg, labels=labels)
    assert texts(svg)[-2:] == [caption, "attack"]


def test_faults_that_are_not_named_are_counted(svg):
    diagonal = [(i, i) for i in range(20)]
    draw(Board(20, diagonal, diagonal[:4]), svg, labels="chess")
    assert texts(svg)[40:48] == [
        *(f"a20 attacks {square}" for square in ("b19", "c18", "d17")),
        "and 187 more pairs",
        *(f"queen on blocked {square}" for square in ("a20", "b19", "c18")),
        "and 1 more such queen",
    ]
    assert "Only the first 100 faults of a kind have rings." in texts(svg)


@pytest.mark.slow
@pytest.mark.parametrize("board", [neighbours(2, 0), neighbours(1000, 0), neighbours(1000, 998)])
def test_rings_and_captions_stay_inside_the_picture(png, board):
    draw(board, png, labels="chess")
    pixels = np.asarray(Image.open(png))
    assert pixels[0].min() == pixels[:, 0].min() == pixels[:, -1].min() == 255


@pytest.mark.parametrize("labels", [0, "chess"])
@pytest.mark.parametrize(("n", "boards"), [(8, 1), (8, 50), (60, 1), (1000, 1), (1000, 30)])
def test_a_ring_on_the_edge_hides_no_label(n, boards, labels):
    board = Board(n, [(0, 0), (n - 1, 0)])
    drawn = lay_out([diagram(board, Board(n))] * boards, labels, None).panels[0].shapes
    ring = max((x for x in drawn if isinstance(x, shapes.Rings)), key=lambda x: x.diameter)
    (x, top), (_, bottom), radius = *ring.centres, ring.diameter / 2
    for text in (shape for shape in drawn if isinstance(shape, shapes.Text)):
        is_above, is_below = (
            text.y + 0.4 * text.size < top - radius,
            text.y - 0.4 * text.size > bottom + radius,
        )
        assert text.x < x - radius if text.anchor == "end" else is_above or is_below, text


@pytest.mark.slow
@pytest.mark.parametrize("n", [8, 100])
@pytest.mark.parametrize("is_given", [True, False])
def test_a_queen_on_a_blocked_square_is_crossed_out(svg, png, n, is_given):
    board = Board(n, [(4, 5)], [(4, 5)])
    for path in svg, png:
        draw(board, path, given=board if is_given else Board(n))
    assert Pixels(png, n).has(shapes.ATTACK, 4.5, 5.5)
    assert "queen on blocked (4, 5)" in texts(svg)
    assert "Queens on blocked squares: (4, 5)." in ElementTree.parse(svg).findtext(SVG + "desc")


def test_a_heat_map_crosses_her_out_too(png):
    save(heat_map(Board(4, [(0, 1)], [(0, 1)]), [[0] * 4] * 4), png)
    assert orange(Image.open(png)).any()
