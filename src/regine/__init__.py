"""List, count, complete, check and draw N-Queens boards."""

from regine.board import Board, Conflict
from regine.counting import count
from regine.drawing import PictureError, draw
from regine.errors import BoardError, CheckpointError, InputError, SizeError
from regine.listing import batches, solutions
from regine.notation.context import NotationError
from regine.solution import Solution
from regine.solving import AttackingQueensError, solve

__version__ = "0.2.0"

__all__ = [
    "AttackingQueensError",
    "Board",
    "BoardError",
    "CheckpointError",
    "Conflict",
    "InputError",
    "NotationError",
    "PictureError",
    "SizeError",
    "Solution",
    "batches",
    "count",
    "draw",
    "solutions",
    "solve",
]
