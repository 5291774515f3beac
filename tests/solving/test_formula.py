import numpy as np
import pytest

import naive
from regine.solving import solve
from regine.solving.formula import MANY_ROWS, runs


def is_solution(columns):
    n = len(columns)
    sums = {row + column for row, column in enumerate(columns)}
    differences = {row - column for row, column in enumerate(columns)}
    return sorted(columns) == list(range(n)) and len(sums) == len(differences) == n


@pytest.mark.slow
def test_every_size_up_to_2000():
    assert [n for n in range(4, 2001) if len(solve(n)) != n or not is_solution(solve(n))] == []


@pytest.mark.parametrize("n", [0, 1, 4, 8, 9, 14, 15, 20, 21])
def test_the_usual_slips(n):
    assert len(solve(n)) == n
    assert naive.is_solution(solve(n))


@pytest.mark.parametrize("n", [2, 3])
def test_sizes_without_a_solution(n):
    assert solve(n) is None


@pytest.mark.parametrize("n", range(MANY_ROWS, MANY_ROWS + 6))
def test_the_packed_form_holds_the_same_runs(n):
    solution = solve(n)
    assert list(solution) == [column for run in runs(n) for column in run]
    assert is_solution(solution)
    assert np.asarray(solution).nbytes == 4 * n
