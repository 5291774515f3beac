"""The table of forms. Where two could read the same lines, the earlier is preferred."""

from regine.reading.context import Context, Form, Item
from regine.reading.forms import columns, fen, grid, pairs, record, squares
from regine.reading.lines import Kind, Line


def _skip(lines: list[Line], context: Context) -> list[Item]:
    context.skipped.update(line.number for line in lines if line.text)
    return []


FORMS = [
    Form(None, record.takes, record.read),
    Form("fen", fen.takes, fen.read),
    Form("grid", grid.takes, grid.read),
    Form(None, lambda line: line.kind is Kind.RULE, _skip),  # Rules that frame no grid.
    Form("pairs", pairs.takes, pairs.read),
    Form("columns", columns.takes, columns.read),
    Form("squares", squares.takes, squares.read),
    Form("columns", lambda line: line.is_number, columns.read_lone_numbers),
]
