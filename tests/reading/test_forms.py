"""Boards as people type them and as other programs print them, however the file is saved."""

import json
import tarfile

import pytest

from reading.writers import outcome
from regine import Board, BoardError
from regine.advice import FLAGS
from regine.reading import Hints, read_all
from support import ROOT, outside_data

BOARDS = ROOT / "tests" / "data" / "boards"

# No rotation or reflection maps this solution to itself, so a turned reading is caught.
FIVE = Board(5, enumerate([1, 3, 0, 2, 4]))
OTHER = Board(5, enumerate([2, 0, 3, 1, 4]))


def rows(queen, empty, between="", template="{}", board=FIVE):
    """The rows of a grid. The template may use `up` and `down` as labels."""
    return [
        template.format(
            between.join(queen if c == column else empty for c in range(5)),
            up=row + 1,
            down=5 - row,
            index=row,
            letter="abcde"[row],
        )
        for row, column in board.queens
    ]


def grid(*arguments, above=None, below=None, rule=None, **options):
    body = (f"\n{rule}\n" if rule else "\n").join(rows(*arguments, **options))
    return "\n".join(filter(None, [above, body, below]))


def chequered(queen, light, dark, between=""):
    return "\n".join(
        between.join(queen if c == column else (light, dark)[(row + c) % 2] for c in range(5))
        for row, column in FIVE.queens
    )


