"""From a plan and a board to the jobs that count it."""

from collections.abc import Callable
from functools import partial

from regine.board import Board
from regine.counting.methods.choice import Device, load_plan, subtotal
from regine.counting.methods.colours.units import ColoursPlan
from regine.counting.methods.rotation import HALF_TURN, QUARTER_TURN
from regine.counting.runs.job import Job, this_cpu
from regine.rules.symmetry import LARGEST_SYMMETRIC


def job_of(plan: str, board: Board, device: Device = "cpu") -> Job:
    work = partial(subtotal, plan, board, device)
    is_on_cards = device == "gpu" and plan == ColoursPlan.name
    hardware: Callable[[], str] = partial(_cards, board.n) if is_on_cards else this_cpu
    return Job(plan, len(load_plan(plan, board)), work, hardware)


def jobs_of(plan: str, board: Board, device: Device = "cpu", unique: bool = True) -> list[Job]:
    """The job for the solutions and, with `unique`, those for the two turns."""
    turns = (HALF_TURN, QUARTER_TURN) if unique and 1 < board.n <= LARGEST_SYMMETRIC else ()
    return [job_of(name, board, device) for name in (plan, *turns)]


def _cards(n: int) -> str:
    from regine.counting.methods.colours.gpu.cards import cards_for

    return ", ".join(card.name for card in cards_for(n).cards)
