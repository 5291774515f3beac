"""Read a long output at once, if all its boards are written alike and fill their columns."""

import re
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from regine.hints import Hints
from regine.reading import Found, Reading, read_all
from regine.reading.decoding import MOST_BYTES
from regine.reading.scanning import MOST_LINES
from regine.writing.formats import GRID_TITLE

SAMPLE_BOARDS = 200
CHUNK_BOARDS = 1 << 11  # Their text stays in the cache.
_TITLE = re.compile(GRID_TITLE.encode() + rb"[0-9]+\n")


class Table(NamedTuple):
    columns: NDArray[np.int8]  # A row for each board.
    lines: range  # The line of each board.
    sample: Reading  # The first boards, as the reader gives them, with its notes.


def read_table(text: bytes, hints: Hints) -> Table | None:
    """None for any other text. The reader chooses the form, and must agree on the first boards."""
    has_returns = b"\r" in text  # One byte is found many times faster than two.
    if len(text) > MOST_BYTES or (has_returns and b"\r\r" in text):
        return None
    text = text.replace(b"\r\n", b"\n") if has_returns else text
    are_grids = text.startswith(GRID_TITLE.encode())
    columns = _grids(text) if are_grids else _lists(text)
    if columns is None or columns.shape[1] < 4 or len(columns) >= MOST_LINES:
        return None
    boards, n = columns.shape
    if not (np.sort(columns, axis=1) == np.arange(n)).all():
        return None
    first, step = (2, n + 2) if are_grids else (1, 1)
    lines = range(first, first + boards * step, step)
    head = text[: 2 * SAMPLE_BOARDS * len(text) // boards].splitlines(keepends=True)
    sample = read_all(b"".join(head[: SAMPLE_BOARDS * step]), hints)
    queens = (columns[:SAMPLE_BOARDS] + n * np.arange(n)).tolist()
    expected = [(line, n, numbers) for line, numbers in zip(lines, queens, strict=False)]
    found = [
        (x.line, x.board.n, list(x.board.queen_numbers)) if isinstance(x, Found) else x
        for x in sample.entries
    ]
    return Table(columns, lines, sample) if found == expected else None


def _lists(text: bytes) -> NDArray[np.int8] | None:
    """Permutations have the same digits in another order, so their lines are equally long."""
    first = text[: text.find(b"\n") + 1]
    skeleton, n = re.subn(rb"[0-9]+", b"0", first)
    if not 0 < n <= 64 or len(text) % len(first):
        return None
    lines = np.frombuffer(text, np.uint8).reshape(-1, len(first))
    if (lines[:, -1] != ord("\n")).any():
        return None
    columns = np.empty((len(lines), n), np.int8)
    for start in range(0, len(lines), CHUNK_BOARDS):
        chunk = lines[start : start + CHUNK_BOARDS]
        digits = chunk - ord("0")
        is_digit = digits < 10
        is_last = is_digit & ~np.roll(is_digit, -1)
        is_long = is_digit & np.roll(is_digit, 1) & np.roll(is_digit, 2)
        skeletons = (chunk - digits * is_digit)[is_last | ~is_digit].tobytes()
        if is_long.any() or skeletons != skeleton * len(chunk):
            return None
        numbers = digits + 10 * np.roll(digits * is_digit, 1)
        columns[start : start + CHUNK_BOARDS] = numbers[is_last].reshape(-1, n)
    columns -= columns[0].min()
    return columns


def _grids(text: bytes) -> NDArray[np.int8] | None:
    """Those of `regine list` and `ProblemaRegine`."""
    grids = _TITLE.split(text)[1:]
    n = grids[0].count(b"X") if grids else 0
    blank = (b" ".join([b"-"] * n) + b"\n") * n + b"\n"
    if not 0 < n <= 64 or not text.startswith(f"{GRID_TITLE}1\n".encode()):
        return None
    columns = np.empty((len(grids), n), np.int8)
    for start in range(0, len(grids), CHUNK_BOARDS):
        chunk = grids[start : start + CHUNK_BOARDS]
        if set(map(len, chunk)) != {len(blank)}:
            return None
        marks = np.frombuffer(b"".join(chunk), np.uint8).reshape(len(chunk), -1)
        differences = np.flatnonzero(marks != np.frombuffer(blank, np.uint8))
        if len(differences) != len(chunk) * n:
            return None
        places = differences.reshape(-1, n) - len(blank) * np.arange(len(chunk))[:, None]
        places -= 2 * n * np.arange(n)  # Each is now counted from the start of its own row.
        is_square = (places >= 0) & (places < 2 * n) & (places & 1 == 0)
        if not is_square.all() or (marks.ravel()[differences] != ord("X")).any():
            return None
        columns[start : start + CHUNK_BOARDS] = places >> 1
    return columns
