"""The rules by which a program's outputs are judged together."""

from random import Random

import pytest

import naive
from grading.handing_in import verdicts_on
from grading.styles import GRIDS, random_program
from regine.checking import outputs

SIZES = (1, 3, 4, 5, 6, 7)


def lists(n, label=""):
    return "".join(f"{label}{' '.join(map(str, board))}\n" for board in naive.all_solutions(n))


def count(n):
    return len(naive.all_solutions(n))


def faults_in(prints, sizes=(3, 4, 5, 6, 8)):
    return {n: verdict for n, verdict in verdicts_on(prints, sizes).items() if verdict != "right"}


def said_by_all(prints):
    return prints(4).split("\n")[0] in prints(3)


def with_a_fault(boards, n, generator):
    place = generator.choice([0, len(boards) // 2, len(boards)])
    spoiled = list(generator.choice(boards) if boards else generator.sample(range(n), n))
    spoiled[generator.randrange(1, n)] = spoiled[0]
    plans = [[tuple(range(n))], [tuple(spoiled)], *([generator.choice(boards)] for _ in boards[:1])]
    if boards and generator.random() < 0.25:
        return [board for i, board in enumerate(boards) if i != min(place, len(boards) - 1)]
    return [*boards[:place], *generator.choice(plans), *boards[place:]]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(150))
def test_no_right_program_is_blamed_and_no_fault_passes(seed):
    generator = Random(seed)
    prints = random_program(generator)
    assert faults_in(lambda n: prints(n, naive.all_solutions(n)), SIZES) == {}, prints(4, [])
    size = generator.choice(SIZES[1:])
    faulty = with_a_fault(list(naive.all_solutions(size)), size, generator)
    found = faults_in(lambda n: prints(n, faulty if n == size else naive.all_solutions(n)), SIZES)
    assert list(found) == [size], prints(size, faulty)


@pytest.mark.slow
@pytest.mark.parametrize(
    "prints",
    [
        lambda n: "[1] " + "\n[1] ".join(" ".join(map(str, b)) for b in naive.all_solutions(n)),
        lambda n: lists(n) + "iex(7)> ",
        lambda n: f"Size: {[list(board) for board in naive.all_solutions(n)]}",
        lambda n: lists(n) + f"{count(n)}\n",
        lambda n: "n: " + (lists(n, "Next is ") or "Nothing for 3"),
        lambda n: lists(n).replace("\n", " and another one\n") + "Bye",
        lambda n: "".join(
            f"Board {k}\n{line}\t" for k, line in enumerate(lists(n).splitlines(), 1)
        ),
        lambda n: "".join(
            f"{b}\n{GRIDS[0]([b.index(c) for c in range(n)])}" for b in naive.all_solutions(n)
        ),
        lambda n: "".join(
            f"Solution {k} as a list\n{b}\nSolution {k} as a grid\n{GRIDS[0](b)}{GRIDS[1](b)}"
            for k, b in enumerate(naive.all_solutions(n), 1)
        ),
        lambda n: (
            "".join(
                "".join(f"Step\n{GRIDS[0]([*b[:k], *[-1] * (n - k)])}" for k in range(1, n + 1))
                + f"Done\n{GRIDS[0](b)}"
                for b in naive.all_solutions(n)
            )
            or f"Step\n{GRIDS[0]([0, -1, -1])}"
        ),
        lambda n: "".join(
            "".join(f"{['[X]' if c == column else '[ ]' for c in range(n)]}\n" for column in b)
            for b in naive.all_solutions(n)
        ),
        lambda n: "".join(
            f"Board\n  {' '.join(map(str, range(n)))}\n"
            + "".join(f"{row} {'  ' * column}Q\n" for row, column in enumerate(b, 1))
            for b in naive.all_solutions(n)
        ),
        lambda n: "".join(
            f"Soluci\ufffdn {k}: {str(b[:-1])[1:-1]} y {b[-1]}.\n"
            for k, b in enumerate(naive.all_solutions(n), 1)
        ),
        lambda n: (
            f"Initial board:\n{GRIDS[0]([-1] * n)}" + "".join(map(GRIDS[0], naive.all_solutions(n)))
        ),
        lambda n: f"2026-01-07 12:30:14.1{n}\n{lists(n)}2026-01-07 12:30:15.2{n}\n",
        lambda n: lists(n) or "Solution: not found",
    ],
    ids=range(16),
)
def test_other_right_styles(prints):
    assert faults_in(prints) == faults_in(prints, [6]) == {}


@pytest.mark.parametrize("label", ["Solution: ", "Next is ", ""])
def test_a_small_size_is_read_in_the_form_of_the_largest(label):
    assert list(faults_in(lambda n: lists(n, label) or f"{label}0 2 1")) == [3]
    assert list(faults_in(lambda n: lists(n, label) or f"{label}0 1", [2, 6])) == [2]
    assert list(faults_in(lambda n: lists(n, label) * (n > 1) + "Tried 1", [1, 6])) == [1]


def test_an_empty_grid_is_no_solution_for_size_1():
    def prints(n):
        return "".join(map(GRIDS[1], naive.all_solutions(n))) if n > 1 else "0\n"

    assert list(faults_in(prints, [1, 6])) == [1]


def test_a_board_that_every_run_prints_first_still_counts():
    assert 4 in faults_in(lambda n: "0 1 2 3\n" + lists(n))


@pytest.mark.parametrize("ending", ["", "Took {n}.5 ms"])
def test_a_program_that_ignores_n(ending):
    found = faults_in(lambda n: lists(6) + ending.format(n=n), [1, 3, 4, 6])
    same = "wrong: ignores n: it prints the same for every size, as if n were 6"
    assert found == dict.fromkeys([1, 3, 4], same)
    assert faults_in(lambda n: lists(6), [4, 5]) == dict.fromkeys([4, 5], same)


@pytest.mark.slow
@pytest.mark.parametrize("write", [GRIDS[1], lambda board: "".join(map(str, board)) + "\n"])
@pytest.mark.parametrize("heading", ["", "Solution {}:\n"])
def test_a_program_that_ignores_n_may_have_a_prompt(heading, write):
    boards = (heading.format(k) + write(b) for k, b in enumerate(naive.all_solutions(8), 1))
    text = "Queens\nEnter n: " + "".join(boards)
    assert list(faults_in(lambda n: text)) == [3, 4, 5, 6]
    assert list(faults_in(lambda n: text, [8])) == []
    assert list(faults_in(lambda n: text, [3])) == [3]


def test_ignoring_n_takes_two_sizes_and_one_with_solutions():
    assert faults_in(lambda n: lists(6), [6]) == faults_in(lambda n: "none", [2, 3]) == {}
    assert "ignores" not in faults_in(lambda n: lists(6), [4])[4]


def test_a_size_without_solutions_earns_nothing_while_the_others_are_unreadable():
    def prints(n):
        return "".join(f"{[1 << c for c in board]}\n" for board in naive.all_solutions(n))

    assert all(x.startswith("unreadable") for x in verdicts_on(prints, [3, 6]).values())


def test_no_board_earns_nothing():
    assert all(x.startswith("wrong: printed nothing") for x in verdicts_on(lambda n: "\n").values())
    assert list(faults_in(lambda n: str(count(n)), [1, 3, 8])) == [1, 3, 8]


@pytest.mark.parametrize(
    ("line", "total", "sizes"),
    [
        ("Found {} solutions in 0.01 seconds", lambda c: c + 1, [3, 4, 5, 6, 8]),
        ("Number of solutions: {}", lambda c: c / 2, [4, 5, 6, 8]),
        ("Total:{}", lambda c: 0, [4, 5, 6, 8]),
        ("Total solutions for n = {n}: {}", lambda c: 92, [3, 4, 5, 6]),
        ("Celkem {}", lambda c: c - 1, [3, 4, 5, 6, 8]),
        ("{}", lambda c: 2 * c, [4, 5, 6, 8]),
        ("Count: {}", lambda c: 0, [4, 5, 6, 8]),
        ("The puzzle has {} distinct solutions", lambda c: 0, [4, 5, 6, 8]),
        ("Celkem {}", lambda c: c + (c == 10), [5]),
        ("Total: {}", lambda c: -c, [4, 5, 6, 8]),
        ("N Queens Solution {}", lambda c: 2024, []),
        ("Total queens: {}", lambda c: 7 * c * c, []),
        ("{} solutions up to symmetry", lambda c: (c + 7) // 8, []),
        ("Time: {}", lambda c: c % 7 / 10**4, []),
        ("Mon Oct 7 12:30:{} 2024", lambda c: 10 + c % 7, []),
        ("Total boards: {}", lambda c: 16777216 + (c < 92), []),
        ("Comparisons: {}", lambda c: 17 + 171 * c, []),
        ("Total time: {} ms", lambda c: c % 7, []),
        ("Solutions tried: {}", lambda c: c * c, []),
        ("Solutions: {}\nLines: {c}", lambda c: c, []),
        ("All solutions for {n} queens", lambda c: c, []),
        ("Written in {}", lambda c: 2024, []),
    ],
)
@pytest.mark.parametrize("layout", ["n? {boards}{line}", "n? {line}\n{boards}"])
def test_totals(layout, line, total, sizes):
    def prints(n):
        said = line.format(total(count(n)), n=n, c=count(n) + 1)
        return layout.format(boards=lists(n), line=said)

    found = faults_in(prints)
    is_a_banner = layout.endswith("{boards}") and said_by_all(prints) and total(2) > 0
    assert list(found) == ([] if is_a_banner else sizes)
    assert all(verdict.startswith("wrong total") for verdict in found.values())


def test_with_one_size_only_a_label_makes_a_total():
    assert faults_in(lambda n: lists(n) + f"Celkem {count(n) + 1}", [8]) == {}
    assert faults_in(lambda n: lists(n) + f"Backtracking found {count(n) + 1} solutions", [8]) == {
        8: "wrong total: it printed 93 after 92 boards"
    }


def test_the_size_is_no_total_although_it_is_the_count_plus_two():
    assert faults_in(lambda n: f"{n}\n{lists(n)}", [4, 6]) == {}


@pytest.mark.parametrize(
    ("heading", "serial", "is_right"),
    [
        ("Soluzione n.{}\n", lambda k: 1, False),
        ("Solution {} for n = 8\n", lambda k: 1, False),
        ("#{}: ", lambda k: 2 * k, False),
        ("Tablero {}\n", lambda k: k + (k > 70), False),
        ("Solution {}\n", lambda k: k - 1, True),
        ("After {} moves\n", lambda k: 14 * k, True),
        ("Conflicts: {}\n", lambda k: 0, True),
        ("{}\n", lambda k: k - 1 or 92, True),  # A total, and then a number after each board.
    ],
)
@pytest.mark.parametrize("fewest_in_bulk", [0, 10**9])
def test_serial_numbers(heading, serial, is_right, fewest_in_bulk, monkeypatch):
    def prints(n):
        lines = enumerate(lists(n).splitlines(keepends=True), 1)
        text = "".join(heading.format(serial(k)) + line for k, line in lines)
        return "n: " + text + ("92" if heading == "{}\n" and text else "")

    monkeypatch.setattr(outputs, "FEWEST_BULK_BYTES", fewest_in_bulk)
    verdict = verdicts_on(prints, [8])[8]
    assert verdict == "right" if is_right else verdict.startswith("wrong serial numbers")
