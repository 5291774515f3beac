"""Named fields, and values within values: JSON, `name = value` lines, and CSPLib.

    record = ["n" "=" number] [("queens" | "init") "=" value] [("blocked" | "blocks") "=" value]
    value  = a board in another form | "[" {value} "]" | "{" {key ":" value} "}"

The fields of a record share one size and one base. An unknown key is ignored, with a note,
unless its value may hold squares.
"""

from collections.abc import Iterator
from dataclasses import replace

from regine.advice import GIVE_SIZE
from regine.board import Board
from regine.errors import NotationError
from regine.reading.brackets import may_hold_board
from regine.reading.context import Context, Item, attempt
from regine.reading.coordinates import choose_base
from regine.reading.forms.pairs import ROW_NAME
from regine.reading.lines import Fault, Found, Kind, Line, Role
from regine.reading.words import BLOCKED_KEYS, FIELD_KEYS, SIZE_KEYS, names_queens
from regine.support.text import quoted

_CSPLIB_BASES = {"init": 0, "blocks": 1}
_PUZZLE_KEYS = {"id", "n", "queens", "solution"}
_VERDICT_KEYS = {"file", "status", "attacking pairs", "conflicts", "lost givens", "puzzle size"}


def takes(line: Line) -> bool:
    return line.key in FIELD_KEYS or line.kind is Kind.NESTED


def read(lines: list[Line], context: Context) -> Iterator[Item]:
    record: dict[bool, Line] = {}  # The queens' field under False, the blocked squares' under True.
    for line in lines:
        is_field, is_blocked = line.key in FIELD_KEYS, line.key in BLOCKED_KEYS
        if not is_field or is_blocked in record:
            yield from _read_record(record, context)
            record = {}
        is_text = line.kind is Kind.PROSE and not (context.hints.is_puzzle or may_hold_board(line))
        is_count = line.is_number and len(line.text) < 4
        if line.kind is Kind.NESTED and not is_field:
            yield from _read_values(line, context)
        elif not is_blocked and (is_text or is_count or line.kind is Kind.RULE):
            yield Line(line.number, Kind.PROSE, line.text)  # `Queens:` as a title, or `queens: 8`.
        else:
            record[is_blocked] = line
    yield from _read_record(record, context)


def _read_values(line: Line, context: Context) -> list[Item]:
    if not line.items:
        return [
            Found(line.number, Board(context.size or 0))
            if _is_an_empty_board(line, context)
            else line
        ]
    if cause := _why_unreadable(line):
        return [line.fault(cause)]
    keys = {item.key for item in line.items}
    if keys >= _PUZZLE_KEYS:  # From `regine puzzle`: the board is the puzzle, not its solution.
        line = replace(line, items=[x for x in line.items if x.key == "n" or x.key in FIELD_KEYS])
        context = replace(context, hints=replace(context.hints, base=0, axes="row-column"))
    if "n" in keys:  # As regine writes it.
        context = replace(context, usual_base=0)
    line.items[0].above = line.above
    return _as_a_whole(line, context.read_inner([*_known_items(line, context)]))


def _is_an_empty_board(brackets: Line, context: Context) -> bool:
    hints = context.hints
    if context.is_nested:
        return True
    if not names_queens(brackets.label):  # As in `tags: []`.
        return False
    is_no_solution = (hints.size or 0) > 1 and not (hints.form or hints.doubted)  # To a program.
    return not is_no_solution


def _why_unreadable(line: Line) -> str | None:
    keys = {item.key for item in line.items}
    if keys >= {"x", "y"}:
        return "cannot tell which way x and y run: name them row and column"
    are_pairs = [len(item.words) == 2 for item in line.items if not item.key]
    if not all(are_pairs) and 2 * sum(are_pairs) >= len(are_pairs):
        return f"entry {are_pairs.index(False) + 1} is not a pair of numbers"
    first, last = line.items[0], line.items[-1]
    if keys == {""} and first.is_number and any(item.is_number for item in last.items):
        return "cannot tell the board from the numbers beside it in the brackets"
    return None


