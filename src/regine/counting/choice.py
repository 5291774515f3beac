"""Which plan suits a board."""

from math import log2

from regine.board import Board
from regine.counting.jobs import PLANS, Method
from regine.rules.open_squares import open_squares

SMALLEST_SPLIT = 19  # On a smaller plain board, the join is quicker.


def best_plan(board: Board, method: Method | None = None) -> str:
    """The name of the quickest plan for the number of solutions, by one method or by any."""
    has_no_halves = method == "join" and board.n < 2
    if has_no_halves or (method is None and board.n <= PLANS["whole-1"].largest):
        return "whole-1"
    method = method or _quickest_method(board)
    return next(name for name, plan in PLANS.items() if plan.method == method)


def _quickest_method(board: Board) -> Method:
    if board.is_plain:
        return "colours" if board.n >= SMALLEST_SPLIT else "join"
    if board.n > PLANS["colours-1"].largest:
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
