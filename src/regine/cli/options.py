"""Options that several commands share."""

import click

from regine.support.arguments import MOST_THREADS
from regine.writing.formats import FORMATS

unique = click.option(
    "--unique", is_flag=True, help="One solution for each class under rotation and reflection."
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
