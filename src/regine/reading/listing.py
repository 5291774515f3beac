"""A short cut through regine's own listings of grids. It finds what the table of forms would."""

from regine.board import Board
from regine.reading.lines import Fault, Found
from regine.writing.formats import GRID_TITLE, queen_text


def read_listing(text: str, size: int | None) -> list[Found | Fault]:
    """The boards, or none at all if the text is anything else."""
    n = text[:10_000].partition("\n\n")[0].count("\n")
    if not 4 <= n <= 64 or size not in (None, n):
        return []
    columns = {queen_text("grid", 0, column, n, 0).lower()[:-1]: column for column in range(n)}
    found: list[Found | Fault] = []
    for index, grid in enumerate(text.removesuffix("\n\n").split("\n\n")):
        title, *rows = grid.split("\n")
        queens = [row * n + columns[cells] for row, cells in enumerate(rows) if cells in columns]
        if not len(queens) == len(rows) == n or title != f"{GRID_TITLE.lower()}{index + 1}":
            return []
        found.append(Found(index * (n + 2) + 2, Board.from_numbers(n, queens), form="grid"))
    return found
