"""The output formats, in plain Python. The compiled formatter is tested against these."""

from collections.abc import Sequence
from typing import Literal, TypeAlias, get_args

Format: TypeAlias = Literal["grid", "columns", "json", "squares", "fen", "csv"]
FORMATS: tuple[Format, ...] = get_args(Format)

GRID_TITLE = "SOLUZIONE "


def file_letters(column: int) -> str:
    """A column's name in algebraic notation: a to z, then aa, ab and so on."""
    rest, letter = divmod(column, 26)
    return (file_letters(rest - 1) if rest else "") + chr(ord("a") + letter)


def square_name(row: int, column: int, n: int) -> str:
    return f"{file_letters(column)}{n - row}"


def header(form: Format, n: int) -> str:
    """What comes once, before all the solutions."""
    return ",".join(f"row_{row}" for row in range(n)) + "\n" if form == "csv" else ""


def queen_text(form: Format, row: int, column: int, n: int, base: int) -> str:
    """What a format writes for one row, the separator or line end after it included."""
    is_last = row == n - 1
    left, right = column, n - 1 - column
    match form:
        case "grid":
            return "- " * left + "X" + " -" * right + ("\n\n" if is_last else "\n")
        case "columns":
            return f"{column + base}" + ("\n" if is_last else " ")
        case "csv":
            return f"{column + base}" + ("\n" if is_last else ",")
        case "json":
            return ("" if row else "[") + f"{column + base}" + ("]\n" if is_last else ", ")
        case "squares":
            return square_name(row, column, n) + ("\n" if is_last else " ")
        case "fen":
            return f"{left or ''}Q{right or ''}" + ("\n" if is_last else "/")


def solution_text(columns: Sequence[int], form: Format, base: int = 0, number: int = 1) -> str:
    """One solution, ending in a newline. `number` is its place in a listing, for grid titles."""
    title = f"{GRID_TITLE}{number}\n" if form == "grid" else ""
    n = len(columns)
    if n == 0:
        return title + ("[]\n" if form == "json" else "\n")
    rows = (queen_text(form, row, column, n, base) for row, column in enumerate(columns))
    return title + "".join(rows)
