"""Build and run students' programs. `regine.checking` judges what they print.

exercises  what the teacher asks for
hand_ins   which paths belong to one student
unpacking  copies those into one folder, within the limits of `folders`
building   makes a program of it, with the help of `sources` and `starts`
trials     runs it for each size or puzzle, within the limits of `running`
verdicts   judges the runs, which `comparing` reads together and `failures` may cut short
"""

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from itertools import islice
from threading import Event
from typing import SupportsIndex

from regine.checking.expected import Expect
from regine.errors import InputError
from regine.grading.building import language_of, require_tools
from regine.grading.exercises import TIMEOUT, Exercise, PathName, exercise_of
from regine.grading.hand_ins import HandIn, hand_ins
from regine.grading.trials import Trial, try_out
from regine.grading.unpacking import file_names
from regine.grading.verdicts import Run, judge
from regine.hints import Base
from regine.support.arguments import as_thread_count


class NoLanguageError(InputError):
    """No submission is in a language that regine can build."""


@dataclass(frozen=True)
class Grade:
    """A program's runs, each with its size `n` and its `verdict`. It is true if all are right.

    >>> import regine
    >>> _ = open("mine.py", "w").write("print('1 3 0 2')")
    >>> regine.grade("mine.py", sizes=[4]).runs[0].verdict
    'wrong: 1 of 2 solutions for n = 4; 0 invalid, 0 repeated, 1 missing'
    """

    program: str
    runs: list[Run]
    student: str | None = None
    id: int | None = None
    """The number by which Moodle or Canvas knows the `student`."""
    would_pass: tuple[Expect, ...] = field(default=(), repr=False)
    """Other exercises for which all of these runs would be right."""

    @property
    def is_correct(self) -> bool:
        return all(run.is_correct for run in self.runs)

    def __bool__(self) -> bool:
        return self.is_correct


def grade(
    program: PathName,
    *,
    expect: Expect = "all",
    puzzles: Iterable[PathName] = (),
    call: str | None = None,
    files: Iterable[PathName] = (),
    main: str | None = None,
    pattern: str | None = None,
    base: Base | None = None,
    run: str | None = None,
    sizes: Iterable[SupportsIndex] | None = None,
    timeout: float = TIMEOUT,
) -> Grade:
    """Build a program, run it for each size or for each file of `puzzles`, and judge it.

    `program` is a file, a folder or a zip in Python, Java, C or C++. For another language, `run`
    is the command, with `{program}` and `{n}` in it. It should print "all" solutions, "one", or
    their "count". With `call`, the Python function of that name should return them instead.

    `files` are copied into the submission, and `main` says where it starts. `pattern` and `base`
    describe its output, as for `read`. `timeout` is the seconds of CPU time for one run. The
    program runs with your rights: this is no sandbox.

    >>> import regine
    >>> _ = open("slow.py", "w").write("while True: pass")
    >>> regine.grade("slow.py", sizes=[4], timeout=0.2).runs
    [Run(n=4, verdict='out of time: it was stopped after 0.2 seconds')]
    """
    exercise = exercise_of(
        run=run,
        sizes=sizes,
        timeout=timeout,
        expect=expect,
        puzzles=puzzles,
        call=call,
        files=files,
        main=main,
        pattern=pattern,
        base=base,
    )
    [only] = grades(hand_ins([program]), exercise, threads=1)
    for other in only.would_pass:
        logging.getLogger("regine").info("%s would pass with expect=%r", only.program, other)
    return only


def grades(
    submissions: Sequence[HandIn],
    exercise: Exercise,
    threads: int | None = None,
    progress: Callable[[int, int], object] = lambda done, total: None,
) -> list[Grade]:
    """Programs run side by side. This thread marks them, so that Ctrl-C can stop that too."""
    waiting, stop = (
        enumerate(zip(submissions, _languages(submissions, exercise), strict=True)),
        Event(),
    )
    found: dict[int, Grade] = {}
    started: dict[Future[Trial], int] = {}
    with ThreadPoolExecutor(workers := as_thread_count(threads)) as pool:
        try:
            while len(found) < len(submissions):
                # Outputs can be large, so only a few may wait for their marks.
                for place, (hand_in, language) in islice(waiting, 2 * workers - len(started)):
                    started[pool.submit(try_out, hand_in, language, exercise, stop)] = place
                for future in wait(started, 0.2, FIRST_COMPLETED).done:
                    place = started.pop(future)
                    found[place] = _grade_of(submissions[place], future.result(), exercise)
                progress(len(found), len(submissions))
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)
    return [found[place] for place in sorted(found)]


def _languages(submissions: Sequence[HandIn], exercise: Exercise) -> list[str | None]:
    if exercise.command:
        return [None] * len(submissions)
    names = [file_names(hand_in) for hand_in in submissions]
    languages = [language_of(own, exercise) for own in names]
    # A zip that cannot be opened, or a student with no file, still gets a verdict.
    has_zip = any(name.suffix.lower() == ".zip" for own in names for name in own)
    if not (any(languages) or has_zip or any(hand_in.student for hand_in in submissions)):
        raise NoLanguageError(f"there is no {exercise.languages} file to grade")
    require_tools(filter(None, languages))
    return languages


def _grade_of(hand_in: HandIn, trial: Trial, exercise: Exercise) -> Grade:
    runs = judge(trial, exercise)
    is_wrong = {"boards", "ignores n", "unreadable"} & {run.evidence.kind for run in runs}
    others = _exercises_passed(trial, exercise) if is_wrong and exercise.expect == "all" else ()
    return Grade(hand_in.name, runs, hand_in.student, hand_in.id, tuple(others))


def _exercises_passed(trial: Trial, exercise: Exercise) -> Iterator[Expect]:
    others: list[Expect] = ["one", "count"]
    for other in others:
        if all(run.is_correct for run in judge(trial, exercise._replace(expect=other))):
            yield other
