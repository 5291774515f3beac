"""The colour split's units: which row sets each one holds.

Checkpoints store subtotals by unit number, so what is defined here must never change under the
same plan name. docs/checkpoints.md states it mathematically.

A square is black if its row and column are both even or both odd. A solution's row set is the rows
of its black queens. Its even half has bit i for row 2i, and its odd half bit i for row 2i + 1.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import combinations
from math import isqrt
from typing import NamedTuple

from regine.board import Board
from regine.counting.plan import Series, UnitSequence
from regine.rules.open_squares import open_columns

LARGEST_SPLIT = 32
EVEN_LINES = 0x5555_5555
EITHER = (True, True)  # A line that has open squares of both colours.


class Block(NamedTuple):
    """A unit of an odd or a constrained board: every even half here with every odd half."""

    evens: Sequence[int]
    odds: Sequence[int]


class Necklaces(NamedTuple):
    """A unit of a plain even board: whole orbits of row sets.

    An orbit is all that comes of turning the rows round a ring, reversing and complementing them.
    """

    sizes: dict[int, int]  # One row set of each orbit, as n bits, with the size of that orbit.
    rank: int


class ColoursPlan(UnitSequence[Block | Necklaces]):
    def __init__(self, board: Board) -> None:
        has_necklaces = board.is_plain and board.n > 0 and board.n % 2 == 0
        super().__init__(_necklace_series(board.n) if has_necklaces else _block_series(board))


def even_half_sizes(n: int) -> Iterator[int]:
    """How many black queens the even rows can hold. The odd rows hold as many, less n % 2.

    Centred on the board, the numbers of a solution's 2n diagonals have squares that add up to
    (n**3 - n) / 3, and q queens of one colour take at least 2 * (q**3 - q) / 3 of that.
    """
    for size in range(n % 2, (n + 1) // 2 + 1):
        black = 2 * size - n % 2
        if 2 * (black**3 + (n - black) ** 3 - n) <= n**3 - n:
            yield size


def _block_series(board: Board) -> Iterator[Series[Block]]:
    n, rows = board.n, open_colours(open_columns(board))
    undecided = rows.count(EITHER)
    side = 16 if undecided <= 23 else 8 if undecided <= 25 else 4
    for size in even_half_sizes(n):
        evens = mirror_leaders((n + 1) // 2, size) if board.is_plain else halves(rows[::2], size)
        odds = halves(rows[1::2], size - n % 2)
        yield -(-len(evens) // side) * -(-len(odds) // side), partial(_block, evens, odds, side)


def _block(evens: list[int], odds: list[int], side: int, place: int) -> Block:
    even, odd = (side * piece for piece in divmod(place, -(-len(odds) // side)))
    return Block(evens[even : even + side], odds[odd : odd + side])


def open_colours(masks: Sequence[int]) -> list[tuple[bool, bool]]:
    """For each line, given as a mask of its open squares: whether any is black, and any white."""
    return [
        (bool(mask & EVEN_LINES << line % 2), bool(mask & EVEN_LINES << 1 - line % 2))
        for line, mask in enumerate(masks)
    ]


def halves(lines: Sequence[tuple[bool, bool]], size: int) -> list[int]:
    """The sets of `size` lines that can take black queens and leave the others to white ones.

    They come in lexicographic order, with the lines taken from the middle outwards. So neighbours
    have the same central lines, and their tables can share a tree.
    """
    outwards = sorted(range(len(lines)), key=lambda i: abs(2 * i + 1 - len(lines)))
    black = [1 << i for i in outwards if lines[i] == (True, False)]
    either = [1 << i for i in outwards if lines[i] == EITHER]
    if (False, False) in lines or size < len(black):
        return []
    return [sum(black) + sum(chosen) for chosen in combinations(either, size - len(black))]


@cache
def mirror_leaders(lines: int, size: int) -> list[int]:
    """The sets that come no later than their reverse. A set's place is its rank."""
    places = {half: place for place, half in enumerate(halves([EITHER] * lines, size))}
    return [half for half, place in places.items() if place <= places[reverse(half, lines)]]


def _necklace_series(n: int) -> Iterator[Series[Necklaces]]:
    """For each pair of rings, the orbits whose halves lie in those two, cut into parts."""
    for size in (size for size in even_half_sizes(n) if 4 * size >= n):
        most_orbits, ranks = 2 * n if 4 * size == n else n, len(rings(n // 2, size))
        parts = -(-most_orbits // (n // 2 if n <= 22 else 6 if n == 24 else 1))
        yield ranks * (ranks + 1) // 2 * parts, partial(_necklaces, n, size, parts)


def _necklaces(n: int, size: int, parts: int, place: int) -> Necklaces:
    (pair, part), ranked = divmod(place, parts), rings(n // 2, size)
    higher = (isqrt(8 * pair + 1) - 1) // 2
    lower = pair - higher * (higher + 1) // 2
    orbits = list(_orbits(ranked[higher][0], ranked[lower], n))
    first, limit = (len(orbits) * cut // parts for cut in (part, part + 1))
    return Necklaces(dict(orbits[first:limit]), rank=higher)


def _orbits(even: int, odds: list[int], n: int) -> Iterator[tuple[int, int]]:
    """Only a move that keeps the even half can lead from one of these row sets to another."""
    moves, seen = range(4 * n) if even in odds else _moves_that_keep(even, n), set[int]()
    for odd in odds:
        if (rows := interleave(even, odd)) not in seen:
            reached = _moved(rows, n, moves) if len(moves) > 1 else [rows]
            seen.update(reached)
            yield rows, 4 * n // reached.count(rows)


@cache
def _moves_that_keep(even: int, n: int) -> list[int]:
    rows = interleave(even, 0)
    moved = _moved(rows, n, range(4 * n))
    return [move for move, image in enumerate(moved) if image & EVEN_LINES == rows]


@cache
def rings(lines: int, size: int) -> list[list[int]]:
    """The sets of `size` lines, grouped with their images. A group's place is their rank."""
    found: list[list[int]] = []
    seen: set[int] = set()
    for half in sorted(halves([EITHER] * lines, size)):
        if half not in seen:
            found.append(sorted(i for i in images(half, lines) if i.bit_count() == size))
            seen.update(found[-1])
    return found


def images(members: int, lines: int) -> set[int]:
    """All that turning, reversing and complementing make of a set of lines."""
    return set(_moved(members, lines, range(4 * lines)))


def _moved(members: int, lines: int, moves: Iterable[int]) -> list[int]:
    """The set after each move. Move 4t + f turns form f of it by t lines."""
    every, back = (1 << lines) - 1, reverse(members, lines)
    forms = members, back, members ^ every, back ^ every
    twice = [form << lines | form for form in forms]
    return [twice[move & 3] >> (move >> 2) & every for move in moves]


def turns(members: int, lines: int) -> list[int]:
    """The set with every line moved up by 0, 1, 2, ..., the last line coming round to the first."""
    twice, every = members << lines | members, (1 << lines) - 1
    return [twice >> shift & every for shift in range(lines, 0, -1)]


def reverse(members: int, lines: int) -> int:
    return int(f"{members:0{lines}b}"[::-1], 2)


def interleave(even: int, odd: int) -> int:
    """The set of lines that has these halves."""
    return _spread(even) | _spread(odd) << 1


@cache
def _spread(half: int) -> int:
    """Read in base 4, a binary number has its bits twice as far up."""
    return int(f"{half:b}", 4)
