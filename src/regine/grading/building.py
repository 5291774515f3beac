"""A submission is a file or a folder. It is built in a temporary copy."""

import os
import re
import shlex
import shutil
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeAlias

from regine.errors import InputError
from regine.grading import sources
from regine.grading.folders import BuildFailure, contents, copy_file, copy_folder
from regine.grading.running import Limits, run_within

_IN_ENGLISH = {"LC_ALL": "C", "LANGUAGE": "en"}
_QUICK_JVM = ["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"]
_JVM = [*_QUICK_JVM, "-Xmx1g", "-Xmn32m", "-Duser.language=en"]  # Nearly all can be one array.
STAND_INS = ".windows"  # A folder for what homework from Windows expects to find.
_CONIO = "#include <stdio.h>\n#define getch getchar\n#define _getch getchar\n#define clrscr()\n"
_CAUSE = "error|undefined reference|multiple definition"

Command: TypeAlias = list[str]  # It may hold {program}, {folder} and {n}.


class Workshop(NamedTuple):
    """The copy in which a submission is built."""

    folder: Path
    sources: list[Path]
    tools: list[str]
    limits: Limits

    def names(self, files: Sequence[Path]) -> list[str]:
        return [f"./{file.relative_to(self.folder)}" for file in files]  # None passes for a flag.

    def compile(self, *attempts: Command) -> None:
        """Stop at the first that succeeds. If none does, the first names the cause."""
        logs = []
        for command in attempts:
            outcome = run_within(self.limits, command, self.folder, variables=_IN_ENGLISH)
            if not outcome.status:
                return
            logs.append(outcome.errors + outcome.output.decode(errors="replace"))
        lines = [line.strip() for line in logs[0].splitlines() if line.strip()]
        causes = [line for line in lines if re.search(_CAUSE, line.lower())]
        raise BuildFailure([*causes, *lines, "the compiler gave up"][0][:200], logs[0])


def _build_python(shop: Workshop) -> Command:
    [python], entry = shop.tools, sources.entry_point(sources.python_scripts(shop.sources))
    shop.compile([python, "-I", "-m", "py_compile", *shop.names([entry])])
    return [python, str("{folder}" / entry.relative_to(shop.folder)), "{n}"]


def _build_java(shop: Workshop) -> Command:
    (javac, java), classes = shop.tools, shop.folder / ".classes"
    files = [sources.as_javac_wants(file) for file in shop.sources if file.stem != "module-info"]
    options = [*(f"-J{flag}" for flag in _JVM), "-encoding", "UTF-8", "-proc:none"]
    shop.compile([javac, *options, "-d", classes.name, *shop.names(files)])
    main = sources.entry_point(sources.java_programs(files, classes)).relative_to(classes)
    unicode = ["-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8"]
    return [java, *_JVM, *unicode, "-cp", classes.name, ".".join(main.with_suffix("").parts), "{n}"]


def _build_c(shop: Workshop) -> Command:
    """A name such as QUEENS.C may hold either language."""
    as_cpp = _found(LANGUAGES["C++"].tools[0]) if shop.sources[0].suffix == ".C" else None
    in_c = [*shop.tools, "-x", "c"]
    return _build_native(shop, [in_c, [as_cpp, "-std=gnu++20"]] if as_cpp else [in_c])


def _build_cpp(shop: Workshop) -> Command:
    """Names such as `size` and `concept` were free before the newer standards took them."""
    return _build_native(shop, [[*shop.tools, f"-std=gnu++{year}"] for year in (20, 14)])


def _build_native(shop: Workshop, compilers: list[Command]) -> Command:
    for file in shop.sources:
        sources.mend_void_main(file)
    arguments = [
        "-O1",
        "-idirafter",
        STAND_INS,
        "-o",
        "program.exe",
        *shop.names(shop.sources),
        "-lm",
    ]
    shop.compile(*([*compiler, *arguments] for compiler in compilers))
    return [str(Path("{folder}", "program.exe")), "{n}"]


