"""Run a command with limits on its time, output and memory, and leave no process behind."""

import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile
from threading import Event
from time import monotonic
from typing import Literal, NamedTuple

import psutil

MOST_MEMORY = 2**30
LOOK_SECONDS = 0.02
MARK = "REGINE_RUN"  # In the environment, it marks a run's processes even when they are orphans.

Excess = Literal["time", "output", "memory"]


class Limits(NamedTuple):
    seconds: float
    output_bytes: int
    stop: Event


class Outcome(NamedTuple):
    status: int
    output: bytes
    errors: bytes
    excess: Excess | None
    """The limit that the command was stopped for."""
    limits: Limits


def run_within(limits: Limits, command: Sequence[str], folder: Path, text: str = "") -> Outcome:
    """`text` is its standard input. Files serve as its streams, since an orphan can hold a pipe."""
    mark = os.urandom(8).hex()
    excess: Excess | None = None
    scratch = dict.fromkeys(["TMPDIR", "TEMP", "TMP"], str(folder))
    environment = os.environ | scratch | {MARK: mark, "PYTHONUTF8": "1"}
    with TemporaryFile() as given, TemporaryFile() as output, TemporaryFile() as errors:
        given.write(text.encode())
        given.seek(0)
        process = psutil.Popen(
            command,
            stdin=given,
            stdout=output,
            stderr=errors,
            cwd=folder,
            env=environment,
            start_new_session=True,  # It cannot reach the terminal, or signal us by its group.
        )
        family: set[psutil.Process] = {process}
        deadline, is_running = monotonic() + limits.seconds, True
        try:
            while is_running and not excess and not limits.stop.is_set():
                with suppress(psutil.TimeoutExpired, subprocess.TimeoutExpired):
                    status, is_running = process.wait(LOOK_SECONDS), False
                written = sum(os.fstat(file.fileno()).st_size for file in (output, errors))
                if written > limits.output_bytes:
                    excess = "output"
                elif is_running and _memory_of(process, family) > MOST_MEMORY:
                    excess = "memory"
                elif is_running and monotonic() > deadline:
                    excess = "time"
        finally:
            if sys.platform != "win32":  # This finds even those that emptied their environment.
                with suppress(OSError):
                    os.killpg(process.pid, signal.SIGKILL)
            _end(family, mark)
        for file in (output, errors):
            file.seek(0)
        streams = output.read(limits.output_bytes), errors.read(limits.output_bytes)
        return Outcome(1 if is_running else status or 0, *streams, excess, limits)


def _memory_of(process: psutil.Process, family: set[psutil.Process]) -> int:
    """The memory in use, not the address space, of which a JVM takes far more than it needs."""
    with suppress(psutil.Error):
        family.update(process.children(recursive=True))
    total = 0
    for member in family:
        with suppress(psutil.Error):
            total += member.memory_info().rss
    return total


def _end(family: set[psutil.Process], mark: str) -> None:
    """Go on until none is left, since a process may start another as it is being ended."""
    while family := family | {other for other in psutil.process_iter() if _has(other, mark)}:
        for member in family:
            with suppress(psutil.Error):
                member.kill()
        psutil.wait_procs([member for member in family if isinstance(member, psutil.Popen)], 5)
        family = set()


def _has(process: psutil.Process, mark: str) -> bool:
    with suppress(psutil.Error, OSError):
        return process.environ().get(MARK) == mark
    return False
