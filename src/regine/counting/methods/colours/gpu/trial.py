"""A compiler or a card can be wrong, so a card must agree with plain Python before it is used."""

from collections.abc import Callable
from functools import cache

from regine.board import Board
from regine.counting.methods.colours import plain
from regine.counting.methods.colours.gpu.bands import count_layout
from regine.counting.methods.colours.gpu.cuda import Stream
from regine.counting.methods.colours.gpu.lines import Tuning
from regine.counting.methods.colours.layouts import layout_of
from regine.counting.methods.colours.units import (
    Block,
    Necklaces,
    images,
    interleave,
    rings,
)
from regine.counting.plan import Stop
from regine.rules.open_squares import open_columns

# The second gives these small units what large ones get: many warps, and many bands.
TUNINGS = Tuning(), Tuning(cells_a_warp=4, nodes_a_processor=20)


def is_right(stream: Stream) -> bool:
    return all(
        count_layout(stream, layout_of(board, unit), Stop(), tuning) == expected
        for board, unit, expected in _cases()
        for tuning in TUNINGS
    )


@cache
def _cases() -> list[tuple[Board, Block | Necklaces, int]]:
    """Units with their subtotals: one that uses every symmetry, and two that use none."""
    even, necklaces = Board(12), Necklaces({0b1101111: 48}, rank=1)
    blocks = [
        (Board(13, [(1, 4)], [(7, 7)]), Block([0b0111100], [0b011100, 0b101100])),
        (Board(15, blocked=[(3, 5), (8, 8)]), Block([0b11100011], [0b1100011])),
    ]
    return [
        (even, necklaces, _count_necklaces(even, necklaces)),
        *((board, block, _count_block(board, block)) for board, block in blocks),
    ]


def _count_block(board: Board, block: Block) -> int:
    row_sets = (interleave(even, odd) for even in block.evens for odd in block.odds)
    return sum(_solutions(board, rows, lambda columns: 1) for rows in row_sets)


def _count_necklaces(board: Board, necklaces: Necklaces) -> int:
    """For a unit whose colours have equally many queens."""
    ranks = {
        half: rank for rank, ring in enumerate(rings(board.n // 2, board.n // 4)) for half in ring
    }
    highest = {interleave(x, y): max(ranks[x], ranks[y]) for x in ranks for y in ranks}

    def weight(columns: int) -> int:
        return (highest[columns] <= necklaces.rank) + (highest[columns] < necklaces.rank)

    orbits = (images(leader, board.n) for leader in necklaces.sizes)
    return sum(_solutions(board, rows, weight) for orbit in orbits for rows in orbit)


def _solutions(board: Board, black_rows: int, weight: Callable[[int], int]) -> int:
    """The solutions with these black rows, each weighted by its black columns."""
    n, squares = board.n, open_columns(board)
    rows = {row for row in range(n) if black_rows >> row & 1}
    black = plain.table(squares, rows, plain.BLACK)
    white = plain.table(squares, set(range(n)) - rows, plain.WHITE)
    return sum(weight(c) * ways * white[c ^ (2**n - 1)] for c, ways in black.items())
