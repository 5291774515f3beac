"""A submission is a file or a folder. It is built and run in temporary copies."""

import os
import re
import shlex
import shutil
import stat
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event

from regine.errors import InputError
from regine.grading.running import Limits, Outcome, run_within

BUILD_SECONDS = 120
BUILD_OUTPUT_BYTES = 10**6

# The first language that a submission has a file of is its own.
_SUFFIXES = {"Java": [".java"], "C++": [".cpp", ".cc", ".cxx"], "C": [".c"], "Python": [".py"]}
_TOOLS: dict[str, list[tuple[str, ...]]] = {
    "Java": [("javac",), ("java",)],
    "C++": [("c++", "g++", "clang++")],
    "C": [("cc", "gcc", "clang")],
    "Python": [(sys.executable,)],
}
_CLUTTER = shutil.ignore_patterns(
    ".*", "__pycache__", "__MACOSX", "venv", "node_modules", "CMakeFiles"
)
_QUICK_JVM = ["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-Xmx512m"]
_JAVA_MAIN = b"\x00\x04main", b"([Ljava/lang/String;)V"  # As a class file spells that method.
_CAUSE = "error|undefined reference|multiple definition"
_USUAL_NAMES = {"main", "__main__", "problemaregine"}


class BuildFailure(Exception):
    def __init__(self, cause: str, log: str = "") -> None:
        super().__init__(cause)
        self.log = log


class Submission:
    def __init__(self, program: str | os.PathLike[str], run: str | None) -> None:
        self.name, self._path = os.fspath(program), Path(program)
        if not self._path.exists():
            raise InputError(f"{self.name}: there is no such file or folder")
        self._command = None if run is None else _words_of(run)
        suffixes = {file.suffix.lower() for file in _files_in(self._path)}
        languages = (name for name, own in _SUFFIXES.items() if suffixes.intersection(own))
        self.language = next(languages, None) if run is None else "--run"

    @contextmanager
    def built(self, stop: Event) -> Iterator[Callable[[int, Limits], Outcome]]:
        """Yield a function that runs the program for a size, each time in a fresh copy."""
        with TemporaryDirectory(prefix="regine-", ignore_cleanup_errors=True) as scratch:
            built = Path(scratch, "built")
            program = self._copy_into(built)
            command = self._command or self._build(
                built, Limits(BUILD_SECONDS, BUILD_OUTPUT_BYTES, stop)
            )

            def run(n: int, limits: Limits) -> Outcome:
                folder = Path(shutil.copytree(built, Path(scratch, f"run-{n}")))
                slots = {"{program}": str(folder / program), "{n}": str(n), "{folder}": str(folder)}
                words = [
                    re.sub(r"{\w+}", lambda m: slots.get(m[0], m[0]), word) for word in command
                ]
                return run_within(limits, words, folder, f"{n}\n")

            yield run

    def _copy_into(self, folder: Path) -> str:
        """Return the copy's name within the folder. It means nothing to a shell or a compiler."""
        if self._path.is_dir():
            shutil.copytree(self._path, folder, ignore=_CLUTTER, ignore_dangling_symlinks=True)
            for path in (folder, *folder.rglob("*")):  # What was handed in may be read-only.
                path.chmod(path.stat().st_mode | stat.S_IWUSR)
            return "."
        folder.mkdir()
        name = re.sub(r"[^A-Za-z0-9_.]", "_", self._path.name).lstrip(".")
        shutil.copyfile(self._path, folder / name).chmod(stat.S_IRWXU)
        return name

    def _build(self, folder: Path, limits: Limits) -> list[str]:
        """Return the command that runs what was built."""
        if self.language is None:
            raise BuildFailure(
                "it has no Python, Java, C or C++ file; --run serves other languages"
            )
        suffixes = _SUFFIXES[self.language] + [".c"] * (self.language == "C++")
        sources = [file for file in _files_in(folder) if file.suffix.lower() in suffixes]
        if self.language == "Java":
            sources = list(map(_as_javac_wants, sources))
        names = [f"./{file.relative_to(folder)}" for file in sources]  # None passes for a flag.
        compiler, *runtime = (str(_found(tool)) for tool in _TOOLS[self.language])
        if self.language == "Python":
            entry = _entry_point(_python_scripts(sources)).relative_to(folder)
            _compile([compiler, "-I", "-m", "py_compile", f"./{entry}"], folder, limits)
            return [compiler, str("{folder}" / entry), "{n}"]
        if self.language == "Java":
            options = [*(f"-J{flag}" for flag in _QUICK_JVM), "-encoding", "UTF-8", "-proc:none"]
            _compile([compiler, *options, "-d", ".classes", *names], folder, limits)
            main = _entry_point(_java_programs(folder / ".classes")).relative_to(
                folder / ".classes"
            )
            unicode = ["-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8"]
            name = ".".join(main.with_suffix("").parts)
            return [*runtime, *_QUICK_JVM, *unicode, "-cp", ".classes", name, "{n}"]
        for file in sources:  # Old textbooks' `void main` would end with an arbitrary status.
            file.write_bytes(re.sub(rb"\bvoid(\s+main\s*\()", rb"int\1", file.read_bytes()))
        _compile([compiler, "-O1", "-o", "program.exe", *names, "-lm"], folder, limits)
        return [str(Path("{folder}", "program.exe")), "{n}"]