RULE = "+---+---+---+---+---+"
GRIDS = [
    *(
        grid(queen, empty, between)
        for queen, empty in [
            *["Q.", "Q-", "Q_", "Q*", "Q0", "QX", "QO", "QE", "Q+", "X.", "X-", "XO", "X_", "OX"],
            *["10", "1.", "1-", "*.", "*-", "*0", "@.", "R.", "D-", "O.", "TF", "80", "♛·", "♕□"],
            *["■□", "●○", "👑⬜", "👑⬛", "♛⭘"],
        ]
        for between in ["", " ", "  ", ", ", " | "]
    ),
    grid("True", "False", " "),
    grid("true", "false", ", ", "[{}]"),
    grid("Q", ".", " ", " {} "),
    grid("Q", " ", "|", "|{}|"),
    grid("Q", " ", " | ", " {} ", rule="---+---+---+---+---"),
    grid("Q", " ", " | ", "| {} |", above=RULE, below=RULE, rule=RULE),
    grid("Q", " ", " | ", "{down} | {} |", above=RULE, below=RULE + "\n a b c d e", rule=RULE),
    grid("Q", " ", " | ", "| {} | {down}", above=RULE, below=RULE + "\n a b c d e", rule=RULE),
    grid("_Q_", "___", "|", "|{}|", above=" ___ ___ ___ ___ ___"),
    grid("[Q]", "[ ]"),
    grid("[Q]", "[ ]", " ", "{up} {}"),
    grid("♛", " ", " │ ", "│ {} │", above="┌───┬───┐", below="└───┴───┘", rule="├───┼───┤"),
    grid("Q", ".", " ", "║ {} ║", above="╔═══════════╗", below="╚═══════════╝"),
    grid("X", "-", " ", "| {} |", above="-------------", below="-------------"),
    grid("Q", "-", "", "|{}|", above="+-----+", below="+-----+"),
    grid("Q", ".", " ", "{down} {}", below="  a b c d e"),
    grid("Q", ".", " ", "{down} {} {down}", above="  a b c d e", below="  a b c d e"),
    grid("Q", ".", " ", "{down} | {} |", above="  +---------+", below="  +---------+\n A B C D E"),
    grid("Q", ".", " ", "{letter} {}", above="  1 2 3 4 5"),
    grid("Q", ".", "", "{down}{}", below=" abcde"),
    grid("Q", ".", "", "{up} {}", above="  12345"),
    grid("Q", ".", " ", "{index}: {}"),
    grid("Q", ".", " ", "{up}. {}"),
    grid("Q", ".", " ", "Row {up}: {}"),
    grid("Q", ".", " ", above="0 1 2 3 4"),
    grid("1", "0", "  ", "{index}  {}", above="   0  1  2  3  4"),
    grid("1", "0", ",", "{index},{}", above=",0,1,2,3,4"),
    grid("1", "0", " ", "{down} {}", below="a b c d e"),
    grid("1", "0", " ", "{up} | {}", above="  | 1 2 3 4 5\n--+----------"),
    grid("1.000000000000000000e+00", "0.000000000000000000e+00", " "),
    grid("1.0", "0.0", ","),
    grid("Q", "", ","),
    grid("1", "", ";"),
    grid("Q", "", "\t"),
    grid("Q", "", ",", "{down},{}", above=",a,b,c,d,e"),
    grid('"Q"', '""', ","),
    grid("Q", " ", " | ", "| {down} | {} |", above="| | a | b | c | d | e |\n|-|:-:|-|-|-|-|"),
    grid("Q", " ", " | ", "| {} |", above="| 1 | 2 | 3 | 4 | 5 |\n|---|---|---|---|---|"),
    grid("'Q'", "'.'", ", ", "[{}]"),
    grid("'Q'", "' '", ", ", "[{}]"),
    grid('"Q"', "null", ", ", "[{}],", above="[", below="]"),
    grid("1", "0", " ", "[{}]"),
    grid("1", "0", ", ", "{{{}}},", above="int board[5][5] = {", below="};"),
    grid("1", "0", ", ", "[{}],", above="array([", below="], dtype=int8)"),
    grid("Q", ".", "", '"{}",'),
    grid("Q", ".", above="```text", below="```"),
    grid("Q", ".", above="5"),
    grid("1", "0", above="5", below="1"),
    grid("Q", ".", above="*** Solution #1 (0.03 s) ***", below="Total: 14,772,512 in 2.5 s"),
    grid("Q", ".", above="Enter the number of queens: 5\n5x5\n=====", below="**********"),
    grid("Q", ".", above="N = 5\n# made on 2024-01-02 12:30:11", below="Time (ms): 12\nDone."),
    grid("Q", ".", above="Lösung Nr. 1 von 10:", below="[INFO] 1 solution(s) found"),
    grid("\x1b[31mQ\x1b[0m", ".", " "),
    *(
        grid("Q", ".", " ", above=title)
        for title in ["#1", "1:", "--- 1 ---", "解 1", "---解.1---", "5 5"]
    ),
    grid("1", "0", "    ", "[{up},]    {}", above="     [,1] [,2] [,3] [,4] [,5]"),
    grid("Q", ".", " ", "> {}"),
    grid("1E+00", "0E+00", ","),
    "".join(rows("Q", ".")),
    chequered("Q", "■", "□", " "),
    chequered("♛", "▓", "░"),
    chequered("X", "⬜", "⬛"),
    chequered("Q", ".", ":"),
    "0 1 0 0 0\n0 0 0 2 0\n3 0 0 0 0\n0 0 4 0 0\n0 0 0 0 5",
    "-- Q1 -- -- --\n-- -- -- Q2 --\nQ3 -- -- -- --\n-- -- Q4 -- --\n-- -- -- -- Q5",
    " ".join(rows("Q", ".")),
    "/".join(rows("Q", ".")),
    "[" + "; ".join(rows("1", "0", " ")) + "]",
    json.dumps(rows("Q", ".")),
    json.dumps(rows("1", "0")),
    json.dumps([rows("♛", ".", " ")], indent=2),
    json.dumps({"board": grid("Q", ".")}),
    "[" + ", ".join(rows("Q", ".")) + "]",
]
NUMBERS = [
    *["1 3 0 2 4", "2 4 1 3 5", "1,3,0,2,4", "13024", "24135", "1\n3\n0\n2\n4", "2-4-1-3-5"],
    *["[1, 3, 0, 2, 4]", "(2, 4, 1, 3, 5)", "{2,4,1,3,5}", "[2 4 1 3 5 ]", "[1 3 0\n 2 4]"],
    *["[1] 2 4 1 3 5", "c(2, 4, 1, 3, 5)", "array([1, 3, 0, 2, 4])", "[1. 3. 0. 2. 4.]"],
    *["Solution 1: 1 3 0 2 4", "Solution: 24135", "1) 2 4 1 3 5", "1. 2 4 1 3 5", "#1: 24135"],
    *["Qs = [2,4,1,3,5] ;", "x = 1 3 0 2 4", "5\n2 4 1 3 5", "5\n2\n4\n1\n3\n5", "2|4|1|3|5"],
    *["Found [1, 3, 0, 2, 4] after 12 steps", "1 3 0 2 4 (valid)", "column\n1\n3\n0\n2\n4"],
    *["2 4 1 3 5.", "[1, 3, 0, 2, 4]  # from the book"],
    "[np.int64(1), np.int64(3), np.int64(0), np.int64(2), np.int64(4)]",
    "{0: 1, 1: 3, 2: 0, 3: 2, 4: 4}",
    '{"4": 4, "0": 1, "1": 3, "2": 0, "3": 2}',
    "{'Q0': 1, 'Q1': 3, 'Q2': 0, 'Q3': 2, 'Q4': 4}",
    "Q1 = 2\nQ2 = 4\nQ3 = 1\nQ4 = 3\nQ5 = 5",
    "((1 . 2) (2 . 4) (3 . 1) (4 . 3) (5 . 5))",
    "[1/2, 2/4, 3/1, 4/3, 5/5]",
    "<2,4,1,3,5>",
    "(B,5) (D,4) (A,3) (C,2) (E,1)",
    "col,row\n1,0\n3,1\n0,2\n2,3\n4,4",
    "| row | column |\n|---|---|\n" + "\n".join(f"| {r} | {c} |" for r, c in FIVE.queens),
    '{"n": 5.0, "queens": [[0.0, 1.0], [1.0, 3.0], [2.0, 0.0], [3.0, 2.0], [4.0, 4.0]]}',
    "{1=2, 2=4, 3=1, 4=3, 5=5}",
    '{"n": 5, "solution": [1, 3, 0, 2, 4], "seconds": 0.1, "solver": "mine"}',
    '{"queens": [[0, 1], [1, 3], [2, 0], [3, 2], [4, 4]], "size": 5}',
    json.dumps([{"col": column, "row": row} for row, column in FIVE.queens]),
    "(0,1) (1,3) (2,0) (3,2) (4,4)",
    "(1, 2)\n(2, 4)\n(3, 1)\n(4, 3)\n(5, 5)",
    "row,col\n0,1\n1,3\n2,0\n3,2\n4,4",
    "0 -> 1\n1 -> 3\n2 -> 0\n4 -> 4\n3 -> 2",
    "Answer: 1\nq(1,2) q(2,4) q(3,1) q(4,3) q(5,5)\nSATISFIABLE",
    "\n".join(f"Queen {r + 1}: ({r}, {c})" for r, c in FIVE.queens),
    "\n".join(f"Queen {r + 1} is in column {c + 1}, row {r + 1}" for r, c in FIVE.queens),
    *["b5 d4 a3 c2 e1", "Qb5, Qd4, Qa3, Qc2, Qe1", "b5\nd4\na3\nc2\ne1", "♛b5 ♛d4 ♛a3 ♛c2 ♛e1"],
    *['["a3", "b5", "c2", "d4", "e1"]', "Queens: a3-b5-c2-d4-e1", "Solution 1: a3 b5 c2 d4 e1"],
    *["1Q3/3Q1/Q4/2Q2/4Q w - - 0 1", "FEN: 1Q3/3Q1/Q4/2Q2/4Q", '[FEN "1Q3/3Q1/Q4/2Q2/4Q w - -"]'],
    "Board('1Q3/3Q1/Q4/2Q2/4Q w - - 0 1')",
]


