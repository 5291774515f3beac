"""A program's output, read: its boards, and the remarks between them."""

from bisect import bisect_left
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from regine.advice import GIVE_PATTERN, Note, skipped_note
from regine.board import Board
from regine.checking import wide_grids
from regine.checking.breaks import Lines, with_breaks
from regine.checking.error_reports import error_report
from regine.checking.marks import Answer
from regine.checking.prompts import Prompt
from regine.checking.shapes import NUMBER, numbers_in
from regine.checking.sorting import SMALLEST_TELLING_SIZE, Entry, Sorting, Style, is_full
from regine.checking.traces import Wordings, possible_traces, read_without
from regine.hints import Hints
from regine.reading import Fault, Found, Reading
from regine.reading.decoding import plain_text
from regine.reading.leftovers import OWN_HEADING
from regine.support.text import quoted

if TYPE_CHECKING:
    from regine.checking.bulk import Cut

FEWEST_BULK_BYTES = 100_000


class Habits(NamedTuple):
    """What a program's other runs have shown of it."""

    prompt: Prompt = Prompt()
    style: Style | None = None
    fewest_boards: int = 2  # So many beside lines that look like a trace show that they are one.


class Remark(NamedTuple):
    """A line that holds no board, or the part of a line that stands before its board."""

    line: int
    text: str
    boards_before: int
    is_label: bool = False


@dataclass(frozen=True)
class Output:
    """The reader's lines are not quite the program's: some are broken, and `cuts` are left out."""

    n: int | None
    entries: list[Entry]
    reading: Reading
    sorting: Sorting
    trace_words: Wordings
    line_numbers: Sequence[int]  # The program's number for each of the reader's lines.
    first_doubt: Fault | None
    cuts: Sequence["Cut"] = ()

    @property
    def doubt(self) -> Fault | None:
        """The first line that may hold a board which cannot be read."""
        if doubt := self.first_doubt:
            line = self.line_numbers[doubt.line]
            return doubt._replace(line=line, advice=doubt.advice or GIVE_PATTERN)
        return None

    @property
    def style(self) -> Style:
        return self.sorting.style(self.trace_words)

    def answers(self, puzzle: Board | None) -> Iterator[Answer]:
        """The boards in order. Many that solve the `puzzle` come marked as such."""
        cuts = deque(self.cuts)
        for entry in self.entries:
            line = self.line_numbers[entry.line]
            if cuts and cuts[0].lines[0] < line:
                yield from cuts.popleft().answers(puzzle)
            yield line, entry if isinstance(entry, Fault) else entry.board

    def boards_seen(self) -> list[int]:
        """The places of the boards that are not in the `cuts`, from 0."""
        return [place + self._cut_above(entry.line) for place, entry in enumerate(self.entries)]

    def remarks(self) -> Iterator[Remark]:
        """Those beside the boards of the `cuts` are left out: their numbers run on evenly."""
        lines, starts = self.sorting.lines, [entry.line for entry in self.entries]
        entries = dict(zip(starts, self.entries, strict=True))
        # The parts of a broken line are joined again, unless one is a board.
        for (number, has_board), parts in groupby(
            range(1, len(lines)), lambda line: (self.line_numbers[line], line in entries)
        ):
            first, *others = parts
            before = bisect_left(starts, first) + self._cut_above(first)
            if not has_board:
                yield Remark(number, "".join(lines[line] for line in (first, *others)), before)
            elif label := _label_before(entries[first], lines[first]):
                yield Remark(number, label, before, is_label=True)

    def lines_without_boards(self) -> list[Remark]:
        """For a program that should only count. Below size 4 its count may be read as a board."""
        lines, n = self.sorting.lines, self.n or 0
        boards = {x.line: x for x in self.entries if n >= SMALLEST_TELLING_SIZE and is_full(x)}
        grids = (line for line, board in boards.items() if board.form == "grid")
        rows = {
            x
            for line in grids
            for x in range(line, line + n)
            if len("".join(lines[x : x + 1])) == n
        }
        own = (line for line in range(1, len(lines)) if line not in boards and line not in rows)
        parts = groupby(own, self.line_numbers.__getitem__)
        return [Remark(number, "".join(lines[line] for line in same), 0) for number, same in parts]

    def height_of(self, line: int) -> int:
        """How many of the program's lines the board on one of them takes, at most."""
        lines, skipped = self.sorting.lines, {*self.reading.skipped}
        starts = {entry.line for entry in self.entries}
        first = next((x for x in starts if self.line_numbers[x] == line), None)
        if first is None:  # It was cut out.
            return next((cut.lines.step for cut in self.cuts if line in cut.lines), 1)
        ends = (
            x
            for x in range(first + 1, len(lines))
            if x in starts or not lines[x].strip() or (x in skipped or OWN_HEADING.match(lines[x]))
        )
        return self.line_numbers[next(ends, len(lines)) - 1] - line + 1

    def _cut_above(self, line: int) -> int:
        """How many boards are cut out above one of the reader's lines."""
        above = bisect_left(self.cuts, self.line_numbers[line], key=lambda cut: cut.lines[0])
        return sum(len(cut.lines) for cut in self.cuts[:above])

    def notes(self) -> list[Note]:
        numbers = self.line_numbers
        notes = [x._replace(line=x.line and numbers[x.line]) for x in self.reading.choices]
        if skipped := [*dict.fromkeys(numbers[line] for line in self.reading.skipped)]:
            more = sum(cut.skipped for cut in self.cuts)
            notes.append(skipped_note(skipped, len(skipped) + more))
        return notes


