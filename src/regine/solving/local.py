"""Local search: quick when solutions are plentiful, and unable to prove that there is none.

The queens placed so far never attack each other. Each step takes a row or column without a queen
and puts a new queen on it if it can. Otherwise it slides a queen there, which moves the gap.

Sliding alone can go round in circles, so now and then a step puts a queen on the line by force
and takes away her attackers. That undoes progress, so it becomes ever rarer.
"""

from itertools import islice
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from regine.board import Board
from regine.compiled.bits import unsigned
from regine.compiled.jit import inlined, kernel, subroutine
from regine.compiled.trials import trial
from regine.solving.remainder import Integers, Remainder
from regine.solving.strategies import Status, Strategy

PROBES_PER_TURN = 1 << 18
PATIENCE = 8  # How much the odds against force grow each time that it is used.

EMPTY, MOVABLE, GIVEN = range(3)  # What stands on a diagonal.
NOWHERE = -1


class _State(NamedTuple):
    n: int
    # The free rows, and the free columns. The first `placed` of both pair up as queens.
    free: NDArray[np.int32]
    diagonals: NDArray[np.uint8]  # Both kinds, in the order of `lines_through`.
    blocked: Integers
    dice: NDArray[np.uint64]
    odds_against_force: Integers


@trial(__name__)
def _prepare_kernels() -> bool:
    remainder = Remainder.of(Board(40, [(0, 1)], [(1, 3)]))
    *_, report = islice(search_locally(remainder, Random(0)), 10)
    return not isinstance(report, Status) and remainder.is_solved_by(report)


def search_locally(remainder: Remainder, rng: Random) -> Strategy:
    _prepare_kernels()
    state = _State(
        n=remainder.n,
        free=np.array([remainder.free_rows(), remainder.free_columns()], np.int32),
        diagonals=remainder.taken[2 * remainder.n :] * np.uint8(GIVEN),
        blocked=remainder.blocked,
        dice=np.array([rng.getrandbits(64)], np.uint64),
        odds_against_force=np.array([PATIENCE], np.int64),
    )
    np.random.default_rng(rng.getrandbits(64)).shuffle(state.free[1])
    placed = 0
    while (placed := _advance(state, placed, PROBES_PER_TURN)) < state.free.shape[1]:
        yield Status.UNDECIDED
    yield remainder.completed_with(*state.free)


@kernel
def _advance(state: _State, placed: int, probes: int) -> int:
    """Take steps until about `probes` squares have been looked at. Return the queens placed."""
    total = state.free.shape[1]
    axis = 0  # Whether the gap, the line at index `placed`, is a row or a column.
    partner = placed + _roll(state, total - placed)
    while probes > 0 and placed < total:
        # The columns are shuffled, so going on from the last partner is as good as a random jump.
        partner, looked_at = _find(state, axis, placed, (placed, partner + 1, total), EMPTY)
        probes -= looked_at
        if partner != NOWHERE:
            placed = _add(state, axis, placed, partner)
        else:
            placed, looked_at = _make_room(state, axis, placed)
            probes -= looked_at
            axis = _choose_gap(state, placed)
    return placed


@inlined
def _choose_gap(state: _State, placed: int) -> int:
    """Only after a setback: taking the rows in order is much kinder to the cache."""
    axis, gaps = _roll(state, 2), state.free.shape[1] - placed
    if gaps:
        _swap(state, axis, placed, placed + _roll(state, gaps))
    return axis


@subroutine
def _make_room(state: _State, axis: int, placed: int) -> tuple[int, int]:
    """Slide or force a queen onto the gap. Return the queens placed and the squares looked at."""
    if _roll(state, state.odds_against_force[0]):
        queen, looked_at = _find(state, axis, placed, (0, _roll(state, placed), placed), EMPTY)
        if queen != NOWHERE:
            _mark(state, queen, EMPTY)
            _swap(state, axis, queen, placed)
            _mark(state, queen, MOVABLE)
        return placed, looked_at
    state.odds_against_force[0] += PATIENCE
    total = state.free.shape[1]
    partner, _ = _find(state, axis, placed, (0, _roll(state, total), total), MOVABLE)
    return placed if partner == NOWHERE else _force(state, axis, placed, partner), total


@inlined
def _force(state: _State, axis: int, placed: int, partner: int) -> int:
    row, column = _square(state, axis, placed, partner)
    for queen in range(placed - 1, -1, -1):
        down, across = state.free[0, queen] - row, state.free[1, queen] - column
        if down == 0 or across == 0 or abs(down) == abs(across):
            placed -= 1
            _mark(state, queen, EMPTY)
            _swap(state, 0, queen, placed)
            _swap(state, 1, queen, placed)
    for gap in range(placed, state.free.shape[1]):
        if state.free[0, gap] == row:
            _swap(state, 0, placed, gap)
        if state.free[1, gap] == column:
            _swap(state, 1, placed, gap)
    _mark(state, placed, MOVABLE)
    return placed + 1


@inlined
def _add(state: _State, axis: int, placed: int, partner: int) -> int:
    _swap(state, 1 - axis, placed, partner)
    _mark(state, placed, MOVABLE)
    return placed + 1


@inlined
def _find(
    state: _State, axis: int, gap: int, span: tuple[int, int, int], tolerated: int
) -> tuple[int, int]:
    """A line that crosses the gap on a usable square, and how many were tried.

    `span` is (start, first, stop): the indices to try, wrapping round from the first.
    """
    start, partner, stop = span
    for tried in range(1, stop - start + 1):
        partner = partner if start <= partner < stop else start
        row, column = _square(state, axis, gap, partner)
        diagonal, antidiagonal = _diagonals(state, row, column)
        occupant = max(state.diagonals[diagonal], state.diagonals[antidiagonal])
        if occupant <= tolerated and not _is_blocked(state, row * state.n + column):
            return partner, tried
        partner += 1
    return NOWHERE, stop - start


@inlined
def _square(state: _State, axis: int, gap: int, partner: int) -> tuple[int, int]:
    row, column = (partner, gap) if axis else (gap, partner)
    return state.free[0, unsigned(row)], state.free[1, unsigned(column)]


@inlined
def _diagonals(state: _State, row: int, column: int) -> tuple[int, int]:
    return unsigned(row - column + state.n), unsigned(row + column + 2 * state.n)


@inlined
def _mark(state: _State, queen: int, occupant: int) -> None:
    diagonal, antidiagonal = _diagonals(state, state.free[0, queen], state.free[1, queen])
    state.diagonals[diagonal] = state.diagonals[antidiagonal] = occupant


@inlined
def _swap(state: _State, axis: int, first: int, second: int) -> None:
    lines = state.free
    lines[axis, first], lines[axis, second] = lines[axis, second], lines[axis, first]


@inlined
def _is_blocked(state: _State, square: int) -> bool:
    low, high = 0, len(state.blocked)
    while low < high:
        middle = (low + high) >> 1
        low, high = (middle + 1, high) if state.blocked[middle] < square else (low, middle)
    return low < len(state.blocked) and state.blocked[low] == square


@inlined
def _roll(state: _State, sides: int) -> int:
    """A number below `sides`, from the top half of a linear congruential generator (Knuth's)."""
    state.dice[0] = state.dice[0] * unsigned(6364136223846793005) + unsigned(1442695040888963407)
    return int(np.int64(state.dice[0] >> unsigned(32))) * sides >> 32
