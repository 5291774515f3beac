"""Watching the default program, driven in Chromium as a reader would drive it."""

import io
import random
from itertools import product

import pytest
from PIL import Image

import naive
from regine import Board
from regine.explore import default_program

from .driving import after, at, button, columns, focused

pytestmark = pytest.mark.slow

NAUCK = Board(8, queens=[(4, 1), (3, 3)], blocked=[(0, 0), (1, 2)])


def test_four_queens_finds_its_two_solutions_in_order(visit):
    page = visit(4)
    for number, solution in enumerate([(1, 3, 0, 2), (2, 0, 3, 1)], 1):
        button(page, "Next solution").click()
        state = after(page)
        assert columns(state) == solution
        assert state["sentence"].startswith(f"Solution {number}:")
        assert state["line"] == ["return report_solution()"]
    end = after(page, "n")
    assert end["sentence"] == "The search is over. It tried 60 squares and found 2 solutions."
    assert end["solutions"] == ["Solution 1: 1 3 0 2", "Solution 2: 2 0 3 1"]
    assert (end["nodes"], end["deadEnds"], end["stack"]) == (17, 4, [])


@pytest.mark.parametrize(
    ("n", "tried", "placed", "solutions"),
    [(1, 1, 1, 1), (3, 18, 5, 0), (8, 15_720, 2_056, 92), (10, 348_150, 35_538, 724)],
)
def test_the_counters_at_the_end(visit, n, tried, placed, solutions):
    end = after(visit(n), "End")
    assert end["counters"] == [f"{count:,}" for count in (tried, placed, placed, solutions)]
    assert len(end["solutions"]) == solutions


def test_a_rejection_shows_its_cause(visit):
    state = after(visit(4), *["ArrowRight"] * 4)
    assert state["sentence"] == (
        "Row 1, column 1 is attacked by the queen in row 0, column 0, "
        "along her diagonal, down and to the right."
    )
    assert (state["tried"], state["attacker"]) == ([[1, 1]], [[0, 0]])
    assert state["cause"] == [[0, 0, 1, 1]]
    assert state["line"] == ["continue"]
    assert state["stack"] == ["search(0) column = 0", "search(1) column = 1"]


def test_scrubbing_anywhere_agrees_with_a_plain_replay(visit):
    page, record = visit(8), list(default_program.program(Board(8)).steps)
    for position in random.Random(1).sample(range(len(record)), 20):
        actions = [step.event.action for step in record[: position + 1]]
        rejected, placed, lifted, found = map(
            actions.count, ["reject", "place", "lift", "solution"]
        )
        newest = {
            step.row: step.column for step in record[: position + 1] if step.event.action == "place"
        }
        queens = [[row, newest[row]] for row in range(placed - lifted)]
        below = product(range(len(queens), 8), range(8))
        state = at(page, position)
        assert state["queens"] == queens
        assert state["counters"] == [f"{k:,}" for k in (rejected + placed, placed, lifted, found)]
        assert state["attacked"] == [
            list(square) for square in below if any(naive.attack(square, q) for q in queens)
        ]
        assert state["path"] == list(columns(state))
        assert len(state["stack"]) == record[position].row + 1
        assert len(state["line"]) == 1


def test_stepping_back_restores_the_very_same_page(visit):
    page = visit(4)
    at(page, 35)
    seen = []
    for _ in range(25):
        seen.append(page.content())
        page.keyboard.press("ArrowRight")
    assert len(set(seen)) == 25
    assert after(page)["solutions"] == ["Solution 1: 1 3 0 2"]
    while seen:
        page.keyboard.press("ArrowLeft")
        assert page.content() == seen.pop()


def test_the_step_buttons_stop_at_both_ends(visit):
    page = visit(1)
    for name, position in [("Back", 0), ("Step", 1), ("Step", 2), ("Back", 1)]:
        button(page, name).click()
        assert after(page)["position"] == position
    assert after(page, "End", "ArrowRight")["position"] == 6
    assert after(page, "Home")["position"] == 0


def test_a_click_on_a_solution_jumps_there(visit):
    page = visit(8)
    after(page, "End")
    button(page, "Solution 17:").click()
    state = after(page)
    assert columns(state) == naive.all_solutions(8)[16]
    assert len(state["solutions"]) == 17


def test_it_plays_at_the_chosen_speed_and_pauses(visit):
    page = visit(6)
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    after(page, "+", "+", "+", "-", "Space")
    assert page.text_content("#pace") == "10 steps a second"
    page.clock.run_for(2050)
    assert after(page, "Space")["position"] == 20
    page.clock.run_for(1000)
    assert after(page)["position"] == 20


def test_playing_stops_at_the_end(visit):
    page = visit(6)
    page.fill("#speed", "7")
    button(page, "Play").click()
    page.get_by_text("The search is over.").wait_for()
    assert page.text_content("#play-label") == "Play"


