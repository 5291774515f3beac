"""The table of plans, and the jobs that count a board by one of them."""

from collections.abc import Callable
from functools import lru_cache, partial
from importlib import import_module
from typing import Any, Literal, NamedTuple, TypeAlias, get_args

from regine.board import LARGEST_BOARD, Board
from regine.counting.methods.colours.units import LARGEST_SPLIT, ColoursPlan
from regine.counting.methods.completion import completion_units
from regine.counting.methods.join.units import LARGEST_JOINED, JoinPlan
from regine.counting.methods.rotation import turn_units
from regine.counting.methods.small_boards import LARGEST_WHOLE
from regine.counting.plan import Stop, Units
from regine.counting.runs.job import Job, this_cpu
from regine.errors import InputError
from regine.rules.symmetry import LARGEST_SYMMETRIC, Symmetry

Method: TypeAlias = Literal["colours", "join", "search"]
Device: TypeAlias = Literal["cpu", "gpu"]
METHODS: tuple[Method, ...] = get_args(Method)
DEVICES: tuple[Device, ...] = get_args(Device)


class Plan(NamedTuple):
    """A way to cut a count into numbered units, whose subtotals add up to it.

    Its name fixes what each unit's subtotal is, for ever. Other units need another name.
    """

    method: Method | None  # The one that asks for this plan.
    largest: int
    units: Callable[[Board], Units[Any]]
    cpu: str  # The module of `methods` whose `count_unit` counts a unit on this device.
    gpu: str | None = None
    symmetry: Symmetry | None = None  # If it counts only the solutions that have one.


PLANS = {
    "whole-1": Plan(None, LARGEST_WHOLE, lambda board: [None], "small_boards"),
    "join-1": Plan("join", LARGEST_JOINED, JoinPlan, "join.tiles"),
    "completion-1": Plan("search", LARGEST_BOARD, completion_units, "completion"),
    "colours-1": Plan(
        "colours", LARGEST_SPLIT, ColoursPlan, "colours.cpu.bands", gpu="colours.gpu.cards"
    ),
    "half-turn-1": Plan(
        None, LARGEST_SYMMETRIC, partial(turn_units, 2), "rotation", symmetry="half-turn"
    ),
    "quarter-turn-1": Plan(
        None, LARGEST_SYMMETRIC, partial(turn_units, 1), "rotation", symmetry="quarter-turn"
    ),
}


def job_of(name: str, board: Board, device: Device = "cpu") -> Job:
    hardware = partial(_cards, board.n) if device == "gpu" and PLANS[name].gpu else this_cpu
    return Job(name, len(_units(name, board)), partial(subtotal, name, board, device), hardware)


def jobs_of(name: str, board: Board, device: Device = "cpu") -> list[Job]:
    """The job for the solutions, and then those for the two turns if the board has any."""
    turns = [turn for turn, plan in PLANS.items() if plan.symmetry and 1 < board.n <= plan.largest]
    return [job_of(each, board, device) for each in (name, *turns)]


def subtotal(name: str, board: Board, device: Device, unit: int, stop: Stop) -> int:
    """The one function that workers run. It imports a counter, since most bring Numba or CuPy."""
    if name not in PLANS:
        raise InputError(f"this version of regine does not know the plan {name!r}: upgrade it")
    module = getattr(PLANS[name], device) or PLANS[name].cpu
    count_unit = import_module(f"regine.counting.methods.{module}").count_unit
    return int(count_unit(board, _units(name, board)[unit], stop))


@lru_cache(maxsize=4)
def _units(name: str, board: Board) -> Units[Any]:
    return PLANS[name].units(board)


def _cards(n: int) -> str:
    from regine.counting.methods.colours.gpu.cards import cards_for

    return cards_for(n).names
