import subprocess
import sys
import time

import pytest

import regine
from support import assert_refused, needs_signals, run, started

COMMANDS = ["list", "count", "solve", "check", "draw", "explore", "status", "merge"]


@pytest.mark.parametrize("name", ["list", "count", "solve"])
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "Missing argument"),
        (["-3"], "negative"),
        (["-12"], "negative"),
        (["4.5"], "whole number"),
        (["eight"], "whole number"),
        (["9" * 5000], "too large"),
    ],
)
def test_a_bad_size_is_refused(cli, name, arguments, cause):
    assert_refused(cli(name, *arguments), cause)


@pytest.mark.parametrize("arguments", [[], *([name] for name in COMMANDS)])
def test_help_has_examples(cli, arguments):
    result = cli(*arguments, "--help")
    assert result.returncode == 0
    assert "Example" in result.stdout


def test_version_also_through_python_m():
    result = subprocess.run([sys.executable, "-m", "regine", "--version"], capture_output=True)
    assert regine.__version__.encode() in result.stdout


@needs_signals
def test_repeated_signals_leave_one_line_and_no_draft(tmp_path):
    with started("regine", "list", 40, "-o", tmp_path / "boards.txt") as process:
        while not list(tmp_path.iterdir()):
            time.sleep(0.01)
        time.sleep(0.1)
        while process.poll() is None:
            process.terminate()
            time.sleep(0.0002)
        assert (process.returncode, process.stderr.read()) == (130, "regine: interrupted\n")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("name", ["list", "count"])
def test_small_sizes_load_no_heavy_library(name):
    imports = run("regine", name, 8, "--unique", env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "regine.listing" in imports
    assert not [library for library in ("numba", "numpy", "PIL", "rich") if library in imports]
