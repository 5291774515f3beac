"""The page on projectors, phones and paper, zoomed and in forced colours."""

import pytest

import chromium
from regine import Board

from .driving import after, at

pytestmark = pytest.mark.slow

WIDE = [(1920, 1080), (1280, 600), (1024, 768)]
SIDEWAYS = [(960, 540), (800, 600), (844, 390), (740, 360), (568, 320), (512, 340)]
UPRIGHT = [(375, 667), (320, 568)]

OVERFLOWING = """() => [
  ...document.querySelectorAll("html, header, .card, code, li, nav, label, button, dl, dl div"),
].filter((element) => element.scrollWidth > element.clientWidth + 1).map((e) => e.outerHTML)"""


def style(page, selector, name):
    return page.eval_on_selector(selector, f"element => getComputedStyle(element).{name}")


def font_size(page, selector):
    return float(style(page, selector, "fontSize").removesuffix("px"))


def overlap(first, second):
    return all(
        first[start] < second[start] + second[extent]
        and second[start] < first[start] + first[extent]
        for start, extent in [("x", "width"), ("y", "height")]
    )


@pytest.mark.parametrize(
    ("puzzle", "program", "keys"),
    [
        (10, "python", ["End", "ArrowLeft"]),
        (8, "regina", ["n", "ArrowRight", "ArrowRight"]),
        (Board(8, [(3, 3)], [(0, 0)]), "python", ["t", "ArrowUp", "ArrowDown", "ArrowRight", " "]),
    ],
    ids=["largest", "regina", "trying"],
)
def test_it_fits_projectors_and_phones(visit, puzzle, program, keys):
    page = visit(puzzle, program)
    after(page, *keys)
    for size in WIDE + SIDEWAYS + UPRIGHT:
        width, height = size
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(OVERFLOWING) == [], size
        controls = page.locator("nav").bounding_box()
        assert controls["y"] + controls["height"] <= height + 1, size
        for part in ["#board", "#sentence", *([] if size in UPRIGHT else ["dl:visible"])]:
            box = page.locator(part).bounding_box()
            assert box["y"] + box["height"] <= height, (size, part)
            assert not overlap(box, controls), (size, part)
        if size in WIDE:
            assert page.evaluate("document.documentElement.scrollHeight") == height


def test_zooming_enlarges_the_text(visit):
    """Zooming in shrinks the window, as measured in CSS pixels, and enlarges each pixel."""
    page, sizes = visit(4), []
    for zoom in (1, 1.25, 1.5, 1.75, 2):
        page.set_viewport_size({"width": round(1920 / zoom), "height": round(1080 / zoom)})
        sizes.append([zoom * font_size(page, part) for part in ("#sentence", "code", "#back")])
    for growing in zip(*sizes, strict=True):
        assert list(growing) == sorted(growing)
        assert growing[-1] > 1.5 * growing[0]


def test_key_hints_can_be_read_on_a_projector(visit):
    page = visit(4, size=(1024, 768))
    for hint in ("button kbd", "label kbd"):
        assert font_size(page, hint) >= 13
        assert (style(page, hint, "opacity"), style(page, hint, "color")) == (
            "1",
            "rgb(29, 35, 48)",
        )


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_forced_colours_keep_the_current_line_and_frame(visit, scheme):
    page = visit(4, forced_colors="active", color_scheme=scheme)
    at(page, 3)
    for panel in ("#procedure", "#stack"):
        lit, unlit = (f"{panel} [aria-current={value}]" for value in ("true", "false"))
        assert style(page, lit, "backgroundColor") not in [
            style(page, other, "backgroundColor") for other in (unlit, ".card")
        ]
        assert style(page, lit, "color") != style(page, lit, "backgroundColor")


def test_it_prints_on_one_page_without_its_controls(visit):
    page = visit(8, "regina")
    after(page, *["n"] * 30)
    (text,) = chromium.printed_text(page)
    for words in (
        "Solution 30:",
        "def cercaPosizione",
        "riga 7:",
        "Search tree",
        "Solutions so far",
    ):
        assert words in text
    assert text.partition("Solutions so far")[2].split() == [str(i) for i in range(1, 31)]
    assert "Next solution" not in text
