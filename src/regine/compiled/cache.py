"""Files of machine code. A damaged, foreign or unreadable one is a miss.

A file holds all the kernels of one module or package, its `scope`. Its name says which source
and which `target` they were compiled from and for, so two CPUs never write to the same file.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path

from regine.support.files import replacing

SEAL_BYTES = 32


def read(scope: str, target: str) -> bytes | None:
    name = _file_name(scope, target)
    for folder in _folders():
        with suppress(OSError):
            sealed = (folder / name).read_bytes()
            seal, code = sealed[:SEAL_BYTES], sealed[SEAL_BYTES:]
            if seal == _seal(name, code):
                return code
    return None


def write(scope: str, target: str, code: bytes) -> bool:
    """Save the code in the first folder that takes it, and tell whether one did."""
    name = _file_name(scope, target)
    for folder in _folders():
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            with replacing(folder / name) as stream:
                stream.write(_seal(name, code) + code)
            return True
    return False


def _folders() -> Iterator[Path]:
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        yield Path(chosen, "regine")
        return
    yield Path(__file__).with_name("__pycache__")
    from platformdirs import user_cache_path  # Most runs have found their kernels by now.

    if (folder := user_cache_path("regine", appauthor=False)).is_absolute():
        yield folder  # A user may have no home.


def _file_name(scope: str, target: str) -> str:
    return f"{scope}-{_source_digest()}-{sha256(target.encode()).hexdigest()[:16]}.kernels"


def _seal(name: str, code: bytes) -> bytes:
    return sha256(name.encode() + code).digest()


@cache
def _source_digest() -> str:
    """A digest of Python's version, and of every source file that can hold compiled code."""
    digest = sha256(sys.implementation.cache_tag.encode())
    for path in sorted(Path(__file__).parents[1].rglob("*.py")):
        source = path.read_bytes()
        if path.parent.name == "compiled" or b"\nfrom regine.compiled" in source:
            digest.update(source)
    return digest.hexdigest()[:16]
