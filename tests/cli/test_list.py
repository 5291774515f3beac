from pathlib import Path

import pytest

from regine import listing
from regine.listing import formatting
from regine.writing.formats import FORMATS, square_name
from support import assert_refused, run, started

SPREAD_QUEENS = [(row, 2 * row % 64 + (row < 32)) for row in range(64) if row % 8]

needs_dev_full = pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ([], "SOLUZIONE 1\n- X - -\n- - - X\nX - - -\n- - X -\n\n"),
        (["--format", "columns"], "1 3 0 2\n"),
        (["--format", "columns", "--base", "1"], "2 4 1 3\n"),
        (["--format", "json"], "[1, 3, 0, 2]\n"),
        (["--format", "squares"], "b4 d3 a2 c1\n"),
        (["--format", "fen"], "1Q2/3Q/Q3/2Q1\n"),
    ],
)
def test_formats(cli, options, expected):
    assert cli("list", 4, "--limit", 1, *options).stdout == expected


@pytest.mark.parametrize("n", [2, 4, 8])
def test_list_prints_the_same_as_the_textbook_program(cli, n):
    assert cli("list", n).stdout == run("ProblemaRegine", n).stdout


@pytest.mark.slow
@pytest.mark.parametrize("form", FORMATS)
@pytest.mark.parametrize(
    "arguments",
    [
        (1,),
        (10, "--threads", 1),
        (10, "--threads", 2, "--unique"),
        (11, "--threads", 5, "--base", 1, "--limit", 1001),
        (19, "--limit", 12),
        (64, "--queens", " ".join(square_name(*queen, 64) for queen in SPREAD_QUEENS)),
    ],
)
def test_compiled_text_equals_plain_text(cli, monkeypatch, form, arguments):
    def list_plainly_up_to(n):
        monkeypatch.setattr(listing, "LARGEST_PLAIN", n)
        monkeypatch.setattr("regine.cli.commands.list.LARGEST_PLAIN", n)

    list_plainly_up_to(64)
    plain = cli("list", *arguments, "--format", form).stdout
    list_plainly_up_to(0)
    monkeypatch.setattr(formatting, "TEXT_BYTES", 9000)
    assert plain
    assert cli("list", *arguments, "--format", form).stdout == plain


@pytest.mark.parametrize(("limit", "lines"), [(0, 0), (3, 3), (10**30, 14_200)])
def test_limit(cli, limit, lines):
    assert cli("list", 12, "--format", "json", "--limit", limit).stdout.count("\n") == lines


def test_naucks_puzzle_has_two_completions(cli):
    assert cli("list", 8, "--queens", "b4 d5", "--format", "columns").stdout.count("\n") == 2


@pytest.mark.slow
@pytest.mark.parametrize("n", [11, 20])
def test_a_closed_pipe_ends_quietly(n):
    with started("regine", "list", n) as process:
        assert process.stdout.readline() == "SOLUZIONE 1\n"
        process.stdout.close()
        assert process.stderr.read() == ""
        assert process.wait() == 0


@pytest.mark.slow
@needs_dev_full
@pytest.mark.parametrize("n", [4, 13])
def test_a_full_disk_is_an_error(cli, n):
    assert_refused(cli("list", n, "-o", "/dev/full"), "/dev/full: No space left")
    with Path("/dev/full").open("w") as full:
        assert_refused(run("regine", "list", n, stdout=full), "No space left")


def test_the_output_file_is_replaced_only_by_a_run_that_succeeds(cli, tmp_path):
    path = tmp_path / "boards.txt"
    path.write_text("precious")
    assert_refused(run("regine", "list", 10, "-o", path, largest_file=5000), "File too large")
    assert path.read_text() == "precious"
    assert list(tmp_path.iterdir()) == [path]
    assert cli("list", 4, "--format", "columns", "-o", path).returncode == 0
    assert path.read_text() == "1 3 0 2\n2 0 3 1\n"


def test_an_unwritable_output_is_named(cli, tmp_path):
    assert_refused(cli("list", 4, "-o", tmp_path / "missing" / "out"), "out: No such")
