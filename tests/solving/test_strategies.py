"""Each strategy on its own, where another cannot cover for it."""

import random
from itertools import islice, permutations, product

import numpy as np
import pytest

import naive
from regine import Board
from regine.solving import scarce
from regine.solving.cover import Cover
from regine.solving.exhaustive import _restarts, search_exhaustively
from regine.solving.local import search_locally
from regine.solving.matching import refute_by_matching
from regine.solving.relaxation import Prices
from regine.solving.remainder import Remainder
from regine.solving.strategies import Status, in_turns


def random_boards(seed, count):
    """Sound boards of both verdicts, with their solutions."""
    rng = random.Random(seed)
    for _ in range(count):
        n = rng.randint(4, 9)
        queen, *others = rng.sample(list(product(range(n), repeat=2)), rng.randint(1, n * n // 2))
        board = Board(n, [queen] * rng.randint(0, 1), others)
        yield Remainder.of(board), naive.solutions(n, board.queens, board.blocked)


def decision(strategy, turns=1000):
    reports = (report for report in islice(strategy, turns) if report is not Status.UNDECIDED)
    report = next(reports, Status.UNDECIDED)
    return report if isinstance(report, Status) else tuple(report)


def test_local_search_finds_a_solution_if_there_is_one():
    for remainder, solutions in random_boards(1, 150):
        strategy = search_locally(remainder, random.Random(0))
        assert decision(strategy, 200 if solutions else 1) in (solutions or [Status.UNDECIDED])


def test_restarts_decide_on_their_own():
    for remainder, solutions in random_boards(2, 100):
        cover = Cover.of_whole(remainder)
        found = decision(_restarts(cover, Prices(cover), np.random.default_rng(0)))
        if found is not Status.IMPOSSIBLE:
            found = tuple(remainder.completed_with(*np.divmod(found, remainder.n)))
        assert found in (solutions or [Status.IMPOSSIBLE])


def test_matching_refutes_the_boards_that_rooks_cannot_fill():
    rng, verdicts = random.Random(6), set()
    squares = list(product(range(6), repeat=2))
    for _ in range(300):
        # The search itself sees a line without squares, so every line gets one.
        open_squares = {(rng.randrange(6), line) for line in range(6)}
        open_squares |= {(line, rng.randrange(6)) for line in range(6)}
        remainder = Remainder.of(Board(6, blocked=set(squares) - open_squares))
        fits = any(open_squares.issuperset(enumerate(rooks)) for rooks in permutations(range(6)))
        verdict = decision(refute_by_matching(Cover.of_whole(remainder)))
        assert verdict == (Status.UNDECIDED if fits else Status.IMPOSSIBLE)
        verdicts.add(verdict)
    assert len(verdicts) == 2


@pytest.mark.parametrize("share", [1, 0.6])
def test_prices_refute_only_impossible_boards(share):
    refuted = 0
    for remainder, solutions in random_boards(3, 200):
        rows, columns = remainder.free_rows(), remainder.free_columns()
        lines = np.concatenate([rows, columns + remainder.n])
        wanted = np.random.default_rng(0).permutation(lines)[: int(share * len(lines))]
        prices = Prices(Cover.of(remainder.open_squares(rows, columns), wanted, remainder.n))
        if any(prices.refute(5) for _ in range(4)):
            assert not solutions
            refuted += 1
    assert refuted > 5


@pytest.mark.slow
@pytest.mark.parametrize(("longest", "table"), [(2, 10**6), (4, 10**6), (9, 100), (9, 10**6)])
def test_searching_only_the_scarce_lines_is_sound(monkeypatch, longest, table):
    monkeypatch.setattr(scarce, "ALWAYS_WHOLE", 0)
    monkeypatch.setattr(scarce, "SQUARES_PER_TURN", 20)
    monkeypatch.setattr(scarce, "LONGEST_LINE", longest)
    monkeypatch.setattr(scarce, "LARGEST_TABLE", table)
    verdicts = []
    for remainder, solutions in random_boards(4, 200):
        verdicts.append(decision(search_exhaustively(remainder, random.Random(0))))
        assert verdicts[-1] in [*(solutions or [Status.IMPOSSIBLE]), Status.UNDECIDED]
    assert Status.IMPOSSIBLE in verdicts
    assert (Status.UNDECIDED in verdicts) == (longest < 9 or table < 10**6)


def test_the_check_of_an_answer_matches_the_reference():
    rng = random.Random(5)
    for remainder, solutions in random_boards(5, 100):
        n = remainder.n
        candidates = [*naive.all_solutions(n)[:40], rng.sample(range(n), n), [n] * n, [-1] * n, [0]]
        for columns in candidates:
            assert remainder.is_solved_by(columns) == (tuple(columns) in solutions)


def test_turns_go_round_until_all_have_ended():
    assert "".join(in_turns(iter("aaa"), iter("b"), iter("cc"))) == "abcaca"
