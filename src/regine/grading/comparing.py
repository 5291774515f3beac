"""Read a program's runs for several sizes, each in the light of the others."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from regine.board import Board
from regine.checking.marker import Marking, mark_output
from regine.checking.outputs import Habits, read_output
from regine.checking.prompts import Prompt, prompt_of
from regine.checking.sorting import SMALLEST_TELLING_SIZE
from regine.errors import InputError
from regine.grading.exercises import WITHOUT_SOLUTIONS, Exercise, Task
from regine.grading.running import KEPT_BYTES, Outcome
from regine.hints import Hints
from regine.reading import Found
from regine.reading.decoding import plain_text


class Comparison:
    """Its tasks differ in size, and everything goes by that. A puzzle's run is alone in one."""

    def __init__(self, outcomes: Mapping[Task, Outcome], exercise: Exercise) -> None:
        self.tasks = {task.puzzle.n: task for task in outcomes}
        self.outcomes = {task.puzzle.n: outcomes[task] for task in outcomes}
        self.sizes = [n for n, task in self.tasks.items() if task.is_marked]
        self.markings: dict[int, Marking] = {}
        self.refusals: dict[int, str] = {}  # Why an output could not be read at all.
        self._exercise = exercise
        self.ignores_n, self.own_size = self._fixed_size()
        self.prompt = Prompt() if exercise.call else self._prompt()
        self._mark_from_the_largest()

    def _prompt(self) -> Prompt:
        """A program that was killed may have lost its prompt with the rest of its buffer."""
        starts = []
        for n in self.sizes[:1] if self.ignores_n else sorted(self.outcomes):
            outcome = self.outcomes[n]
            is_killed = outcome.excess or not 0 <= outcome.status < 256
            with suppress(InputError):
                if outcome.output or not is_killed:
                    starts.append(plain_text(outcome.output[:KEPT_BYTES]))
        return prompt_of(starts)

    def _mark_from_the_largest(self) -> None:
        style, expect = None, self._exercise.expect
        for n in sorted(self.outcomes, reverse=True):
            hints, habits = replace(self._exercise.hints, size=n), Habits(self.prompt, style)
            try:
                text, puzzles = self.outcomes[n].output, [self.tasks[n].puzzle]
                marking = mark_output(text, puzzles, hints, habits=habits, expect=expect)
            except InputError as error:
                self.refusals[n] = str(error)
                continue
            self.markings[n] = marking
            shows_form = n >= SMALLEST_TELLING_SIZE and not (style and style.forms)
            if shows_form and (marking.marks.boards or not marking.output.doubt):
                style = marking.output.style

    def _fixed_size(self) -> tuple[bool, int | None]:
        """Whether all runs print the same, but for a time or the like, and their boards' size."""
        first, *others = (self.outcomes[n].output for n in self.sizes)
        if not others or not first.strip() or {*self.sizes} <= {*WITHOUT_SOLUTIONS}:
            return False, None
        if any(other.count(b"\n") != first.count(b"\n") for other in others):
            return False, None
        boards = _boards_in(first, self._exercise.hints)
        for other in others:
            if other != first and not (
                boards and _boards_in(other, self._exercise.hints) == boards
            ):
                return False, None
        return True, boards[0].n if boards else None


def _boards_in(output: bytes, hints: Hints) -> list[Board]:
    """Those of the output's usual size, whatever size was asked for."""
    try:
        read = read_output(output, hints, None, Habits())
    except InputError:
        return []
    found = (entry.board for entry in read.entries if isinstance(entry, Found))
    return [board for board in found if board.n == read.n and board.n >= SMALLEST_TELLING_SIZE]
