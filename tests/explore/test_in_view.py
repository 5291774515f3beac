"""In a small window, no control takes the sentence or the board out of view."""

import pytest

from regine import Board

from .driving import after, button, focused

pytestmark = pytest.mark.slow

ZOOMED, NARROW, SIDEWAYS = (640, 360), (320, 454), (844, 390)

# Which of these parts have a corner that is outside the window, or behind something else.
OUT_OF_VIEW = """(selectors) => selectors.filter((selector) => {
  const part = document.querySelector(selector);
  const { left, right, top, bottom } = part.getBoundingClientRect();
  const shows = (x, y) => part.contains(document.elementFromPoint(x, y));
  return ![left + 3, right - 3].every((x) => shows(x, top + 3) && shows(x, bottom - 3));
})"""


def out_of_view(page, *more):
    return page.evaluate(OUT_OF_VIEW, ["#sentence", "#board", *more])


def press_in_view(page, *keys):
    for key in keys:
        page.keyboard.press(key)
        assert out_of_view(page, ":focus") == [], (page.viewport_size, key, focused(page))
    return focused(page)


def resize(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})


@pytest.mark.parametrize(
    ("size", "program"), [(ZOOMED, "python"), (NARROW, "regina"), (SIDEWAYS, "kraljice")], ids=str
)
def test_the_keyboard_reaches_and_uses_every_control(visit, size, program):
    page = visit(6, program, size)
    after(page, "n", "n")
    for control in ("back", "play", "forward", "next-solution"):
        assert press_in_view(page, "Tab", "Enter") == control
    for slider in ("scrubber", "speed"):
        assert press_in_view(page, "Tab", "ArrowRight") == slider
    assert press_in_view(page, "Tab") == "mode"
    assert press_in_view(page, "Tab", "Tab", "Enter").startswith("Solution 2:")
    press_in_view(page, "ArrowRight", "Shift+Tab", "Shift+Tab", "Enter")

    assert press_in_view(page, *["ArrowDown"] * 2, "Space").endswith(": queen")
    assert press_in_view(page, "Shift+Tab", "Shift+Tab") == "hint"
    for control in ("check", "clear", "undo"):
        assert press_in_view(page, "Shift+Tab", "Enter") == control
    press_in_view(page, "Tab", "Tab", "Tab", "Enter")
    assert after(page)["hint"]


def test_the_longest_sentences_fit(visit):
    page = visit(Board(8, [(0, 0)]))
    for keys in (["ArrowRight"] * 4, ["t", "ArrowDown", "ArrowRight", "Space"]):
        assert "attacked by the given queen" in after(page, *keys)["sentence"]
        for size in (ZOOMED, NARROW, SIDEWAYS, (568, 272), (375, 553), (600, 600), (768, 1024)):
            resize(page, size)
            assert out_of_view(page) == [], size


@pytest.mark.parametrize("size", [NARROW, SIDEWAYS], ids=str)
def test_taps_after_scrolling_to_the_end(visit, size):
    page = visit(6, size=size, has_touch=True, is_mobile=True)
    after(page, "n", "n")
    for name in ("Solution 1:", "Try it yourself", "Can it be completed?", "Hint"):
        page.evaluate("scrollTo(0, document.body.scrollHeight)")
        assert "#sentence" not in out_of_view(page)
        button(page, name).tap()
        assert out_of_view(page) == [], name


def test_turning_a_phone_upright_keeps_the_board(visit):
    page = visit(6, size=SIDEWAYS, has_touch=True, is_mobile=True)
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    resize(page, SIDEWAYS[::-1])
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    assert out_of_view(page) == []


@pytest.mark.parametrize("key", ["Space", "Enter"])
def test_a_focused_solution_that_has_scrolled_away_keeps_no_key(visit, key):
    page = visit(8)
    after(page, "n")
    button(page, "Solution 1:").focus()
    position = after(page, *"n" * 20)["position"]
    assert out_of_view(page, ":focus") == [":focus"]
    assert after(page, key)["position"] >= position
    assert button(page, "Pause").is_visible() == (key == "Space")


def test_a_tiny_window_keeps_the_sentence_and_the_focus(visit):
    page = visit(4, size=(320, 256))
    after(page, "n")
    for _ in range(8):
        page.keyboard.press("Tab")
        assert out_of_view(page, ":focus") in ([], ["#board"]), focused(page)


def test_each_button_names_its_key(visit):
    page = visit(4)
    for keys in ({"←", "space", "→", "N", "T"}, {"U", "Del", "C", "H", "T"}):
        for size in (ZOOMED, NARROW, SIDEWAYS):
            resize(page, size)
            assert set(page.locator("button kbd:visible").all_inner_texts()) == keys
        after(page, "t")
