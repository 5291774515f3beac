"""Whether the serial numbers and the total that a program printed fit its boards."""

import re

from regine.reading import Found, Reading
from regine.reading.leftovers import OWN_HEADING

_INTEGER = re.compile(r"(?<![0-9.:,])(?:[0-9]{1,3}(?:,[0-9]{3})+|[0-9]{1,18})(?![0-9]|[.:,][0-9])")
# A number beside these measures the run or numbers a prompt, and does not count boards.
_MEASURE = re.compile(
    r"[0-9] ?[mnuμ]?s\b|sec|milli|time|temp[os]|zeit|vrijeme|nod[eio]|step|call|trie|attempt"
    r"|iter|backtrack|exit|code|return|[>$?]\s*$"
)
_SMALLEST_SIZE = 4  # Below it there is at most one board, which looks like a number itself.


def total_fault(reading: Reading, n: int) -> str | None:
    """A total is a lone number after the last board. If there are several, one must fit."""
    boards, lines = _boards(reading), reading.text.split("\n")
    if n < _SMALLEST_SIZE or not boards:
        return None
    totals = []
    for line in (lines[i - 1] for i in sorted(reading.skipped) if i > reading.entries[-1].line):
        numbers = _integers(line)
        if len(boards) in numbers:
            return None
        others = [number for number in numbers if number != n]
        totals += others if len(others) == 1 and not _MEASURE.search(line) else []
    return f"wrong total: it printed {totals[0]} after {len(boards)} boards" if totals else None


def serial_fault(reading: Reading, n: int) -> str | None:
    """Serial numbers stand before every board. They must count up, from 0 or from 1."""
    boards, lines = _boards(reading), reading.text.split("\n")
    if n < _SMALLEST_SIZE or not reading.text:
        return None
    serials = []
    for above, board in zip([0, *(board.line for board in boards)], boards, strict=False):
        headings = [i for i in range(above + 1, board.line) if _is_heading(i, lines, reading)]
        if (serial := _own_serial(board, lines[board.line - 1])) is None and not headings:
            return None
        serials.append(_integers(lines[headings[-1] - 1])[0] if serial is None else serial)
    first = serials[0] if serials else 0
    if first > 2 or (first < 2 and serials == list(range(first, first + len(serials)))):
        return None  # A larger first number is something else, such as the size.
    shown = ", ".join(map(str, serials[:6])) + ", ..." * (len(serials) > 6)
    return f"wrong serial numbers: {shown} do not count up"


def _is_heading(number: int, lines: list[str], reading: Reading) -> bool:
    line = lines[number - 1]
    is_text = number in reading.skipped or OWN_HEADING.match(line)
    return bool(is_text and len(_integers(line)) == 1 and not _MEASURE.search(line))


def _own_serial(board: Found, line: str) -> int | None:
    """The number before a list of columns, as in `Solution 3: 2 0 3 1`."""
    first, *others = [*map(int, re.findall("[0-9]{1,18}", line))] or [0]
    columns = [column for _, column in board.board.queens]
    is_before_them = others in (columns, [column + 1 for column in columns])
    is_before_them &= not line.startswith("[1] ")  # R prints that before every vector.
    return first if board.form == "columns" and is_before_them else None


def _boards(reading: Reading) -> list[Found]:
    return [entry for entry in reading.entries if isinstance(entry, Found) and not entry.restates]


def _integers(line: str) -> list[int]:
    return [int(number.replace(",", "")[:18]) for number in _INTEGER.findall(line)]
