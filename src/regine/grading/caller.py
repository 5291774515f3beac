"""python caller.py FILE NAME N: call a student's function, and print only what it returns.

It runs in the student's process, so it imports nothing of regine.
"""

import builtins
import os
import sys
import traceback
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

AS_ON_LEETCODE = "typing", "collections", "itertools", "functools", "copy", "math"


def main(file: str, name: str, n: str) -> None:
    with os.fdopen(os.dup(1), "w", encoding="utf-8") as results:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        sys.argv, sys.path[0] = [file, n], str(Path(file).parent)
        try:
            result = plain(function_in(loaded(Path(file)), name)(int(n)))
        except Exception as error:
            report = traceback.TracebackException.from_exception(error)
            report.stack[:] = [frame for frame in report.stack if frame.filename != __file__]
            sys.exit("".join(report.format()).rstrip())
        has_parts = isinstance(result, list) and any(type(item) is not int for item in result)
        for item in result if has_parts else [result]:
            print(item, file=results, end="\n\n" if "\n" in str(item) else "\n")


def loaded(file: Path) -> ModuleType:
    """As on LeetCode, the names of some modules need no import."""
    for library in map(import_module, AS_ON_LEETCODE):
        names = {name: getattr(library, name) for name in dir(library) if name[0] != "_"}
        vars(builtins).update(names | {library.__name__: library} | vars(builtins))
    module = sys.modules[f"_{file.stem}"] = ModuleType(f"_{file.stem}")
    module.__file__ = str(file)
    with suppress(SystemExit):  # What stands below the function may end the program.
        exec(compile(file.read_bytes(), file, "exec"), vars(module))
    return module


def function_in(module: ModuleType, name: str) -> Callable[[int], object]:
    """A function, or a method of one of the module's own classes."""
    owner, _, name = name.rpartition(".")
    found: Any = None if owner else vars(module).get(name)
    classes = [x for x in vars(module).values() if isinstance(x, type) and hasattr(x, name)]
    classes = [x for x in classes if x.__module__ == module.__name__ and owner in ("", x.__name__)]
    if not callable(found) and not classes:
        raise NameError(f"there is no function or method named {name}")
    return found if callable(found) else getattr(classes[-1](), name)  # type: ignore[no-any-return]


def plain(value: Any) -> Any:
    """With lists in place of arrays, tuples, sets and generators."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, Mapping):
        return {plain(key) if hasattr(key, "tolist") else key: plain(value[key]) for key in value}
    is_sequence = isinstance(value, Iterable) and not isinstance(value, str | bytes)
    return [x if type(x) is int else plain(x) for x in value] if is_sequence else value


if __name__ == "__main__":
    main(*sys.argv[1:])
