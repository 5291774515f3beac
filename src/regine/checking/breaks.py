"""Put in the line breaks that a program left out: after its prompt, and after a list."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from regine.checking.prompts import Prompt
from regine.checking.shapes import wording

_LIST_BEFORE_A_WORD = re.compile(r"(?:[ \t,]*+[0-9]++){1,64}+[ \t,]*+(?=[^\W\d_]{2})")
_SHORTEST_LIST = 4


class Lines(NamedTuple):
    texts: list[str]
    numbers: Sequence[int]  # The number that each had before, after one for line 0.
    prompt_lines: int
    question: int | None  # The index of the prompt's last line, if that has no line break.


def with_breaks(text: str, prompt: Prompt, n: int | None) -> Lines:
    lines, prompt = text.split("\n"), prompt if text.startswith(prompt.text) else Prompt()
    numbers: Sequence[int] = range(len(lines) + 1)
    prompt_lines, question = prompt.text.count("\n"), None
    if prompt.question:
        question, prompt_lines = prompt_lines, prompt_lines + 1
    if question is not None and prompt.runs_on:
        rest = lines[question].removeprefix(prompt.question)
        lines[question:prompt_lines] = prompt.question, rest
        numbers = [*numbers[: prompt_lines + 1], *numbers[prompt_lines:]]
    if ends := {i: end for i, end in _ends_of_lists(lines, n).items() if i >= prompt_lines}:
        parted = [
            (numbers[i + 1], part)
            for i, line in enumerate(lines)
            for part in ((line[: ends[i]], line[ends[i] :]) if i in ends else (line,))
        ]
        numbers, lines = [0, *(number for number, _ in parted)], [part for _, part in parted]
    return Lines(lines, numbers, prompt_lines, question)


def _ends_of_lists(lines: list[str], n: int | None) -> dict[int, int]:
    """Where words follow a whole list. The same words after shorter lists are part of a trace."""
    by_wording = defaultdict[frozenset[str], dict[int, re.Match[str]]](dict)
    for i, line in enumerate(lines):
        if found := _LIST_BEFORE_A_WORD.match(line):
            by_wording[wording(line)][i] = found
    ends: dict[int, int] = {}
    for alike in by_wording.values():
        length, *others = {len(found[0].replace(",", " ").split()) for found in alike.values()}
        if not others and length >= _SHORTEST_LIST and n in (None, length):
            ends |= {i: found.end() for i, found in alike.items()}
    return ends
