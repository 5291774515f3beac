"""Build one submission, and run it for each task, each time in a fresh copy."""

import os
import re
import shutil
from pathlib import Path
from threading import Event
from typing import NamedTuple

from regine.board import Board
from regine.errors import InputError
from regine.grading import starts
from regine.grading.building import LANGUAGES, STAND_INS, add_files, build
from regine.grading.exercises import Command, Exercise, Task
from regine.grading.folders import BuildFailure, contents, remove, scratch_folder
from regine.grading.hand_ins import HandIn
from regine.grading.running import Limits, Outcome, run_within
from regine.grading.unpacking import convert_notebooks, unpack

BUILD_SECONDS = 120
BUILD_OUTPUT_BYTES = 10**6
BRIEF_SECONDS = 2.0  # For a run that is only made in case it helps.
ENTER_PRESSES = b"\n" * 100_000
_END_OF_INPUT = "EOF", "NoSuchElementException", "No line found"  # As Python and Java say it.


class Trial(NamedTuple):
    outcomes: dict[Task, Outcome]
    failure: BuildFailure | OSError | None = None  # Why it could not be run at all.


class _Program(NamedTuple):
    command: Command
    built: Path
    name: str = "."  # Within that folder.

    def run(self, task: Task, limits: Limits, presses: bytes = b"") -> Outcome:
        copy = self.built.with_name(os.urandom(4).hex())  # Windows may still hold on to the last.
        folder = Path(shutil.copytree(self.built, copy, symlinks=True))
        slots = {"program": folder / self.name, "n": task.puzzle.n, "folder": folder}
        words = [re.sub(r"{(\w+)}", lambda x: str(slots.get(x[1], x[0])), w) for w in self.command]
        path = os.pathsep.join([*os.get_exec_path(), str(folder / STAND_INS)])
        try:
            outcome = run_within(limits, words, folder, task.given + presses, {"PATH": path})
        finally:
            remove(folder)
        return outcome._replace(errors=outcome.errors.replace(f"{folder}{os.sep}", ""))


def try_out(hand_in: HandIn, language: str | None, exercise: Exercise, stop: Event) -> Trial:
    building = Limits(BUILD_SECONDS, BUILD_OUTPUT_BYTES, stop)
    memory = LANGUAGES[language].runtime_memory if language else 0
    try:
        with scratch_folder() as scratch:
            program = _built(hand_in, language, exercise, scratch / "built", building)
            trial = Trial(_outcomes(program, exercise, Limits(exercise.timeout, 0, stop, memory)))
    except (BuildFailure, OSError) as failure:
        trial = Trial({}, failure)
    if language and all(outcome.status for outcome in trial.outcomes.values()):
        _require_working_tools(language, building)
    return trial


def _built(
    hand_in: HandIn, language: str | None, exercise: Exercise, folder: Path, limits: Limits
) -> _Program:
    name = unpack(hand_in, folder)
    if language == "Python":
        convert_notebooks(folder, exercise.main)
    teachers = add_files(exercise.files, folder)
    if exercise.command:
        files = [path for path in contents(folder) if path.is_file()]
        start = exercise.main and starts.chosen_file(files, [], exercise.main)
        return _Program(exercise.command, folder, str(start.relative_to(folder)) if start else name)
    if language is None:
        raise BuildFailure(f"it has no {exercise.languages} file", lacks_a_language=True)
    takes_n = exercise.call or exercise.tasks[0].file is None
    command = build(language, folder, teachers, exercise, limits)
    return _Program([*command, "{n}"] if takes_n else command, folder)


def _outcomes(program: _Program, exercise: Exercise, limits: Limits) -> dict[Task, Outcome]:
    outcomes: dict[Task, Outcome] = {}
    presses = b""
    for task in exercise.tasks:
        if not task.is_marked and not any(outcome.output for outcome in outcomes.values()):
            continue
        own = limits._replace(output_bytes=task.output_bytes)
        outcome = program.run(task, own if task.is_marked else _brief(own), presses)
        # Enter is not pressed at first, since other programs would take a blank line for a size.
        is_spinning = outcome.excess == "time" and not outcomes  # As `while (getchar() != '\n');`.
        if not presses and (is_spinning or _has_run_out_of_input(outcome)):
            again = program.run(task, _brief(own) if is_spinning else own, ENTER_PRESSES)
            outcome, presses = (outcome, b"") if again.status else (again, ENTER_PRESSES)
        outcomes[task] = outcome
    return outcomes


def _brief(limits: Limits) -> Limits:
    return limits._replace(seconds=min(limits.seconds, BRIEF_SECONDS))


def _has_run_out_of_input(outcome: Outcome) -> bool:
    said = outcome.errors + outcome.output[-200:].decode(errors="replace")
    return bool(outcome.status) and any(name in said for name in _END_OF_INPUT)


def _require_working_tools(name: str, limits: Limits) -> None:
    """A compiler may be there and still do nothing, as on a Mac without its developer tools."""
    task, language = Task(Board(0), b"", 0), LANGUAGES[name]
    with scratch_folder() as scratch:
        (built := scratch / "built").mkdir()
        (built / f"Main{language.suffixes[0]}").write_text(language.empty_program)
        try:
            program = _Program(build(name, built, [], Exercise([task]), limits), built)
            outcome = program.run(task, limits)
            trouble = (outcome.errors or "it fails") if outcome.status else None
        except (BuildFailure, OSError) as error:
            trouble = str(error)
    if trouble:
        raise InputError(f"this computer cannot build and run any {name}: {trouble[:200]}")
