"""The colour split's kernels against plain Python, the search, and published figures."""

import random
from collections import Counter
from itertools import pairwise

import numpy as np
import pytest

import known
import naive
import regine
from benchmarks.partial_sums import chunk
from regine import Board
from regine.compiled.jit import kernel
from regine.counting.methods.colours import plain
from regine.counting.methods.colours.cpu import bands, sifting, tables
from regine.counting.methods.colours.cpu.dense import FULL_CELL, cell_order
from regine.counting.methods.colours.cpu.lists import diagonals
from regine.counting.methods.colours.cpu.planes import Planes, planes_for
from regine.counting.methods.colours.cpu.sparse import Fits, add_fits
from regine.counting.methods.colours.cpu.tree import TallyChoice
from regine.counting.methods.colours.layouts import layout_without_symmetry
from regine.counting.methods.colours.units import Block, ColoursPlan, interleave
from regine.counting.plan import Stop
from support import random_board

GO_ON = np.zeros(1, np.int64)


@pytest.fixture(autouse=True)
def kernels():
    bands.prepare_kernels()


def test_the_plain_split_equals_the_reference():
    generator = random.Random(1)
    boards = [*map(Board, range(9)), *(random_board(generator, n % 9 + 1) for n in range(60))]
    for board in boards:
        expected = len(naive.solutions(board.n, board.queens, board.blocked))
        assert plain.count_by_colours(board) == expected, board


@pytest.mark.slow
@pytest.mark.parametrize("n", range(18))
def test_counts_equal_the_published_ones(n):
    assert regine.count(n, method="colours") == known.SOLUTIONS[n]


