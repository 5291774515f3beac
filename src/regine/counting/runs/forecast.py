"""Estimate what a job's missing units will cost, from the time that a sample of them takes."""

import random
import sys
from itertools import takewhile
from math import sqrt
from statistics import fmean, stdev
from threading import Timer
from time import monotonic, monotonic_ns, process_time, thread_time_ns
from typing import NamedTuple

from regine.counting.plan import Stop
from regine.counting.runs.adding_up import RunningTotal
from regine.counting.runs.job import Job
from regine.counting.runs.runner import on_threads

SHORTEST_SECONDS = 3
LONGEST_SECONDS = 25  # No unit is begun after this. Cutting one short would favour the cheap ones.
FEWEST_UNITS = 4
MANY_UNITS = 200  # Fewer may all have missed the costly ones, and only look precise.
GOOD_ERROR = 0.03
WARM_UP_SECONDS = 0.5
_NOT_TIMED = -1


class Forecast(NamedTuple):
    units: int
    sampled: int
    seconds: float
    """Of one core, or of one card."""
    error_seconds: float
    """One standard error."""
    peak_bytes: int
    """The most memory that this process has held."""


def forecast(job: Job, so_far: RunningTotal, threads: int, cards: int = 0) -> Forecast:
    """If the threads feed cards, their cost is the time that passes, and not the CPU's."""
    run_clock, unit_clock = (monotonic, monotonic_ns) if cards else (process_time, thread_time_ns)
    _warm_up(job, so_far)
    sample = _Sample(so_far.units - so_far.done)

    def time_unit(unit: int, stop: Stop) -> int:
        if sample.is_enough():
            return _NOT_TIMED
        sample.begun += 1
        began = unit_clock()
        job.work(unit, stop)
        return unit_clock() - began

    def record(times: dict[int, int]) -> None:
        for nanoseconds in times.values():
            if nanoseconds != _NOT_TIMED:
                sample.add(nanoseconds / 1e9)

    units = so_far.missing(start=random.randrange(so_far.units + 1))
    began = run_clock()  # It includes the cost of handing the units out.
    with on_threads(threads) as runner:
        runner.run(time_unit, takewhile(lambda _: not sample.is_enough(), units), record)
    seconds = (run_clock() - began) * max(cards, 1) * sample.population / max(len(sample.times), 1)
    error = seconds * sample.relative_error()
    return Forecast(sample.population, len(sample.times), seconds, error, _peak_bytes())


class _Sample:
    """The times of some units out of `population`."""

    def __init__(self, population: int) -> None:
        self.population, self.begun, self.times = population, 0, list[float]()
        self._since, self._next_look, self._is_precise = monotonic(), MANY_UNITS, False

    def add(self, seconds: float) -> None:
        self.times.append(seconds)
        if len(self.times) >= self._next_look:  # To look every time would take quadratic time.
            self._next_look += self._next_look // 50
            self._is_precise = self.relative_error() < GOOD_ERROR

    def relative_error(self) -> float:
        """The standard error of their mean, as a share of it."""
        size = len(self.times)
        if size < 2 or not any(self.times):
            return 0.0
        return stdev(self.times) / fmean(self.times) * sqrt(1 / size - 1 / self.population)

    def is_enough(self) -> bool:
        elapsed = monotonic() - self._since
        if elapsed > LONGEST_SECONDS:
            return self.begun >= FEWEST_UNITS
        return elapsed > SHORTEST_SECONDS and self._is_precise


def _warm_up(job: Job, so_far: RunningTotal) -> None:
    """Run units for a moment, so that loading and compiling kernels is not timed.

    A round that overruns was compiling, and may have been stopped before it needed every kernel.
    """
    for _ in range(3):
        stop, began = Stop(), monotonic()
        timer = Timer(WARM_UP_SECONDS, stop.request)
        timer.start()
        for unit in so_far.missing():
            job.work(unit, stop)
            if stop.is_requested:
                break
        timer.cancel()
        if monotonic() - began < 2 * WARM_UP_SECONDS:
            return


def _peak_bytes() -> int:
    if sys.platform == "win32":
        import psutil

        peak = psutil.Process().memory_info().peak_wset
    else:
        from resource import RUSAGE_SELF, getrusage

        peak = getrusage(RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return peak
