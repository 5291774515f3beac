"""From a folder of source files to the command that runs its program."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path, PurePath
from typing import NamedTuple

from regine.errors import InputError
from regine.grading import sources, starts
from regine.grading.exercises import Command, Exercise, found_on_path
from regine.grading.folders import BuildFailure, contents, copy_file
from regine.grading.running import Limits, run_within

STAND_INS = ".windows"  # A folder for what homework from Windows expects to find.
CALLER = str(Path(__file__).with_name("caller.py"))

_CONIO = "#include <stdio.h>\n#define getch getchar\n#define _getch getchar\n#define clrscr()\n"
_IN_ENGLISH = {"LC_ALL": "C", "LANGUAGE": "en"}
_QUICK_JVM = ["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"]
_JVM = [*_QUICK_JVM, "-Xmx1g", "-Xmn32m", "-Duser.language=en"]  # Nearly all can be one array.
_CAUSE = "error|undefined reference|multiple definition"


class Workshop(NamedTuple):
    """The copy in which a submission is built."""

    folder: Path
    sources: list[Path]
    teachers: list[Path]  # Those of the sources that the teacher has added.
    exercise: Exercise
    tools: list[str]
    limits: Limits

    def names(self, files: Iterable[Path]) -> list[str]:
        return [f"./{file.relative_to(self.folder)}" for file in files]  # None passes for a flag.

    def compile(self, *attempts: Command) -> None:
        """Stop at the first that succeeds. If none does, the first names the cause."""
        logs = []
        for command in dict.fromkeys(map(tuple, attempts)):
            outcome = run_within(self.limits, command, self.folder, variables=_IN_ENGLISH)
            if not outcome.status:
                return
            logs.append(outcome.errors + outcome.output.decode(errors="replace"))
        lines = [line.strip() for line in logs[0].splitlines() if line.strip()]
        causes = [line for line in lines if re.search(_CAUSE, line.lower())]
        raise BuildFailure([*causes, *lines, "the compiler gave up"][0][:200], logs[0])

    def choices_of_files(self, start: Path, files: list[Path]) -> list[list[Path]]:
        """A repository's other programs may not compile, or may use the same names."""
        if not self.exercise.main:
            return [files]
        beside = [file for file in files if file.parent == start.parent or file in self.teachers]
        return [files, beside, [start]]


def _build_python(shop: Workshop) -> Command:
    [python], call = shop.tools, shop.exercise.call
    start = starts.python_start(shop.sources, shop.teachers, shop.exercise.main, call)
    shop.compile([python, "-I", "-m", "py_compile", *shop.names([start])])
    script = str("{folder}" / start.relative_to(shop.folder))
    return [python, CALLER, script, call] if call else [python, script]


def _build_java(shop: Workshop) -> Command:
    (javac, java), classes, main = shop.tools, shop.folder / ".classes", shop.exercise.main
    start = starts.chosen_file(shop.sources, shop.teachers, main)
    files = {x: sources.as_javac_wants(x) for x in shop.sources if x.stem != "module-info"}
    choices = shop.choices_of_files(start, [*files]) if start else [[*files]]
    options = [
        *(f"-J{flag}" for flag in _JVM),
        "-encoding",
        "UTF-8",
        "-proc:none",
        "-d",
        ".classes",
    ]
    shop.compile(*([javac, *options, *shop.names(map(files.__getitem__, x))] for x in choices))
    name = starts.java_class([files[start]] if start else [*files.values()], classes, main)
    unicode = ["-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8"]
    return [java, *_JVM, *unicode, "-cp", classes.name, name]


def _build_c(shop: Workshop) -> Command:
    """A name such as QUEENS.C may hold either language."""
    may_be_cpp = any(file.suffix == ".C" for file in shop.sources)
    as_cpp = found_on_path(LANGUAGES["C++"].tools[0]) if may_be_cpp else None
    in_c = [*shop.tools, "-x", "c"]
    return _build_native(shop, [in_c, [as_cpp, "-std=gnu++20"]] if as_cpp else [in_c])


def _build_cpp(shop: Workshop) -> Command:
    """Names such as `size` and `concept` were free before the newer standards took them."""
    return _build_native(shop, [[*shop.tools, f"-std=gnu++{year}"] for year in (20, 14)])


def _build_native(shop: Workshop, compilers: list[Command]) -> Command:
    programs = [file for file in shop.sources if sources.has_main(file)]
    start = starts.chosen_file(shop.sources, shop.teachers, shop.exercise.main)
    start = start or (starts.only_one(programs) if programs else shop.sources[0])
    others = [file for file in programs if file != start]
    for file in others if start in shop.teachers else ():  # A driver needs the rest of them.
        sources.rename_main(file)
    sources.mend_void_main(start)
    files = [x for x in shop.sources if x not in others or start in shop.teachers]
    files = [start, *(file for file in sources.not_included(files) if file != start)]
    options = ["-O1", "-idirafter", STAND_INS, "-o", "program.exe"]
    choices = shop.choices_of_files(start, files)
    shop.compile(*([*cc, *options, *shop.names(x), "-lm"] for x in choices for cc in compilers))
    return [str(Path("{folder}", "program.exe"))]