class Language(NamedTuple):
    suffixes: tuple[str, ...]  # A file with the first three makes it the submission's language.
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
        (".cpp", ".cc", ".cxx", ".c"),
        [("c++", "g++", "clang++")],
        _build_cpp,
        "#include <iostream>\nint main() {}",
    ),
    "C": Language(
        (".c",), [("cc", "gcc", "clang")], _build_c, "#include <stdio.h>\nint main() { return 0; }"
    ),
    "Python": Language((".py",), [(sys.executable,)], _build_python, ""),
}


class Submission:
    def __init__(self, program: str | os.PathLike[str], run: str | None) -> None:
        self.name, self._path = os.fspath(program), Path(program)
        if not self._path.exists():
            raise InputError(f"{self.name}: there is no such file or folder")
        self.command = None if run is None else _words_of(run)
        suffixes = {file.suffix.lower() for file in self._files()} if run is None else set()
        languages = (name for name, own in LANGUAGES.items() if suffixes & {*own.suffixes[:3]})
        self.language = next(languages, None)

    def _files(self) -> Iterator[Path]:
        with suppress(OSError, BuildFailure):  # Copying it will name the cause.
            yield from contents(self._path) if self._path.is_dir() else [self._path]

    def copy_into(self, folder: Path) -> str:
        """Return the copy's name within the folder. It means nothing to a shell or a compiler."""
        if self._path.is_dir():
            copy_folder(self._path, folder)
            return "."
        if not self._path.resolve().is_relative_to(self._path.parent.resolve()):
            raise BuildFailure("it is a link that leads out of its folder")
        folder.mkdir()
        name = re.sub(r"[^A-Za-z0-9_.]", "_", self._path.name).lstrip(".")
        copy_file(self._path, folder / name)
        return name


def build(language: str | None, folder: Path, limits: Limits) -> Command:
    """Return the command that runs what was built."""
    if language is None:
        raise BuildFailure("it has no Python, Java, C or C++ file")
    suffixes, tools, builder, *_ = LANGUAGES[language]
    files = [x for x in contents(folder) if x.suffix.lower() in suffixes and x.is_file()]
    # A link to another source file would be compiled twice.
    files = [x for x in files if not x.is_symlink() or x.resolve() not in files]
    if not files:
        raise BuildFailure(f"it has no {language} file that can be read")
    _add_stand_ins(folder / STAND_INS)
    paths = [str(_found(names)) for names in tools]
    return builder(Workshop(folder, sources.without_tests(files, folder), paths, limits))


def _add_stand_ins(folder: Path) -> None:
    if os.name != "nt":
        folder.mkdir()
        (folder / "conio.h").write_text(_CONIO)
        for command in "cls", "cmd", "pause":
            (folder / command).write_text("#!/bin/sh\n")
            (folder / command).chmod(0o755)


def require_tools(submissions: Sequence[Submission]) -> None:
    """What the teacher's machine lacks is no fault of a student's."""
    if not any(submission.language or submission.command for submission in submissions):
        raise InputError("there is no Python, Java, C or C++ file to grade: give --run COMMAND")
    for language in sorted({submission.language or "Python" for submission in submissions}):
        for names in LANGUAGES[language].tools:
            if not _found(names):
                raise InputError(f"grading {language} needs {' or '.join(names)} on the PATH")


def _found(names: Sequence[str]) -> str | None:
    return next((str(Path(path).absolute()) for path in map(shutil.which, names) if path), None)


def _words_of(run: str) -> Command:
    """No shell reads the command, so a submission's name is always one word of it."""
    words = shlex.shlex(run, posix=True)
    words.whitespace_split, words.commenters = True, ""
    words.escape = "" if os.name == "nt" else "\\"  # On Windows it parts the names in a path.
    try:
        first, *others = words
    except ValueError:
        raise InputError(f"--run must be a command with its quotes closed, not {run!r}") from None
    if "{program}" not in run:
        raise InputError("--run must have {program} in it, which stands for the submission")
    if not (program := first if "{program}" in first else _found([first])):
        raise InputError(f"--run needs {first}, which is not on the PATH")
    return [program, *others]
