"""Build and run students' programs. `regine.checking` judges what they print.

folders    copies a submission within limits, and removes what its runs leave
building   works out how to build and run it
running    runs a command within limits, and leaves no process behind
trials     builds one submission, and runs it for each size
failures   says why a run did not end well
verdicts   judges a program's runs together
"""

import os
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from itertools import islice
from numbers import Real
from threading import Event
from typing import SupportsIndex

from regine.checking.expected import markable
from regine.errors import InputError
from regine.grading.building import Submission, require_tools
from regine.grading.trials import Trial, plan_of, try_out
from regine.grading.verdicts import Run, judge
from regine.support.arguments import as_thread_count

SIZES = (3, 4, 5, 6, 8)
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
    command, with `{program}` and `{n}` in it. `timeout` is the seconds of CPU time for one run.
    The program runs with your rights: this is no sandbox.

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
) -> list[Grade]:
    """Programs run side by side. This thread marks them, so that Ctrl-C can stop that too."""
    tried = list(dict.fromkeys(markable(n, unique=False).n for n in sizes))
    if not tried or 0 in tried:
        raise InputError("grading needs at least one size, and sizes start at 1")
    if isinstance(timeout, bool) or not isinstance(timeout, Real):
        raise TypeError(f"the timeout must be a number of seconds, not {type(timeout).__name__}")
    if not timeout > 0:
        raise InputError(f"the timeout must be more than 0 seconds, not {timeout}")
    submissions, stop = [Submission(program, run) for program in programs], Event()
    require_tools(submissions)
    plan, waiting = plan_of(tried, timeout, stop), enumerate(submissions)
    found: dict[int, Grade] = {}
    started: dict[Future[Trial], int] = {}
    with ThreadPoolExecutor(workers := as_thread_count(threads)) as pool:
        try:
            while len(found) < len(submissions):
                # Outputs can be large, so only a few may wait for their marks.
                for place, submission in islice(waiting, 2 * workers - len(started)):
                    started[pool.submit(try_out, submission, plan)] = place
                for future in wait(started, 0.2, FIRST_COMPLETED).done:
                    place = started.pop(future)
                    found[place] = Grade(submissions[place].name, judge(future.result(), tried))
                progress(len(found), len(submissions))
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)
    return [found[place] for place in sorted(found)]
