"""Which compiled strategies work on a board, and the check of their answer."""

from itertools import chain, islice
from random import Random

from regine.board import Board
from regine.solving.exhaustive import search_exhaustively
from regine.solving.local import PROBES_PER_TURN, search_locally
from regine.solving.remainder import Remainder
from regine.solving.scarce import ALWAYS_WHOLE
from regine.solving.strategies import WRONG_ANSWER, Status, Strategy, in_turns

HEAD_START = 64  # Probes for each free row: local search needs fewer on an easy board.


def search_large(board: Board, rng: Random) -> Strategy:
    remainder = Remainder.of(board)
    for report in _strategy(remainder, rng) if remainder.is_sound else [Status.IMPOSSIBLE]:
        if not isinstance(report, Status) and not remainder.is_solved_by(report):
            raise RuntimeError(WRONG_ANSWER)
        yield report


def _strategy(remainder: Remainder, rng: Random) -> Strategy:
    free_rows = remainder.n - len(remainder.given)
    if not free_rows:
        return iter([remainder.completed_with(remainder.free_rows(), remainder.free_columns())])
    exhaustive = search_exhaustively(remainder, rng)
    if free_rows <= ALWAYS_WHOLE and len(remainder.given) + len(remainder.blocked):
        return exhaustive
    local = search_locally(remainder, rng)
    head_start = islice(local, free_rows * HEAD_START // PROBES_PER_TURN)
    return chain(head_start, in_turns(local, exhaustive))
