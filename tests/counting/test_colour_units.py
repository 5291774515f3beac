"""The colour split's units against a literal reading of docs/checkpoints.md.

Stored checkpoints depend on all of this. If a test here fails, the change needs a new plan name.
"""

from collections import Counter
from itertools import combinations, product
from zlib import crc32

import pytest

from regine import Board, solutions
from regine.counting.methods.colours.units import ColoursPlan
from regine.rules.open_squares import open_columns
from support import subtotals


def over(a, b):
    return 2 if a > b else int(a == b)


def black_lines(columns):
    """The rows and the columns of a solution's black queens."""
    rows = frozenset(row for row, column in enumerate(columns) if (row + column) % 2 == 0)
    return rows, frozenset(columns[row] for row in rows)


def half(lines, parity):
    return frozenset(line // 2 for line in lines if line % 2 == parity)


def whole(even, odd):
    return frozenset({2 * i for i in even} | {2 * i + 1 for i in odd})


def number(members):
    return sum(2**i for i in members)


def reverse(members, lines):
    return frozenset(lines - 1 - i for i in members)


def orbit(members, lines):
    sets = (members, reverse(members, lines))
    turned = {frozenset((i + by) % lines for i in one) for one in sets for by in range(lines)}
    return frozenset(turned | {frozenset(range(lines)) - one for one in turned})


def sizes(n):
    blacks = {k: 2 * k - n % 2 for k in range(n + 1)}
    return [k for k, b in blacks.items() if 0 <= b <= n and 2 * (b**3 + (n - b) ** 3) <= n**3 + n]


def outwards(lines, size):
    order = sorted(range(lines), key=lambda i: (abs(i - (lines - 1) / 2), i))
    return [frozenset(members) for members in combinations(order, size)]


def bands(sets):
    return [sets[first : first + 16] for first in range(0, len(sets), 16)]


def even_subtotals(n):
    m, found = n // 2, Counter(map(black_lines, solutions(n)))
    for k in (k for k in sizes(n) if 2 * k >= m):
        ascending = sorted(outwards(m, k), key=number)
        rings = list(dict.fromkeys(orbit(members, m) for members in ascending))
        rank = {members: place for place, ring in enumerate(rings) for members in ring}
        weights = Counter()
        for (rows, columns), times in found.items():
            if half(rows, 0) in rank:
                of_rows, of_columns = (
                    max(rank[half(s, p)] for p in (0, 1)) for s in (rows, columns)
                )
                weights[rows] += times * over(of_rows, of_columns)
        parts = 4 if 2 * k == m else 2
        for a in range(len(rings)):
            leader = next(members for members in ascending if rank[members] == a)
            for b in range(a + 1):
                odds = (members for members in ascending if rank[members] == b)
                orbits = list(dict.fromkeys(orbit(whole(leader, odd), n) for odd in odds))
                for part in range(parts):
                    own = orbits[len(orbits) * part // parts : len(orbits) * (part + 1) // parts]
                    yield sum(weights[rows] for one in own for rows in one)


def odd_subtotals(n):
    m, weights = n // 2 + 1, Counter()
    places = {members: i for k in range(m + 1) for i, members in enumerate(outwards(m, k))}
    for rows, columns in map(black_lines, solutions(n)):
        even, x = half(rows, 0), half(columns, 0)
        flips = over(places[reverse(even, m)], places[even])
        weights[rows] += flips * over(places[even], min(places[x], places[reverse(x, m)]))
    for k in sizes(n):
        evens = [even for even in outwards(m, k) if places[even] <= places[reverse(even, m)]]
        for block in product(bands(evens), bands(outwards(m - 1, k - 1))):
            yield sum(weights[whole(*halves)] for halves in product(*block))


def constrained_subtotals(board):
    n, masks = board.n, open_columns(board)
    found = Counter(black_lines(columns)[0] for columns in solutions(board))
    colours = [{(row + c) % 2 for c in range(n) if masks[row] >> c & 1} for row in range(n)]

    def allowed(parity, size):
        rows = colours[parity::2]
        sets = outwards(len(rows), size)
        return [s for s in sets if all(int(i not in s) in row for i, row in enumerate(rows))]

    for k in sizes(n):
        for block in product(bands(allowed(0, k)), bands(allowed(1, k - n % 2))):
            yield sum(found[whole(*halves)] for halves in product(*block))


@pytest.mark.slow
@pytest.mark.parametrize("n", [6, 8, 9, 10, 12, 13])
def test_plain_subtotals_follow_the_definition(n):
    assert subtotals("colours-1", Board(n)) == list(
        odd_subtotals(n) if n % 2 else even_subtotals(n)
    )


@pytest.mark.parametrize(
    "board",
    [
        Board(13, [(1, 4)], [(7, 7)]),
        Board(14, [(6, 6)], [(3, column) for column in range(1, 14, 2)]),
    ],
)
def test_constrained_subtotals_follow_the_definition(board):
    assert subtotals("colours-1", board) == list(constrained_subtotals(board))


def test_the_units_of_large_sizes_stay_as_they_are():
    plans = [ColoursPlan(Board(n)) for n in range(20, 33)]
    plans += [ColoursPlan(Board(n, [(3, 5)])) for n in (24, 26, 27)]
    lengths = [len(plan) for plan in plans]
    assert lengths[:8] == [708, 758, 1232, 2737, 10056, 41309, 138164, 630612]
    assert lengths[8:] == [552580, 2434205, 1561350, 9415730, 6068864, 5384, 81578, 603638]
    units = [tuple(plan[len(plan) * i // 50]) for plan in plans for i in range(50)]
    assert crc32(repr(units).encode()) == 1618575087
