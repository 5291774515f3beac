"""The verdicts on a program's runs. Each is read in the light of the others."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from regine.board import Board
from regine.checking.marker import Marking, mark_output
from regine.checking.marks import Marks
from regine.checking.numbering import Printout, wrong_serials, wrong_totals
from regine.checking.outputs import Habits, read_output
from regine.checking.prompts import Prompt, prompt_of
from regine.checking.reports import MarksReport
from regine.checking.sorting import SMALLEST_TELLING_SIZE
from regine.errors import InputError
from regine.grading.failures import failure_of, is_refusal
from regine.grading.running import KEPT_BYTES, Outcome
from regine.grading.trials import WITHOUT_SOLUTIONS, Trial
from regine.hints import Hints
from regine.reading import Found
from regine.reading.decoding import plain_text
from regine.support.text import counted

RIGHT = "right"
KEPT_CHARACTERS = 4000


@dataclass(frozen=True)
class Run:
    n: int
    verdict: str
    """One line. It is "right", or else starts with the kind of fault."""
    marks: Marks | None = field(default=None, repr=False)
    output: str = field(default="", repr=False)
    """The start of its standard output."""
    errors: str = field(default="", repr=False)
    """Its standard error, or what the compiler said."""
    is_refused: bool = field(default=False, repr=False)
    """Whether the program chose to end with an exit status."""

    @property
    def is_correct(self) -> bool:
        return self.verdict == RIGHT


def judge(trial: Trial, sizes: Sequence[int]) -> list[Run]:
    """The trial may have more runs than these `sizes`, which are the ones to mark."""
    if trial.failure:
        return [Run(n, trial.failure, errors=trial.log) for n in sizes]
    runs = _Runs(trial.outcomes, sizes)
    return [runs.judged(n) for n in sizes]


class _Runs:
    def __init__(self, outcomes: Mapping[int, Outcome], sizes: Sequence[int]) -> None:
        self._outcomes, self._sizes = outcomes, sizes
        self._markings: dict[int, Marking] = {}
        self._refusals: dict[int, str] = {}  # Why an output could not be read at all.
        self._ignores_n, self._own_size = _fixed_size([outcomes[n] for n in sizes], sizes)
        self._prompt = _prompt_of({sizes[0]: outcomes[sizes[0]]} if self._ignores_n else outcomes)
        self._mark_from_the_largest()
        self._printouts = {
            n: Printout([*marking.output.remarks()], marking.marks.boards)
            for n, marking in self._markings.items()
            if marking.marks and not failure_of(outcomes[n])
        }
        self._wrong_totals = wrong_totals(self._printouts, self._prompt)

    def _mark_from_the_largest(self) -> None:
        style = None
        for n, outcome in sorted(self._outcomes.items(), reverse=True):
            habits = Habits(self._prompt, style)
            try:
                marking = mark_output(outcome.output, [Board(n)], Hints(n), habits=habits)
            except InputError as error:
                self._refusals[n] = str(error)
                continue
            self._markings[n] = marking
            shows_form = n >= SMALLEST_TELLING_SIZE and not (style and style.forms)
            if shows_form and (marking.marks.boards or not marking.output.doubt):
                style = marking.output.style

    def judged(self, n: int) -> Run:
        outcome, marking = self._outcomes[n], self._markings.get(n)
        is_marked = marking and not marking.unreadable and not outcome.excess
        marks = marking.marks if marking and is_marked else None
        output = outcome.output[:KEPT_CHARACTERS].decode(errors="replace")
        last_words = "" if marks is not None and marks.boards else _last_line(outcome.output)
        verdict = failure_of(outcome, last_words) or self._verdict(n, marking)
        return Run(n, verdict, marks, output, outcome.errors, is_refusal(outcome))

    def _verdict(self, n: int, marking: Marking | None) -> str:
        is_empty = not self._outcomes[n].output[:KEPT_BYTES].strip()
        if is_empty and n not in WITHOUT_SOLUTIONS:
            return f"wrong: printed nothing, but n = {n} has a solution"
        # An output that cannot be read may still be right for one size, so the teacher must look.
        may_be_right = n == self._own_size if self._own_size else not marking or marking.unreadable
        if self._ignores_n and not may_be_right:
            own = f", as if n were {self._own_size}" if self._own_size else ""
            return f"wrong: ignores n: it prints the same for every size{own}"
        if marking is None:
            return f"unreadable: {self._refusals[n]}"
        if marking.unreadable:
            return f"unreadable: {marking.unreadable.worded()}"
        if not marking.marks:
            return MarksReport(marking.marks).brief()
        unearned = self._unearned(is_empty) if n in WITHOUT_SOLUTIONS else None
        return unearned or self._numbering_fault(n) or RIGHT

    def _unearned(self, is_empty: bool) -> str | None:
        """To print no board is right only in a program that prints some where there are any."""
        solvable = [n for n in self._sizes if n not in WITHOUT_SOLUTIONS]
        markings = [self._markings.get(n) for n in solvable if n > 1 or solvable == [1]]
        if not markings or any(x and x.marks.boards and not x.unreadable for x in markings):
            return None
        if any(not marking or marking.unreadable for marking in markings):
            return "unreadable: the other sizes do not show how this program prints a board"
        what = "printed nothing" if is_empty else "printed no board"
        return f"wrong: {what}, which is right here only if other sizes get their solutions"

    def _numbering_fault(self, n: int) -> str | None:
        printout = self._printouts[n]
        if total := self._wrong_totals.get(n):
            return f"wrong total: it printed {total.text} after {counted(printout.boards, 'board')}"
        if serials := wrong_serials(printout, n, self._markings[n].output.boards_seen()):
            shown = ", ".join(map(str, serials[:6])) + ", ..." * (len(serials) > 6)
            return f"wrong serial numbers: {shown} do not count up"
        return None


def _prompt_of(outcomes: Mapping[int, Outcome]) -> Prompt:
    """A program that was killed may have lost its prompt with the rest of its buffer."""
    starts = []
    for _, outcome in sorted(outcomes.items()):
        is_killed = outcome.excess or not 0 <= outcome.status < 256
        with suppress(InputError):
            if outcome.output or not is_killed:
                starts.append(plain_text(outcome.output[:KEPT_BYTES]))
    return prompt_of(starts)


def _fixed_size(outcomes: Sequence[Outcome], sizes: Sequence[int]) -> tuple[bool, int | None]:
    """Whether every run prints the same, but for a time or the like, and the size of its boards."""
    first, *others = (outcome.output for outcome in outcomes)
    if not others or not first.strip() or {*sizes} <= {*WITHOUT_SOLUTIONS}:
        return False, None
    if any(other.count(b"\n") != first.count(b"\n") for other in others):
        return False, None
    boards = _boards_in(first)
    if any(other != first and (not boards or _boards_in(other) != boards) for other in others):
        return False, None
    return True, boards[0].n if boards else None


def _boards_in(output: bytes) -> list[Board]:
    """Those of the output's usual size, whatever size was asked for."""
    try:
        read = read_output(output, Hints(), None, Habits())
    except InputError:
        return []
    found = (entry.board for entry in read.entries if isinstance(entry, Found))
    return [board for board in found if board.n == read.n and board.n >= SMALLEST_TELLING_SIZE]


def _last_line(output: bytes) -> str:
    return output[-KEPT_CHARACTERS:].decode(errors="replace").strip().rpartition("\n")[2]
