"""A number alone on its line: a size, a total, packed digits, or an entry of an upright list."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import attrgetter

from regine.board import Board
from regine.reading.context import Context, Line, quoted
from regine.reading.coordinates import read_lists
from regine.reading.pieces import Kind, Piece


def value_of(line: Line) -> int | None:
    """The number, unless a leading zero or its length shows that it counts nothing."""
    is_count = len(line.text) < 19 and (line.text == "0" or not line.text.startswith("0"))
    return int(line.text) if is_count else None


def with_rows_of_digits(pieces: Iterable[Piece]) -> Iterator[Piece]:
    """Turn into rows the bare numbers that are an upright list, or lines of packed digits."""
    for kind, group in groupby(pieces, attrgetter("kind")):
        run = list(group)
        yield from _sorted_out([piece.line for piece in run]) if kind is Kind.NUMBER else run


def _sorted_out(lines: list[Line]) -> Iterator[Piece]:
    numbers = [line.text for line in lines]
    if _is_upright_list(numbers):
        begins_with_size = numbers[0] == str(len(numbers) - 1) and len(set(numbers)) < len(numbers)
        yield Piece(Kind.ROW, lines[0].saying(" ".join(numbers[begins_with_size:])))
        return
    for length, group in groupby(lines, lambda line: len(line.text)):
        alike = list(group)
        if length > 2 and (len(alike) > 1 or _is_packed_axis(alike[0].text)):
            yield from (Piece(Kind.ROW, line.saying(" ".join(line.text))) for line in alike)
        else:
            yield from (Piece(Kind.NUMBER, line) for line in alike)


def _is_upright_list(numbers: list[str]) -> bool:
    """Whether these are too many and too short to be packed rows between a size and a total."""
    lengths = set(map(len, numbers))
    longest = min(len(str(len(numbers))) + 1, len(numbers) - 2)
    return len(numbers) > 3 and min(lengths) == 1 and max(lengths) <= longest


def _is_packed_axis(digits: str) -> bool:
    return len(digits) > 3 and ("0123456789".startswith(digits) or "123456789".startswith(digits))


def without_counts(found: list[Board | Line], context: Context) -> Iterator[Board]:
    """Drop each bare number that is a size, a serial number or a total. Others must be boards."""
    sizes = [item.n for item in found if isinstance(item, Board)]
    before = 0
    for item in found:
        if isinstance(item, Board):
            before += 1
            yield item
            continue
        neighbours = sizes[max(0, before - 1) : before + 1]
        if not sizes or value_of(item) not in (*neighbours, 0, before, before + 1, len(sizes)):
            yield from _read_packed(item, context)


def _read_packed(line: Line, context: Context) -> Iterator[Board]:
    is_only_square = line.text in ("0", "1") and context.size in (None, 1)
    if not (is_only_square or 3 < len(line.text) < 11):
        raise line.error(f"{quoted(line.text)} is not a board, nor the size or number of boards")
    return read_lists([(line, list(line.text))], context)
