"""What both textbook programs do around their search: read N, and end tidily."""

import errno
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

LARGEST = 64
SLOW_FROM = 12
CLOSED_PIPE = {errno.EPIPE, errno.EINVAL} if sys.platform == "win32" else {errno.EPIPE}


def run(program: str, print_solutions: Callable[[int], int], smallest: int) -> None:
    """Call `print_solutions`, which returns how many it printed, with the command line's N."""
    if sys.stdout is None:
        stop(f"{program}: standard output is closed", 2)
    if sys.argv[1:] in (["-h"], ["--help"]):
        print(f"Usage: {program} N\n")
        print(f"Print every way to place N queens, for N from {smallest} to {LARGEST}.\n")
        print(f"Example: {program} 6")
        return
    try:
        n = read_size(sys.argv[1:], smallest)
    except ValueError as error:
        stop(f"{program}: {error}", 2)
    if n >= SLOW_FROM:
        note(f"{program}: this will be slow; `regine list {n}` is much faster")
    try:
        if print_solutions(n) == 0:
            note(f"{program}: there is no solution for N = {n}")
        sys.stdout.flush()
    except KeyboardInterrupt:
        stop(f"{program}: interrupted", 130)
    except OSError as error:
        # Python would try to write the rest again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno not in CLOSED_PIPE:  # The reader, such as `head`, has had enough.
            stop(f"{program}: cannot write the output: {error.strerror}", 2)


def read_size(arguments: list[str], smallest: int) -> int:
    if len(arguments) != 1:
        raise ValueError("give one argument, the board size N")
    try:
        n = int(arguments[0])
    except ValueError:
        raise ValueError(f"N must be a whole number, not {arguments[0]!r}") from None
    if n < smallest:
        raise ValueError(f"N must be at least {smallest}, not {n}")
    if n > LARGEST:
        raise ValueError(f"N must be at most {LARGEST}; `regine solve {n}` finds one solution")
    return n


def note(message: str) -> None:
    if sys.stderr is not None:  # If it is closed, `print` would write among the solutions.
        with suppress(OSError):
            print(message, file=sys.stderr)


def stop(message: str, status: int) -> NoReturn:
    note(message)
    sys.exit(status)
