"""Which of the paths belong to one student, as the downloads of Moodle and Canvas name them."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from regine.errors import InputError
from regine.grading.exercises import PathName

# Ada Lovelace_17_assignsubmission_file is a folder. Without folders, a file's name follows.
_MOODLE = re.compile(
    r"(?P<student>.+?)(?:_(?P<id>[0-9]{1,18}))?_assignsubmission_(?P<kind>[a-z0-9]+)_?(?P<file>.*)"
)
# lovelaceada_LATE_17_4711_queens.py has her number and then the file's. Marking may be anonymous.
_CANVAS = re.compile(
    r"""(?: (?:LATE_)?anon_(?P<code>[A-Za-z0-9]+)
          | (?P<student>[^\WA-Z]+?) (?:_LATE|_late)? _(?P<id>[0-9]{1,18}) )
        _(?: (?P<attachment>[0-9]+)_(?P<file>.+) | (?:text|link)\.html )""",
    re.VERBOSE,
)
_CANVAS_REPEAT = re.compile(r"-[0-9]+(?=\.\w+$)")  # It adds that when a file is handed in again.


class Part(NamedTuple):
    path: Path
    name: str  # The one that its author gave it.


class HandIn(NamedTuple):
    name: str
    parts: list[Part]
    key: Path  # Stands for it, whichever of its files are graded.
    student: str | None = None
    id: int | None = None
    is_from_moodle: bool = False


def hand_ins(programs: Iterable[PathName]) -> list[HandIn]:
    names = [os.fspath(program) for program in programs]
    for name in names:
        if not Path(name).exists():
            raise InputError(f"{name}: there is no such file or folder")
    paths = {name: Path(os.path.abspath(name)) for name in names}  # noqa: PTH100 (links stay)
    in_canvas = _canvas_files({*paths.values()})
    found = defaultdict[Path, list[HandIn]](list)
    for name, path in paths.items():
        one = _from_moodle(name, path) or HandIn(name, [Part(path, path.name)], path)
        one = _from_canvas(name, path, in_canvas[path]) if path in in_canvas else one
        found[one.key].append(one)
    return [_joined(same) for same in found.values()]


def _from_moodle(name: str, path: Path) -> HandIn | None:
    for folder in (path, *path.parents):
        if found := _MOODLE.fullmatch(folder.name):
            owner = folder.name[: found.start("kind")] + "file"
            is_whole = folder == path
            has_files = found["kind"] == "file" or not is_whole
            parts = [Part(path, found["file"] if is_whole else path.name)] if has_files else []
            key = folder.with_name(owner) if is_whole else path
            return HandIn(name, parts, key, found["student"], _number(found["id"]), True)
    return None


def _canvas_files(paths: set[Path]) -> dict[Path, re.Match[str]]:
    """Names such as hw_3_2026_ann.py only look like them: Canvas gives each file its own number."""
    found = {path: match for path in paths if (match := _CANVAS.fullmatch(path.name))}
    found = {path: match for path, match in found.items() if path.is_file()}
    numbers = Counter((path.parent, match["attachment"]) for path, match in found.items())
    found = {
        path: match
        for path, match in found.items()
        if not match["attachment"] or numbers[path.parent, match["attachment"]] == 1
    }
    if len({(match["student"], match["id"]) for match in found.values()}) > 1:
        return found
    # One student's number would hardly be as small as that of an exercise.
    return {path: match for path, match in found.items() if len(match["id"] or "anon") > 2}


def _from_canvas(name: str, path: Path, found: re.Match[str]) -> HandIn:
    owner = f"anon_{found['code']}" if found["code"] else f"{found['student']}_{found['id']}"
    parts = [Part(path, _CANVAS_REPEAT.sub("", found["file"]))] if found["file"] else []
    return HandIn(name, parts, path.with_name(owner), found["student"], _number(found["id"]))


def _number(digits: str | None) -> int | None:
    return None if digits is None else int(digits)


def _joined(same: list[HandIn]) -> HandIn:
    """It is named after a file that may be its program. Files with one name keep their own."""
    parts = list(dict.fromkeys(part for one in same for part in one.parts))
    times = Counter(part.name for part in parts)
    parts = [part if times[part.name] == 1 else Part(part.path, part.path.name) for part in parts]
    first = min(same, key=lambda one: (not one.parts, one.name.lower().endswith((".pdf", ".txt"))))
    return first._replace(parts=parts)
