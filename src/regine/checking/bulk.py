"""Read a long output at once, by cutting out the boards that are printed like the others.

The reader gets what is left: some of those boards, and everything that is unlike them. What it
makes of those boards shows which field of a block gives each row's queen, so no form is known here.
"""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from regine.board import Board
from regine.checking.blocks import Blocks, Field, LineKind, blocks_in, kind_of
from regine.checking.marks import Answer, Solved
from regine.checking.outputs import Output
from regine.listing import as_tuples
from regine.listing.parts import as_squares
from regine.reading import Found
from regine.rules.open_squares import open_columns

SAMPLE_LINES = 400
SAMPLE_BYTES = 100_000
FEWEST_SAMPLE_BOARDS = 8
KEPT_AT_THE_START = 12  # A note names the first ten lines of text.
KEPT_THROUGHOUT = 30
CHUNK_BOARDS = 1 << 12
LARGEST_SIZE = 64

Mask: TypeAlias = NDArray[np.bool_]
Table: TypeAlias = NDArray[np.int8]  # A row of columns for each board, with -1 for unknown.


class Cut(NamedTuple):
    """Boards that the reader has not seen."""

    lines: range
    columns: Table
    skipped: int  # The lines of text among them.

    def answers(self, puzzle: Board | None) -> Iterator[Answer]:
        for start in range(0, len(self.lines), CHUNK_BOARDS):
            columns = self.columns[start : start + CHUNK_BOARDS]
            boards, solves = as_tuples(columns), _solve(columns, puzzle)
            marked = (
                Solved(x) if is_right else x for x, is_right in zip(boards, solves, strict=True)
            )
            yield from zip(
                self.lines[start:], map(Solved, boards) if all(solves) else marked, strict=False
            )


class Layout(NamedTuple):
    n: int
    kinds: list[LineKind]  # For each line of a block.
    board_line: int  # The line of the block on which its board starts, from 1.
    block_bytes: int


def read_in_bulk(text: bytes, read: Callable[[bytes], Output]) -> Output | None:
    """What `read` would make of the whole text, or None if that is too irregular."""
    layout = _layout_of(text, read)
    blocks = layout and blocks_in(text, layout.kinds, layout.block_bytes)
    if not layout or not blocks:
        return None
    steps = [step for kind in layout.kinds for step in kind.steps]
    choices = [field for field, step in zip(blocks.fields, steps, strict=True) if not step]
    is_kept = _at_the_edges(blocks, steps) | _showing_every_value(choices, len(blocks.lines))
    output = _read_kept(text, blocks, is_kept, read)
    columns, is_odd = _decoded(choices, _columns_read(output, blocks, is_kept, layout), is_kept)
    if 2 * is_odd.sum() > len(is_odd):
        return None
    if is_odd.any():
        is_kept |= is_odd | np.roll(is_odd, 1) | np.roll(is_odd, -1)
        output = _read_kept(text, blocks, is_kept, read)
    agrees = (_columns_read(output, blocks, is_kept, layout) == columns[is_kept]).all(axis=1)
    if not agrees[~is_odd[is_kept]].all():
        return None
    return replace(output, cuts=[*_cuts(output, blocks, is_kept, columns, layout)])


def _layout_of(text: bytes, read: Callable[[bytes], Output]) -> Layout | None:
    """Take it from the longest run of evenly spaced boards at the start of the text."""
    lines = text[:SAMPLE_BYTES].split(b"\n")[:-1][:SAMPLE_LINES]
    head = read(b"\n".join([*lines, b""]))
    starts = [head.line_numbers[x.line] - 1 for x in head.entries if isinstance(x, Found)][1:-1]
    gaps = Counter(below - above for above, below in pairwise(starts))
    height = max(gaps, key=gaps.__getitem__, default=0)
    breaks = [i for i, (above, below) in enumerate(pairwise(starts), 1) if below - above != height]
    starts = max((starts[a:b] for a, b in pairwise([0, *breaks, len(starts)])), key=len)[:-1]
    if (
        not height
        or len(starts) < FEWEST_SAMPLE_BOARDS
        or not 3 < (n := head.n or 0) <= LARGEST_SIZE
    ):
        return None
    kinds = [kind_of([lines[start + i] for start in starts], n) for i in range(height)]
    # The text after a board is the heading of the next.
    above = next((i for i, kind in enumerate(reversed(kinds)) if not kind.is_text), 0)
    block_bytes = sum(len(line) + 9 for line in lines[starts[0] : starts[1]])
    return Layout(n, kinds[-above:] + kinds[:-above], above + 1, block_bytes)


def _at_the_edges(blocks: Blocks, steps: list[int]) -> Mask:
    """The first blocks and the last, and those beside a stray line or a jump in a serial number."""
    is_jump = blocks.starts[1:] != blocks.stops[:-1]
    for field, step in zip(blocks.fields, steps, strict=True):
        if step:
            is_jump |= np.diff(field) != step
    is_edge: Mask = np.append(is_jump, True) | np.append(True, is_jump)
    is_edge[:KEPT_AT_THE_START] = True
    return is_edge


