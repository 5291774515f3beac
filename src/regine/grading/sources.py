"""Which source files belong to a program, and what must change for them to compile."""

import os
import re
from pathlib import Path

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


def without_tests(sources: list[Path], folder: Path, wanted: list[Path]) -> list[Path]:
    """Tests need libraries that the program does not, and may have a `main` of their own."""

    def is_test(source: Path) -> bool:
        *folders, _ = source.relative_to(folder).parts
        if source.suffix.lower() == ".py" and _TEST_NAME.fullmatch(source.stem):
            return True
        return bool({"test", "tests"} & {*folders}) or b"org.junit." in source.read_bytes()

    own = [source for source in sources if not is_test(source)]
    can_start = any(source.suffix.lower() == ".py" or has_main(source) for source in own + wanted)
    return (
        own if can_start else [x for x in sources if b"org.junit." not in x.read_bytes()] or sources
    )


def not_included(sources: list[Path]) -> list[Path]:
    """A file of C that another includes would be compiled twice."""
    texts = b"\n".join(source.read_bytes() for source in sources)
    included = re.findall(rb'(?m)^[ \t]*#[ \t]*include[ \t]*"(?:[^"\n]*/)?([^"\n]*)"', texts)
    return [source for source in sources if os.fsencode(source.name) not in included]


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


def rename_main(source: Path) -> None:
    if main := _MAIN.search(code_of(source)):
        text = source.read_bytes()
        unused = b"main_of_" + re.sub(rb"\W", b"_", os.fsencode(source.stem))
        source.write_bytes(text[: main.start()] + text[main.start() :].replace(b"main", unused, 1))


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
