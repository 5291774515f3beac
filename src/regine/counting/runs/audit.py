"""Recompute a random sample of a checkpoint's units."""

import os
import random
from contextlib import closing
from functools import partial
from heapq import nsmallest

from regine.board import Board
from regine.counting.census import Progress
from regine.counting.methods.choice import best_plan, subtotal
from regine.counting.methods.rotation import HALF_TURN, QUARTER_TURN
from regine.counting.runs.checkpoint import Checkpoint
from regine.counting.runs.runner import Runner
from regine.errors import AuditError


def audit(
    board: Board, path: str | os.PathLike[str], size: int, runner: Runner, progress: Progress
) -> int:
    """Recompute `size` stored units, or all if there are fewer, and return how many that was."""
    with closing(Checkpoint(path, board, best_plan(board))) as checkpoint:
        plans = (checkpoint.plan, HALF_TURN, QUARTER_TURN)
        stored = ((plan, *row) for plan in plans for row in checkpoint.subtotals(plan))
        sample = nsmallest(size, stored, key=lambda _: random.random())
    agreed: set[tuple[str, int]] = set()

    def compare(plan: str, expected: dict[int, int], subtotals: dict[int, int]) -> None:
        for unit, found in subtotals.items():
            if found != expected[unit]:
                raise AuditError(
                    f"unit {unit} of {plan} is {found}, not {expected[unit]} as stored"
                )
            agreed.add((plan, unit))
        progress(len(agreed), len(sample))

    for plan in plans:
        if expected := {unit: value for name, unit, value in sample if name == plan}:
            runner.run(partial(subtotal, plan, board), expected, partial(compare, plan, expected))
    return len(agreed)
