"""Format a batch of solutions by copying, for each queen, a piece of text made in advance."""

from __future__ import annotations

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from regine.compiled.bits import unsigned
from regine.compiled.jit import inlined, kernel
from regine.compiled.lanes import STRETCH, Words, copy_stretch
from regine.compiled.trials import trial
from regine.listing.search import Batch
from regine.writing.formats import FORMATS, GRID_TITLE, Format, queen_text, solution_text

Bytes: TypeAlias = NDArray[np.uint8]

LONGEST_NUMBER = 20
NEWLINE, ZERO = b"\n0"


class Formatter(NamedTuple):
    """Piece p is letters[bounds[p] : bounds[p + 1]]: one for each square, then the title."""

    letters: Bytes
    bounds: Words
    longest: int  # No solution takes more bytes.

    @classmethod
    def of(cls, n: int, form: Format, base: int) -> Formatter:
        pieces = [queen_text(form, row, column, n, base) for row in range(n) for column in range(n)]
        pieces.append(GRID_TITLE if form == "grid" else "")
        letters = np.frombuffer(bytearray("".join(pieces).encode() + bytes(STRETCH)), np.uint8)
        bounds = np.cumsum([0, *map(len, pieces)], dtype=np.int64)
        return cls(letters, bounds, (n + 1) * max(map(len, pieces)) + LONGEST_NUMBER)

    def capacity(self, buffer_size: int) -> int:
        """How many solutions are sure to fit."""
        return (buffer_size - STRETCH) // self.longest

    def text(self, batch: Batch, first_number: int, buffer: Bytes) -> memoryview:
        _prepare_kernels()
        return buffer[: write_batch(self, batch, first_number, buffer)].data


@trial(__name__)
def _prepare_kernels() -> bool:
    batch, buffer = np.arange(60, dtype=np.int8).reshape(3, 20) % 20, np.empty(4096, np.uint8)
    return all(
        bytes(Formatter.of(20, form, 1).text(batch, 99, buffer)).decode()
        == "".join(solution_text(row, form, 1, 99 + i) for i, row in enumerate(batch.tolist()))
        for form in FORMATS
    )


@kernel
def write_batch(formatter: Formatter, batch: Batch, first_number: int, text: Bytes) -> int:
    """Write the solutions, and return the length of their text."""
    n = batch.shape[1]
    end = 0
    for i in range(len(batch)):
        after_title = write_piece(formatter, n * n, text, end)
        if after_title > end:
            end = write_number_line(first_number + i, text, after_title)
        for row in range(n):
            end = write_piece(formatter, row * n + batch[i, row], text, end)
    return end


@inlined
def write_piece(formatter: Formatter, piece: int, text: Bytes, end: int) -> int:
    """Copy in whole stretches. The next piece overwrites what was copied too much."""
    start: int = formatter.bounds[unsigned(piece)]
    length: int = formatter.bounds[unsigned(piece + 1)] - start
    copy_stretch(text, end, formatter.letters, start)
    done = STRETCH
    while done < length:
        copy_stretch(text, end + done, formatter.letters, start + done)
        done += STRETCH
    return end + length


@inlined
def write_number_line(number: int, text: Bytes, end: int) -> int:
    digits, power = 1, 10
    while power <= number:
        digits, power = digits + 1, power * 10
    for place in range(end + digits - 1, end - 1, -1):
        text[unsigned(place)] = ZERO + number % 10
        number //= 10
    text[end + digits] = NEWLINE
    return end + digits + 1
