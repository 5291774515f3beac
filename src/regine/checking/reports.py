"""What `regine check` says of a file: in full, in one line, or as JSON."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from regine.checking.common_faults import CommonFaults
from regine.checking.marks import Broken, Invalid, Marks
from regine.checking.records import Fields, marks_json, verdict_json
from regine.checking.verdict import MOST_CONFLICTS, Verdict
from regine.rules.attacks import with_article
from regine.support.text import counted

EXAMPLES = 3  # Of invalid boards, of repeated ones and of missing ones.
DETAILS = 2  # Lines under each invalid board.


class VerdictsReport(NamedTuple):
    """A verdict on each board of a file. If there are several `puzzles`, each needs a board."""

    verdicts: Sequence[Verdict]
    puzzles: int = 1

    @property
    def mismatch(self) -> str | None:
        if self.puzzles in (1, len(self.verdicts)):
            return None
        return f"{counted(len(self.verdicts), 'board')} for {self.puzzles} puzzles"

    @property
    def passed(self) -> bool:
        return not self.mismatch and all(v.status != "conflict" for v in self.verdicts)

    def lines(self) -> Iterator[str]:
        for number, verdict in enumerate(self.verdicts, 1):
            yield (f"board {number}: " if len(self.verdicts) > 1 else "") + _summary(verdict)
            yield from _clashes(verdict)
            if unnamed := verdict.attacking_pairs - len(verdict.conflicts):
                yield f"  and {counted(unnamed, 'more pair')}"
            yield from _breaches(verdict)

    def brief(self) -> str:
        if len(self.verdicts) == self.puzzles == 1:
            return _summary(self.verdicts[0])
        statuses = Counter(verdict.status for verdict in self.verdicts)
        return (
            f"{self.mismatch or f'{len(self.verdicts)} boards'}: "
            f"{counted(statuses['solution'], 'solution')}, "
            f"{statuses['partial']} partial, {statuses['conflict']} in conflict"
        )

    def json(self, first_fields: Fields) -> Iterator[str]:
        for verdict in self.verdicts:
            yield from verdict_json(verdict, first_fields)


class MarksReport(NamedTuple):
    """The marks of a file, with the same methods as a `VerdictsReport`."""

    marks: Marks

    @property
    def passed(self) -> bool:
        return self.marks.is_correct

    def lines(self) -> Iterator[str]:
        """A few examples of each fault, and a tally."""
        marks = self.marks
        yield from _invalid_lines(marks.invalid)
        likeness = "in the same class as" if marks.unique else "the same as"
        for board, line, first in marks.repeated[:EXAMPLES]:
            yield f"line {line}: board {board} is repeated: it is {likeness} board {first}"
        if len(marks.repeated) > EXAMPLES:
            yield f"repeated: {len(marks.repeated) - EXAMPLES} more"
        for columns, number in zip(marks.missing[:EXAMPLES], marks.missing_from, strict=False):
            of_puzzle = f" (puzzle {number})" if len(marks.puzzles) > 1 else ""
            yield f"missing: {' '.join(map(str, columns))}{of_puzzle}"
        if marks.missing_count > EXAMPLES:
            yield f"missing: {marks.missing_count - EXAMPLES} more"
        yield _grade(marks)

    def brief(self) -> str:
        """The grade, and the commonest kind of fault."""
        for kind, boards in CommonFaults(self.marks.invalid).counts.most_common(1):
            return f"{_grade(self.marks)}; {counted(boards, 'board')} with {kind}"
        return _grade(self.marks)

    def json(self, first_fields: Fields) -> Iterator[str]:
        yield marks_json(self.marks, first_fields)


def _summary(verdict: Verdict) -> str:
    facts = [f"{counted(len(verdict.board.queen_numbers), 'queen')} on {verdict.n}x{verdict.n}"]
    if verdict.puzzle_size is not None:
        facts.append(f"but the size must be {verdict.puzzle_size}")
    if verdict.attacking_pairs:
        facts.append(counted(verdict.attacking_pairs, "attacking pair"))
    if verdict.lost_givens:
        facts.append(f"{counted(len(verdict.lost_givens), 'given queen')} left out")
    if verdict.on_blocked:
        facts.append(f"{counted(len(verdict.on_blocked), 'queen')} on a blocked square")
    if verdict.status == "partial":
        facts.append("safe so far")
    return f"{verdict.status}: {', '.join(facts)}"


def _clashes(verdict: Verdict) -> Iterator[str]:
    for first, second, line in verdict.conflicts:
        yield f"  {first} and {second} share {with_article(line)}"


def _breaches(verdict: Verdict) -> Iterator[str]:
    """Where the board departs from its puzzle."""
    for square in verdict.lost_givens[:MOST_CONFLICTS]:
        yield f"  {square} is given, but has no queen"
    for square in verdict.on_blocked[:MOST_CONFLICTS]:
        yield f"  {square} is blocked"


def _invalid_lines(invalid: Sequence[Invalid]) -> Iterator[str]:
    common = CommonFaults(invalid)
    for board, line, why in common.examples(EXAMPLES):
        opening = f"line {line}: board {board} is invalid"
        if isinstance(why, Broken):
            yield f"{opening}: {why.cause}"
        elif why.puzzle_size is not None:
            yield f"{opening}, as the size is not {why.puzzle_size}: it is {why.n}x{why.n}"
        else:
            yield f"{opening}: {_summary(why)}"
            yield from islice([*_breaches(why), *_clashes(why)], DETAILS)
    if len(invalid) > 1:
        yield f"of the {len(invalid)} invalid boards:"
        for kind, boards in common.counts.most_common():
            yield f"  {'all' if boards == len(invalid) else boards} with {kind}"
        yield from common.patterns()


def _grade(marks: Marks) -> str:
    found = f"{marks.found} of {counted(marks.expected, 'class' if marks.unique else 'solution')}"
    if len(marks.puzzles) > 1:
        found += f" for the {len(marks.puzzles)} puzzles"
    else:
        found += f" for n = {marks.n}" if marks.puzzles[0].is_plain else " for the puzzle"
    if marks.is_correct:
        return f"correct: {found}, each once"
    faults = f"{len(marks.invalid)} invalid, {len(marks.repeated)} repeated"
    if marks.missing_count:
        return f"wrong: {found}; {faults}, {marks.missing_count} missing"
    return f"wrong: {faults}, beside {found}"