def read_output(text: str | bytes, hints: Hints, n: int | None, habits: Habits) -> Output:
    """With no `n`, the size is that of most of the boards."""
    read = partial(_read, hints=hints, n=n, habits=habits)
    if len(text) >= FEWEST_BULK_BYTES:
        from regine.checking.bulk import read_in_bulk

        data = text.encode(errors="replace") if isinstance(text, str) else text
        if output := read_in_bulk(data, read):
            return output
    return read(text)


def usual_size(reading: Reading) -> int | None:
    """That of most of the boards. `[]` may mean that there are none."""
    sizes = Counter(x.board.n for x in reading.entries if isinstance(x, Found) and x.board.n)
    return max(sizes, key=sizes.__getitem__, default=None)


def _read(data: str | bytes, hints: Hints, n: int | None, habits: Habits) -> Output:
    lines = with_breaks(plain_text(data), habits.prompt, hints.size)
    if n and n >= wide_grids.SMALLEST_SIZE and hints == Hints(n, hints.base):
        lines = lines._replace(texts=wide_grids.with_grids_as_fen(lines.texts, n))
    reading, traces = _read_past_traces(lines, hints, n, habits)
    if n is None and (n := usual_size(reading)):
        is_clean = all(isinstance(x, Found) and x.board.n > 1 for x in reading.entries)
        if not is_clean:  # It helps to know the size.
            return _read(data, replace(hints, size=n), n, habits)
    sorting = Sorting(reading, lines.texts, n or 0, lines.prompt_lines, habits.style)
    entries, doubt = sorting.entries, next(iter(sorting.doubts), None)
    if report := error_report(text := "\n".join(lines.texts)):
        line = text.count("\n", 0, report.start()) + 1
        words = quoted(text[report.start() : report.start() + 99].partition("\n")[0])
        crash = Fault(line, f"the program reported an error: {words}", "crash")
        entries, doubt = sorted([*entries, crash], key=lambda entry: entry.line), None
    return Output(n, entries, reading, sorting, traces, lines.numbers, doubt)


def _read_past_traces(
    lines: Lines, hints: Hints, n: int | None, habits: Habits
) -> tuple[Reading, Wordings]:
    """Lines that look like a trace are one if there are boards without them."""
    known = habits.style.trace_words if habits.style else ()
    if not hints.pattern and (more := possible_traces(lines.texts, n or SMALLEST_TELLING_SIZE)):
        reading = read_without(lines.texts, traces := {*known, *more}, lines.question, hints)
        if (
            sum(is_full(x) and x.line > lines.prompt_lines for x in reading.entries)
            >= habits.fewest_boards
        ):
            return reading, traces
    return read_without(lines.texts, known, lines.question, hints), known


def _label_before(entry: Entry, line: str) -> str:
    """The line as far as its first number, if the numbers after that are the whole board."""
    first, after = NUMBER.search(line), numbers_in(line)[1:]
    if isinstance(entry, Fault) or not first:
        return ""
    n, columns = entry.board.n, [queen % entry.board.n for queen in entry.board.queen_numbers]
    is_list = after in (columns, [column + 1 for column in columns])
    is_whole = is_list or len(after) == {"pairs": 2 * n, "squares": n}.get(entry.form)
    return line[: first.end() + 1] if is_whole else ""
