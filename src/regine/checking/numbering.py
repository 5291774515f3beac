"""Whether the serial numbers and the total that a program printed fit its boards."""

import re

from regine.reading import Found, Reading
from regine.reading.leftovers import OWN_HEADING

_INTEGER = re.compile(
    r"(?<![0-9])(?<![0-9][.:,])(?:[0-9]{1,3}(?:,[0-9]{3})+|[0-9]{1,18})(?![0-9]|[.:,][0-9])"
)
# A number beside these measures the run or belongs to a prompt.
_MEASURE = re.compile(
    r"[0-9] ?[mnuμ]?s\b|sec|milli|time|temp[os]|zeit|vrijeme|durat|elaps|[>$?]\s*$|pre(?:ss|mi)"
)
_EFFORT = re.compile(r"nod[eio]|step|call|trie|attempt|iter|backtrack|exit|code|return")
_SIZE = r"(?:\bn|size|dimension\w*)\W*{n}\b|\b{n}\W?(?:x\W?{n}|queen|regin|dame|rein|kraljic)"
_SMALLEST_SIZE = 4  # Below it there is at most one board, which looks like a number itself.


def total_fault(reading: Reading, n: int) -> str | None:
    """A total is a lone number after the last board. If there are several, one must fit."""
    boards, lines = _boards(reading), reading.text.split("\n")
    end = reading.entries[-1].line if reading.entries else 0
    totals = []
    for line in (lines[number - 1] for number in reading.skipped if number > end):
        if len(boards) in _integers(line):
            return None
        # Without boards, "n must be at least 4" is likelier than a total that has no such label.
        is_labelled = n >= _SMALLEST_SIZE or (
            n > 1 and re.search(r"(?:tot|solu).*[:=]\W*\d+$", line)
        )
        if is_labelled and (total := _lone_number(line, n)) is not None:
            totals.append(total)
    return f"wrong total: it printed {totals[0]} after {len(boards)} boards" if totals else None


def serial_fault(reading: Reading, n: int) -> str | None:
    """Serial numbers stand before every board. They must count up, from 0 or from 1."""
    boards, lines = _boards(reading), reading.text.split("\n")
    if n < _SMALLEST_SIZE or not reading.text:
        return None
    serials, skipped = [], set(reading.skipped)
    for above, board in zip([0, *(board.line for board in boards)], boards, strict=False):
        texts = (i for i in range(above + 1, board.line) if _is_text(i, lines, skipped))
        numbers = [_lone_number(lines[i - 1], n) for i in texts]
        numbers.append(_own_serial(board, lines[board.line - 1]))
        if not (found := [number for number in numbers if number is not None]):
            return None
        serials.append(found[-1])
    in_order = [*range(serials[0], serials[0] + len(serials))] if serials else []
    # Numbers that pass the count of boards by far are something else, such as the steps taken.
    if not serials or min(serials) > len(serials) + 1 or (serials == in_order and serials[0] < 2):
        return None
    if set(serials) == {n}:
        return None
    shown = ", ".join(map(str, serials[:6])) + ", ..." * (len(serials) > 6)
    return f"wrong serial numbers: {shown} do not count up"


def _is_text(number: int, lines: list[str], skipped: set[int]) -> bool:
    return number in skipped or bool(OWN_HEADING.match(lines[number - 1]))


def _lone_number(line: str, n: int) -> int | None:
    """The line's only number but for the size, if it may count boards."""
    numbers = _integers(re.sub(_SIZE.format(n=n), "", line))
    numbers = [number for number in numbers if number != n] if len(numbers) == 2 else numbers
    is_effort = _EFFORT.search(line) and not line.startswith(
        ("solutions", "soluzioni", "total sol")
    )
    return numbers[0] if len(numbers) == 1 and not (is_effort or _MEASURE.search(line)) else None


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
