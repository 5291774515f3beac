"""Turn a long output into arrays. A program prints the same few lines for each board: its block.

A field is something in a block that may change: a number, or a whole line such as a grid's row.
Nothing here knows what a field means.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

MOST_BLOCKS_AT_ONCE = 1 << 11  # Their text stays in the cache.
MOST_STRAY_LINES = 1000
UNKNOWN = 255  # A field's value where it is too large, or the line is one kind too many.

_MISFIT = 254
_LONGEST_NUMBER = 9

Field: TypeAlias = NDArray[Any]  # A value for each block.


class LineKind(Protocol):
    steps: list[int]  # How much each field grows from block to block, if it is a serial number.
    is_text: bool

    def fields(self, lines: list[bytes]) -> list[Field]:
        """Those of the first lines, as far as they are of this kind. There is at least one."""


class Choice:
    """A line that is one of a few, such as a row of a grid. Its field tells which."""

    def __init__(self, sample: Sequence[bytes]) -> None:
        self.steps, self.is_text = [0], len(set(sample)) == 1
        self._signs = _signs_of(sample[0])
        self._known: dict[bytes, int] = {}

    def fields(self, lines: list[bytes]) -> list[Field]:
        try:
            values = bytes(map(self._known.__getitem__, lines))
        except KeyError:
            values = bytes(map(self._learn, lines))
        return [np.frombuffer(values.partition(bytes([_MISFIT]))[0], np.uint8)]

    def _learn(self, line: bytes) -> int:
        if line in self._known:
            return self._known[line]
        if _signs_of(line) != self._signs:
            return _MISFIT
        is_full = len(self._known) == _MISFIT
        return UNKNOWN if is_full else self._known.setdefault(line, len(self._known))


class Numbered:
    """A line in which only the numbers change. Each of them is a field."""

    def __init__(self, sample: Sequence[bytes]) -> None:
        # Spaces that pad a number mean nothing, except after a minus or a point.
        self._padding = b"" if {*b"-."} & {*sample[0]} else b" "
        self._skeleton, values = self._parted(sample[:1])
        self.steps = [1] * len(values)  # For now, no number is too large.
        growth = [{*np.diff(field).tolist()} for field in self.fields([*sample])]
        self.steps = [steps.pop() if len(steps) == 1 else 0 for steps in map(set, growth)]
        self.is_text = all(len(steps) == 1 for steps in growth)

    def fields(self, lines: list[bytes]) -> list[Field]:
        skeletons, values = self._parted(lines)
        fitting, expected = len(lines), self._skeleton * len(lines)
        if skeletons != expected:
            ours, theirs = (np.frombuffer(text, np.uint8) for text in (expected, skeletons))
            fitting = int(np.argmax(ours[: len(theirs)] != theirs[: len(ours)]))
            fitting //= len(self._skeleton)
        table = values[: fitting * len(self.steps)].reshape(fitting, len(self.steps))
        small = np.minimum(table, UNKNOWN).astype(np.uint8)
        return [table[:, i].copy() if step else small[:, i] for i, step in enumerate(self.steps)]

    def _parted(self, lines: Sequence[bytes]) -> tuple[bytes, Field]:
        """The lines with 0 for each number, and the numbers."""
        text = np.frombuffer(b"\n".join([*lines, b""]), np.uint8)
        digits = text - ord("0")
        is_digit = digits < 10
        is_last = is_digit & ~np.roll(is_digit, -1)
        ends = np.flatnonzero(is_last)
        values = digits[ends].astype(np.int32)
        longer = np.flatnonzero(is_digit[ends - 1])
        for place in range(1, _LONGEST_NUMBER):
            values[longer] += digits[ends[longer] - place] * np.int32(10**place)
            longer = longer[is_digit[ends[longer] - place - 1]]
        values[longer] = np.iinfo(np.int32).max
        skeletons = (text - digits * is_digit)[is_last | ~is_digit]
        return skeletons.tobytes().translate(None, self._padding), values


def kind_of(sample: Sequence[bytes], n: int) -> LineKind:
    """A line for one queen has at most n variants."""
    has_numbers = sample[0].translate(None, b"0123456789") != sample[0]
    return (
        Numbered(sample)
        if has_numbers and len(set(sample)) > min(n, len(sample) - 1)
        else Choice(sample)
    )


class Blocks(NamedTuple):
    starts: Field  # In bytes.
    stops: Field
    lines: Field  # How many lines come before each.
    fields: list[Field]


def blocks_in(text: bytes, kinds: Sequence[LineKind], block_bytes: int) -> Blocks | None:
    """None if too many lines belong to no block."""
    batches = [*_batches(text, kinds, block_bytes)]
    found = [batch for batch in batches if batch]
    if not found or len(batches) - len(found) > MOST_STRAY_LINES:
        return None
    starts, stops, lines, fields = zip(*found, strict=True)
    joined = [np.concatenate(pieces) for pieces in zip(*fields, strict=True)]
    return Blocks(np.concatenate(starts), np.concatenate(stops), np.concatenate(lines), joined)


def _batches(text: bytes, kinds: Sequence[LineKind], block_bytes: int) -> Iterator[Blocks | None]:
    """Blocks that follow each other, and None for each stray line. Batches grow while all fit."""
    position = line = strays = 0
    height, wanted = len(kinds), 1
    while position < len(text) and strays <= MOST_STRAY_LINES:
        piece = text[position : position + (wanted + 1) * block_bytes]
        lines = piece.split(b"\n")
        whole = (len(lines) - 1) // height * height
        fields = [x for i, kind in enumerate(kinds) for x in kind.fields(lines[i:whole:height])]
        if not (count := min(map(len, fields))):
            position = text.find(b"\n", position) + 1 or len(text)
            line, strays, wanted = line + 1, strays + 1, 1
            yield None
            continue
        line_ends = np.flatnonzero(np.frombuffer(piece, np.uint8) == ord("\n"))
        stops = position + 1 + line_ends[height - 1 :: height][:count]
        firsts = line + height * np.arange(count, dtype=np.int32)
        yield Blocks(np.append(position, stops[:-1]), stops, firsts, [x[:count] for x in fields])
        position, line = int(stops[-1]), line + count * height
        wanted = min(4 * wanted, MOST_BLOCKS_AT_ONCE) if count * height == whole else 1


def _signs_of(line: bytes) -> set[int]:
    return {*line.translate(None, b"0123456789 ")} | ({0} if line.strip() else set())
