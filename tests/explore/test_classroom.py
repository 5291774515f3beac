"""The page plays the two textbook programs as they really run."""

import linecache
import re
import sys

import pytest

import naive
import support
from regine.textbook import Regina, Scacchiera, kraljice

from .driving import after, at, columns

pytestmark = pytest.mark.slow

PLAY_THROUGH = """() => {
  const texts = (selector) => [...document.querySelectorAll(selector)].map((e) => e.textContent);
  return Array.from({ length: document.getElementById("scrubber").max - 1 }, () => {
    document.getElementById("forward").click();
    return [texts("#procedure [aria-current=true]"), texts("#stack li"), texts("#sentence")[0]];
  });
}"""


def regina_frame(names):
    column = f"colonna = {names['colonna']}" if "colonna" in names else ""
    return f"riga {names['self'].getRiga()}: cercaPosizione() {column}"


def kraljice_frame(names):
    column = f"i = {names['i']}" if "i" in names else ""
    return f"postavi_kraljicu({names['red']}) {column}"


def real_trace(run, function, describe):
    """Each line that the function executes, with its stack at that moment."""
    trace = []

    def stack(frame):
        is_ours = frame.f_code is function.__code__
        return [*stack(frame.f_back), describe(frame.f_locals)] if is_ours else []

    def tracer(frame, event, _):
        if event == "line" and frame.f_code is function.__code__:
            line = linecache.getline(frame.f_code.co_filename, frame.f_lineno)
            trace.append((line.partition("#")[0].strip(), stack(frame)))
        return tracer

    previous = sys.gettrace()
    sys.settrace(tracer)
    run()
    sys.settrace(previous)
    return trace


@pytest.mark.parametrize(
    ("program", "run", "function", "describe"),
    [
        ("regina", Scacchiera(4).trovaSoluzioni, Regina.cercaPosizione, regina_frame),
        (
            "kraljice",
            lambda: kraljice.print_solutions(4),
            kraljice.postavi_kraljicu,
            kraljice_frame,
        ),
    ],
    ids=["regina", "kraljice"],
)
def test_the_lit_lines_and_the_stack_equal_a_trace(visit, program, run, function, describe):
    trace, page = real_trace(run, function, describe), visit(4, program)
    shown = page.evaluate(PLAY_THROUGH)
    assert [lit for lit, _, _ in shown] == [[line] for line, _ in trace]
    for (_, stack, sentence), (line, real_stack) in zip(shown, trace, strict=True):
        # The page shows a line's effect, and the trace the moment before. A loop sets its variable.
        settled = slice(-1) if line.startswith("for ") else slice(None)
        assert (len(stack), stack[settled]) == (len(real_stack), real_stack[settled])
        assert "undefined" not in sentence
    assert page.text_content("#procedure code").startswith(f"def {function.__name__}(")
    assert after(page, "End")["counters"] == ["60", "16", "16", "2"]


def test_kraljice_counts_from_one(visit):
    page = visit(6, "kraljice")
    assert at(page, 11)["sentence"] == (
        "Row 2, column 1 is attacked by the queen in row 1, column 1, down her column."
    )
    solved = after(page, "n")
    assert columns(solved) == naive.all_solutions(6)[0] == (1, 3, 5, 0, 2, 4)
    assert solved["solutions"] == ["Solution 1: 2 4 6 1 3 5"]
    assert solved["path"] == [2, 4, 6, 1, 3]  # The last node is drawn as a solution.
    assert set(page.locator("#board text").all_text_contents()) == set("123456")
    assert after(page, "t", "Space")["sentence"] == "The queen in row 1, column 1 is safe."


def test_a_queen_of_regina_backtracks_by_moving_on(visit):
    page = visit(4, "regina")
    assert after(page, "n", "ArrowRight")["sentence"] == "Print the board, as SOLUZIONE 1."
    state = after(page, "ArrowRight")
    assert state["sentence"].startswith("Backtrack:")
    assert columns(state) == (1, 3, 0)


def test_the_lesson_names_the_right_steps(visit):
    page, lesson = visit(4, "regina"), (support.ROOT / "docs" / "lesson.md").read_text("utf-8")
    rows = re.findall(r"(?m)^\| (\d+) \| `(.+?)(?:\.\.\.)?` \|", lesson)
    assert rows
    for position, line in rows:
        assert at(page, position)["line"][0].startswith(line)
