"""Boards as NumPy arrays and DataFrames."""

import io

import numpy as np
import pandas as pd
import pytest

from regine import Board, BoardError, batches, draw, mark, solutions
from support import run

SIX = np.concatenate(list(batches(6)))
FRAME = pd.DataFrame(SIX).add_prefix("row_")


@pytest.mark.parametrize(
    "make",
    [
        lambda: SIX,
        lambda: batches(6),
        lambda: FRAME,
        lambda: pd.DataFrame(SIX, index=list("wxyz")),
        lambda: pd.DataFrame(SIX, columns=range(1, 7)),
        lambda: pd.DataFrame(SIX, columns=list("abcdef")),
        lambda: FRAME.astype("Int64"),
        lambda: [FRAME[:1], SIX[1:]],
    ],
)
def test_a_table_is_rows_of_columns(make):
    boards = [Board(6, enumerate(solution)) for solution in solutions(6)]
    assert draw(make()).svg == draw(boards).svg
    assert draw(boards, given=make()).svg == draw(boards, given=boards).svg
    assert mark(make(), 6).is_correct
    assert mark(boards, make()).puzzles == boards


def test_minus_one_is_no_queen():
    rows, puzzles = np.array([[1, -1, -1, -1]]), [Board(4, [(0, 1)])]
    assert draw(rows).svg == draw(puzzles).svg
    assert mark([[1, 3, 0, 2]], rows).puzzles == puzzles


@pytest.mark.parametrize(
    ("table", "error", "cause"),
    [
        (FRAME.reset_index(), BoardError, "column 'index'"),
        (pd.DataFrame(SIX).assign(id=range(4)), BoardError, "column 'id'"),
        (pd.read_csv(io.StringIO(FRAME.to_csv())), BoardError, "column 'Unnamed: 0'"),
        (FRAME.iloc[:, ::-1], BoardError, "column 'row_5'"),
        (FRAME.drop(columns="row_2"), BoardError, "column 'row_3'"),
        (pd.DataFrame([[0, 2, 4, 1, 3], [1, 3, 0, 2, None]]), BoardError, "board 2 has a missing"),
        (FRAME.astype("Int64").where(FRAME != 1), BoardError, "board 1 has a missing"),
        (SIX + 0.5, TypeError, "integers, not float"),
        (FRAME.astype(str), TypeError, "integers, not str"),
        (np.asarray(Board(6, enumerate(SIX[0]))), BoardError, "matrix of one board"),
    ],
)
def test_a_table_that_could_be_misread_is_refused(table, error, cause):
    for use in (draw, lambda t: draw(SIX, given=t), lambda t: mark(t, 6), lambda t: mark(SIX, t)):
        with pytest.raises(error, match=cause):
            use(table)


def test_a_board_is_a_matrix():
    board = Board(3, [(0, 1), (2, 0)], blocked=[(1, 1)])
    assert np.asarray(board).tolist() == [[0, 1, 0], [0, 0, 0], [1, 0, 0]]
    assert np.asarray(board, float).dtype == float
    assert np.asarray(Board(0)).shape == (0, 0)
    assert list(pd.DataFrame({"puzzle": [board, board]})["puzzle"]) == [board, board]


def test_lists_need_neither_numpy_nor_pandas():
    code = (
        "import regine, sys; regine.mark([[0]], 1); regine.draw([[0]], given=[[-1]]);"
        "print({'numpy', 'pandas'} & set(sys.modules))"
    )
    assert run("python", "-c", code).stdout == "set()\n"


@pytest.mark.slow
def test_a_type_checker_accepts_arrays(tmp_path):
    pytest.importorskip("mypy")
    code = """
import numpy as np, regine
row = np.zeros(4, np.int8)
regine.check(row), regine.draw(row), regine.mark([row], 4), regine.Solution(row)
for batch in regine.batches(4):
    regine.check(batch[0]), regine.mark(batch, batch), regine.draw(batch, given=batch)
regine.mark(regine.batches(4), 4), regine.draw(regine.batches(4))
regine.check(4)  # type: ignore[arg-type]
"""
    result = run("python", "-m", "mypy", "--strict", "-c", code, cwd=tmp_path)
    assert result.returncode == 0, result.stdout
