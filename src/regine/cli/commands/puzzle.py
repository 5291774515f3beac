"""regine puzzle: boards to complete, each with exactly one solution or with none."""

import re
from itertools import count

import click

from regine.cli import options
from regine.cli.console import results
from regine.cli.extensions import note_misleading_name
from regine.cli.puzzle import is_size, size_range
from regine.errors import AnswerIsNo, InputError
from regine.solving.puzzle_records import puzzle_record
from regine.solving.puzzles import puzzles
from regine.support.text import quoted


def _low_and_high(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"([0-9]{1,18})(?:\.\.([0-9]{1,18}))?", text)):
        raise click.BadParameter(
            f"{quoted(text)} is not a number such as 0, or a range such as 2..5"
        )
    return int(match[1]), int(match[2] or match[1])


def _as_sizes(text: str) -> range:
    if is_size(text):
        return range(n := int(text), n + 1)
    if sizes := size_range(text, puzzles):
        return sizes
    raise click.BadParameter(f"{quoted(text)} is not a size such as 8, or a range such as 6..10")


@click.command("puzzle")
@click.argument("sizes", type=_as_sizes, metavar="SIZE")
@click.option(
    "--limit",
    type=click.IntRange(0),
    default=1,
    metavar="K",
    help="Make K of each size.  [default: 1]",
)
@click.option("--seed", type=int, metavar="S", help="The same puzzles for the same S.")
@click.option(
    "--format",
    "form",
    type=click.Choice(["grid", "json"]),
    default="grid",
    help="json adds an id, the solution and the difficulty.  [default: grid]",
)
@click.option(
    "--difficulty",
    type=_low_and_high,
    metavar="LOW..HIGH",
    help="Only puzzles that take so many guesses. With 0, forced moves are enough.",
)
@click.option("--unsolvable", is_flag=True, help="Make boards that cannot be completed.")
@click.option("--prompt", is_flag=True, help="Add a prompt for a language model to the JSON.")
@options.output
def command(
    sizes: range,
    limit: int,
    seed: int | None,
    form: str,
    difficulty: tuple[int, int] | None,
    unsolvable: bool,
    prompt: bool,
    output: str | None,
) -> None:
    """Make puzzles that have exactly one solution, or none.

    SIZE is a size up to 64, or a range LOW..HIGH. The puzzles are all different, and each needs
    every one of its queens. The exit status is 1 if a size has fewer than were asked for, and 3 if
    the search for a difficulty gave up.

    \b
    Examples:
      regine puzzle 8 --limit 6 --seed 1 -o puzzles.txt
      regine draw puzzles.txt -o sheet.svg
      regine draw puzzles.txt --answers -o key.svg
      regine check --all --puzzle puzzles.txt answers.txt
      regine puzzle 8..12 --limit 100 --difficulty 2..5 --format json --prompt -o set.jsonl
    """
    if prompt and form != "json":
        raise InputError("--prompt needs --format json: it adds a field to each record")
    supplies = {
        n: puzzles(n, seed=seed, difficulty=difficulty, unsolvable=unsolvable) for n in sizes
    }
    numbers, shortages = count(1), []
    with results(output) as stream:
        for n, supply in supplies.items():
            made = 0
            for made, puzzle in zip(range(1, limit + 1), supply, strict=False):  # noqa: B007
                is_json = form == "json"
                text = (
                    puzzle_record(puzzle, prompt)
                    if is_json
                    else f"Puzzle {next(numbers)}\n{puzzle}\n"
                )
                stream.write(f"{text}\n".encode())
                stream.flush()
            if made < limit:
                shortages.append(_why_no_more(n, made, difficulty, unsolvable))
        if shortages:
            raise AnswerIsNo("; ".join(shortages))
    # Of the formats that a name may suggest, this command has only JSON.
    could_match = (output or "").lower().endswith(("json", ".jsonl"))
    if form == "grid":
        note_misleading_name(output, "grid", has_formats=could_match)


def _why_no_more(n: int, made: int, difficulty: tuple[int, int] | None, unsolvable: bool) -> str:
    kind = "unsolvable " if unsolvable else ""
    level = f" of difficulty {'..'.join(map(str, sorted({*difficulty})))}" if difficulty else ""
    if made:
        advice = f"--limit {made} gives them all"
        return f"size {n} has no more {kind}puzzles{level} than {made:,}: {advice}"
    if unsolvable:
        return f"size {n} has no unsolvable puzzle{level} that forced moves do not give away"
    if difficulty:
        return f"size {n} has no puzzle{level}"
    return f"size {n} has no solution, and so no puzzle"
