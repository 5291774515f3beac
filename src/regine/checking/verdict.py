"""Whether a board is a solution, a safe partial board, or in conflict."""

from dataclasses import dataclass
from typing import Literal

from regine.board import Board, Conflict, Square

MOST_CONFLICTS = 100


@dataclass(frozen=True)
class Verdict:
    board: Board
    attacking_pairs: int
    conflicts: list[Conflict]  # The first MOST_CONFLICTS of them.
    on_blocked: list[Square]

    @property
    def queens(self) -> int:
        return len(self.board.queen_numbers)

    @property
    def status(self) -> Literal["solution", "partial", "conflict"]:
        if self.attacking_pairs or self.on_blocked:
            return "conflict"
        return "solution" if self.queens == self.board.n else "partial"


def judge(board: Board) -> Verdict:
    pairs = board.count_conflicts()
    conflicts = board.conflicts(MOST_CONFLICTS) if pairs else []
    blocked = set(board.blocked_numbers)
    on_blocked = blocked.intersection(board.queen_numbers) if blocked else ()
    return Verdict(board, pairs, conflicts, [divmod(s, board.n) for s in sorted(on_blocked)])
