"""Boards from text.

`decoding` makes the text plain, and `scanning` cuts it into lines. Each form in the table in
`forms` then reads the lines that it knows. A line that none has read is skipped if it is text,
and is a fault if it looks like part of a board.
"""

import logging
import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from regine.board import Board
from regine.errors import NotationError
from regine.reading.context import Axes, Context, Hints, Item
from regine.reading.decoding import plain_text
from regine.reading.forms import FORMS
from regine.reading.forms.grid import read_listing
from regine.reading.lines import Fault, Found, Kind, Line
from regine.reading.scanning import scan
from regine.reading.words import is_permutation, looks_like_board, quoted

__all__ = ["Fault", "Found", "Hints", "Reading", "read", "read_all"]

_OWN_HEADING = re.compile(r"(?:soluzione|raspored|puzzle) [0-9]+$|row_0(?:,row_|$)", re.MULTILINE)


class Reading(NamedTuple):
    entries: list[Found | Fault]  # In the order of the input.
    notes: list[str]

    def boards(self) -> list[Board]:
        """The boards, for a caller that stops at the first fault and needs at least one."""
        faults = [str(entry) for entry in self.entries if isinstance(entry, Fault)]
        if faults or not self.entries:
            raise NotationError(faults[0] if faults else "there is no board in the input")
        return [entry.board for entry in self.entries if isinstance(entry, Found)]


def read(
    text: str | bytes,
    *,
    form: str | None = None,
    size: int | None = None,
    base: Literal[0, 1] | None = None,
    star: Literal["queen", "blocked"] | None = None,
    axes: Axes | None = None,
    queen_mark: str | None = None,
) -> list[Board]:
    """Every board in a text: grids, lists of columns, pairs, algebraic squares, FEN or records.

    The keywords settle what the text leaves open. Without them the reader chooses, and logs its
    choices to the `regine` logger at level INFO. A fault, or a text with no board, is a BoardError.

    >>> [board.queens for board in read("1 3 0 2 \\n b4 c1", size=4)]
    [((0, 1), (1, 3), (2, 0), (3, 2)), ((0, 1), (3, 2))]
    """
    reading = read_all(text, Hints(size, base, star, axes, queen_mark, form))
    for note in reading.notes:
        logging.getLogger("regine").info("%s", note)
    return reading.boards()


def read_all(text: str | bytes, hints: Hints | None = None) -> Reading:
    """The boards and the faults in a text. It raises only if that is no text, or past a limit."""
    hints = hints or Hints()
    hints.check(FORMS)
    text = plain_text(text)
    if (hints.size == 0 and not text.strip()) or text == "soluzione 1\n\n":
        return Reading([Found(1, Board(0))], [])
    if hints.form is hints.queen_mark is None and (listed := read_listing(text, hints.size)):
        return Reading(listed, [])
    if hints.is_puzzle and (digits := text.strip()).isdecimal():
        text = text if len(digits) > 3 and is_permutation(digits) else f"n = {digits}"
    context = Context(hints, FORMS, None if hints.size is None else int(hints.size))
    lines = scan(text, context)
    context.is_one_line = len(lines) == 1 + bool(_OWN_HEADING.match(text))
    entries = list(_entries(context.read(lines), context))
    notes = [f"line {n}: {note}" for note, n in sorted(context.notes.items(), key=lambda x: x[1])]
    if skipped := sorted(context.skipped):
        noun = "line" if len(skipped) == 1 else "lines"
        where = ", ".join([*map(str, skipped[:10]), "..."][: len(skipped)])
        notes.append(f"skipped {len(skipped):,} {noun} of text ({noun} {where})")
    return Reading(entries, notes)


def _entries(items: list[Item], context: Context) -> Iterator[Found | Fault]:
    """Account for the lines that no form has read, and mark the boards that are restated."""
    board, forms = None, set[str]()  # The last board, and its forms under the present heading.
    for item in items:
        if isinstance(item, Found):
            if board and item.board.n != board.n:
                context.notes.setdefault("this board has another size than the last", item.line)
            restates = bool(forms) and item.form not in forms and item.board == board
            board, forms = item.board, forms | {item.form} if restates else {item.form}
            yield item._replace(restates=True) if restates else item
        elif fault := item if isinstance(item, Fault) else _fault_in(item, context):
            yield fault
        elif isinstance(item, Line) and any(map(str.isdecimal, item.text)):
            forms = set()


def _fault_in(line: Line, context: Context) -> Fault | None:
    """The fault in a line that no form has read. If there is none, the line is skipped."""
    if line.number in context.headings or _OWN_HEADING.match(line.text):
        return None
    if line.kind is Kind.PROSE:
        if looks_like_board(line.text, strictly=context.hints.is_puzzle):
            return line.fault(f"cannot tell the board from the words in {quoted(line.text)}")
    elif not line.is_number and (len(line.words) > 2 or any(map(str.isalnum, line.text))):
        return line.fault(f"cannot read {quoted(line.text)} as {context.hints.form or 'a board'}")
    context.skipped.add(line.number)
    return None
