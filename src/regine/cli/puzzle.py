"""The PUZZLE argument of list, count and solve, and the squares of --queens and --blocked."""

import os
import re
import reprlib
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import wraps
from typing import Any, NamedTuple

import click

from regine.advice import FLAGS, Note, Options
from regine.board import Board, as_board
from regine.cli.console import note
from regine.cli.reading import naming, read_file, reader_options
from regine.errors import BoardError, InputError, SizeError
from regine.hints import Hints
from regine.rules.attacks import Square
from regine.support.text import quoted

_SIZE = re.compile(r"\s*([+-]?)0*([0-9]+)\s*")
_SQUARE_OPTIONS = Options(("base", "axes"))
_queens = click.option(
    "--queens", multiple=True, metavar="SQUARES", help='Add queens: "b4 d5" or "4,1 3,3".'
)
_blocked = click.option("--blocked", multiple=True, metavar="SQUARES", help="Block these squares.")


class SquareFlags(NamedTuple):
    """The values of --queens and --blocked."""

    queens: tuple[str, ...] = ()
    blocked: tuple[str, ...] = ()

    def added_to(self, board: Board, hints: Hints) -> Board:
        if not any(self):
            return board
        return Board(
            board.n,
            [*board.queens, *_squares_of("--queens", self.queens, board.n, hints)],
            [*board.blocked, *_squares_of("--blocked", self.blocked, board.n, hints)],
        )


class PuzzleArgument(NamedTuple):
    """A size or a file's name, with the options that describe it."""

    text: str
    squares: SquareFlags
    hints: Hints
    options: Options = FLAGS  # Those that describe the puzzle, and not some other input.

    @property
    def source(self) -> str:
        return "the input" if self.text == "-" else self.text

    def board(self, largest: int, purpose: str) -> Board:
        boards = self.boards(largest, purpose)
        if len(boards) > 1:
            held = f"{self.source} holds {len(boards):,} boards"
            raise BoardError(f"{held}, but a puzzle is one board")
        return boards[0]

    def boards(self, largest: int, purpose: str, *, as_a_set: bool = False) -> list[Board]:
        """They are refused if one is larger than `largest`.

        With `as_a_set`, so are boards that may be a misreading of one puzzle.
        """
        boards = self._read(largest, purpose, as_a_set)
        if self.hints.size not in (None, boards[0].n):
            raise SizeError(f"the size is given twice, as {boards[0].n} and as {self.hints.size}")
        return [self.squares.added_to(board, self.hints) for board in boards]

    def _read(self, largest: int, purpose: str, as_a_set: bool) -> list[Board]:
        text = self.text
        if size := _SIZE.fullmatch(text):
            n = int(size[1] + size[2][:20])  # Twenty digits are already past every limit.
            return [as_board(n, largest, purpose)]
        if text != "-" and not os.path.lexists(text):
            shown = repr(text) if len(text) < 200 else reprlib.repr(text)
            raise SizeError(
                f"the size must be a whole number, not {shown}, and there is no such file"
            )
        reading = read_file(text, replace(self.hints, is_puzzle=True))
        with naming(text):
            boards = reading.boards(self.options)
        is_stated = {board.n for board in boards} <= {*reading.stated_sizes}
        is_stated |= reading.text.startswith("puzzle 1\n")  # As `regine puzzle` writes its grids.
        for number, board in enumerate(boards, 1):
            as_board(board, largest, purpose)
            # A board of another size may be a stray line of numbers, unless the text says so.
            if as_a_set and board.n != boards[0].n and not is_stated:
                held = f"{self.source} holds {len(boards):,} boards of mixed sizes"
                sizes = f"board 1 has size {boards[0].n}, and board {number:,} has size {board.n}"
                raise BoardError(f"{held}: {sizes}")
        for choice in reading.notes:  # A refusal comes without them.
            note(choice.worded(self.options))
        return boards


def square_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add --queens and --blocked. The command gets them as `squares`."""

    @wraps(command)
    def with_squares(queens: tuple[str, ...], blocked: tuple[str, ...], **options: Any) -> Any:
        return command(squares=SquareFlags(queens, blocked), **options)

    return _queens(_blocked(with_squares))


def puzzle_arguments(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add PUZZLE and the options that describe it. The command gets them as `puzzle`."""

    @wraps(command)
    def with_puzzle(puzzle: str, squares: SquareFlags, hints: Hints, **options: Any) -> Any:
        return command(puzzle=PuzzleArgument(puzzle, squares, hints), **options)

    return click.argument("puzzle")(square_options(reader_options(with_puzzle)))


def size_range(argument: str, require_within_limit: Callable[[int], object]) -> range:
    """The sizes that A..B stands for; none if the argument is something else."""
    if not (bounds := re.fullmatch(r"([0-9]{1,20})\.\.([0-9]{1,20})", argument)):
        return range(0)
    first, last = map(int, bounds.groups())
    require_within_limit(last)
    if first > last:
        raise SizeError(f"the range {argument} is empty: put the smaller size first")
    return range(first, last + 1)


def is_size(argument: str) -> bool:
    return bool(_SIZE.fullmatch(argument))


def _squares_of(flag: str, texts: tuple[str, ...], n: int, hints: Hints) -> Iterator[Square]:
    for text in (text for text in texts if text.strip(" []")):
        try:
            squares, remarks = _read_whole(text, n, hints)
        except InputError as error:
            raise BoardError(f"{flag}: {error}") from None
        for remark in remarks:
            note(f"{flag}: {remark._replace(line=None).worded(_SQUARE_OPTIONS)}")
        yield from squares


def _read_whole(text: str, n: int, hints: Hints) -> tuple[list[Square], list[Note]]:
    """The squares in a flag's value, which is refused if the reader leaves any of it out."""
    from regine.reading import Fault, read_all

    form = None
    if re.fullmatch(r"\s*[0-9]{1,3}\s*|\s*[0-9]+\s+[0-9]+\s*", text):
        if (form := hints.form) not in ("columns", "pairs"):
            advice = "write a square as ROW,COLUMN, or give --input-format columns"
            raise BoardError(f"cannot tell whether {quoted(text)} is a square or rows: {advice}")
        text = f"[{text}]"
    elif re.fullmatch(r"[\s(\[]*[0-9]+\s*,\s*[0-9]+[\s)\]]*", text):
        form = "pairs"  # On a board of size 2 it would also be a list of columns.
    axes = hints.axes or "row-column"
    reading = read_all(text, Hints(n, hints.base or 0, "queen", axes, form=form, is_puzzle=True))
    for fault in (entry for entry in reading.entries if isinstance(entry, Fault)):
        raise BoardError(fault.explained(_SQUARE_OPTIONS))
    boards = reading.boards(_SQUARE_OPTIONS)
    if any(board.blocked for board in boards):
        raise BoardError("give only the squares, and name none of them as blocked")
    has_label = (
        re.match(r"[^[({]*[0-9](?:\s*[:=>)]|\.\s)", text) and reading.entries[0].form != "pairs"
    )
    if has_label or any(choice.leaves_out for choice in reading.notes):
        raise BoardError(f"cannot read the whole of {quoted(text)} as squares")
    return [square for board in boards for square in board.queens], reading.notes
