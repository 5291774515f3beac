"""Deal a job's units into parts of about equal cost. docs/checkpoints.md defines the deal."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

_GOLDEN = 0x9E3779B97F4A7C15  # 2**64 divided by the golden ratio.


class Shard(NamedTuple):
    """Part `number`, from 1, of `parts`.

    Neighbouring units cost much the same, so each part gets one of every `parts` in a row. Which
    one varies from round to round, since costs also repeat with the low bits of a unit's number.
    """

    number: int
    parts: int

    def unit(self, place: int) -> int:
        """This shard's unit in round `place` of the deal."""
        return place * self.parts + (_turn(place, self.parts) + self.number - 1) % self.parts

    def has(self, unit: int) -> bool:
        return self.parts == 1 or self.unit(unit // self.parts) == unit

    def size(self, units: int) -> int:
        """How many of a job's units are this shard's."""
        rounds = units // self.parts
        return rounds + (self.unit(rounds) < units)


WHOLE = Shard(1, 1)


def unfinished_shards(done: Iterable[int], units: int, parts: int) -> set[int]:
    """The numbers of the shards that have a unit which is not among those done."""
    counts = Counter((unit - _turn(unit // parts, parts)) % parts + 1 for unit in done)
    numbers = range(1, min(parts, units) + 1)  # Any others have no unit.
    return {number for number in numbers if counts[number] < Shard(number, parts).size(units)}


def _turn(place: int, parts: int) -> int:
    return ((place * _GOLDEN) % 2**64 * parts) >> 64
