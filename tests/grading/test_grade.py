"""A small class, graded with real compilers."""

import csv
import json
import sys
from pathlib import Path

import psutil
import pytest

import regine
from grading.handing_in import hand_in, needs, verdict
from grading.programs import JAVA, JAVA_HELPER, ONE_DIAGONAL, PYTHON, C
from regine.grading import running
from support import assert_refused

PYTHON_COMMAND = f"'{sys.executable}' {{program}} {{n}}"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("right with spaces; $(false).py", PYTHON),
        pytest.param("-o.c", C, marks=needs("gcc")),
        pytest.param("mine.cpp", C, marks=needs("g++")),
        pytest.param(
            "renamed.java",
            JAVA + JAVA_HELPER.replace("package esercizio;", ""),
            marks=needs("javac"),
        ),
    ],
    ids=["python", "c", "c++", "java"],
)
def test_a_right_program_in_each_language(name, text):
    grade = regine.grade(hand_in(name, text))
    assert [(run.n, run.verdict) for run in grade.runs] == [(n, "right") for n in (3, 4, 5, 6, 8)]
    assert grade.is_correct


@pytest.mark.slow
@needs("javac")
def test_folders_with_the_same_names_and_helper_classes(cli):
    for author, helper in ("a", JAVA_HELPER), ("b", JAVA_HELPER.replace("++trovate", "1")):
        hand_in(f"class/{author}/src/ProblemaRegine.java", JAVA)
        hand_in(f"class/{author}/src/Scacchiera.java", helper)
    result = cli("grade", "class/a", "class/b", "--sizes", "4,6")
    assert result.stdout.splitlines() == [
        "class/a  2 of 2  right",
        "class/b  0 of 2  n = 4: wrong serial numbers: 1, 1 do not count up",
    ]
    assert result.returncode == 1


def test_a_python_folder_starts_at_the_file_that_nothing_imports():
    hand_in("mine/solver.py", PYTHON)
    hand_in("mine/start.py", "import solver")
    assert regine.grade("mine", sizes=[4])
    hand_in("mine/other.py", "")
    assert "any of other, start" in regine.grade("mine", sizes=[4]).runs[0].verdict


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "start"),
    [
        (ONE_DIAGONAL, "wrong: "),
        (PYTHON + "print(", "does not compile: SyntaxError"),
        (PYTHON + "1 / 0", "crash: exit status 1 (ZeroDivisionError"),
        (PYTHON + "import threading; threading.Thread(target=lambda: 1 / 0).start()", "crash"),
        (PYTHON + "sys.stdout.flush()\nwhile True: pass", "out of time"),
        ("while True: print('1 3 0 2' * 1000)", "too much output"),
        ("print('2 8 1 4\\n4 1 8 2')", "unreadable"),
        (PYTHON.replace('", total)', '", total + 1)'), "wrong total: it printed 3 after 2 boards"),
        (PYTHON.replace("print(*columns)", "print(f'#{2 * total}:', *columns)"), "wrong serial"),
        (PYTHON + "print('Nodes: 17'); print('n = 4'); print('0.5 s')", "right"),
        (PYTHON.replace('"Numero di soluzioni:", total', '"Elapsed: 12 ms"'), "right"),
    ],
    ids=range(11),
)
def test_every_verdict(text, start):
    assert verdict(text, timeout=3 if "time" in start else 60).startswith(start)


@needs("gcc")
def test_faults_in_c():
    assert verdict(C + "}", "mine.c").startswith("does not compile")
    assert verdict(C.replace("return 0", "fflush(stdout); abort()"), "mine.c").startswith("crash")


def test_memory_is_limited(monkeypatch):
    monkeypatch.setattr(running, "MOST_MEMORY", 10**8)
    assert "memory" in verdict("import time; held = b'x' * 300_000_000; time.sleep(60)", timeout=60)


@pytest.mark.slow
@pytest.mark.parametrize("ending", ["", "time.sleep(60)"])
def test_no_process_is_left_and_the_submission_is_unchanged(tmp_path, ending):
    program = f"""
import subprocess, sys, time
sleeper = [sys.executable, "-c", "import time; time.sleep(60)"]
child = subprocess.Popen(sleeper, start_new_session=True)
open({str(tmp_path / "pid")!r}, "w").write(str(child.pid))
open(__file__, "w").close()
{ending}
"""
    verdict(program, timeout=1)
    assert Path("mine.py").read_text("utf-8") == program
    pid = int(Path("pid").read_text())
    assert not psutil.pid_exists(pid) or psutil.Process(pid).status() == psutil.STATUS_ZOMBIE


def test_another_language_and_what_the_teacher_gets_wrong(cli, monkeypatch):
    assert verdict(PYTHON, "a b; $(false).snake", run=PYTHON_COMMAND) == "right"
    hand_in("a.c", C)
    for flags, cause in [
        (["absent.py"], "no such file"),
        (["a b; $(false).snake"], "--run"),
        (["a.c", "--run", "absent-runner {program}"], "absent-runner"),
        (["a.c", "--run", "python"], "{program}"),
        (["a.c", "--sizes", "4,x"], "list of sizes"),
        (["a.c", "--sizes", "16"], "15"),
        (["a.c", "--timeout", "0"], "timeout"),
    ]:
        assert_refused(cli("grade", *flags), cause)
    monkeypatch.setenv("PATH", "")
    assert_refused(cli("grade", hand_in("right.py", PYTHON), "a.c"), "grading C needs cc or gcc")


@pytest.mark.slow
def test_json_and_a_gradebook_keep_names_and_output_as_text(cli):
    hostile = "import sys; sys.exit('=1+1;=2 \\x07\\x1b[2J')"
    names = [hand_in("=1+1.py", PYTHON), hand_in("b.py", hostile), hand_in("notes.txt", "")]
    result = cli("grade", *names, "--sizes", "4,5", "--json", "-o", "marks.csv")
    first, second, third = map(json.loads, result.stdout.splitlines())
    runs = [{"n": 4, "verdict": "right"}, {"n": 5, "verdict": "right"}]
    assert first == {
        "program": "=1+1.py",
        "is_correct": True,
        "runs": runs,
        "student": None,
        "id": None,
    }
    assert (result.returncode, second["is_correct"], third["is_correct"]) == (1, False, False)
    rows = list(csv.reader(Path("marks.csv").read_text("utf-8-sig").splitlines()))
    assert rows[:2] == [
        ["program", "is_correct", "right", "n=4", "n=5", "student", "id"],
        ["'=1+1.py", "True", "2", "right", "right", "", ""],
    ]
    assert rows[2][3] == "crash: exit status 1 (=1+1;'=2 \\x07)"
    assert "'" not in rows[3][3]
    assert "\x07" not in cli("grade", "b.py", "--sizes", "4").stdout


def test_tests_and_comments_do_not_hide_where_a_folder_starts():
    hand_in("mine/fastest.py", "from lib import *  # helpers for fastest")
    hand_in("mine/lib.py", PYTHON)
    hand_in("mine/test_it.py", "import fastest")
    assert regine.grade("mine", sizes=[4])


@needs("gcc")
def test_void_main():
    old = C.replace("int main", "void main").replace("return 0;", "")
    assert verdict(old, "mine.c", n=1) == "right"
