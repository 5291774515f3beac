"""Estimate counts that are too long to run, from a random sample of their units."""

import random
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from math import sqrt
from multiprocessing import get_context
from statistics import stdev
from typing import NamedTuple

from benchmarks import known
from benchmarks.measure import print_table
from regine import Board
from regine.counting.methods.choice import load_plan, subtotal
from regine.counting.plan import Stop
from regine.support.arguments import as_thread_count

SAMPLES = {21: 16, 22: 16, 23: 8, 24: 8, 25: 8, 26: 8, 27: 8, 28: 4}
PLAN = "join-1"


class Sample(NamedTuple):
    seconds: float
    solutions: int
    megabytes: int


def growth() -> None:
    """The sample's time per solution, times the number of solutions."""
    totals = known.solutions()
    totals[28] = totals[27] ** 2 // totals[26]  # Unknown: suppose that it grows like the last step.
    rows, previous = [], None
    for n, size in SAMPLES.items():
        units = len(load_plan(PLAN, Board(n)))
        samples = _run_sample(n, random.Random(n).sample(range(units), size))
        pace, error = _pace(samples)
        seconds = pace * totals[n]
        step = f"{seconds / previous:.1f}x" if previous else "-"
        slowest, peak = max(s.seconds for s in samples), max(s.megabytes for s in samples)
        estimate = f"{seconds / 3600:,.2f} h ±{error:.0%}"
        rows.append((n, f"{size} of {units:,}", estimate, step, f"{slowest:.0f} s", f"{peak} MB"))
        previous = seconds
    print_table(("n", "units", "one core", "growth", "slowest unit", "one-thread peak"), rows)


def _pace(samples: list[Sample]) -> tuple[float, float]:
    """Seconds per solution, and its relative standard error."""
    seconds = sum(sample.seconds for sample in samples)
    pace = seconds / sum(sample.solutions for sample in samples)
    spread = stdev(sample.seconds - pace * sample.solutions for sample in samples)
    return pace, spread * sqrt(len(samples)) / seconds


def _run_sample(n: int, units: list[int]) -> list[Sample]:
    with ProcessPoolExecutor(as_thread_count(None), get_context("spawn")) as pool:
        return list(pool.map(_run_unit, [n] * len(units), units))


def _run_unit(n: int, unit: int) -> Sample:
    subtotal(PLAN, Board(12), 1, Stop())  # Loads the kernels.
    start = time.perf_counter()
    solutions = subtotal(PLAN, Board(n), unit, Stop())
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (
        1 if sys.platform == "darwin" else 1024
    )
    return Sample(time.perf_counter() - start, solutions, peak // 10**6)
