"""The reader's queens and step outlast a reload, and the page needs no storage."""

import json

import pytest

from regine import Board, explore

from .driving import after

pytestmark = pytest.mark.slow

REFUSE_STORAGE = """Object.defineProperty(window, "sessionStorage", {
  get() { throw new DOMException("Access is denied", "SecurityError"); },
})"""
OVERWRITE = "(text) => Object.keys(sessionStorage).forEach((key) => { sessionStorage[key] = text })"


def reloaded(page):
    page.reload()
    return after(page)


def test_a_reload_keeps_the_queens_and_their_undo(visit):
    page = visit(Board(4, [(0, 1)]))
    solved = after(page, "t", *["h", "Space"] * 3)
    assert solved["sentence"].startswith("Solved!")
    again = reloaded(page)
    assert (again["queens"], again["sentence"]) == (solved["queens"], solved["sentence"])
    after(page, "u")
    assert reloaded(page)["queens"] == solved["queens"][:-1]


def test_a_reload_keeps_the_step_of_the_same_program_only(visit, tmp_path):
    page = visit(5)
    watching = after(page, "n", "n", "ArrowRight")
    assert reloaded(page) == watching
    (tmp_path / "page.html").write_text(explore.page(5, "kraljice"), encoding="utf-8")
    assert reloaded(page)["position"] == 0


def test_another_puzzle_in_the_same_file_starts_afresh(visit, tmp_path):
    page = visit(5)
    after(page, "t", "Space")
    for other in (Board(6), Board(5, [(2, 1)]), Board(5, blocked=[(4, 4)])):
        (tmp_path / "page.html").write_text(explore.page(other), encoding="utf-8")
        page.reload()
        assert after(page, "t")["queens"] == [list(queen) for queen in other.queens]
        assert page.is_visible("#hint")


def test_rubbish_in_storage_is_ignored(visit):
    page = visit(Board(4, [(0, 1)], [(3, 3)]))
    free, *unplayable = ({"row": r, "column": c} for r, c in [(1, 1), (0, 1), (3, 3), (4, 0)])
    values = ["constructor", {}, [7], [[None]], [[free, free]], *([[s]] for s in unplayable)]
    after(page, "t", "Space")
    for text in ["{", *map(json.dumps, values)]:
        page.evaluate(OVERWRITE, text)
        page.reload()
        assert after(page, "t", "Space")["queens"] == [[0, 1], [0, 0]], text


def test_it_works_where_storage_is_refused(visit):
    page = visit(4)
    page.add_init_script(REFUSE_STORAGE)
    page.reload()
    assert after(page, "t", "Space")["queens"] == [[0, 0]]
    assert reloaded(page)["queens"] == []
