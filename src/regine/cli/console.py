"""Where a command's results, notes and exit status go."""

import logging
import sys
from contextlib import AbstractContextManager, nullcontext
from typing import BinaryIO

from regine.support.files import replacing

DONE = 0
ANSWER_IS_NO = 1
BAD_INPUT = 2
UNDECIDED = 3
INTERRUPTED = 130


def note(message: str) -> None:
    print(f"regine: {message}", file=sys.stderr)


def results(path: str | None) -> AbstractContextManager[BinaryIO]:
    """The stream for a command's results: the file given with -o, or standard output."""
    return nullcontext(sys.stdout.buffer) if path in (None, "-") else replacing(str(path))


class _NoteHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        note(record.getMessage())


def show_library_notes() -> None:
    """Print the library's warnings, and on a terminal its news too."""
    logger = logging.getLogger("regine")
    logger.setLevel(logging.INFO if sys.stderr.isatty() else logging.WARNING)
    logger.addHandler(_NoteHandler())
    logger.propagate = False
