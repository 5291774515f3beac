"""Whether the serial numbers and the totals that a program printed fit its boards."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from regine.checking.outputs import Remark
from regine.checking.shapes import NUMBER, skeleton
from regine.checking.sorting import SMALLEST_TELLING_SIZE

# A label names the solutions, and says nothing else: any other word may change what is counted.
_NAMES = ("solu", "lösung", "rje", "raspored", "решени", "way", "total")
_NEUTRAL = frozenset(
    "all are board count de der di for found is n no number numero of possible queens size the "  # noqa: SIM905
    "there trovate were x anzahl broj".split()
)
_LETTERS = re.compile(r"[^\W\d_]+")
_CLAUSE_ENDS = str.maketrans(".,;!?", ":::::")

Place: TypeAlias = tuple[str, str]  # The skeleton of the line before a number, and the word after.


class Number(NamedTuple):
    text: str
    before: str
    after: str

    @property
    def value(self) -> float:
        return float(self.text.replace(",", ""))

    @property
    def next_word(self) -> str:
        return found[0] if (found := _LETTERS.match(self.after.lstrip())) else ""

    @property
    def label(self) -> list[str]:
        """The words of the last clause before the number that names something."""
        clauses = map(_LETTERS.findall, self.before.translate(_CLAUSE_ENDS).split(":")[::-1])
        return next(filter(None, clauses), [])

    @property
    def is_labelled_as_the_count(self) -> bool:
        """As in `found 93 solutions` or `number of solutions: 93`."""
        is_noun = self.next_word.startswith(_NAMES)
        words = [*self.label[-1 if is_noun else 0 :], *filter(None, [self.next_word])]
        names = [word for word in words if word not in _NEUTRAL]
        return self.value.is_integer() and bool(names) and all(x.startswith(_NAMES) for x in names)


class Printout(NamedTuple):
    """What a run printed beside its boards, and how many those are."""

    remarks: Sequence[Remark]
    boards: int
    prompt: str


def wrong_totals(runs: Mapping[int, Printout]) -> dict[int, Number]:
    """By size, a total that is not the count. If there are several totals, one must fit."""
    numbers = {n: printed_once(run) for n, run in runs.items()}
    telling = [n for n, run in runs.items() if n >= SMALLEST_TELLING_SIZE and run.boards]
    # With no such run, every line is before the boards, and only a label makes a total.
    common = set.intersection(*(set(numbers[n]) for n in telling or runs)) if runs else set()
    totals = []
    for place in sorted(common):
        by_size = {n: numbers[n][place] for n in runs if place in numbers[n]}
        counted = [(runs[n].boards, n, by_size[n]) for n in telling]
        if counted and all(number.value == count for count, _, number in counted):
            totals = [by_size]
            break
        is_size = all(number.value == n for n, number in by_size.items())
        is_labelled = all(number.is_labelled_as_the_count for number in by_size.values())
        if not is_size and (is_labelled or _follows_the_count(counted)):
            totals.append(by_size)
    wrong = {}
    for n, run in runs.items():
        own = [total[n] for total in totals if n in total]
        if own and all(number.value != run.boards for number in own):
            wrong[n] = own[0]
    return wrong


def printed_once(run: Printout) -> dict[Place, Number]:
    """The numbers whose line comes once, before the boards or after them, but for the prompt's."""
    found: dict[Place, Number | None] = {}
    question = run.prompt.rpartition("\n")[2]
    for remark in run.remarks:
        is_outside = remark.boards_before in (0, run.boards) and not remark.is_label
        for number in _numbers_of(remark.text):
            place = skeleton(number.before.removeprefix(question)), number.next_word
            is_prompted = number.before + number.text in run.prompt
            found[place] = number if is_outside and not is_prompted and place not in found else None
    return {place: number for place, number in found.items() if number}


def _follows_the_count(counted: list[tuple[int, int, Number]]) -> bool:
    """Whether a number is the count plus a constant, or times one, and that is no coincidence."""
    is_bare = all(not (number.before + number.after).strip() for _, _, number in counted)
    if len({count for count, _, _ in counted}) < (2 if is_bare else 3):
        return False
    differences = {number.value - count for count, _, number in counted}
    ratios = {round(number.value / count, 9) for count, _, number in counted}
    follows_the_size = len({number.value - n for _, n, number in counted}) == 1
    return not follows_the_size and (
        len(differences) == 1 or (len(ratios) == 1 and 0 not in ratios)
    )


def wrong_serials(run: Printout, n: int, listed: Iterable[int]) -> list[int]:
    """The serial numbers, unless they count up from 0 or 1. `listed` boards have their remarks."""
    wrong: list[int] = []
    for numbers in _one_for_each_board(run.remarks, sorted(listed)):
        values = {place: int(number.value) for place, number in numbers.items()}
        offsets = Counter(value - place for place, value in values.items())
        if offsets.keys() in ({0}, {1}):
            return []
        steps = [b - a for a, b in pairwise(values.values())]
        mostly_counts_up = len(values) > 3 and 2 * steps.count(1) > len(steps)
        is_labelled = all(map(_is_labelled_as_a_serial, numbers.values()))
        if {*values.values()} != {n} and (is_labelled or mostly_counts_up):
            wrong = wrong or [*values.values()]
    return wrong if n >= SMALLEST_TELLING_SIZE else []


def _one_for_each_board(
    remarks: Sequence[Remark], listed: list[int]
) -> Iterator[dict[int, Number]]:
    """Whole numbers that follow the same word once before each board, and nowhere else."""
    by_word = defaultdict[tuple[str, ...], list[tuple[int, Number]]](list)
    for remark in remarks:
        for number in _numbers_of(remark.text):
            last_word = tuple(number.before.split()[-1:])
            by_word[(*last_word, number.next_word)].append((remark.boards_before, number))
    for numbers in by_word.values():
        if [place for place, _ in numbers] == listed and all(
            x.text.isdecimal() for _, x in numbers
        ):
            yield dict(numbers)


def _is_labelled_as_a_serial(number: Number) -> bool:
    """As in `solution no. 3`, `#3` or `3)`."""
    names = [word for word in _LETTERS.findall(number.before) if word not in _NEUTRAL]
    is_marked = number.before.strip() == "#" or (
        not number.before.strip() and number.after[:1] in (":", ")", ".")
    )
    is_named = (
        bool(names) and names[-1].startswith(_NAMES) and not number.before.strip()[-1].isdigit()
    )
    return is_marked or (is_named and number.next_word in {"", *_NEUTRAL} - {"queens", "x"})


def _numbers_of(line: str) -> Iterator[Number]:
    for found in NUMBER.finditer(line, 0, 300):
        yield Number(found[0], line[: found.start()], line[found.end() : found.end() + 40])
