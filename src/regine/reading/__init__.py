"""Boards from text.

`scanning` cuts the text into lines, `linking` ties them to their neighbours, and each of the
`forms` reads those that it knows. `doubts` refuses queens that may be blocked squares, and
`leftovers` tells the remaining text from the faults. Where boards are few, `patterns` has a turn.
"""

import logging
import re
from dataclasses import replace
from operator import length_hint

from regine.advice import KEYWORDS, Note, override
from regine.board import Board
from regine.hints import Axes, Base, Hints, Star
from regine.reading import patterns
from regine.reading.context import Context, Votes
from regine.reading.decoding import plain_text
from regine.reading.doubts import with_doubts
from regine.reading.forms import FORMS
from regine.reading.forms.grid import read_listing
from regine.reading.leftovers import OWN_HEADING, Reading, account_for
from regine.reading.lines import Fault, Found
from regine.reading.linking import linked
from regine.reading.scanning import lines_of, scan
from regine.reading.words import BLOCKED_KEYS, is_permutation

__all__ = ["Fault", "Found", "Hints", "Reading", "boards_in", "read", "read_all", "read_plain"]

_BLOCKED_FIELD = re.compile(rf"""(?:{"|".join(sorted(BLOCKED_KEYS))})["']? ?[:=]""")


def read(
    text: str | bytes,
    *,
    form: str | None = None,
    size: int | None = None,
    base: Base | None = None,
    star: Star | None = None,
    axes: Axes | None = None,
    queen_mark: str | None = None,
    pattern: str | None = None,
) -> list[Board]:
    """Every board in a text: grids, lists of columns, pairs, algebraic squares, FEN or records.

    The keywords settle what the text leaves open. Without them the reader chooses, and logs its
    choices to the `regine` logger at level INFO. A fault, or a text with no board, is a BoardError.
    So is a partial board beside other text, unless its queens have a key or are drawn as Q.

    >>> [board.queens for board in read("1 3 0 2 \\n b4 c1", size=4)]
    [((0, 1), (1, 3), (2, 0), (3, 2)), ((0, 1), (3, 2))]
    """
    return boards_in(
        text, Hints(size, base, star, axes, queen_mark, form, pattern, doubted="partial")
    )


def boards_in(text: str | bytes, hints: Hints) -> list[Board]:
    """For a caller in Python, who hears of the choices through the logger."""
    reading = read_all(text, hints)
    for note in reading.notes:
        logging.getLogger("regine").info("%s", note.worded(KEYWORDS))
    return reading.boards(KEYWORDS)


def read_all(text: str | bytes, hints: Hints | None = None) -> Reading:
    """The boards and the faults in a text. It raises only if that is no text, or past a limit."""
    return read_plain(plain_text(text), hints or Hints())


def read_plain(text: str, hints: Hints) -> Reading:
    """`read_all` for a text that has been through `plain_text`."""
    if hints.pattern is not None:
        return _read(text, hints, patterns.matching(text, hints.pattern, hints.size))
    if (hints.size == 0 and not text.strip()) or text == "soluzione 1\n\n":
        return Reading([Found(1, Board(0))], [])
    if hints.form is hints.queen_mark is None and (listed := read_listing(text, hints.size)):
        return Reading(listed, [], "grid")
    if hints.is_puzzle and (digits := text.strip()).isdecimal():
        text = text if len(digits) > 3 and is_permutation(digits) else f"n = {digits}"
    reading = _read(text, hints)
    if hints.is_puzzle or not reading.is_at_a_loss:
        return reading
    if _BLOCKED_FIELD.search(text):
        return reading  # A pattern knows only queens.
    if not (matches := patterns.infer(text, hints.size)):
        return reading
    if hints.doubted == "all" and ("{row}" in matches.pattern or "{any}" in matches.pattern):
        return reading  # Those are squares among words, and no list of columns.
    found = {entry.line for entry in reading.entries if isinstance(entry, Found)}
    if found <= matches.lines and hints.form in (None, None if found else matches.form):
        note = Note(None, f"read the numbers as {matches.pattern!r}", override("pattern"))
        other = _read(text, hints, matches)
        return other._replace(choices=[note, *other.choices]) if other.form else reading
    return reading


def _read(text: str, hints: Hints, matches: patterns.Matches | None = None) -> Reading:
    """If later lines have outvoted a choice that was made for earlier ones, it reads again."""
    hints = replace(hints, form=matches.form, axes=hints.axes or "row-column") if matches else hints
    votes = Votes()
    while True:
        context = Context(hints, FORMS, hints.size, votes)
        # An iterator lets go of its list at the end, and that may hold millions of lines.
        lines = iter(lines_of(matches, text) if matches else linked(scan(text, context), context))
        context.is_one_line = length_hint(lines) == 1 + bool(OWN_HEADING.match(text))
        reading = account_for(with_doubts(context.read(lines), text, context), text, context)
        if not votes.is_open or len(votes.answers) == len(votes.tallies):
            return _blaming_the_encoding(reading, text) if "\ufffd" in text else reading
        votes.is_open = False


def _blaming_the_encoding(reading: Reading, text: str) -> Reading:
    """Whatever seems wrong with a line that could not be decoded, that is the cause."""
    lost = {number for number, line in enumerate(text.split("\n"), 1) if "\ufffd" in line}
    cause = "the line is not UTF-8: save the text as UTF-8"
    for place, entry in enumerate(reading.entries):
        if isinstance(entry, Fault) and entry.line in lost:
            reading.entries[place] = Fault(entry.line, cause, "unreadable")
    return reading
