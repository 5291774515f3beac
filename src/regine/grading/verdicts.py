"""The verdict on one run of a program."""

import re
import signal
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from regine.board import Board
from regine.checking.expected import how_many
from regine.checking.marks import Marks, mark_reading
from regine.checking.numbering import serial_fault, total_fault
from regine.checking.outputs import error_report
from regine.checking.reports import MarksReport
from regine.errors import InputError
from regine.grading.running import MOST_MEMORY, Outcome
from regine.hints import Hints
from regine.reading import read_all
from regine.reading.decoding import MOST_BYTES

RIGHT = "right"
KEPT_CHARACTERS = 4000
LONGEST_PROMPT = 300
MOST_PROMPT_ENDS = 16
_WINDOWS_FAULTS = {
    0xC0000005: "access violation",
    0xC0000094: "division by zero",
    0xC00000FD: "stack overflow",
}
_PROMPT_END = re.compile(r"[^\s0-9] *(?=[-0-9.\[({_*#|+QqXx♛♕]|[a-p][0-9])")


@dataclass(frozen=True)
class Run:
    n: int
    verdict: str
    """One line. It is "right", or else starts with the kind of fault."""
    marks: Marks | None = field(default=None, repr=False)
    output: str = field(default="", repr=False)
    """The start of its standard output."""
    errors: str = field(default="", repr=False)
    """The end of its standard error, or what the compiler said."""

    @property
    def is_correct(self) -> bool:
        return self.verdict == RIGHT


def most_output(n: int) -> int:
    """Room for every solution in a wide frame, and for plenty of tracing."""
    return min(2_000_000 + 10 * n * n * how_many(Board(n), False), MOST_BYTES)


def judge(n: int, outcome: Outcome) -> Run:
    output = outcome.output[:KEPT_CHARACTERS].decode(errors="replace")
    errors = outcome.errors[-KEPT_CHARACTERS:].decode(errors="replace")
    failure, text = _failure(outcome, errors), outcome.output.decode(errors="replace")
    if failure and outcome.excess:
        return Run(n, failure, None, output, errors)
    verdict, marks = _marked(n, text)
    if not (failure or marks):
        retries = (_marked(n, rest) for rest in _without_a_prompt(text))
        verdict, marks = next((retry for retry in retries if retry[1]), (verdict, marks))
    return Run(n, failure or verdict, marks, output, errors)


def _marked(n: int, output: str) -> tuple[str, Marks | None]:
    try:
        reading = read_all(output, Hints(n))
        marks, _ = mark_reading(reading, [Board(n)], unique=False)
    except InputError as error:
        cause = str(error).partition("; --pattern")[0].replace("save the text as", "print ASCII or")
        return f"unreadable: {cause}", None
    if not marks:
        return MarksReport(marks).brief(), marks
    return total_fault(reading, n) or serial_fault(reading, n) or RIGHT, marks


def _without_a_prompt(output: str) -> Iterator[str]:
    """The size is not echoed, so a prompt runs into the next line. Cut it wherever it may end."""
    for end in islice(_PROMPT_END.finditer(output, 0, LONGEST_PROMPT), MOST_PROMPT_ENDS):
        above, newline, prompt = output[: end.end()].rpartition("\n")
        has_words = re.search(r"[^\W\d_]{2}|[n?>]", prompt.lower())
        if has_words and len(re.findall("[0-9]+", prompt)) < 4 and len(output) < 200_000:
            yield above + newline + output[end.end() :]


def _failure(outcome: Outcome, errors: str) -> str | None:
    if outcome.excess == "time":
        return f"out of time: it was stopped after {outcome.limits.seconds:g} seconds"
    if outcome.excess == "output":
        return f"too much output: it was stopped after {outcome.limits.output_bytes:,} bytes"
    if outcome.excess == "memory":
        return f"crash: it was stopped for using more than {MOST_MEMORY >> 20:,} MB of memory"
    lines = [line.strip() for line in errors.splitlines() if line[:1].strip()]
    last_words = f" ({lines[-1][:200]})" if lines else ""
    if fault := _WINDOWS_FAULTS.get(outcome.status & 0xFFFFFFFF):
        return f"crash: {fault}{last_words}"
    if outcome.status < 0 and sys.platform != "win32":
        return f"crash: {signal.strsignal(-outcome.status)}{last_words}"
    if outcome.status:
        return f"crash: exit status {outcome.status}{last_words}"
    return f"crash: it reported an error{last_words}" if error_report(errors.lower()) else None
