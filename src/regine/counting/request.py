"""What a count is asked to do, from the library and from the command alike."""

import os
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

from regine.board import Board, Puzzle, as_board, require_symmetric
from regine.counting.choice import best_plan
from regine.counting.jobs import DEVICES, METHODS, PLANS, Device, Method, job_of, jobs_of
from regine.counting.methods.join.units import LARGEST_JOINED
from regine.counting.runs.job import Job
from regine.counting.runs.shards import WHOLE, Shard
from regine.errors import InputError, SizeError
from regine.rules.symmetry import Symmetry, require_symmetry
from regine.support.arguments import as_size, as_thread_count

FileName: TypeAlias = str | os.PathLike[str]

LARGEST_COUNTED = 10_000
MOST_FREE_ROWS = 64
LARGEST_BRIEF = 19  # Such a board is counted in two seconds, or less.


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
        if self.device == "gpu" and not PLANS[self.plan].gpu:
            advice = "leave the method out, or count on the CPU"
            raise InputError(f"a GPU has only the method colours, not {self.method}: {advice}")
        if self.method or self.device == "gpu":
            purpose = "counting on a GPU" if self.device == "gpu" else f"the method {self.method}"
            as_size(self.board.n, PLANS[self.plan].largest, purpose)

    @cached_property
    def plan(self) -> str:
        """The plan that a new count takes. An existing checkpoint keeps its own."""
        return best_plan(self.board, self.method or ("colours" if self.device == "gpu" else None))

    def jobs(self, plan: str) -> list[Job]:
        """Those that the answer needs, if this plan counts the solutions."""
        if not self.unique and not self.symmetry:
            return [job_of(plan, self.board, self.device)]
        main, *turns = jobs_of(plan, self.board, self.device)
        if self.symmetry and turns:  # Below size 2 there are none, and every solution is symmetric.
            return [job for job in turns if PLANS[job.plan].symmetry == self.symmetry]
        return [main, *turns]

    def local_threads(self) -> int:
        """For a GPU this opens the cards, so a count that cannot have them is refused at once."""
        threads = as_thread_count(self.threads, is_brief=self.board.n <= LARGEST_BRIEF)
        if self.device == "cpu":
            return threads
        from regine.counting.methods.colours.gpu.cards import STREAMS_A_CARD, cards_for

        cards = len(cards_for(self.board.n).cards)
        return STREAMS_A_CARD * cards if self.threads is None else max(threads, cards)


def countable(puzzle: Puzzle) -> Board:
    """The puzzle's board, if it is within the limits of counting."""
    if not isinstance(puzzle, Board) or puzzle.is_plain:
        return as_board(puzzle, LARGEST_JOINED, "counting")
    board = as_board(puzzle, LARGEST_COUNTED, "counting completions")
    if board.n - len({row for row, _ in board.queens}) > MOST_FREE_ROWS:
        raise SizeError(f"too many rows without a queen: the most for counting is {MOST_FREE_ROWS}")
    return board
