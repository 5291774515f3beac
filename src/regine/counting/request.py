"""What a count is asked to do, from the library and from the command alike."""

import os
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

from regine.board import Board, Puzzle, as_board, require_symmetric
from regine.counting.methods.choice import DEVICES, METHODS, Device, Method, best_plan
from regine.counting.methods.colours.units import LARGEST_SPLIT
from regine.counting.methods.join.units import LARGEST_JOINED
from regine.counting.methods.rotation import TURN_PLANS
from regine.counting.runs.shards import WHOLE, Shard
from regine.errors import InputError, SizeError
from regine.rules.symmetry import Symmetry, require_symmetry
from regine.support.arguments import as_size

FileName: TypeAlias = str | os.PathLike[str]

LARGEST_COUNTED = 10_000
MOST_FREE_ROWS = 64


@dataclass(frozen=True)
class Request:
    """A board that is `countable`, with options that suit it and each other."""

    board: Board
    unique: bool = False
    method: Method | None = None
    device: Device = "cpu"
    threads: int | None = None
    checkpoint: FileName | None = None
    shard: Shard = WHOLE
    symmetry: Symmetry | None = None

    def __post_init__(self) -> None:
        if self.method not in (None, *METHODS):
            raise InputError(f"the method must be one of {', '.join(METHODS)}, not {self.method!r}")
        if self.device not in DEVICES:
            raise InputError(f"the device must be {' or '.join(DEVICES)}, not {self.device!r}")
        if self.symmetry is not None:
            require_symmetry(self.symmetry, self.board.n, self.unique)
            if self.method is not None or self.device == "gpu":
                raise InputError("symmetry has a search of its own, without a method or a GPU")
        if self.unique:
            require_symmetric(self.board)
        if self.device == "gpu":
            if self.method not in (None, "colours"):
                advice = "leave the method out, or count on the CPU"
                raise InputError(f"a GPU has only the method colours, not {self.method}: {advice}")
            as_size(self.board.n, LARGEST_SPLIT, "counting on a GPU")
        elif self.method in ("colours", "join"):
            largest = LARGEST_SPLIT if self.method == "colours" else LARGEST_JOINED
            as_size(self.board.n, largest, f"the method {self.method}")

    @cached_property
    def plan(self) -> str:
        """The plan that a new count takes. An existing checkpoint keeps its own."""
        return best_plan(self.board, "colours" if self.device == "gpu" else self.method)

    @property
    def turn_plan(self) -> str | None:
        """The plan for symmetric solutions. Below size 2, every solution is symmetric."""
        return TURN_PLANS[self.symmetry] if self.symmetry and self.board.n > 1 else None


def countable(puzzle: Puzzle) -> Board:
    """The puzzle's board, if it is within the limits of counting."""
    if not isinstance(puzzle, Board) or puzzle.is_plain:
        return as_board(puzzle, LARGEST_JOINED, "counting")
    board = as_board(puzzle, LARGEST_COUNTED, "counting completions")
    if board.n - len({row for row, _ in board.queens}) > MOST_FREE_ROWS:
        raise SizeError(f"too many rows without a queen: the most for counting is {MOST_FREE_ROWS}")
    return board
