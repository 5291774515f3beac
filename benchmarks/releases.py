"""This checkout beside an installed release, whose command $REGINE_RELEASE names."""

import os
import tempfile
from pathlib import Path
from shlex import quote

from benchmarks.growth import spread_units
from benchmarks.measure import (
    PYTHON,
    REGINE,
    Run,
    is_there,
    print_table,
    require,
    run,
    side_by_side,
)

INPUTS = {
    "columns-14": "list 14 --format columns",
    "grids-14": "list 14",
    "grid-4000": "solve 4000 --format grid",
    "columns-15": "list 15 --format columns",
}
COMPARED = [
    *(f"count {n}" for n in range(16, 23)),
    "check --all columns-14",
    "check --all grids-14",
    "check grid-4000",
    "draw grids-14 -o refused.svg 2>&1 | cat",
]
SAMPLED_UNITS = {23: 12, 24: 16, 25: 8, 26: 12, 28: 4}

# The kernels' folder differs between releases, and a unit has no public name in the earlier ones.
_UNIT = """
import importlib.util, sys, time, regine
from regine.counting.methods.colours.units import ColoursPlan
from regine.counting.plan import Stop
home = "regine.counting.methods.colours"
home += ".cpu" if importlib.util.find_spec(home + ".cpu") else ""
bands = importlib.import_module(home + ".bands")
board = regine.Board(int(sys.argv[1]))
unit = ColoursPlan(board)[int(sys.argv[2])]
bands.prepare_kernels()
start = time.process_time()
print(bands.count_unit(board, unit, Stop()), time.process_time() - start)
"""


def installed_release() -> str:
    release = os.environ.get("REGINE_RELEASE", "")
    is_there(release, "needs REGINE_RELEASE, the path of an installed regine command")
    return release


def python_of(release: str) -> str:
    return quote(str(Path(release).with_name("python")))


def sampled_units() -> None:
    """Both count the same units of the large boards in turn. The times are CPU time."""
    if not (release := installed_release()):
        return
    pythons, rows = (python_of(release), PYTHON), []
    for n, size in SAMPLED_UNITS.items():
        runs: tuple[list[Run], list[Run]] = [], []
        for unit in spread_units(n, size)[1]:
            for python, own in zip(pythons, runs, strict=True):
                done = run(f"{python} -c {quote(_UNIT)} {n} {unit}")
                subtotal, seconds = done.output.split()
                own.append(Run(float(seconds), done.megabytes, subtotal))
            require(runs[0][-1].output == runs[1][-1].output, f"unit {unit} of n = {n}")
        old, new = (
            Run(sum(r.seconds for r in own), max(r.megabytes for r in own), "") for own in runs
        )
        rows.append((n, size, old, new, f"{old.seconds / new.seconds:.2f}x"))
    print_table(("n", "units", "the release", "this checkout", "speed"), rows)


def against_a_release() -> None:
    if not (release := installed_release()):
        return
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        there = f"cd {quote(folder)} &&"
        for name, line in INPUTS.items():
            run(f"{there} {REGINE} {line} -o {name}")
        for line in COMPARED:
            commands = [f"{there} {program} {line}" for program in (quote(release), REGINE)]
            old, new = side_by_side(commands, repeats=5 if line.startswith("count") else 1)
            require(old.output == new.output, line)
            rows.append((line, old, new, f"{old.seconds / new.seconds:.2f}x"))
        largest = "check --all columns-15"
        rows.append((largest, "", run(f"{there} {REGINE} {largest}"), ""))
    print_table(("regine", "the release", "this checkout", "speed"), rows)
