"""What the flags of `regine check` ask of each file."""

from collections import Counter
from dataclasses import replace
from itertools import chain, repeat

from regine.board import LARGEST_BOARD, Board
from regine.checking.expected import markable
from regine.checking.marks import Marks, common_size, mark_reading, mark_table, table_in
from regine.checking.reports import MarksReport, VerdictsReport
from regine.checking.verdict import check
from regine.cli.console import note
from regine.cli.puzzle import PuzzleArgument, SquareFlags
from regine.cli.reading import boards_of, bytes_of, naming, read_file, read_text
from regine.errors import SizeError
from regine.hints import Hints
from regine.reading import Fault, Found, Reading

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
            argument = PuzzleArgument(puzzle, SquareFlags(), Hints(hints.size))
            boards = argument.boards(LARGEST_BOARD, "a board")
            self._puzzles = [self._as_puzzle(board) for board in boards]
            self._hints = replace(hints, size=common_size(boards))
        elif hints.size is not None:
            self._puzzles = [self._as_puzzle(Board(hints.size))]

    def report(self, file: str | None, label: str = "") -> MarksReport | VerdictsReport:
        """The reader's notes go to standard error, after the `label`."""
        if self._is_marking:
            return self._marks(file, label)
        reading = read_file(file, self._hints)
        boards = boards_of(reading._replace(notes=[label + text for text in reading.notes]), file)
        if not self._puzzles and not any(self._squares):
            return VerdictsReport([check(board) for board in boards])
        puzzles = self._puzzles or self._usual_puzzle(reading)
        turns = zip(boards, chain(puzzles, repeat(puzzles[-1])), strict=False)
        report = VerdictsReport([check(board, puzzle=p) for board, p in turns], len(puzzles))
        if report.mismatch:
            note(label + report.mismatch)
        return report

    def _marks(self, file: str | None, label: str) -> MarksReport:
        text, in_bulk = bytes_of(file), None
        if table := table_in(text, self._hints):
            puzzles = self._puzzles or self._usual_puzzle(table.sample)
            in_bulk = mark_table(table, puzzles, self._unique)
        marks, notes = in_bulk or self._marks_of_any_text(text, file)
        for remark in notes[:MOST_NOTES]:
            note(label + remark)
        if len(notes) > MOST_NOTES:
            note(f"{label}the reader made {len(notes) - MOST_NOTES} more notes")
        return MarksReport(marks)

    def _marks_of_any_text(self, text: bytes, file: str | None) -> tuple[Marks, list[str]]:
        reading = read_text(text, file, self._hints)
        puzzles = self._puzzles or self._usual_puzzle(reading)
        if not self._puzzles:
            n = puzzles[0].n
            if any(isinstance(entry, Fault) or entry.board.n < 2 for entry in reading.entries):
                reading = read_text(text, file, replace(self._hints, size=n))  # It helps to know.
        with naming(file):
            return mark_reading(reading, puzzles, self._unique)

    def _usual_puzzle(self, reading: Reading) -> list[Board]:
        """With no size given, that of most of the boards. `[]` may mean that there are none."""
        found = (entry.board.n for entry in reading.entries if isinstance(entry, Found))
        if not (sizes := Counter(n for n in found if n or not self._is_marking)):
            raise SizeError("there is no whole board in the input: give the size with --size")
        return [self._as_puzzle(Board(sizes.most_common(1)[0][0]))]

    def _as_puzzle(self, board: Board) -> Board:
        puzzle = self._squares.added_to(board, self._hints)
        return markable(puzzle, self._unique) if self._is_marking else puzzle
