"""The files in tests/data, read as the command line would read them, however they are saved."""

import json

import pytest

import regine
from regine import Board, BoardError
from regine.advice import FLAGS
from regine.reading import Hints, read_all
from support import ROOT

DATA = ROOT / "tests" / "data"
HINTS = {"--size": ("size", int), "--input-base": ("base", int), "--axes": ("axes", str)}


def cases(folder):
    expected = json.loads((DATA / folder / "expected.json").read_text())
    return [pytest.param(DATA / folder / name, case, id=name) for name, case in expected.items()]


def ways_to_save(text):
    yield from (text.encode(encoding) for encoding in ["utf-8", "utf-8-sig", "utf-16"])
    yield from (text.replace("\n", end) for end in ["\r\n", "\r"])
    yield from [] if "\\" in text or "\x1b" in text else [text.upper(), text.lower()]


def is_right(boards, case):
    if "count" in case:
        return regine.count(boards[0]) == case["count"]
    sizes = [case.get("n", board.n) for board in boards]
    return len(boards) == len(case["boards"]) and all(
        board.queens == Board(n, queens).queens and board.n == n
        for board, n, queens in zip(boards, sizes, case["boards"], strict=True)
    )


@pytest.mark.parametrize(("file", "case"), cases("forms") + cases("boards"))
def test_a_sample_gets_what_its_label_says(file, case):
    command, *flags = case.get("command", "check").split()
    given = zip(flags[::2], flags[1::2], strict=True)
    hints = Hints(is_puzzle=command == "count", **{HINTS[f][0]: HINTS[f][1](v) for f, v in given})
    for saved in ways_to_save(file.read_text("utf-8")):
        reading = read_all(saved, hints)
        try:
            boards = reading.boards(FLAGS)
        except BoardError:
            boards = []
        is_refused = not boards or (hints.is_puzzle and len(boards) > 1)
        assert is_refused == (case["expect"] == "refuse")
        if case["expect"] == "note":  # The text has two sound readings, and this is the other.
            assert any(note.advice for note in reading.notes)
        elif not is_refused:
            assert is_right(boards, case)
