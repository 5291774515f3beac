"""Where a submission's program starts."""

import re
from collections.abc import Sequence
from pathlib import Path, PurePath

from regine.grading.folders import BuildFailure, safe_name
from regine.grading.sources import code_of, has_main

_USUAL_NAMES = {"main", "__main__", "problemaregine"}
_IMPORT = re.compile(
    r"^[ \t]*(?:from \.* ?import|from|import) ([\w., ]+?)(?: import| as |$| *#)", re.MULTILINE
)
_JAVA_TYPE = re.compile(rb"\b(?:class|enum|record|interface)\s+(\w+)")


def is_named(file: PurePath, main: str | None) -> bool:
    """Whether `main` is the end of the file's path, with or without its suffix."""
    if not main:
        return False
    file = file.with_suffix(".py") if file.suffix == ".ipynb" else file  # That is what it becomes.
    named = PurePath(re.sub(r"\.ipynb$", ".py", main))
    endings = [named.parts, (*named.parts[:-1], safe_name(named.name))]
    if file.suffix == ".java":  # A class, such as queens.Main.
        endings.append(tuple(main.split(".")))
    return any(path.parts[-len(x) :] == x for path in (file, file.with_suffix("")) for x in endings)


def only_one(candidates: Sequence[Path]) -> Path:
    usual = [file for file in candidates if file.stem.lower() in _USUAL_NAMES]
    if len(chosen := usual or candidates) != 1:
        names = ", ".join(file.stem for file in chosen[:5])
        raise BuildFailure(f"it could start at any of {names}" if chosen else "it has no main")
    return chosen[0]


def chosen_file(files: list[Path], teachers: list[Path], main: str | None) -> Path | None:
    """The file that the teacher has named, or else a driver of the teacher's."""
    if main is None:
        drivers = [file for file in teachers if has_main(file)]
        return only_one(drivers) if drivers else None
    named = [file for file in files if is_named(file, main)]
    class_name = main.rpartition(".")[2].encode()
    named = named or [file for file in files if class_name in _java_types(file)]
    if not named:
        raise BuildFailure(f"it has no {main} to start at")
    depth = min(len(file.parts) for file in named)
    return only_one([file for file in named if len(file.parts) == depth])


def python_start(
    files: list[Path], teachers: list[Path], main: str | None, call: str | None
) -> Path:
    """The file that no other imports, or the one that has the function to `call`."""
    if main is not None and (named := chosen_file(files, [], main)):
        return named
    texts = {file: file.read_bytes().decode(errors="replace").replace("\r", "") for file in files}
    if call is not None:
        definition = re.compile(rf"(?m)\bdef\s+{call.split('.')[-1]}\b|^{call}\s*=")
        having = [file for file in files if definition.search(texts[file])]
        if not having:
            raise BuildFailure(f"it has no function or method named {call}")
        return only_one([file for file in having if file in teachers] or having)
    imported = {"__init__", *_imported_by("\n".join(texts.values()))}
    scripts = [file for file in files if file.stem not in imported] or files
    drivers = [file for file in scripts if file in teachers and _is_a_driver(texts[file], files)]
    usual = [file for file in scripts if file.stem.lower() in _USUAL_NAMES]
    return only_one(drivers or usual or [x for x in scripts if x not in teachers] or scripts)


def _is_a_driver(text: str, files: list[Path]) -> bool:
    """Whether a script of the teacher's has a `main`, or imports another of the files."""
    modules = _imported_by(text)
    return bool(re.search(r"\bdef main\b|__main__", text) or {x.stem for x in files} & modules)


def _imported_by(text: str) -> set[str]:
    return {*re.findall(r"\w+", " ".join(_IMPORT.findall(text)))}


def java_class(sources: list[Path], classes: Path, main: str | None) -> str:
    """The class of these files that has a method `main`. Since Java 25 it needs no arguments."""
    starts = [source for source in sources if has_main(source)]
    names = {name.decode() for file in starts for name in _java_types(file)}
    names.update(source.stem for source in starts)
    files = (file for file in sorted(classes.rglob("*.class")) if file.stem.split("$")[-1] in names)
    found = [file for file in files if b"\x00\x04main" in file.read_bytes()]  # As its constants do.
    named = [file for file in found if is_named(file.with_suffix(".java"), main)]
    classic = [file for file in found if b"([Ljava/lang/String;)V" in file.read_bytes()]
    return ".".join(only_one(named or classic or found).relative_to(classes).with_suffix("").parts)


def _java_types(file: Path) -> list[bytes]:
    return _JAVA_TYPE.findall(code_of(file)) if file.suffix.lower() == ".java" else []
