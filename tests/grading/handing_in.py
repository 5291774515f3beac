"""Ways to hand a program in, and to judge outputs without running anything."""

import shutil
from pathlib import Path

import pytest

import regine
from regine.grading.exercises import exercise_of
from regine.grading.running import Outcome
from regine.grading.trials import Trial
from regine.grading.verdicts import judge


def needs(tool):
    return pytest.mark.skipif(not shutil.which(tool), reason=f"{tool} is not on PATH")


def hand_in(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, "utf-8")
    return name


def verdict(text, name="mine.py", n=4, **options):
    return regine.grade(hand_in(name, text), sizes=[n], **options).runs[0].verdict


def verdicts_on(prints, sizes=(3, 4, 5, 6, 8), **asked):
    """The verdict for each size on a program whose output is `prints(n)`."""
    exercise = exercise_of(sizes=sizes, **asked)
    outcomes = {x: Outcome(0, prints(x.puzzle.n).encode(), "", None, None) for x in exercise.tasks}
    return {run.n: run.verdict for run in judge(Trial(outcomes), exercise)}
