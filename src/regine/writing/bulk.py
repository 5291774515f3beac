"""The text of thousands of rows at once, with NumPy.

A field is a list of character places, each an array with one byte for every row. Numbers are
padded to a common width with zero bytes, which are dropped at the end.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from regine.writing.formats import Format

Numbers: TypeAlias = NDArray[np.int32]
Field: TypeAlias = list[Numbers | int]

_SEPARATORS = {"columns": b" ", "json": b", ", "csv": b","}


def rows_text(form: Format, first_row: int, columns: Numbers, n: int, base: int) -> bytes:
    """What `formats.queen_text` gives for consecutive inner rows, in any format but the grid."""
    match form:
        case "squares":
            ranks = n - np.arange(first_row, first_row + len(columns), dtype=np.int32)
            places = [*_letters(columns), *_digits(ranks), *b" "]
        case "fen":
            places = [
                *_digits_or_nothing(columns),
                *b"Q",
                *_digits_or_nothing(n - 1 - columns),
                *b"/",
            ]
        case _:
            places = [*_digits(columns + base), *_SEPARATORS[form]]
    characters = np.empty((len(columns), len(places)), np.uint8)
    for position, place in enumerate(places):
        characters[:, position] = place
    return characters.tobytes().translate(None, b"\0")


def _digits(numbers: Numbers) -> Field:
    tens = numbers // 10
    return [*_digits_or_nothing(tens), numbers - 10 * tens + ord("0")]


def _digits_or_nothing(numbers: Numbers) -> Field:
    """Like `_digits`, but 0 is left out."""
    if not numbers.any():
        return []
    tens = numbers // 10
    return [*_digits_or_nothing(tens), (numbers - 10 * tens + ord("0")) * (numbers > 0)]


def _letters(columns: Numbers) -> Field:
    """Column names as in `formats.file_letters`. A negative column has none."""
    if columns.max() < 0:
        return []
    rest = columns // 26
    return [*_letters(rest - 1), (columns - 26 * rest + ord("a")) * (columns >= 0)]
