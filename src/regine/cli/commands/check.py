"""regine check: a verdict on each board, or marks for a program's whole output."""

import json
from collections.abc import Sequence

import click

from regine.cli import options
from regine.cli.checker import Checker
from regine.cli.console import ANSWER_IS_NO, DONE, report
from regine.cli.puzzle import SquareFlags, square_options
from regine.cli.reading import reader_options
from regine.errors import InputError
from regine.hints import Hints
from regine.support.text import printable


@click.command("check")
@click.argument("files", nargs=-1, callback=options.expand_wildcards, metavar="[FILE]...")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
@click.option(
    "--all", "wants_all", is_flag=True, help="Report invalid, repeated and missing solutions."
)
@click.option(
    "--unique",
    is_flag=True,
    help="Like --all, but expect one board of each class under rotation and reflection.",
)
@click.option(
    "--puzzle", metavar="FILE", help="The puzzle that the boards answer, or several in their order."
)
@square_options
@reader_options
def command(
    files: tuple[str, ...],
    as_json: bool,
    wants_all: bool,
    unique: bool,
    puzzle: str | None,
    squares: SquareFlags,
    hints: Hints,
) -> int:
    """Say whether each board is a solution, partial or in conflict.

    FILE, or standard input, may hold grids, lists of columns, pairs, algebraic squares, FEN or
    JSON. Several files get one line each. Squares are reported as (row, column), from 0 at the
    top left. The exit status is 1 if there is a fault; without --all, a safe partial board is none.

    \b
    Examples:
      regine check board.txt
      echo 1 3 0 2 | regine check
      echo b4 d5 | regine check --size 8
      ./my-queens 8 | regine check --all
      regine check --all --size 8 outputs/*.txt
      regine check --all --puzzle puzzles.txt answers.txt
    """
    if puzzle == "-" and (not files or "-" in files):
        raise InputError("the puzzle and the answers cannot both come from standard input")
    checker = Checker(wants_all, unique, puzzle, squares, hints)
    if len(files) > 1:
        return _check_several(checker, files, as_json)
    result = checker.report(files[0] if files else None)
    report(result.json({}) if as_json else (f"{line}\n" for line in result.lines()))
    return DONE if result.passed else ANSWER_IS_NO


def _check_several(checker: Checker, files: Sequence[str], as_json: bool) -> int:
    status, unreadable = DONE, 0
    for file in files:
        name = click.format_filename(file)
        try:
            result = checker.report(file, label=f"{name}: ")
        except InputError as error:
            unreadable += 1
            cause = str(error.__cause__ or error)
            record = {"file": name, "error": cause}
            report(
                [json.dumps(record) if as_json else printable(f"{name}: unreadable: {cause}"), "\n"]
            )
        else:
            status = status if result.passed else ANSWER_IS_NO
            report(
                result.json({"file": name})
                if as_json
                else [f"{printable(name)}: {result.brief()}\n"]
            )
    if unreadable:
        raise InputError(f"{unreadable} of the {len(files)} files could not be read")
    return status
