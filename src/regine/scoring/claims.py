"""What a text gives as its answer: a board, a broken board, or that there is none."""

import re
from typing import Literal, TypeAlias

from regine.board import Board
from regine.checking.sorting import Entry, Sorting, is_full
from regine.errors import NotationError
from regine.reading import Fault, Found, Hints, read_plain
from regine.reading.decoding import decoded, plain_text
from regine.scoring.final_answer import last_mark, without_reasoning
from regine.scoring.latex import without_latex
from regine.scoring.phrases import is_only_a_phrase, phrases_in

Claim: TypeAlias = Board | Fault | Literal["impossible"]

_ABOVE_A_GRID = re.compile(r"`*|.*[a-pr-z]{3}.*")  # A word without q is no further row of it.


def claim_in(answer: str | bytes, n: int) -> Claim:
    """Raises a NotationError if the text gives no answer, or more than one."""
    # Only the marks need small letters, and bytes get them many times faster.
    data = decoded(answer).encode(errors="replace").lower()
    text = without_reasoning(data.decode())
    marked = last_mark(text)
    text = without_latex(plain_text(text if marked is None else marked))
    return _last_claim(text, n) if marked is None else _marked_claim(text, n)


def _last_claim(text: str, n: int) -> Claim:
    if is_only_a_phrase(text.strip().rpartition("\n")[2]):
        return "impossible"
    if not (entries := _closing_grid(text, n) or _entries(text, n)):
        raise NotationError("outside its reasoning, it has no board and no marked answer")
    return _as_claim(entries[-1])


def _marked_claim(text: str, n: int) -> Claim:
    """The answer comes first. Remarks may follow it, but no rival."""
    phrases = list(phrases_in(text))
    if phrases and phrases[0].is_a_choice:
        raise NotationError("the answer offers 'impossible' as one of several choices")
    is_one_grid = text.strip("`\n ").count("\n") < n
    entries = (is_one_grid and _closing_grid(text, n)) or _entries(text, n)
    # Others may be the puzzle again, or words that the reader could make nothing of.
    attempts = [
        x for x in entries if is_full(x) or (isinstance(x, Fault) and x.kind != "unreadable")
    ]
    if any(x.is_asserted and (x.opens_the_answer or not attempts) for x in phrases):
        return "impossible"
    if not entries:
        raise NotationError("the marked answer has no board, and does not say 'impossible'")
    claim = _as_claim((attempts or entries)[0])
    in_order = Board(n, enumerate(range(n)))  # A remark lists these to show that all are used.
    boards = [claim, *(x.board for x in attempts if isinstance(x, Found) and x.board != in_order)]
    if len({board for board in boards if isinstance(board, Board)}) > 1:
        raise NotationError("the marked answer has several different boards")
    return claim


def _closing_grid(text: str, n: int) -> list[Entry]:
    """A short cut for a text that ends in a plain grid, which takes the reader a millisecond."""
    lines = ["", *text.strip("`\n ").split("\n")]
    rows = [line.replace(" ", "") for line in lines[-n:]]
    is_plain = {*"".join(rows)} in ({*"q."}, {*"q_"})
    is_grid = len(lines) > n and all(len(row) == n and row.count("q") == 1 for row in rows)
    if not (is_plain and is_grid and _ABOVE_A_GRID.fullmatch(lines[-n - 1])):
        return []
    return [Found(1, Board.from_numbers(n, (i * n + row.index("q") for i, row in enumerate(rows))))]


def _entries(text: str, n: int) -> list[Entry]:
    """The boards and the broken boards. Mentions of a few squares count only if they are all."""
    reading = read_plain(text, Hints(n, has_one_base=False))
    entries = reading.entries
    if n == 1:  # Such a board looks like any number, which the marker knows how to sort out.
        entries = Sorting(reading, text.split("\n"), n, prompt_lines=0, model=None).entries
    return [entry for entry in entries if not _is_a_mention(entry)] or entries


def _is_a_mention(entry: Entry) -> bool:
    is_partial = isinstance(entry, Found) and not is_full(entry)
    return (is_partial and entry.form in ("pairs", "squares")) or getattr(
        entry, "may_be_blocked", False
    )


def _as_claim(entry: Entry) -> Board | Fault:
    return entry.board if isinstance(entry, Found) else entry
