"""What goes wrong on Windows and macOS unless regine takes care. These run on every system."""

import io
import os
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

import regine
from regine.counting.runs.checkpoint import Checkpoint
from regine.feedback.names import page_name
from regine.grading.hand_ins import hand_ins
from support import ON_WINDOWS, assert_refused, run, run_patched, windows_lacks


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_forecast_knows_the_memory(cli):
    result = cli("count", 14, "--forecast")
    assert result.returncode == 0, result.stderr
    assert " MB" in result.stdout or " GB" in result.stdout


def test_wildcards_are_expanded_in_the_names_of_files_only(cli):
    for name in "b[1].txt", "a[1].txt":
        Path(name).write_text(". * . .\n. . . *\n* . . .\n. . * .\n")
    result = cli("check", "?[1].txt", "--queen-mark", "*")
    assert result.returncode == 0, result.stderr
    assert 0 <= result.stdout.index("a[1].txt") < result.stdout.index("b[1].txt")
    for shard in 1, 2:
        cli("count", 8, "--method", "join", "--shard", f"{shard}/2", "--checkpoint", f"q{shard}.db")
    assert "(100%)" in cli("merge", "q*.db", "-o", "all.db").stderr
    assert "count   92" in cli("status", "q*.db").stdout
    assert_refused(cli("status", "none*.db"), "no file matches none*.db")


def test_a_name_outside_the_code_page_reaches_a_pipe():
    names = "a.txt", "Đurić.txt", "b.txt"
    for name in names:
        Path(name).write_text("1 3 0 2\n")
    result = run("regine", "check", *names, env={"PYTHONIOENCODING": "cp1252"}, encoding="utf-8")
    assert result.returncode == 0, result.stderr
    assert all(name in result.stdout for name in names)


def test_a_merge_of_files_that_disagree_names_the_unit_and_tidies_up(cli, tmp_path, monkeypatch):
    regine.count(8, checkpoint="right.db")
    with closing(Checkpoint("right.db")) as right:
        heading = right.heading
    with closing(Checkpoint("wrong.db", heading)) as wrong:
        wrong.store(heading.plan, {0: 90})
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    assert_refused(cli("merge", "right.db", "wrong.db", "-o", "all.db"), "is 90 here and 92 there")
    assert list(scratch.iterdir()) == []


def test_a_result_is_kept_if_its_file_is_held_open(cli, monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "Access is denied")

    if not ON_WINDOWS:
        monkeypatch.setattr(os, "replace", refuse)
    Path("four.csv").write_text("old")
    with Path("four.csv").open():
        result = cli("list", 4, "--format", "csv", "-o", "four.csv")
    (kept,) = Path().glob("regine-*.csv")
    assert_refused(result, f"The result is in {kept}")
    assert (kept.read_text().splitlines()[1], Path("four.csv").read_text()) == ("1,3,0,2", "old")


def test_a_swallowed_ctrl_c_is_raised_again_so_that_the_draft_goes():
    patch = """
import signal, time, regine.cli.commands.list
class Doomed:
    def __del__(self):
        signal.raise_signal(signal.SIGINT)
def write(*_):
    Doomed()
    for _ in range(500):
        time.sleep(0.01)
    print("not stopped")
regine.cli.commands.list._write_solutions = write
"""
    result = run_patched(patch, "list", 4, "-o", "out")
    assert (result.returncode, result.stdout) == (130, "")
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize(("system", "keys"), [("win32", "Ctrl-Z and Enter"), ("linux", "Ctrl-D")])
def test_the_hint_names_the_keys_that_end_the_input(capsys, monkeypatch, system, keys):
    from regine.cli.reading import bytes_of

    keyboard = io.TextIOWrapper(io.BytesIO())
    keyboard.isatty = lambda: True
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdin", keyboard)
        patch.setattr(
            "regine.cli.reading.sys", type("sys", (), {"stdin": keyboard, "platform": system})
        )
        bytes_of(None)
    assert keys in capsys.readouterr().err


@pytest.mark.parametrize("code_page", ["cp437", "cp850"])
def test_a_grid_in_a_code_page_is_refused_for_that_reason(cli, code_page):
    rows = [
        " │ ".join("Q" if c == queen else "." for c in range(6)) for queen in (1, 3, 5, 0, 2, 4)
    ]
    for text in rows, [f"║{row.replace(' │ ', ' ')}║" for row in rows]:
        result = cli("check", input="\n".join(text).encode(code_page))
        assert_refused(result, "line 1: the line is not UTF-8")


@windows_lacks("SQLite's driver for Unix, which writes that byte")
def test_the_byte_that_sqlite_puts_into_a_new_file_on_a_fat_drive_is_no_content(cli):
    Path("new.db").write_bytes(b"S")
    assert regine.count(8, checkpoint="new.db") == 92
    with closing(sqlite3.connect("new.db")) as database:
        assert database.execute("SELECT count(*) FROM subtotals").fetchone() == (1,)
    Path("mine.txt").write_bytes(b"x")
    assert_refused(cli("count", 8, "--checkpoint", "mine.txt"), "is not a checkpoint")
    assert Path("mine.txt").read_bytes() == b"x"


def test_a_program_that_ends_with_a_negative_status_is_a_crash_and_spoils_nothing_else(cli):
    for name, status in ("fault.py", -1073741819), ("Đurić.py", -1):
        Path(name).write_text(f"import os; os._exit({status})")
    Path("pages", page_name(*hand_ins(["fault.py"]), Path("pages"))).mkdir(parents=True)
    result = cli("grade", "*.py", "--sizes", 4, "-o", "marks.csv", "--feedback", "pages")
    assert result.stdout.count("crash: access violation") == ON_WINDOWS
    assert result.stdout.count("crash: exit status") == 2 - ON_WINDOWS
    assert (result.returncode, len([*Path("pages").glob("Đurić.py*.html")])) == (2, 1)
    assert Path("marks.csv").read_text("utf-8").startswith("\ufeffprogram")
