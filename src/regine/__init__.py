"""List, count, complete, check and draw N-Queens boards."""

from regine.board import Board, Conflict
from regine.counting import count
from regine.drawing import draw
from regine.errors import (
    AttackingQueensError,
    BoardError,
    CheckpointError,
    InputError,
    KernelError,
    NotationError,
    PictureError,
    SizeError,
)
from regine.listing import batches, solutions
from regine.solution import Solution
from regine.solving import solve

__version__ = "0.2.0"

__all__ = [
    "AttackingQueensError",
    "Board",
    "BoardError",
    "CheckpointError",
    "Conflict",
    "InputError",
    "KernelError",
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
