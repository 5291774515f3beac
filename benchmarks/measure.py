"""Time whole processes side by side, and print tables."""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from shlex import quote
from statistics import median
from typing import NamedTuple

BASELINES = Path(__file__).with_name("baselines")
PYTHON = quote(sys.executable)
REGINE = f"{PYTHON} -m regine"
LONG_SECONDS = 20  # A run that takes longer is not repeated.

# A child's peak memory starts from its parent's, so a small process has to start the command.
_LAUNCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1], shell=True, check=True)
print("", time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


class Run(NamedTuple):
    seconds: float
    megabytes: int  # The peak of the largest process.
    output: str

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes} MB"


def run(command: str) -> Run:
    """Run a shell command, which must succeed."""
    text = subprocess.check_output([sys.executable, "-c", _LAUNCHER, command], text=True)
    output, seconds, peak = text.rsplit(" ", 2)
    return Run(float(seconds), peak_megabytes(int(peak)), output)


def peak_megabytes(maxrss: int | None = None) -> int:
    """A peak of memory as the system reports it, by default this process's, in megabytes."""
    if maxrss is None:
        import resource  # Tests import this file on Windows too.

        maxrss = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return maxrss * (1 if sys.platform == "darwin" else 1024) // 10**6


def side_by_side(commands: Sequence[str], repeats: int = 3) -> list[Run]:
    """Run the commands in turn, several times. Give each one's median time and peak memory."""
    runs = [[run(command)] for command in commands]
    for _ in range(repeats - 1):
        for command, earlier in zip(commands, runs, strict=True):
            if earlier[0].seconds < LONG_SECONDS:
                earlier.append(run(command))
    return [
        Run(median(r.seconds for r in same), max(r.megabytes for r in same), same[0].output)
        for same in runs
    ]


def require(is_right: bool, problem: str) -> None:
    if not is_right:
        sys.exit(f"wrong result: {problem}")


def is_there(thing: object, need: str) -> bool:
    """Whether something optional was found. If not, print what is skipped for want of it."""
    if not thing:
        print(f"skipped: {need}\n", flush=True)
    return bool(thing)


def can_compile(name: str) -> bool:
    """Whether `compiled_baseline` can build this program. If not, a line says why."""
    return is_there(shutil.which("cc"), f"{name}.c needs a C compiler, `cc`")


@contextmanager
def compiled_baseline(name: str, *more_flags: str) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, name)
        flags = ["-O3", "-march=native", "-pthread", *more_flags]
        subprocess.run(["cc", *flags, BASELINES / f"{name}.c", "-o", program, "-lm"], check=True)
        yield program


def print_table(header: Sequence[object], rows: Sequence[Sequence[object]]) -> None:
    lines = [[str(cell) for cell in line] for line in (header, *rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for name, *cells in lines:
        print(name.ljust(widths[0]), *map(str.rjust, cells, widths[1:]), sep="  ")
    print(flush=True)
