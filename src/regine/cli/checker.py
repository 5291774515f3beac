"""What the flags of `regine check` ask of each file."""

from collections import Counter
from dataclasses import replace
from itertools import chain, repeat

from regine.advice import FLAGS, Options
from regine.board import LARGEST_BOARD, Board
from regine.checking.expected import markable, room_for_output
from regine.checking.marker import mark_output
from regine.checking.marks import common_size
from regine.checking.reports import MarksReport, VerdictsReport
from regine.checking.verdict import check
from regine.cli.console import note
from regine.cli.puzzle import PuzzleArgument, SquareFlags
from regine.cli.reading import boards_of, bytes_of, naming, read_file
from regine.errors import SizeError
from regine.hints import Hints
from regine.reading.decoding import MOST_BYTES

MOST_NOTES = 4  # With these, a report under --all has at most 40 lines.


class Checker:
    """A bad flag or puzzle is refused when this is made, before any file is read."""

    def __init__(
        self, wants_all: bool, unique: bool, puzzle: str | None, squares: SquareFlags, hints: Hints
    ) -> None:
        self._is_marking, self._unique = wants_all or unique, unique
        self._squares, self._hints = squares, hints
        self._puzzles: list[Board] = []
        if puzzle is not None:  # The reader's other flags describe the answers, not the puzzle.
            argument = PuzzleArgument(puzzle, SquareFlags(), Hints(hints.size), Options(["size"]))
            boards = argument.boards(LARGEST_BOARD, "a board")
            self._puzzles = [self._as_puzzle(board) for board in boards]
            self._hints = replace(hints, size=common_size(boards))
        elif hints.size is not None:
            self._puzzles = [self._as_puzzle(Board(hints.size))]

    def report(self, file: str | None, label: str = "") -> MarksReport | VerdictsReport:
        """The reader's notes go to standard error, after the `label`."""
        if self._is_marking:
            return self._marks(file, label)
        boards = boards_of(read_file(file, self._hints), file, label)
        if not self._puzzles and not any(self._squares):
            return VerdictsReport([check(board) for board in boards])
        [(usual, _)] = Counter(board.n for board in boards).most_common(1)
        puzzles = self._puzzles or [self._of_size(usual)]
        turns = zip(boards, chain(puzzles, repeat(puzzles[-1])), strict=False)
        report = VerdictsReport([check(board, puzzle=p) for board, p in turns], len(puzzles))
        if report.mismatch:
            note(label + report.mismatch)
        return report

    def _marks(self, file: str | None, label: str) -> MarksReport:
        text = bytes_of(file, max([MOST_BYTES, *map(room_for_output, self._puzzles)]))
        with naming(file):
            marking = mark_output(text, self._puzzles or self._of_size, self._hints, self._unique)
            marks, notes = marking.checked(FLAGS), marking.notes(FLAGS)
        for remark in notes[:MOST_NOTES]:
            note(label + remark)
        if len(notes) > MOST_NOTES:
            note(f"{label}the reader made {len(notes) - MOST_NOTES} more notes")
        return MarksReport(marks)

    def _of_size(self, n: int | None) -> Board:
        if n is None:
            raise SizeError("there is no whole board in the input: give the size with --size")
        return self._as_puzzle(Board(n))

    def _as_puzzle(self, board: Board) -> Board:
        puzzle = self._squares.added_to(board, self._hints)
        return markable(puzzle, self._unique) if self._is_marking else puzzle
