"""Sort what the reader found in an output into the program's boards, its text, and doubts."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import groupby
from typing import NamedTuple, TypeAlias

from regine.board import Board
from regine.checking.shapes import NUMBER, numbers_in, skeleton, wording
from regine.checking.traces import Wordings
from regine.reading import Fault, Found, Reading
from regine.support.text import quoted

SMALLEST_TELLING_SIZE = 4  # Below it there is at most one board, which looks like any number.

_ONE_QUEEN = Board(1, [(0, 0)])
_LONE_QUEEN = re.compile(r"(?<![\w.])(?:[01](?:\.0*)?|[a-z*#@♛♕👑]|true)[\s\])}|,;'\"]*$")

Entry: TypeAlias = Found | Fault


class Label(NamedTuple):
    """What sets apart the boards that different statements print."""

    words: frozenset[str]  # Those of the board's line, or of the heading above a grid.
    bracket: str


class Style(NamedTuple):
    """How a program prints, as one of its outputs shows."""

    forms: Collection[str]
    board_words: Wordings
    trace_words: Wordings
    trace_labels: Collection[Label]
    text: Collection[str]  # The skeletons of the lines that are no boards.
    queen_marks: Collection[str]


class Sorting:
    """`entries` are the boards, whole or broken. `doubts` are other lines that may be boards."""

    def __init__(
        self, reading: Reading, lines: list[str], n: int, prompt_lines: int, model: Style | None
    ) -> None:
        self.lines, self._n = ["", *lines], n
        self._skipped, self._prompt_lines = set(reading.skipped), prompt_lines
        self._all = reading.entries
        in_prompt = [entry for entry in reading.entries if entry.line <= prompt_lines]
        # One board of another size may be an example, but several are results.
        others = [entry for entry in in_prompt if _has_another_size(entry)]
        counted = [x for x in in_prompt if is_full(x) or (others[1:] and _has_another_size(x))]
        found = counted + reading.entries[len(in_prompt) :]
        # A list that is cut short leaves the lists round it open too.
        if left_open := [entry for entry in found if _is_left_open(entry)]:
            found = [x for x in found if x is left_open[-1] or not _is_left_open(x)]
        self._traces = self._traces_among(found) | {*(model.trace_labels if model else ())}
        if self._traces:
            found = [entry for entry in found if self._label(entry) not in self._traces]
        # What is left shows the forms, by which the faults and the partial boards are sorted.
        self._sure = [entry for entry in found if _is_surely_a_board(entry)]
        self._forms = {entry.form for entry in self._sure}
        self.entries: list[Entry] = []
        self.doubts: list[Fault] = []
        if model and n < SMALLEST_TELLING_SIZE:
            self.entries = self._in_the_style_of(model, found)
        else:
            self._sort(found)
        self._own_lines = {entry.line for entry in self.entries}
        self.entries = self._without_restatements()

    def style(self, trace_words: Wordings) -> Style:
        text = (self._skipped | {entry.line for entry in self._all}) - self._own_lines
        grids = [self.lines[entry.line] for entry in self._sure if entry.form == "grid"] or [""]
        moved = (mark for mark, other in zip(grids[0], grids[-1], strict=False) if mark != other)
        return Style(
            self._forms,
            self._board_words,
            trace_words,
            self._traces,
            {skeleton(self.lines[number]) for number in text},
            {mark for mark in moved if grids[0].count(mark) == 1},
        )

    @cached_property
    def _board_words(self) -> set[frozenset[str]]:
        return {self._words(entry) for entry in self._sure}

    def _words(self, entry: Entry) -> frozenset[str]:
        return frozenset() if entry.form == "grid" else wording(self.lines[entry.line])

    def _label(self, entry: Entry) -> Label:
        if entry.form != "grid":
            line = self.lines[entry.line]
            return Label(wording(line), next((sign for sign in line if sign in "[({"), ""))
        above = range(entry.line - 1, max(entry.line - 4, 0), -1)
        headings = (wording(self.lines[number]) for number in above if number in self._skipped)
        return Label(next(filter(None, headings), frozenset()), "")

    def _traces_among(self, found: list[Entry]) -> set[Label]:
        """Labels under which boards are mostly unfinished, as `Step` may be beside `Solution`."""
        if all(map(is_full, found)):
            return set()
        labels = {x.line: self._label(x) for x in {entry.line: entry for entry in found}.values()}
        total = Counter(labels[entry.line] for entry in found)
        full = Counter(labels[entry.line] for entry in found if is_full(entry))
        results = sum(count for label, count in full.items() if 2 * count > total[label])
        traces = {label for label, count in total.items() if count >= max(2 * full[label], 2)}
        first = found[0]  # The search may also show the empty board that it starts from.
        is_empty = isinstance(first, Found) and not first.board.queen_numbers
        if is_empty and labels[first.line].words and not full[labels[first.line]]:
            traces.add(labels[first.line])
        # One result could be the odd one out in a faulty listing, unless the trace has none.
        return {label for label in traces if results >= (2 if full[label] else 1)}

    def _sort(self, found: list[Entry]) -> None:
        total = sum(entry.form in self._forms for entry in found)
        are_packed = 2 * sum(map(self._is_one_number, self._sure)) >= len(self._sure)
        for entry in found:
            if self._is_one_number(entry) and self._words(entry) and not are_packed:
                continue  # As in `Total boards: 16777216`.
            if entry.form == "pairs" and self._forms == {"columns"} and isinstance(entry, Found):
                # Two numbers among lists are a broken list, unless one of them is the total.
                if total not in numbers_in(self.lines[entry.line]) and self._is_worded_alike(entry):
                    self.entries.append(Fault(entry.line, "this list is cut short", "cut short"))
            elif self._is_own(entry):
                self.entries.append(entry)
            elif not self._is_a_sentence(entry):
                doubt = Fault(entry.line, "cannot tell whether these numbers are a board")
                self.doubts.append(entry if isinstance(entry, Fault) else doubt)
        if self._n == 1:
            self.entries, self.doubts = self._one_square(), []
        elif not self.doubts and not self._forms:
            self.doubts = [*self._possible_boards({entry.line for entry in found})][:1]

    def _is_one_number(self, entry: Entry) -> bool:
        return entry.form == "columns" and len(NUMBER.findall(self.lines[entry.line], 0, 99)) == 1

    def _is_own(self, entry: Entry) -> bool:
        """A fault or a partial board is the program's only if it is written like its boards."""
        if isinstance(entry, Fault) and entry.is_sure and entry.kind != "unreadable":
            is_in_a_form = entry.form in {*self._forms, ""}  # Open brackets show no form yet.
            return is_in_a_form or not self._forms or self._is_worded_alike(entry)
        return entry.form in self._forms and (is_full(entry) or self._is_worded_alike(entry))

    def _is_worded_alike(self, entry: Entry) -> bool:
        """A prompt may add words to a board's line, so a number for each row counts too."""
        words, numbers = self._words(entry), NUMBER.findall(self.lines[entry.line])
        is_whole = isinstance(entry, Fault) and entry.kind == "off the board"
        return not words or words in self._board_words or (is_whole and len(numbers) >= self._n)

    def _is_a_sentence(self, entry: Entry) -> bool:
        line = self.lines[entry.line]
        has_few_numbers = len(NUMBER.findall(line)) < SMALLEST_TELLING_SIZE
        is_mostly_letters = 2 * sum(map(str.isalpha, line)) > len(line)
        return entry.form != "grid" and has_few_numbers and is_mostly_letters

    def _possible_boards(self, unread: set[int]) -> Iterator[Fault]:
        """Lines of text that are alike, and have as many numbers or repeated words as a board."""
        room, least = Counter[str](), max(self._n, SMALLEST_TELLING_SIZE)
        for number in sorted((self._skipped | unread) - {entry.line for entry in self.entries}):
            line = self.lines[number]
            words, numbers = line.split(), sum(map(str.isdecimal, NUMBER.findall(line)))
            is_row = len(words) >= least and len(set(words)) < 3
            signs = "".join(sign for sign in skeleton(line) if not (sign.isalpha() and numbers > 1))
            likeness = f"{len(words)} marks" if is_row else signs
            room[likeness] += 1 if is_row else numbers
            needed = 2 * self._n if 1 < numbers < least else least  # A queen may take two numbers.
            if number > self._prompt_lines and room[likeness] >= needed:
                yield Fault(number, f"cannot tell whether {quoted(line)} is part of a board")

    def _one_square(self) -> list[Entry]:
        """A board of size 1 looks like a serial number or a total, so any one of them will do."""
        is_there = any(isinstance(x, Found) and x.board == _ONE_QUEEN for x in self.entries)
        if is_there or (not self.entries and any(map(_LONE_QUEEN.search, self.lines))):
            return [Found(1, _ONE_QUEEN)]
        return self.entries

    def _in_the_style_of(self, model: Style, found: list[Entry]) -> list[Entry]:
        """The boards of a size that is too small to show its own form."""
        shapes = [skeleton(line) for line in self.lines]
        # At size 1, a list of columns is a bare number like any total.
        text = {*model.text} - ({"0"} if self._n == 1 and model.forms else set())
        alike = [
            number
            for number, line in enumerate(self.lines)
            if number > self._prompt_lines
            and shapes[number] not in text
            and wording(line) in model.board_words
        ]
        entries = [
            entry
            for entry in found
            if shapes[entry.line] not in text
            and (
                (entry.form in model.forms and self._words(entry) in model.board_words)
                or (is_full(entry) and (self._n > 1 or not model.forms))
                or _has_another_size(entry)
            )
        ]
        if self._n == 1:
            queens = [x for x in alike if _holds_one_queen(self.lines[x], model.queen_marks)]
            queens += [x.line for x in entries if isinstance(x, Found) and x.board == _ONE_QUEEN]
            return [Found(queens[0], _ONE_QUEEN)] if queens else entries
        return entries or [*self._unread_boards(alike if {*model.forms} - {"grid"} else [])]

    def _unread_boards(self, numbers: list[int]) -> Iterator[Fault]:
        """Lines that are worded like a board's, and that have a number for each of its rows."""
        for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
            lines = {number: NUMBER.findall(self.lines[number]) for _, number in run}
            digits = "".join(x for found in lines.values() for x in found if x.isdecimal())
            if len(digits) >= self._n:
                first = next(number for number in lines if lines[number])
                cause = f"{quoted(self.lines[first])} is a board, but this size has no solution"
                yield Fault(first, cause)

    def _without_restatements(self) -> list[Entry]:
        """A board that is printed in several ways under one heading counts once."""
        ways = [self._way_of(entry) for entry in self.entries]
        counts = Counter(ways)
        if len(counts) < 2:
            return self.entries
        kept: list[Entry] = []
        used: set[object] = set()
        headings, last_line = set[str](), 0
        for entry, way in zip(self.entries, ways, strict=True):
            between = {skeleton(x) for x in self.lines[last_line + 1 : entry.line] if wording(x)}
            numbered = {shape for shape in between if "0" in shape}
            # A list may give the row in each column, if every board comes in both ways.
            may_be_turned = all(counts[other] == counts[way] > 1 for other in used)
            is_again = bool(kept) and _is_same_board(kept[-1], entry, may_be_turned)
            if not is_again or way in used or numbered & headings:
                kept.append(entry)
                used, headings = set(), numbered
            used.add(way)
            last_line = entry.line
        return kept

    def _way_of(self, entry: Entry) -> object:
        """Grids differ by their marks. A first row may follow a prompt, so take the second."""
        if entry.form != "grid":
            return entry.form
        return frozenset("".join(self.lines[entry.line + 1 : entry.line + 2])) - {*"23456789 "}


