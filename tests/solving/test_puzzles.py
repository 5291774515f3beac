from itertools import combinations, islice

import pytest

import naive
from regine import SizeError, puzzles, read
from support import assert_refused, run


def is_puzzle(n, queens):
    return naive.count_completions(n, queens) == 1 and all(
        naive.count_completions(n, fewer) > 1
        for fewer in (combinations(queens, len(queens) - 1) if queens else ())
    )


@pytest.mark.slow
@pytest.mark.parametrize(("n", "how_many"), [(7, 20), (8, 30), (9, 10), (12, 4), (20, 1)])
def test_one_solution_and_every_given_is_needed(n, how_many):
    made = list(islice(puzzles(n, seed=n), how_many))
    assert len(set(made)) == how_many
    for puzzle in made:
        assert (puzzle.n, puzzle.blocked, naive.attacking_pairs(puzzle.queens)) == (n, (), 0)
        assert is_puzzle(n, puzzle.queens)


@pytest.mark.parametrize("n", range(7))
def test_a_small_size_gives_all_its_puzzles_and_ends(n):
    parts = {
        queens
        for columns in naive.all_solutions(n)
        for size in range(n + 1)
        for queens in combinations(enumerate(columns), size)
    }
    made = [puzzle.queens for puzzle in puzzles(n, seed=1)]
    assert sorted(made) == sorted(queens for queens in parts if is_puzzle(n, queens))


def test_the_seed_decides():
    first, again, other, *unseeded = (next(puzzles(20, seed=s)) for s in (1, 1, -1, None, None))
    assert first == again
    assert len({first, other, *unseeded}) == 4


def test_another_process_makes_the_same():
    result = run("regine", "puzzle", 5, "--limit", 40, "--seed", 3)
    assert read(result.stdout) == list(islice(puzzles(5, seed=3), 40))


@pytest.mark.parametrize("n", [1, 4, 8, 64])
def test_the_command_writes_one_that_reads_back(cli, tmp_path, n):
    assert cli("puzzle", n, "--seed", 2, "-o", tmp_path / "p.txt").returncode == 0
    assert read((tmp_path / "p.txt").read_text()) == [next(puzzles(n, seed=2))]
    assert cli("count", tmp_path / "p.txt").stdout == "1\n"


def test_too_few_puzzles_is_said(cli):
    none, few = cli("puzzle", 3), cli("puzzle", 4, "--limit", 9)
    assert (none.returncode, none.stdout) == (1, "")
    assert "no puzzle" in none.stderr
    assert (few.returncode, len(read(few.stdout))) == (1, 8)
    assert "--limit 8" in few.stderr
    assert cli("puzzle", 4, "--limit", 8).returncode == 0


def test_refusals(cli):
    assert_refused(cli("puzzle", 65), "the largest for making puzzles is 64")
    assert_refused(cli("puzzle", -1), "negative")
    assert_refused(cli("puzzle", "eight"), "eight")
    with pytest.raises(SizeError):
        puzzles(65)
    with pytest.raises(TypeError):
        puzzles(8, seed="1")
