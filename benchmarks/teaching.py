"""Checking in an inner loop, marking a whole output, and making puzzles."""

import time
from functools import partial
from random import Random
from statistics import median
from timeit import repeat

import regine
from benchmarks.measure import REGINE, print_table, require, side_by_side


def _microseconds(function: partial, calls: int) -> float:
    return median(repeat(function, number=calls, repeat=7)) / calls * 1e6


def _by_board(columns: list[int]) -> int:
    return regine.Board(len(columns), enumerate(columns)).count_conflicts()


def check() -> None:
    """`regine.check` on a list of random columns, beside making a Board and asking that."""
    rows = []
    for n in 8, 100, 1_000, 10_000, 100_000, 1_000_000:
        columns = Random(n).choices(range(n), k=n)
        require(regine.check(columns).attacking_pairs == _by_board(columns), f"check at n = {n}")
        quick, slow = (
            _microseconds(partial(way, columns), max(1, 40_000 // n))
            for way in (regine.check, _by_board)
        )
        rows.append([f"{n:,}", f"{quick:,.1f}", f"{quick / n:.2f}", f"{slow / quick:.1f}x"])
    print_table(["n", "check, microseconds", "for each queen", "quicker than a Board"], rows)


def puzzles() -> None:
    """The time that a puzzle takes in Python, and as a whole process."""
    rows = []
    for n in 8, 20, 64:
        seconds = []
        for seed in range(20):
            start = time.perf_counter()
            puzzle = next(regine.puzzles(n, seed=seed))
            seconds.append(time.perf_counter() - start)
            require(regine.count(puzzle) == 1, f"the puzzle of size {n} and seed {seed}")
        (process,) = side_by_side([f"{REGINE} puzzle {n} --seed 1"])
        rows.append([n, f"{median(seconds):.3f} s", f"{max(seconds):.3f} s", process])
    print_table(["n", "median puzzle", "slowest of 20", "regine puzzle"], rows)


def marking() -> None:
    """Marking a listing through a pipe, beside the listing alone."""
    rows = []
    for n in 8, 12, 13:
        listing = f"{REGINE} list {n}"
        alone, marked = side_by_side(
            [f"{listing} > /dev/null", f"{listing} | {REGINE} check --all"]
        )
        require(marked.output.startswith("correct:"), f"the marks for n = {n}")
        rows.append([n, alone, marked, f"{marked.seconds / alone.seconds:.1f}x"])
    print_table(["n", "list", "list | check --all", "ratio"], rows)