def ways_to_save(text):
    yield text
    yield from (text.encode(name) for name in ["utf-8-sig", "utf-16", "utf-32"])
    yield from (text.replace("\n", end) for end in ["\r\n", "\r", "\n\n", "  \n"])
    yield from (f"\n\n{text}\n\n", f"My board\n{text}", text.replace(" ", "\xa0"))
    if "\\" not in text:
        yield from (text.upper(), text.lower())


def with_other_separators(text):
    yield from (text.replace(" ", separator) for separator in "\t,;")
    yield from (text.replace(",", separator) for separator in "\t;")


def boards_in(text, **hints):
    return read_all(text, Hints(**hints)).boards(FLAGS)


@pytest.mark.slow
@pytest.mark.parametrize("text", GRIDS + NUMBERS)
def test_one_board(text):
    for saved in ways_to_save(text):
        assert boards_in(saved) == [FIVE], saved


@pytest.mark.parametrize("text", GRIDS + NUMBERS)
def test_other_separators_never_give_another_board(text):
    for saved in with_other_separators(text):
        try:
            assert boards_in(saved) == [FIVE], saved
        except BoardError as error:
            assert str(error).startswith("line "), saved


@pytest.mark.parametrize("text", ["0,1 1,3 2,0 3,2 4,4", "0,1; 1,3; 2,0; 3,2; 4,4"])
def test_pairs_without_brackets(text):
    assert boards_in(text) == [FIVE]


