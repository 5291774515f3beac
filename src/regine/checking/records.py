"""Verdicts and marks as JSON, one line each."""

import json
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import TypeAlias

from regine.checking.marks import Broken, Invalid, Marks
from regine.checking.verdict import Verdict

Fields: TypeAlias = Mapping[str, object]

_QUEENS_AT_A_TIME = 50_000


def verdict_json(verdict: Verdict, first_fields: Fields) -> Iterator[str]:
    """The queens go out in batches, as there may be millions."""
    yield json.dumps({**first_fields, "n": verdict.n})[:-1] + ', "queens": ['
    queens, separator = (divmod(square, verdict.n) for square in verdict.board.queen_numbers), ""
    while batch := list(islice(queens, _QUEENS_AT_A_TIME)):
        yield separator + json.dumps(batch)[1:-1]
        separator = ", "
    yield f"], {json.dumps(_findings(verdict))[1:]}\n"


def marks_json(marks: Marks, first_fields: Fields) -> str:
    record = {
        **first_fields,
        "n": marks.n,
        "boards": marks.boards,
        "expected": marks.expected,
        "found": marks.found,
        "invalid": [_invalid(entry) for entry in marks.invalid],
        "repeated": [{"board": entry.board, "same_as": entry.same_as} for entry in marks.repeated],
        "missing_count": marks.missing_count,
        "missing": marks.missing,
        "is_correct": marks.is_correct,
    }
    return json.dumps(record) + "\n"


def _invalid(entry: Invalid) -> Fields:
    place, why = {"board": entry.board, "line": entry.line}, entry.why
    if isinstance(why, Broken):
        nothing = {"attacking_pairs": 0, "conflicts": []}
        return {**place, "n": None, "queens": [], "status": "broken", **nothing, "cause": why.cause}
    return {**place, "n": why.n, "queens": why.board.queens, **_findings(why)}


def _findings(verdict: Verdict) -> Fields:
    findings: dict[str, object] = {
        "status": verdict.status,
        "attacking_pairs": verdict.attacking_pairs,
        "conflicts": [
            {"squares": [first, second], "line": line} for first, second, line in verdict.conflicts
        ],
    }
    for rare in "on_blocked", "lost_givens", "puzzle_size":
        if getattr(verdict, rare) not in ((), None):
            findings[rare] = getattr(verdict, rare)
    return findings
