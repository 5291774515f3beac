"""The default program, `search(row)`. Its steps leave out the lines that change nothing."""

from collections.abc import Iterator

from regine.board import Board
from regine.explore.steps import (
    ENDING,
    EXHAUSTED,
    LIFTED,
    OPENING,
    REJECTED,
    SOLVED,
    Event,
    Program,
    Step,
)
from regine.rules.attacks import LINE_NUMBERS, Square

START = Event("search(0)", "start", f"The board is empty. {OPENING}")
START_PUZZLE = Event("search(0)", "start", f"This is the puzzle. {OPENING}")
REJECT = Event("continue", "reject", REJECTED)
PLACE = Event(
    "place_queen(row, column)", "place", "Row {row}, column {column} is safe. Place a queen there."
)
CALL = Event("search(row + 1)", "call", "Call search({row}) to find a safe square in row {row}.")
CALL_GIVEN = Event("search(row + 1)", "call", "Call search({row}).")
CALL_LAST = Event(
    "search(row + 1)", "call", "Call search({row}). There is no row {row}: the board is full."
)
KEEP = Event("if row in given_rows:", "keep", "Row {row} has a given queen, in column {column}.")
SOLUTION = Event("return report_solution()", "solution", SOLVED)
LIFT = Event("lift_queen(row, column)", "lift", LIFTED)
RETURN = Event("return", "return", EXHAUSTED)
PASS_ON = "return search(row + 1)"
RETURN_GIVEN = Event(PASS_ON, "return", "A given queen cannot move. Return{to_row_above}.")
FINISH = Event("search(0)", "finish", ENDING)


def program(puzzle: Board) -> Program:
    return Program(_source(puzzle), "search({row})", "column = {column}", 0, _steps(puzzle))


def _source(puzzle: Board) -> list[str]:
    """The code speaks of given queens and blocked squares only if the puzzle has some."""
    given_rows = ["    if row in given_rows:", f"        {PASS_ON}"] if puzzle.queens else []
    blocked_or = "blocked(row, column) or " if puzzle.blocked else ""
    return [
        "def search(row):",
        "    if row == n:",
        "        return report_solution()",
        *given_rows,
        "    for column in range(n):",
        f"        if {blocked_or}attacked(row, column):",
        "            continue",
        "        place_queen(row, column)",
        "        search(row + 1)",
        "        lift_queen(row, column)",
        "    return",
        "search(0)",
    ]


def _steps(puzzle: Board) -> Iterator[Step]:
    n, given, blocked = puzzle.n, dict(puzzle.queens), set(puzzle.blocked)

    def call(row: int) -> Event:
        return CALL_LAST if row == n else CALL_GIVEN if row in given else CALL

    def search(row: int, taken: frozenset[tuple[str, int]]) -> Iterator[Step]:
        if row == n:
            yield Step(SOLUTION, row)
        elif row in given:
            yield Step(KEEP, row, given[row])
            yield Step(call(row + 1)._replace(line=PASS_ON), row + 1)
            yield from search(row + 1, taken)
            yield Step(RETURN_GIVEN, row)
        else:
            for column in range(n):
                if (row, column) in blocked or taken & lines[row, column]:
                    yield Step(REJECT, row, column)
                    continue
                yield Step(PLACE, row, column)
                yield Step(call(row + 1), row + 1)
                yield from search(row + 1, taken | lines[row, column])
                yield Step(LIFT, row, column)
            yield Step(RETURN, row)

    lines = {(row, column): _lines((row, column)) for row in range(n) for column in range(n)}
    yield Step(START if puzzle.is_plain else START_PUZZLE, 0)
    yield from search(0, frozenset(line for queen in puzzle.queens for line in lines[queen]))
    yield Step(FINISH, 0)


def _lines(square: Square) -> frozenset[tuple[str, int]]:
    return frozenset((kind, number(*square)) for kind, number in LINE_NUMBERS.items())
