"""The join's units against a literal reading of their definition in docs/checkpoints.md.

Stored checkpoints depend on all of this. If a test here fails, the change needs a new plan name.
"""

from collections import Counter
from zlib import crc32

import pytest

from regine import Board
from regine.counting.methods.join.units import JoinPlan
from regine.rules.backtracking import plain_solutions
from support import subtotals


def mask(lines):
    return sum(1 << line for line in lines)


def rank(family, lines, half):
    return {"any": 0, "off-centre": lines, "balanced": min(lines, 2**half - 1 - lines)}[family]


def classify(columns, is_plain):
    """A solution's family, its sets N and S, and its weight."""
    n, half = len(columns), len(columns) // 2
    rows = [columns.index(column) for column in range(n)]
    if not is_plain:
        family, north_rows, west_columns = "any", n - half, n - half
    elif n % 2 and columns[half] != half:
        family, north_rows, west_columns = "off-centre", half, half + 1
    else:
        family, north_rows, west_columns = "balanced", half, half
    north = mask(i for i in range(north_rows) if columns[i] < west_columns)
    south = mask(i for i in range(half) if columns[n - 1 - i] < west_columns)
    west = mask(i for i in range(half) if rows[i] < half)
    east = mask(i for i in range(half) if rows[n - 1 - i] < half)
    by_rows = [rank(family, lines, half) for lines in (north, south)]
    by_columns = sorted((rank(family, lines, half) for lines in (west, east)), reverse=True)
    weight = 1
    if family == "off-centre":
        is_kept = half - columns[half] > abs(half - rows[half])
        weight = 2 * is_kept * 2 * outranks(*by_rows)
    if family == "balanced":
        weight = 2 * (north < 2 ** (half - 1)) * outranks(*by_rows) * outranks(by_rows, by_columns)
    return (family, north, south), weight


def outranks(first, second):
    return (first > second) + (first >= second)


def units(n, is_plain, side):
    """For each unit, its (family, N, S) triples."""
    half = n // 2
    for family in ["any"] if not is_plain else ["off-centre", "balanced"][1 - n % 2 :]:
        north_rows = n - half if family == "any" else half

        def ordered(lines, size, family=family):
            sets = [x for x in range(2**lines) if x.bit_count() == size]
            return sorted(sets, key=lambda x: (rank(family, x, half), x))

        for k in range(north_rows + 1):
            norths = [
                x for x in ordered(north_rows, k) if family != "balanced" or x < 2 ** (half - 1)
            ]
            for band in bands(norths, side):
                highest = rank(family, band[-1], half)
                souths = [
                    x for x in ordered(half, north_rows - k) if rank(family, x, half) <= highest
                ]
                for south_band in bands(souths, side):
                    yield [(family, north, south) for north in band for south in south_band]


def bands(sets, side):
    return [sets[first : first + side] for first in range(0, len(sets), side)]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("board", "side"),
    [
        (Board(8), 1),
        (Board(9), 1),
        (Board(10), 2),
        (Board(11), 4),
        (Board(12), 32),
        (Board(10, [(2, 3)]), 2),
        (Board(11, [], [(5, 5), (0, 1)]), 4),
    ],
)
def test_subtotals_follow_the_definition(monkeypatch, board, side):
    monkeypatch.setattr("regine.counting.methods.join.units._tile_side", lambda n: side)
    weights = Counter()
    for columns in plain_solutions(board):
        key, weight = classify(columns, board.is_plain)
        weights[key] += weight
    expected = [sum(weights[key] for key in unit) for unit in units(board.n, board.is_plain, side)]
    assert subtotals("join-1", board) == expected


@pytest.mark.slow
def test_the_units_of_large_sizes_stay_as_they_are():
    plans = [JoinPlan(Board(n)) for n in range(20, 33)]
    assert [len(join) for join in plans] == [
        79,
        206,
        839,
        2362,
        11091,
        128605,
        652487,
        7802498,
        10034104,
        30094120,
        38787572,
        116346332,
        150289699,
    ]
    tiles = [join[len(join) * i // 50][1:] for join in plans for i in range(50)]
    assert crc32(repr(tiles).encode()) == 1054516978


def test_completion_units_choose_squares_in_the_rows_with_fewest():
    board = Board(10, [(0, 4)], [(7, column) for column in range(3)])
    # Row 7 has 6 free squares. Rows 1 and 2 are the first of those with 7.
    choices = [
        (a, b, c)
        for a in (3, 5, 6, 7, 8, 9)
        for b in (0, 1, 2, 6, 7, 8, 9)
        for c in (0, 1, 3, 5, 7, 8, 9)
    ]
    found = Counter((columns[7], columns[1], columns[2]) for columns in plain_solutions(board))
    assert subtotals("completion-1", board) == [found[choice] for choice in choices]
