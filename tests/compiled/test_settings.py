"""The kernels' own tests again, compiled for the generic CPU and with bounds checks."""

import os
import subprocess
import sys

import pytest

from support import ROOT

pytestmark = pytest.mark.slow

OPERATIONS = ["tests/compiled/test_operations.py", "tests/compiled/test_strips.py"]
TESTS = [
    *OPERATIONS,
    "tests/counting/test_colours.py::test_either_tally_gives_the_plain_tables",
    "tests/counting/test_colours.py::test_heavily_blocked_boards_agree_with_the_search",
    "tests/listing/test_solutions.py::test_constrained_listings_equal_the_reference[as it comes]",
    "tests/listing/test_solutions.py::test_constrained_listings_equal_the_reference[many windows]",
    "tests/listing/test_solutions.py::test_larger_boards_equal_plain_backtracking",
    "tests/listing/test_solutions.py::test_buffers_grow_to_fit",
    *(
        f"tests/cli/test_list.py::test_compiled_text_equals_plain_text[arguments{i}-grid]"
        for i in (1, 4, 5)
    ),
]
BOUNDS_CHECKS = {"NUMBA_BOUNDSCHECK": "1", "NUMBA_OPT": "1"}  # Less optimising compiles sooner.

# At n = 16 the join's lists are long enough to be split. `solve` checks its own answers.
OTHER_KERNELS = """
import regine
from regine.compiled.jit import kernels_in
print(regine.count(16, unique=True, method="join"), regine.count(12, method="search"))
for n in 30, 300, 3000:
    queens = list(enumerate(regine.solve(n, seed=n)))
    for given in queens[: n // 2], queens[20:]:
        assert regine.solve(regine.Board(n, given, [(0, (queens[0][1] + 1) % n)]))
print(regine.count(15, method="colours"), regine.count(16, method="colours"))
print(sum(map(len, regine.batches(14, unique=True))))
print(any(kernel.stats.cache_misses for kernel in kernels_in("regine")))
"""


def python(*arguments, **environment):
    command, environment = [sys.executable, *arguments], os.environ | environment
    return subprocess.run(command, env=environment, cwd=ROOT, capture_output=True, text=True)


@pytest.mark.timeout(600)
def test_results_hold_in_the_process_that_compiles_and_in_the_next(tmp_path):
    setting = BOUNDS_CHECKS | {"NUMBA_CPU_NAME": "generic", "NUMBA_CACHE_DIR": str(tmp_path)}
    for has_compiled in True, False:
        result = python("-c", OTHER_KERNELS, **setting)
        assert result.stdout == f"1846955 14200\n2279184 14772512\n45752\n{has_compiled}\n", (
            result.stderr
        )
    result = python("-m", "pytest", "-p", "no:cacheprovider", *TESTS, **setting)
    assert result.returncode == 0, result.stdout


def test_this_cpus_own_instructions_stay_in_bounds():
    result = python("-m", "pytest", "-p", "no:cacheprovider", *OPERATIONS, **BOUNDS_CHECKS)
    assert result.returncode == 0, result.stdout


def test_bounds_checks_cover_vector_loads():
    code = """
import numba, numpy
from regine.compiled.lanes import load, sum_lanes
total = numba.njit(lambda words, start: sum_lanes(load(words, start)))
print(total(numpy.arange(9), 1))
total(numpy.arange(9), 2)
"""
    result = python("-c", code, NUMBA_BOUNDSCHECK="1")
    assert result.stdout == "36\n"
    assert "IndexError" in result.stderr
