"""regine draw: a picture of one board, or a sheet of many."""

import os
from contextlib import suppress
from dataclasses import replace
from itertools import starmap

import click

from regine.board import Board
from regine.cli.console import note
from regine.cli.puzzle import PuzzleArgument, SquareFlags, is_size, square_options
from regine.cli.reading import boards_of, bytes_of, read_text, reader_options
from regine.drawing import captions, diagrams, save, sheet
from regine.drawing.answer_key import NO_SOLUTION, SEVERAL, answer
from regine.drawing.arguments import LABELS, MOST_ROWS, as_boards, is_puzzle, picture_extension
from regine.errors import NotationError
from regine.hints import Hints
from regine.reading import Found, read_all

FIRST_LOOKS = 1 << 16, 1 << 19, 1 << 22  # In bytes. Too many boards mostly show that early.
MOST_NAMED = 10
WARNINGS = {
    NO_SOLUTION: "no solution, so the key shows the puzzle alone",
    SEVERAL: "several solutions, and the key shows only one",
}


@click.command("draw")
@click.option(
    "-o", "--output", metavar="PICTURE", required=True, help="The .svg or .png file to write."
)
@click.option(
    "--labels",
    type=click.Choice(list(LABELS)),
    default="0",
    help="Number rows and columns from 0 or 1, or name them as in chess.  [default: 0]",
)
@click.option("--title", metavar="TEXT", help="A heading for the picture.")
@square_options
@click.option("--answers", is_flag=True, help="Solve each board, and mark what was given.")
@click.argument("file", required=False)
@reader_options
def command(
    output: str,
    labels: str,
    title: str | None,
    squares: SquareFlags,
    answers: bool,
    file: str | None,
    hints: Hints,
) -> None:
    """Draw the boards in FILE, or on standard input. A size in place of FILE is an empty board.

    Queens that attack each other or stand on blocked squares get a ring, and the caption names
    the first. Many boards, up to 1,000, become one numbered sheet, and a board too large for
    pieces becomes a dot plot. The squares of --queens and --blocked are marked as given on every
    board. So are the queens of a puzzle, which is an unfinished board with no attack.

    With --answers, a puzzle that has no solution, or several, keeps its place on the sheet, and
    its caption and a note say so.

    \b
    Examples:
      regine draw board.txt -o board.png --labels chess
      regine draw 8 --queens "b4 d5" --title "Nauck's puzzle" -o nauck.svg
      regine draw puzzles.txt --answers -o key.svg
      regine list 8 --unique | regine draw -o twelve.svg
      regine solve 1000 --random | regine draw -o thousand.png
    """
    # Refuse a wrong name or title before waiting for the input, or for the answers.
    picture_extension(output)
    title = captions.as_title(title)
    boards = as_boards(_read(file, replace(hints, doubted="all") if answers else hints))
    sizes = {board.n for board in boards}
    flagged = {n: squares.added_to(Board(n), hints) for n in sizes}
    posed = [_posed(board, flagged[board.n]) for board in boards]
    shown = list(starmap(answer if answers else diagrams.diagram, posed))
    save(sheet.lay_out(shown, LABELS[labels], title), output)
    for remark, warning in WARNINGS.items():
        if numbers := [i for i, diagram in enumerate(shown, 1) if diagram.remark == remark]:
            note(f"{_puzzles_have(numbers)} {warning}")


def _read(file: str | None, hints: Hints) -> list[Board]:
    if file and is_size(file) and not os.path.lexists(file):
        return [PuzzleArgument(file, SquareFlags(), hints).board(MOST_ROWS, "drawing")]
    text = bytes_of(file)
    for length in FIRST_LOOKS:
        if 4 * length < len(text):
            _refuse_too_many(text[:length].rpartition(b"\n")[0], hints)
    return boards_of(read_text(text, file, hints), file)


def _refuse_too_many(beginning: bytes, hints: Hints) -> None:
    """Only sure boards count, since the rows of a grid that is cut short may look like lists."""
    with suppress(NotationError):
        found = (x.board for x in read_all(beginning, hints).entries if isinstance(x, Found))
        if sure := [x for x in found if len({q % x.n for q in x.queen_numbers}) == x.n > 3]:
            as_boards(sure)


def _posed(read: Board, flagged: Board) -> tuple[Board, Board]:
    """The board with the flags' squares, and the part of it that is given."""
    board = _combined(read, flagged)
    # Flags that only repeat some of a board's queens are there to tell them from the others.
    is_attempt = flagged.queens and board.queens == read.queens
    return board, board if is_puzzle(board) and not is_attempt else flagged


def _combined(board: Board, given: Board) -> Board:
    if given.is_plain:
        return board
    return Board(board.n, board.queens + given.queens, board.blocked + given.blocked)


def _puzzles_have(numbers: list[int]) -> str:
    if len(numbers) == 1:
        return f"puzzle {numbers[0]} has"
    rest = f" and {len(numbers) - MOST_NAMED} more" if len(numbers) > MOST_NAMED else ""
    return f"puzzles {', '.join(map(str, numbers[:MOST_NAMED]))}{rest} have"
