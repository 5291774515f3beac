"""This checkout beside an installed release, whose command $REGINE_RELEASE names."""

import os
import tempfile
from shlex import quote

from benchmarks.measure import REGINE, is_there, print_table, require, run, side_by_side

INPUTS = {
    "columns-14": "list 14 --format columns",
    "grids-14": "list 14",
    "grid-4000": "solve 4000 --format grid",
    "columns-15": "list 15 --format columns",
}
COMPARED = [
    "count 16",
    "check --all columns-14",
    "check --all grids-14",
    "check grid-4000",
    "draw grids-14 -o refused.svg 2>&1 | cat",
]


def against_a_release() -> None:
    release = os.environ.get("REGINE_RELEASE", "")
    if not is_there(release, "needs REGINE_RELEASE, the path of an installed regine command"):
        return
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        there = f"cd {quote(folder)} &&"
        for name, line in INPUTS.items():
            run(f"{there} {REGINE} {line} -o {name}")
        for line in COMPARED:
            commands = [f"{there} {program} {line}" for program in (quote(release), REGINE)]
            old, new = side_by_side(commands, repeats=7 if line.startswith("count") else 1)
            require(old.output == new.output, line)
            rows.append((line, old, new, f"{old.seconds / new.seconds:.2f}x"))
        largest = "check --all columns-15"
        rows.append((largest, "", run(f"{there} {REGINE} {largest}"), ""))
    print_table(("regine", "the release", "this checkout", "speed"), rows)
