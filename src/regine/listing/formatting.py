"""Format solutions by copying, for each queen, a piece of text made in advance."""

from collections.abc import Iterator
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from regine.compiled.bits import unsigned
from regine.compiled.jit import inlined, kernel
from regine.compiled.lanes import STRETCH, Words, copy_stretch
from regine.compiled.trials import trial
from regine.listing.parts import Batch
from regine.writing.formats import FORMATS, GRID_TITLE, Format, queen_text, solution_text

Bytes: TypeAlias = NDArray[np.uint8]

TEXT_BYTES = 1 << 21
ZERO, NINE = b"09"


class Formatter:
    """The text of one listing."""

    def __init__(self, n: int, form: Format, base: int, first_number: int = 1) -> None:
        pieces = [queen_text(form, row, column, n, base) for row in range(n) for column in range(n)]
        longest = max(map(len, pieces))
        width = longest + -longest % STRETCH
        self._pieces = _as_bytes("".join(piece.ljust(width) for piece in pieces))
        self._lengths = np.array([len(piece) for piece in pieces], np.int64)
        self._has_titles = form == "grid"
        self._buffer = np.empty(TEXT_BYTES, np.uint8)
        self._capacity = (TEXT_BYTES - width) // (STRETCH + n * longest)
        self._number = first_number

    def text(self, batch: Batch) -> Iterator[memoryview]:
        """The listing's next solutions. Each stretch of text is valid until the next is taken."""
        _prepare_kernels()
        while len(batch):
            title = f"{GRID_TITLE}{self._number}\n" if self._has_titles else ""
            until_another_digit = 10 ** len(str(self._number)) - self._number
            count = min(len(batch), self._capacity, until_another_digit)
            padded = _as_bytes(title.ljust(STRETCH))
            end = write(
                batch[:count], self._pieces, self._lengths, padded, len(title), self._buffer
            )
            self._number += count
            batch = batch[count:]
            yield self._buffer[:end].data


def _as_bytes(text: str) -> Bytes:
    return np.frombuffer(bytearray(text, "ascii"), np.uint8)


@trial(__name__)
def _prepare_kernels() -> bool:
    def agrees(n: int, form: Format) -> bool:
        batch = (np.arange(n) * np.arange(21)[:, None] % n).astype(np.int8)
        plain = (solution_text(row, form, 1, i) for i, row in enumerate(batch.tolist(), start=1))
        return b"".join(map(bytes, Formatter(n, form, 1).text(batch))) == "".join(plain).encode()

    return all(agrees(n, form) for n in (12, 19, 33) for form in FORMATS)


@kernel
def write(
    batch: Batch, pieces: Bytes, lengths: Words, title: Bytes, titled: int, text: Bytes
) -> int:
    """Write the solutions, each after `titled` bytes of title, and return the text's length."""
    width = len(pieces) // len(lengths)
    # A constant width leaves no loop in `copy_piece`.
    if width == STRETCH:
        return write_pieces(batch, pieces, lengths, title, titled, text, STRETCH)
    if width == 2 * STRETCH:
        return write_pieces(batch, pieces, lengths, title, titled, text, 2 * STRETCH)
    return write_pieces(batch, pieces, lengths, title, titled, text, width)


@inlined
def write_pieces(
    batch: Batch, pieces: Bytes, lengths: Words, title: Bytes, titled: int, text: Bytes, width: int
) -> int:
    n, end = batch.shape[1], 0
    for i in range(len(batch)):
        if titled:
            copy_stretch(text, end, title, 0)
            count_up(title, titled - 2)
            end += titled
        # Some CPUs read nothing until they know where earlier writes go, so read four at once.
        for row in range(0, n - 3, 4):
            a, b = piece_of(batch, i, row), piece_of(batch, i, row + 1)
            c, d = piece_of(batch, i, row + 2), piece_of(batch, i, row + 3)
            for piece, length in (a, lengths[a]), (b, lengths[b]), (c, lengths[c]), (d, lengths[d]):
                copy_piece(text, end, pieces, piece, width)
                end += length
        for row in range(n - n % 4, n):
            piece = piece_of(batch, i, row)
            copy_piece(text, end, pieces, piece, width)
            end += lengths[piece]
    return end


@inlined
def piece_of(batch: Batch, solution: int, row: int) -> int:
    return unsigned(row * batch.shape[1] + batch[unsigned(solution), unsigned(row)])


@inlined
def copy_piece(text: Bytes, end: int, pieces: Bytes, piece: int, width: int) -> None:
    """Copy its padding too, which the next piece overwrites."""
    for done in range(0, width, STRETCH):
        copy_stretch(text, end + done, pieces, int(piece) * width + done)


@inlined
def count_up(title: Bytes, last_digit: int) -> None:
    place = last_digit
    while title[unsigned(place)] == NINE:
        title[unsigned(place)] = ZERO
        place -= 1
    title[unsigned(place)] += 1