@pytest.mark.parametrize(
    "tally",
    [
        *(
            TallyChoice(span, False, fewest)
            for span, fewest in [(32, 1), (64, 3), (256, 11), (256, 33)]
        ),
        *(TallyChoice(span, True, 32) for span in (16, 256)),
    ],
)
@pytest.mark.parametrize("n", [13, 14, 15, 16])
def test_either_tally_gives_the_plain_tables(n, tally):
    generator = random.Random(n)
    squares = [(row, column) for row in range(n) for column in range(n)]
    board = Board(n, blocked=generator.sample(squares, n))
    even, odd = (
        sum(1 << i for i in generator.sample(range(lines), size))
        for lines, size in (((n + 1) // 2, 5), (n // 2, 5 - n % 2))
    )
    layout = layout_without_symmetry(board, Block([even], [odd]))
    black_rows = {row for row in range(n) if interleave(even, odd) >> row & 1}
    for colour, rows in zip(
        bands.colours_of(layout, n), (black_rows, {*range(n)} - black_rows), strict=True
    ):
        [table] = tables.make_tables(layout, colour._replace(tally=tally), GO_ON)
        table = table[:, :, cell_order(32)]
        xs, ys = (sets.columns[:, colour.number].tolist() for sets in (layout.xs, layout.ys))
        found = Counter()
        for tile, y, lane in zip(*table.nonzero(), strict=True):
            found[interleave(xs[32 * tile + lane], ys[y])] = table[tile, y, lane]
        assert found == plain.table(layout.open_squares.tolist(), rows, colour.number)
        assert found


@pytest.mark.slow
@pytest.mark.parametrize("n", [23, 28, 29, 30, 31, 32])
def test_boards_with_many_given_queens_agree_with_the_search(n):
    generator = random.Random(n)
    for seed in range(3):
        solution = regine.solve(n, seed=seed)
        queens = generator.sample(list(enumerate(solution)), n - 14)
        others = [(r, c) for r in range(n) for c in range(n) if solution[r] != c]
        board = Board(n, queens, generator.sample(others, n * seed))
        assert regine.count(board, method="colours") == regine.count(board, method="search") > 0


@pytest.mark.slow
@pytest.mark.parametrize("n", [28, 31, 32])
def test_heavily_blocked_boards_agree_with_the_search(n):
    """Most rows and columns keep squares of one colour only, so few row sets are left."""
    generator, solution = random.Random(n), regine.solve(n, seed=n)
    colour_of_column = {column: (row + column) % 2 for row, column in enumerate(solution)}
    either = generator.sample(range(n), 8)

    def is_open(row, column):
        colours = {(row + solution[row]) % 2, colour_of_column[column], (row + column) % 2}
        is_either = row in either and solution.index(column) in either
        return (
            solution[row] == column or is_either or (len(colours) == 1 and generator.random() < 0.7)
        )

    board = Board(n, blocked=[(r, c) for r in range(n) for c in range(n) if not is_open(r, c)])
    assert len(ColoursPlan(board)) < 10
    assert regine.count(board, method="colours") == regine.count(board, method="search") > 1


def test_a_row_without_an_open_square_rules_out_every_row_set():
    assert len(ColoursPlan(Board(32, blocked=[(5, column) for column in range(32)]))) == 0


def one_cell(n, rows, columns):
    """The layout of one row set and one set of columns, each given by its halves."""
    layout = layout_without_symmetry(Board(n), Block([rows[0]], [rows[1]]))
    xs, ys = (
        s.part(s.columns[:, 0] == c) for s, c in zip((layout.xs, layout.ys), columns, strict=True)
    )
    return layout._replace(xs=xs, ys=ys)


@pytest.mark.slow
def test_a_cell_that_overflows_is_noticed_and_counted_exactly():
    n, rows, columns = 32, (0xD80F, 0xD817), (0x32A7, 0xE1E1)
    layout = one_cell(n, rows, columns)
    layout = layout._replace(open_squares=layout.open_squares | 1 << n)
    black = bands.colours_of(layout, n)[0]
    assert tables.make_tables(layout, black, GO_ON).max() == FULL_CELL

    def words(parity):
        """The diagonals of each placement in the rows and columns of one parity."""
        own_rows, own_columns = (
            [2 * i + parity for i in range(n // 2) if halves[parity] >> i & 1]
            for halves in (rows, columns)
        )
        own_columns += [n] * (0 in own_columns)
        found = [(0, 0)]
        for r in own_rows:
            queens = [
                (1 << c % n, 1 << (r + c) // 2 | 1 << (r - c + 3 * n) // 2) for c in own_columns
            ]
            found = [(x | c, w | q) for x, w in found for c, q in queens if not (x & c or w & q)]
        return np.array([word for _, word in found], np.uint64)

    evens = words(0)
    expected = sum(int((evens & odd == 0).sum()) for odd in words(1))
    wide = tables.make_wide_tables(layout, black, GO_ON, list(range(0, n + 1, 2)))
    assert wide.max() == expected > FULL_CELL


def test_the_sparse_tally_cannot_wrap_a_cell_round():
    @kernel
    def add(fits, members, cells):
        add_fits(fits, 1, members, 32, members, members, cells)

    fits, cells = Fits.empty(), np.array([FULL_CELL - 3], np.uint16)
    fits.queue[0], fits.bits[0] = 0, 0b11111
    add(fits, np.zeros(64, np.int64), cells)
    assert cells[0] == FULL_CELL


@pytest.mark.parametrize(("n", "full"), [(15, 16), (16, 32)])
def test_a_count_goes_the_wide_way_round_a_full_cell(monkeypatch, n, full):
    ways = []
    wide = bands.sum_wide_products
    monkeypatch.setattr(bands, "sum_wide_products", lambda *a: ways.append(a) or wide(*a))
    for module in (bands, tables):
        monkeypatch.setattr(module, "FULL_CELL", full)
    assert regine.count(n, method="colours") == known.SOLUTIONS[n]
    assert ways


def test_a_cell_that_cannot_be_split_is_an_error(monkeypatch):
    for module in (bands, tables):
        monkeypatch.setattr(module, "FULL_CELL", 1)
    with pytest.raises(OverflowError, match="too large"):
        regine.count(12, method="colours")


def test_a_stopped_unit_ends():
    stop, plan = Stop(), ColoursPlan(Board(31))
    stop.request()
    assert bands.count_unit(Board(31), plan[len(plan) // 2], stop) == 0


@kernel
def sift(planes, words, bounds, open_squares, row, later_rows, turn, new_bounds, landings):
    planes = planes_for(planes, open_squares, later_rows | 1 << row)
    sifting.mark_survivors(planes, words, bounds, open_squares, row, later_rows)
    marks = words[-(-bounds[-1] // 8) * 8 + turn * sifting.mark_words(bounds[-1] - bounds[0]) :]
    sifting.copy_marked(words, bounds, marks, 10_000, new_bounds, landings)


@pytest.mark.slow
@pytest.mark.parametrize("size", [0, 1, 63, 64, 2047, 2048, 5000])
def test_the_members_that_outlive_a_queen_leave_a_square_open_in_every_later_row(size):
    n, row, later_rows, generator = 12, 5, (1, 7, 11), random.Random(size)
    members = [generator.getrandbits(2 * n) & generator.getrandbits(2 * n) for _ in range(size)]
    cuts = [0, *sorted(generator.choices(range(size + 1), k=9)), size]
    words, new_bounds = np.zeros(20_000, np.int64), np.empty(len(cuts), np.int64)
    words[3 : 3 + size] = members
    odd = range(1, n, 2)

    def is_open(member, row, column):
        return not member & diagonals.py_func(row, column, n)

    def outlives(member, column):
        return is_open(member, row, column) and all(
            any(is_open(member, r, c) and abs(c - column) not in (0, abs(r - row)) for c in odd)
            for r in later_rows
        )

    for turn, column in enumerate(odd):
        lines = np.full(n, 0xAAA, np.int64), row, sum(1 << r for r in later_rows)
        landings = np.empty(100, np.int64)
        sift(Planes.empty(), words, np.array(cuts) + 3, *lines, turn, new_bounds, landings)
        assert [words[a:b].tolist() for a, b in pairwise(new_bounds)] == [
            [member for member in members[a:b] if outlives(member, column)]
            for a, b in pairwise(cuts)
        ]


@pytest.mark.slow
@pytest.mark.parametrize("n", [12, 13])
def test_the_chunks_that_are_compared_with_published_ones_add_up_to_the_count(n):
    assert sum(chunk(n, k) for k in range(4096)) == known.SOLUTIONS[n]
