"""The trials and the cache, in real processes. The rotations' kernel is the quickest to compile."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import regine
from regine.compiled import cache, machine_code
from support import needs_terminal, windows_lacks

pytestmark = pytest.mark.slow

SCOPE = "regine.listing.symmetric"
ROTATIONS = """
import regine
print(regine.count(12, symmetry="half-turn", threads=1))
"""
LOGGED = "import logging; logging.basicConfig(level=logging.INFO)" + ROTATIONS


def python(code, stderr=subprocess.PIPE, **environment):
    environment = os.environ | {name: str(value) for name, value in environment.items()}
    streams = {"stdout": subprocess.PIPE, "stderr": stderr, "text": True}
    return subprocess.run([sys.executable, "-c", code], env=environment, **streams)


def compiles(**environment):
    result = python(LOGGED, **environment)
    assert result.stdout == "80\n", result.stderr
    return "compiling" in result.stderr


@pytest.fixture
def copied_package(tmp_path):
    source = Path(regine.__file__).parent
    return shutil.copytree(
        source, tmp_path / "regine", ignore=shutil.ignore_patterns("__pycache__")
    )


def test_an_edit_to_an_imported_file_outdates_the_cache(copied_package):
    environment = {"PYTHONPATH": copied_package.parent, "NUMBA_CACHE_DIR": ""}
    assert compiles(**environment)
    assert not compiles(**environment)
    with (copied_package / "compiled" / "bits.py").open("a") as file:
        file.write("# edited\n")
    assert compiles(**environment)


def test_a_damaged_or_foreign_file_is_a_miss_and_is_replaced(tmp_path):
    assert compiles(NUMBA_CACHE_DIR=tmp_path, NUMBA_CPU_NAME="generic")
    [foreign] = tmp_path.glob("regine/*")
    assert compiles(NUMBA_CACHE_DIR=tmp_path)
    [own] = set(tmp_path.glob("regine/*")) - {foreign}
    code = own.read_bytes()
    for damaged in code[:-1000], code[:1000] + bytes(1000) + code[2000:], foreign.read_bytes():
        own.write_bytes(damaged)
        assert compiles(NUMBA_CACHE_DIR=tmp_path)
    assert not compiles(NUMBA_CACHE_DIR=tmp_path)
    assert not compiles(NUMBA_CACHE_DIR=tmp_path, NUMBA_CPU_NAME="generic")


def test_any_changed_byte_is_a_miss(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    assert cache.write("scope", "cpu", b"code")
    assert cache.read("scope", "cpu") == b"code"
    [path] = tmp_path.glob("regine/*")
    sealed = path.read_bytes()
    for at, byte in enumerate(sealed):
        for damaged in sealed[:at], sealed[:at] + bytes([byte ^ 1]) + sealed[at + 1 :]:
            path.write_bytes(damaged)
            assert cache.read("scope", "cpu") is None


def test_the_users_folder_serves_when_the_packages_cannot_be_written(copied_package, tmp_path):
    (copied_package / "compiled" / "__pycache__").touch()  # A file stops even the superuser.
    environment = {"PYTHONPATH": tmp_path, "XDG_CACHE_HOME": tmp_path / "a", "NUMBA_CACHE_DIR": ""}
    environment["WIN_PD_OVERRIDE_LOCAL_APPDATA"] = tmp_path / "a"
    assert compiles(**environment)
    assert not compiles(**environment)


@windows_lacks("a limit on a file's size")
def test_a_full_disk_costs_only_the_cache(tmp_path):
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000));"
    result = python(limit + LOGGED, NUMBA_CACHE_DIR=tmp_path)
    assert (result.returncode, result.stdout) == (0, "80\n")
    assert "cannot be cached" in result.stderr
    assert not list(tmp_path.glob("regine/*"))


@pytest.mark.parametrize(
    ("file", "right", "wrong", "call"),
    [
        ("listing/symmetric.py", "total += 1", "total += 0", 'count(12, symmetry="half-turn")'),
        (
            "compiled/lanes.py",
            "end, emit.ctpop(mask)",
            "end, emit.and_(mask, INT64(1))",
            "list(batches(12))",
        ),
    ],
)
def test_a_miscompiled_kernel_is_never_used_or_cached(copied_package, file, right, wrong, call):
    path = copied_package / file
    path.write_text(path.read_text().replace(right, wrong))
    code = f"""
from regine import KernelError, batches, count
for attempt in range(2):
    try:
        {call}
    except KernelError as error:
        print(error)
"""
    folder = copied_package.parent / "cache"
    result = python(code, PYTHONPATH=copied_package.parent, NUMBA_CACHE_DIR=folder)
    assert result.stdout.count("run with NUMBA_CPU_NAME=generic") == 2, result.stderr
    assert f"the CPU {machine_code.cpu_name()}" in result.stdout
    assert not folder.exists()


def test_other_users_of_numba_are_left_alone():
    code = """
import numba
exec("def seven(): return 7", names := {})
print(numba.njit(names["seven"])())
"""
    assert python(ROTATIONS + code).stdout == "80\n7\n"


@needs_terminal
def test_the_note_on_compiling_reaches_a_terminal_and_a_notebook_but_no_pipe(tmp_path):
    assert python(ROTATIONS, NUMBA_CACHE_DIR=tmp_path / "pipe").stderr == ""
    notebook = "import sys; sys.modules['ipykernel'] = sys" + ROTATIONS
    assert python(notebook, NUMBA_CACHE_DIR=tmp_path / "notebook").stderr.count("compiling") == 1
    screen, terminal = os.openpty()
    python(ROTATIONS, stderr=terminal, NUMBA_CACHE_DIR=tmp_path / "terminal")
    os.close(terminal)
    assert b"compiling" in os.read(screen, 1000)
    os.close(screen)
