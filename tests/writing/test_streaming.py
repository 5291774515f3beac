import random

import numpy as np
import pytest

from regine import SizeError
from regine.writing import streaming
from regine.writing.bulk import rows_text
from regine.writing.formats import FORMATS, header, queen_text, solution_text
from regine.writing.streaming import solution_pieces


@pytest.mark.parametrize("base", [0, 1])
@pytest.mark.parametrize("form", FORMATS)
def test_the_pieces_join_into_the_plain_text(monkeypatch, form, base):
    monkeypatch.setattr(streaming, "MANY_ROWS", 2)
    monkeypatch.setattr(streaming, "ROWS_PER_PIECE", 9)
    for n in *range(30), 100, 101, 704, 1001:
        columns = random.Random(n).sample(range(n), n)
        text = b"".join(solution_pieces(columns, form, base)).decode()
        assert text == header(form, n) + solution_text(columns, form, base)


@pytest.mark.parametrize("form", sorted(set(FORMATS) - {"grid"}))
def test_every_width_of_number_and_name(form):
    n = 10**8
    edges = [10**digits for digits in range(9)] + [(26**k - 26) // 25 for k in range(1, 7)]
    columns = [edge + step for edge in edges for step in (-2, -1, 0) if 0 <= edge + step < n]
    columns += [n - 1 - column for column in columns]
    expected = "".join(queen_text(form, *queen, n, 1) for queen in enumerate(columns, 1))
    assert rows_text(form, 1, np.array(columns, np.int32), n, 1).decode() == expected


@pytest.mark.parametrize(("form", "n"), [("grid", 2000), ("json", 1_000_000)])
def test_pieces_stay_small(form, n):
    assert max(map(len, solution_pieces(np.arange(n), form))) < 500_000


def test_a_huge_grid_is_refused():
    with pytest.raises(SizeError, match="grid format is 10,000"):
        next(solution_pieces(range(10_001), "grid"))