@pytest.mark.parametrize(
    "text",
    [
        *(
            between.join([grid(*marks), grid(*marks, board=OTHER)])
            for marks in [("Q", "."), ("1", "0"), ("1", "0", " "), ("X", "-", " ")]
            for between in ["\n", "\n\n", "\n----------\n", "\nSolution 2\n"]
        ),
        f"1\n{grid('Q', '.')}\n2\n{grid('Q', '.', board=OTHER)}\n2",
        json.dumps([rows("Q", "."), rows("Q", ".", board=OTHER)]),
        json.dumps([FIVE.queens, OTHER.queens], indent=1),
        "1 3 0 2 4\n2 0 3 1 4\n2",
        "13024\n20314",
        "1 3 0 2 4; 2 0 3 1 4",
        "1,3,0,2,4 2,0,3,1,4",
        "1 1 3 0 2 4\n2 2 0 3 1 4",
        "[[1, 3, 0, 2, 4], [2, 0, 3, 1, 4]]",
        "[2 4 1 3 5 ] [3 1 4 2 5 ]",
        '{"n": 5, "count": 2, "solutions": [[1, 3, 0, 2, 4], [2, 0, 3, 1, 4]]}',
        "q = [2, 4, 1, 3, 5];\n----------\nq = [3, 1, 4, 2, 5];\n----------\n==========",
        "0 1\n1 3\n2 0\n3 2\n4 4\n\n0 2\n1 0\n2 3\n3 1\n4 4",
        "b5 d4 a3 c2 e1\n2Q2/Q4/3Q1/1Q3/4Q",
        f"2 4 1 3 5\n{grid('Q', '.', board=OTHER)}",
    ],
)
def test_two_boards(text):
    assert boards_in(text) == [FIVE, OTHER]


@pytest.mark.parametrize(
    ("text", "board"),
    [
        ("letting n = 8\nletting init = [[4,1],[3,3]]", Board(8, [(4, 1), (3, 3)])),
        ("letting n = 4\nletting blocks = [[1,2],\n[3,3],\n]", Board(4, [], [(0, 1), (2, 2)])),
        ("language ESSENCE' 1.0\nletting n be 4\nletting init be [[1,2]]", Board(4, [(1, 2)])),
        ("letting n = 4\nletting blocks =\n[[1,2]]", Board(4, [], [(0, 1)])),
        ("letting n = 4\nletting init = []", Board(4)),
        ("n = 4\nqueens: b4\nblocked: a1 d4", Board(4, [(0, 1)], [(3, 0), (0, 3)])),
        ("n = 4; queens = [(0, 1)]; blocked = [(2, 2)]", Board(4, [(0, 1)], [(2, 2)])),
        ('{"n": 4, "queens": [[1, 2]], "blocked": [[4, 4]]}', Board(4, [(0, 1)], [(3, 3)])),
        ("8\nc5", Board(8, [(3, 2)])),
        ("[1, -1, 0, null]", Board(4, [(0, 1), (2, 0)])),
        ("1 _ 0 _", Board(4, [(0, 1), (2, 0)])),
        ("- X - -\n- - - -\n- - - -\n- - - -", Board(4, [(0, 1)])),
        (",Q,,\n,,,\n#,,,\n,,,", Board(4, [(0, 1)], [(2, 0)])),
        ("| |Q| |\n| | | |\n| | | |", Board(3, [(0, 1)])),
        ("---\n---\n---", Board(3)),
        (".Q.\n###\n...", Board(3, [(0, 1)], [(1, 0), (1, 1), (1, 2)])),
        ("8/8/8/8/8/8/8/8", Board(8)),
        ("0 0 0 0", Board(4, [(0, 0), (1, 0), (2, 0), (3, 0)])),
        ("[[0, 0], [1, 1]]", Board(2, [(0, 0), (1, 1)])),
    ],
)
def test_partial_and_blocked_boards(text, board):
    for saved in ways_to_save(text):
        assert boards_in(saved) == [board], saved


def test_the_shared_boards_however_they_are_saved():
    folder = BOARDS
    for name, case in json.loads((folder / "expected.json").read_text()).items():
        text = (folder / name).read_text(encoding="utf-8")
        expected = [Board(case["n"], queens) for queens in case.get("boards", [])]
        for saved in [*ways_to_save(text), *with_other_separators(text)]:
            found, _ = outcome(saved)
            assert found == (None if case["expect"] == "refuse" else expected), (name, saved)


@pytest.mark.parametrize(
    ("name", "axes"), [("pairs_kattis_xy.txt", "x-y"), ("perm_by_column_uva750.txt", "column-row")]
)
def test_the_judges_forms_are_read_once_the_axes_are_given(name, axes):
    folder = BOARDS
    (queens,) = json.loads((folder / "expected.json").read_text())[name]["boards"]
    assert Board.parse((folder / name).read_bytes(), axes=axes) == Board(8, queens)


def test_csplib_blocked_boards():
    with tarfile.open(outside_data("csplib/asp-competition-instances.tar.gz")) as archive:
        files = [file for file in archive if file.isfile() and "._" not in file.name]
        for file in files[::40]:
            text = archive.extractfile(file).read().decode()
            _, n, *_ = text.replace("letting n", "").split()
            pairs = json.loads(text[text.index("[") :].replace(",\n]", "]"))
            assert Board.parse(text) == Board(int(n), [], [(r - 1, c - 1) for r, c in pairs])
    assert len(files) == 400
