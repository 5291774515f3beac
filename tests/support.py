"""Ways to run the programs, and to find the optional outside data."""

import os
import subprocess
import sys
import sysconfig
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import pytest

from regine import Board
from regine.counting.jobs import job_of
from regine.counting.plan import Stop

ROOT = Path(__file__).parents[1]
SCRIPTS = Path(sysconfig.get_path("scripts"))
ON_WINDOWS = sys.platform == "win32"


def windows_lacks(what):
    """Marks a test that needs something which Windows, or Wine, does not have."""
    return pytest.mark.skipif(ON_WINDOWS, reason=f"Windows lacks {what}")


needs_signals = windows_lacks("signals that another process can send and this one can catch")
needs_terminal = windows_lacks("pseudo-terminals")
needs_process_pool = windows_lacks("the empty messages that wake a pool of processes, under Wine")
needs_links = windows_lacks("symbolic links, under Wine")


def command(program, *arguments):
    return [sys.executable if program == "python" else str(SCRIPTS / program), *map(str, arguments)]


def run(program, *arguments, env=None, largest_file=None, **options):
    """Run an installed program to its end, as a user would, and capture its text."""
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True} | options
    if largest_file is not None:  # Stands in for a disk that fills up.
        resource = pytest.importorskip("resource", reason="Windows lacks a limit on a file's size")
        limit = (largest_file, largest_file)
        options["preexec_fn"] = partial(resource.setrlimit, resource.RLIMIT_FSIZE, limit)
    environment = os.environ | (env or {})
    return subprocess.run(command(program, *arguments), env=environment, timeout=240, **options)


@contextmanager
def started(program, *arguments, **options):
    """A running program that never outlives the test."""
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True} | options
    with subprocess.Popen(command(program, *arguments), **options) as process:
        try:
            yield process
        finally:
            process.kill()


def shell(script, folder):
    """Run a line of bash, with the installed programs on its path."""
    if ON_WINDOWS:
        pytest.skip("Windows lacks bash")
    environment = os.environ | {"PATH": f"{SCRIPTS}{os.pathsep}{os.environ['PATH']}"}
    options = {"cwd": folder, "env": environment, "capture_output": True, "text": True}
    return subprocess.run(["bash", "-o", "pipefail", "-c", script], timeout=240, **options)


def run_patched(patch, *arguments, **options):
    """Run `regine` in a process of its own, after the Python statements in `patch`."""
    program = f"{patch}\nimport regine.cli; regine.cli.main()"
    return run("python", "-c", program, *arguments, **options)


def assert_refused(result, cause):
    """Bad input gets exit status 2 and one line that names the cause."""
    assert result.returncode == 2, result.stderr
    assert not result.stdout
    assert result.stderr.count("\n") == 1, result.stderr
    assert cause in result.stderr


def outside_data(name):
    """A path in the folder that $REGINE_DATA names. Skips the test without it."""
    path = Path(os.environ.get("REGINE_DATA", ""), name)
    if "REGINE_DATA" not in os.environ or not path.exists():
        pytest.skip(f"needs $REGINE_DATA/{name}, from oeis.org or csplib.org (problem 080)")
    return path


def random_board(generator, n):
    """A board with a few queens, which may attack each other, and some blocked squares."""
    squares = [(row, column) for row in range(n) for column in range(n)]
    queens = generator.sample(squares, min(n, generator.choice([0, 0, 1, 1, 2, 3])))
    return Board(n, queens, generator.sample(squares, generator.randint(0, n * n // 8)))


def subtotals(plan, board, device="cpu"):
    """The subtotal of each unit of the plan that has this name."""
    job = job_of(plan, board, device)
    return [job.work(unit, Stop()) for unit in range(job.units)]
