from random import Random

import pytest

import naive
from regine import Board, mark
from regine.checking import blocks, bulk, outputs
from regine.checking.marker import mark_output
from regine.hints import Hints
from regine.reading import decoding
from regine.writing.formats import solution_text
from support import assert_refused

STYLES = {
    "columns": lambda k, b: " ".join(map(str, b)) + "\n",
    "json": lambda k, b: f"{[c + 1 for c in b]}\n",
    "padded": lambda k, b: f"Solution {k}:" + "".join(f"{c + 1:3}" for c in b) + "\r\n",
    "grid": lambda k, b: solution_text(b, "grid", 0, k),
    "labelled": lambda k, b: (
        f"Board {k}\n"
        + "".join(
            f"{8 - r} {' '.join('♛' if i == c else '.' for i in range(8))}\n"
            for r, c in enumerate(b)
        )
    ),
    "both": lambda k, b: f"#{k} {list(b)}\n{Board(8, enumerate(b))}\n",
    "pairs": lambda k, b: "".join(f"row {r} column {c}\n" for r, c in enumerate(b)) + "\n",
}


def output(seed, style):
    """The solutions for n = 8 thrice, with a few lost or wrong, and some text."""
    generator = Random(seed)
    boards = generator.sample(naive.all_solutions(8), generator.choice([92, 80])) * 3
    for _ in range(seed % 3):
        odd = generator.choice([generator.sample(range(8), 8), generator.choices(range(8), k=8)])
        boards.insert(generator.randrange(200), odd)
    parts = [STYLES[style](k, board) for k, board in enumerate(boards, 1)]
    for _ in range(seed):
        parts.insert(generator.choice([0, 150, len(parts)]), "Total: 92\n")
    return "".join(parts)


@pytest.fixture(autouse=True)
def small_pieces(monkeypatch):
    monkeypatch.setattr(blocks, "MOST_BLOCKS_AT_ONCE", 50)
    monkeypatch.setattr(bulk, "CHUNK_BOARDS", 7)
    monkeypatch.setattr(bulk, "KEPT_THROUGHOUT", 3)


@pytest.mark.slow
@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("seed", range(2))
def test_the_marks_are_those_of_the_reader(cli, monkeypatch, style, seed):
    text = output(seed, style)

    def all_marks():
        result = cli("check", "--all", input=text)
        by_puzzle = [mark(text, puzzle) for puzzle in (Board(8, [(0, 3)], [(1, 1)]), [8, 8])]
        return by_puzzle, mark(text, 8, unique=True), result.stdout, result.stderr

    expected = all_marks()
    monkeypatch.setattr(outputs, "FEWEST_BULK_BYTES", 0)
    assert sum(len(cut.lines) for cut in mark_output(text, [Board(8)], Hints(8)).output.cuts) > 100
    assert all_marks() == expected


@pytest.mark.slow
@pytest.mark.parametrize("style", STYLES)
def test_one_changed_character_never_changes_the_marks(cli, monkeypatch, style):
    text, generator = output(0, style), Random(style)
    for _ in range(5):
        place = generator.randrange(len(text))
        changed = text[:place] + generator.choice([*"0189X- \n,\r", ""]) + text[place + 1 :]
        results = []
        for fewest in 10**9, 0:
            monkeypatch.setattr(outputs, "FEWEST_BULK_BYTES", fewest)
            result = cli("check", "--all", "--json", input=changed)
            results.append((result.returncode, result.stdout))
        assert results[0] == results[1], place


def test_an_output_may_pass_the_readers_limit(monkeypatch):
    text = output(1, "grid")
    monkeypatch.setattr(outputs, "FEWEST_BULK_BYTES", 0)
    monkeypatch.setattr(decoding, "MOST_BYTES", len(text) // 2)
    assert mark(text, 8).found in (80, 92)


def test_too_many_boards_to_draw_are_refused_before_the_rest_is_read(cli, tmp_path):
    text = "1 3 0 2\n" * 40_000 + "1 3 0 99\n"
    assert_refused(cli("draw", "-o", tmp_path / "x.svg", input=text), "at most 1,000")


@pytest.mark.slow
@pytest.mark.parametrize(
    "text", [" ".join(map(str, range(50_000))), "ok\n" * 90_000 + "1 3 0 2"], ids=["list", "log"]
)
def test_a_long_text_with_few_boards_is_drawn(cli, tmp_path, text):
    assert cli("draw", "-o", tmp_path / "x.svg", input=text + "\n").returncode == 0
