from random import Random

import pytest

import naive
from regine import Board, mark
from regine.checking import marks
from regine.hints import Hints
from regine.reading import bulk
from regine.writing.formats import solution_text
from support import assert_refused


def output(seed, form, base):
    """The solutions for n = 8 in some order, with a few lost, repeated or wrong."""
    generator = Random(seed)
    boards = generator.sample(naive.all_solutions(8), generator.choice([92, 80]))
    boards += generator.sample(boards, seed % 2)
    for _ in range(seed % 3):
        boards.insert(generator.randrange(50), generator.sample(range(8), 8))
    return "".join(solution_text(board, form, base, i) for i, board in enumerate(boards, 1))


@pytest.fixture(autouse=True)
def small_pieces(monkeypatch):
    monkeypatch.setattr(bulk, "SAMPLE_BOARDS", 10)
    monkeypatch.setattr(bulk, "CHUNK_BOARDS", 7)


@pytest.mark.parametrize(("form", "base"), [("columns", 0), ("json", 1), ("csv", 0), ("grid", 0)])
@pytest.mark.parametrize("seed", range(6))
def test_the_marks_are_those_of_the_reader(cli, monkeypatch, form, base, seed):
    text = output(seed, form, base)
    assert bulk.read_table(text.encode(), Hints())

    def all_marks():
        puzzles = 8, Board(8, [(0, 3)], [(1, 1)]), [8, 8]
        result = cli("check", "--all", input=text)
        by_puzzle = [mark(text, puzzle) for puzzle in puzzles]
        return by_puzzle, mark(text, 8, unique=True), result.stdout, result.stderr

    expected = all_marks()
    monkeypatch.setattr(marks, "FEWEST_BULK_BYTES", 0)
    assert all_marks() == expected


@pytest.mark.parametrize("form", ["columns", "json", "grid"])
def test_one_changed_character_never_changes_the_marks(cli, monkeypatch, form):
    text, generator = output(0, form, 0), Random(form)
    for _ in range(40):
        place = generator.randrange(len(text))
        changed = text[:place] + generator.choice("0189X- \n,") + text[place + 1 :]
        results = []
        for fewest in 10**9, 0:
            monkeypatch.setattr(marks, "FEWEST_BULK_BYTES", fewest)
            result = cli("check", "--all", input=changed)
            results.append((result.returncode, result.stdout))
        assert results[0] == results[1]


def test_too_many_boards_to_draw_are_refused_before_the_rest_is_read(cli, tmp_path):
    text = "1 3 0 2\n" * 40_000 + "1 3 0 99\n"
    assert_refused(cli("draw", "-o", tmp_path / "x.svg", input=text), "at most 1,000")


@pytest.mark.parametrize(
    "text", [" ".join(map(str, range(50_000))), "ok\n" * 90_000 + "1 3 0 2"], ids=["list", "log"]
)
def test_a_long_text_with_few_boards_is_drawn(cli, tmp_path, text):
    assert cli("draw", "-o", tmp_path / "x.svg", input=text + "\n").returncode == 0


@pytest.mark.parametrize("last", ["[2,0 , 3, ]1\n", "1[, 3, 0, 2]\n", "[1, 3, 0, 2]\r\r\n"])
def test_a_line_that_is_not_like_the_others_is_left_to_the_reader(last):
    assert bulk.read_table(("[1, 3, 0, 2]\n" * 30 + last).encode(), Hints()) is None
