"""Where a command's results, notes and exit status go."""

import errno
import logging
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from io import TextIOWrapper
from typing import BinaryIO, TextIO

from regine.errors import InputError
from regine.support.files import replacing
from regine.support.text import printable

DONE = 0
ANSWER_IS_NO = 1
BAD_INPUT = 2
UNDECIDED = 3
FAILED = 4
INTERRUPTED = 130


def note(message: str) -> None:
    with suppress(OSError):  # A note that nobody can read must not cost the result.
        print(f"regine: {printable(message)}", file=sys.stderr)


def standard_output() -> TextIO:
    if sys.stdout is None:
        raise InputError("standard output is closed")
    return sys.stdout


def results(path: str | None) -> AbstractContextManager[BinaryIO]:
    """The stream for a command's results: the file given with -o, or standard output.

    If it is a pipe and its reader leaves, the command ends there and is done.
    """
    return nullcontext(standard_output().buffer) if path in (None, "-") else replacing(str(path))


def report(pieces: Iterable[str]) -> None:
    """Print text. If the reader has left, the command goes on, and its exit status still holds."""
    with ignoring_a_closed_pipe():
        standard_output().writelines(pieces)


def is_closed_pipe(error: OSError) -> bool:
    is_on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return is_on_windows or isinstance(error, BrokenPipeError)


@contextmanager
def ignoring_a_closed_pipe() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if not is_closed_pipe(error):
            raise


def write_utf8() -> None:
    """Into a pipe or a file, Windows would use a code page that lacks most letters."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(
                encoding=None if stream.isatty() else "utf-8", errors="backslashreplace"
            )


def guard_closed_streams() -> None:
    """Keep files that we open from taking the place of a closed standard stream."""
    # Each is the lowest free descriptor. Writing to it fails, as it would have.
    while (descriptor := os.open(os.devnull, os.O_RDONLY)) <= 2:
        pass
    os.close(descriptor)
    if sys.stderr is None:  # Otherwise `print` would send notes to standard output.
        sys.stderr = os.fdopen(os.open(os.devnull, os.O_WRONLY), "w", errors="replace")


class _NoteHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        note(record.getMessage())


def show_library_notes() -> None:
    """Print the library's warnings, and on a terminal its news too."""
    logger = logging.getLogger("regine")
    logger.setLevel(logging.INFO if sys.stderr.isatty() else logging.WARNING)
    # A batch job's log must show how its cards were tuned.
    logging.getLogger("regine.counting.methods.colours.gpu").setLevel(logging.INFO)
    logger.addHandler(_NoteHandler())
    logger.propagate = False
