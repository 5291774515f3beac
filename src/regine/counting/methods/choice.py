"""Which plan suits a board, and how a worker finds a plan from its name."""

from collections.abc import Callable
from functools import lru_cache, partial
from math import log2
from typing import Literal, TypeAlias, get_args

from regine.board import Board
from regine.counting.methods.colours.units import LARGEST_SPLIT, ColoursPlan
from regine.counting.methods.join.units import LARGEST_JOINED, JoinPlan
from regine.counting.methods.rotation import HALF_TURN, QUARTER_TURN, RotationPlan
from regine.counting.methods.search import CompletionPlan
from regine.counting.methods.whole import LARGEST_WHOLE, WholePlan
from regine.counting.plan import Plan, Stop
from regine.errors import InputError
from regine.rules.open_squares import open_squares
from regine.support.arguments import as_size

Method: TypeAlias = Literal["colours", "join", "search"]
METHODS: tuple[Method, ...] = get_args(Method)

SMALLEST_SPLIT = 19  # On a smaller plain board, the join is quicker.

# Each of these adds up to the number of solutions.
TOTAL_PLANS: dict[str, Callable[[Board], Plan]] = {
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
    if method is None and board.n <= LARGEST_WHOLE:
        return WholePlan.name
    if method in ("colours", "join"):
        largest = LARGEST_SPLIT if method == "colours" else LARGEST_JOINED
        as_size(board.n, largest, f"the method {method}")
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
def load_plan(name: str, board: Board) -> Plan:
    if name not in PLANS:
        raise InputError(f"this version of regine does not know the plan {name!r}: upgrade it")
    return PLANS[name](board)


def subtotal(name: str, board: Board, unit: int, stop: Stop) -> int:
    """The one function that workers run."""
    return load_plan(name, board).subtotal(unit, stop)
