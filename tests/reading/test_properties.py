"""Seeded tests that can see a misreading."""

import random

import pytest

import naive
from reading.writers import WRITERS, random_board
from regine import Board
from regine.reading import Fault, Hints, read_all

WAYS = [(form, index) for form in WRITERS for index in range(len(WRITERS[form]))]


def samples(form, index, count):
    rng = random.Random(f"{form} {index}")
    for _ in range(count):
        n, base = rng.choice([1, 2, 3, 3, 4, 4, 5, 6, 8, 9, 12]), rng.randrange(2)
        boards = [random_board(rng, n, form) for _ in range(rng.choice([1, 1, 2, 3, n]))]
        between = rng.choice(["\n", "\n\n"])
        yield boards, base, between.join(WRITERS[form][index](board, base) for board in boards)


def outcome(text, **hints):
    """The boards, or None if there is a fault or no board; and the notes."""
    reading = read_all(text, Hints(**hints))
    entries, notes = reading.entries, reading.notes
    is_refused = not entries or any(isinstance(entry, Fault) for entry in entries)
    return None if is_refused else [entry.board for entry in entries], notes


@pytest.mark.parametrize(("form", "index"), WAYS)
def test_any_boards_read_back_when_the_form_is_named(form, index):
    for boards, base, text in samples(form, index, 100):
        assert outcome(text, form=form, size=boards[0].n, base=base)[0] == boards, text


@pytest.mark.parametrize(("form", "index"), WAYS)
def test_without_the_form_boards_read_the_same_or_are_refused_or_noted(form, index):
    for boards, base, text in samples(form, index, 60):
        for hints in [{}, {"size": boards[0].n, "base": base}] if boards[0].n > 1 else []:
            found, notes = outcome(text, **hints)
            assert found in (boards, None) or any(note.advice for note in notes), text


@pytest.mark.parametrize("n", range(1, 13))
def test_few_random_lists_are_refused_once_the_size_and_base_are_given(n):
    rng = random.Random(n)
    refused = 0
    for _ in range(300):
        base, write = rng.randrange(2), rng.choice(WRITERS["columns"])
        lists = [rng.choices(range(n), k=n) for _ in range(rng.choice([1, 2, 3, n, 20]))]
        boards = [Board(n, enumerate(columns)) for columns in lists]
        text = "\n".join(write(board, base) for board in boards)
        found, notes = outcome(text, size=n, base=base)
        assert found in (boards, None) or any(note.advice for note in notes), text
        refused += found is None
    assert refused <= 3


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
