"""Trying it yourself, by mouse, touch and keyboard."""

from itertools import combinations, product
from random import Random

import pytest

import naive
from regine import Board

from .driving import after, at, button, columns

pytestmark = pytest.mark.slow

PUZZLE = Board(6, queens=[(0, 1)], blocked=[(5, 0)])


def square(page, row, column):
    return page.get_by_role("gridcell", name=f"row {row}, column {column}:")


def toggled(page, *squares):
    for row, column in squares:
        square(page, row, column).dispatch_event("click")  # Quicker than the mouse.
    return after(page)


def test_the_mouse_places_and_lifts_and_sees_the_attacks(visit):
    page = visit(4)
    button(page, "Try it yourself").click()
    square(page, 2, 2).click()
    square(page, 1, 1).click()
    state = after(page)
    assert state["sentence"] == (
        "The queen in row 1, column 1 is attacked by the queen in row 2, column 2, "
        "along her diagonal, up and to the left."
    )
    assert (state["cause"], state["counters"]) == ([[2, 2, 1, 1]], ["2", "1", "2"])
    square(page, 2, 2).click()
    state = after(page)
    assert (state["queens"], state["cause"]) == ([[1, 1]], [])


def test_touch_solves_a_board(visit):
    page = visit(4, size=(375, 667), has_touch=True, is_mobile=True)
    button(page, "Try it yourself").tap()
    for row, column in enumerate((2, 0, 3, 1)):
        square(page, row, column).tap()
    assert after(page)["sentence"].startswith("Solved!")
    button(page, "Undo").tap()
    assert columns(after(page)) == (2, 0, 3)


def test_the_keyboard_alone_solves_a_board(visit):
    page = visit(4)
    moves = {"<": "ArrowLeft", ">": "ArrowRight", "v": "ArrowDown", "^": "ArrowUp"}
    moves |= {"Q": "Space", "E": "Enter"}
    state = after(page, "t", *[moves[move] for move in "^>Qv>>>Ev<<<Qv>>Q"])
    assert columns(state) == (1, 3, 0, 2)
    assert state["sentence"].startswith("Solved!")
    assert square(page, 3, 2).get_attribute("aria-label") == "row 3, column 2: queen"
    assert page.locator("#board [tabindex='0']").count() == 1


def test_space_follows_a_hint_however_it_was_asked_for(visit):
    page = visit(6)
    after(page, "t", "Space")  # No solution has a queen in the corner.
    assert after(page, "h", "Space")["queens"] == []
    hint = button(page, "Hint")
    for ask in (lambda: after(page, "h"), hint.click, lambda: hint.press("Enter")):
        ask()
        (hinted,) = after(page)["hint"]
        assert after(page, "Space")["queens"][-1] == hinted


def test_the_cursor_shows_without_the_focus(visit):
    page = visit(4)
    button(page, "Try it yourself").click()
    square(page, 2, 1).click()
    button(page, "Undo").click()
    assert square(page, 2, 1).evaluate("cursor => getComputedStyle(cursor).stroke") != "none"
    assert after(page, "Space")["queens"] == [[2, 1]]


def test_space_belongs_to_the_mode_that_enter_has_chosen(visit):
    page = visit(4)
    button(page, "Try it yourself").press("Enter")
    assert after(page, "Space")["queens"] == [[0, 0]]
    button(page, "Watch the search").press("Enter")
    after(page, "Space")
    assert button(page, "Pause").is_visible()


def test_undo_takes_back_every_kind_of_move(visit):
    page = visit(5)
    after(page, "t")
    toggled(page, (0, 0), (1, 2), (0, 0))
    assert after(page, "Delete")["queens"] == []
    for key, queens in [("u", [[1, 2]]), ("Control+z", [[0, 0], [1, 2]]), ("u", [[0, 0]])]:
        assert after(page, key)["queens"] == queens
    assert after(page, "u", "u")["sentence"] == "There is no move to take back."


def test_the_keys_for_redo_do_not_undo(visit):
    assert after(visit(4), "t", "Space", "Control+Shift+Z")["queens"] == [[0, 0]]


def test_a_held_key_places_once_but_moves_on(visit):
    page = visit(4)
    for key in "t", "ArrowRight", "Space":
        page.keyboard.down(key)
        page.keyboard.down(key)  # This one is a repeat.
        page.keyboard.up(key)
    assert after(page)["queens"] == [[0, 2]]
    after(page, "t")  # Play has the focus now.
    page.keyboard.down("Enter")
    page.keyboard.down("Enter")
    assert button(page, "Pause").is_visible()


def test_a_full_board_does_not_say_your_turn(visit):
    assert after(visit(Board(4, enumerate([1, 3, 0, 2]))), "t")["sentence"].startswith("Solved!")
    page = visit(4)
    after(page, "t")
    toggled(page, (0, 0), (1, 1), (2, 2), (3, 3))
    page.reload()
    assert "attack each other" in after(page)["sentence"]


def test_given_queens_stay_and_blocked_squares_stay_empty(visit):
    page = visit(PUZZLE)
    after(page, "t")
    assert "is given" in toggled(page, (0, 1))["sentence"]
    assert "is blocked" in toggled(page, (5, 0))["sentence"]
    assert after(page, "Delete", "u")["queens"] == [[0, 1]]


def test_each_mode_is_as_it_was_left(visit):
    page = visit(4)
    watching = at(page, 20)
    after(page, "t")
    trying = toggled(page, (3, 3))
    assert after(page, "t") == watching
    assert after(page, "t") == trying


def test_attacks_answers_and_hints_agree_with_a_naive_search(visit):
    puzzle, generator, answers = Board(7, [(3, 2)], [(0, 0), (6, 5)]), Random(1), set()
    page = visit(puzzle)
    after(page, "t")
    squares = sorted(set(product(range(7), repeat=2)) - {*puzzle.queens, *puzzle.blocked})
    for _ in range(10):
        after(page, "Delete")
        solution = generator.choice(naive.solutions(7, puzzle.queens, puzzle.blocked))
        own = {*generator.sample(squares, generator.randint(0, 3)), (1, solution[1])}
        queens, state = [*puzzle.queens, *own], toggled(page, *own)
        assert state["attacked"] == [
            list(s) for s in squares if s not in own and any(naive.attack(s, q) for q in queens)
        ]
        assert len(state["cause"]) == sum(naive.attack(*pair) for pair in combinations(queens, 2))

        ways = len(naive.solutions(7, queens, puzzle.blocked))
        answer = f"Yes: it can be completed, in {ways} way" if ways else "No:"
        assert after(page, "c")["sentence"].startswith(answer)
        answers.add(bool(ways))

        hints = []
        while (state := after(page, "h"))["hint"] and len(hints) < 20:
            hints.append(state["sentence"])
            toggled(page, *state["hint"])
        assert any("lift" in hint for hint in hints) == (not ways)
        final = tuple(column for _, column in sorted(state["queens"]))
        assert final in naive.solutions(7, puzzle.queens, puzzle.blocked)
    assert answers == {True, False}


def test_a_board_without_a_solution_says_so(visit):
    page = visit(3)
    button(page, "Try it yourself").click()
    for name in ("Can it be completed?", "Hint"):
        button(page, "Clear").click()
        button(page, name).click()
        assert "has no solution" in after(page)["sentence"]
