"""Grading a class of thirty right programs in four languages."""

import runpy
import shutil
import tempfile
from pathlib import Path
from shlex import quote

from benchmarks.measure import REGINE, is_there, print_table, require, run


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
    print_table(("grade", "took (target: 60 s)"), [("30 programs", result)])
