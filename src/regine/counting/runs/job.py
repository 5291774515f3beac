"""All that a run knows of a count, and what it asks of whatever runs the units."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, Protocol, TypeAlias

from regine.counting.plan import Stop

Work: TypeAlias = Callable[[int, Stop], int]
Record: TypeAlias = Callable[[dict[int, int]], None]
Progress: TypeAlias = Callable[[int, int], object]

ASSUMED_WORKERS = 512
UNITS_PER_WORKER = 3  # One that runs, and a queue that covers the time to hand out the next.


class Job(NamedTuple):
    """One plan of one puzzle."""

    plan: str
    units: int
    work: Work
    """A unit's subtotal. It can be pickled."""


class Runner(Protocol):
    def run(self, work: Work, units: Iterable[int], record: Record) -> None:
        """Work on each unit. Many times a second, `record` gets the new results in this thread."""
