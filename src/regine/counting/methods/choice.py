"""Which plan suits a board, and how a worker finds a plan from its name."""

from collections.abc import Callable
from functools import lru_cache, partial
from math import log2
from typing import Literal, TypeAlias, get_args

from regine.board import Board
from regine.counting.methods.join.units import LARGEST_JOINED, JoinPlan
from regine.counting.methods.rotation import HALF_TURN, QUARTER_TURN, RotationPlan
from regine.counting.methods.search import CompletionPlan
from regine.counting.plan import Plan, Stop
from regine.errors import InputError
from regine.rules.backtracking import LARGEST_PLAIN, plain_solutions
from regine.rules.open_squares import open_squares

Method: TypeAlias = Literal["colours", "join", "search"]
METHODS: tuple[Method, ...] = get_args(Method)


class PlainPlan:
    """One unit, in plain Python."""

    name = "whole-1"

    def __init__(self, board: Board) -> None:
        self._board = board

    def __len__(self) -> int:
        return 1

    def subtotal(self, unit: int, stop: Stop) -> int:
        return sum(1 for _ in plain_solutions(self._board))


# Each of these adds up to the number of solutions.
TOTAL_PLANS: dict[str, Callable[[Board], Plan]] = {
    PlainPlan.name: PlainPlan,
    JoinPlan.name: JoinPlan,
    CompletionPlan.name: CompletionPlan,
}
PLANS = TOTAL_PLANS | {
    HALF_TURN: partial(RotationPlan, name=HALF_TURN),
    QUARTER_TURN: partial(RotationPlan, name=QUARTER_TURN),
}


def method_of(plan: str) -> Method:
    """The method behind one of the TOTAL_PLANS."""
    return "join" if plan == JoinPlan.name else "search"


def best_plan(board: Board, method: Method | None = None) -> str:
    """The name of the quickest plan for the number of solutions, by one method or by any."""
    if method is not None:
        return {"join": JoinPlan.name, "search": CompletionPlan.name}[method]
    if board.n <= LARGEST_PLAIN:
        return PlainPlan.name
    if board.is_plain or (board.n <= LARGEST_JOINED and _is_lightly_constrained(board)):
        return JoinPlan.name
    return CompletionPlan.name


def _is_lightly_constrained(board: Board) -> bool:
    """The search pays for each solution, and the join for each row set, even an empty one.

    `solutions` is a rough log2 of their number. The bound is where the two methods took
    equally long on random boards of sizes 16 to 28.
    """
    rows = open_squares(board).values()
    cost_of_clashes = len(rows) * (1.44 + 1.36 * len(rows) / board.n)
    solutions = sum(log2(max(len(columns), 1)) for columns in rows) - cost_of_clashes
    return solutions > (board.n - 6) ** 2 / 12


@lru_cache(maxsize=4)
def load_plan(name: str, board: Board) -> Plan:
    if name not in PLANS:
        raise InputError(f"this version of regine does not know the plan {name!r}: upgrade it")
    return PLANS[name](board)


def subtotal(name: str, board: Board, unit: int, stop: Stop) -> int:
    """The one function that workers run."""
    return load_plan(name, board).subtotal(unit, stop)
