"""Build one submission, and run it for each size, each time in a fresh copy."""

import os
import re
import shutil
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from threading import Event
from typing import NamedTuple

from regine.board import Board
from regine.checking.expected import room_for_output
from regine.checking.sorting import SMALLEST_TELLING_SIZE
from regine.errors import InputError
from regine.grading.building import LANGUAGES, STAND_INS, Command, Submission, build
from regine.grading.folders import BuildFailure, remove, scratch_folder
from regine.grading.running import Limits, Outcome, run_within

BUILD_SECONDS = 120
BUILD_OUTPUT_BYTES = 10**6
BRIEF_SECONDS = 2.0  # For a run that is only made in case it helps.
WITHOUT_SOLUTIONS = (2, 3)
ENTER_PRESSES = b"\n" * 100_000
_END_OF_INPUT = "EOF", "NoSuchElementException", "No line found"  # As Python and Java say it.


class Plan(NamedTuple):
    marked: dict[int, Limits]
    unmarked: dict[int, Limits]  # Sizes that only show the prompt or the form.
    building: Limits


class Trial(NamedTuple):
    outcomes: dict[int, Outcome]
    failure: str | None = None  # The verdict for every size, if it could not be run.
    log: str = ""


def plan_of(sizes: Sequence[int], timeout: float, stop: Event) -> Plan:
    extra = [] if {*sizes} & {*WITHOUT_SOLUTIONS} else [3]
    extra += [] if max(sizes) >= SMALLEST_TELLING_SIZE else [5]
    return Plan(
        {n: Limits(timeout, room_for_output(Board(n)), stop) for n in sizes},
        {n: Limits(min(timeout, BRIEF_SECONDS), room_for_output(Board(n)), stop) for n in extra},
        Limits(BUILD_SECONDS, BUILD_OUTPUT_BYTES, stop),
    )


def try_out(submission: Submission, plan: Plan) -> Trial:
    try:
        with scratch_folder() as scratch:
            trial = Trial(_outcomes(submission, plan, scratch))
    except BuildFailure as failure:
        trial = Trial({}, f"does not compile: {failure}", failure.log)
    except OSError as error:
        trial = Trial({}, f"crash: it cannot be copied or started ({error.strerror or error})")
    if submission.language and all(outcome.status for outcome in trial.outcomes.values()):
        _require_working_tools(submission.language, plan.building)
    return trial


def _outcomes(submission: Submission, plan: Plan, scratch: Path) -> dict[int, Outcome]:
    built, language = scratch / "built", submission.language
    program = submission.copy_into(built)
    command = submission.command or build(language, built, plan.building)
    memory = LANGUAGES[language].runtime_memory if language else 0
    outcomes: dict[int, Outcome] = {}
    presses = b""
    for n, limits in (plan.marked | plan.unmarked).items():
        if n in plan.unmarked and not any(outcome.output for outcome in outcomes.values()):
            continue
        run = partial(_run_a_copy, command, built, program, n)
        outcome = run(limits := limits._replace(runtime_memory=memory), presses)
        if not presses and (again := _with_enter(run, outcome, is_first=not outcomes)):
            outcome, presses = again._replace(limits=limits), ENTER_PRESSES
        outcomes[n] = outcome
    return outcomes


def _with_enter(
    run: Callable[[Limits, bytes], Outcome], outcome: Outcome, is_first: bool
) -> Outcome | None:
    """The run of a program that waits for Enter. Others would take a blank line for a size."""
    limits, said = outcome.limits, outcome.errors + outcome.output[-200:].decode(errors="replace")
    if outcome.excess == "time" and is_first:  # As in `while (getchar() != '\n');`.
        limits = limits._replace(seconds=min(limits.seconds, BRIEF_SECONDS))
    elif not (outcome.status and any(name in said for name in _END_OF_INPUT)):
        return None
    again = run(limits, ENTER_PRESSES)
    return None if again.status else again


def _run_a_copy(
    command: Command, built: Path, program: str, n: int, limits: Limits, presses: bytes
) -> Outcome:
    folder = Path(shutil.copytree(built, built.with_name(f"run-{n}"), symlinks=True))
    slots = {"{program}": str(folder / program), "{n}": str(n), "{folder}": str(folder)}
    words = [re.sub(r"{\w+}", lambda slot: slots.get(slot[0], slot[0]), word) for word in command]
    path = os.pathsep.join([*os.get_exec_path(), str(folder / STAND_INS)])
    try:
        return run_within(limits, words, folder, b"%d\n" % n + presses, {"PATH": path})
    finally:
        remove(folder)


def _require_working_tools(language: str, limits: Limits) -> None:
    """A compiler may be there and still do nothing, as on a Mac without its developer tools."""
    with scratch_folder() as scratch:
        (built := scratch / "built").mkdir()
        (built / f"Main{LANGUAGES[language].suffixes[0]}").write_text(
            LANGUAGES[language].empty_program
        )
        try:
            outcome = _run_a_copy(build(language, built, limits), built, ".", 0, limits, b"")
            trouble = (outcome.errors or "it fails") if outcome.status else None
        except (BuildFailure, OSError) as error:
            trouble = str(error)
    if trouble:
        raise InputError(f"this computer cannot build and run any {language}: {trouble[:200]}")
