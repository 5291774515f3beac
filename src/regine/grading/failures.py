"""Why a run did not end well."""

import signal
import sys

from regine.checking.error_reports import error_report
from regine.grading import running
from regine.grading.running import WAITING_FACTOR, Outcome

LONGEST_CAUSE = 200
_WINDOWS_FAULTS = {
    0xC0000005: "access violation",
    0xC0000094: "division by zero",
    0xC00000FD: "stack overflow",
}


def failure_of(outcome: Outcome, last_words: str = "") -> str | None:
    """The verdict, if the run failed. `last_words` explain an exit status where no error does."""
    limits, status = outcome.limits, outcome.status
    match outcome.excess:
        case "time":
            return f"out of time: it was stopped after {limits.seconds:g} seconds"
        case "waiting":
            seconds = WAITING_FACTOR * limits.seconds
            return f"out of time: it was stopped after {seconds:g} seconds of waiting"
        case "output":
            return f"too much output: it was stopped after {limits.output_bytes:,} bytes"
        case "memory":
            most = running.MOST_MEMORY >> 20
            return f"crash: it was stopped for using more than {most:,} MB of memory"
    errors = own_errors(outcome)
    if fault := _WINDOWS_FAULTS.get(status & 0xFFFFFFFF):
        return _crash(fault, cause_in(errors))
    if status < 0 and sys.platform != "win32":
        return _crash(str(signal.strsignal(-status)), cause_in(errors))
    if status:
        return _crash(f"exit status {status}", cause_in(errors) or last_words)
    is_reported = error_report("\n".join(errors).lower())
    return _crash("it reported an error", cause_in(errors)) if is_reported else None


def is_refusal(outcome: Outcome) -> bool:
    """Whether the program chose to end with an exit status, as it may for a size it dislikes."""
    is_reported = error_report("\n".join(own_errors(outcome)).lower())
    return not outcome.excess and 0 < outcome.status < 256 and not is_reported


def own_errors(outcome: Outcome) -> list[str]:
    """The shell's complaints are left out: it does not know Windows's `color` or `title`."""
    lines = outcome.errors.splitlines()
    own = [line for line in lines if not line.startswith(("sh: ", "/bin/sh: "))]
    return own if own or not outcome.status else lines


def cause_in(errors: list[str]) -> str:
    """The line that names the cause. It ends a Python traceback, and starts other reports."""
    lines = [line.strip() for line in errors if line[:1].strip()]
    is_traceback = any(line.startswith("Traceback (most recent call last)") for line in lines)
    reports = (line for line in lines if not is_traceback and error_report(line.lower()))
    return next(reports, lines[-1] if lines else "")


def _crash(how: str, cause: str) -> str:
    return f"crash: {how} ({cause[:LONGEST_CAUSE]})" if cause else f"crash: {how}"
