"""The table of forms. Where two could read the same lines, the earlier is preferred.

To add a form, write a file with the grammar in its docstring and the two functions of a `Form`, and
add a line to FORMS. FEN, in `chess`, is a short example.
"""

from regine.reading.context import Context, Form, Item
from regine.reading.coordinates import count_above
from regine.reading.forms import chess, columns, grid, pairs, record
from regine.reading.lines import Kind, Line
from regine.reading.words import is_total


def _skip(lines: list[Line], context: Context) -> list[Item]:
    context.skipped.extend(line.number for line in lines if line.text)
    return []


def _skip_totals(lines: list[Line], context: Context) -> list[Item]:
    """Among other pairs, or below a size, `14,200` may be a square."""
    is_bare = not (context.is_nested or context.hints.is_puzzle or lines[0].is_bracketed)
    size = context.size or max(len(lines), *(count_above(line) or 0 for line in lines[:2]))
    totals = {x for x in (lines[0], lines[-1]) if is_bare and is_total(x.text, size)}
    return [*_skip([*totals], context), *(line for line in lines if line not in totals)]


FORMS = [
    Form(None, record.takes, record.read),
    Form("fen", chess.takes_fen, chess.read_fen),
    Form("grid", grid.takes, grid.read),
    Form(None, lambda line: line.kind is Kind.RULE, _skip),  # Rules that frame no grid.
    Form(None, lambda line: len(line.words) > 1 and line.words[0].isdecimal(), _skip_totals),
    Form("pairs", pairs.takes, pairs.read),
    Form("columns", columns.takes, columns.read),
    Form("squares", chess.takes_squares, chess.read_squares),
    Form("columns", lambda line: line.is_number, columns.read_lone_numbers),
]
