"""Explain the faults of a run to a beginner."""

import re
from collections.abc import Callable, Hashable, Iterator
from functools import partial
from typing import NamedTuple

from regine.board import Board
from regine.checking.common_faults import CommonFaults, kinds_of
from regine.checking.marks import Broken, Invalid, Marks, Repeated
from regine.checking.verdict import Verdict
from regine.drawing import diagrams, sheet, svg
from regine.drawing.arguments import Labels
from regine.drawing.labels import square_label
from regine.feedback.markup import MOST_LINES, around, excerpt, paragraph
from regine.grading.evidence import EXAMPLES
from regine.grading.failures import Kind, cause_in
from regine.grading.verdicts import Run
from regine.rows import board_of_columns
from regine.rules.attacks import Square
from regine.support.text import counted, without_colours

LARGEST_DRAWN = 32
MOST_NAMED = 2  # Squares or pairs of them, on one board.

_LINES = {
    "row": "row",
    "column": "column",
    "diagonal": "diagonal that falls to the right",
    "antidiagonal": "diagonal that rises to the right",
}
_HINTS = {
    "row": "Place exactly one queen in each row, and take it off again when you go back.",
    "column": "Check that no earlier queen has the same column.",
    "diagonal": "Two squares are on such a diagonal when row - column is the same for both.",
    "antidiagonal": "Two squares are on such a diagonal when row + column is the same for both.",
}
_WORDS: dict[Kind, tuple[str, str]] = {
    "no program": ("No program was found", ""),
    "does not compile": ("The program could not be built", ""),
    "crash": ("The program crashed", "A run counts only if it ends normally."),
    "out of time": ("The program ran out of time", "Look for a loop that never ends."),
    "too much output": ("The program printed too much", "Look for a loop that never ends."),
    "unreadable": ("The output could not be read", "It may be right, so ask your teacher to look."),
    "printed nothing": ("The program printed nothing", "Check that your search is really called."),
    "returned nothing": ("The function returned nothing", "Return the result: do not print it."),
    "ignores n": ("The program ignores n", "Use the size that the program is given."),
    "unearned": ("No mark, as the other sizes have no board", ""),
    "total": ("The total is wrong", "The boards themselves are right."),
    "serials": ("The boards are numbered wrongly", "The boards themselves are right."),
    "count": ("The count is wrong", ""),
}


class Fault(NamedTuple):
    likeness: Hashable  # Faults that are alike are explained once.
    title: str
    explanation: Callable[[], str]


def faults_of(run: Run) -> Iterator[Fault]:
    kind, marks = run.evidence.kind, run.marks
    if kind == "boards" and marks is not None:
        yield from _faults_of_boards(run, marks)
    elif kind in _WORDS and kind != "unearned":  # The other sizes explain that.
        likeness = re.sub("[0-9]+", "0", run.verdict) if kind == "crash" else kind
        yield Fault(likeness, _WORDS[kind][0], partial(_plainly, run))


def summary(run: Run) -> str:
    """One sentence for the table."""
    marks, kind = run.marks, run.evidence.kind
    if kind != "boards" or marks is None:
        return _WORDS[kind][0] if kind in _WORDS else "Right"
    if run.evidence.expect == "one":
        return next(faults_of(run)).title
    counts = (len(marks.invalid), "wrong board"), (len(marks.repeated), "repeated board")
    found = [counted(*x) for x in (*counts, (marks.missing_count, "missing solution")) if x[0]]
    return ", ".join(found) + ("" if marks.expected else ", where there is no solution")


def _plainly(run: Run) -> str:
    kind, evidence, cause = run.evidence.kind, run.evidence, run.verdict.partition(": ")[2]
    errors = without_colours(run.errors).splitlines()
    parts = [paragraph(f"{cause[:1].upper()}{cause[1:]}. {_WORDS[kind][1]}".strip())]
    if kind == "does not compile" and errors:  # The compiler's own words follow, and say the same.
        wanted = next((i for i, line in enumerate(errors) if cause in line), 0)
        return around("The compiler said:", errors, wanted)
    if kind == "crash":
        stripped, named = [line.strip() for line in errors], cause_in(errors)
        wanted = max((i for i, line in enumerate(stripped) if line == named), default=0)
        parts.append(around("It reported this error:", errors, wanted))
    if kind == "count" and not evidence.puzzle.is_plain:
        parts.append(_picture(evidence.puzzle, evidence.puzzle, evidence.labels))
    if evidence.line:
        return "".join([*parts, _quote(run, evidence.line)])
    return "".join([*parts, "" if kind == "crash" and errors else _start_of_output(run)])


