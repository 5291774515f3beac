"""Telling apart the forms that are rows of marks or numbers: grids, lists and pairs."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from math import isqrt

from regine.board import Board
from regine.reading.cells import is_axis, may_be_rule, without_row_labels, words
from regine.reading.context import Axes, Context, Line
from regine.reading.coordinates import boards_among, read_lists, read_pairs
from regine.reading.grids import read_grids

_NUMBERS = re.compile(
    r"[\s,;]*+\|?+[\s,;]*+(?:-?[0-9]++(?:\.[0-9]*+)?(?:e\+[0-9]++)?(?:[\s,;]*+\|[\s,;]*+|[\s,;]++|$)){2,}+"
)


def read_table(lines: Sequence[Line], context: Context) -> Iterator[Board]:
    """The boards in rows that follow one another."""
    lines = _unfolded(_without_dimensions(lines))
    solid = [line for line in lines if not may_be_rule(line)]
    if solid and all(_is_numbers(line) or is_axis(line) for line in solid):
        yield from _read_numbers(list(_rules_as_gaps(lines)), context)
        return
    if len(solid) > 1:
        lines = _without_axes(lines, solid)
    for is_numbers, group in groupby(lines, _is_numbers):
        yield from (_read_numbers if is_numbers else _read_marks)(list(group), context)


def _without_dimensions(lines: Sequence[Line]) -> Sequence[Line]:
    """Drop a first line such as `8 8` that gives the height and width of the rows below."""
    if len(lines) > 3 and len(first := words(lines[0].text)) == 2 and first[0] == first[1]:
        below = words(lines[1].text)
        width = len(below[0] if len(below) == 1 else below)
        if first[0] == str(width) and width > 2:
            return lines[1:]
    return lines


def _unfolded(lines: Sequence[Line]) -> Sequence[Line]:
    """The rows, if every line holds several and the lines are no grid as they stand."""
    unfolded: list[Line] = []
    solid = [line for line in lines if not may_be_rule(line)]
    for line in solid:
        cells = words(line.text)
        rows = _packed_rows(cells) or _flattened_rows(cells) or _separated_lists(line)
        if not rows or len(cells[0] if len(cells) == 1 else cells) in (len(lines), len(solid)):
            return lines
        unfolded += (Line(line.number, row) for row in rows)
    return unfolded or lines


def _packed_rows(cells: list[str]) -> list[str]:
    """As in `.q.. ...q q... ..q.`."""
    is_square = len(cells) > 2 and all(len(word) == len(cells) for word in cells)
    return cells if is_square and not {"true", "false"} & set(cells) else []


def _flattened_rows(cells: list[str]) -> list[str]:
    """A grid's n * n cells, n of them queens."""
    cells = list(cells[0]) if len(cells) == 1 else cells
    n = isqrt(len(cells))
    if n < 3 or n * n != len(cells) or len(set(cells)) != 2:
        return []
    if cells.count("q") != n and (cells.count("1"), cells.count("0")) != (n, n * n - n):
        return []
    return [" ".join(cells[start : start + n]) for start in range(0, n * n, n)]


def _separated_lists(line: Line) -> list[str]:
    """As in `1 3 0 2; 2 0 3 1`."""
    for separator in "; ,":
        parts = line.text.split(separator)
        if len(parts) > 1 and len(words(parts[0])) > 3:
            is_even = len({len(words(part)) for part in parts}) == 1
            return parts if is_even and _is_numbers(line) else []
    return []


def _is_numbers(line: Line) -> bool:
    return bool(_NUMBERS.fullmatch(line.text))


def _rules_as_gaps(lines: Sequence[Line]) -> Iterator[Line]:
    after_rule = False
    for line in lines:
        if not may_be_rule(line):
            yield line._replace(after_gap=True) if after_rule else line
        after_rule = may_be_rule(line)


def _without_axes(lines: Sequence[Line], solid: list[Line]) -> list[Line]:
    """Drop the labels above and below grids, but not a list such as 0 1 2 3 among other lists."""
    axes = {
        line
        for index, line in enumerate(solid)
        if is_axis(line) and not all(map(_is_numbers, solid[max(0, index - 1) : index + 2]))
    }
    return [line for line in lines if line not in axes]


def _read_marks(lines: list[Line], context: Context) -> Iterator[Board]:
    solid = [line for line in lines if not may_be_rule(line)]
    if len(solid) == 1 and _is_list_with_holes(solid[0], lines):
        return read_lists([(solid[0], words(solid[0].text))], context)
    return read_grids(lines, context)


