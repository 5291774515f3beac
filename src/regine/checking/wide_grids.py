"""A short cut for the grids of a local search, which may have a hundred million cells."""

from itertools import groupby

SMALLEST_SIZE = 65

_BETWEEN_CELLS = str.maketrans("", "", " \t,|[]'")
_EMPTY_MARKS, _QUEEN_MARKS = (".", "-", "_", "0"), ("q", "x", "1", "♛", "♕")


def with_grids_as_fen(lines: list[str], n: int) -> list[str]:
    """A plain grid with one queen in each row moves to its first line, and the rest go blank."""
    result: list[str] = []
    columns = ((line, _column_in(line, n)) for line in lines)
    for is_row, run in groupby(columns, lambda pair: pair[1] >= 0):
        rows = list(run)
        if is_row and len(rows) == n:
            ranks = (f"{column or ''}q{n - 1 - column or ''}" for _, column in rows)
            result += ["/".join(ranks), *[""] * (n - 1)]
        else:
            result += (line for line, _ in rows)
    return result


def _column_in(line: str, n: int) -> int:
    """That of its only queen, or -1."""
    cells = line.translate(_BETWEEN_CELLS) if len(line) >= n else ""
    if len(cells) != n or not any(cells.count(mark) == n - 1 for mark in _EMPTY_MARKS):
        return -1
    return max(map(cells.find, _QUEEN_MARKS))
