"""Boards among words of any language. A line's skeleton has a slot for each of its integers."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, pairwise, product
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
    """The boards that start on each line: lists of (row, column), or of columns alone."""

    boards: list[tuple[int, list[Words]]]
    lines: set[int]
    form: str
    pattern: str


def matching(text: str, pattern: str, size: int | None) -> Matches:
    pieces = re.split(r"({\w+})|\s+", plain(pattern))
    parts = (r"\s*" if x is None else _SLOTS.get(x) or re.escape(x) for x in pieces)
    expression, queens = re.compile("".join(parts)), list[tuple[int, Words]]()
    names = ("row", "column") if "{row}" in pattern else ("column",)
    for number, line in enumerate(text.split("\n"), 1):
        for match in expression.finditer(line):
            words = _INTEGER.findall(match["columns"]) if "{columns}" in pattern else None
            queens.append((number, tuple(words or map(match.group, names))))
    return _as_boards(queens, "{columns}" in pattern, size, pattern)


def _as_boards(
    found: list[tuple[int, Words]], are_lists: bool, size: int | None, text: str
) -> Matches:
    """Queens make a board until it is full, or other lines come between them."""
    boards: list[tuple[int, list[Words]]]
    boards = [(n, [(x,) for x in (w if w[1:] else w[0])]) for n, w in found if are_lists]
    n = size or len({words[-1] for _, words in found})
    numbers = [number for number, _ in found]
    step = min((b - a for a, b in pairwise(numbers)), default=0)
    for (number, queen), last in zip([] if are_lists else found, [-9, *numbers], strict=False):
        if not boards or len(boards[-1][1]) == n or number - last > step:
            boards.append((number, []))
        boards[-1][1].append(queen)
    return Matches(boards, set(numbers), "pairs" if "{row}" in text else "columns", text)


def infer(text: str, size: int | None) -> Matches | None:
    """The boards in the lines that share a skeleton, if most of them are permutations."""
    groups: dict[Words, dict[int, list[str]]] = defaultdict(dict)
    for number, line in enumerate(text.split("\n"), 1):
        parts = _INTEGER.split(_TIME.sub("{any}", line), 10_000)
        if parts[1:] and line.count("[") == line.count("]") and line.count("(") <= line.count(")"):
            groups[tuple(" ".join(part.split()) for part in parts[::2])][number] = parts[1::2]
    for skeleton in sorted(groups, key=lambda one: -len(one) * len(groups[one]))[:3]:
        alike = (groups[other].items() for other in groups if _ends_with(other, skeleton))
        lines = {number: words[1 - len(skeleton) :] for number, words in sorted(chain(*alike))}
        best = max(_candidates(skeleton, lines, size), key=_share_of_permutations, default=None)
        if best and _share_of_permutations(best) > 0.5:
            return best
    return None


def _ends_with(skeleton: Words, ending: Words) -> bool:
    """A prompt may stand before the first board."""
    head, *rest = skeleton[-len(ending) :]
    has_prompt = head.endswith(ending[0]) and head.removesuffix(ending[0]).rstrip().endswith(
        (*":?>=",)
    )
    return skeleton == ending or (has_prompt and tuple(rest) == ending[1:])


def _candidates(
    skeleton: Words, lines: dict[int, list[str]], size: int | None
) -> Iterator[Matches]:
    """A line is one queen, or a run of queens between a few other slots."""
    slots = list(zip(*lines.values(), strict=True))
    for period, first, spare in product(range(1, 6), range(4), range(3)):
        limit = len(slots) - spare
        between, (queens, rest) = skeleton[first + 1 : limit], divmod(limit - first, period)
        is_run = queens > 3 and between[period:] == between[:-period] and size in (None, queens)
        if rest or not (is_run or period == len(slots) > first + spare == 0):
            continue
        edges = [(first - 1, first), (limit, limit)] if is_run else []
        joined = [slots[i] for i, gap in edges if 0 <= i < len(slots) and skeleton[gap] in between]
        units = [
            (n, w[i : i + period]) for n, w in lines.items() for i in range(first, limit, period)
        ]
        labels = skeleton[limit - period : limit]
        roles = _roles(labels, list(zip(*(words for _, words in units), strict=True)))
        if roles and all(len(lines) > 1 and _is_label(slot) for slot in joined):
            names = dict(zip(roles[::-1], ("{column}", "{row}"), strict=False))
            pattern = " ".join(label + names.get(i, "{any}") for i, label in enumerate(labels))
            found = [(number, tuple(words[i] for i in roles)) for number, words in units]
            yield _as_boards(found, len(found[0][1][-1]) > 3 and not is_run, size, pattern)


def _roles(labels: Words, slots: list[Words]) -> list[int]:
    """Which slots are the row and the column, or the column alone. The others are labels."""
    span = max((len(set(slot)) for slot in slots if not _is_label(slot)), default=0)
    kept = {
        slot: i for i, slot in enumerate(slots) if len(set(slot)) == span or not _is_label(slot)
    }
    roles = sorted(kept.values())[-2:]
    if roles[1:] and ("col" in labels[roles[0]] or "row" in labels[roles[1]]):
        roles.reverse()
    in_turn = roles[1:] and all(
        _is_label(pair) or pair[1] == slots[roles[0]][0] for pair in pairwise(slots[roles[0]])
    )
    return roles[1:] if in_turn else roles


def _is_label(slot: Words) -> bool:
    """Whether a slot is constant, or counts up. One that starts again is a row, or a column."""
    return {int(b[:18]) - int(a[:18]) for a, b in pairwise(slot)} <= {0, 1}


def _share_of_permutations(matches: Matches) -> float:
    sides = ([*zip(*queens, strict=True)] for _, queens in matches.boards)
    good = sum(
        len(both[0]) > 3 and all(map(is_permutation, both)) and not all(map(_is_label, both))
        for both in sides
    )
    return good / len(matches.boards)
