"""Runs a recursive function and notes each line that it executes, as a debugger would."""

import inspect
import io
import sys
import textwrap
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import cache
from types import FrameType
from typing import Any, NamedTuple


class Visit(NamedTuple):
    """The moment before a line runs or, with no line, before a call returns."""

    line: int | None
    depth: int
    value: int | None


def code_lines(function: Callable[..., None]) -> dict[int, str]:
    """The function's source by line number, without its docstring and comments."""
    lines, first = inspect.getsourcelines(function)
    header, docstring, body = textwrap.dedent("".join(lines)).split('"""')
    blanked = header + "\n" * docstring.count("\n") + body  # The lines keep their numbers.
    code = (line.partition("#")[0].rstrip() for line in blanked.splitlines())
    return {number: line for number, line in enumerate(code, first) if line}


def trace(run: Callable[[], object], function: Callable[..., None], variable: str) -> list[Visit]:
    """Call `run` silently, and follow `function` and one of its local variables."""
    visits: list[Visit] = []
    visit = cache(Visit)  # A million visits share a few hundred objects.
    code, depth = function.__code__, -1

    def on_call(frame: FrameType, _event: str, _argument: object) -> Any:
        nonlocal depth
        if frame.f_code is not code:
            return None
        depth += 1
        return on_line_or_return

    def on_line_or_return(frame: FrameType, event: str, _argument: object) -> Any:
        nonlocal depth
        line = frame.f_lineno if event == "line" else None
        visits.append(visit(line, depth, frame.f_locals.get(variable)))
        if event == "return":
            depth -= 1
        return on_line_or_return

    debugger = sys.gettrace()
    sys.settrace(on_call)
    try:
        with redirect_stdout(io.StringIO()):
            run()
    finally:
        sys.settrace(debugger)
    return visits