class Language(NamedTuple):
    suffixes: tuple[str, ...]  # A file with one of these makes it the submission's language.
    tools: list[tuple[str, ...]]  # Each under the names that it may have.
    build: Callable[[Workshop], Command]
    empty_program: str
    runtime_memory: int = 0


# The first language that a submission has a file of is its own.
LANGUAGES = {
    "Java": Language(
        (".java",),
        [("javac",), ("java",)],
        _build_java,
        "class Main { public static void main(String[] words) {} }",
        runtime_memory=2**27,
    ),
    "C++": Language(
        (".cpp", ".cc", ".cxx"),
        [("c++", "g++", "clang++")],
        _build_cpp,
        "#include <iostream>\nint main() {}",
    ),
    "C": Language(
        (".c",), [("cc", "gcc", "clang")], _build_c, "#include <stdio.h>\nint main() { return 0; }"
    ),
    "Python": Language((".py", ".ipynb"), [(sys.executable,)], _build_python, ""),
}
SOURCE_SUFFIXES = {suffix for language in LANGUAGES.values() for suffix in language.suffixes}


def language_of(names: Sequence[PurePath], exercise: Exercise) -> str | None:
    """That of the file to start at, or else of the student's files. A driver may decide."""
    own = [name.suffix for name in names if starts.is_named(name, exercise.main)]
    if not own and (suffix := PurePath(exercise.main or "").suffix) in SOURCE_SUFFIXES:
        own = [suffix]
    own = [suffix.lower() for suffix in own or (name.suffix for name in names)]
    teachers = [file.suffix.lower() for file in exercise.files]
    is_native = bool({".c", ".h", ".hpp"} & {*own})
    suffixes = {*own, *(x for x in teachers if is_native and x.startswith(".c"))}
    found = [name for name, language in LANGUAGES.items() if suffixes & {*language.suffixes}]
    return next((name for name in found if name == "Python" or not exercise.call), None)


def require_tools(languages: Iterable[str]) -> None:
    """What the teacher's machine lacks is no fault of a student's."""
    for language in sorted({*languages}):
        for names in LANGUAGES[language].tools:
            if not found_on_path(names):
                raise InputError(f"grading {language} needs {' or '.join(names)} on the PATH")


def add_files(files: Sequence[Path], folder: Path) -> list[Path]:
    """Each of the teacher's files replaces the student's, or else goes beside their sources."""
    own = [path for path in contents(folder) if not path.is_dir()]
    homes = [path.parent for path in own if path.suffix.lower() in SOURCE_SUFFIXES]
    home, added = Path(os.path.commonpath(homes or [folder])), []
    for file in files:
        is_code = file.suffix.lower() in {*SOURCE_SUFFIXES, ".h", ".hpp"}
        same = [path for path in own if path.name == file.name]
        for path in same:
            path.unlink()
        added.append(same[0] if same else (home if is_code else folder) / file.name)
        copy_file(file, added[-1])
    return added


def build(
    name: str, folder: Path, teachers: list[Path], exercise: Exercise, limits: Limits
) -> Command:
    """Return the command that runs what was built, without the size."""
    language = LANGUAGES[name]
    suffixes = {*language.suffixes, *[".c"] * (name == "C++")} - {".ipynb"}
    files = [x for x in contents(folder) if x.suffix.lower() in suffixes and x.is_file()]
    # A link to another source file would be compiled twice.
    files = [x for x in files if not x.is_symlink() or x.resolve() not in files]
    if not files:
        raise BuildFailure(f"it has no {name} file that can be read")
    teachers = [file for file in teachers if file in files]
    wanted = [x for x in files if x in teachers or starts.is_named(x, exercise.main)]
    files = [*dict.fromkeys([*sources.without_tests(files, folder, wanted), *wanted])]
    _add_stand_ins(folder / STAND_INS)
    tools = [str(found_on_path(names)) for names in language.tools]
    return language.build(Workshop(folder, files, teachers, exercise, tools, limits))


def _add_stand_ins(folder: Path) -> None:
    if os.name != "nt":
        folder.mkdir()
        (folder / "conio.h").write_text(_CONIO)
        for command in "cls", "cmd", "pause":
            (folder / command).write_text("#!/bin/sh\n")
            (folder / command).chmod(0o755)
