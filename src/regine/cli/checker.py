"""What the flags of `regine check` ask of each file."""

from collections import Counter
from itertools import chain, repeat
from typing import Any

from regine.board import LARGEST_BOARD, Board
from regine.checking.expected import markable
from regine.checking.marks import common_size, mark_reading
from regine.checking.reports import MarksReport, VerdictsReport
from regine.checking.verdict import check
from regine.cli.console import note
from regine.cli.puzzle import read_puzzles, with_squares
from regine.cli.reading import boards_of, read_file
from regine.errors import SizeError
from regine.reading import Found, Reading

MOST_NOTES = 4  # With these, a report under --all has at most 40 lines.


class Checker:
    """A bad flag or puzzle is refused when this is made, before any file is read."""

    def __init__(
        self,
        wants_all: bool,
        unique: bool,
        puzzle: str | None,
        queens: tuple[str, ...],
        blocked: tuple[str, ...],
        **options: Any,
    ) -> None:
        self._is_marking, self._unique = wants_all or unique, unique
        self._squares = queens, blocked
        self._options = options
        self._puzzles: list[Board] = []
        if puzzle is not None:  # The reader's other flags describe the answers, not the puzzle.
            boards = read_puzzles(LARGEST_BOARD, "a board", puzzle, size=options["size"])
            self._puzzles = [self._as_puzzle(board) for board in boards]
            self._options = options | {"size": common_size(boards)}
        elif options["size"] is not None:
            self._puzzles = [self._as_puzzle(Board(options["size"]))]

    def report(self, file: str | None, label: str = "") -> MarksReport | VerdictsReport:
        """The reader's notes go to standard error, after the `label`."""
        reading = read_file(file, **self._options)
        notes = [label + text for text in reading.notes]
        if self._is_marking:
            puzzles = self._puzzles or self._usual_puzzle(reading)
            for text in notes[:MOST_NOTES]:
                note(text)
            if len(notes) > MOST_NOTES:
                note(f"{label}the reader made {len(notes) - MOST_NOTES} more notes")
            return MarksReport(mark_reading(reading, puzzles, self._unique))
        boards = boards_of(Reading(reading.entries, notes), file)
        if not self._puzzles and not any(self._squares):
            return VerdictsReport([check(board) for board in boards])
        puzzles = self._puzzles or self._usual_puzzle(reading)
        turns = zip(boards, chain(puzzles, repeat(puzzles[-1])), strict=False)
        report = VerdictsReport([check(board, puzzle=p) for board, p in turns], len(puzzles))
        if report.mismatch:
            note(label + report.mismatch)
        return report

    def _usual_puzzle(self, reading: Reading) -> list[Board]:
        """With no size given, that of most of the boards."""
        sizes = Counter(entry.board.n for entry in reading.entries if isinstance(entry, Found))
        if not sizes:
            raise SizeError("there is no whole board in the input: give the size with --size")
        return [self._as_puzzle(Board(sizes.most_common(1)[0][0]))]

    def _as_puzzle(self, board: Board) -> Board:
        puzzle = with_squares(board, *self._squares, **self._options)
        return markable(puzzle, self._unique) if self._is_marking else puzzle
