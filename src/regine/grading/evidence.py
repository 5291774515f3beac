"""What is kept of a run that failed, so that its author can be shown why."""

from collections.abc import Mapping
from io import BytesIO
from itertools import islice
from typing import Literal, NamedTuple

from regine.board import Board
from regine.checking.common_faults import CommonFaults
from regine.checking.expected import Expect
from regine.checking.marker import Marking
from regine.checking.verdict import check
from regine.grading.failures import Kind
from regine.hints import Base
from regine.reading import Fault
from regine.rules.symmetry import Columns

EXAMPLES = 3
LONGEST_QUOTE = 34  # In lines: a grid of size 15 in its frame.
LONGEST_LINE = 2000


class Evidence(NamedTuple):
    kind: Kind = "right"
    expect: Expect = "all"
    is_refusal: bool = False  # Whether the program chose to end with an exit status.
    gave: str = "printed"  # A function has "returned" its boards.
    line: int | None = None  # The line of the output that the verdict speaks of.
    puzzle: Board = Board(0)
    labels: Literal[0, 1, "chess"] = 0  # How the program itself names squares.
    quotes: Mapping[int, list[str]] = {}  # The lines of some boards, by the number of their first.
    output_lines: int = 0
    repeated_columns: Columns = ()  # Those of the first board that is repeated.


def evidence_of(
    start: Evidence,
    output: bytes,
    marking: Marking | None,
    others: Mapping[int, Marking],
    base: Base | None,
) -> Evidence:
    lines = output.count(b"\n") + (not output.endswith(b"\n") and bool(output))
    if marking is None:
        return start._replace(output_lines=lines)
    marks = marking.marks
    named = [entry.line for entry in CommonFaults(marks.invalid).examples(EXAMPLES)]
    named += [entry.line for entry in marks.repeated[:1]]
    heights = {line: marking.output.height_of(line) for line in named if line}
    heights |= {start.line: 1} if start.line else {}
    shown = marking if marks.boards else others[max(others)]
    return start._replace(
        labels=_labels_of(shown) if base is None else base,
        quotes={line: _quote(output, line, height) for line, height in heights.items()},
        output_lines=lines,
        repeated_columns=_columns_of(marking, marks.repeated[0].board) if marks.repeated else (),
    )


def _columns_of(marking: Marking, number: int) -> Columns:
    [(_, board)] = islice(marking.output.answers(None), number - 1, number)
    return () if isinstance(board, Fault) else check(board).columns


def _labels_of(marking: Marking) -> Literal[0, 1, "chess"]:
    if any(entry.form == "squares" for entry in marking.output.entries[:1]):
        return "chess"
    return 1 if marking.output.reading.base == 1 else 0


def _quote(output: bytes, first: int, height: int) -> list[str]:
    lines = islice(BytesIO(output), first - 1, first - 1 + min(height, LONGEST_QUOTE))
    return [line[:LONGEST_LINE].decode(errors="replace").rstrip() for line in lines]
