"""What `regine grade` writes for the teacher: a table, JSON, a CSV, and advice."""

import csv
import io
import json
import re
from collections.abc import Iterator

from regine.checking.sorting import SMALLEST_TELLING_SIZE
from regine.grading import Grade
from regine.grading.verdicts import Run
from regine.support.text import printable


def as_json(grade: Grade) -> str:
    runs = [
        {"n": run.n, "verdict": run.verdict}
        | ({} if run.puzzle is None else {"puzzle": run.puzzle})
        for run in grade.runs
    ]
    record = {"program": grade.program, "is_correct": grade.is_correct, "runs": runs}
    return json.dumps(record | {"student": grade.student, "id": grade.id}) + "\n"


def as_table(grades: list[Grade]) -> Iterator[str]:
    """A line for each submission, with its first fault."""
    names = [printable(grade.program) for grade in grades]
    width = max(map(len, names))
    for name, grade in zip(names, grades, strict=True):
        failed = [run for run in grade.runs if not run.is_correct]
        failed.sort(key=lambda run: run.evidence.kind == "unearned")  # The others say more.
        faults = (f"{run.puzzle or f'n = {run.n}'}: {run.verdict}" for run in failed)
        score = f"{len(grade.runs) - len(failed)} of {len(grade.runs)}"
        yield f"{name:<{width}}  {score}  {printable(next(faults, 'right'))}\n"


def as_csv(grades: list[Grade]) -> str:
    text = io.StringIO()
    table = csv.writer(text)
    tasks = (_as_cell(run.puzzle or f"n={run.n}") for run in grades[0].runs)
    table.writerow(["program", "is_correct", "right", *tasks, "student", "id"])
    for grade in grades:
        right = sum(run.is_correct for run in grade.runs)
        cells = [*(run.verdict for run in grade.runs), grade.student or ""]
        table.writerow(
            [_as_cell(grade.program), grade.is_correct, right, *map(_as_cell, cells), grade.id]
        )
    return text.getvalue()


def advice(grades: list[Grade]) -> Iterator[str]:
    """Students read the verdicts too, so only these notes name flags."""
    for grade in grades:
        if grade.would_pass:
            flags = " or ".join(f"--expect {other}" for other in grade.would_pass)
            yield f"{grade.program} would pass with {flags}"
        if sizes := _sizes_accepted(grade.runs):
            refuses = f"{grade.program} refuses only the sizes below {SMALLEST_TELLING_SIZE}"
            yield f"{refuses}: if the exercise allows that, give --sizes {sizes}"
    runs = [run for grade in grades for run in grade.runs]
    if any(run.evidence.line and run.evidence.kind == "unreadable" for run in runs):
        yield "some outputs are unreadable: --pattern can say how their boards are written"
    if any(run.evidence.kind == "no program" for run in runs):
        yield "some submissions have no program that regine can build: --run serves other languages"


def _sizes_accepted(runs: list[Run]) -> str:
    """The sizes of a program that fails only by refusing the small ones."""
    failed = [run for run in runs if not run.is_correct]
    refusals = (
        x.evidence.is_refusal and x.n < SMALLEST_TELLING_SIZE and not x.puzzle for x in failed
    )
    others = (str(run.n) for run in runs if run.n >= SMALLEST_TELLING_SIZE)
    return ",".join(others) if failed and all(refusals) else ""


def _as_cell(text: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, and some part cells at semicolons."""
    return re.sub(r"(^|;)(?= *[-=+@])", r"\1'", printable(text))
