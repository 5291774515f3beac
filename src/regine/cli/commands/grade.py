"""regine grade: build, run and judge a class's programs."""

import csv
import io
import json
import re
from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path

import click

from regine.checking.sorting import SMALLEST_TELLING_SIZE
from regine.cli import options
from regine.cli.console import ANSWER_IS_NO, DONE, note, report, results
from regine.cli.progress import ProgressDisplay
from regine.grading import SIZES, TIMEOUT, Grade, grades
from regine.grading.feedback import page
from regine.support.files import replacing
from regine.support.text import printable


def _as_sizes(text: str) -> list[int]:
    if not re.fullmatch(r" *[0-9]{1,9} *(?:, *[0-9]{1,9} *)*", text):
        raise click.BadParameter(f"{text!r} is not a list of sizes, such as 3,4,8")
    return [int(size) for size in text.split(",")]


@click.command("grade")
@click.argument(
    "programs", nargs=-1, callback=options.expand_wildcards, required=True, metavar="PROGRAM..."
)
@click.option("--run", metavar="COMMAND", help="How to run a submission, with {program} and {n}.")
@click.option(
    "--sizes",
    type=_as_sizes,
    default=",".join(map(str, SIZES)),
    show_default=True,
    metavar="A,B,...",
    help="The sizes to try.",
)
@click.option(
    "--timeout",
    type=float,
    default=TIMEOUT,
    show_default=True,
    metavar="SECONDS",
    help="Of CPU time, for a run.",
)
@click.option("--json", "as_json", is_flag=True, help="Print a JSON object for each submission.")
@click.option("-o", "--output", metavar="CSV", help="Write a table for a gradebook.")
@click.option("--feedback", metavar="FOLDER", help="Write a page for each submission.")
@options.threads
def command(
    programs: tuple[str, ...],
    run: str | None,
    sizes: list[int],
    timeout: float,
    as_json: bool,
    output: str | None,
    feedback: str | None,
    threads: int | None,
) -> int:
    """Build and run programs that should print every solution, and judge each run.

    PROGRAM is a file or a folder in Python, Java, C or C++. It gets the size as its argument and
    on standard input. The exit status is 1 if any is not correct. This is no sandbox: the programs
    run with your rights.

    \b
    Examples:
      regine grade handed-in/*
      regine grade handed-in/* -o marks.csv --feedback pages
      regine grade *.rb --run "ruby {program} {n}" --sizes 4,6,8
    """
    with ExitStack() as stack:  # A bad path for the results is refused before the work.
        table = None if output is None else stack.enter_context(results(output))
        if feedback is not None:
            Path(feedback).mkdir(parents=True, exist_ok=True)
        with closing(ProgressDisplay("grading", "programs")) as display:
            found = grades(programs, run, sizes, timeout, threads, display)
        for advice in _advice(found):
            note(advice)
        if output != "-":
            report(map(_as_json, found) if as_json else _as_table(found))
        if table is not None:
            text = _as_csv(found)  # Excel takes a file for UTF-8 only if it starts with a BOM.
            table.write(text.encode("utf-8" if text.isascii() or output == "-" else "utf-8-sig"))
        if feedback is not None:  # The table goes into place first, and a failure there comes last.
            try:
                stack.close()
            finally:
                _write_pages(found, Path(feedback))
    return DONE if all(found) else ANSWER_IS_NO


def _advice(found: list[Grade]) -> Iterator[str]:
    """For the teacher, who has the flags."""
    for grade in found:
        failed = [run for run in grade.runs if not run.is_correct]
        others = ",".join(str(run.n) for run in grade.runs if run.n >= SMALLEST_TELLING_SIZE)
        if failed and others and all(x.is_refused and x.n < SMALLEST_TELLING_SIZE for x in failed):
            yield (
                f"{grade.program} refuses only the sizes below {SMALLEST_TELLING_SIZE}: "
                f"if the exercise allows that, give --sizes {others}"
            )


def _as_json(grade: Grade) -> str:
    runs = [{"n": run.n, "verdict": run.verdict} for run in grade.runs]
    return (
        json.dumps({"program": grade.program, "is_correct": grade.is_correct, "runs": runs}) + "\n"
    )


def _as_table(found: list[Grade]) -> Iterator[str]:
    """A line for each submission, with its first fault."""
    names = [printable(grade.program) for grade in found]
    width = max(map(len, names))
    for name, grade in zip(names, found, strict=True):
        faults = [
            f"n = {run.n}: {printable(run.verdict)}" for run in grade.runs if not run.is_correct
        ]
        score = f"{len(grade.runs) - len(faults)} of {len(grade.runs)}"
        yield f"{name:<{width}}  {score}  {faults[0] if faults else 'right'}\n"


def _as_csv(found: list[Grade]) -> str:
    text = io.StringIO()
    table = csv.writer(text)
    table.writerow(["program", "is_correct", "right", *(f"n={run.n}" for run in found[0].runs)])
    for grade in found:
        right = sum(run.is_correct for run in grade.runs)
        verdicts = (printable(run.verdict) for run in grade.runs)
        table.writerow([_as_cell(grade.program), grade.is_correct, right, *map(_as_cell, verdicts)])
    return text.getvalue()


def _as_cell(text: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, and some part cells at semicolons."""
    return re.sub(r"(^|;)(?= *[-=+@])", r"\1'", printable(text))


def _write_pages(found: list[Grade], folder: Path) -> None:
    """A page is named after what sets its submission's path apart from the others."""
    paths, taken = [Path(grade.program).absolute().parts for grade in found], set[str]()
    differing = (i for i, parts in enumerate(zip(*paths, strict=False)) if len(set(parts)) > 1)
    start = next(differing, min(map(len, paths)) - 1)
    failures = []
    for parts, grade in zip(paths, found, strict=True):
        name = re.sub(r"[^\w.-]+", "_", "-".join(parts[start:])).lstrip(".-")[-60:]
        while name.casefold() in taken:
            name += "_"
        taken.add(name.casefold())
        try:
            with replacing(folder / f"{name}.html") as stream:
                stream.write(page(grade).encode())
        except OSError as error:  # One page that is held open must not cost the others.
            failures.append(error)
    if failures:
        raise failures[0]
