"""Whether the serial numbers and the totals that a program printed fit its boards."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from regine.checking.outputs import Remark
from regine.checking.prompts import Prompt
from regine.checking.shapes import NUMBER, skeleton
from regine.checking.sorting import SMALLEST_TELLING_SIZE

# How "solution" starts in English, the Romance languages, German, Croatian and Russian.
_SOLUTION = ("solu", "way", "arrangement", "lösung", "rje", "raspored", "решени")
# Any other word in a label may change what is counted, as in `solutions tried`.
_NEUTRAL = frozenset(
    """all anzahl are broj count de der di different distinct for found has in is n no number
    numero of possible problem queens s size the there to total totali trovate ukupno valid
    were x""".split()  # noqa: SIM905
)
_LETTERS = re.compile(r"[^\W\d_]+")
_CLAUSE_ENDS = str.maketrans(".,;!?", ":::::")
_YEARS = range(1900, 2100)

Place: TypeAlias = tuple[str, str]  # The skeleton of the line before a number, and what follows.


class Number(NamedTuple):
    text: str
    before: str
    after: str
    line: int

    @property
    def value(self) -> float:
        return float(self.text.replace(",", ""))

    @property
    def is_bare(self) -> bool:
        return not (self.before + self.after).strip()

    @property
    def words_before(self) -> list[str]:
        """Those of the last clause that has any."""
        clauses = self.before.translate(_CLAUSE_ENDS).split(":")
        return next(filter(None, map(_LETTERS.findall, reversed(clauses))), [])

    @property
    def words_after(self) -> list[str]:
        """Those of its own clause, if one follows directly."""
        clause = self.after.translate(_CLAUSE_ENDS).partition(":")[0].lstrip()
        return _LETTERS.findall(clause) if clause[:1].isalpha() else []

    @property
    def next_word(self) -> str:
        return "".join(self.words_after[:1])

    @property
    def is_labelled_as_the_count(self) -> bool:
        if not self.value.is_integer() or self.value in _YEARS:
            return False
        for place, word in enumerate(self.words_after[:2]):
            if _is_solution(word):  # As in `backtracking found 93 valid solutions in 2 s`.
                return _names_solutions([*self.words_before[-1:], *self.words_after[: place + 2]])
        label = [*self.words_before, *self.words_after[:1]]  # As in `number of solutions: 93`.
        return _names_solutions(label) or (bool(label) and {*label} <= {"count", "total"})

    @property
    def is_labelled_as_a_serial(self) -> bool:
        """As in `solution no. 3`, `#3` or `3)`."""
        before = self.before.strip()
        if before in ("", "#"):
            return before == "#" or self.after[:1] in (":", ")", ".")
        names = [word for word in _LETTERS.findall(before) if word not in _NEUTRAL]
        is_named = bool(names) and (names[-1] == "board" or _is_solution(names[-1]))
        return (
            is_named
            and not before[-1].isdigit()
            and self.next_word in ("", "for", "of", "is", "found")
        )


class Printout(NamedTuple):
    """What a run printed beside its boards, and how many those are."""

    remarks: Sequence[Remark]
    boards: int


def wrong_totals(runs: Mapping[int, Printout], prompt: Prompt) -> dict[int, Number]:
    """By size, a total that is not the count. If there are several totals, one must fit."""
    numbers = {n: printed_once(run, prompt) for n, run in runs.items()}
    counts = {n: run.boards for n, run in runs.items() if n >= SMALLEST_TELLING_SIZE and run.boards}
    common = set.intersection(*({*numbers[n]} for n in counts or runs)) if runs else set()
    wrong: dict[int, Number] = {}
    fitting = set()
    for place in sorted(common):
        by_size = {n: numbers[n][place] for n in runs if place in numbers[n]}
        if _is_a_total(by_size, counts):
            fitting |= {n for n, number in by_size.items() if number.value == runs[n].boards}
            wrong = by_size | wrong
    if 1 in wrong and not wrong[1].words_before:  # A bare number may be the board itself.
        fitting.add(1)
    return {n: number for n, number in wrong.items() if n not in fitting}


def printed_once(run: Printout, prompt: Prompt) -> dict[Place, Number]:
    """The numbers whose line comes once, before the boards or after them."""
    places: Counter[Place] = Counter()
    found = {}
    for remark in run.remarks:
        for number in _numbers_of(remark):
            own_part = number.before.removeprefix(prompt.question if prompt.runs_on else "")
            places[place := (skeleton(own_part), _what_follows(number))] += 1
            # What all sizes print first is no result, except a counter that has not yet started.
            is_prompt = number.value and number.before + number.text in prompt.text
            if remark.boards_before in (0, run.boards) and not (remark.is_label or is_prompt):
                found[place] = number
    headings = tuple(before for (before, _), times in places.items() if times > 1 and before[1:])
    return {x: found[x] for x in found if places[x] == 1 and not x[0].endswith(headings)}


def _is_a_total(by_size: dict[int, Number], counts: dict[int, int]) -> bool:
    """`counts` are those of the sizes that have boards to tell by."""
    values = {n: by_size[n].value for n in counts}
    hits = sum(values[n] == counts[n] for n in counts)
    if 2 * hits > len(counts):
        return True
    if all(number.value == n for n, number in by_size.items()):
        return False
    if all(number.is_labelled_as_the_count for number in by_size.values()):
        first, *others = {number._replace(line=0) for number in by_size.values()}
        return bool(others) or not NUMBER.search(first.before)  # Unlike `8x8 has 92 solutions`.
    # With too few counts, a time could follow them by chance.
    is_bare = all(number.is_bare for number in by_size.values())
    if len({*counts.values()}) < (2 if is_bare else 3) or len({values[n] - n for n in counts}) == 1:
        return False
    differences = {values[n] - counts[n] for n in counts}
    ratios = {round(values[n] / counts[n], 9) for n in counts}
    return len(differences) == 1 or (len(ratios) == 1 and ratios != {0})


def wrong_serials(run: Printout, n: int, listed: list[int]) -> list[int]:
    """The serial numbers from where they fail to count up. `listed` boards have their remarks."""
    wrong: list[int] = []
    for numbers in _one_for_each_board(run.remarks, listed) if n >= SMALLEST_TELLING_SIZE else ():
        values = [int(number.value) for number in numbers]
        offsets = [value - place for value, place in zip(values, listed, strict=True)]
        if {*offsets} in ({0}, {1}):
            return []
        jumps = [i for i, (one, other) in enumerate(pairwise(offsets)) if one != other]
        mostly_counts_up = len(values) > 10 * max(len(jumps), 1)
        is_labelled = all(number.is_labelled_as_a_serial for number in numbers)
        if {*values} != {n} and (is_labelled or mostly_counts_up):
            wrong = wrong or values[jumps[0] if jumps else 0 :]
    return wrong


def _one_for_each_board(remarks: Sequence[Remark], listed: list[int]) -> Iterator[list[Number]]:
    """Whole numbers that follow the same word once before each board, and nowhere else."""
    by_word = defaultdict[tuple[str, ...], list[tuple[int, Number]]](list)
    for remark in remarks:
        for number in _numbers_of(remark):
            last_word = number.before.split()[-1:]
            by_word[(*last_word, number.next_word)].append((remark.boards_before, number))
    for found in by_word.values():
        if [place for place, _ in found] == listed and all(x.text.isdecimal() for _, x in found):
            yield [number for _, number in found]


def _what_follows(number: Number) -> str:
    """Its fraction or the next word. Another number, as in the row of a grid, gives 0."""
    next_one = "0" if number.after.lstrip()[:1].isdecimal() else number.next_word
    return ".0 " * ("." in number.text) + next_one


def _is_solution(word: str) -> bool:
    return word.startswith(_SOLUTION)


def _names_solutions(words: list[str]) -> bool:
    names = [word for word in words if word not in _NEUTRAL]
    return bool(names) and all(map(_is_solution, names))


def _numbers_of(remark: Remark) -> Iterator[Number]:
    text = remark.text
    for found in NUMBER.finditer(text, 0, 300):
        start, end = found.start() - text[: found.start()].endswith(" -"), found.end()
        yield Number(text[start:end], text[:start], text[end : end + 60], remark.line)
