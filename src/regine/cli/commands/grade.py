"""regine grade: build, run and judge a class's programs."""

import re
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any, get_args

import click

from regine.checking.expected import Expect
from regine.cli import gradebook, options
from regine.cli.console import ANSWER_IS_NO, DONE, note, report, results
from regine.cli.progress import ProgressDisplay
from regine.errors import InputError
from regine.feedback.names import page_name
from regine.feedback.page import page
from regine.grading import Grade, NoLanguageError, grades
from regine.grading.exercises import SIZES, TIMEOUT, exercise_of
from regine.grading.hand_ins import HandIn, hand_ins
from regine.support.files import replacing
from regine.support.text import counted


def _as_sizes(text: str) -> list[int]:
    if not re.fullmatch(r" *[0-9]{1,9} *(?:, *[0-9]{1,9} *)*", text):
        raise click.BadParameter(f"{text!r} is not a list of sizes, such as 3,4,8")
    return [int(size) for size in text.split(",")]


@click.command("grade")
@click.argument(
    "programs", nargs=-1, callback=options.expand_wildcards, required=True, metavar="PROGRAM..."
)
@click.option(
    "--expect",
    type=click.Choice(get_args(Expect)),
    default="all",
    show_default=True,
    help="Every solution, one solution, or their number.",
)
@click.option(
    "--sizes",
    type=_as_sizes,
    metavar="A,B,...",
    help=f"The sizes to try.  [default: {','.join(map(str, SIZES))}]",
)
@click.option(
    "--puzzle", "puzzles", multiple=True, metavar="FILE", help="Give this as the input, not a size."
)
@click.option("--call", metavar="NAME", help="Judge what this Python function or method returns.")
@click.option("--with", "files", multiple=True, metavar="FILE", help="Copy into each submission.")
@click.option("--main", metavar="NAME", help="The file, or the Java class, to start at.")
@click.option("--run", metavar="COMMAND", help="How to run a submission, with {program} and {n}.")
@click.option("--pattern", metavar="TEXT", help='How a board is printed, as "#{any}: {columns}".')
@click.option(
    "--input-base", "base", type=click.Choice([0, 1]), help="What rows and columns count from."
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
    as_json: bool,
    output: str | None,
    feedback: str | None,
    threads: int | None,
    **asked: Any,
) -> int:
    """Build and run students' programs, and judge each run.

    PROGRAM is a file, a folder or a zip in Python, Java, C or C++, or a part of a download from
    Moodle or Canvas. It gets the size as its argument and on standard input. The exit status is 1
    if any is not correct. This is no sandbox: the programs run with your rights.

    \b
    Examples:
      regine grade handed-in/*
      regine grade download/* -o marks.csv --feedback pages
      regine grade *.py --call solveNQueens
      regine grade *.cpp --expect count --puzzle reserved.txt
      regine grade *.rb --run "ruby {program} {n}" --sizes 4,6,8
    """
    exercise, submissions = exercise_of(**asked), hand_ins(programs)
    with ExitStack() as stack:  # A bad path for the results is refused before the work.
        table = None if output is None else stack.enter_context(results(output))
        if feedback is not None:
            Path(feedback).mkdir(parents=True, exist_ok=True)
        with closing(ProgressDisplay("grading", "programs")) as display:
            try:
                found = grades(submissions, exercise, threads, display)
            except NoLanguageError as error:
                raise InputError(f"{error}{': give --run COMMAND' * (not exercise.call)}") from None
        if output != "-":
            report(map(gradebook.as_json, found) if as_json else gradebook.as_table(found))
        if len(submissions) < len({*programs}):
            students = counted(len(submissions), "student")
            note(f"by their names, these {len({*programs})} files and folders are from {students}")
        for advice in gradebook.advice(found):
            note(advice)
        if table is not None:
            text = gradebook.as_csv(found)  # Excel takes it for UTF-8 only if it starts with a BOM.
            table.write(text.encode("utf-8" if text.isascii() or output == "-" else "utf-8-sig"))
        if feedback is not None:  # The table goes into place first, and a failure there comes last.
            try:
                stack.close()
            finally:
                _write_pages(submissions, found, Path(feedback))
    return DONE if all(found) else ANSWER_IS_NO


def _write_pages(submissions: list[HandIn], found: list[Grade], folder: Path) -> None:
    failures = []
    for hand_in, grade in zip(submissions, found, strict=True):
        try:
            with replacing(folder / page_name(hand_in, folder)) as stream:
                stream.write(page(grade).encode())
        except OSError as error:  # One page that is held open must not cost the others.
            failures.append(error)
    if failures:
        raise failures[0]
