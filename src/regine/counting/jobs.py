"""From a plan and a board to the jobs that count it."""

from functools import partial

from regine.board import Board
from regine.counting.methods.choice import Device, load_plan, subtotal
from regine.counting.methods.rotation import HALF_TURN, QUARTER_TURN
from regine.counting.runs.job import Job


def job_of(plan: str, board: Board, device: Device = "cpu") -> Job:
    return Job(plan, len(load_plan(plan, board)), partial(subtotal, plan, board, device))


def jobs_of(plan: str, board: Board, device: Device = "cpu", unique: bool = True) -> list[Job]:
    """The job for the solutions and, if their classes need them, those for the two turns."""
    turns = (HALF_TURN, QUARTER_TURN) if unique and board.is_plain and board.n > 1 else ()
    return [job_of(name, board, device) for name in (plan, *turns)]
