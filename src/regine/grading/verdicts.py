"""The verdicts on a program's runs."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from regine.checking.counts import counts_printed
from regine.checking.expected import has_solution, how_many
from regine.checking.marker import Marking
from regine.checking.marks import Broken, Marks
from regine.checking.numbering import Number, Printout, wrong_serials, wrong_totals
from regine.checking.reports import MarksReport, VerdictsReport
from regine.grading.comparing import Comparison
from regine.grading.evidence import Evidence, evidence_of
from regine.grading.exercises import Exercise, Task
from regine.grading.failures import Finding, failure_of, failure_to_start, is_refusal
from regine.grading.running import KEPT_BYTES, Outcome
from regine.grading.trials import Trial
from regine.support.text import counted

RIGHT = Finding("right", "right")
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
    puzzle: str | None = field(default=None, repr=False)
    """The name of the puzzle's file, if the run had one."""
    evidence: Evidence = field(default=Evidence(), repr=False, compare=False)

    @property
    def is_correct(self) -> bool:
        return self.verdict == RIGHT.verdict


def judge(trial: Trial, exercise: Exercise) -> list[Run]:
    if trial.failure:
        kind, verdict, _ = failure_to_start(trial.failure)
        log = getattr(trial.failure, "log", "")
        return [
            Run(x.puzzle.n, verdict, None, "", log, x.file, Evidence(kind)) for x in exercise.marked
        ]
    if exercise.tasks[0].file is None:
        return _Judge(trial.outcomes, exercise).runs()
    # Two right answers to different puzzles may begin alike, or be equal.
    alone = (_Judge({task: outcome}, exercise) for task, outcome in trial.outcomes.items())
    return [run for one in alone for run in one.runs()]


