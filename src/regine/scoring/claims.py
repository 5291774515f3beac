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

Claim: TypeAlias = Board | Fault | Literal["impossible"]

_NONE = re.compile(r"(?<![a-z])(?:impossible|no[\s*_]+solutions?|unsolvable)(?![a-z])")
_CLAUSE_END = re.compile(r"[.,;:!?\n]")
_DOUBT = re.compile(r"\b(?:not|never|neither|nor|cannot|if|whether)\b|n't\b")
_ABOVE_A_GRID = re.compile(r"`*|.*[a-pr-z]{3}.*")  # Surely no further row of it.
_CHOICE = re.compile(r"(?:\bor\b(?:\W+\w+){0,3}|/)\W*@|@[^\w.\n]*(?:or\b|/)")


def claim_in(answer: str | bytes, n: int) -> Claim:
    """Raises a NotationError if the text gives no answer, or more than one."""
    text = without_reasoning(decoded(answer).lower())
    marked = last_mark(text)
    text = without_latex(plain_text(text if marked is None else marked))
    return _last_claim(text, n) if marked is None else _marked_claim(text, n)


def _last_claim(text: str, n: int) -> Claim:
    if _NONE.fullmatch(text.strip().rpartition("\n")[2].strip(" \t*_`\"'.!#")):
        return "impossible"
    if not (entries := _closing_grid(text, n) or _entries(text, n)):
        raise NotationError("outside its reasoning, it has no board and no marked answer")
    return _as_claim(entries[-1])


def _marked_claim(text: str, n: int) -> Claim:
    """The answer comes first. Remarks may follow it, but no rival."""
    if _CHOICE.search(_NONE.sub("@", text.replace("@", " "))):
        raise NotationError("the answer offers 'impossible' as one of several choices")
    is_alone = text.strip("`\n ").count("\n") < n
    entries = (is_alone and _closing_grid(text, n)) or _entries(text, n)
    whole = [x for x in entries if is_full(x) or (isinstance(x, Fault) and x.kind != "unreadable")]
    if (phrase := _assertion_in(text)) and (not whole or _opens(text, phrase)):
        return "impossible"
    if not entries:
        raise NotationError("the marked answer has no board, and does not say 'impossible'")
    claim = _as_claim((whole or entries)[0])
    rivals = {x.board for x in whole if isinstance(x, Found) and _fills_the_columns(x.board)}
    if len(rivals | {claim} if isinstance(claim, Board) else rivals) > 1:
        raise NotationError("the marked answer has several different boards")
    return claim


def _assertion_in(text: str) -> re.Match[str] | None:
    """The first phrase which says that there is no solution, and is neither denied nor asked."""
    for phrase in _NONE.finditer(text):
        clause = _CLAUSE_END.split(text[max(phrase.start() - 200, 0) : phrase.start()])[-1]
        end = re.search(r"[.!?\n]", text[phrase.end() : phrase.end() + 200])
        if not _DOUBT.search(clause) and not (end and end[0] == "?"):
            return phrase
    return None


def _opens(text: str, phrase: re.Match[str]) -> bool:
    """Whether the phrase comes first, or ends a first sentence that has no numbers."""
    before, after = text[: phrase.start()], text[phrase.end() :].lstrip("*_ ")
    is_first_sentence = not re.search(r"[0-9.\n]", before.strip()) and after[:1] in (".", "!", "\n")
    return is_first_sentence or not any(map(str.isalnum, before))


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
    entries = Sorting(reading, text.split("\n"), 1, 0, None).entries if n == 1 else reading.entries
    return [entry for entry in entries if not _is_a_mention(entry)] or entries


def _is_a_mention(entry: Entry) -> bool:
    is_partial = isinstance(entry, Found) and not is_full(entry)
    return (is_partial and entry.form in ("pairs", "squares")) or getattr(
        entry, "may_be_blocked", False
    )


def _fills_the_columns(board: Board) -> bool:
    return len({queen % board.n for queen in board.queen_numbers}) == board.n


def _as_claim(entry: Entry) -> Board | Fault:
    return entry.board if isinstance(entry, Found) else entry
