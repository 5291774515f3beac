"""Run a command with limits on its time, output and memory, and leave no process behind."""

import os
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import starmap
from pathlib import Path
from tempfile import TemporaryFile
from threading import Event
from time import monotonic
from typing import IO, Literal, NamedTuple

import psutil

from regine.grading.folders import ROOM_BYTES

MOST_MEMORY = 2**30
MOST_FILE_BYTES = 2**28  # A program that filled the disk would end the whole class's grading.
KEPT_BYTES = 1 << 16  # Of a stream that is only shown, from each end.
LOOK_SECONDS = 0.02
WAITING_FACTOR = 3  # A program that sleeps has so many times its CPU time on the clock,
BUSY_FACTOR = 20  # and each second of work adds so many, for a machine that is overloaded.
MARK = "REGINE_RUN"  # In the environment, it marks a run's processes even when they are orphans.

Excess = Literal["time", "waiting", "output", "memory"]


class Limits(NamedTuple):
    seconds: float  # Of CPU time.
    output_bytes: int
    stop: Event
    runtime_memory: int = 0  # What the language itself takes, beyond MOST_MEMORY.


class Outcome(NamedTuple):
    status: int
    output: bytes
    errors: str
    excess: Excess | None
    """The limit that the command was stopped for."""
    limits: Limits


class Stopped(Exception):
    """Nobody waits for the outcome any longer."""


def run_within(
    limits: Limits,
    command: Sequence[str],
    folder: Path,
    given: bytes = b"",
    variables: Mapping[str, str] = {},
) -> Outcome:
    """`given` is its standard input. Files serve as its streams, as an orphan can hold a pipe."""
    scratch = dict.fromkeys(["TMPDIR", "TEMP", "TMP"], str(folder))
    with TemporaryFile() as stdin, TemporaryFile(buffering=0) as output, TemporaryFile() as errors:
        stdin.write(given)
        stdin.seek(0)
        environment = os.environ | scratch | {"PYTHONUTF8": "1", **variables}
        family = _Family(
            command, environment, stdin=stdin, stdout=output, stderr=errors, cwd=folder
        )
        try:
            status, excess = _watch(family, limits, [output, errors], folder)
        finally:
            family.end()
        output.seek(0)
        printed = output.read(KEPT_BYTES) if excess else output.readall()
        _require_room(output)
        return Outcome(status, printed, _both_ends(errors), excess, limits)


def _watch(
    family: "_Family", limits: Limits, files: list[IO[bytes]], folder: Path
) -> tuple[int, Excess | None]:
    started = monotonic()
    while not limits.stop.is_set():
        status = None
        with suppress(psutil.TimeoutExpired, subprocess.TimeoutExpired):
            status = family.first.wait(LOOK_SECONDS) or 0
        if sum(map(_size_of, files)) > limits.output_bytes:
            return 1, "output"
        if status is not None:
            return status, None
        if _bytes_in(folder) > limits.output_bytes + MOST_FILE_BYTES:
            return 1, "output"
        family.find_children()
        if family.uses_more_memory_than(MOST_MEMORY + limits.runtime_memory):
            return 1, "memory"
        worked, elapsed = family.cpu_seconds(), monotonic() - started
        if min(worked, elapsed) > limits.seconds:  # Several threads do not use up the time sooner.
            return 1, "time"
        if elapsed > WAITING_FACTOR * limits.seconds + BUSY_FACTOR * worked:
            return 1, "waiting"
    raise Stopped


class _Family:
    """A command's process, and all that descend from it.

    Two marks tell them even as orphans. One is in the environment. On Linux the other is a limit
    on the size of a file, too high to matter, which a process keeps if it empties its environment.
    """

    def __init__(self, command: Sequence[str], environment: dict[str, str], **streams: object):
        self._mark = 2**32 + int.from_bytes(os.urandom(4))  # In blocks of 512 bytes, as a limit.
        if sys.platform == "linux":
            command = ["/bin/sh", "-c", f'ulimit -f {self._mark} 2>&-; exec "$@"', "sh", *command]
        self.first = psutil.Popen(
            command,
            env=environment | {MARK: str(self._mark)},
            start_new_session=True,  # It cannot reach the terminal, or signal us by its group.
            **streams,  # type: ignore[arg-type]
        )
        self._seconds: dict[psutil.Process, float] = {self.first: 0}

    def find_children(self) -> None:
        with suppress(psutil.Error):
            self._seconds = dict.fromkeys(self.first.children(recursive=True), 0.0) | self._seconds

    def cpu_seconds(self) -> float:
        for member in self._seconds:
            with suppress(psutil.Error):
                self._seconds[member] = sum(member.cpu_times()[:2])
        return sum(self._seconds.values())

    def uses_more_memory_than(self, most: int) -> bool:
        """A shared page counts once. That is slow to work out, so first count it for each."""
        resident = {}
        for member in self._seconds:
            with suppress(psutil.Error):
                resident[member] = member.memory_info().rss
        return sum(resident.values()) > most and sum(starmap(_own_memory, resident.items())) > most

    def end(self) -> None:
        """Go on until none is left, since a process may start another as it is being ended."""
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self.first.pid, signal.SIGKILL)
        ended: set[psutil.Process] = set()
        while alive := {*self._seconds, *filter(self._is_marked, psutil.process_iter())} - ended:
            for member in alive:
                with suppress(psutil.Error):
                    member.kill()
            ended |= alive
        psutil.wait_procs([self.first], 5)

    def _is_marked(self, process: psutil.Process) -> bool:
        with suppress(psutil.Error, OSError):
            if (
                sys.platform == "linux"
                and process.rlimit(psutil.RLIMIT_FSIZE)[1] == self._mark << 9
            ):
                return True
            return process.environ().get(MARK) == str(self._mark)
        return False


def _own_memory(process: psutil.Process, resident: int) -> int:
    try:
        memory = process.memory_full_info()
    except psutil.NoSuchProcess:
        return 0
    except (psutil.Error, OSError):  # The system may not tell.
        return resident
    return getattr(memory, "pss", memory.uss)


def _size_of(file: IO[bytes]) -> int:
    return os.fstat(file.fileno()).st_size


def _bytes_in(folder: Path) -> int:
    with suppress(OSError):
        return sum(path.lstat().st_size for path in folder.iterdir())
    return 0


def _require_room(output: IO[bytes]) -> None:
    """Raise an OSError if the output cannot grow. A program in C would not even have noticed."""
    output.seek(0, os.SEEK_END)
    for _ in range(2):  # The first write may only be cut short.
        output.write(bytes(ROOM_BYTES // 2))


def _both_ends(file: IO[bytes]) -> str:
    """Java names an exception at the start of its report, and Python at the end."""
    file.seek(0)
    start = file.read(KEPT_BYTES)
    is_cut = file.seek(max(len(start), _size_of(file) - KEPT_BYTES)) > len(start)
    return (start + b"\n[...]\n" * is_cut + file.read(KEPT_BYTES)).decode(errors="replace")
