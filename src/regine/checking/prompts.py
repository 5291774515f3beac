"""What every run of a program prints first is its prompt. It may run into the next line."""

from collections.abc import Sequence
from os.path import commonprefix
from typing import NamedTuple

from regine.checking.shapes import NUMBER, skeleton, wording

LONGEST_QUESTION = 300
LONGEST_LINE = 10_000
MOST_LINES = 20  # Of a prompt that has to be found in one output.


class Prompt(NamedTuple):
    text: str = ""
    runs_on: bool = False  # Whether the results start on its last line. If not, that is all text.

    @property
    def question(self) -> str:
        """Its last line, which has no line break."""
        return self.text.rpartition("\n")[2]


def prompt_of(outputs: Sequence[str]) -> Prompt:
    """The outputs are plain text, and the last is that of the largest size."""
    if len({*outputs}) < 2:
        return _within_one(outputs[0].split("\n")) if outputs else Prompt()
    common = commonprefix(outputs)  # noqa: RUF071 (these are no paths)
    start, shared = common.rfind("\n") + 1, len(common.rpartition("\n")[2])
    line, *below = outputs[-1][start:].split("\n")
    end = _end_before_a_result(line, shared, {*map(_shape, below), ""})
    # A line such as `Time: 0.2` is alike in all runs. So may be a prompt and a board's first line.
    is_alike = len({skeleton(output[start:].partition("\n")[0]) for output in outputs}) == 1
    if is_alike and (end is None or not _starts_a_word(line, end)):
        return Prompt(common)
    end = _end_before_numbers(line, shared) if end is None else end
    return Prompt(common[: start + end], runs_on=True)


def _end_before_a_result(line: str, shared: int, shapes_below: set[str]) -> int | None:
    """The runs may also share the start of their results, such as `Found` or a bracket.

    So the prompt ends at the last place where the rest of its line is like a line below.
    """
    ends = range(shared, max(shared - LONGEST_QUESTION, -1), -1) if len(line) < LONGEST_LINE else ()
    return next((end for end in ends if _shape(line[end:]) in shapes_below), None)


def _end_before_numbers(line: str, shared: int) -> int:
    """Even a size with no solution may print a board that starts like the others."""
    end = len(line[:shared].rstrip("[({})]'\", \t0123456789"))
    if line[:end].count("(") + line[:end].count("[") > line[:end].count(")") + line[:end].count(
        "]"
    ):
        closers = (place for place in range(end, shared) if line[place] in ")]")
        end = next(closers, end - 1) + 1  # As in `Size (1 to 12)`.
    while end and line[end - 1 : end + 1].isalpha():  # Not within a word.
        end -= 1
    return end


def _starts_a_word(line: str, place: int) -> bool:
    rest = line[place:]
    return bool(rest.strip()) and (rest.strip().isdecimal() or not line[:place][-1:].strip())


def _within_one(lines: list[str]) -> Prompt:
    """With nothing to compare, it is the words before the first line that is like later ones."""
    shapes = [*map(_shape, lines)]
    for number, line in enumerate(lines[:MOST_LINES]):
        below = {*shapes[number + 1 :]} - {""}
        for end in range(min(len(line), LONGEST_QUESTION)):
            is_gap = not line[end - 1 : end + 1].isalnum()
            if is_gap and (end == 0 or wording(line[:end])) and _shape(line[end:]) in below:
                return Prompt("\n".join([*lines[:number], line[:end]]), True) if end else Prompt()
    return Prompt()


def _shape(line: str) -> str:
    """It is the same for all the rows of a grid. A lone number has only its length to tell by."""
    if NUMBER.fullmatch(bare := line.strip()):
        return "#" * len(bare) if bare.isdecimal() else "#.#"
    return "".join(sorted(skeleton(line)))
