"""The kernels under other compiler settings, and their cache. Each process compiles afresh."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import regine

# At n = 16 the lists are long enough to be split.
KERNELS = """
import io, logging, regine, zlib
from regine.listing import write_solutions
logging.basicConfig(level=logging.INFO)
text = io.BytesIO()
write_solutions(regine.Board(14), text, unique=True, form="grid", base=0, limit=None, threads=2)
print(regine.count(15), regine.count(16, unique=True), zlib.crc32(text.getvalue()))
"""
ROTATIONS = """
import logging
from regine.counting.plan import Stop
from regine.counting.methods.rotation_search import count_unchanged
logging.basicConfig(level=logging.INFO)
print(sum(count_unchanged(12, 2, column, Stop()) for column in range(12)))
"""


def python(code, **environment):
    return subprocess.run(
        [sys.executable, "-c", code], env=os.environ | environment, capture_output=True, text=True
    )


@pytest.mark.parametrize("setting", [{"NUMBA_CPU_NAME": "generic"}, {"NUMBA_BOUNDSCHECK": "1"}])
def test_results_hold_in_the_process_that_compiles_and_in_the_next(tmp_path, setting):
    expected = python(KERNELS).stdout
    assert expected.startswith("2279184 1846955 ")
    first, second = (python(KERNELS, NUMBA_CACHE_DIR=str(tmp_path), **setting) for _ in range(2))
    assert first.stdout == second.stdout == expected, first.stderr
    assert first.stderr.count("compiling") == 1
    assert second.stderr == ""


def test_bounds_checks_cover_vector_loads():
    code = """
import numba, numpy
from regine.compiled.lanes import load, sum_lanes
total = numba.njit(lambda words, start: sum_lanes(load(words, start)))
print(total(numpy.arange(9), 1))
total(numpy.arange(9), 2)
"""
    result = python(code, NUMBA_BOUNDSCHECK="1")
    assert result.stdout == "36\n"
    assert "IndexError" in result.stderr


@pytest.fixture
def copied_package(tmp_path):
    source = Path(regine.__file__).parent
    return shutil.copytree(
        source, tmp_path / "regine", ignore=shutil.ignore_patterns("__pycache__")
    )


def test_an_edit_to_an_imported_file_outdates_the_cache(copied_package):
    def run():
        return python(ROTATIONS, PYTHONPATH=str(copied_package.parent))

    assert run().stdout == "80\n"
    assert "compiling" not in run().stderr
    with (copied_package / "compiled" / "bits.py").open("a") as file:
        file.write("# edited\n")
    assert "compiling" in run().stderr


def test_no_writable_cache_folder(copied_package):
    # A file where each folder should be stops even the superuser.
    for folder in [copied_package, *copied_package.glob("**/")]:
        (folder / "__pycache__").touch()
    nowhere = str(copied_package / "__pycache__" / "cache")
    folders = dict.fromkeys(["HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"], nowhere)
    for _ in range(2):
        result = python(ROTATIONS, PYTHONPATH=str(copied_package.parent), **folders)
        assert result.stdout == "80\n"
        assert "compiling" in result.stderr
