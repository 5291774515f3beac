import copy
import pickle

import numpy as np
import pytest

import naive
from regine import BoardError, Solution
from regine.solving import solve


@pytest.fixture(params=[(8, None), (50, 1), (100_000, None)], ids=["tuple", "searched", "packed"])
def solution(request):
    n, seed = request.param
    return solve(n, seed=seed)


def test_it_acts_as_the_tuple_of_its_columns(solution):
    columns = tuple(solution)
    assert solution == columns == solution
    assert hash(solution) == hash(columns)
    assert solution != columns[:-1]
    assert solution != list(columns)
    assert columns[:-1] < solution < (*columns[:-1], len(columns))
    assert not solution < columns
    assert (solution[-1], solution[5:1:-2]) == (columns[-1], columns[5:1:-2])
    assert type(solution[0]) is int


def test_copies_are_equal(solution):
    for duplicate in pickle.loads(pickle.dumps(solution)), copy.deepcopy(solution):
        assert type(duplicate) is Solution
        assert duplicate == solution
        assert np.asarray(duplicate).tolist() == list(solution)


def test_it_cannot_be_changed(solution):
    before = tuple(solution)
    with pytest.raises(TypeError):
        solution[0] = 0
    np.array(solution)[:] = 0
    for either in solution, copy.copy(solution):
        view = np.asarray(either)
        if view.flags.writeable:
            view[:] = 0
        assert either == before


def test_numpy_can_choose_the_type(solution):
    assert np.asarray(solution, np.int64).dtype == np.int64
    assert np.asarray(solution).dtype == np.int32


def test_text():
    assert repr(solve(4)) == "Solution([1, 3, 0, 2])"
    assert str(solve(4)) == ". Q . .\n. . . Q\nQ . . .\n. . Q ."
    assert str(solve(0)) == "Solution([])"
    assert str(solve(100)) == "<Solution of size 100: 1, 3, 5, ..., 94, 96, 98>"
    assert repr(solve(1_000_000)) == str(solve(1_000_000))


@pytest.mark.parametrize("columns", [[0, 1, 2, 3], [0, 1, 3, 5, 2, 4], [1, 3, 0, 99]])
def test_anything_else_is_refused(columns):
    with pytest.raises(BoardError):
        Solution(columns)


def test_orbits_match_the_reference():
    for columns in naive.all_solutions(6) + naive.all_solutions(7):
        assert list(Solution(columns).orbit()) == sorted(naive.orbit(columns))
        assert Solution(columns).canonical() == min(naive.orbit(columns))


def test_the_refusal_names_an_antidiagonal_properly():
    with pytest.raises(ValueError, match="share an antidiagonal"):
        Solution([1, 0])