class _Judge:
    def __init__(self, outcomes: Mapping[Task, Outcome], exercise: Exercise) -> None:
        self._all, self._expect = Comparison(outcomes, exercise), exercise.expect
        self._base, self._is_call = exercise.hints.base, bool(exercise.call)
        self._gave = "returned" if self._is_call else "printed"

    def runs(self) -> list[Run]:
        return [self._run(n) for n in self._all.sizes]

    def _run(self, n: int) -> Run:
        outcome, marking = self._all.outcomes[n], self._all.markings.get(n)
        is_marked = marking and not (
            marking.unreadable or outcome.excess or self._expect == "count"
        )
        marks = marking.marks if marking and is_marked else None
        last_words = "" if marks is not None and marks.boards else _last_line(outcome.output)
        kind, verdict, line = failure_of(outcome, last_words) or self._finding(n)
        evidence = Evidence(
            kind, self._expect, is_refusal(outcome), self._gave, line, self._all.tasks[n].puzzle
        )
        if kind != "right":
            evidence = evidence_of(
                evidence, outcome.output, marking, self._all.markings, self._base
            )
        output = outcome.output[:KEPT_CHARACTERS].decode(errors="replace")
        return Run(n, verdict, marks, output, outcome.errors, self._all.tasks[n].file, evidence)

    def _finding(self, n: int) -> Finding:
        puzzle, marking = self._all.tasks[n].puzzle, self._all.markings.get(n)
        is_due = self._expect == "count" or has_solution(puzzle)
        if is_due and self._is_empty(n):
            return Finding("printed nothing", f"wrong: printed nothing for {self._name(n)}")
        if is_due and self._is_call and self._all.outcomes[n].output.strip() == b"None":
            return Finding("returned nothing", f"wrong: returned None for {self._name(n)}")
        if marking is None:
            return Finding("unreadable", f"unreadable: {self._all.refusals[n]}")
        finding = (
            self._on_the_count(n) if self._expect == "count" else self._on_the_boards(n, marking)
        )
        own = self._own_size
        # An output that cannot be read may still be right for one size, so the teacher must look.
        if self._all.ignores_n and n != own and (own or finding.kind != "unreadable"):
            same = f"it {'returns' if self._is_call else 'prints'} the same for every size"
            return Finding(
                "ignores n", f"wrong: ignores n: {same}" + f", as if n were {own}" * bool(own)
            )
        return finding

    @cached_property
    def _own_size(self) -> int | None:
        """The size that a program solves, if it ignores n."""
        if self._expect != "count" or not self._all.ignores_n:
            return self._all.own_size
        right = (
            n for n in self._all.sizes if self._claims.get(n) and self._on_the_count(n) == RIGHT
        )
        return next((n for n in right if has_solution(self._all.tasks[n].puzzle)), None)

    def _on_the_boards(self, n: int, marking: Marking) -> Finding:
        if marking.unreadable:
            return Finding(
                "unreadable", f"unreadable: {marking.unreadable.worded()}", marking.unreadable.line
            )
        if not marking.marks.is_correct:
            is_all = self._expect == "all"
            brief = (
                MarksReport(marking.marks).brief()
                if is_all
                else self._on_the_last(n, marking.marks)
            )
            return Finding("boards", brief)
        unearned = None if marking.marks.expected else self._unearned(n)
        return unearned or (self._on_the_numbers(n, marking) if self._expect == "all" else RIGHT)

    def _on_the_last(self, n: int, marks: Marks) -> str:
        if not marks.invalid:
            return f"wrong: {self._gave} no board, but {self._name(n)} has a solution"
        why = marks.invalid[0].why
        fault = why.cause if isinstance(why, Broken) else VerdictsReport([why]).brief()
        if marks.expected:
            return f"wrong: the last board is no solution: {fault}"
        return f"wrong: {self._gave} a board, but {self._name(n)} has no solution: {fault}"

    def _unearned(self, n: int) -> Finding | None:
        """To print no board is right only in a program that prints some where there are any."""
        solvable = [x for x in self._all.sizes if has_solution(self._all.tasks[x].puzzle)]
        markings = [self._all.markings.get(x) for x in solvable if x > 1 or solvable == [1]]
        if not markings or any(x and x.marks.boards and not x.unreadable for x in markings):
            return None
        if any(not marking or marking.unreadable for marking in markings):
            return Finding("unreadable", "unreadable: no board could be read at the other sizes")
        what = "printed nothing" if self._is_empty(n) else f"{self._gave} no board"
        return Finding(
            "unearned", f"wrong: {what}, which counts only beside the boards of other sizes"
        )

    def _on_the_numbers(self, n: int, marking: Marking) -> Finding:
        printout = self._printouts[n]
        if total := self._wrong_totals.get(n):
            boards = counted(printout.boards, "board")
            return Finding(
                "total", f"wrong total: it printed {total.text} after {boards}", total.line
            )
        if serials := wrong_serials(printout, n, marking.output.boards_seen()):
            shown = ", ".join(map(str, serials[:6])) + ", ..." * (len(serials) > 6)
            return Finding("serials", f"wrong serial numbers: {shown} do not count up")
        return RIGHT

    @cached_property
    def _printouts(self) -> dict[int, Printout]:
        """Those of the runs whose boards are right."""
        return {
            n: Printout([*marking.output.remarks()], marking.marks.boards)
            for n, marking in self._all.markings.items()
            if marking.marks.is_correct and not failure_of(self._all.outcomes[n])
        }

    @cached_property
    def _wrong_totals(self) -> dict[int, Number]:
        return wrong_totals(self._printouts, self._all.prompt)

    def _on_the_count(self, n: int) -> Finding:
        count, claims = how_many(self._all.tasks[n].puzzle, False), self._claims[n]
        values, truth = (
            {claim.value for claim in claims},
            f"{self._name(n)} has {counted(count, 'solution')}",
        )
        # Words alone mean 0 in a program that gives numbers elsewhere, or if they say so.
        words = self._all.markings[n].output.reading.text
        says_none = not claims and (any(self._claims.values()) or "no solution" in words)
        if values == {count} or (says_none and not count):
            return RIGHT
        if not claims and str(count) in words.split("\n") and count != n:
            return Finding(
                "unreadable", "unreadable: cannot tell which of its numbers is the count"
            )
        if count in values:
            shown = " or ".join(claim.text for claim in claims[:5])
            return Finding("unreadable", f"unreadable: cannot tell whether the count is {shown}")
        what = " and ".join(claim.text for claim in claims[:5]) or "no count"
        return Finding(
            "count",
            f"wrong: it {self._gave} {what}, but {truth}",
            claims[0].line if claims else None,
        )

    @cached_property
    def _claims(self) -> dict[int, list[Number]]:
        ended = [n for n in self._all.markings if not failure_of(self._all.outcomes[n])]
        lines = {n: self._all.markings[n].output.lines_without_boards() for n in ended}
        counts = {n: how_many(self._all.tasks[n].puzzle, False) for n in ended}
        return counts_printed(lines, counts)

    def _is_empty(self, n: int) -> bool:
        return not self._all.outcomes[n].output[:KEPT_BYTES].strip()

    def _name(self, n: int) -> str:
        return f"n = {n}" if self._all.tasks[n].file is None else "the puzzle"


def _last_line(output: bytes) -> str:
    return output[-KEPT_CHARACTERS:].decode(errors="replace").strip().rpartition("\n")[2]
