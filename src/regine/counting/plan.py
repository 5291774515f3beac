"""What every way of counting has in common: a total that is a sum over numbered units."""

from array import array
from typing import Protocol


class Stop:
    """A request to abandon the units in progress, in a form that kernels can read."""

    def __init__(self) -> None:
        self.flag = array("q", [0])

    def request(self) -> None:
        self.flag[0] = 1

    @property
    def is_requested(self) -> bool:
        return bool(self.flag[0])


class Plan(Protocol):
    """A count of one board, cut into units numbered from 0."""

    name: str
    """It fixes what each unit's subtotal is, for ever. Other units need another name."""

    def __len__(self) -> int: ...

    def subtotal(self, unit: int, stop: Stop) -> int:
        """The unit's share of the total. It means nothing if a stop was requested."""
        ...


def total(plan: Plan, stop: Stop) -> int:
    """The sum of all the units, done one after another in this thread."""
    return sum(plan.subtotal(unit, stop) for unit in range(len(plan)))