def _as_a_whole(line: Line, inner: list[Item]) -> list[Item]:
    """What the brackets hold beside boards is at most one fault, and never a line of its own."""
    found = [item for item in inner if not isinstance(item, Line)]
    for stray in (item for item in inner if isinstance(item, Line)):
        is_sibling = found and stray.is_bracketed and not stray.key
        if is_sibling or may_hold_board(stray):
            return [stray.fault(f"cannot read {quoted(stray.text)} as a board")]
    return [*found] or [Line(line.number, Kind.PROSE, "(...)")]


def _known_items(line: Line, context: Context) -> Iterator[Item]:
    for item in sorted(line.items, key=lambda item: item.key not in SIZE_KEYS):
        key = item.key
        if not key or key in SIZE_KEYS or key in FIELD_KEYS or ROW_NAME.fullmatch(key):
            item.label = item.label or line.label
            yield item
        elif names_queens(key) and key != "x" and (may_hold_board(item) or item.text.isdecimal()):
            yield Line(item.number, Kind.NESTED, key, items=[replace(item, key="")])
        elif key not in _VERDICT_KEYS and may_hold_board(item):
            yield item.fault(f"cannot tell what the field {quoted(key)} says about the board")
        elif key not in _VERDICT_KEYS:
            context.note(item, f"ignored the field {quoted(key)}", leaves_out=True)


def _read_record(record: dict[bool, Line], context: Context) -> Iterator[Item]:
    queens, blocked = record.get(False), record.get(True)
    if blocked:
        role = Role.QUEENS if queens else Role.BLOCKED
        yield attempt(next(iter(record.values())), _board, queens, blocked, context, role=role)
    elif queens:
        for entry in _read_field(queens, context):
            yield entry._replace(role=Role.QUEENS) if isinstance(entry, Found) else entry


def _board(queens: Line | None, blocked: Line, context: Context) -> Board:
    if blocked.kind is Kind.RULE:
        raise blocked.error("put the blocked squares on the line of their name, or in brackets")
    if not queens and context.size is None:
        raise blocked.error("the size of the board is unknown", advice=GIVE_SIZE)
    if any(item.key.isdecimal() and len(item.words) == 2 for item in blocked.items):
        raise blocked.error("cannot tell whether these are squares, or a row's columns: use a list")
    if queens and context.size and blocked.key not in _CSPLIB_BASES:  # They may differ in form.
        lines = (queens, *queens.items, blocked, *blocked.items)
        numbers = [line.integer(word) for line in lines for word in line.words if word.isdecimal()]
        base = choose_base(numbers, context.size, queens, context, "pairs", is_full=False)
        context = replace(context, hints=replace(context.hints, base=1 if base else 0))
    given = _only_board(queens, context) if queens else Board(context.size or 0)
    holes = _only_board(blocked, replace(context, size=given.n))
    both = (*given.blocked_numbers, *holes.queen_numbers, *holes.blocked_numbers)
    return Board.from_numbers(given.n, given.queen_numbers, both)


def _only_board(field: Line, context: Context) -> Board:
    entry, *others = _read_field(field, context)
    if isinstance(entry, Fault):
        raise NotationError(entry)
    if others:
        raise field.error(f"the field {field.key!r} must describe one board")
    return entry.board


def _read_field(field: Line, context: Context) -> list[Found | Fault]:
    if field.text in ("none", "null"):
        return [Found(field.number, Board(context.size or 0))]
    base = _CSPLIB_BASES.get(field.key) if context.hints.base is None else context.hints.base
    axes = context.hints.axes or ("row-column" if field.key in _CSPLIB_BASES else None)
    fault = field.fault(f"cannot read {quoted(field.text)} as the squares of {field.key!r}")
    value = replace(field, key="", above=None)
    items = context.read_inner([value], base=base, axes=axes, size=None)  # Here `[2]` is a list.
    return [fault if isinstance(item, Line) else item for item in items] or [fault]
