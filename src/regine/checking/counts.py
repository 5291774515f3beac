"""Which of the numbers that a program printed is its count of the solutions."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

from regine.checking.numbering import Number, Place, Printout, printed_once
from regine.checking.outputs import Remark
from regine.checking.prompts import Prompt

_UNITS_OF_TIME = ("s", "ms", "us", "μs", "ns", "sec", "secs", "seconds", "milliseconds")

Numbers: TypeAlias = dict[Place, Number]


def counts_printed(
    lines: Mapping[int, Sequence[Remark]], counts: Mapping[int, int]
) -> dict[int, list[Number]]:
    """By size, the numbers that may be the count. There are several only if nothing tells."""
    if not lines:
        return {}
    numbers = _without_constants({n: _whole_numbers(own) for n, own in lines.items()})
    likeliest = {n: _likeliest(own, n, counts[n]) for n, own in numbers.items()}

    def follows_the_count(place: Place) -> bool:
        """As with a total, a number that is the count in most runs is no coincidence."""
        hits = sum(own[place].value == counts[n] for n, own in numbers.items() if place in own)
        return hits > max(len(numbers) / 2, 1)

    # The largest run shows where the count stands. A run without that line has its own say.
    usual = [*likeliest[max(lines)]]
    usual = [*filter(follows_the_count, usual)][:1] or usual
    return {
        n: [own[place] for place in usual if place in own] or [*likeliest[n].values()]
        for n, own in numbers.items()
    }


def _whole_numbers(lines: Sequence[Remark]) -> Numbers:
    """Times and `8 queens` are left out, and so is a label, as in `Case 1:`."""
    return {
        place: number
        for place, number in printed_once(Printout(lines, 0), Prompt()).items()
        if number.value.is_integer()
        and number.next_word not in _UNITS_OF_TIME
        and not number.next_word.startswith("queen")
        and not number.after.startswith(":")
    }


def _without_constants(numbers: dict[int, Numbers]) -> dict[int, Numbers]:
    """Those of a prompt, or a year. If nothing changes, the count is constant too."""
    largest = numbers[max(numbers)]
    constant = {
        place
        for place, number in largest.items()
        if all(place in own and own[place].text == number.text for own in numbers.values())
    }
    constant = set() if len(constant) == len(largest) else constant
    return {n: {x: own[x] for x in own if x not in constant} for n, own in numbers.items()}


def _likeliest(numbers: Numbers, n: int, count: int) -> Numbers:
    """A labelled number comes first, then one that is alone on its line, and then any other."""
    bare = {place: number for place, number in numbers.items() if number.is_bare}
    # A number that is the size is taken for the size, unless the count is that too.
    others = {place: number for place, number in numbers.items() if number.value != n}
    sizes = numbers if count == n else {}
    return _labelled(others) or bare or _labelled(sizes) or others or sizes


def _labelled(numbers: Numbers) -> Numbers:
    return {place: number for place, number in numbers.items() if number.is_labelled_as_the_count}
