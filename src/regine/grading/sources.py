"""Which of a submission's files make its program, and what must change for them to compile."""

import re
from collections.abc import Sequence
from pathlib import Path

from regine.grading.folders import BuildFailure

_USUAL_NAMES = {"main", "__main__", "problemaregine"}
_TEST_NAME = re.compile(r"tests?(_.*)?|.*_test|conftest|setup")
_COMMENT_OR_STRING = re.compile(
    rb"""//[^\n]* | /\*.*?(?:\*/|\Z) | "(?:\\.|[^"\\\n])*" | '\\?.' """, re.DOTALL | re.VERBOSE
)
_MAIN = re.compile(rb"(?:\b(void|int|auto)\s+|^)main\s*\((?![^()]*\)\s*;)", re.MULTILINE)
_IN_A_BODY = re.compile(rb"[{}]|\b(return)\s*;")


def code_of(source: Path) -> bytes:
    """Java, C or C++, with spaces in place of its comments and strings."""
    return _COMMENT_OR_STRING.sub(lambda found: b" " * len(found[0]), source.read_bytes())


def has_main(source: Path) -> bool:
    return bool(_MAIN.search(code_of(source)))


def without_tests(sources: list[Path], folder: Path) -> list[Path]:
    """Tests need libraries that the program does not, and may have a `main` of their own."""

    def is_test(source: Path) -> bool:
        *folders, _ = source.relative_to(folder).parts
        if source.suffix.lower() == ".py" and _TEST_NAME.fullmatch(source.stem):
            return True
        return bool({"test", "tests"} & {*folders}) or b"org.junit." in source.read_bytes()

    own = [source for source in sources if not is_test(source)]
    can_start = any(source.suffix.lower() == ".py" or has_main(source) for source in own)
    return (
        own if can_start else [x for x in sources if b"org.junit." not in x.read_bytes()] or sources
    )


def entry_point(candidates: Sequence[Path]) -> Path:
    usual = [file for file in candidates if file.stem.lower() in _USUAL_NAMES]
    if len(chosen := usual or candidates) != 1:
        names = ", ".join(file.stem for file in chosen[:5])
        raise BuildFailure(f"it could start at any of {names}" if chosen else "it has no main")
    return chosen[0]


def python_scripts(sources: list[Path]) -> list[Path]:
    """Those that no other file imports."""
    texts = b"\n".join(file.read_bytes() for file in sources).decode(errors="replace")
    modules = re.findall(
        r"(?m)^[ \t]*(?:from \.* ?import|from|import) ([\w., ]+?)(?: import| as |$| *#)",
        texts.replace("\r", ""),
    )
    imported = {"__init__", *re.findall(r"\w+", " ".join(modules))}
    return [file for file in sources if file.stem not in imported] or sources


def as_javac_wants(source: Path) -> Path:
    """In UTF-8, and named after its public class, since handing it in may have renamed it."""
    text = source.read_text("utf-8-sig", errors="replace")
    public = re.search(r"(?m)^[ \t]*public\s+(?:final\s+|abstract\s+)?class\s+(\w+)", text)
    is_named = re.search(rf"class\s+{re.escape(source.stem)}\b", text)
    # A file with no class gives its name to one.
    name = source.stem if source.stem.isidentifier() else "_" + re.sub(r"\W", "_", source.stem)
    named = source.with_name(f"{name if is_named or not public else public[1]}.java")
    target = source if named.exists() else named
    source.unlink()
    target.write_text(text, "utf-8")
    return target


def java_programs(sources: list[Path], classes: Path) -> list[Path]:
    """The classes that have a method `main`. Since Java 25 it needs no arguments."""
    starts = [source for source in sources if has_main(source)]
    names = {
        x.decode() for file in starts for x in re.findall(rb"\b\w+(?=[^;(){]*{)", code_of(file))
    }
    names.update(source.stem for source in starts)
    files = (file for file in sorted(classes.rglob("*.class")) if file.stem.split("$")[-1] in names)
    named = [file for file in files if b"\x00\x04main" in file.read_bytes()]  # As its constants do.
    classic = [file for file in named if b"([Ljava/lang/String;)V" in file.read_bytes()]
    return classic or named


def mend_void_main(source: Path) -> None:
    """Old textbooks' `void main` ends with an arbitrary status in C, and is an error in C++."""
    code, text = code_of(source), source.read_bytes()
    if not (main := _MAIN.search(code)) or main[1] != b"void":
        return
    depth, has_bare_return = 0, False
    for token in _IN_A_BODY.finditer(code, main.end()):
        has_bare_return |= bool(token[1])
        depth += {b"{": 1, b"}": -1}.get(token[0], 0)
        if not depth:
            break
    before, after = text[: main.start(1)], text[main.end(1) :]
    if not has_bare_return:
        source.write_bytes(before + b"int" + after)
        return
    has_arguments = code[main.end() :].partition(b")")[0].strip() not in (b"", b"void")
    call = b"void_main(argc, argv)" if has_arguments else b"void_main()"
    caller = b"\nint main(int argc, char **argv) { %b; return 0; }\n" % call
    source.write_bytes(before + b"void" + after.replace(b"main", b"void_main", 1) + caller)
