"""Put what was handed in into one folder: its files, its zips' files and its notebooks' code."""

import ast
import json
import re
import shutil
import stat
import zlib
from collections.abc import Iterable
from contextlib import suppress
from lzma import LZMAError
from pathlib import Path, PurePath, PureWindowsPath
from zipfile import BadZipFile, ZipFile, ZipInfo

from regine.grading.building import SOURCE_SUFFIXES
from regine.grading.folders import (
    BuildFailure,
    contents,
    copy_file,
    copy_folder,
    is_clutter,
    require_within_limits,
    safe_name,
)
from regine.grading.hand_ins import HandIn, Part
from regine.support.text import quoted

_BROKEN_ZIP = BadZipFile, EOFError, RuntimeError, ValueError, zlib.error, LZMAError
_MAGIC = re.compile(r"^([ \t]*)(?:%time (?=\S)|((?:%+|! ?)[a-z].*))", re.MULTILINE)
_OTHER_LANGUAGE = re.compile(r"\s*%%(?!time|capture|writefile)")
_DEFINITIONS = ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom, ast.Assign, ast.AnnAssign


def file_names(hand_in: HandIn) -> list[PurePath]:
    """Those that `unpack` will give, as far as they can be told without an error."""
    files: dict[PurePath, Path] = {}
    for path, name in hand_in.parts:
        with suppress(OSError, BuildFailure):
            for file in contents(path) if path.is_dir() else [path]:
                files[PurePath(name) if file == path else file.relative_to(path)] = file
    names = [*files]
    for archive in _archives(names):
        with suppress(OSError, BuildFailure, *_BROKEN_ZIP), ZipFile(files[archive]) as opened:
            names += _members(opened).values()
    return names


def unpack(hand_in: HandIn, folder: Path) -> str:
    """Return the program's name within the folder."""
    folder.mkdir()
    names = [_copy(part, folder) for part in hand_in.parts]
    archives = _archives([path.relative_to(folder) for path in folder.iterdir()])
    for archive in archives if not _has_source(contents(folder)) else ():
        _extract(folder / archive, folder if len(archives) == 1 else folder / f"{archive}-files")
    _require_small(folder)
    return names[0] if len(names) == 1 and PurePath(names[0]) not in archives else "."


def convert_notebooks(folder: Path, wanted: str | None) -> None:
    """A notebook is the program unless a script is there, or another file is `wanted`."""
    files = [path for path in contents(folder) if path.is_file()]
    scripts = [file for file in files if file.suffix.lower() == ".py" and _does_something(file)]
    for notebook in (file for file in files if file.suffix.lower() == ".ipynb"):
        imported = re.findall(r"(?:import|from) (\w+)", notebook.read_text("utf-8", "replace"))
        has_script = any(script.stem not in imported for script in scripts)
        is_wanted = wanted and PurePath(wanted).name == notebook.name
        if is_wanted or not (has_script or notebook.with_suffix(".py").exists()):
            notebook.with_suffix(".py").write_text(_code_of(notebook), "utf-8")


def _copy(part: Part, folder: Path) -> str:
    if part.path.is_dir():
        copy_folder(part.path, folder)
        return "."
    if not part.path.resolve().is_relative_to(part.path.parent.resolve()):
        raise BuildFailure("it is a link that leads out of its folder")
    name = safe_name(part.name)
    copy_file(part.path, folder / name)
    return name


def _has_source(names: Iterable[PurePath]) -> bool:
    return any(name.suffix.lower() in SOURCE_SUFFIXES for name in names)


def _archives(names: list[PurePath] | list[Path]) -> list[PurePath]:
    """Beside source files, a zip is a library or an old copy."""
    zips = (name for name in names if name.suffix.lower() == ".zip" and len(name.parts) == 1)
    return [] if _has_source(names) else sorted(zips)


def _members(archive: ZipFile) -> dict[ZipInfo, PurePath]:
    """Its files with their names, but no links or clutter, and no folder that holds them all."""
    found = {}
    for member in archive.infolist():
        name = PureWindowsPath(member.filename)  # It knows both kinds of slash, and drives.
        if name.anchor or any(part.strip(". ") == "" for part in name.parts):
            raise BuildFailure(f"its zip has a path that leaves its folder: {quoted(str(name))}")
        is_folder = member.filename.endswith(("/", "\\")) or not name.parts
        is_left_out = stat.S_ISLNK(member.external_attr >> 16) or any(map(is_clutter, name.parts))
        if not (is_folder or is_left_out):
            found[member] = PurePath(*(part.replace(":", "_") for part in name.parts))
    depth = max((len(name.parts) for name in found.values()), default=0)
    require_within_limits(len(found), sum(member.file_size for member in found), depth)
    tops = {name.parts[0] if name.parent.name else "" for name in found.values()}
    top = tops.pop() if len(tops) == 1 else ""
    return {member: name.relative_to(top) for member, name in found.items()}


def _extract(path: Path, folder: Path) -> None:
    """A member gives no more bytes than it declares, so the limit holds."""
    hidden = path.rename(path.with_name(".archive"))
    try:
        with ZipFile(hidden) as archive:
            for member, name in _members(archive).items():
                if not (target := folder / name).resolve().is_relative_to(folder.resolve()):
                    raise BuildFailure(f"its zip has a path that leaves its folder: {name}")
                target.parent.mkdir(parents=True, exist_ok=True)
                with archive.open(member) as source, target.open("wb") as copy:
                    shutil.copyfileobj(source, copy)
                target.chmod(stat.S_IRWXU)
    except _BROKEN_ZIP as error:
        cause = "it needs a password" if type(error) is RuntimeError else error
        raise BuildFailure(f"{path.name} cannot be opened: {cause}") from None
    hidden.unlink()
    _require_small(path.parent)


def _require_small(folder: Path) -> None:
    require_within_limits(0, sum(path.lstat().st_size for path in contents(folder)), 0)


def _does_something(script: Path) -> bool:
    try:
        statements = ast.parse(script.read_bytes()).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return True
    values = (getattr(x, "value", x) for x in statements if not isinstance(x, _DEFINITIONS))
    return not all(isinstance(value, ast.Constant) for value in values)


def _code_of(notebook: Path) -> str:
    """Lines for the notebook itself, such as `%matplotlib` and `!pip`, are left out."""
    try:
        cells = json.loads(notebook.read_bytes())["cells"]
        texts = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (ValueError, KeyError, TypeError, RecursionError):
        raise BuildFailure(f"{notebook.name} is not a notebook that can be read") from None
    code = "\n".join(text for text in texts if not _OTHER_LANGUAGE.match(text))
    code = code.encode(errors="replace").decode()
    return _MAGIC.sub(lambda line: line[1] + "pass" * bool(line[2]), code) + "\n"
