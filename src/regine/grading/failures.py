"""Why a run did not end well."""

import signal
import sys
from typing import Literal, NamedTuple, TypeAlias

from regine.checking.error_reports import error_report
from regine.grading import running
from regine.grading.folders import BuildFailure
from regine.grading.running import WAITING_FACTOR, Outcome
from regine.support.text import without_colours

Kind: TypeAlias = Literal[
    "right",
    "no program",
    "does not compile",
    "crash",
    "out of time",
    "too much output",
    "unreadable",
    "printed nothing",
    "returned nothing",
    "ignores n",
    "unearned",
    "boards",
    "total",
    "serials",
    "count",
]

LONGEST_CAUSE = 200
_WINDOWS_FAULTS = {
    0xC0000005: "access violation",
    0xC0000094: "division by zero",
    0xC00000FD: "stack overflow",
}


class Finding(NamedTuple):
    kind: Kind
    verdict: str
    line: int | None = None  # The line of the output that it speaks of.


def failure_to_start(error: BuildFailure | OSError) -> Finding:
    if isinstance(error, OSError):
        return _crash("it cannot be copied or started", str(error.strerror or error))
    kind: Kind = "no program" if error.lacks_a_language else "does not compile"
    return Finding(kind, f"does not compile: {error}")


def failure_of(outcome: Outcome, last_words: str = "") -> Finding | None:
    """The verdict, if the run failed. `last_words` explain an exit status where no error does."""
    limits, status = outcome.limits, outcome.status
    match outcome.excess:
        case "time":
            return _stopped("out of time", f"{limits.seconds:g} seconds")
        case "waiting":
            return _stopped(
                "out of time", f"{WAITING_FACTOR * limits.seconds:g} seconds of waiting"
            )
        case "output":
            return _stopped("too much output", f"{limits.output_bytes:,} bytes")
        case "memory":
            most = running.MOST_MEMORY >> 20
            return _crash(f"it was stopped for using more than {most:,} MB of memory", "")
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
    lines = without_colours(outcome.errors).splitlines()
    own = [line for line in lines if not line.startswith(("sh: ", "/bin/sh: "))]
    return own if own or not outcome.status else lines


def cause_in(errors: list[str]) -> str:
    """The line that names the cause. It ends a Python traceback, and starts other reports."""
    lines = [line.strip() for line in errors if line[:1].strip()]
    is_traceback = any(line.startswith("Traceback (most recent call last)") for line in lines)
    reports = (line for line in lines if not is_traceback and error_report(line.lower()))
    return next(reports, lines[-1] if lines else "")


def _stopped(kind: Kind, limit: str) -> Finding:
    return Finding(kind, f"{kind}: it was stopped after {limit}")


def _crash(how: str, cause: str) -> Finding:
    cause = without_colours(cause)
    cause = cause if len(cause) <= LONGEST_CAUSE else f"{cause[:LONGEST_CAUSE]}..."
    return Finding("crash", f"crash: {how} ({cause})" if cause else f"crash: {how}")
