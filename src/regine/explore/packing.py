"""The record that the page plays, as JSON. `Timeline` in timeline.js unpacks it."""

import json
from collections.abc import Hashable, Iterable
from itertools import groupby
from operator import attrgetter
from typing import TypeVar

from regine.board import Board
from regine.drawing.outlines import CROSS, QUEEN
from regine.explore.steps import Program

Item = TypeVar("Item", bound=Hashable)


def as_json(puzzle: Board, program: Program) -> str:
    """A search repeats itself, so each run of steps within one row is written only once."""
    search = [tuple(run) for _, run in groupby(program.steps, attrgetter("row"))]
    runs = _numbers(search)
    steps = _numbers(step for run in runs for step in run)
    events = _numbers(step.event for step in steps)
    record = {
        "n": puzzle.n,
        "given": [{"row": row, "column": column} for row, column in puzzle.queens],
        "blocked": [{"row": row, "column": column} for row, column in puzzle.blocked],
        "outlines": {piece.name: piece.svg_path() for piece in (QUEEN, CROSS)},
        "source": program.source,
        "call": program.call,
        "variable": program.variable,
        "firstNumber": program.first_number,
        "events": [event._asdict() for event in events],
        "steps": [[events[event], row, column] for event, row, column in steps],
        "runs": [[steps[step] for step in run] for run in runs],
        "order": [runs[run] for run in search],
    }
    return json.dumps(record, separators=(",", ":"))


def _numbers(items: Iterable[Item]) -> dict[Item, int]:
    """A number for each different item, in the order of their first appearance."""
    return {item: number for number, item in enumerate(dict.fromkeys(items))}
