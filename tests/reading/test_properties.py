"""Seeded tests that can see a misreading."""

import random
from contextlib import suppress

import pytest

import naive
from reading.writers import WRITERS, is_refused_right_or_overridable, outcome, random_board
from regine import Board, BoardError, read

WAYS = [(form, index) for form in WRITERS for index in range(len(WRITERS[form]))]


def samples(form, index, count):
    rng = random.Random(f"{form} {index}")
    for _ in range(count):
        n, base = rng.choice([1, 2, 3, 3, 4, 4, 5, 6, 8, 9, 12]), rng.randrange(2)
        boards = [random_board(rng, n, form) for _ in range(rng.choice([1, 1, 2, 3, n]))]
        between = rng.choice(["\n", "\n\n"])
        yield boards, base, between.join(WRITERS[form][index](board, base) for board in boards)


@pytest.mark.slow
@pytest.mark.parametrize(("form", "index"), WAYS)
def test_any_boards_read_back_when_the_form_is_named(form, index):
    for boards, base, text in samples(form, index, 100):
        assert outcome(text, form=form, size=boards[0].n, base=base)[0] == boards, text


@pytest.mark.slow
@pytest.mark.parametrize(("form", "index"), WAYS)
def test_without_the_form_boards_read_the_same_or_are_refused_or_noted(form, index):
    for boards, base, text in samples(form, index, 60):
        for hints in [{}, {"size": boards[0].n, "base": base}] if boards[0].n > 1 else []:
            hints |= {"base": base} if form == "record" else {}  # JSON counts from 0.
            truth = {"form": form, "size": boards[0].n, "base": base}
            assert is_refused_right_or_overridable(text, boards, hints, **truth), text


@pytest.mark.slow
@pytest.mark.parametrize("n", range(1, 13))
def test_few_random_lists_are_refused_once_the_size_and_base_are_given(n):
    rng = random.Random(n)
    refused = 0
    for _ in range(100):
        base, write = rng.randrange(2), rng.choice(WRITERS["columns"])
        lists = [rng.choices(range(n), k=n) for _ in range(rng.choice([1, 2, 3, n, 20]))]
        boards = [Board(n, enumerate(columns)) for columns in lists]
        text = "\n".join(write(board, base) for board in boards)
        given = {"size": n, "base": base}
        assert is_refused_right_or_overridable(text, boards, given, form="columns"), text
        refused += outcome(text, **given)[0] is None
    assert refused <= 1


DAMAGES = [
    lambda line, at: line[:at] + "oops" + line[at:],
    lambda line, at: line[:at] + " oops " + line[at:],
    lambda line, at: line[:at] + "&" + line[at + 1 :],
    lambda line, at: line[:at] + "k" + line[at + 1 :],
    lambda line, at: line[:at] + "(" + line[at:],
    lambda line, at: line[:at] + "99" + line[at:],
    lambda line, at: line[:at] + "Segmentation fault",
    lambda line, at: "Segmentation fault",
]


@pytest.mark.slow
@pytest.mark.parametrize(("form", "index"), WAYS)
def test_damage_to_one_line_never_changes_the_result_without_a_word(form, index):
    rng = random.Random(f"{form} {index}")
    for _ in range(150):
        n = rng.choice([4, 5, 6])
        boards = [Board(n, enumerate(s)) for s in rng.sample(naive.all_solutions(n), 2)]
        lines = "\n\n".join(WRITERS[form][index](board, 0) for board in boards).split("\n")
        hints = rng.choice([{}, {"size": n, "base": 0}])
        before = outcome("\n".join(lines), **hints)
        assert before[0] == boards
        row = rng.choice([row for row, line in enumerate(lines) if line])
        lines[row] = rng.choice(DAMAGES)(lines[row], rng.randrange(len(lines[row])))
        found, notes = outcome("\n".join(lines), **hints)
        assert found in (boards, None) or set(notes) - set(before[1]), (hints, lines[row])


LABELS = [
    "Unavailable",
    "bloccate:",
    "no",
    "Forbidden squares:",
    "禁止",
    "Занято:",
    "walls =",
    "x:",
]
LABELS += ["# holes", "// taken", "[blocked]", "✗", "Not here 1:", "holes2", "Solution:", "(gone)"]


def labelled(rng, lines):
    label, row = rng.choice(LABELS), rng.randrange(len(lines))
    gap = [""] * rng.randrange(3)
    return rng.choice(
        [
            [label, *gap, *lines],
            [*lines, *gap, label],
            [*lines[:row], f"{label} {lines[row]}", *lines[row + 1 :]],
            [*lines[:row], f"{lines[row]} {label}", *lines[row + 1 :]],
        ]
    )


@pytest.mark.slow
@pytest.mark.parametrize(("form", "index"), WAYS)
def test_a_label_never_makes_queens_by_guess(form, index):
    rng, sample = random.Random(f"{form} {index}"), WRITERS[form][index](Board(4, [(0, 1)]), 0)
    says_queens = "Q" in sample or form == "record"
    for _ in range(60):
        n = rng.choice([5, 6, 8])
        board = Board(n, rng.sample([*enumerate(rng.sample(range(n), n))], rng.randrange(1, n)))
        lines = WRITERS[form][index](board, 0).removeprefix("Answer\n").split("\n")
        text = "\n".join(labelled(rng, lines))
        assert outcome(text, size=n, base=0, is_puzzle=True)[0] in (None, [board] * says_queens), (
            text
        )
        with suppress(BoardError):
            assert [Board.parse(text, size=n, base=0)] == [board] * says_queens, text
        with suppress(BoardError):
            partial = [x for x in read(text, size=n, base=0) if len(x.queens) < n]
            assert partial in ([], [board] * says_queens), text
