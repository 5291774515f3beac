import random
from itertools import islice

import numpy as np
import pytest

import naive
import regine
from regine import Board, listing
from regine.listing import estimates, walk, window
from regine.listing.parts import Part
from regine.rules.backtracking import plain_solutions
from regine.rules.open_squares import open_columns
from support import outside_data, random_board

# Settings that send even small boards down each path.
ENGINES = {
    "plain": {},
    "as it comes": {},
    "one window": {"POOREST_WINDOW": -1},
    "many windows": {"POOREST_WINDOW": 0, "RICHEST_WINDOW": 8},
    "searches": {"POOREST_WINDOW": 10**9},
    "searches that overflow": {"POOREST_WINDOW": 10**9, "SURPLUS": 1, "LARGEST_SEARCH_SIZE": 3},
    "searches by all threads": {"POOREST_WINDOW": 10**9},
}


@pytest.fixture(params=ENGINES)
def engine(request, monkeypatch):
    if request.param != "plain":
        monkeypatch.setattr(listing, "LARGEST_PLAIN", 0)
    if request.param == "searches by all threads":
        monkeypatch.setattr(walk, "ATTEMPT_SLICES", -1)
        monkeypatch.setattr(walk, "FEWEST_SHARES", 1)
    for name, value in ENGINES[request.param].items():
        monkeypatch.setattr(estimates, name, value)


@pytest.mark.parametrize("n", range(10))
def test_listings_equal_the_reference(engine, n):
    assert list(regine.solutions(n)) == naive.solutions(n)
    assert list(regine.solutions(n, unique=True)) == naive.unique_solutions(n)


@pytest.mark.slow
def test_constrained_listings_equal_the_reference(engine):
    generator = random.Random(1)
    found = 0
    for threads in [1, 2, 5] * 20:
        board = random_board(generator, generator.randint(1, 10))
        expected = naive.solutions(board.n, board.queens, board.blocked)
        assert list(regine.solutions(board, threads=threads)) == expected, board
        found += len(expected)
    assert found > 300


@pytest.mark.slow
@pytest.mark.parametrize("n", [14, 16, 19, 24, 31, 33, 47, 64])
def test_larger_boards_equal_plain_backtracking(n):
    """Queens anywhere spread a window over the board, so tags miss some of its diagonals."""
    generator = random.Random(n)
    for threads in 1, 2, 5:
        queens = list(enumerate(regine.solve(n, seed=generator.getrandbits(32))))
        others = [(row, column) for row, own in queens for column in range(n) if column != own]
        given = generator.sample(queens, n - 11 - n // 14)
        board = Board(n, given, generator.sample(others, n * n // 16))
        expected = list(plain_solutions(board))
        assert list(regine.solutions(board, threads=threads)) == expected
        part = Part.of(open_columns(board))
        if found := window.Window.of(part):
            assert list(map(tuple, found.solutions().tolist())) == expected


@pytest.mark.slow
def test_a_window_of_sixteen_rows_uses_the_sign_of_its_keys():
    squares = [(row, column) for row in range(16) for column in range(16)]
    board = Board(16, [], random.Random(3).sample(squares, 120))
    found = window.Window.of(Part.of(open_columns(board))).solutions()
    assert list(map(tuple, found.tolist())) == list(plain_solutions(board))
    assert found[0, 0] < 8 <= found[-1, 0]


@pytest.mark.slow
@pytest.mark.parametrize("width", [2, 10])
def test_buffers_grow_to_fit(monkeypatch, width):
    """In narrow rows, most sets of columns have no placement."""
    monkeypatch.setattr(window, "FIRST_ROOM", 32)
    monkeypatch.setattr(window, "_scratch", window._Scratch())
    board = Board(10, [], [(0, column) for column in range(10 - width)])
    found = window.Window.of(Part.of(open_columns(board))).solutions()
    assert list(map(tuple, found.tolist())) == naive.solutions(10, [], board.blocked)


def test_first_solutions_equal_a141843():
    for line in outside_data("oeis/A141843_rows.txt").read_text().splitlines()[1:]:
        n, *columns = map(int, line.split())
        first = next(regine.solutions(n), [-1] * n)
        assert [column + 1 for column in first] == columns


def test_a_large_listing_is_lazy():
    assert list(islice(regine.solutions(20), 30)) == list(islice(plain_solutions(Board(20)), 30))


def test_all_64_columns_are_usable():
    columns = [*range(1, 64, 2), *range(0, 64, 2)]
    board = Board(64, random.Random(2).sample(list(enumerate(columns)), 48))
    found = list(regine.solutions(board))
    assert tuple(columns) in found
    assert found == list(plain_solutions(board))


def test_the_first_solution_of_eight_is_not_transposed(engine):
    assert next(regine.solutions(8)) == (0, 4, 7, 5, 2, 6, 1, 3)


@pytest.mark.slow
def test_batches_hold_the_same_solutions_and_share_no_storage():
    batches = list(regine.batches(np.int64(14)))
    assert len(batches) > 1
    assert all(batch.dtype == np.int8 and batch.shape[1] == 14 and len(batch) for batch in batches)
    assert not any(np.shares_memory(a, b) for i, a in enumerate(batches) for b in batches[:i])
    rows = np.concatenate(batches).tolist()
    assert len(set(map(tuple, rows))) == 365_596
    assert rows == sorted(rows)
    assert all(naive.is_solution(row) for row in rows[::499])


@pytest.mark.parametrize(("n", "shapes"), [(0, [(1, 0)]), (3, []), (6, [(4, 6)])])
def test_batches_of_small_sizes(n, shapes):
    assert [batch.shape for batch in regine.batches(n)] == shapes


def test_eight_has_eleven_classes_of_eight_and_one_of_four():
    classes = list(regine.solutions(8, unique=True))
    assert sorted(len(solution.orbit()) for solution in classes) == [4] + [8] * 11
    assert all(image.canonical() == least for least in classes for image in least.orbit())


@pytest.mark.parametrize("function", [regine.solutions, regine.batches, regine.count])
def test_bad_puzzles_are_refused_at_the_call(function):
    for size in (-1, 65):
        with pytest.raises(regine.SizeError):
            function(size)
    for size in (8.0, "8", None, True):
        with pytest.raises(TypeError, match="integer"):
            function(size)
    with pytest.raises(regine.InputError, match="threads"):
        function(8, threads=0)
    with pytest.raises(regine.BoardError, match="symmetry"):
        function(Board(8, [(0, 0)]), unique=True)
