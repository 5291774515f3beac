"""Each kind of exercise, with a right and a wrong submission."""

import csv
import json
from pathlib import Path

import pytest

import naive
import regine
from grading.handing_in import hand_in, needs, verdict, verdicts_on
from grading.programs import JAVA_HELPER, PYTHON, C
from grading.styles import GRIDS, LISTS
from regine.checking import wide_grids
from support import assert_refused

FIRST_ONLY = PYTHON.replace("print(*columns)", "print(*columns); break").replace("total)", "'?')")
COUNT_ONLY = PYTHON.replace("print(*columns)", "pass")
RESERVED = "........\n........\n..*.....\n........\n........\n.....**.\n...*....\n........\n"
COUNTS_A_PUZZLE = """
import itertools, sys
assert len(sys.argv) == 1
rows = sys.stdin.read().split()
n = len(rows)
found = [
    p for p in itertools.permutations(range(n))
    if len({r + c for r, c in enumerate(p)}) == len({r - c for r, c in enumerate(p)}) == n
    and all(rows[r][c] == "." for r, c in enumerate(p))
]
"""
BOARDS = """
def boards(n, placed=()):
    if len(placed) == n:
        yield placed
    for c in range(n * (len(placed) < n)):
        if all(c != d and abs(c - d) != len(placed) - r for r, d in enumerate(placed)):
            print("trying 0 1 2 3")
            yield from boards(n, (*placed, c))
"""
LEETCODE = (
    BOARDS
    + """
class Solution:
    def solveNQueens(self, n: int) -> List[List[str]]:
        return [["." * c + "Q" + "." * (n - c - 1) for c in board] for board in boards(n)]
"""
)


def count(n):
    return len(naive.all_solutions(n))


def right_sizes(grade):
    return [run.n for run in grade.runs if run.is_correct]


@pytest.mark.slow
def test_one_solution():
    assert regine.grade(hand_in("a.py", FIRST_ONLY), expect="one")
    wrong = FIRST_ONLY + "print(*range(n))"
    grade = regine.grade(hand_in("b.py", wrong), expect="one", sizes=[3, 4])
    assert [run.verdict.split(":")[1] for run in grade.runs] == [
        " printed a board, but n = 3 has no solution",
        " the last board is no solution",
    ]
    assert right_sizes(regine.grade(hand_in("c.py", COUNT_ONLY), expect="one")) == []


@pytest.mark.slow
@pytest.mark.parametrize("n", [8, 100, 10_000])
def test_a_local_search_may_show_its_steps(n):
    def prints(size, spoil=False):
        if size == 3:
            return "no solution"
        columns = list(regine.solve(size))
        last = [columns[1], *columns[1:]] if spoil else columns
        steps = "".join(f"step {k}: {9 - k} conflicts\n" for k in range(9))
        return f"Start: {[0] * size}\n{steps}Final: {last}\nSteps: 12, restarts: 0\n"

    assert verdicts_on(prints, [n], expect="one") == {n: "right"}
    assert verdicts_on(lambda n: prints(n, True), [n], expect="one")[n].startswith("wrong")


@pytest.mark.parametrize("write", [GRIDS[0], GRIDS[-1], *LISTS[:4]])
def test_a_board_for_the_unmarked_size_is_no_prompt(write):
    def prints(n):
        return "n: " + write([*range(1, n, 2), *range(0, n, 2)])

    assert verdicts_on(prints, [6], expect="one") == {6: "right"}


@pytest.mark.parametrize("write", GRIDS[:5])
def test_the_short_cut_through_wide_grids_changes_nothing(write, monkeypatch):
    def verdicts():
        boards = [list(regine.solve(70, seed=1)), [0] * 70, [-1, *range(69)]]
        outputs = [f"Result:\n{write(board)}Done" for board in boards]
        return [verdicts_on(lambda n, x=x: x * (n > 3), [70], expect="one") for x in outputs]

    quick = verdicts()
    monkeypatch.setattr(wide_grids, "SMALLEST_SIZE", 99)
    assert quick == verdicts()
    assert [found[70][:5] for found in quick] == ["right", "wrong", "wrong"]


