"""List, count, complete, check and draw N-Queens boards."""

from importlib import import_module
from typing import TYPE_CHECKING

from regine.board import Board
from regine.checking.verdict import Verdict, check
from regine.counting import count
from regine.errors import (
    AttackingQueensError,
    BoardError,
    CheckpointError,
    ClusterError,
    DeviceError,
    InputError,
    KernelError,
    NotationError,
    PictureError,
    SizeError,
)
from regine.listing import batches, solutions
from regine.rules.attacks import Conflict
from regine.solution import Solution
from regine.solving import solve

# Most commands start quicker without the modules behind these names.
_ON_FIRST_USE = {
    "Grade": "grading",
    "Marks": "checking.marks",
    "Score": "scoring",
    "difficulty": "solving.guesses",
    "draw": "drawing",
    "grade": "grading",
    "mark": "checking.marker",
    "nth": "ranking",
    "puzzles": "solving.puzzles",
    "read": "reading",
    "sample": "ranking",
    "score": "scoring",
    "square_counts": "counting.squares",
}

if TYPE_CHECKING:
    from regine.checking.marker import mark
    from regine.checking.marks import Marks
    from regine.counting.squares import square_counts
    from regine.drawing import draw
    from regine.grading import Grade, grade
    from regine.ranking import nth, sample
    from regine.reading import read
    from regine.scoring import Score, score
    from regine.solving.guesses import difficulty
    from regine.solving.puzzles import puzzles
else:

    def __getattr__(name: str) -> object:
        if name not in _ON_FIRST_USE:
            raise AttributeError(f"module 'regine' has no attribute {name!r}")
        return getattr(import_module(f"regine.{_ON_FIRST_USE[name]}"), name)

    def __dir__() -> list[str]:
        return [*globals(), *_ON_FIRST_USE]


__version__ = "0.4.0"

__all__ = [
    "AttackingQueensError",
    "Board",
    "BoardError",
    "CheckpointError",
    "ClusterError",
    "Conflict",
    "DeviceError",
    "Grade",
    "InputError",
    "KernelError",
    "Marks",
    "NotationError",
    "PictureError",
    "Score",
    "SizeError",
    "Solution",
    "Verdict",
    "batches",
    "check",
    "count",
    "difficulty",
    "draw",
    "grade",
    "mark",
    "nth",
    "puzzles",
    "read",
    "sample",
    "score",
    "solutions",
    "solve",
    "square_counts",
]