def is_full(entry: Entry) -> bool:
    return isinstance(entry, Found) and len(entry.board.queen_numbers) >= entry.board.n


def _is_left_open(entry: Entry) -> bool:
    return isinstance(entry, Fault) and entry.kind == "cut short" and not entry.form


def _has_another_size(entry: Entry) -> bool:
    return isinstance(entry, Fault) and entry.is_sure and entry.kind == "wrong size"


def _is_surely_a_board(entry: Entry) -> bool:
    """A few numbers could be anything."""
    if isinstance(entry, Fault):
        return False
    n, queens = entry.board.n, len(entry.board.queen_numbers)
    return entry.form in ("grid", "fen") or queens == n or (2 * queens >= n and 2 < queens < 2 * n)


def _holds_one_queen(line: str, queen_marks: Collection[str]) -> bool:
    if queen_marks:
        return any(mark in line for mark in queen_marks)
    numbers: Sequence[float] = numbers_in(line)
    if not numbers:
        return bool(_LONE_QUEEN.search(line))
    return {*numbers} <= {0, 1} and "-1" not in line.replace("1-1", "")


def _is_same_board(first: Entry, second: Entry, may_be_turned: bool) -> bool:
    if isinstance(first, Fault) or isinstance(second, Fault):
        return False
    turned = {(column, row) for row, column in second.board.queens} if may_be_turned else None
    return first.board == second.board or {*first.board.queens} == turned
