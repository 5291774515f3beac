"""The page itself: a table of the runs, and then each kind of fault once."""

from collections.abc import Hashable, Iterator
from pathlib import Path

from regine.feedback.faults import Fault, faults_of, summary
from regine.feedback.markup import paragraph, text
from regine.grading import Grade
from regine.grading.verdicts import Run
from regine.support.text import counted

MOST_FAULTS = 5

_HEAD = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
body { font: 1rem/1.5 system-ui, sans-serif; max-width: 44rem; margin: 2rem auto; padding: 0 1rem }
h1, h2, p, td, pre { overflow-wrap: anywhere }
h1 { font-size: 1.5rem }
h2 { font-size: 1.2rem; margin-top: 2rem; break-after: avoid }
th, td { text-align: left; vertical-align: top; padding: .2rem 1rem .2rem 0 }
td:first-child { min-width: 3.5rem }
pre { background: #f3f3f3; padding: .75rem; font-size: .85rem; white-space: pre-wrap }
svg { display: block; max-width: min(100%, 20rem); height: auto; break-inside: avoid }
.right { color: #17652b }
.fault { color: #a31515 }
</style>
"""


def page(grade: Grade) -> str:
    name, runs = text(grade.student or grade.program), grade.runs
    noun = "size" if runs[0].puzzle is None else "puzzle"
    right = sum(run.is_correct for run in runs)
    parts = [f"<title>{name}</title><h1>{name}</h1>"]
    parts.append(paragraph(f"Right for {right} of {counted(len(runs), noun)}."))
    if _has_run(runs):
        parts += [f"<table><tr><th>{noun.capitalize()}<th>Result", *map(_row, runs), "</table>"]
    parts += _naming_of_squares(runs)
    return _HEAD + "\n".join([*parts, *_sections(runs, noun)]) + "\n"


def _has_run(runs: list[Run]) -> bool:
    return runs[0].evidence.kind not in ("no program", "does not compile")


def _row(run: Run) -> str:
    colour = "right" if run.is_correct else "fault"
    return f'<tr><td>{text(_name(run))}<td class="{colour}">{text(summary(run))}'


def _name(run: Run) -> str:
    return str(run.n) if run.puzzle is None else Path(run.puzzle).name


def _naming_of_squares(runs: list[Run]) -> list[str]:
    labels = next((x.evidence.labels for x in runs if x.evidence.kind == "boards"), "chess")
    words = f"A square is written as (row, column), counted from {labels} at the top left."
    return [] if labels == "chess" else [paragraph(words)]


def _sections(runs: list[Run], noun: str) -> Iterator[str]:
    """The smallest run shows a fault best, unless that has no solution to compare it with."""
    alike: dict[Hashable, dict[str, Fault]] = {}
    for run in sorted(
        runs, key=lambda run: (run.marks is not None and not run.marks.expected, run.n)
    ):
        for fault in faults_of(run):
            alike.setdefault(fault.likeness, {}).setdefault(_name(run), fault)
    for faults in [*alike.values()][:MOST_FAULTS]:
        (shown, fault), *_ = faults.items()
        others = [_name(run) for run in runs if _name(run) in faults and _name(run) != shown]
        if not _has_run(runs):
            yield f"<h2>{fault.title}</h2>{fault.explanation()}"
            continue
        yield f"<h2>{noun.capitalize()} {text(shown)}: {fault.title.lower()}</h2>"
        yield fault.explanation()
        if others:
            yield paragraph(
                f"The same happens for {noun}{'s' * (len(others) > 1)} {', '.join(others)}."
            )
    if len(alike) > MOST_FAULTS:
        yield paragraph("There are more kinds of fault. Mend these first.")
