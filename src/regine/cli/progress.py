"""How far a long count has come: a bar on a terminal, and otherwise a line now and then."""

import sys
from contextlib import suppress
from datetime import timedelta
from time import monotonic
from typing import Any

from regine.cli.console import note

QUIET_SECONDS = 1.5
LOG_SECONDS = 180


class ProgressDisplay:
    """Call it with (done, total). It shows nothing of a count that soon ends."""

    def __init__(self, label: str, noun: str = "units") -> None:
        self.done = self.total = 0
        self._label, self._noun = label, noun
        self._began = self._logged = monotonic()
        self._done_at_first: int | None = None
        self._bar: Any = None

    def __call__(self, done: int, total: int) -> None:
        is_new_stage = total != self.total
        self.done, self.total, now = done, total, monotonic()
        # Units from a checkpoint say nothing about the pace.
        if self._done_at_first is None or is_new_stage:
            self._began, self._done_at_first = now, done
        if now - self._began < QUIET_SECONDS:
            return
        left = time_left(now - self._began, done - self._done_at_first, total - done)
        if sys.stderr.isatty():
            self._bar = self._bar or self._make_bar()
            self._bar.update(self._bar.task_ids[0], completed=done, total=total, left=left)
            self._bar.start()
        elif now - self._logged >= LOG_SECONDS:
            self._logged = now
            note(f"{self._label}: {share_done(done, total, self._noun)}, {left}")

    def close(self) -> None:
        if self._bar is not None:
            with suppress(OSError):  # The terminal has gone.
                self._bar.stop()

    def _make_bar(self) -> Any:
        from rich.console import Console
        from rich.progress import BarColumn, Progress

        bar = Progress(
            self._label,
            BarColumn(bar_width=12),
            "{task.completed:,} of {task.total:,} " + self._noun + ", {task.fields[left]}",
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=False,
            refresh_per_second=2,
        )
        bar.add_task("", left="")
        return bar


def share_done(done: int, total: int, noun: str = "units") -> str:
    per_mille = 1000 * done // total if total else 1000  # Rounded down: 100% means all.
    return f"{done:,} of {total:,} {noun} ({per_mille / 10:g}%)"


def time_left(elapsed: float, done: int, remaining: int) -> str:
    if not done:
        return "estimating the time left"
    return f"{timedelta(seconds=round(elapsed / done * remaining))} left"
