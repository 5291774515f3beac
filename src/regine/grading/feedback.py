"""One self-contained page for the author of a submission."""

from collections.abc import Iterator
from html import escape

from regine.board import Board
from regine.checking.reports import MarksReport
from regine.checking.verdict import Verdict
from regine.drawing import draw
from regine.grading import Grade
from regine.grading.verdicts import Run
from regine.support.text import printable

MOST_LINES = 40

_HEAD = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
body { font: 1rem/1.5 system-ui, sans-serif; max-width: 48rem; margin: 2rem auto; padding: 0 1rem }
h1, td { overflow-wrap: anywhere }
th, td { text-align: left; vertical-align: top; padding: .2rem 1rem .2rem 0 }
pre { background: #f3f3f3; padding: .75rem; overflow-x: auto }
svg { max-width: min(100%, 24rem); height: auto }
.right { color: #17652b }
.fault { color: #a31515 }
</style>
"""


def page(grade: Grade) -> str:
    name, failed = _text(grade.program), [run for run in grade.runs if not run.is_correct]
    summary = f"Right for {len(grade.runs) - len(failed)} of {len(grade.runs)} sizes."
    rows = (
        f'<tr><td>{run.n}<td class="{"right" if run.is_correct else "fault"}">{_text(run.verdict)}'
        for run in grade.runs
    )
    parts = [f"<title>{name}</title><h1>{name}</h1><p>{summary}</p>"]
    parts += ["<table><tr><th>Size<th>Verdict", *rows, "</table>"]
    # A fault that is the same at every size, such as a compiler's, is shown once.
    firsts = {run.verdict: run for run in reversed(failed)}
    parts += (part for run in failed if firsts[run.verdict] is run for part in _section(run))
    return _HEAD + "\n".join(parts) + "\n"


def _section(run: Run) -> Iterator[str]:
    yield f"<h2>Size {run.n}</h2><p>{_text(run.verdict)}</p>"
    if run.marks is not None and not run.marks:
        for number, _, why in run.marks.invalid:
            if isinstance(why, Verdict):
                picture = draw([why.board], given=Board(why.board.n))  # It is never a puzzle.
                yield f"<h3>Board {number} is wrong</h3>{picture.svg}"
                break
        yield _block("What is wrong", list(MarksReport(run.marks).lines()))
    yield _block("Its errors", run.errors.splitlines())
    yield _block("The start of its output", run.output.splitlines())


def _block(title: str, lines: list[str]) -> str:
    shown = "\n".join(_text(line.expandtabs()) for line in lines[:MOST_LINES])
    return f"<h3>{title}</h3><pre>{shown}</pre>" if lines else ""


def _text(text: str) -> str:
    return escape(printable(text))
