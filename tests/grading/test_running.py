"""Our own trouble never costs a mark, and one submission never harms the rest."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

import regine
from grading.handing_in import hand_in, needs, verdict
from grading.programs import JAVA, JAVA_HELPER, PYTHON, C
from regine.grading import folders, running
from support import assert_refused, needs_links, needs_signals, run, started, windows_lacks

pytestmark = pytest.mark.slow

ONE_JAVA_FILE = JAVA + JAVA_HELPER.replace("package esercizio;", "")
READS_N = C.replace("n = atoi(words[1]);", 'scanf("%d", &n);')


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("enter.py", PYTHON + "input('Press Enter')"),
        ("each.py", PYTHON.replace("print(*columns)", "print(*columns); input()")),
        ("lines.py", PYTHON.replace('int(input("Enter n: "))', "[*map(int, sys.stdin)][0]")),
        ("cls.py", "import os; os.system('cls')" + PYTHON + "os.system('pause')"),
        pytest.param(
            "spin.c",
            READS_N.replace("return 0;", "getchar(); while (getchar() != '\\n'); return 0;"),
            marks=needs("gcc"),
        ),
        pytest.param("QUEENS.C", C + "int *class(void) { return malloc(1); }", marks=needs("gcc")),
        pytest.param("PLUS.C", "#include <vector>\n" + C, marks=needs("g++")),
        pytest.param("new.cpp", C + "template <class T> concept Any = true;", marks=needs("g++")),
        pytest.param("old.cpp", C + "int concept;", marks=needs("g++")),
        pytest.param(
            "void.cpp",
            C.replace("int main", "void main").replace("return 0;", "if (n) { return; }")
            + "void after() { return; }",
            marks=needs("g++"),
        ),
        pytest.param(
            "lambda.cpp",
            C.replace("int main", "void main").replace("return 0;", "[] { return; }();"),
            marks=needs("g++"),
        ),
        pytest.param(
            "conio.c", "#include <conio.h>" + C.replace("return 0;", "getch();"), marks=needs("gcc")
        ),
        ("cmd.py", "import subprocess; subprocess.run(['cmd', '/c', 'cls'])" + PYTHON),
        pytest.param("value.cpp", C.replace("int main", "void main"), marks=needs("g++")),
        pytest.param(
            "Large.java",
            ONE_JAVA_FILE.replace("new Scac", "int[] x = new int[200_000_000]; new Scac"),
            marks=needs("javac"),
        ),
    ],
    ids=lambda value: value[:10],
)
def test_right_programs_with_awkward_habits(name, text):
    assert verdict(text, name, timeout=1.5 if name == "spin.c" else 20) == "right"


@needs("javac")
def test_a_maven_folder_with_a_test():
    hand_in("mine/src/main/java/esercizio/Regine.java", ONE_JAVA_FILE)
    hand_in("mine/src/main/java/module-info.java", "module regine {}")
    hand_in("mine/src/test/java/RegineTest.java", "import org.junit.Test; class RegineTest {}")
    assert regine.grade("mine", sizes=[4])


@needs("javac")
def test_a_java_25_program_without_a_class():
    version = subprocess.run(["javac", "-version"], capture_output=True, text=True).stdout
    if int(version.split()[1].split(".")[0]) < 25:
        pytest.skip("needs Java 25")
    text = 'void main() { IO.println("1 3 0 2\\n2 0 3 1"); }'
    assert verdict(text, "1 my-queens.java") == "right"


@needs("javac")
def test_the_cause_of_a_java_crash_is_at_the_start_of_its_report():
    text = "class Deep { public static void main(String[] words) { main(words); } }"
    assert "StackOverflowError" in verdict(text, "Deep.java")


def test_a_refusal_is_quoted_and_the_teacher_is_told_of_sizes(cli):
    text = PYTHON.replace("for columns", "if n < 4: print('at least 4'); sys.exit(1)\nfor columns")
    result = cli("grade", hand_in("a.py", text), hand_in("b.py", PYTHON + "1 / (n - 3)"))
    assert "n = 3: crash: exit status 1 (Enter n: at least 4)" in result.stdout
    assert result.stderr.count("\n") == 1
    assert "a.py refuses only the sizes below 4" in result.stderr
    assert result.stderr.endswith("--sizes 4,5,6,8\n")


@windows_lacks("the CPU time of another process, under Wine")
def test_time_is_cpu_time_with_a_longer_limit_on_the_clock():
    assert verdict("import time; time.sleep(1.2)" + PYTHON, timeout=1) == "right"
    assert verdict("import time; time.sleep(60)", timeout=0.3).startswith("out of time")


@windows_lacks("fork")
def test_shared_memory_counts_once(monkeypatch):
    monkeypatch.setattr(running, "MOST_MEMORY", 200 * 2**20)
    forks = "import os, time\nheld = b'x' * 80_000_000\nfor _ in range(4):\n"
    forks += "    if not os.fork(): time.sleep(60)\ntime.sleep(0.5)"
    assert verdict(forks + PYTHON) == "right"


@windows_lacks("scripts that stand in for a compiler")
@pytest.mark.parametrize(("tool", "name"), [("cc", "a.c"), ("javac", "A.java"), ("java", "A.java")])
def test_a_tool_that_does_not_work_is_the_teachers_trouble(cli, monkeypatch, tool, name):
    Path(hand_in(f"bin/{tool}", "#!/bin/sh\necho no tools found >&2; exit 1")).chmod(0o755)
    monkeypatch.setenv("PATH", f"{Path('bin').absolute()}{os.pathsep}{os.environ['PATH']}")
    text = C if tool == "cc" else ONE_JAVA_FILE
    assert_refused(cli("grade", hand_in(name, text), "--sizes", "4"), "cannot build and run any")


@windows_lacks("scripts that stand in for a compiler")
@needs("gcc")
def test_a_compiler_is_asked_to_speak_english(monkeypatch):
    script = '#!/bin/sh\ngcc "$@" 2>log || { [ "$LANGUAGE" = en ] && cat log; exit 1; } >&2'
    Path(hand_in("bin/cc", script)).chmod(0o755)
    monkeypatch.setenv("PATH", f"{Path('bin').absolute()}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("LANGUAGE", "de")
    assert "error: expected" in verdict(C + "}", "a.c")


def test_a_full_disk_is_the_teachers_trouble():
    hand_in("a.py", PYTHON + "print('and more' * 10_000)")
    result = run("regine", "grade", "a.py", largest_file=70_000)
    assert_refused(result, "cannot write to the temporary folder")


def test_a_program_cannot_fill_the_disk(monkeypatch):
    monkeypatch.setattr(running, "MOST_FILE_BYTES", 1000)
    text = "import time; print('x' * 10**7, file=open('log', 'w'), flush=True); time.sleep(60)"
    assert verdict(text).startswith("too much output")


@windows_lacks("paths of any depth")
def test_nested_folders_are_removed(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    nesting = "import os\nfor _ in range(1500): os.mkdir('folder'); os.chdir('folder')"
    assert verdict(nesting + PYTHON) == "right"
    assert [path.name for path in tmp_path.iterdir()] == ["mine.py"]


@needs_links
def test_links_are_kept_only_within_a_submission():
    hand_in("secret.py", "the secret")
    hand_in("mine/lib/solver.txt", PYTHON)
    links = {"main.py": "lib/solver.txt", "a": ".", "b": ".", "loop": "loop", "up": ".."}
    for name, target in links.items():
        Path("mine", name).symlink_to(target)
    assert regine.grade("mine", sizes=[4])
    hand_in("thief/notes.txt", "")
    Path("thief/main.py").symlink_to(Path("secret.py").absolute())
    assert "leads out" in regine.grade("thief/main.py", sizes=[4]).runs[0].verdict
    hand_in("thief/other.py", "import main")
    assert "secret" not in regine.grade("thief", sizes=[4]).runs[0].errors


@pytest.mark.parametrize(("limit", "cause"), [("MOST_FILES", "files"), ("MOST_BYTES", "larger")])
def test_a_submission_past_a_limit_fails_alone(cli, monkeypatch, limit, cause):
    monkeypatch.setattr(folders, limit, 3 if cause == "files" else 1000)
    for name in "main.py", "w", "x", "y":
        hand_in(f"large/{name}", PYTHON)
    large, small = cli(
        "grade", "large", hand_in("a.py", PYTHON), "--sizes", "4"
    ).stdout.splitlines()
    assert cause in large
    assert small.endswith("right")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can find such a process")
def test_a_child_that_detaches_and_empties_its_environment_is_ended(tmp_path):
    text = f"""
import subprocess
child = subprocess.Popen(["/bin/sleep", "60"], start_new_session=True, env={{}})
print(child.pid, file=open({str(tmp_path / "pid")!r}, "w"))
"""
    verdict(text)
    pid = int(Path("pid").read_text())
    psutil.wait_procs([x for x in psutil.process_iter() if x.pid == pid], timeout=0.5)
    assert not psutil.pid_exists(pid) or psutil.Process(pid).status() == psutil.STATUS_ZOMBIE


@needs_signals
def test_ctrl_c_does_not_wait_for_the_marking():
    hand_in("a.py", PYTHON)
    patch = """
import time, regine.cli, regine.grading
def judge(*arguments): print("marking", flush=True); time.sleep(200)
regine.grading.judge = judge
regine.cli.main()
"""
    with started("python", "-c", patch, "grade", "a.py", "--sizes", "4") as process:
        assert process.stdout.readline() == "marking\n"
        time.sleep(0.1)
        process.send_signal(signal.SIGTERM)
        assert process.wait(60) == 130
