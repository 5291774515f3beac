"""The two textbook programs. Their steps are a trace of their own code, one for each line."""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import TypeAlias

from regine.explore.steps import (
    ENDING,
    EXHAUSTED,
    LIFTED,
    OPENING,
    REJECTED,
    SOLVED,
    Action,
    Event,
    Program,
    Step,
)
from regine.explore.tracing import Visit, code_lines, trace
from regine.textbook import Regina, Scacchiera, kraljice

# What each line does. An `if` or a `for` has two meanings: it enters its body, or it does not.
Meanings: TypeAlias = dict[str, list[tuple[Action, str]]]

CERCA_POSIZIONE: Meanings = {
    "for colonna in range(self.__scacchiera.getDimensione()):": [
        ("next", "The queen of row {row} will try column {column}."),
        ("return", EXHAUSTED),
    ],
    "self.setColonna(colonna)": [("consider", "The queen of row {row} moves to column {column}.")],
    "if self.attaccaReginePrecedenti():": [
        ("reject", REJECTED),
        ("place", "Row {row}, column {column} is safe: she attacks no queen above her."),
    ],
    "continue": [("consider", "She cannot stay here, so the loop goes on.")],
    "prossima = self.nextRegina()": [("other", "She asks for the queen of the next row.")],
    "if prossima is None:": [
        ("other", "There is none. She is the last queen, so the board is solved."),
        ("other", "There is one: the queen of row {row_below}."),
    ],
    "self.__scacchiera.incrementaSoluzioni()": [("solution", SOLVED)],
    "self.__scacchiera.stampa()": [("other", "Print the board, as SOLUZIONE {found}.")],
    "prossima.cercaPosizione()": [
        ("other", "She waits here while the queen of row {row_below} searches.")
    ],
}

POSTAVI_KRALJICU: Meanings = {
    "if red == 1:": [
        ("call", "This is the first call, for row {row}."),
        ("call", "A new call begins, with red = {row}. The board stays as it is."),
    ],
    "pripremi_plocu(n)": [("other", "Start from an empty board.")],
    "if red > n:": [
        ("other", "There is no row {row}: the board is full."),
        ("other", "Row {row} is on the board, and needs a queen."),
    ],
    "ispis_rasporeda_kraljica()": [("solution", SOLVED)],
    "return": [("return", "The board is printed. Return{to_row_above}.")],
    "for i in range(1, n + 1):": [
        ("next", "Try column {column} of row {row}."),
        ("return", EXHAUSTED),
    ],
    "if not napadnuta(red, i):": [
        ("consider", "Row {row}, column {column} is safe."),
        ("reject", REJECTED),
    ],
    "ploca[red][i] = True": [("place", "Place a queen in row {row}, column {column}.")],
    "postavi_kraljicu(red + 1)": [("other", "Call postavi_kraljicu({row_below}).")],
    "ploca[red][i] = False": [("lift", LIFTED)],
}


def cerca_posizione(n: int) -> Program:
    source = code_lines(Regina.cercaPosizione)
    visits = trace(Scacchiera(n).trovaSoluzioni, Regina.cercaPosizione, "colonna")
    steps = _steps(visits, source, CERCA_POSIZIONE, 0)
    call = "riga {row}: cercaPosizione()"
    return Program(list(source.values()), call, "colonna = {column}", 0, steps)


def postavi_kraljicu(n: int) -> Program:
    source = code_lines(kraljice.postavi_kraljicu)
    visits = trace(lambda: kraljice.print_solutions(n), kraljice.postavi_kraljicu, "i")
    steps = _steps(visits, source, POSTAVI_KRALJICU, 1)
    return Program(list(source.values()), "postavi_kraljicu({row})", "i = {column}", 1, steps)


def _steps(
    visits: list[Visit], source: dict[int, str], meanings: Meanings, first_number: int
) -> Iterator[Step]:
    @cache
    def step(number: int, before: Visit, after: Visit) -> Step:
        """A line and its effect, which the following visit shows."""
        line = source[number].strip()
        meaning = meanings[line][0 if after.line == number + 1 else -1]
        value = after.value if after.depth == before.depth else before.value
        column = None if value is None else value - first_number
        return Step(Event(line, *meaning), before.depth, column)

    yield Step(Event(None, "start", OPENING), 0)
    yield from (step(now.line, now, after) for now, after in pairwise(visits) if now.line)
    yield Step(Event(None, "finish", ENDING), 0)
