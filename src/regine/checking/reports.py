"""Verdicts and marks as text and as JSON. Every function yields pieces of output."""

import json
from collections.abc import Iterator
from itertools import islice

from regine.checking.homework import Marks
from regine.checking.verdict import MOST_CONFLICTS, Verdict

_QUEENS_AT_A_TIME = 50_000


def _counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def verdict_text(verdict: Verdict, heading: str = "") -> Iterator[str]:
    yield f"{heading}{_summary(verdict)}\n"
    for first, second, line in verdict.conflicts:
        yield f"  {first} and {second} share {'an' if line[0] == 'a' else 'a'} {line}\n"
    if unnamed := verdict.attacking_pairs - len(verdict.conflicts):
        yield f"  and {_counted(unnamed, 'more pair')}\n"
    for square in verdict.on_blocked[:MOST_CONFLICTS]:
        yield f"  {square} is blocked\n"


def _summary(verdict: Verdict) -> str:
    n = verdict.board.n
    facts = [f"{_counted(verdict.queens, 'queen')} on {n}x{n}"]
    if verdict.attacking_pairs:
        facts.append(_counted(verdict.attacking_pairs, "attacking pair"))
    if verdict.on_blocked:
        facts.append(f"{_counted(len(verdict.on_blocked), 'queen')} on a blocked square")
    if verdict.status == "partial":
        facts.append("safe so far")
    return f"{verdict.status}: {', '.join(facts)}"


def verdict_json(verdict: Verdict) -> Iterator[str]:
    """One line. The queens go out in batches, as there may be millions."""
    board = verdict.board
    yield f'{{"n": {board.n}, "queens": ['
    queens, separator = (divmod(square, board.n) for square in board.queen_numbers), ""
    while batch := list(islice(queens, _QUEENS_AT_A_TIME)):
        yield separator + json.dumps(batch)[1:-1]
        separator = ", "
    yield f"], {json.dumps(_findings(verdict))[1:]}\n"


def _findings(verdict: Verdict) -> dict[str, object]:
    findings: dict[str, object] = {
        "status": verdict.status,
        "attacking_pairs": verdict.attacking_pairs,
        "conflicts": [
            {"squares": [first, second], "line": line} for first, second, line in verdict.conflicts
        ],
    }
    return findings | ({"on_blocked": verdict.on_blocked} if verdict.on_blocked else {})


def marks_text(marks: Marks) -> Iterator[str]:
    for number, verdict in marks.invalid.items():
        why = "invalid" if verdict.board.n == marks.n else f"invalid, as the size is not {marks.n}"
        yield from verdict_text(verdict, f"board {number} is {why}: ")
    for number, first in marks.repeated.items():
        yield f"board {number} is repeated: it is the same as board {first}\n"
    for columns in marks.first_missing:
        yield f"missing: {' '.join(map(str, columns))}\n"
    if unnamed := marks.missing - len(marks.first_missing):
        yield f"missing: {unnamed} more\n"
    found = f"{len(marks.found)} of {_counted(marks.expected, 'solution')} for n = {marks.n}"
    if marks.is_right:
        yield f"correct: {found}, each once\n"
    else:
        faults = f"{len(marks.invalid)} invalid, {len(marks.repeated)} repeated"
        yield f"wrong: {found}; {faults}, {marks.missing} missing\n"


def marks_json(marks: Marks) -> Iterator[str]:
    invalid = [
        {"board": number, "n": verdict.board.n, "queens": verdict.board.queens} | _findings(verdict)
        for number, verdict in marks.invalid.items()
    ]
    report = {
        "n": marks.n,
        "boards": marks.boards,
        "expected": marks.expected,
        "found": len(marks.found),
        "invalid": invalid,
        "repeated": [{"board": copy, "same_as": first} for copy, first in marks.repeated.items()],
        "missing_count": marks.missing,
        "missing": marks.first_missing,
    }
    yield json.dumps(report) + "\n"
