"""The boards of CSPLib problem 080 (CC BY 4.0), from the folder $REGINE_DATA/csplib.

The labels are the results that Gent, Jefferson and Nightingale recorded for "Complexity of
n-Queens Completion" (JAIR 2017). The archives are CSPLib's own. Beside them stand two tables of
labels, with tabs and a header: asp_status.tsv has `file` and `sat` (0 or 1), and diag_status.tsv
has `file`, `n`, `first_d` and `sat_for_each_d` (a digit for each d).
"""

import csv
import os
import re
import tarfile
from collections.abc import Iterator
from itertools import islice, product
from pathlib import Path
from typing import NamedTuple

from benchmarks.measure import is_there
from regine import Board

DATA = Path(os.environ.get("REGINE_DATA", ""), "csplib")


class Case(NamedTuple):
    name: str
    board: Board
    is_solvable: bool


def has_data() -> bool:
    return is_there(DATA.exists(), "needs $REGINE_DATA/csplib, from csplib.org, problem 080")


def blocked_boards(sample: slice = slice(None)) -> Iterator[Case]:
    """The 400 boards of the ASP competitions, smallest first."""
    texts = _texts("asp-competition-instances.tar.gz")
    for label in _labels("asp_status.tsv")[sample]:
        n, *squares = _numbers(texts[label["file"]])
        blocked = [(row - 1, column - 1) for row, column in _pairs(squares)]
        yield Case(label["file"], Board(n, blocked=blocked), label["sat"] == "1")


def diagonal_boards(n: int, lists: int, only_d: int | None = None) -> Iterator[Case]:
    """For each of the first lists of diagonals, the boards that exclude the first d of them."""
    texts = _texts(f"diag-{n}.tar.gz")
    labels = (label for label in _labels("diag_status.tsv") if int(label["n"]) == n)
    for label in islice(labels, lists):
        _, _, *diagonals = _numbers(texts[label["file"]])
        for d, digit in enumerate(label["sat_for_each_d"], int(label["first_d"])):
            if only_d in (None, d):
                board = _excluding(set(_pairs(diagonals)[:d]), n)
                yield Case(f"{label['file']}, d = {d}", board, digit == "1")


def _excluding(diagonals: set[tuple[int, int]], n: int) -> Board:
    blocked = [
        (row, column)
        for row, column in product(range(n), repeat=2)
        if (row + column, 1) in diagonals or (row - column + n - 1, 0) in diagonals
    ]
    return Board(n, blocked=blocked)


def _texts(archive: str) -> dict[str, bytes]:
    with tarfile.open(DATA / archive) as members:
        files = (member for member in members if member.isfile())
        return {Path(file.name).name: members.extractfile(file).read() for file in files}


def _labels(table: str) -> list[dict[str, str]]:
    return list(csv.DictReader((DATA / table).read_text().splitlines(), delimiter="\t"))


def _numbers(text: bytes) -> list[int]:
    return [int(digits) for digits in re.findall(rb"\d+", text)]


def _pairs(numbers: list[int]) -> list[tuple[int, int]]:
    return list(zip(numbers[::2], numbers[1::2], strict=True))
