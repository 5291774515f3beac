"""Estimate counts that are too long to run, from a sample of their work, beside colours.c."""

import random
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import nullcontext
from math import sqrt
from multiprocessing import get_context
from statistics import mean
from typing import NamedTuple

import numpy as np

from benchmarks.measure import can_compile, compiled_baseline, peak_megabytes, print_table, run
from regine import Board
from regine.counting.methods.colours.cpu import bands
from regine.counting.methods.colours.layouts import layout_of
from regine.counting.methods.colours.units import ColoursPlan, Necklaces
from regine.support.arguments import as_thread_count

# For each size: how many units we sample, and how many row sets of each family colours.c does.
SAMPLES = {23: (48, 60), 24: (40, 40), 25: (32, 30), 26: (40, 20), 27: (56, 12), 28: (24, 8)}
SAMPLES |= {29: (6, 0), 30: (4, 0)}


class Sample(NamedTuple):
    seconds: float  # For the whole unit, judging by one of its bands.
    megabytes: int


def growth(sizes: tuple[int, ...] = tuple(SAMPLES)) -> None:
    rows = []
    has_peer = can_compile("colours")
    with compiled_baseline("colours", "-fopenmp") if has_peer else nullcontext() as peer:
        for n in sizes:
            size, row_sets = SAMPLES[n]
            units, samples = _sample(n, size)
            seconds = [sample.seconds for sample in samples]
            hours = units * mean(seconds) / 3600
            estimate = f"{hours:,.1f} h ±{_error(seconds):.0%}"
            theirs = "-"
            if peer and row_sets:
                # On every CPU at once, as our sample ran.
                copies = f"{peer} {n} 1 {row_sets} & " * as_thread_count(None) + "wait"
                their_hours = mean(map(float, run(copies).output.split())) / 3600
                theirs = f"{their_hours:,.1f} h, {their_hours / hours:.1f}x"
            peak = max(sample.megabytes for sample in samples)
            rows.append((n, size, estimate, theirs, f"{max(seconds):.0f} s", f"{peak} MB"))
    print_table(("n", "units", "one core", "colours.c", "slowest unit", "one-thread peak"), rows)


def _error(values: list[float]) -> float:
    """The relative standard error of a mean of one value from each stratum, by their steps."""
    variance = float(np.mean(np.diff(values) ** 2)) / 2
    return sqrt(variance / len(values)) / mean(values)


def spread_units(n: int, size: int) -> tuple[float, list[int]]:
    """How many units are not empty, and `size` of those, evenly spread."""
    plan, generator, draws = ColoursPlan(Board(n)), random.Random(n), 4000
    spread = [int((i + generator.random()) * len(plan) / draws) for i in range(draws)]
    busy = [unit for unit in spread if not _is_empty(plan, unit)]
    units = [busy[int((i + generator.random()) * len(busy) / size)] for i in range(size)]
    return len(plan) * len(busy) / draws, units


def _sample(n: int, size: int) -> tuple[float, list[Sample]]:
    busy, units = spread_units(n, size)
    with ProcessPoolExecutor(as_thread_count(None), get_context("spawn")) as pool:
        return busy, list(pool.map(_time_unit, [n] * size, units))


def _is_empty(plan: ColoursPlan, unit: int) -> bool:
    return isinstance(held := plan[unit], Necklaces) and not held.sizes


def _time_unit(n: int, unit: int) -> Sample:
    """Time the unit if it is short, and otherwise a random one of its bands."""
    bands.prepare_kernels()
    layout = layout_of(Board(n), ColoursPlan(Board(n))[unit])
    colours = bands.colours_of(layout, n)
    every = list(bands.bands_of(layout, colours))
    chosen = every if len(every) <= 2 else [random.Random(unit).choice(every)]
    start = time.process_time()
    for band in chosen:
        bands.count_band(band, colours, np.zeros(1, np.int64))
    return Sample((time.process_time() - start) * len(every) / len(chosen), peak_megabytes())
