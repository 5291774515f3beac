"""What every way of counting has in common: a total that is a sum over numbered units."""

from array import array
from collections.abc import Callable
from typing import Protocol, TypeAlias, TypeVar


class Stop:
    """A request to abandon the units in progress, in a form that kernels can read."""

    def __init__(self) -> None:
        self.flag = array("q", [0])

    def request(self) -> None:
        self.flag[0] = 1

    @property
    def is_requested(self) -> bool:
        return bool(self.flag[0])


Unit = TypeVar("Unit", covariant=True)


class Plan(Protocol[Unit]):
    """A count of one board, cut into units numbered from 0. It defines them, and counts none."""

    name: str
    """It fixes what each unit's subtotal is, for ever. Other units need another name."""

    def __len__(self) -> int: ...

    def __getitem__(self, unit: int) -> Unit: ...


UnitCounter: TypeAlias = Callable[[Unit, Stop], int]
"""Gives a unit's subtotal, which means nothing if a stop was requested."""


def total(plan: Plan[Unit], count_unit: UnitCounter[Unit], stop: Stop) -> int:
    """The sum of all the units, done one after another in this thread."""
    return sum(count_unit(plan[unit], stop) for unit in range(len(plan)))
