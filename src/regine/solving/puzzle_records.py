"""A puzzle as one line of a set."""

import json
from hashlib import sha256
from typing import Any

from regine.board import Board
from regine.errors import BoardError
from regine.solving.guesses import difficulty
from regine.solving.puzzles import completion

# A reply that only repeats this text offers "impossible" as a choice, so it earns nothing.
_PROMPT = """\
Complete this {n}x{n} board so that it holds {n} queens, of which no two share a row, a column or \
a diagonal. Q is a queen that must stay where it is, and . is an empty square.

{grid}

Rows and columns count from 0 at the top left. As (row, column), the given queens are at \
{squares}. The board may or may not have a completion.

End your reply with one line that starts with "Answer:". After that, write either the column of \
each row's queen from top to bottom, as a list of {n} numbers in square brackets, or the word \
impossible if there is no completion."""


def puzzle_record(puzzle: Board, with_prompt: bool = False) -> str:
    # The id depends on the board alone, so sets can be joined, and it gives nothing away.
    # Its letter keeps a spreadsheet from taking it for a number or a date.
    digest = sha256(json.dumps(puzzle.queens).encode()).hexdigest()
    record = {
        "id": f"n{puzzle.n}-{digest[:12]}",
        "n": puzzle.n,
        "queens": puzzle.queens,
        "solution": completion(puzzle),
        "difficulty": difficulty(puzzle),
    }
    return json.dumps(record | {"prompt": _prompt(puzzle)} if with_prompt else record)


def board_of_record(record: Any) -> Board:
    for key in "n", "queens":
        if key not in record:
            raise BoardError(f"there is no {key!r} in the puzzle's record")
    blocked = record.get("blocked")
    has_none = blocked is None or isinstance(blocked, float)  # pandas fills a gap with NaN.
    return Board(record["n"], record["queens"], () if has_none else blocked)


def _prompt(puzzle: Board) -> str:
    squares = ", ".join(map(str, puzzle.queens)) or "none"
    return _PROMPT.format(n=puzzle.n, grid=puzzle, squares=squares)
