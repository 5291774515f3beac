"""The reader's promises: our own output reads back, choices are told, and faults are named."""

import logging
import random
import tracemalloc

import pytest

import naive
import regine
from regine import Board, BoardError, InputError, SizeError, Solution
from regine.advice import FLAGS
from regine.reading import Hints, decoding, read_all, scanning
from regine.textbook import Scacchiera, kraljice
from regine.writing.formats import FORMATS, solution_text


def read(text, hints):
    reading = read_all(text, hints)
    return reading.boards(FLAGS), [note.worded(FLAGS) for note in reading.notes]


def boards_in(text, **hints):
    return read(text, Hints(**hints))[0]


def board_of(columns):
    return Board(len(columns), enumerate(columns))


def random_board(rng, n):
    squares = [(row, column) for row in range(n) for column in range(n)]
    density = rng.choice([0, 0.05, 0.5, 1]), rng.choice([0, 0.05, 0.5, 1])
    return Board(n, *([square for square in squares if rng.random() < p] for p in density))


@pytest.mark.slow
@pytest.mark.parametrize("base", [0, 1])
@pytest.mark.parametrize("form", FORMATS)
def test_every_format_reads_back(form, base):
    rng = random.Random(1)
    listings = [naive.all_solutions(n) for n in (1, 4, 5, 6, 7)]
    for n in [*range(4, 30), 64, 65, 101, *([] if form == "grid" else [800])]:
        listings += [[rng.sample(range(n), n) for _ in range(many)] for many in (1, 3)]
    for listing in listings:
        text = "".join(solution_text(s, form, base, i) for i, s in enumerate(listing, 1))
        header = ",".join(f"row_{row}" for row in range(len(listing[0]))) + "\n"
        text = header + text if form == "csv" else text
        assert boards_in(text) == [board_of(columns) for columns in listing], text


@pytest.mark.parametrize("form", FORMATS)
def test_size_0_reads_back(form):
    size = None if form in ("grid", "json") else 0  # The others write a blank line.
    assert Board.parse(solution_text((), form), size=size) == Board(0)


@pytest.mark.parametrize("n", [1, 4, 5, 7])
def test_the_textbook_programs_read_back(n, capsys):
    for program in (Scacchiera(n).trovaSoluzioni, lambda: kraljice.print_solutions(n)):
        program()
        assert boards_in(capsys.readouterr().out) == list(map(board_of, naive.all_solutions(n)))


@pytest.mark.parametrize("n", [2, 3, 9, 10, 11, 64])
def test_labelled_boards_of_any_width_read_back(n, capsys):
    columns = random.Random(n).sample(range(n), n)
    kraljice.pripremi_plocu(n)
    for row, column in enumerate(columns):
        kraljice.ploca[row + 1][column + 1] = True
    kraljice.ispis_rasporeda_kraljica()
    assert Board.parse(capsys.readouterr().out) == board_of(columns)


@pytest.mark.slow
def test_boards_and_solutions_read_back():
    rng = random.Random(2)
    boards = [random_board(rng, rng.randrange(10)) for _ in range(400)]
    for board in [*boards, random_board(rng, 64), Board(65), Board(10**8, [(5, 7)], [(1, 2)])]:
        assert Board.parse(str(board)) == Board.parse(repr(board)) == board
    for columns in [(), (0,), *naive.all_solutions(6)]:
        assert Board.parse(repr(Solution(columns))) == board_of(columns)


@pytest.mark.slow
@pytest.mark.parametrize("hints", [{}, {"base": 1}, {"size": 500}, {"axes": "x-y"}])
@pytest.mark.parametrize("between", [" ", ", ", "\t", "\n"])
def test_long_lists_are_read_like_short_ones(between, hints, monkeypatch):
    def outcome(text):
        try:
            return read(text, Hints(**hints))
        except BoardError as error:
            return str(error)

    rng = random.Random(3)
    for low, high in [(0, 399), (1, 400), (1, 399), (0, 400), (0, 10**6)]:
        numbers = [low, high, *(rng.randint(low, min(high, 400)) for _ in range(398))]
        text = between.join(map(str, numbers[: 400 if high < 999 or between != "\n" else 0]))
        for form in (text, f"[{text}]"):
            monkeypatch.setattr(scanning, "LONG_LIST", 10**9)
            expected = outcome(form)
            monkeypatch.setattr(scanning, "LONG_LIST", 1000)
            assert outcome(form) == expected