@pytest.mark.parametrize(
    "line",
    [
        "{c}",
        "n? {c}",
        "There are {c} solutions for n = {n}.",
        "The {n}-queens problem on a {n}x{n} board: {c}",
        "{n} {c}",
        "Size (1 to 18): Celkem {c}\nUzlu {n}{n}7",
        "Total: {c} in 12 ms, with {n}1 calls",
        "{boards}{c}",
        "Case 1: {c}",
        "{c}\n0.0{n}",
    ],
)
@pytest.mark.parametrize("sizes", [[1, 3, 4, 5, 6, 8], [8]])
def test_a_count_alone_or_in_a_sentence(line, sizes):
    def prints(n, error=0):
        boards = "".join(f"{board}\n" for board in naive.all_solutions(n)[:3])
        return line.format(c=count(n) + error * (n == 8), n=n, boards=boards)

    assert {*verdicts_on(prints, sizes, expect="count").values()} == {"right"}
    wrong = verdicts_on(lambda n: prints(n, 1), sizes, expect="count")
    assert wrong.pop(8).startswith("wrong: it printed 93")
    assert {*wrong.values()} <= {"right"}


def test_counts_that_earn_nothing():
    assert verdicts_on(lambda n: "92", [3, 6, 8], expect="count") == {
        3: (same := "wrong: ignores n: it prints the same for every size, as if n were 8"),
        6: same,
        8: "right",
    }
    for text in "", "0", "2 4 10 92", "done":
        assert "right" not in verdicts_on(lambda n: text, expect="count").values()  # noqa: B023
    assert verdicts_on(lambda n: str(count(n) or "No solution"), expect="count")[3] == "right"


@pytest.mark.slow
def test_the_teacher_is_told_of_an_exercise_that_would_pass(cli):
    names = hand_in("one.py", FIRST_ONLY), hand_in("count.py", COUNT_ONLY), hand_in("no.py", "")
    assert cli("grade", *names, "--sizes", "3,4,5").stderr.splitlines() == [
        "regine: one.py would pass with --expect one",
        "regine: count.py would pass with --expect count",
    ]
    assert cli("grade", "count.py", "--expect", "count", "--sizes", "4,5").returncode == 0


def test_puzzles_take_the_place_of_sizes(cli):
    puzzles = hand_in("reserved.txt", RESERVED), hand_in("=none.txt", "*..*\n" * 4)
    flags = [word for name in puzzles for word in ("--puzzle", name)]
    right = hand_in("right.py", COUNTS_A_PUZZLE + "print(len(found))")
    wrong = hand_in("wrong.py", "print(92)")
    result = cli("grade", right, wrong, "--expect", "count", *flags, "--json", "-o", "m.csv")
    first, second = map(json.loads, result.stdout.splitlines())
    assert first["runs"] == [
        {"n": 8, "verdict": "right", "puzzle": "reserved.txt"},
        {"n": 4, "verdict": "right", "puzzle": "=none.txt"},
    ]
    assert second["runs"][0]["verdict"] == "wrong: it printed 92, but the puzzle has 65 solutions"
    header = next(csv.reader(Path("m.csv").read_text().splitlines()))
    assert header[3:] == ["reserved.txt", "'=none.txt", "student", "id"]


@pytest.mark.slow
@pytest.mark.parametrize(("expect", "shown"), [("all", "found"), ("one", "found[:1]")])
def test_boards_must_fit_the_puzzle(expect, shown):
    puzzles = hand_in("a.txt", ".*...\n" + ".....\n" * 4), hand_in("b.txt", "*....\n" * 5)
    text = COUNTS_A_PUZZLE + f"for p in {shown}: print(*p)"
    assert regine.grade(hand_in("a.py", text), expect=expect, puzzles=puzzles)
    careless = hand_in("b.py", text.replace('== "."', '!= ""'))
    assert not regine.grade(careless, expect=expect, puzzles=puzzles).runs[1].is_correct


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "call", "expect"),
    [
        (LEETCODE, "solveNQueens", "all"),
        (LEETCODE + "raise SystemExit(print(1, 1, 1, 1))", "Solution.solveNQueens", "all"),
        (BOARDS, "boards", "all"),
        (BOARDS + "def f(n): return next(boards(n), None)", "f", "one"),
        (BOARDS + "def f(n): return {*enumerate(next(boards(n), ()))}", "f", "one"),
        (BOARDS + "import numpy\ndef f(n): return numpy.array([*boards(n)])", "f", "all"),
        (BOARDS + "f = lambda n: len([*boards(n)])", "f", "count"),
    ],
    ids=range(7),
)
def test_a_function_is_judged_by_what_it_returns(text, call, expect):
    grade = regine.grade(hand_in("a.py", text), call=call, expect=expect, sizes=[1, 3, 6])
    assert [run.verdict for run in grade.runs] == ["right"] * 3


