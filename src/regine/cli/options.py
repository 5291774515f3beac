"""Options that several commands share."""

import os
from collections.abc import Mapping
from glob import glob

import click

from regine.errors import InputError
from regine.rules.symmetry import QUARTERS
from regine.support.arguments import MOST_THREADS
from regine.writing.formats import FORMATS

unique = click.option(
    "--unique", is_flag=True, help="One solution for each class under rotation and reflection."
)
symmetry = click.option(
    "--symmetry",
    type=click.Choice(list(QUARTERS)),
    help="Only the solutions that this rotation leaves unchanged.",
)
threads = click.option(
    "--threads",
    type=click.IntRange(1, MOST_THREADS),
    metavar="T",
    help="How many threads to use.  [default: one for each CPU]",
)
form = click.option("--format", "form", type=click.Choice(FORMATS), help="How to write a solution.")
base = click.option(
    "--base",
    type=click.Choice([0, 1]),
    default=0,
    help="The first column's number in the columns, json and csv formats.  [default: 0]",
)
output = click.option("-o", "--output", metavar="FILE", help="Write to FILE.")


def refuse_clashes(
    given: Mapping[str, object],
    clashes: dict[str, tuple[str, ...]],
    needs: dict[str, tuple[list[str], str]] | None = None,
) -> None:
    """`given` has each flag's value, which is None or False if the flag was left out."""
    used = {flag for flag, value in given.items() if value is not None and value is not False}
    for flag in filter(used.__contains__, clashes):
        for other in filter(used.__contains__, clashes[flag]):
            raise InputError(f"{flag} does not go with {other}")
    for flag, (needed, reason) in (needs or {}).items():
        if flag in used and used.isdisjoint(needed):
            raise InputError(f"{flag} needs {needed[0]}: {reason}")


def expand_wildcards(
    context: click.Context, parameter: click.Parameter, names: tuple[str, ...]
) -> tuple[str, ...]:
    """Windows's shells leave this to the program. Only names of files are expanded, not marks."""
    return tuple(match for name in names for match in _matches(name))


def _matches(name: str) -> list[str]:
    if not {"*", "?"} & set(name) or os.path.lexists(name):
        return [name]
    if matches := glob(name.replace("[", "[[]")):  # noqa: PTH207 - Path.glob refuses a whole path
        return sorted(matches)
    raise InputError(f"no file matches {name}")


checkpoints = click.argument(
    "checkpoints", nargs=-1, callback=expand_wildcards, required=True, metavar="CHECKPOINT..."
)
