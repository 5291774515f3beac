"""What the teacher asks for. Whatever is wrong with that is refused before anything runs."""

import os
import shlex
import shutil
from collections.abc import Iterable, Sequence
from numbers import Real
from pathlib import Path
from typing import Any, NamedTuple, SupportsIndex, TypeAlias, get_args

from regine.advice import NO_OPTIONS
from regine.board import Board, as_board
from regine.checking.expected import Expect, markable, require_countable, room_for_output
from regine.checking.sorting import SMALLEST_TELLING_SIZE
from regine.errors import BoardError, InputError
from regine.hints import Base, Hints
from regine.reading import read_all
from regine.reading.decoding import MOST_BYTES

SIZES = (3, 4, 5, 6, 8)
TIMEOUT = 10.0
WITHOUT_SOLUTIONS = (2, 3)
LARGEST_FOR_ONE = 10_000

PathName: TypeAlias = str | os.PathLike[str]
Command: TypeAlias = list[str]  # It may hold {program}, {folder} and {n}.


class Task(NamedTuple):
    """One run: a size, or a puzzle's file."""

    puzzle: Board
    given: bytes  # The standard input.
    output_bytes: int
    file: str | None = None
    is_marked: bool = True  # Others only show the prompt or the form.


class Exercise(NamedTuple):
    tasks: Sequence[Task]
    expect: Expect = "all"
    timeout: float = TIMEOUT
    hints: Hints = Hints()
    command: Command | None = None
    call: str | None = None
    files: Sequence[Path] = ()
    main: str | None = None

    @property
    def marked(self) -> list[Task]:
        return [task for task in self.tasks if task.is_marked]

    @property
    def languages(self) -> str:
        """Those that a submission may be in, as a message names them."""
        return "Python" if self.call else "Python, Java, C or C++"


def exercise_of(
    *,
    run: str | None = None,
    sizes: Iterable[SupportsIndex] | None = None,
    timeout: float = TIMEOUT,
    expect: Expect = "all",
    puzzles: Iterable[PathName] = (),
    call: str | None = None,
    files: Iterable[PathName] = (),
    main: str | None = None,
    pattern: str | None = None,
    base: Base | None = None,
) -> Exercise:
    if expect not in get_args(Expect):
        raise InputError(f"expect must be 'all', 'one' or 'count', not {expect!r}")
    if isinstance(timeout, bool) or not isinstance(timeout, Real):
        raise TypeError(f"the timeout must be a number of seconds, not {type(timeout).__name__}")
    if not timeout > 0:
        raise InputError(f"the timeout must be more than 0 seconds, not {timeout}")
    if call is not None and not all(map(str.isidentifier, call.split(".", 1))):
        raise InputError(f"{call!r} is not the name of a function or a method")
    if call is not None and run is not None:
        raise InputError("a function is called by regine's own Python, so it takes no command")
    hints, command = Hints(base=base, pattern=pattern), None if run is None else _words_of(run)
    own_files, puzzle_files = [Path(name) for name in _files(files)], _files(puzzles)
    if len({file.name for file in own_files}) < len(own_files):
        raise InputError("two of the files for each submission have the same name")
    if puzzle_files and sizes is not None:
        raise InputError("puzzles take the place of the sizes, so give only one of the two")
    tasks = [_puzzle_task(file, expect) for file in puzzle_files] or _size_tasks(sizes, expect)
    return Exercise(tasks, expect, timeout, hints, command, call, own_files, main)


def found_on_path(names: Sequence[str]) -> str | None:
    return next((str(Path(path).absolute()) for path in map(shutil.which, names) if path), None)


def _files(paths: Any) -> list[str]:
    paths = [paths] if isinstance(paths, str | os.PathLike) else paths
    names = list(dict.fromkeys(map(os.fspath, paths)))
    for name in names:
        if not Path(name).is_file():
            raise InputError(f"{name}: there is no such file")
    return names


def _size_tasks(sizes: Iterable[SupportsIndex] | None, expect: Expect) -> list[Task]:
    marked = [
        *dict.fromkeys(_within_limits(n, expect).n for n in (SIZES if sizes is None else sizes))
    ]
    if not marked or 0 in marked:
        raise InputError("grading needs at least one size, and sizes start at 1")
    extra = [] if {*marked} & {*WITHOUT_SOLUTIONS} else [3]
    extra += [] if max(marked) >= SMALLEST_TELLING_SIZE else [5]
    return [
        Task(Board(n), b"%d\n" % n, _room(Board(n), expect), is_marked=n in marked)
        for n in marked + extra
    ]


def _puzzle_task(file: str, expect: Expect) -> Task:
    with Path(file).open("rb") as stream:
        text = stream.read(MOST_BYTES + 1)
    try:
        board, *others = read_all(text, Hints(is_puzzle=True)).boards(NO_OPTIONS)
        if others:
            raise BoardError(f"it holds {len(others) + 1:,} boards, but a run takes one puzzle")
        return Task(_within_limits(board, expect), text, _room(board, expect), file)
    except InputError as error:
        raise type(error)(f"{file}: {error}") from None


def _within_limits(puzzle: SupportsIndex | Board, expect: Expect) -> Board:
    if expect == "all":
        return markable(puzzle, unique=False, purpose="grading every solution")
    if expect == "count":
        return require_countable(puzzle)
    return as_board(puzzle, LARGEST_FOR_ONE, "grading one solution")


def _room(puzzle: Board, expect: Expect) -> int:
    """A program that counts may print its boards too, and a local search some of its steps."""
    if expect == "one":
        return min(20_000_000 + 100 * puzzle.n**2, MOST_BYTES)
    return room_for_output(puzzle) if expect == "all" else min(room_for_output(puzzle), 2**31)


def _words_of(run: str) -> Command:
    """No shell reads the command, so a submission's name is always one word of it."""
    words = shlex.shlex(run, posix=True)
    words.whitespace_split, words.commenters = True, ""
    words.escape = "" if os.name == "nt" else "\\"  # On Windows it parts the names in a path.
    try:
        first, *others = words
    except ValueError:
        raise InputError(f"the command to run must have its quotes closed, not {run!r}") from None
    if "{program}" not in run:
        raise InputError("the command to run must have {program} in it, for the submission")
    if not (program := first if "{program}" in first else found_on_path([first])):
        raise InputError(f"the command to run needs {first}, which is not on the PATH")
    return [program, *others]
