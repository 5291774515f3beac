"""All that a run knows of a count, and what it asks of whatever runs the units."""

import platform
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple, Protocol, TypeAlias, TypeVar

from regine import __version__
from regine.counting.plan import Stop

Result = TypeVar("Result")
Work: TypeAlias = Callable[[int, Stop], Result]
Record: TypeAlias = Callable[[dict[int, Result]], None]
Progress: TypeAlias = Callable[[int, int], object]

ASSUMED_WORKERS = 512
UNITS_PER_WORKER = 3  # One that runs, and a queue that covers the time to hand out the next.


@dataclass(frozen=True)
class Answer:
    """A subtotal, with what the worker that computed it says of itself."""

    subtotal: int
    version: str = field(compare=False)
    hardware: str = field(compare=False)

    def __int__(self) -> int:
        return self.subtotal


@cache
def this_cpu() -> str:
    from llvmlite.binding import get_host_cpu_name

    return f"{platform.machine()} {get_host_cpu_name()}"


class Job(NamedTuple):
    """One plan of one puzzle. It can be pickled."""

    plan: str
    units: int
    work: Work[int]
    """A unit's subtotal."""
    hardware: Callable[[], str] = this_cpu
    """What `work` runs on, in the process that asks."""

    def answer(self, unit: int, stop: Stop) -> Answer:
        return Answer(self.work(unit, stop), __version__, self.hardware())


class Runner(Protocol):
    def run(self, work: Work[Result], units: Iterable[int], record: Record[Result]) -> None:
        """Work on each unit. Many times a second, `record` gets the new results in this thread."""
