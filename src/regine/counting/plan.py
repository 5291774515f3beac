"""What every way of counting has in common: a total that is a sum over numbered units."""

from array import array
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, takewhile
from typing import Generic, TypeAlias, TypeVar

from regine.board import Board

Item = TypeVar("Item", covariant=True)
Series: TypeAlias = tuple[int, Callable[[int], Item]]  # How many units, and the one at each place.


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
        return takewhile(lambda _: not self.is_requested, items)


class UnitSequence(Generic[Item]):
    """Series of units, numbered one after another. A unit is made only when it is asked for."""

    def __init__(self, series: Iterable[Series[Item]]) -> None:
        self._series = list(series)
        self._firsts = [0, *accumulate(length for length, _ in self._series)]

    def __len__(self) -> int:
        return self._firsts[-1]

    def __getitem__(self, unit: int) -> Item:
        place = bisect_right(self._firsts, unit) - 1
        return self._series[place][1](unit - self._firsts[place])


Units: TypeAlias = Sequence[Item] | UnitSequence[Item]


def total(board: Board, units: Units[Item], count_unit: Callable[[Board, Item, Stop], int]) -> int:
    """The sum of all the units, done one after another in this thread."""
    return sum(count_unit(board, units[unit], Stop()) for unit in range(len(units)))
