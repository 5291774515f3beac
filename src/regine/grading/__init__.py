"""Build and run students' programs. `regine.checking` judges what they print.

submissions  copies a submission, and works out how to build and run it
running      runs a command within limits, and leaves no process behind
verdicts     judges one run
feedback     makes the page for a submission's author
"""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from numbers import Real
from threading import Event
from typing import SupportsIndex

from regine.checking.expected import markable
from regine.errors import InputError
from regine.grading.running import Limits
from regine.grading.submissions import BuildFailure, Submission, require_tools
from regine.grading.verdicts import Run, judge, most_output
from regine.support.arguments import as_thread_count

SIZES = (1, 3, 4, 5, 6, 8)
TIMEOUT = 10.0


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

    @property
    def is_correct(self) -> bool:
        return all(run.is_correct for run in self.runs)

    def __bool__(self) -> bool:
        return self.is_correct


def grade(
    program: str | os.PathLike[str],
    *,
    run: str | None = None,
    sizes: Iterable[SupportsIndex] = SIZES,
    timeout: float = TIMEOUT,
) -> Grade:
    """Build a program that should print every solution, run it for each size, and judge it.

    `program` is a file or a folder in Python, Java, C or C++. For another language, `run` is the
    command, with `{program}` and `{n}` in it. `timeout` is the seconds for one run. The program
    runs with your rights: this is no sandbox.

    >>> import regine
    >>> _ = open("slow.py", "w").write("while True: pass")
    >>> regine.grade("slow.py", sizes=[4], timeout=0.2).runs
    [Run(n=4, verdict='out of time: it was stopped after 0.2 seconds')]
    """
    [only] = grades([program], run, sizes, timeout, threads=1)
    return only


def grades(
    programs: Sequence[str | os.PathLike[str]],
    run: str | None,
    sizes: Iterable[SupportsIndex],
    timeout: float,
    threads: int | None = None,
    progress: Callable[[int, int], object] = lambda done, total: None,
) -> Iterator[Grade]:
    """Grade the programs side by side, and yield their grades in order."""
    tried = list(dict.fromkeys(markable(n, unique=False).n for n in sizes))
    if not tried or 0 in tried:
        raise InputError("grading needs at least one size, and sizes start at 1")
    if isinstance(timeout, bool) or not isinstance(timeout, Real):
        raise TypeError(f"the timeout must be a number of seconds, not {type(timeout).__name__}")
    if not timeout > 0:
        raise InputError(f"the timeout must be more than 0 seconds, not {timeout}")
    submissions, stop = [Submission(program, run) for program in programs], Event()
    require_tools(submissions)
    with ThreadPoolExecutor(as_thread_count(threads)) as pool:
        try:
            futures = [pool.submit(_grade, one, tried, timeout, stop) for one in submissions]
            for future in futures:
                while not wait([future], timeout=0.2).done:
                    progress(sum(other.done() for other in futures), len(futures))
                yield future.result()
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)


def _grade(submission: Submission, sizes: list[int], timeout: float, stop: Event) -> Grade:
    try:
        with submission.built(stop) as run:
            limits = {n: Limits(timeout, most_output(n), stop) for n in sizes}
            runs = [judge(n, run(n, limits[n])) for n in sizes if not stop.is_set()]
    except BuildFailure as failure:
        runs = [Run(n, f"does not compile: {failure}", errors=failure.log) for n in sizes]
    except OSError as error:
        runs = [Run(n, f"crash: it cannot be copied or started ({error})") for n in sizes]
    return Grade(submission.name, runs)