BORDER = [(r, c) for r in range(4) for c in range(4) if {r, c} & {0, 3}]
STARS = "*...\n....\n....\n..*."


@pytest.mark.parametrize(
    ("text", "hints", "board", "choice"),
    [
        (STARS, {}, Board(4, [(0, 0), (3, 2)]), "* as a queen"),
        (STARS, {"is_puzzle": True}, Board(4, [], [(0, 0), (3, 2)]), "* as a blocked square"),
        (STARS, {"star": "blocked"}, Board(4, [], [(0, 0), (3, 2)]), None),
        (STARS, {"star": "queen", "is_puzzle": True}, Board(4, [(0, 0), (3, 2)]), None),
        ("Q.*\n...\n...", {}, Board(3, [(0, 0)], [(0, 2)]), "* as a blocked square"),
        ("Q.X\n...\n...", {}, Board(3, [(0, 0)], [(0, 2)]), "X as a blocked square"),
        ("#..\n..#\n.#.", {}, Board(3, [], [(0, 0), (1, 2), (2, 1)]), "# as a blocked square"),
        ("#..\n..#\n.#.", {"queen_mark": "#"}, board_of([0, 2, 1]), None),
        ("@..\n..@\n.@.", {}, board_of([0, 2, 1]), "'@' as a queen"),
        ("XO\nOX", {"queen_mark": "O"}, board_of([1, 0]), None),
        ("####\n#Q.#\n#..#\n####", {}, Board(4, [(1, 1)], BORDER), "not for a frame"),
        ("1 1\t1\n1 1 1\n1 1 0", {"queen_mark": "0"}, Board(3, [(2, 2)]), None),
        ("1 3 0 2", {}, board_of([1, 3, 0, 2]), None),
        ("2 4 1 3", {}, board_of([1, 3, 0, 2]), "counted from 1"),
        ("1 2 2 1", {}, board_of([1, 2, 2, 1]), "counted from 0"),
        ("1 2 2 1", {"base": 1}, board_of([0, 1, 1, 0]), None),
        ("0 4 0 1", {"base": 1}, Board(4, [(1, 3), (3, 0)]), None),
        ("1 3 0 2", {"axes": "column-row"}, board_of([2, 0, 3, 1]), None),
        ("0 4 7", {"size": 8}, Board(8, [(0, 0), (1, 4), (2, 7)]), "the start of a board"),
        ("b4 d3 a2 c1", {}, board_of([1, 3, 0, 2]), "the size to be 4"),
        ("c5", {"size": 8}, Board(8, [(3, 2)]), None),
        ("(0, 3)", {"size": 8}, Board(8, [(0, 3)]), "pairs as row, column"),
        ("(0, 3)", {"size": 8, "axes": "x-y"}, Board(8, [(4, 0)]), None),
    ],
)
def test_a_choice_is_told_and_can_be_overridden(text, hints, board, choice):
    boards, choices = read(text, Hints(**hints))
    assert boards == [board]
    assert [choice in told for told in choices] == ([True] if choice else [])


def test_a_list_that_shows_no_base_follows_its_neighbours():
    assert boards_in("1 2 2 1\n2 4 1 3") == [board_of([0, 1, 1, 0]), board_of([1, 3, 0, 2])]


