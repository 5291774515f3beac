"""Checks on the numbers that callers pass in."""

import operator
import os
import sys
from typing import SupportsIndex

from regine.errors import InputError, SizeError

MOST_THREADS = 1024
FEW_CPUS = 8


def as_integer(value: SupportsIndex, name: str) -> int:
    """Accept Python and NumPy integers, but not floats, strings or booleans."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}")
    return operator.index(value)


def as_size(value: SupportsIndex, largest: int, purpose: str) -> int:
    """A board size from 0 to `largest`; `purpose` completes "the largest size for ..."."""
    n = as_integer(value, "the size")
    if n < 0:
        raise SizeError("the size cannot be negative")
    if n > largest:
        raise SizeError(f"the size is too large: the largest for {purpose} is {largest:,}")
    return n


def as_thread_count(threads: SupportsIndex | None, is_brief: bool = False) -> int:
    """The number of threads to use; None means one for each CPU that this process may use."""
    if threads is None:
        # SLURM may not pin its jobs. It sets the first of these only for --cpus-per-task.
        granted = os.environ.get("SLURM_CPUS_PER_TASK") or os.environ.get("SLURM_CPUS_ON_NODE", "")
        cpus = _usable_cpus(is_brief)
        return max(min(cpus, int(granted) if granted.isdecimal() else MOST_THREADS), 1)
    count = as_integer(threads, "threads")
    if not 1 <= count <= MOST_THREADS:
        raise InputError(f"the number of threads must be from 1 to {MOST_THREADS}, not {count}")
    return count


def _usable_cpus(is_brief: bool) -> int:
    cpus = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    # To look up a container's quota would take a good part of a brief job's time. On Windows, loky
    # allows 61 CPUs at most, which is a limit on processes.
    if (is_brief and cpus <= FEW_CPUS) or sys.platform == "win32":
        return cpus
    try:
        from loky import cpu_count  # It heeds that quota.
    except RuntimeError:  # It cannot be imported once the main thread has ended.
        return cpus
    return int(cpu_count())
