"""What the forms share: the user's hints, the choices so far, and the way they take turns."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import groupby
from typing import Any, NamedTuple, TypeAlias, cast

from regine.advice import Advice, Note
from regine.board import LARGEST_BOARD, Board
from regine.errors import NotationError
from regine.hints import Hints
from regine.reading.lines import Fault, Found, Line, Role
from regine.reading.words import SIZE_KEYS

Item: TypeAlias = Line | Found | Fault  # A line stays an item until some form reads it.


@dataclass
class Votes:
    """Each choice holds for the whole text, and goes the way that most boards point."""

    tallies: dict[Hashable, Counter[int]] = field(default_factory=lambda: defaultdict(Counter))
    answers: set[tuple[Hashable, int | None]] = field(default_factory=set)
    is_open: bool = True

    def choose(self, question: Hashable, vote: int | None) -> int | None:
        tally = self.tallies[question]
        if vote is not None and self.is_open:
            tally[vote] += 1
        self.answers.add((question, answer := max(tally, key=tally.__getitem__, default=None)))
        return answer


class Form(NamedTuple):
    """`read` gets each run of lines that `takes` accepts, and yields back those it cannot use."""

    name: str | None  # For --input-format. A form without a name is never left out.
    takes: Callable[[Line], bool]
    read: Callable[[list[Line], "Context"], Iterable[Item]]


@dataclass
class Context:
    """The state of one reading. Values in brackets get a copy, which shares the collections."""

    hints: Hints
    forms: Sequence[Form]
    size: int | None  # From the hints, or from the latest line such as `n = 8`.
    votes: Votes
    usual_base: int | None = None  # For numbers that fit both bases.
    is_one_line: bool = False  # Only then is a lone `.` or `0` a board.
    is_nested: bool = False
    notes: dict[Note, int] = field(default_factory=dict)  # Each with the first line that it is for.
    tacit_notes: set[Note] = field(default_factory=set)
    skipped: list[int] = field(default_factory=list)
    headings: set[int] = field(default_factory=set)  # Lines that say how to read those below.
    remarked: set[int] = field(default_factory=set)  # Lines with words after their brackets.
    comments: set[int] = field(default_factory=set)  # Lines that hold nothing else.
    marks: set[str] = field(default_factory=set)  # Of the cells of the grids so far.
    sizes: set[int] = field(default_factory=set)  # Of the boards found so far.
    stated_sizes: set[int] = field(default_factory=set)  # By lines such as `n = 8`.
    memo: dict[Any, Any] = field(default_factory=dict)  # For forms to keep what they work out.

    def read(self, items: Iterable[Item]) -> list[Item]:
        """Let each form in turn read what the forms before it have left."""
        result: list[Item] = []
        stated = None
        for are_sizes, run in groupby(items, lambda x: isinstance(x, Line) and x.key in SIZE_KEYS):
            if not are_sizes:
                result += _without_parts(list(reduce(self._apply, self.forms, run)))
                continue
            for stated in cast("Iterator[Line]", run):
                self.size = self.hints.size
                try:
                    self.size = self.checked_size(stated, stated.integer(" ".join(stated.words)))
                    self.stated_sizes.add(self.size)
                except NotationError as error:
                    result.append(error.args[0])
        if stated and self.hints.is_puzzle and all(isinstance(item, Line) for item in result):
            self.note(stated, "found a size, but no queens or blocked squares")
            result.append(Found(stated.number, Board(self.size or 0)))
        return result

    def read_inner(self, items: Iterable[Item], **hints: Any) -> list[Item]:
        """Read what brackets or a field hold. A size that is stated there ends with them."""
        inner = replace(self.hints, **hints) if hints else self.hints
        return replace(self, hints=inner, is_nested=True).read(items)

    def _apply(self, items: Iterator[Item], form: Form) -> Iterator[Item]:
        result: list[Item] = []
        named = self.hints.form
        for is_taken, alike in groupby(items, lambda x: isinstance(x, Line) and form.takes(x)):
            run: list[Any] = list(alike)
            in_record = is_taken and (self.is_nested or run[0].is_bracketed or run[0].label)
            is_allowed = named in (None, form.name or named) or (named == "record" and in_record)
            for item in form.read(run, self) if is_taken and is_allowed else run:
                if isinstance(item, Found) and not item.form:
                    self.sizes.add(item.board.n)
                    board = self.memo.setdefault(item.board, item.board)  # Equal ones share memory.
                    item = Found(item.line, board, form.name or "record", item.role)
                elif is_taken and isinstance(item, Fault) and not item.form:
                    item = item._replace(form=form.name or "record")
                result.append(item)
        return iter(result)  # The list is freed as soon as the next form has been through it.

    def note(
        self, line: Line, choice: str, advice: Advice | None = None, leaves_out: bool = False
    ) -> None:
        note = Note(None, choice, advice, leaves_out)
        self.notes[note] = min(line.number, self.notes.get(note, line.number))

    def checked_size(self, line: Line, n: int, is_sure: bool = False) -> int:
        """Refuse a size that is past the limit, or that is not the one given before."""
        if not 0 <= n <= LARGEST_BOARD:
            raise line.error(f"the size must be from 0 to {LARGEST_BOARD:,}, not {n:,}")
        if self.size not in (None, n):
            cause = f"this board is {n}x{n}, but the size was given as {self.size}"
            raise line.error(cause, "wrong size", is_sure)
        return n


def _without_parts(items: list[Item]) -> Iterator[Item]:
    """Blocked squares without a field of queens may belong to a board beside them."""
    others = (item for item in items if isinstance(item, Found) and item.role is not Role.BLOCKED)
    are_alone = all(item.form == "record" and item.board.blocked_numbers for item in others)
    cause = "cannot tell which board these blocked squares are on: put them right after `queens:`"
    for item in items:
        if not isinstance(item, Found) or item.role is not Role.BLOCKED:
            yield item
        else:
            yield item._replace(role=Role.QUEENS) if are_alone else Fault(item.line, cause)


def attempt(
    line: Line, read_board: Callable[..., Board], *arguments: Any, role: Role = Role.UNSTATED
) -> Found | Fault:
    """The board that starts on a line, or the fault that reading it raises with `Line.error`."""
    try:
        return Found(line.number, read_board(*arguments), role=role)
    except NotationError as error:
        return Fault(*error.args[0])