@pytest.mark.slow
def test_functions_that_fail():
    assert verdict(
        LEETCODE.replace("in boards(n)", "in [*boards(n)][1:]"), call="solveNQueens"
    ).startswith("wrong")
    assert verdict("def f(n): print('1 3 0 2\\n2 0 3 1')", call="f").startswith(
        "wrong: returned None"
    )
    assert "no function or method named g" in verdict("def f(n): pass", call="g")
    [run] = regine.grade(hand_in("a.py", "def f(n): 1 / 0"), call="f", sizes=[4]).runs
    assert "ZeroDivisionError" in run.verdict
    assert "caller" not in run.errors


@pytest.mark.slow
@needs("javac")
def test_a_driver_in_java():
    driver = "class Driver { public static void main(String[] w) {"
    driver = hand_in(
        "Driver.java", driver + " new Scacchiera(Integer.parseInt(w[0])).cerca(0); } }"
    )
    helper = JAVA_HELPER.replace("package esercizio;", "")
    own_main = "class Main { public static void main(String[] w) {} }"
    hand_in("right/src/Scacchiera.java", helper + own_main)
    hand_in("right/src/Driver.java", "replaced")
    assert regine.grade("right", files=[driver], sizes=[4])
    assert "wrong" in verdict(helper.replace("Math.abs", ""), "wrong.java", files=[driver])


@needs("gcc")
def test_a_driver_in_c():
    driver = '#include "queens.h"\nint main(int c, char **w) { n = atoi(w[1]); place(0); }'
    files = (
        hand_in("driver.c", driver),
        hand_in("queens.h", "#include <stdlib.h>\nextern int n; void place(int);"),
    )
    assert verdict(C.replace("place(0);", ""), "right.c", files=files) == "right"
    assert "wrong" in verdict(C.replace("abs(", "("), "wrong.c", files=files)


@pytest.mark.slow
def test_a_module_that_the_course_provides():
    module = hand_in("course/search.py", BOARDS + "if __name__ == '__main__': print('a test')")
    text = "import search\nfor p in search.boards(int(input())): print(*p)"
    hand_in(module, Path(module).read_text().replace('print("trying 0 1 2 3")', "pass"))
    assert verdict(text, files=[module]) == verdict(PYTHON, files=[module][:0]) == "right"
    driver = hand_in("run.py", "import mine\nfor p in mine.boards(int(input())): print(*p)")
    assert verdict(Path(module).read_text(), "mine.py", files=[driver]) == "right"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("main", "tool"), [("b/queens.py", "python"), ("all.c", "gcc"), ("esercizio.Due", "javac")]
)
def test_main_says_where_a_repository_starts(main, tool):
    if tool != "python" and needs(tool).args[0]:
        pytest.skip(f"{tool} is not on PATH")
    java = "package esercizio; class %s { public static void main(String[] w) { %s } }"
    hand_in("repo/a/queens.py", "print('no')")
    hand_in("repo/b/queens.py", PYTHON)
    hand_in("repo/all.c", C)
    hand_in("repo/first.c", C.replace("place(0);", ""))
    hand_in(
        "repo/java/Due.java", java % ("Due", "new Scacchiera(Integer.parseInt(w[0])).cerca(0);")
    )
    hand_in("repo/java/Uno.java", java % ("Uno", ""))
    hand_in("repo/java/Scacchiera.java", JAVA_HELPER)
    hand_in("repo/old/Scacchiera.java", JAVA_HELPER)
    assert regine.grade("repo", main=main, sizes=[4])
    assert "no absent.py" in regine.grade("repo", main="absent.py", sizes=[4]).runs[0].verdict


def test_an_exercise_may_fix_its_format(cli):
    hand_in("a.py", PYTHON.replace("print(*columns)", "print(total, total, '=', *columns)"))
    flags = "--sizes", "1,3,5", "--pattern", "= {columns}", "--input-base"
    assert [cli("grade", "a.py", *flags, base).returncode for base in (0, 1)] == [0, 1]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--expect one --sizes 10001", "10,000"),
        ("--expect count --sizes 19", "18"),
        ("--puzzle absent", "absent"),
        ("--puzzle two.txt", "2 boards"),
        ("--puzzle two.txt --sizes 4", "only one"),
        ("--with absent", "absent"),
        ("--call 1x", "not the name"),
        ("--pattern x", "{column"),
    ],
)
def test_a_bad_exercise_is_refused(cli, flags, cause):
    hand_in("two.txt", "1 3 0 2\n2 0 3 1\n")
    assert_refused(cli("grade", hand_in("a.py", PYTHON), *flags.split()), cause)