def test_parse_logs_its_choices_and_prints_nothing(caplog, capsys):
    with caplog.at_level(logging.INFO, "regine"):
        Board.parse("2 4 1 3")
    assert "counted from 1" in caplog.text
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no board"),
        ("hello", "no board"),
        ("1 3 0 99", "line 1: 99 is off the 4x4 board"),
        ("1 3 0 2\n1 4 0 2", "line 2: 4 is off"),
        ("1 3 0 -2", "-2 is off"),
        ("1 3 0.5 2", "'0.5' is not a whole number"),
        ("1 3 O 2", "'o' is not a whole number"),
        ("1,,0,3", "empty field"),
        ("1 3 0 " + "9" * 5000, "too large"),
        ("4273851", "8 is off the 7x7 board"),
        ("92", "no board"),
        ("Solution 1 1 3 0 2", "cannot tell the board from the words"),
        ("1 3 0 2\n1 3 0 2 oops", "line 2: cannot tell"),
        ("1 3 0 2\n1 3 zero 2", "line 2: cannot tell"),
        ("Solution 1: 1 3 0 2\nSolution 2: 2 0 x", "line 2: 'x' is not"),
        ("Solution 1: 2 4 1 3  Solution 2: 3 1 4 2", "cannot tell the board from the words"),
        ("x,y\n1,0\n3,1\n0,2\n2,3", "axes="),
        ('[{"x": 1, "y": 0}]', "which way x and y run"),
        ("n = 8\nqueen at b4\nblocked: a1", "line 2: cannot tell"),
        ('{"n": 8, "placed": "b4 d5"}', "the field 'placed'"),
        ("[1, 3, zero, 2]", "cannot"),
        (".Q..\n...Q\nQ..\n..Q.", "line 3: this row has 3 squares"),
        (".Q..\n...Q\nQ...", "3 rows of 4"),
        ("0 1 0 0\n0 0 0 1\n1 0 0 0", "3 rows of 4"),
        (".Q..\n...Q\nQ...\n\n" * 4, "3 rows of 4"),
        (".Q..\n...Q\nQ...\n..Q.\n....", "line 5: this is not a square grid"),
        (".Q..\n...Q\nQ.K.\n..Q.", "cannot tell what 'k' stands for"),
        (" Q  \n   Q\nQ   \n  Q ", "give the empty ones a mark"),
        ("1 . Q . .\n2 . . . Q\n3 Q . . .\n5 . . Q .", "not consecutive"),
        ("XO\nOX", "queen_mark="),
        (".Q. Q..\nQ.. ..Q\n..Q .Q.\n" * 2, "side by side"),
        (". Q .    Q . .\nQ . .    . . Q\n. . Q    . Q .\n" * 2, "side by side"),
        ("| . Q . | | Q . . |\n| Q . . | | . . Q |\n| . . Q | | . Q . |\n" * 2, "side by side"),
        ("b4 d5", "size="),
        ("a1 b2 a1", "a1 is listed twice"),
        ("(0,1) (1,0) (0,1)", "(0, 1) is listed twice"),
        ("n = 8\na9", "line 2: a9 is off the 8x8 board"),
        ("n = 8\na0", "a0 is off"),
        ("n = 3\n1 3 0 2", "4x4, but the size was given as 3"),
        ("n = -1", "the size must be from 0"),
        ("4\n0 1\n1 3\n2 0\n3 2", "axes="),
        ("1Q2/3Q/Q3/2Q2", "'2q2' is 5 wide"),
        ("1K2/3Q/Q3/2Q1", "'k', which is not a queen"),
        ("\n[1, 3,\n0, 2", "line 2: '[' is never closed"),
        ("[1, 3, 0, 2)", "closed by ')'"),
        ("[[0, 1], [1, 3], [2], [3, 2]]", "entry 3 is not a pair"),
        ('{"n": 4, "holes": [[0, 1]]}', "the field 'holes'"),
        ("letting n = 10\nletting diags = [[3,1],[2,0]]", "line 2: cannot tell"),
        ("queen(1,2). block(2,1).", "whether 'block' places"),
        ("n = 4\nblocked:\na1\nb2", "line 2: put the blocked squares"),
        ("1 3 0 2\n2 0 3 1", "2 boards"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\0", "not text"),
        ("y\n" * 6_000_001, "the limit is 6,000,000 lines"),
        ("[" * 100_000, "nested more than 20 deep"),
        ("letting n = 99999999999", "the size must be from 0 to 100,000,000"),
        ("999999999999\na1", "the size must be from 0 to 100,000,000"),
        ("Q999999999999/Q1", "is 1000000000000 wide"),
        ("zzzzzz999999999 a1", "size="),
    ],
    ids=lambda value: ascii(value[:40]),
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(BoardError) as refusal:
        Board.parse(text)
    assert cause in str(refusal.value)


