from collections import Counter
from itertools import combinations
from random import Random

import pytest

import naive
import regine
from regine import Board, ranking
from support import assert_refused, random_board

BOARDS = [*map(Board, range(9)), *(random_board(Random(i), 5 + i % 5) for i in range(20))]


@pytest.fixture(params=[1, 3, ranking.LISTED_PER_PICK])
def any_mix_of_counting_and_listing(request, monkeypatch):
    monkeypatch.setattr(ranking, "LISTED_PER_PICK", request.param)


@pytest.mark.usefixtures("any_mix_of_counting_and_listing")
@pytest.mark.parametrize("board", BOARDS)
def test_nth_and_sample_agree_with_brute_force(board):
    expected = naive.solutions(board.n, board.queens, board.blocked)
    total = len(expected)
    for index in Random(1).sample(range(total), min(total, 6)):
        assert tuple(regine.nth(board, index)) == expected[index]
    for index in -1, total, total + 50:
        with pytest.raises(IndexError):
            regine.nth(board, index)
    for k in {0, min(total, 1), min(total, 5), total}:
        indices = sorted(Random(hex(7)).sample(range(total), k))
        assert list(map(tuple, regine.sample(board, k, seed=7))) == [expected[i] for i in indices]
    with pytest.raises(ValueError, match=f"the puzzle has {total} solution"):
        regine.sample(board, total + 1)


@pytest.mark.slow
@pytest.mark.parametrize("board", [Board(6), Board(6, blocked=[(0, 0)])])
def test_every_set_is_equally_likely(board):
    seen = Counter(tuple(map(tuple, regine.sample(board, 2, seed=seed))) for seed in range(600))
    pairs = list(combinations(naive.solutions(6), 2))
    assert set(seen) == set(pairs)
    chi_squared = sum((seen[pair] - 100) ** 2 / 100 for pair in pairs)
    assert chi_squared < 20.5  # The 99.9th percentile for five degrees of freedom.


def test_larger_boards_agree_with_the_listing_on_any_number_of_threads(monkeypatch):
    monkeypatch.setattr(ranking, "LISTED_PER_PICK", 500)
    listed = list(regine.solutions(12))
    assert regine.nth(12, 9_999) == listed[9_999]
    expected = [listed[i] for i in sorted(Random(hex(3)).sample(range(14_200), 3))]
    assert all(regine.sample(12, 3, seed=3, threads=threads) == expected for threads in (1, 3))


@pytest.mark.parametrize("form", ["grid", "csv"])
def test_pieces_of_a_listing_join_up(cli, form):
    pieces = [cli("list", 8, "--format", form, "--skip", k, "--limit", 40) for k in (0, 40, 80)]
    first, *later = (piece.stdout for piece in pieces)
    later = [text.split("\n", 1)[1] if form == "csv" else text for text in later]
    assert first + "".join(later) == cli("list", 8, "--format", form).stdout


def test_the_command_prints_the_same_sample(cli):
    lines = cli("list", 8, "--sample", 3, "--seed", 5, "--format", "json").stdout.splitlines()
    assert lines == [str(list(solution)) for solution in regine.sample(8, 3, seed=5)]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("8 --sample 2 --skip 0", "--sample does not go with --skip"),
        ("8 --sample 2 --unique", "--sample does not go with --unique"),
        ("8 --skip 2 --symmetry half-turn", "--skip does not go with --symmetry"),
        ("8 --seed 0", "--seed needs --sample"),
        ("8 --skip 92 --format csv", "the puzzle has 92 solutions"),
        ("8 --sample 93 --format csv", "the puzzle has 92 solutions"),
        ("40 --sample 1", "the largest for counting is 32"),
        ("33 --symmetry half-turn --format csv", "is 32"),
    ],
)
def test_refusals(cli, line, cause):
    assert_refused(cli("list", *line.split()), cause)
