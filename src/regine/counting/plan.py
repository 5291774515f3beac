"""What every way of counting has in common: a total that is a sum over numbered units."""

from array import array
from collections.abc import Callable, Iterable, Iterator
from itertools import takewhile
from typing import Protocol, TypeVar

from regine.board import Board

Item = TypeVar("Item", covariant=True)


class Stop:
    """A request to abandon the units in progress, whose subtotals then mean nothing."""

    def __init__(self) -> None:
        self.flag = array("q", [0])  # Kernels can read this.

    def request(self) -> None:
        self.flag[0] = 1

    @property
    def is_requested(self) -> bool:
        return bool(self.flag[0])

    def ending(self, items: Iterable[Item]) -> Iterator[Item]:
        """The items, until a stop is requested."""
        return takewhile(lambda _: not self.flag[0], items)


class Units(Protocol[Item]):
    def __len__(self) -> int: ...

    def __getitem__(self, unit: int, /) -> Item: ...


def total(board: Board, units: Units[Item], count_unit: Callable[[Board, Item, Stop], int]) -> int:
    """The sum of all the units, done one after another in this thread."""
    return sum(count_unit(board, units[unit], Stop()) for unit in range(len(units)))