def require_tools(submissions: Sequence[Submission]) -> None:
    """What the teacher's machine lacks is no fault of a student's."""
    languages = {submission.language for submission in submissions}
    if languages == {None}:
        raise InputError("there is no Python, Java, C or C++ file to grade: give --run COMMAND")
    for language in sorted(languages.intersection(_TOOLS), key=str):
        for names in _TOOLS[str(language)]:
            if not _found(names):
                raise InputError(f"grading {language} needs {' or '.join(names)} on the PATH")


def _found(names: Sequence[str]) -> str | None:
    return next((str(Path(path).absolute()) for path in map(shutil.which, names) if path), None)


def _words_of(run: str) -> list[str]:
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


def _files_in(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    names = [child.name for child in path.iterdir()] if os.access(path, os.R_OK) else []
    children = (path / name for name in sorted(set(names) - _CLUTTER(str(path), names)))
    return [
        file for child in children for file in ([child] if child.is_symlink() else _files_in(child))
    ]


def _compile(command: list[str], folder: Path, limits: Limits) -> None:
    outcome = run_within(limits, command, folder)
    if outcome.status or outcome.excess:
        log = (outcome.errors + outcome.output).decode(errors="replace")
        causes = (line.strip() for line in log.splitlines() if re.search(_CAUSE, line.lower()))
        raise BuildFailure(next(causes, "the compiler gave up")[:200], log)


def _entry_point(candidates: list[Path]) -> Path:
    usual = [file for file in candidates if file.stem.lower() in _USUAL_NAMES]
    if len(chosen := usual or candidates) != 1:
        names = ", ".join(file.stem for file in chosen[:5])
        raise BuildFailure(f"it could start at any of {names}" if chosen else "it has no main")
    return chosen[0]


def _python_scripts(sources: list[Path]) -> list[Path]:
    """Those that no other file imports, leaving out tests."""
    own = [
        file
        for file in sources
        if not re.fullmatch(r"tests?(_.*)?|.*_test|conftest|setup", file.stem)
    ]
    texts = b"\n".join(file.read_bytes() for file in own).decode(errors="replace")
    modules = re.findall(
        r"(?m)^\s*(?:from \.* ?import|from|import) ([\w., ]+?)(?: import| as |$| *#)",
        texts.replace("\r", ""),
    )
    imported = {"__init__", *re.findall(r"\w+", " ".join(modules))}
    return [file for file in own if file.stem not in imported] or sources


def _as_javac_wants(source: Path) -> Path:
    """In UTF-8, and named after its public class, since handing it in may have renamed it."""
    text = source.read_text("utf-8-sig", errors="replace")
    public = re.search(r"(?m)^[ \t]*public\s+(?:final\s+|abstract\s+)?class\s+(\w+)", text)
    is_named = re.search(rf"class\s+{re.escape(source.stem)}\b", text)
    named = source.with_name(f"{source.stem if is_named or not public else public[1]}.java")
    target = source if named.exists() else named
    source.unlink()
    target.write_text(text, "utf-8")
    return target


def _java_programs(classes: Path) -> list[Path]:
    files = sorted(classes.rglob("*.class"))
    return [file for file in files if all(part in file.read_bytes() for part in _JAVA_MAIN)]
