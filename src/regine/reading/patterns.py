"""Boards among words of any language. A line's skeleton has a slot for each of its integers."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from heapq import merge
from itertools import pairwise, product
from typing import NamedTuple

from regine.reading.decoding import plain
from regine.reading.words import is_permutation

Words = tuple[str, ...]

_SLOTS = {
    "{any}": r".{0,80}?",
    "{row}": r"(?<![0-9])(?P<row>[0-9]+)",
    "{column}": r"(?<![0-9])(?P<column>-?[0-9]+)",
    "{columns}": r"(?<![0-9])(?P<columns>-?[0-9]+(?:[\W_]+?[0-9]+)*)(?![0-9])",
}
_INTEGER = re.compile(r"((?<![0-9])-1\b|[0-9]+)")
_TIME = re.compile(r"(?<![0-9])[0-9]+(?:\.[0-9]+|:[0-9]{2}:[0-9]{2}\b)+")


class Matches(NamedTuple):
    boards: list[tuple[int, list[Words]]]  # Each has its line, and each queen a column or a pair.
    lines: set[int]
    form: str
    pattern: str


def matching(text: str, pattern: str, size: int | None) -> Matches:
    pieces = re.split(r"({\w+})|\s+", plain(pattern))
    parts = (r"\s*" if x is None else _SLOTS.get(x) or re.escape(x) for x in pieces)
    expression, found = re.compile("".join(parts)), list[tuple[int, Words]]()
    names = ("row", "column") if "{row}" in pattern else ("column",)
    for number, line in enumerate(text.split("\n"), 1):
        for match in expression.finditer(line):
            words = _INTEGER.findall(match["columns"]) if "{columns}" in pattern else None
            found.append((number, tuple(words or map(match.group, names))))
    return _as_boards(found, pattern, size)


def _as_boards(found: list[tuple[int, Words]], pattern: str, size: int | None) -> Matches:
    """Queens make a board until it is full, or other lines come between them."""
    numbers, boards = [number for number, _ in found], list[tuple[int, list[Words]]]()
    n = size or len({words[-1] for _, words in found})
    step = min((b - a for a, b in pairwise(numbers)), default=0)
    for (number, words), last in zip(found, [0, *numbers], strict=False):
        if "{columns}" in pattern:  # A lone number is packed, as in 2413.
            boards.append((number, [(word,) for word in (words if words[1:] else words[0])]))
        elif boards and len(boards[-1][1]) < n and number - last <= step:
            boards[-1][1].append(words)
        else:
            boards.append((number, [words]))
    return Matches(boards, set(numbers), "pairs" if "{row}" in pattern else "columns", pattern)


def infer(text: str, size: int | None) -> Matches | None:
    """The boards in the lines that share a skeleton, if most of them are permutations."""
    groups: dict[Words, dict[int, Words]] = defaultdict(dict)
    parted = map(lru_cache(4096)(_skeleton_and_integers), text.split("\n"))
    for number, (skeleton, integers) in enumerate(parted, 1):
        if integers:
            groups[skeleton][number] = integers
    for skeleton in sorted(groups, key=lambda one: -len(one) * len(groups[one]))[:3]:
        alike = [groups[other] for other in groups if _ends_with(other, skeleton)]
        used = {word for group in alike for words in group.values() for word in words}
        if len("".join(used)) < 4:  # Too few digits for any board.
            continue
        numbered = merge(*(group.items() for group in alike))
        lines = {number: words[1 - len(skeleton) :] for number, words in numbered}
        best = max(_candidates(skeleton, lines, size), key=_share_of_permutations, default=None)
        if best and _share_of_permutations(best) > 0.5:
            return best
    return None


def _skeleton_and_integers(line: str) -> tuple[Words, Words]:
    """A broken value, and what only the named forms read, have neither."""
    is_whole = line.count("[") == line.count("]") and line.count("(") <= line.count(")")
    if not is_whole or line.isdecimal() or '"queens":' in line or ",row_" in line:
        return (), ()
    parts = _INTEGER.split(_TIME.sub("{any}", line), 10_000)
    return tuple(" ".join(label.split()) for label in parts[::2]), tuple(parts[1::2])


def _ends_with(skeleton: Words, ending: Words) -> bool:
    """A prompt may stand before the first board."""
    head, *rest = skeleton[-len(ending) :]
    has_prompt = head.removesuffix(ending[0]).rstrip().endswith((":", "?", ">", "="))
    return skeleton == ending or (
        has_prompt and head.endswith(ending[0]) and (*rest,) == ending[1:]
    )


def _candidates(skeleton: Words, lines: dict[int, Words], size: int | None) -> Iterator[Matches]:
    """A line is one queen, or a run of queens between a few other slots."""
    slots = list(zip(*lines.values(), strict=True))
    for period, first, spare in product(range(1, 6), range(4), range(3)):
        starts = range(first, limit := len(slots) - spare, period)
        is_one_queen = period == len(slots) == limit - first
        if not (is_one_queen or _is_a_run(skeleton, slots, starts, size)):
            continue
        units = [(number, lines[number][i : i + period]) for number in lines for i in starts]
        labels = skeleton[limit - period : limit]
        if roles := _roles(labels, list(zip(*(words for _, words in units), strict=True))):
            found = [(number, tuple(words[i] for i in roles)) for number, words in units]
            is_packed = is_one_queen and len(found[0][1][-1]) > 3
            names = {roles[0]: "{row}", roles[-1]: "{columns}" if is_packed else "{column}"}
            pattern = " ".join(label + names.get(i, "{any}") for i, label in enumerate(labels))
            yield _as_boards(found, pattern, size)


def _is_a_run(skeleton: Words, slots: list[Words], starts: range, size: int | None) -> bool:
    """Whether a queen starts at each of these slots, with the same words between them."""
    first, limit, period = starts.start, starts.stop, starts.step
    between = skeleton[first + 1 : limit]
    is_whole = (limit - first) % period == 0 and 3 < len(starts) == (size or len(starts))
    if not is_whole or between[period:] != between[:-period]:
        return False
    # A slot that is joined on in the same way may be one more queen, unless it is a label.
    edges = (first - 1, first), (limit, limit)
    joined = [slots[i] for i, gap in edges if 0 <= i < len(slots) and skeleton[gap] in between]
    return all(len(slot) > 1 and _is_label(slot) for slot in joined)


def _roles(labels: Words, slots: list[Words]) -> list[int]:
    """Which slots are the row and the column, or the column alone. The others are labels."""
    span = max((len(set(slot)) for slot in slots if not _is_label(slot)), default=0)
    kept = {x: i for i, x in enumerate(slots) if len(set(x)) == span or not _is_label(x)}
    if len(roles := sorted(kept.values())[-2:]) < 2:
        return roles
    row, column = roles[::-1] if "col" in labels[roles[0]] or "row" in labels[roles[1]] else roles
    are_in_turn = all(_is_label(two) or two[1] == slots[row][0] for two in pairwise(slots[row]))
    return [column] if are_in_turn else [row, column]


def _is_label(slot: Words) -> bool:
    """Whether a slot is constant, or counts up."""
    return {int(b[:18]) - int(a[:18]) for a, b in pairwise(slot)} <= {0, 1}


def _share_of_permutations(matches: Matches) -> float:
    boards = ([*zip(*queens, strict=True)] for _, queens in matches.boards)
    mixed = (sides for sides in boards if len(sides[0]) > 3 and not all(map(_is_label, sides)))
    return sum(all(map(is_permutation, sides)) for sides in mixed) / len(matches.boards)
