"""Reading: the time for each byte of ordinary and of hostile input."""

import time
from contextlib import suppress

import regine
from benchmarks.measure import print_table

_PIECES = {
    "lists": "0 4 7 5 2 6 1 3\n",
    "grids": "Solution\n. Q . .\n. . . Q\nQ . . .\n. . Q .\n",
    "pairs in JSON": "[[0, 1], [1, 3], [2, 0], [3, 2]]\n",
    "combining accents": "\u0301\u0316",
    "unclosed brackets": "[\n",
    "one word": "1",
}


def _seconds(text: str) -> float:
    start = time.process_time()
    with suppress(regine.BoardError):
        regine.read(text)
    return time.process_time() - start


def growth() -> None:
    """Ten times the input should take about ten times as long."""
    rows = []
    for name, piece in _PIECES.items():
        small, large = (_seconds(piece * (size // len(piece))) for size in (100_000, 1_000_000))
        rows.append([name, f"{small:.3f} s", f"{large:.3f} s", f"{large / small:.1f}x"])
    print_table(["input", "100,000 characters", "1,000,000", "ratio"], rows)
