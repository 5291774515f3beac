"""What a free text gives as its answer: a board, a broken board, or that there is none."""

import re
from typing import Literal, TypeAlias

from regine.board import Board
from regine.checking.sorting import Sorting
from regine.checking.verdict import check
from regine.errors import NotationError
from regine.reading import Fault, Found, Hints, read_all
from regine.reading.decoding import plain_text

Claim: TypeAlias = Board | Fault | Literal["impossible"]

_MARKER = re.compile(r"(?<![a-z])(?<!checking the )answer[*_ ]{0,4}:(?:\*\*|__)?")  # Maybe bold.
_ABOVE_A_GRID = re.compile(r"`*|.*[a-pr-z]{3}.*")  # Surely no further row of it.
_IMPOSSIBLE = re.compile(r"(?<![a-z])impossible(?![a-z])")
_CHOICE = re.compile(r"\bor[\s*_]+impossible|impossible[\s*_]+or\b")
_NO_CONCLUSION = re.compile(  # A denial, a doubt, or a remark on one step of a search.
    r"(?:not|n't|whether\b[^.\n]{0,40})[\s*_]+impossible"
    r"|impossible[\s*_]*(?:for me|to (?:determine|tell|say|know)|, so (?!there|no |the answer))"
)
_VERIFICATION = re.compile(  # A line whose numbers only check the answer.
    r"(?m)^[\W_]*(?:check:|sums|differences|(?:anti-?)?diagonals|r ?[-+] ?c\b).*"
)
_OPENING_SENTENCE = re.compile(r"[^\d.]*impossible[*_ ]*[.!]")


def claim_in(answer: str | bytes, puzzle: Board) -> Claim:
    """Raises a NotationError if the text gives no answer, or more than one."""
    *before, text = _MARKER.split(plain_text(answer))
    if board := _closing_grid(text, puzzle.n, must_be_alone=bool(before)):
        return board
    return _marked_claim(text, puzzle) if before else _last_claim(text, puzzle)


def _closing_grid(text: str, n: int, must_be_alone: bool) -> Board | None:
    """A short cut for a text that ends in a plain grid, which takes the reader a millisecond."""
    lines = text.strip("`\n ").split("\n")
    above, rows = lines[:-n], [line.replace(" ", "") for line in lines[-n:]]
    if above and (must_be_alone or not _ABOVE_A_GRID.fullmatch(above[-1])):
        return None
    if len(rows) != n or any(len(row) != n or row.strip(".") != "q" for row in rows):
        return None
    return Board.from_numbers(n, (number * n + row.index("q") for number, row in enumerate(rows)))


def _marked_claim(text: str, puzzle: Board) -> Claim:
    """After `Answer:`, the answer comes first. Remarks may follow it, but no rival."""
    if _CHOICE.search(text):
        raise NotationError("both 'impossible' and another answer follow 'Answer:'")
    word = _impossible_in(text)
    if word and not re.sub(r"\\[a-z]+|[\W_]", "", text[: word.start()]):
        return "impossible"
    entries = _entries(text, puzzle)
    full = {x.board for x in entries if isinstance(x, Found) and _fills_the_columns(x.board)}
    solves = any(check(board, puzzle=puzzle) for board in full)
    if word and not solves and _OPENING_SENTENCE.match(text):
        return "impossible"
    if len(full) > 1:
        raise NotationError("several different boards follow 'Answer:'")
    if word and not solves:
        if any(not _is_a_mention(entry, puzzle) for entry in entries):
            raise NotationError("both a board and 'impossible' follow 'Answer:'")
        return "impossible"
    if not entries:
        raise NotationError("neither a board nor 'impossible' follows 'Answer:'")
    first = _as_claim(entries[0])
    if isinstance(first, Fault):  # A remark may repeat the board in the other base.
        return _alone(text.split("(")[0], puzzle) or first
    return full.pop() if full and len(first.queen_numbers) < puzzle.n else first


def _last_claim(text: str, puzzle: Board) -> Claim:
    """A last board that fails may be an attempt, which `impossible` then concludes."""
    entries = _entries(text, puzzle)
    if _impossible_in(text) and all(_is_a_mention(entry, puzzle) for entry in entries):
        return "impossible"
    if not entries:
        raise NotationError("the answer has neither a board nor the word 'impossible'")
    claim, rest = _as_claim(entries[-1]), text.split("\n", entries[-1].line - 1)[-1]
    if isinstance(claim, Fault):
        claim = _alone(rest, puzzle) or claim
    is_solution = isinstance(claim, Board) and check(claim, puzzle=puzzle)
    return "impossible" if not is_solution and _impossible_in(rest) else claim


def _impossible_in(text: str) -> re.Match[str] | None:
    return _IMPOSSIBLE.search(_NO_CONCLUSION.sub(lambda words: " " * len(words[0]), text))


def _alone(text: str, puzzle: Board) -> Board | None:
    """The one full board of a piece of text. In the whole, other lists would decide its base."""
    match [_as_claim(entry) for entry in _entries(text, puzzle)]:
        case [Board() as board] if _fills_the_columns(board):
            return board
    return None


def _entries(text: str, puzzle: Board) -> list[Found | Fault]:
    """The boards and the broken boards. Mere mentions count only if there is nothing else."""
    reading = read_all(_VERIFICATION.sub("", text), Hints(puzzle.n))
    entries = (
        Sorting(reading, reading.text.split("\n"), 1, 0, None).entries
        if puzzle.n == 1
        else reading.entries
    )
    return [entry for entry in entries if not _is_a_mention(entry, puzzle)] or entries


def _is_a_mention(entry: Found | Fault, puzzle: Board) -> bool:
    """Whether it repeats the puzzle, or names a few squares."""
    if isinstance(entry, Fault):
        return entry.may_be_blocked
    is_partial = len(entry.board.queen_numbers) < puzzle.n
    return is_partial and (entry.form in ("pairs", "squares") or entry.board == puzzle)


def _fills_the_columns(board: Board) -> bool:
    return len({queen % board.n for queen in board.queen_numbers}) == board.n


def _as_claim(entry: Found | Fault) -> Board | Fault:
    return entry.board if isinstance(entry, Found) else entry
