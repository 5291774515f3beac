"""Pick out the solutions that are the least of their class under rotation and reflection."""

import numpy as np

from regine.board import Board
from regine.compiled.jit import inlined, kernel
from regine.compiled.trials import trial
from regine.listing.parts import Batch
from regine.rules.backtracking import plain_solutions


@trial(__name__)
def _prepare_kernels() -> bool:
    every, least = (list(plain_solutions(Board(9), unique)) for unique in (False, True))
    return np.array_equal(only_canonical(np.array(every, np.int8)), least)


def only_canonical(batch: Batch) -> Batch:
    _prepare_kernels()
    return batch[: keep_canonical(batch, np.empty(batch.shape[1], np.int8))].copy()


@kernel
def keep_canonical(batch: Batch, transposed: Batch) -> int:
    """Move the canonical solutions to the front, in order, and return how many there are."""
    kept = 0
    for columns in batch:
        for row in range(len(columns)):
            transposed[columns[row]] = row
        if not (has_smaller_flip(columns, columns) or has_smaller_flip(transposed, columns)):
            for row in range(len(columns)):
                batch[kept, row] = columns[row]
            kept += 1
    return kept


@inlined
def has_smaller_flip(image: Batch, columns: Batch) -> bool:
    """Does the image come before `columns`, as it is, mirrored, upside down, or both?"""
    last = len(columns) - 1
    for flips in range(4):
        for row in range(len(columns)):
            column = int(image[last - row if flips & 1 else row])
            difference = (last - column if flips & 2 else column) - columns[row]
            if difference < 0:
                return True
            if difference > 0:
                break
    return False
