"""Files, streams, signals and exit statuses, with real processes."""

import os
import signal
import time
from functools import partial
from pathlib import Path

import pytest

from support import (
    assert_refused,
    needs_links,
    needs_signals,
    run,
    run_patched,
    shell,
    started,
    windows_lacks,
)

SOLVE = "regine solve 4 --format columns"
SOLVED = "1 3 0 2\n"
on_linux = pytest.mark.skipif(not Path("/proc/self/fd").exists(), reason="needs Linux")


@pytest.mark.slow
@pytest.mark.parametrize(
    "redirection",
    [
        "-o /dev/stdout >> log",
        "-o /dev/stderr 2>> log",
        "-o /dev/fd/7 7>> log",
        "-o link >> log",
        pytest.param("-o /proc/self/fd/1 >> log", marks=on_linux),
        pytest.param("-o /proc/$$/fd/8; true", marks=on_linux),
    ],
)
@needs_links
def test_a_file_named_by_its_descriptor_keeps_what_it_held(tmp_path, redirection):
    (tmp_path / "link").symlink_to("/dev/stdout")
    result = shell(f"echo old > log; exec 8>> log; {SOLVE} {redirection}", tmp_path)
    assert result.returncode == 0, result.stderr
    assert (tmp_path / "log").read_text() == f"old\n{SOLVED}"


def test_standard_output_by_name_stays_in_order_with_the_shell(tmp_path):
    result = shell(f"(echo a; {SOLVE} -o /dev/stdout; echo b) > log; cat log", tmp_path)
    assert result.stdout == f"a\n{SOLVED}b\n"


@needs_links
def test_a_link_is_followed_and_stays_a_link(cli, tmp_path):
    (tmp_path / "link").symlink_to("new")
    assert cli(*SOLVE.split()[1:], "-o", tmp_path / "link").returncode == 0
    assert (tmp_path / "link").is_symlink()
    assert (tmp_path / "new").read_text() == SOLVED


@pytest.mark.slow
@pytest.mark.parametrize(
    "line",
    [
        "regine solve 4 -o loop.svg",
        "regine list 4 -o loop.svg/file",
        "regine explore 4 -o loop.svg",
        "echo 1 3 0 2 | regine draw --input-base 0 -o loop.svg",
    ],
)
@needs_links
def test_a_loop_of_links_is_refused(tmp_path, line):
    (tmp_path / "loop.svg").symlink_to("loop.svg")
    assert_refused(shell(line, tmp_path), "Too many levels of symbolic links")


@pytest.mark.slow
@pytest.mark.parametrize("line", ["regine count 28", "regine list 4", SOLVE])
def test_a_closed_standard_output_is_refused_at_once(tmp_path, line):
    assert_refused(shell(f"{line} >&-", tmp_path), "standard output is closed")


def test_an_output_file_needs_no_standard_stream(tmp_path):
    assert shell(f"{SOLVE} -o out <&- >&- 2>&-", tmp_path).returncode == 0
    assert (tmp_path / "out").read_text() == SOLVED
    assert shell(f"{SOLVE} -o /dev/stdout >&-", tmp_path).returncode == 2


@pytest.mark.slow
@pytest.mark.parametrize("redirection", ["2>&-", pytest.param("2>/dev/full", marks=on_linux)])
@pytest.mark.parametrize(
    ("line", "status", "output"),
    [
        ("regine count 8 --checkpoint c --audit 1", 0, "92\n"),
        ("regine solve 3", 1, ""),
        ("regine count eight", 2, ""),
        ("regine", 2, ""),
    ],
)
def test_notes_that_cannot_be_written_change_nothing(tmp_path, line, redirection, status, output):
    result = shell(f"{line} {redirection}", tmp_path)
    assert (result.returncode, result.stdout) == (status, output)


@pytest.fixture
def closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    yield writer
    os.close(writer)


def test_a_closed_pipe_for_notes_does_not_lose_the_result(tmp_path, closed_pipe):
    arguments = ["count", 8, "--checkpoint", tmp_path / "c", "--audit", 1]
    result = run("regine", *arguments, stderr=closed_pipe)
    assert (result.returncode, result.stdout) == (0, "92\n")


def test_a_closed_pipe_ends_a_range_of_counts(closed_pipe):
    result = run("regine", "count", "4..30", stdout=closed_pipe)
    assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.slow
@pytest.mark.parametrize("line", ["regine list 11", "regine list 12", "kraljice 8"])
def test_a_closed_pipe_ends_a_listing(closed_pipe, line):
    result = run(*line.split(), stdout=closed_pipe)
    assert (result.returncode, result.stderr) == (0, "")


def wait_for_draft(folder):
    while not list(folder.iterdir()):
        time.sleep(0.01)


@pytest.mark.parametrize("name", ["SIGHUP", "SIGQUIT", "SIGXCPU"])
@needs_signals
def test_a_signal_to_end_leaves_no_draft(tmp_path, name):
    ending = signal.Signals[name]
    allow = partial(signal.signal, ending, signal.SIG_DFL)
    with started("regine", "list", 40, "-o", tmp_path / "out", preexec_fn=allow) as process:
        wait_for_draft(tmp_path)
        process.send_signal(ending)
        assert process.wait() == 130
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("name", ["SIGINT", "SIGHUP"])
@needs_signals
def test_a_signal_that_was_ignored_stays_ignored(tmp_path, name):
    ignored = signal.Signals[name]
    ignore = partial(signal.signal, ignored, signal.SIG_IGN)
    with started("regine", "list", 10, preexec_fn=ignore) as process:
        first = process.stdout.readline()  # The rest does not fit in the pipe.
        process.send_signal(ignored)
        assert (first + process.stdout.read()).count("SOLUZIONE") == 724
        assert process.wait() == 0


@pytest.mark.parametrize(
    ("error", "line"),
    [
        ("regine.KernelError('wrong on\\nthis CPU')", "wrong on this CPU"),
        ("KeyError('slip')", "unexpected failure: KeyError: 'slip'"),
    ],
)
def test_a_failure_of_ours_is_one_line_and_not_a_no(error, line):
    patch = f"import regine\ndef fail(*_, **__): raise {error}\nregine.solving.solve = fail"
    result = run_patched(patch, "solve", 8)
    assert (result.returncode, result.stdout, result.stderr) == (4, "", f"regine: {line}\n")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "offer"),
    [("cou", "plain,count"), ("count --checkp", "plain,--checkpoint"), ("check bo", "file,bo")],
)
def test_the_shell_completes(words, offer):
    request = {"COMP_WORDS": f"regine {words}", "COMP_CWORD": str(len(words.split()))}
    result = run("regine", env=request | {"_REGINE_COMPLETE": "bash_complete"})
    assert (result.returncode, result.stdout) == (0, f"{offer}\n")


def test_the_completion_script():
    assert "complete " in run("regine", env={"_REGINE_COMPLETE": "bash_source"}).stdout
    assert_refused(run("regine", env={"_REGINE_COMPLETE": "bash"}), "bash_source")


@windows_lacks("a signal that ends another thread's wait")
def test_a_signal_that_lands_in_a_finalizer_still_ends_the_command():
    patch = """
import signal, time, regine.cli
class Doomed:
    def __del__(self):
        signal.raise_signal(signal.SIGTERM)
def command(arguments):
    Doomed()
    time.sleep(600)  # The test times out unless the signal ends this wait.
regine.cli._invoke = command
"""
    result = run_patched(patch, "count", 8)
    assert (result.returncode, result.stderr) == (130, "regine: interrupted\n")
