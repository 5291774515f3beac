"""The eight rotations and reflections of a board, acting on the column of each row's queen."""

from collections.abc import Iterator, Sequence

Columns = tuple[int, ...]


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
