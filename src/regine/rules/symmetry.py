"""The eight rotations and reflections of a board, acting on the column of each row's queen."""

from collections.abc import Iterator, Sequence
from typing import Literal, TypeAlias

from regine.errors import InputError
from regine.support.arguments import as_size

Columns = tuple[int, ...]
Symmetry: TypeAlias = Literal["half-turn", "quarter-turn"]

QUARTERS: dict[Symmetry, int] = {"half-turn": 2, "quarter-turn": 1}
LARGEST_SYMMETRIC = 32  # Its 63 diagonals fill a word.


def require_symmetry(symmetry: Symmetry, n: int, unique: bool) -> None:
    if symmetry not in QUARTERS:
        raise InputError(f"the symmetry must be {' or '.join(QUARTERS)}, not {symmetry!r}")
    if unique:
        raise InputError("unique does not go with symmetry")
    as_size(n, LARGEST_SYMMETRIC, "symmetric solutions")


def transposed(columns: Sequence[int]) -> Columns:
    rows = [0] * len(columns)
    for row, column in enumerate(columns):
        rows[column] = row
    return tuple(rows)


def mirrored(columns: Sequence[int]) -> Columns:
    last = len(columns) - 1
    return tuple(last - column for column in columns)


def images(columns: Sequence[int]) -> Iterator[Columns]:
    """All eight images, the placement itself first. A symmetric placement repeats some."""
    for placement in (tuple(columns), transposed(columns)):
        for image in (placement, mirrored(placement)):
            yield image
            yield image[::-1]


def is_unchanged(columns: Columns, quarters: int) -> bool:
    """Whether so many quarter turns give the same placement."""
    turned = columns
    for _ in range(quarters):
        turned = mirrored(transposed(turned))
    return turned == columns