def test_space_plays_after_a_button_was_clicked(visit):
    page = visit(8)
    button(page, "Next solution").click()
    assert len(after(page, "Space")["solutions"]) == 1
    assert page.text_content("#play-label") == "Pause"


def test_the_line_of_attack_shows_between_neighbours(visit):
    page = visit(4)
    assert after(page, *["ArrowRight"] * 3)["cause"] == [[0, 0, 1, 0]]
    square = page.locator("#board .tried").bounding_box()
    pixels = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    for down in (-0.15, 0, 0.15):
        point = (square["x"] + square["width"] / 2, square["y"] + down * square["height"])
        assert pixels.getpixel(tuple(map(round, point))) == (0xC8, 0x40, 0x0A)


def test_a_double_click_on_a_solution_stays_on_it(visit):
    page = visit(8)
    after(page, "End")
    button(page, "Solution 37:").dblclick()
    assert after(page)["sentence"].startswith("Solution 37:")


def test_the_strip_follows_the_newest_solution(visit):
    page = visit(8)
    for position in (21_000, 9_000, 15_000, 2_000):
        newest = button(page, at(page, position)["solutions"][-1]).bounding_box()
        strip = page.locator("#solutions").bounding_box()
        assert 0 <= newest["x"] - strip["x"] <= strip["width"] - newest["width"] + 1


def test_on_a_phone_a_tap_on_a_solution_shows_its_board(visit):
    page = visit(8, size=(375, 667), has_touch=True, is_mobile=True)
    after(page, "n", "n")
    button(page, "Solution 1:").tap()
    board, controls = (page.locator(part).bounding_box() for part in ("#board", "nav"))
    assert 0 <= board["y"] <= controls["y"] - board["height"]
    assert columns(after(page)) == naive.all_solutions(8)[0]


def test_a_focused_control_keeps_its_keys(visit):
    page = visit(4)
    last = after(page, "End")["position"]
    assert after(page, "Tab", "Space")["position"] == last - 1  # Back.
    button(page, "Solution 1:").focus()
    solved = after(page, "Space")
    assert solved["sentence"].startswith("Solution 1:")
    assert page.text_content("#play-label") == "Play"
    page.focus("#speed")
    for key, pace in [("Home", "1 step"), ("End", "10,000 steps"), ("ArrowLeft", "1,000 steps")]:
        assert after(page, key) == solved
        assert page.text_content("#pace") == f"{pace} a second"


def test_the_arrows_step_after_the_pointer_has_used_the_speed_slider(visit):
    page = visit(4, has_touch=True)
    uses = [
        lambda: page.click("#speed"),
        lambda: page.tap("#speed"),
        lambda: page.click("#pace"),
        lambda: page.drag_and_drop("#speed", "#board"),
    ]
    for position, use in enumerate(uses, 1):
        use()
        assert after(page, "ArrowRight")["position"] == position


def test_a_solution_that_goes_hands_the_focus_on(visit):
    page = visit(4)
    after(page, "End")
    button(page, "Solution 2:").focus()
    after(page, "Enter", "ArrowLeft")
    assert focused(page).startswith("Solution 1:")
    after(page, "Home")
    assert focused(page) == "play"


def test_tab_reaches_the_player_before_the_solutions(visit):
    page = visit(8)
    after(page, "End")
    for control in ["back", "play", "forward", "next-solution", "scrubber", "speed", "mode"]:
        page.keyboard.press("Tab")
        assert focused(page) == control


def test_a_presenters_remote_steps_wherever_the_focus_is(visit):
    page = visit(4)
    assert after(page, "PageDown", "PageDown", "PageUp")["position"] == 1
    for position, slider in enumerate(["#scrubber", "#speed"], 2):
        page.focus(slider)
        assert after(page, "PageDown")["position"] == position


def test_a_puzzle_is_searched_around_its_queens_and_blocked_squares(visit):
    page = visit(NAUCK)
    start = after(page)
    assert start["given"] == start["queens"] == [[3, 3], [4, 1]]
    assert start["blocked"] == [[0, 0], [1, 2]]
    assert after(page, "ArrowRight")["sentence"] == "Row 0, column 0 is blocked."
    assert after(page, "ArrowRight")["sentence"] == (
        "Row 0, column 1 is attacked by the given queen in row 4, column 1, up her column."
    )
    solutions = naive.solutions(8, NAUCK.queens, NAUCK.blocked)
    assert [columns(after(page, "n")) for _ in solutions] == solutions
    end = after(page, "n")
    assert end["queens"] == start["queens"]
    assert end["counters"][1] == end["counters"][2]
    assert len(end["solutions"]) == len(solutions) == 2


def test_a_puzzle_that_is_already_solved(visit):
    page = visit(Board(4, enumerate((1, 3, 0, 2))))
    assert after(page, "n")["sentence"].startswith("Solution 1: 1 3 0 2.")
    assert after(page, "End")["counters"] == ["0", "0", "0", "1"]
