"""List a part that has few solutions: find them in any order, as `solve` would, and sort them."""

from collections.abc import Iterator
from math import inf

import numpy as np

from regine.listing.parts import Batch, Part
from regine.solving.completions import in_slices
from regine.solving.cover import Cover


def cover_of(part: Part) -> Cover:
    n = len(part.rows)
    wanted = np.array([*part.free, *(n + column for column in part.free_columns())])
    return Cover.of(np.flatnonzero(part.is_open()), wanted, n)


class CappedSearch:
    """A search of a part, which threads may share. It gives up if it finds too many solutions."""

    def __init__(self, whole: Part, too_many: int) -> None:
        self._batches = [whole.blank_batch(0)]
        self._too_many = too_many
        self._is_abandoned = False

    def run(self, share: Part, most_slices: float = inf) -> None:
        """Search a share of the part. If that takes more slices, the whole search is abandoned."""
        if self._is_abandoned:
            return
        for slices, batch in enumerate(_in_any_order(share, self._too_many)):
            if len(batch):
                self._batches.append(batch)
            if slices > most_slices or sum(map(len, self._batches)) >= self._too_many:
                self.abandon()
            if self._is_abandoned:
                return

    def abandon(self) -> None:
        self._is_abandoned = True

    def in_order(self) -> Batch | None:
        if self._is_abandoned:
            return None
        found = np.concatenate(self._batches)
        found.view(f"S{found.shape[1]}").sort(axis=0)
        return found


def _in_any_order(part: Part, most_at_once: int) -> Iterator[Batch]:
    if not part.free:
        yield part.blank_batch(1)
        return
    for search in in_slices(cover_of(part)):
        rows, columns = np.divmod(search.list_some(most_at_once), len(part.rows))
        batch = part.blank_batch(len(rows))
        np.put_along_axis(batch, rows, columns, axis=1)
        yield batch
