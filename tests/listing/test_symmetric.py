from random import Random

import pytest

import naive
import regine
from regine import Board
from regine.listing import symmetric
from support import assert_refused, outside_data, random_board

TURNS = {
    "half-turn": lambda row, column, last: (last - row, last - column),
    "quarter-turn": lambda row, column, last: (column, last - row),
}


def unchanged(found, symmetry):
    def turned(columns):
        return {TURNS[symmetry](*queen, len(columns) - 1) for queen in enumerate(columns)}

    return [tuple(columns) for columns in found if turned(columns) == set(enumerate(columns))]


@pytest.mark.parametrize("symmetry", TURNS)
@pytest.mark.parametrize("n", range(10))
def test_small_boards_agree_with_brute_force(n, symmetry):
    for board in Board(n), *(random_board(Random(seed), n) for seed in range(8)):
        expected = unchanged(naive.solutions(n, board.queens, board.blocked), symmetry)
        assert list(map(tuple, regine.solutions(board, symmetry=symmetry))) == expected
        assert regine.count(board, symmetry=symmetry) == len(expected)


@pytest.mark.slow
@pytest.mark.parametrize("symmetry", TURNS)
@pytest.mark.parametrize("n", [12, 13])
def test_the_kernel_agrees_with_a_filtered_listing(monkeypatch, n, symmetry):
    monkeypatch.setattr(symmetric, "BATCH_SIZE", 3)
    every, generator = unchanged(regine.solutions(n), symmetry), Random(n)
    given = [Board(n, [(row, generator.choice(every)[row])]) for row in range(n)]
    others = [random_board(generator, n) for _ in range(12)]
    for board in Board(n), Board(n, blocked=[(6, 6)]), *given, *others:
        fit = {*board.queens}.issubset, {*board.blocked}.isdisjoint
        expected = [one for one in every if all(test(enumerate(one)) for test in fit)]
        assert list(map(tuple, regine.solutions(board, symmetry=symmetry))) == expected
        assert regine.count(board, symmetry=symmetry) == len(expected)


@pytest.mark.parametrize(
    ("symmetry", "file", "largest"), [("half-turn", "b032522", 22), ("quarter-turn", "b033148", 32)]
)
def test_the_counts_are_the_published_ones(symmetry, file, largest):
    lines = outside_data(f"oeis/{file}.txt").read_text().splitlines()
    known = dict(map(int, line.split()) for line in lines if line[:1].isdigit())
    sizes = range(1, largest + 1)
    assert [regine.count(n, symmetry=symmetry) for n in sizes] == [known[n] for n in sizes]


def test_shards_of_a_symmetric_count_merge_and_resume(cli, tmp_path):
    count = "count", 12, "--blocked", "a1", "--symmetry", "half-turn", "--checkpoint"
    files = [tmp_path / "1.db", tmp_path / "2.db"]
    for number, file in enumerate(files, start=1):
        assert cli(*count, file, "--shard", f"{number}/2").returncode == 0
    assert "12 of 12" in cli("merge", *files, "-o", tmp_path / "all.db").stderr
    assert "80 with --symmetry half-turn" in cli("status", tmp_path / "all.db").stdout
    assert cli(*count, tmp_path / "all.db", "--audit", 3).stdout == "80\n"


@pytest.mark.parametrize("command", ["count", "list"])
def test_classes_of_symmetric_solutions_are_refused(cli, command):
    result = cli(command, 8, "--symmetry", "half-turn", "--unique")
    assert_refused(result, "--symmetry does not go with --unique")
