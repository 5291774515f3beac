"""Grading a class of thirty right programs in four languages, and one large output."""

import runpy
import shutil
import tempfile
from pathlib import Path
from shlex import quote

from benchmarks.measure import REGINE, is_there, print_table, require, run, side_by_side


def thirty_programs() -> None:
    if not is_there(all(map(shutil.which, ["cc", "c++", "javac"])), "this needs cc, c++ and javac"):
        return
    texts = runpy.run_path(str(Path(__file__).parents[1] / "tests" / "grading" / "programs.py"))
    java = texts["JAVA"] + texts["JAVA_HELPER"].replace("package esercizio;", "")
    languages = [("java", java), ("cpp", texts["C"]), ("py", texts["PYTHON"]), ("c", texts["C"])]
    with tempfile.TemporaryDirectory() as folder:
        for number in range(30):
            suffix, text = languages[number % len(languages)]
            Path(folder, f"{number}.{suffix}").write_text(text)
        result = run(f"{REGINE} grade {quote(folder)}/*")
    require(result.output.count("right") == 30, "the grades")
    print_table(("grade", "took (target: 15 s)"), [("30 programs", result)])


def large_output() -> None:
    """A program that only copies a listing of n = 13, so that the time is that of the marking."""
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        listing, program = Path(folder, "listing"), Path(folder, "copy.py")
        program.write_text(
            "import sys\nprint('Size: ', end='', flush=True)\n"
            f"if sys.argv[1] == '13': sys.stdout.buffer.write(open({str(listing)!r}, 'rb').read())"
        )
        for form in "columns", "grid":
            listed = f"{REGINE} list 13 --format {form}"
            run(f"({listed}; echo Total: $({REGINE} count 13)) > {quote(str(listing))}")
            checked, graded = side_by_side(
                [
                    f"{REGINE} check --all {quote(str(listing))} 2>/dev/null",
                    f"{REGINE} grade {quote(str(program))} --sizes 13",
                ]
            )
            require(
                "correct" in checked.output and "right" in graded.output, f"the marks of {form}"
            )
            rows.append((form, checked, graded, f"{graded.seconds / checked.seconds:.2f}x"))
    print_table(("n = 13", "check --all", "grade", "ratio (target: 2)"), rows)
