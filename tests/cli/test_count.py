import json
import os
import re
import signal

import pytest

import regine
from regine.cli.progress import share_done, time_left
from support import assert_refused, needs_terminal, run_patched, started


def test_a_size_prints_the_bare_number(cli):
    result = cli("count", 8)
    assert (result.returncode, result.stdout, result.stderr) == (0, "92\n", "")


def test_a_range_prints_a_b_file(cli):
    assert cli("count", "0..5").stdout == "0 1\n1 1\n2 0\n3 0\n4 2\n5 10\n"
    assert cli("count", "8..8", "--unique").stdout == "8 12\n"


def test_json(cli):
    assert json.loads(cli("count", 8, "--json").stdout) == {"n": 8, "count": 92}
    assert json.loads(cli("count", 12, "--json", "--unique").stdout) == {
        "n": 12,
        "count": 1787,
        "solutions": 14200,
        "classes": {"2": 4, "4": 18, "8": 1765},
    }


def test_boards(cli):
    assert cli("count", 8, "--queens", "b4 d5").stdout == "2\n"
    assert cli("count", 8, "--queens", "a1 b2").stdout == "0\n"
    assert cli("count", "-", input=".*..\n....\n....\n....\n").stdout == "1\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["33"], "the largest for counting is 32"),
        (["4..33"], "the largest for counting is 32"),
        (["9..4"], "empty"),
        (["8", "--threads", "0"], "--threads"),
        (["8", "--audit", "3"], "--checkpoint"),
        (["4..8", "--checkpoint", "count.db"], "one puzzle"),
        (["8", "--unique", "--queens", "a1"], "symmetry"),
        (["8", "--method", "guess"], "--method"),
        (["8", "--shard", "1/2"], "--checkpoint"),
        *(
            (["8", "--shard", shard], "I from 1 to K")
            for shard in ("0/2", "3/2", "1/0", "2", "a/b")
        ),
        (["8", "--forecast", "--scheduler", "tcp://127.0.0.1:1"], "--forecast does not go with"),
    ],
)
def test_bad_input(cli, arguments, cause):
    assert_refused(cli("count", *arguments), cause)


@pytest.mark.slow
@needs_terminal
def test_a_terminal_gets_a_progress_bar_and_ctrl_c_stops_a_long_unit():
    screen, terminal = os.openpty()
    with started(
        "regine", "count", 28, stderr=terminal, env=os.environ | {"TERM": "xterm"}
    ) as process:
        os.close(terminal)
        shown = b""
        while b" left" not in shown:
            shown += os.read(screen, 4096)
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=30)[0] == ""
    os.close(screen)
    assert process.returncode == 130
    assert b"n = 28" in shown


def test_the_time_left_follows_the_pace_of_this_run():
    assert time_left(elapsed=60, done=2, remaining=3000) == "1 day, 1:00:00 left"


def test_a_hundred_per_cent_means_every_unit():
    assert share_done(99_999, 100_000) == "99,999 of 100,000 units (99.9%)"
    assert share_done(0, 0) == "0 of 0 units (100%)"


@pytest.mark.slow
def test_a_log_gets_lines_of_progress():
    hurry = "import regine.cli.progress as p; p.QUIET_SECONDS = 0; p.LOG_SECONDS = 0.01"
    result = run_patched(hurry, "count", 16, "--method", "join")
    lines = result.stderr.splitlines()
    assert result.stdout == "14772512\n"
    assert lines
    assert all(re.fullmatch(r"regine: n = 16: \d+ of \d+ units \(.*%\), .* left", x) for x in lines)


@pytest.mark.parametrize(("method", "plan"), [("join", "join-1"), ("search", "completion-1")])
def test_the_method_chooses_the_plan(cli, tmp_path, method, plan):
    assert cli("count", 12, "--method", method, "--checkpoint", tmp_path / "c").stdout == "14200\n"
    assert json.loads(cli("status", tmp_path / "c", "--json").stdout)["plan"] == plan


@pytest.mark.parametrize("method", ["colors", "", 1, ["join"]])
def test_the_library_refuses_an_unknown_method(method):
    with pytest.raises(regine.InputError, match="one of colours, join, search"):
        regine.count(8, method=method)