def _faults_of_boards(run: Run, marks: Marks) -> Iterator[Fault]:
    for entry in CommonFaults(marks.invalid).examples(EXAMPLES):
        title, kind = _title(entry.why), next(kinds_of(entry.why), "")
        yield Fault(
            title if run.evidence.expect == "one" else kind,
            title,
            partial(_invalid, run, marks, entry),
        )
    for repeat in marks.repeated[:1]:
        yield Fault("repeated", "A solution comes twice", partial(_repeated, run, repeat))
    if marks.missing:
        yield Fault("missing", "Solutions are missing", partial(_missing, run, marks))
    elif not marks.boards:
        words = paragraph(f"There is a solution, but the program {run.evidence.gave} no board.")
        yield Fault("missing", "No board was found", lambda: words + _start_of_output(run))


def _title(why: Verdict | Broken) -> str:
    if isinstance(why, Broken):
        return "A board is broken"
    if why.puzzle_size is not None:
        return "A board has the wrong size"
    if (queens := len(why.board.queen_numbers)) != why.n:
        return f"A board has too {'many' if queens > why.n else 'few'} queens"
    return (
        "Two queens attack each other" if why.attacking_pairs else "A board does not fit the puzzle"
    )


def _invalid(run: Run, marks: Marks, entry: Invalid) -> str:
    which = "The last board" if run.evidence.expect == "one" else f"Board {entry.board}"
    why, labels, quote = entry.why, run.evidence.labels, _quote(run, entry.line)
    if isinstance(why, Broken):
        return paragraph(f"{which} cannot be right: {why.cause}.") + quote
    sentences = [f"{which} is not a solution.", *_what_is_wrong(why, labels)]
    lines = dict.fromkeys(conflict.line for conflict in why.conflicts[:MOST_NAMED])
    hints = [
        _HINTS[line] for line in lines if len(why.board.queen_numbers) <= why.n or line == "row"
    ]
    picture = _picture(why.board, marks.puzzles[0], labels)
    return (
        paragraph(" ".join(sentences)) + picture + paragraph(" ".join(hints)) * bool(hints) + quote
    )


def _what_is_wrong(why: Verdict, labels: Labels) -> Iterator[str]:
    def name(square: Square) -> str:
        return square_label(square, why.n, labels)

    if why.puzzle_size is not None:
        yield f"It has {why.n} rows, but should have {why.puzzle_size}."
    elif (queens := len(why.board.queen_numbers)) != why.n:
        yield f"It has {counted(queens, 'queen')}, but should have {why.n}."
    for first, second, line in why.conflicts[:MOST_NAMED]:
        yield f"The queens on {name(first)} and {name(second)} share a {_LINES[line]}."
    if why.attacking_pairs > MOST_NAMED:
        yield f"In all, {why.attacking_pairs:,} pairs of queens attack each other."
    yield from (f"The given queen on {name(x)} is left out." for x in why.lost_givens[:MOST_NAMED])
    yield from (f"No queen may stand on {name(x)}." for x in why.on_blocked[:MOST_NAMED])


def _repeated(run: Run, repeat: Repeated) -> str:
    words = f"Board {repeat.board} is the same as board {repeat.same_as}. Each should come once."
    board = board_of_columns(run.evidence.repeated_columns)
    picture = _picture(board, Board(board.n), run.evidence.labels)
    return paragraph(words) + picture + _quote(run, repeat.line)


def _missing(run: Run, marks: Marks) -> str:
    labels, board = run.evidence.labels, board_of_columns(marks.missing[0])
    squares = ", ".join(square_label(queen, board.n, labels) for queen in board.queens)
    words = (
        f"There {'is' if marks.expected == 1 else 'are'} {counted(marks.expected, 'solution')}, "
        f"and the program {run.evidence.gave} {marks.found or 'none'} of them. "
        f"This one is missing. Its queens stand on {squares}."
    )
    output = "" if marks.boards else _start_of_output(run)
    return paragraph(words) + _picture(board, marks.puzzles[0], labels) + output


def _picture(board: Board, puzzle: Board, labels: Labels) -> str:
    """A given queen that the board lacks cannot be drawn, so the words name it."""
    if not 0 < board.n <= LARGEST_DRAWN:
        return ""
    fits = puzzle.n == board.n
    given = (
        Board(board.n, {*puzzle.queens} & {*board.queens}, puzzle.blocked)
        if fits
        else Board(board.n)
    )
    return svg.text(sheet.lay_out([diagrams.diagram(board, given)], labels, None))


def _quote(run: Run, line: int | None) -> str:
    lines = run.evidence.quotes.get(line or 0, [])
    place = f"Line {line}" if len(lines) == 1 else f"Lines {line} to {(line or 0) + len(lines) - 1}"
    return excerpt(f"{place} of what the program {run.evidence.gave}:", lines)


def _start_of_output(run: Run) -> str:
    lines = run.output.replace("\r\n", "\n").split("\n")
    total = run.evidence.output_lines
    lines = lines[: min(MOST_LINES, total, max(len(lines) - (len(lines) < total), 1))]
    return excerpt(f"The program {run.evidence.gave}:", lines, after=total > len(lines))