def _showing_every_value(choices: list[Field], count: int) -> Mask:
    """Blocks from all over the text, and the last to have each value of each field."""
    is_shown, places = np.zeros(count, np.bool_), np.arange(count, dtype=np.int32)
    is_shown[:: count // KEPT_THROUGHOUT + 1] = True
    for field in choices:
        last = np.zeros(256, np.int32)
        last[field] = places
        is_shown[last] = True
    return is_shown


def _runs_of(is_cut: Mask) -> list[list[int]]:
    """The start and the stop of each run of blocks that are cut out."""
    edges = np.flatnonzero(np.diff(is_cut, prepend=False, append=False))
    return edges.reshape(-1, 2).tolist()


def _read_kept(
    text: bytes, blocks: Blocks, is_kept: Mask, read: Callable[[bytes], Output]
) -> Output:
    """Read the text without the other blocks, and number its lines as they were."""
    pieces, numbers, position, line = [], [0], 0, 0
    for start, stop in _runs_of(~is_kept):
        pieces.append(text[position : blocks.starts[start]])
        numbers += range(line + 1, blocks.lines[start] + 1)
        position, line = blocks.starts[stop], blocks.lines[stop]
    output = read(b"".join([*pieces, text[position:]]))
    numbers += range(line + 1, line + 1 + len(output.line_numbers))
    return replace(output, line_numbers=[numbers[number] for number in output.line_numbers])


def _columns_read(output: Output, blocks: Blocks, is_kept: Mask, layout: Layout) -> Table:
    """What the reader made of each kept block, if that is one board with a queen in each row."""
    n, lines = layout.n, [output.line_numbers[entry.line] for entry in output.entries]
    table = np.full((int(is_kept.sum()), n), -1, np.int8)
    for row, before in enumerate(blocks.lines[is_kept].tolist()):
        first, stop = bisect_right(lines, before), bisect_right(lines, before + len(layout.kinds))
        match output.entries[first:stop]:
            case [Found(board=board)] if lines[first] == before + layout.board_line:
                rows = [queen // n for queen in board.queen_numbers]
                if board.n == n and rows == [*range(n)] and not board.blocked_numbers:
                    table[row] = [queen % n for queen in board.queen_numbers]
    return table


def _decoded(choices: list[Field], known: Table, is_kept: Mask) -> tuple[Table, Mask]:
    """The columns of every block, and whether a block is too odd to rely on them."""
    is_known = known[:, 0] >= 0
    by_row = np.full((known.shape[1], len(is_kept)), -1, np.int8)
    is_odd, decoded_rows = np.zeros(len(is_kept), np.bool_), set()
    for field in choices:
        values = field[is_kept][is_known]
        meanings = {row: _meaning(values, columns) for row, columns in enumerate(known[is_known].T)}
        row, meaning = next((x for x in meanings.items() if x[1] is not None), (0, None))
        if meaning is None:  # It says nothing about the queens, so it must not change.
            is_odd |= field != np.bincount(values, minlength=1).argmax()
        elif row in decoded_rows:
            is_odd |= by_row[row] != meaning[field]
        else:
            by_row[row] = meaning[field]
            decoded_rows.add(row)
    columns = np.ascontiguousarray(by_row.T)
    return columns, is_odd | (by_row < 0).any(axis=0) | ~_are_all_different(columns)


def _meaning(values: Field, columns: Field) -> Field | None:
    """The column that each value of a field stands for, if they go together one to one."""
    meaning = np.full(256, -1, np.int8)
    meaning[values] = columns
    kinds = len({*columns.tolist()})
    is_one_to_one = (meaning[values] == columns).all() and (meaning >= 0).sum() == kinds > 1
    return meaning if is_one_to_one and meaning[-1] < 0 else None


def _cuts(
    output: Output, blocks: Blocks, is_kept: Mask, columns: Table, layout: Layout
) -> Iterator[Cut]:
    height = len(layout.kinds)
    skipped = [output.line_numbers[line] for line in output.reading.skipped]
    for start, stop in _runs_of(~is_kept):
        first, after = int(blocks.lines[start]), int(blocks.lines[stop])
        in_a_block = bisect_left(skipped, after + height + 1) - bisect_left(skipped, after + 1)
        lines = range(first + layout.board_line, after + layout.board_line, height)
        yield Cut(lines, columns[start:stop], in_a_block * len(lines))


def _solve(columns: Table, puzzle: Board | None) -> list[bool]:
    """Whether each of these boards, which has its queens in different columns, is a solution."""
    if puzzle is None or puzzle.n != columns.shape[1]:
        return [False] * len(columns)
    rows = np.arange(puzzle.n, dtype=np.int8)
    solves = _are_all_different(columns + rows) & _are_all_different(columns - rows)
    if not puzzle.is_plain:
        solves &= as_squares(open_columns(puzzle))[rows, columns].all(axis=1)
    return solves.tolist()  # type: ignore[no-any-return]


def _are_all_different(table: Table) -> Mask:
    """Numbers that differ by 64 share a bit, which only sends their board the slow way."""
    bits = np.zeros(len(table), np.uint64)
    for numbers in table.T:
        bits |= np.uint64(1) << (numbers & 63).astype(np.uint64)
    return np.asarray(np.bitwise_count(bits) == table.shape[1])
