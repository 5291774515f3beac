"""What a program's output gives to be marked, and when the reader is at fault instead."""

import re
from collections import Counter
from typing import NamedTuple

from regine.board import Board
from regine.errors import NotationError
from regine.reading import Fault, Found, Reading
from regine.reading.leftovers import PATTERN_ADVICE
from regine.support.text import quoted

# How the runtimes of common languages, and the shell, report an error.
_ERROR_REPORT = re.compile(
    r"""traceback\ \(most | exception\ in\ thread | unhandled\ exception | uncaught\ \w*e
      | ^[\w.$]{1,99}(?:error|exception)(?::|$) | \(\w{1,99}error\) | (?:fatal|runtime)\ error
      | segmentation\ (?:fault|violation) | core\ dumped | stack\ (?:overflow|smashing|traceback)
      | terminate\ called | panicked\ at | ^panic: | \*\*\*\ exception | sig(?:segv|abrt|fpe)
      | ^(?:aborted|killed|bus\ error|execution\ halted|keyboardinterrupt)$ | loaderror
      | floating\ point\ exception | free\(\):\ | assertion\ .{1,200}\ failed | :[0-9]+:\ error:
      | :\ (?:command\ )?not\ found$ | no\ such\ file\ or | prelude\.[\w!]+: | division\ by\ zero
      | index\ (?:exceeds|out\ of) | \ at\ \S{1,99}\ line\ [0-9]+\.$""",
    re.VERBOSE | re.MULTILINE,
)
_INTEGER = re.compile(r"(?<![0-9.:])[0-9]+(?![0-9]|[.:][0-9])")
_LONE_QUEEN = re.compile(
    r"(?<![\w.])(?:[01](?:\.0*)?|[a-z*#@♛♕👑]|true)[\s\])}|,;'\"]*$", re.MULTILINE
)
_ONE_QUEEN = Board(1, [(0, 0)])
_FEWEST_QUEENS = 4


class Answers(NamedTuple):
    entries: list[Found | Fault]
    """The boards, the broken boards, and any report of an error."""
    doubt: Fault | None
    """The first of the other lines that may hold boards."""

    def unreadable(self) -> NotationError:
        advice = "" if self.doubt and "--" in self.doubt.cause else PATTERN_ADVICE
        return NotationError(f"{self.doubt}{advice}")


def answers_in(reading: Reading, n: int) -> Answers:
    """A fault or a partial board is the program's only if it has the shape of its other boards."""
    forms = {entry.form for entry in reading.entries if _is_surely_a_board(entry)}
    entries: list[Found | Fault] = []
    doubts: list[Fault] = []
    lines, total = reading.text.split("\n"), str(sum(x.form in forms for x in reading.entries))
    for entry in reading.entries:
        if isinstance(entry, Fault):
            is_broken = entry.form in forms or (entry.is_sure and entry.kind != "unreadable")
            (entries if is_broken else doubts).append(entry)
        elif entry.form == "pairs" and forms == {"columns"}:
            # Two numbers among lists are a broken list, unless one of them is the total.
            if total not in _INTEGER.findall(lines[entry.line - 1]):
                entries.append(Fault(entry.line, "this list is cut short", "cut short"))
        elif entry.form not in forms:
            doubts.append(Fault(entry.line, "cannot tell whether these numbers are a board"))
        elif not entry.restates:
            entries.append(entry)
    if n == 1:
        entries, doubts = _one_square(entries, reading.text), []
    if report := error_report(reading.text):
        line = reading.text.count("\n", 0, report.start()) + 1
        words = quoted(reading.text[report.start() : report.start() + 99].partition("\n")[0])
        entries.append(Fault(line, f"the program reported an error: {words}", "crash"))
        return Answers(sorted(entries, key=lambda entry: entry.line), None)
    sentences = {doubt.line for doubt in doubts if _is_a_sentence(doubt, lines[doubt.line - 1])}
    doubts = [doubt for doubt in doubts if doubt.line not in sentences]
    if not doubts and not forms and n > 1:
        doubts = _boards_among(lines, sorted([*reading.skipped, *sentences]), n)
    return Answers(entries, doubts[0] if doubts else None)


def error_report(text: str) -> re.Match[str] | None:
    """The first sign that a program failed, in a text without capitals."""
    return _ERROR_REPORT.search(text)


def _is_surely_a_board(entry: Found | Fault) -> bool:
    """A few numbers could be anything."""
    if isinstance(entry, Fault):
        return False
    n, queens = entry.board.n, len(entry.board.queen_numbers)
    return entry.form in ("grid", "fen") or queens == n or (2 * queens >= n and 2 < queens < 2 * n)


def _one_square(entries: list[Found | Fault], text: str) -> list[Found | Fault]:
    """A board of size 1 looks like a serial number or a total, so any one of them will do."""
    is_right = (isinstance(x, Found) and x.board == _ONE_QUEEN for x in entries)
    if any(is_right) or (not entries and _LONE_QUEEN.search(text)):
        return [Found(1, _ONE_QUEEN)]
    return entries


def _is_a_sentence(doubt: Fault, line: str) -> bool:
    has_few_numbers = len(_INTEGER.findall(line)) < _FEWEST_QUEENS
    return doubt.form != "grid" and has_few_numbers and 2 * sum(map(str.isalpha, line)) > len(line)


def _boards_among(lines: list[str], numbers: list[int], n: int) -> list[Fault]:
    """Lines of text that are alike, and have as many integers or repeated words as a board."""
    room = Counter[object]()
    for number in numbers:
        line = lines[number - 1]
        words, (shape, integers) = line.split(), _INTEGER.subn("0", line)
        is_row = len(words) >= max(n, _FEWEST_QUEENS) and len(set(words)) < 3
        key = len(words) if is_row else re.sub(r"[^\W\d]+", "a", shape) if integers > 1 else shape
        room[key] += 1 if is_row else integers
        if room[key] >= (
            2 * n if 1 < integers < max(n, _FEWEST_QUEENS) else max(n, _FEWEST_QUEENS)
        ):
            return [Fault(number, f"cannot tell whether {quoted(line)} is part of a board")]
    return []
