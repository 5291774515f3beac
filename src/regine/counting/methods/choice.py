"""Which plan suits a board, and which function counts that plan's units on a device."""

from collections.abc import Callable
from functools import lru_cache, partial
from math import log2
from typing import Any, Literal, TypeAlias, get_args

from regine.board import Board
from regine.counting.methods.colours.plain import count_by_colours
from regine.counting.methods.colours.units import LARGEST_SPLIT, Block, ColoursPlan, Necklaces
from regine.counting.methods.completion import CompletionPlan
from regine.counting.methods.join.units import JoinPlan
from regine.counting.methods.rotation import (
    HALF_TURN,
    QUARTER_TURN,
    RotationPlan,
    count_unchanged,
    plain_count_unchanged,
)
from regine.counting.methods.small_boards import LARGEST_WHOLE, WholePlan
from regine.counting.plan import Plan, Stop, UnitCounter, total
from regine.errors import InputError
from regine.rules.backtracking import LARGEST_PLAIN, plain_count
from regine.rules.open_squares import open_squares

Method: TypeAlias = Literal["colours", "join", "search"]
Device: TypeAlias = Literal["cpu", "gpu"]
METHODS: tuple[Method, ...] = get_args(Method)
DEVICES: tuple[Device, ...] = get_args(Device)

SMALLEST_SPLIT = 19  # On a smaller plain board, the join is quicker.

# Each of these adds up to the number of solutions.
TOTAL_PLANS: dict[str, Callable[[Board], Plan[Any]]] = {
    plan.name: plan for plan in (WholePlan, ColoursPlan, JoinPlan, CompletionPlan)
}
PLANS = TOTAL_PLANS | {
    HALF_TURN: partial(RotationPlan, name=HALF_TURN),
    QUARTER_TURN: partial(RotationPlan, name=QUARTER_TURN),
}
_PLAN_OF = {"colours": ColoursPlan.name, "join": JoinPlan.name, "search": CompletionPlan.name}


def method_of(plan: str) -> Method:
    """The method behind one of the TOTAL_PLANS."""
    return next((method for method in METHODS if _PLAN_OF[method] == plan), "search")


def best_plan(board: Board, method: Method | None = None) -> str:
    """The name of the quickest plan for the number of solutions, by one method or by any."""
    has_no_halves = method == "join" and board.n < 2
    if has_no_halves or (method is None and board.n <= LARGEST_WHOLE):
        return WholePlan.name
    return _PLAN_OF[method or _quickest_method(board)]


def _quickest_method(board: Board) -> Method:
    if board.is_plain:
        return "colours" if board.n >= SMALLEST_SPLIT else "join"
    if board.n > LARGEST_SPLIT:
        return "search"
    costs = _costs(board)
    quickest = min(costs, key=costs.__getitem__)
    if quickest == "search":
        return quickest
    from regine.solving.completions import is_impossible

    return "search" if is_impossible(board) else quickest


def _costs(board: Board) -> dict[Method, float]:
    """A rough log2 of each method's time, fitted to random boards of sizes 16 to 32.

    The search pays for each solution. The others pay less for one, but also for each row set, even
    an empty one: the join for those of all the rows, the colour split for those of the free rows.
    """
    rows = open_squares(board).values()
    cost_of_clashes = len(rows) * (1.44 + 1.36 * len(rows) / board.n)
    solutions = sum(log2(max(len(columns), 1)) for columns in rows) - cost_of_clashes
    return {
        "search": solutions,
        "join": max(solutions - 3, (board.n - 6) ** 2 / 12),
        "colours": max(solutions - 4, 1.5 * len(rows) - 6.5),
    }


@lru_cache(maxsize=4)
def load_plan(name: str, board: Board) -> Plan[Any]:
    if name not in PLANS:
        raise InputError(f"this version of regine does not know the plan {name!r}: upgrade it")
    return PLANS[name](board)


def subtotal(name: str, board: Board, device: Device, unit: int, stop: Stop) -> int:
    """The one function that workers run."""
    plan = load_plan(name, board)
    return unit_counter(name, board, device)(plan[unit], stop)


def unit_counter(plan: str, board: Board, device: Device) -> UnitCounter[Any]:
    """Each counter is imported only when it is chosen, since most bring in Numba or CuPy."""
    if plan == ColoursPlan.name:
        on_cpu = partial(_count_colours_on_cpu, board)
        if device == "cpu":
            return on_cpu
        from regine.counting.methods.colours.gpu.cards import cards_for

        return partial(cards_for(board.n).count_unit, board, on_cpu)
    if plan == JoinPlan.name:
        from regine.counting.methods.join.tiles import count_tile

        return count_tile
    if plan == CompletionPlan.name:
        from regine.counting.methods import completion_search

        return partial(completion_search.count_unit, board)
    if plan == WholePlan.name:
        return _count_whole
    if board.n <= LARGEST_PLAIN:  # Only the two turns are left.
        return lambda unit, stop: plain_count_unchanged(unit)
    return count_unchanged


def _count_colours_on_cpu(board: Board, unit: Block | Necklaces, stop: Stop) -> int:
    from regine.counting.methods.colours.cpu.bands import count_unit

    return count_unit(board, unit, stop)


def _count_whole(board: Board, stop: Stop) -> int:
    if board.n <= LARGEST_PLAIN:
        return plain_count(board)
    from regine.compiled.cache import is_cached

    if not is_cached("regine.counting.methods.join"):
        return count_by_colours(board)  # It is done before the join would have compiled.
    return total(JoinPlan(board), unit_counter(JoinPlan.name, board, "cpu"), stop)
