import io

import pandas as pd
import pytest

import naive
from regine import Board, InputError, read, solve
from regine.writing.formats import FORMATS
from support import assert_refused


@pytest.mark.parametrize("base", [0, 1])
@pytest.mark.parametrize("n", [1, 3, 4, 8])
def test_pandas_and_regine_read_the_csv(cli, n, base):
    text = cli("list", n, "--format", "csv", "--base", base).stdout
    table = pd.read_csv(io.StringIO(text))
    assert list(table) == [f"row_{row}" for row in range(n)]
    assert [tuple(row) for row in table.to_numpy() - base] == naive.all_solutions(n)
    assert cli("check", "--all", "--size", n, input=text).returncode == 0


@pytest.mark.parametrize("form", FORMATS)
@pytest.mark.parametrize("n", [1, 4, 30])
def test_format_gives_what_the_command_writes_and_reads_back(cli, form, n):
    solution = solve(n)
    text = format(solution, form)
    assert text == cli("solve", n, "--format", form).stdout.rstrip("\n")
    assert read(text) == [Board(n, enumerate(solution))]


def test_format_without_a_name_or_with_a_wrong_one():
    assert f"{solve(4)}" == str(solve(4))
    with pytest.raises(InputError, match="one of grid, columns"):
        format(solve(4), "png")


def test_a_table_too_wide_to_read_is_refused(cli):
    assert_refused(cli("solve", 1_000_001, "--format", "csv"), "csv format is 1,000,000")


@pytest.mark.parametrize(
    ("line", "name", "advice"),
    [
        ("list 4", "four.json", "--format json"),
        ("list 4 --format json", "four.CSV", "--format csv"),
        ("solve 8", "eight.png", "regine draw"),
        ("solve 100", "hundred.fen", "columns format"),
        ("puzzle 8 --seed 1", "sheet.svg", "regine draw"),
        ("puzzle 8 --seed 1", "sheet.json", "--format json"),
        ("list 4 --format csv", "four.csv", ""),
        ("list 4", "four.txt", ""),
        ("solve 4", "four", ""),
    ],
)
def test_a_misleading_extension_gets_a_note_and_changes_nothing(cli, tmp_path, line, name, advice):
    result = cli(*line.split(), "-o", tmp_path / name)
    assert (result.returncode, result.stderr.count("\n")) == (0, bool(advice))
    assert advice in result.stderr
    assert (tmp_path / name).read_text() == cli(*line.split()).stdout
