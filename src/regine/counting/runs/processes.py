"""Stop units in other processes of this machine, where a `Stop` is only a copy."""

import os
from collections.abc import Iterable
from concurrent.futures import CancelledError
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import mkstemp
from threading import Event, Thread

from regine.counting.plan import Stop
from regine.counting.runs.job import Record, Result, Runner, Work

WATCH_SECONDS = 0.1


@dataclass
class ProcessRunner:
    """Its units go on only while a file of its own exists."""

    pool: Runner

    def run(self, work: Work[Result], units: Iterable[int], record: Record[Result]) -> None:
        descriptor, name = mkstemp(prefix="regine-running-")
        os.close(descriptor)  # On Windows, other processes could not touch an open file.
        try:
            self.pool.run(partial(_while_it_exists, Path(name), work), units, record)
        finally:
            Path(name).unlink(missing_ok=True)


def _while_it_exists(token: Path, work: Work[Result], unit: int, stop: Stop) -> Result:
    finished = Event()

    def watch() -> None:
        while not finished.wait(WATCH_SECONDS):
            if not token.exists():
                stop.request()

    os.utime(token)  # Fails if the run is over, and keeps the cleaners of old files away.
    Thread(target=watch, daemon=True).start()
    try:
        subtotal = work(unit, stop)
    finally:
        finished.set()
    if stop.is_requested:
        raise CancelledError(f"unit {unit} was stopped, because {token} has gone")
    return subtotal
