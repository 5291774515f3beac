"""A web page that plays a record of a search, one step at a time, and lets its reader try."""

import re
from importlib.resources import files

from regine.board import Board, Puzzle, as_board
from regine.errors import AttackingQueensError, BoardError, SizeError
from regine.explore import classroom, default_program, packing
from regine.explore.steps import Program
from regine.rules.attacks import with_article

LARGEST = 10
CLASSROOM = {"regina": classroom.cerca_posizione, "kraljice": classroom.postavi_kraljicu}
PROGRAMS = ["python", *CLASSROOM]


def page(puzzle: Puzzle, program: str = "python") -> str:
    """The HTML for a size or a board, with its styles, scripts and record inside it."""
    board = as_board(puzzle, LARGEST, "exploring")
    recorded = f"const record = {packing.as_json(board, _program(board, program))};\n"

    def script(link: re.Match[str]) -> str:
        return f"<script>\n{recorded if link[1] == 'record.js' else _source(link[1])}</script>"

    def style(link: re.Match[str]) -> str:
        return f"<style>\n{_source(link[1])}</style>"

    html = re.sub(r'<link rel="stylesheet" href="(.+?)">', style, _source("index.html"))
    return re.sub(r'<script src="(.+?)"></script>', script, html)


def _program(board: Board, name: str) -> Program:
    if board.n == 0:
        raise SizeError(f"the size to explore must be from 1 to {LARGEST}")
    for first, second, line in board.conflicts(limit=1):
        raise AttackingQueensError(
            "there is nothing to search: "
            f"the given queens on {first} and {second} share {with_article(line)}"
        )
    for square in sorted(set(board.queens) & set(board.blocked)):
        raise BoardError(
            f"there is nothing to search: the given queen's square {square} is blocked"
        )
    if name == "python":
        return default_program.program(board)
    if not board.is_plain:
        raise BoardError(
            f"{name} knows no given queens or blocked squares: use the default program"
        )
    return CLASSROOM[name](board.n)


def _source(name: str) -> str:
    return (files(__name__) / "page" / name).read_text(encoding="utf-8")