def _is_list_with_holes(line: Line, lines: list[Line]) -> bool:
    cells = words(line.text)
    has_numbers = any(cell[0].isdecimal() for cell in cells)
    return has_numbers and len(cells) > 2 and len(lines) < len(cells) - 1


def _read_numbers(lines: list[Line], context: Context) -> Iterator[Board]:
    body = [line for line in lines if not is_axis(line)]
    if _is_grid(body):
        return read_grids(body, context)
    rows = [(line, words(line.text)) for line in lines]
    if len(rows) > 1 and not _is_numbers(lines[0]):
        rows = _numbered_lists(lines[0], body, context)
    elif _are_pairs(rows, context):
        return _read_pair_rows(rows, context)
    elif _are_numbered(rows):
        context.chose(lines[0], "took the first number of each line for its serial number")
        rows = [(line, numbers[1:]) for line, numbers in rows]
    for line, numbers in rows:
        _check_list(line, numbers, context, is_alone=len(rows) == 1)
    return read_lists(rows, context)


def _is_grid(lines: list[Line]) -> bool:
    """Whether rows of numbers are nearly all zeros, or use too few numbers to be lists."""
    if len(lines) < 2:
        return False
    rows = [words(text) for text in {line.text for line in without_row_labels(lines)[0]}]
    width = max(map(len, rows))
    if width > 2 and all(row.count("0") >= len(row) - 1 for row in rows):
        return True
    return width > 2 and len(set().union(*rows)) <= min(3, width - 1)


def _numbered_lists(
    heading: Line, lines: list[Line], context: Context
) -> list[tuple[Line, list[str]]]:
    """Lists under a heading such as `# 1 2 3 4`, which does not say what it counts."""
    if context.hints.axes is None:
        raise heading.error(
            "cannot tell whether this heading numbers the rows or the columns:"
            " give --axes row-column or --axes column-row"
        )
    return [(line, words(line.text)[1 - len(words(heading.text)) :]) for line in lines]


def _are_pairs(rows: list[tuple[Line, list[str]]], context: Context) -> bool:
    if any(len(numbers) != 2 for _, numbers in rows):
        return False
    is_list = len(rows) == 1 and context.size in (None, 2) and set(rows[0][1]) <= {"0", "1", "2"}
    return not is_list


def _read_pair_rows(rows: list[tuple[Line, list[str]]], context: Context) -> Iterator[Board]:
    # Judges write the number of pairs first, and some of them count y from the bottom.
    may_be_x_y = context.first_axis == "x" or context.heading == len(rows)
    if may_be_x_y and context.hints.axes is None:
        raise rows[0][0].error(
            "cannot tell whether these pairs are row, column or x, y:"
            " give --axes row-column, column-row or x-y"
        )
    if context.first_axis and context.hints.axes is None:
        axes: Axes = "column-row" if context.first_axis == "col" else "row-column"
        context = replace(context, hints=replace(context.hints, axes=axes))
    entries = [
        (line, (line.integer(first), line.integer(second))) for line, (first, second) in rows
    ]
    for board in boards_among(entries):
        yield read_pairs(board[0][0], [number for _, pair in board for number in pair], context)


def _are_numbered(rows: list[tuple[Line, list[str]]]) -> bool:
    """Whether the lines count 1, 2, 3 and so on, and are mostly permutations only without that."""
    if len(rows) < 2 or any(row[0] != str(serial) for serial, (_, row) in enumerate(rows, 1)):
        return False
    return sum(is_permutation(row[1:]) - is_permutation(row) for _, row in rows) > 0


def is_permutation(numbers: list[str]) -> bool:
    first = int("0" not in numbers)
    return set(numbers) == set(map(str, range(first, first + len(numbers))))


def _check_list(line: Line, numbers: list[str], context: Context, is_alone: bool) -> None:
    if len(numbers) == 2 and not is_alone and context.size != 2:
        raise line.error("this line has two numbers, but its neighbours are not pairs")
    gaps = re.findall(r"[\s,;]+", line.text.strip(" \t,;")) if "," in line.text else []
    if len({gap.count(",") for gap in gaps} - {0}) > 1 and not is_permutation(numbers):
        raise line.error("the list has an empty field: write -1 for a row with no queen")
