"""Reading: the time and the memory that ordinary and hostile input take."""

import os
import tempfile
from itertools import islice, permutations
from pathlib import Path
from shlex import quote

from benchmarks.measure import PYTHON, Run, print_table, run
from benchmarks.releases import python_of

_READ = """
import contextlib, sys, time, regine.reading
text, start = open(sys.argv[1], "rb").read(), time.process_time()
with contextlib.suppress(regine.BoardError):
    regine.read(text)
print(time.process_time() - start)
"""
_PIECES = {
    "lists": "0 4 7 5 2 6 1 3\n",
    "grids": "Solution\n. Q . .\n. . . Q\nQ . . .\n. . Q .\n",
    "pairs in JSON": "[[0, 1], [1, 3], [2, 0], [3, 2]]\n",
    "combining accents": "\u0301\u0316",
    "unclosed brackets": "[\n",
    "one word": "1",
    "empty brackets": "[],",
    "one list of brackets": "[1],",
    "boards of one square": "q\n",
    "a square to a line": "a1\n",
    "empty objects": "{}",
    "empty rows of two cells": ",\n",
    "words between numbers": "a\n1\n",
    "lone numbers": "1\n",
    "words and numbers": "a 1 b 2\n",
    "different packed lists": "".join(
        "".join(p) + "\n" for p in islice(permutations("12345678"), 16_000)
    ),
}


def _read(text: str, python: str = PYTHON) -> Run:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "input").write_text(text, "utf-8")
        result = run(f"{python} -c {quote(_READ)} {quote(folder)}/input")
    return result._replace(seconds=float(result.output))


def growth() -> None:
    """Ten times the input should take about ten times as long. A release may be timed too."""
    rows = []
    for name, piece in _PIECES.items():
        small, large = (
            _read(piece * (size // len(piece.encode()))) for size in (150_000, 1_500_000)
        )
        rows.append([name, small, large, f"{large.seconds / small.seconds:.1f}x"])
        if release := os.environ.get("REGINE_RELEASE"):
            text = piece * (1_500_000 // len(piece.encode()))
            rows[-1].append(_read(text, python_of(release)))
    print_table(["input", "150 KB", "1.5 MB", "ratio", "the release, 1.5 MB"][: len(rows[0])], rows)
