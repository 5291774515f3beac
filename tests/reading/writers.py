"""Random boards, plain ways to write them in each form, and what the reader makes of that."""

import json
from itertools import groupby

from regine import Board
from regine.reading import Fault, Hints, read_all
from regine.writing.formats import square_name


def outcome(text, **hints):
    """The boards, or None if there is a fault or no board; and the notes."""
    reading = read_all(text, Hints(**hints))
    is_refused = not reading.entries or any(isinstance(x, Fault) for x in reading.entries)
    return None if is_refused else [entry.board for entry in reading.entries], reading.notes


def is_refused_right_or_overridable(text, boards, given=None, **truth):
    """A text may have two sound readings. Then the options that the notes name must mend it."""
    given = dict(given or {})
    while (result := outcome(text, **given))[0] not in (boards, None):
        named = {
            note.advice.option for note in result[1] if note.advice
        } & truth.keys() - given.keys()
        if not named:
            return False
        given |= {option: truth[option] for option in named}
    return True


def random_board(rng, n, form):
    """Any board that the form can hold: full or partial, safe or not."""
    squares = [(row, column) for row in range(n) for column in range(n)]
    blocked = rng.sample(squares, rng.choice([0, rng.randint(0, n)]))
    if form == "columns" or rng.random() < 0.5:
        columns = rng.choice([rng.sample(range(n), n), rng.choices(range(n), k=n)])
        queens = rng.sample([*enumerate(columns)], rng.choice([n, n, rng.randint(1, n)]))
    else:
        queens = rng.sample(squares, rng.randint(1, min(n * n, n + 2)))
    return Board(n, queens, set(blocked) - set(queens) if form in ("grid", "fen", "record") else ())


def _rows(board, queen="Q", empty="."):
    marks = {"Q": queen, ".": empty, "#": "#"}
    return [[marks[mark] for mark in row.split()] for row in str(board).split("\n")]


def _grid(queen, empty, between, template="{}"):
    return lambda board, base: "\n".join(
        template.format(between.join(row), label=base + number)
        for number, row in enumerate(_rows(board, queen, empty))
    )


def _columns(between, hole, template="{}"):
    def write(board, base):
        columns = {row: str(column + base) for row, column in board.queens}
        return template.format(between.join(columns.get(row, hole) for row in range(board.n)))

    return write


def _pairs(pair, between, template="{}"):
    return lambda board, base: template.format(
        between.join(pair.format(row + base, column + base) for row, column in board.queens)
    )


def _names(squares, n):
    return [square_name(row, column, n) for row, column in squares]


def _fen(board, base):
    return "/".join(
        "".join(
            mark * len([*run]) if mark != "." else str(len([*run])) for mark, run in groupby(row)
        )
        for row in _rows(board)
    )


def _json(board, base):
    queens, blocked = ([[r + base, c + base] for r, c in s] for s in (board.queens, board.blocked))
    return json.dumps({"n": board.n, "queens": queens, "blocked": blocked})


def _fields(board, base):
    queens, blocked = (
        " ".join(_names(s, board.n)) or "none" for s in (board.queens, board.blocked)
    )
    return f"n = {board.n}\nqueens: {queens}\nblocked: {blocked}"


WRITERS = {
    "grid": [
        _grid("Q", ".", ""),
        _grid("Q", ".", " "),
        _grid("X", "-", " "),
        _grid("1", "0", " "),
        _grid("1", "0", ", ", "[{}]"),
        _grid("Q", "", ","),
        _grid("Q", " ", " | ", "| {} |"),
        _grid("Q", "_", " ", "{label} {}"),
    ],
    "columns": [
        _columns(" ", "-1"),
        _columns(",", "_"),
        _columns(", ", "None", "[{}]"),
        _columns(" ", "-1", "Solution: {}"),
    ],
    "pairs": [
        _pairs("({}, {})", ", ", "[{}]"),
        _pairs("{},{}", " ", "Answer\n{}"),
        _pairs("queen({},{})", " ", "Answer\n{}"),
        _pairs("{} {}", "\n", "Answer\n{}"),
        _pairs("row {}, column {}", "\n", "Answer\n{}"),
    ],
    "squares": [
        lambda board, base, between=between: (
            "Answer\n" + between.join(_names(board.queens, board.n))
        )
        for between in (" ", ", ", "\n")
    ],
    "fen": [_fen],
    "record": [_json, _fields],
}