def test_bad_arguments():
    with pytest.raises(TypeError, match="string or bytes"):
        Board.parse([1, 3, 0, 2])
    with pytest.raises(SizeError):
        Board.parse("a1", size=-1)
    with pytest.raises(InputError, match="star must be one of"):
        Board.parse("a1", star="yes")


def test_input_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(decoding, "MOST_BYTES", 6)
    with pytest.raises(BoardError, match="too long"):
        Board.parse("1 3 0 2")


def test_a_huge_size_costs_no_memory():
    tracemalloc.start()
    board = Board.parse("letting n = 100000000\nletting init = [[0,0],[99999999,99999999]]")
    assert len(board.conflicts()) == 1
    assert len(str(board)) < 100
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1_000_000


SAMPLES = [
    *(solution_text((1, 3, 0, 2, 4), form) * 2 for form in FORMATS),
    "  a b c\n3 | |Q| |\n--+-+\n2 |#| | |\n1 | | |*|",
    '{"n": 4, "queens": [{"row": 0, "col": 1}], "blocked": "a1"}',
    "letting n = 4\nletting blocks = [[1,2],\n[3,3]]",
    "4\n0100\n0001\n1000\n0010\n1",
    ",Q,\n,,\n1,,",
    "Solution 1: (0,1) (1,0)\nqueen(1,2).\n# 1 2\n1 2 1\n2413",
]
FRAGMENTS = [
    *"0123456789Qqxa.-_#*!|+/,;:=[](){}\"'\\ \t\n\n♛²٣é\x0c\ud800",
    *["n = ", "blocked", "queens: ", "init", "row ", "null", "1e9", "-1", "99", "[]", "->"],
]


def damaged(rng):
    pieces = list(rng.choice(SAMPLES)) if rng.random() < 0.7 else []
    for _ in range(rng.choice([1, 2, 4, 12])):
        start = rng.randint(0, len(pieces))
        pieces[start : start + rng.choice([0, 1, 1, 9])] = rng.choices(
            FRAGMENTS, k=rng.randrange(3)
        )
    return "".join(pieces)


@pytest.mark.slow
def test_damaged_text_gives_boards_or_our_own_error():
    rng = random.Random(4)
    hints = [{}, {}, {"size": 0}, {"size": 4}, {"base": 1, "axes": "x-y"}, {"is_puzzle": True}]
    refused = 0
    for _ in range(4000):
        text = damaged(rng) if rng.random() < 0.95 else rng.randbytes(rng.randrange(40))
        try:
            assert boards_in(text, **rng.choice(hints))
        except BoardError as error:
            assert "\n" not in str(error)
            refused += 1
    assert 0 < refused < 4000


@pytest.mark.parametrize("mark", ["|", ";", ","])
def test_lists_on_one_line_stay_apart(mark):
    boards = regine.read(f"1 3 0 2 {mark} 2 0 3 1")
    assert [[column for _, column in board.queens] for board in boards] == [
        [1, 3, 0, 2],
        [2, 0, 3, 1],
    ]


@pytest.mark.parametrize("score", ["0", "6.0"])
def test_a_score_may_follow_a_list(score):
    assert regine.read(f"[1, 3, 0, 2] {score}") == regine.read("1 3 0 2")
