"""How the strategies report. Each is a generator that works for some milliseconds a turn."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import TypeAlias

WRONG_ANSWER = "the search's answer failed its check; please report this board"


class Status(Enum):
    UNDECIDED = auto()
    IMPOSSIBLE = auto()


Report: TypeAlias = Status | Sequence[int]
"""A status, or the column of each row's queen."""

Strategy: TypeAlias = Iterator[Report]
"""Nobody asks a strategy again once it has decided. One that ends has nothing more to offer."""


def is_decided(report: Report) -> bool:
    return report is not Status.UNDECIDED


def in_turns(*strategies: Strategy) -> Strategy:
    """Give each strategy a turn, round and round. Turns count work, so a seed fixes the outcome."""
    waiting = list(strategies)
    while waiting:
        strategy = waiting.pop(0)
        if (report := next(strategy, None)) is not None:
            yield report
            waiting.append(strategy)
