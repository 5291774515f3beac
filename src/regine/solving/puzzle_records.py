"""A puzzle as one line of a set."""

import json
from hashlib import sha256

from regine.board import Board
from regine.solving.guesses import difficulty
from regine.solving.puzzles import completion


def puzzle_record(puzzle: Board) -> str:
    # The id depends on the board alone, so sets can be joined, and it gives nothing away.
    # Its letter keeps a spreadsheet from taking it for a number or a date.
    digest = sha256(json.dumps(puzzle.queens).encode()).hexdigest()
    return json.dumps(
        {
            "id": f"n{puzzle.n}-{digest[:12]}",
            "n": puzzle.n,
            "queens": puzzle.queens,
            "solution": completion(puzzle),
            "difficulty": difficulty(puzzle),
        }
    )
