from pathlib import Path

import pytest

from support import assert_refused, run, shell, started

pytestmark = pytest.mark.parametrize("program", ["ProblemaRegine", "kraljice"])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "one argument"),
        (["4", "5"], "one argument"),
        (["-4"], "at least"),
        (["0"], "at least"),
        (["4.5"], "whole number"),
        (["four"], "whole number"),
        (["65"], "at most 64"),
    ],
)
def test_a_bad_size_is_refused(program, arguments, cause):
    assert_refused(run(program, *arguments), cause)


def test_help_gives_an_example(program):
    assert f"Example: {program} 6" in run(program, "--help").stdout


def test_a_large_size_points_to_regine_list_and_a_closed_pipe_is_no_error(program):
    with started(program, 12) as process:
        process.stdout.close()
        notes = process.stderr.readlines()
        assert process.wait() == 0
    assert len(notes) == 1
    assert "regine list 12" in notes[0]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_an_error(program):
    with Path("/dev/full").open("w") as full:
        assert_refused(run(program, 6, stdout=full), "No space left")


def test_closed_streams(program, tmp_path):
    assert_refused(shell(f"{program} 4 >&-", tmp_path), "standard output is closed")
    result = shell(f"{program} 3 2>&-", tmp_path)
    assert (result.returncode, result.stdout) == (0, "")
