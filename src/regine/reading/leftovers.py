"""Account for every line: it is part of a board, a fault, or text."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import groupby
from typing import NamedTuple

from regine.advice import GIVE_PATTERN, Note, Options, skipped_note
from regine.board import Board
from regine.errors import NotationError
from regine.reading.context import Context, Item
from regine.reading.lines import Fault, Found, Kind, Line
from regine.reading.words import are_coordinates, form_resembled
from regine.support.text import quoted

OWN_HEADING = re.compile(r"(?:soluzione|raspored|puzzle) [0-9]+$|row_0(?:,row_|$)", re.MULTILINE)
_A_SQUARE = re.compile(r"(?<![a-z0-9])[a-p][1-9][0-9]?(?![a-z0-9])")


class Reading(NamedTuple):
    entries: list[Found | Fault]  # In the order of the input.
    choices: list[Note]
    form: str | None = None  # That of most of the full boards.
    text: str = ""
    skipped: Sequence[int] = ()  # The numbers of its lines that are text, in order.
    tacit_notes: Sequence[Note] = ()  # Choices that matter only if the boards are wrong.
    base: int | None = None  # What the numbers of the last board count from, if it has any.
    stated_sizes: Collection[int] = ()

    @property
    def notes(self) -> list[Note]:
        skipped = [skipped_note(self.skipped, len(self.skipped))] if self.skipped else []
        return self.choices + skipped

    @property
    def is_at_a_loss(self) -> bool:
        """Whether the text may be in a form that has no name."""
        faults = (entry for entry in self.entries if isinstance(entry, Fault))
        needs_a_flag = any(fault.is_sure and fault.kind == "unreadable" for fault in faults)
        plausible = sum(map(_is_plausible, self.entries))
        return not needs_a_flag and 2 * plausible < max(len(self.entries), 1)

    def boards(self, options: Options) -> list[Board]:
        """The boards, for a caller that stops at the first fault and needs at least one."""
        for fault in (entry for entry in self.entries if isinstance(entry, Fault)):
            raise NotationError(fault.worded(options))
        if not self.entries:
            raise NotationError("there is no board in the input")
        return [entry.board for entry in self.entries if isinstance(entry, Found)]


def _is_plausible(entry: Found | Fault) -> bool:
    """Numbers that are no permutation may hold a serial number, or be something else."""
    if isinstance(entry, Fault):
        return entry.is_sure
    n, queens = entry.board.n, entry.board.queen_numbers
    return entry.form not in ("columns", "pairs") or len({queen % n for queen in queens}) == n


def account_for(items: list[Item], text: str, context: Context) -> Reading:
    found = (item for item in items if isinstance(item, Found))
    forms = Counter(item.form for item in found if len(item.board.queen_numbers) >= item.board.n)
    chosen = max(forms, key=forms.__getitem__, default=None)
    entries: list[Found | Fault] = []
    n = None  # The size of the last board.
    for item in items:
        if isinstance(item, Found):
            if n not in (None, item.board.n) and item.board.n not in context.stated_sizes:
                change = Note(None, "this board has another size than the last")
                context.notes.setdefault(change, item.line)
            n = item.board.n
            entries.append(item)
        elif fault := item if isinstance(item, Fault) else _fault_in(item, chosen, context):
            entries.append(fault)
    in_order = sorted(context.notes, key=context.notes.__getitem__)
    notes = [note._replace(line=context.notes[note]) for note in in_order]
    skipped = [number for number, _ in groupby(sorted(context.skipped))]
    tacit = sorted(context.tacit_notes - context.notes.keys())
    return Reading(
        entries, notes, chosen, text, skipped, tacit, context.memo.get("base"), context.stated_sizes
    )


def _fault_in(line: Line, chosen: str | None, context: Context) -> Fault | None:
    """A line that no form has read is a broken board if it has the shape of the chosen form.

    Where no form is chosen, as in a puzzle, the shape of any form will do.
    """
    if line.number in context.headings or OWN_HEADING.match(line.text):
        return None
    if chosen not in (None, "grid") and _is_a_header(line):
        context.skipped.append(line.number)
        return None
    is_strict = context.hints.is_puzzle or chosen is None
    counts_every_square = context.hints.doubted is not None and is_strict
    form = form_resembled(line.text, strictly=counts_every_square)
    cause = f"cannot tell the board from the words in {quoted(line.text)}"
    advice = GIVE_PATTERN if line.kind is Kind.PROSE and chosen is None else None
    if line.kind is not Kind.PROSE:
        is_data = not line.is_number and (len(line.words) > 2 or any(map(str.isalnum, line.text)))
        form = (form or chosen or "any") if is_data else None
        cause = f"cannot read {quoted(line.text)} as {context.hints.form or 'a board'}"
    elif context.hints.doubted:
        form = form or ("squares" if is_strict and _A_SQUARE.search(line.text) else None)
        form = "pairs" if are_coordinates(line.text) else form
    if form and (is_strict or form == chosen):
        return line.fault(cause, form=form, advice=advice)
    context.skipped.append(line.number)
    return None


def _is_a_header(line: Line) -> bool:
    """As `a | b | c | d` is. The cells of a grid's row would repeat."""
    are_letters = all(len(word) == 1 and word.isalpha() for word in line.words)
    return are_letters and len({*line.words}) == len(line.words) > 2
