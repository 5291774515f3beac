"""One solution of any size, written in pieces. The bytes are those that `formats` defines."""

from collections.abc import Iterator, Sequence

from regine.support.arguments import as_size
from regine.writing.formats import GRID_TITLE, Format, header, queen_text, solution_text

# The largest grid takes 200 MB, and the largest header of a table 11 MB on one line.
LARGEST_WRITTEN: dict[Format, int] = {"grid": 10_000, "csv": 1_000_000}
MANY_ROWS = 100_000  # From here on, NumPy saves more time than it takes to import.
ROWS_PER_PIECE = 1 << 15


def check_writable(n: int, form: Format) -> None:
    """Refuse a size whose text would be out of all proportion."""
    if form in LARGEST_WRITTEN:
        as_size(n, LARGEST_WRITTEN[form], f"the {form} format")


def solution_pieces(columns: Sequence[int], form: Format, base: int = 0) -> Iterator[bytes]:
    n = len(columns)
    check_writable(n, form)
    yield header(form, n).encode()
    if form == "grid" and n:
        yield f"{GRID_TITLE}1\n".encode()
        yield from (_row(columns, row, form, base) for row in range(n))
    elif n < MANY_ROWS:
        yield solution_text(columns, form, base).encode()
    else:
        yield _row(columns, 0, form, base)
        yield from _inner_rows(columns, form, base)
        yield _row(columns, n - 1, form, base)


def _row(columns: Sequence[int], row: int, form: Format, base: int) -> bytes:
    return queen_text(form, row, columns[row], len(columns), base).encode()


def _inner_rows(columns: Sequence[int], form: Format, base: int) -> Iterator[bytes]:
    """The rows between the first and the last, which all have the same punctuation."""
    import numpy as np

    from regine.writing.bulk import rows_text

    n, packed = len(columns), np.asarray(columns, np.int32)
    for start in range(1, n - 1, ROWS_PER_PIECE):
        piece = packed[start : min(start + ROWS_PER_PIECE, n - 1)]
        yield rows_text(form, start, piece, n, base)
