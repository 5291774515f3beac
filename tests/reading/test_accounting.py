"""Every line is part of a board, skipped text or a fault, whatever surrounds the boards."""

import json

import pytest

import naive
import regine.reading
from regine import Board, BoardError, InputError, NotationError
from regine.advice import FLAGS
from regine.reading import Fault, Hints, read, read_all
from regine.writing.formats import solution_text

FOUR = Board(4, enumerate([1, 3, 0, 2]))
GRIDS = [
    ".Q..\n...Q\nQ...\n..Q.",
    "- X - -\n- - - X\nX - - -\n- - X -",
    "0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0",
    "0100\n0001\n1000\n0010",
]
LINES = ["1 3 0 2", "[1, 3, 0, 2]", "b4 d3 a2 c1", "(0,1) (1,3) (2,0) (3,2)"]


def outline(text, **hints):
    entries = read_all(text, Hints(**hints)).entries
    return [(e.line, e.kind if isinstance(e, Fault) else e.board.n) for e in entries]


@pytest.mark.parametrize("board", GRIDS + LINES)
def test_text_above_and_below_is_skipped_and_counted(board):
    last = board.count("\n") + 3
    strays = ["True", "None", "false.", "Total: 14,200", "92", "0.002", "Solution 1000", "OK", "🎉"]
    for stray in [
        *strays,
        "14,200",
        "2,057",
        "Found 2,680 in 0,25 s",
        "Trying (0, 0)",
        "# a comment",
    ]:
        reading = read_all(f"{stray}\n{board}\n{stray}")
        assert reading.boards(FLAGS) == [FOUR], stray
        if stray != "🎉" or board not in GRIDS:  # Beside a grid, a lone sign is part of its frame.
            assert reading.notes[-1].text == f"skipped 2 lines of text (lines 1, {last})", stray


@pytest.mark.parametrize("board", GRIDS + LINES)
def test_a_prompt_or_a_tag_may_touch_the_first_row(board):
    for prompt in ["Enter N: ", "N? ", ">>> ", "<answer>", "Out[3]: ", "**Answer:** ", "Queens: "]:
        assert read(prompt + board) == [FOUR], prompt


@pytest.mark.parametrize("board", GRIDS + LINES[:2])
def test_a_prompt_or_a_tag_may_touch_the_last_row(board):
    for prompt in ["</answer>", "```", " Enter N:", "user@host:~$ ", ">>> "]:
        assert read(board + prompt) == [FOUR], prompt


def table(queen, header="| | a | b | c | d |", label="{}"):
    rows = (
        f"| {label.format(4 - row)} |" + "|".join(f" {queen * (c == column)} " for c in range(4))
        for row, column in FOUR.queens
    )
    return f"{header}\n|---|---|---|---|---|\n" + "|\n".join(rows) + "|"


@pytest.mark.parametrize(
    "text",
    [
        *(table(queen) for queen in ["**Q**", "*Q*", "`Q`", "__♛__"]),
        table("Q", "| | Col 1 | Col 2 | Col 3 | Col 4 |", "Row {}"),
        table("Q", "| | **a** | **b** | **c** | **d** |", "**{}**"),
        "| Queen | Row | Column |\n|-|-|-|\n|Q1|1|2|\n|Q2|2|4|\n|Q3|3|1|\n|Q4|4|3|",
        ",row_0,row_1,row_2,row_3\n0,1,3,0,2",
        "col,row,\n1,0,0\n3,1,1\n0,2,2\n2,3,3",
        ",row,col,note\n0,0,1,\n1,1,3,\n2,2,0,\n3,3,2,",
        "note,col,row,weight\n,1,0,1\n,3,1,1\n,0,2,1\n,2,3,1",
        "row,queen,col\n0,1,1\n1,2,3\n2,3,0\n3,4,2",
        "r0,r1,r2,r3,conflicts\n1,3,0,2,0",
        "row column queen\n1 2 4\n2 4 3\n3 1 2\n4 3 1",
        ",0.0,1.0,2.0,3.0\n0.0,0,1,0,0\n1.0,0,0,0,1\n2.0,1,0,0,0\n3.0,0,0,1,0",
        ",A,B,C,D\n4E+00,,Q,,\n3E+00,,,,Q\n2E+00,Q,,,\n1E+00,,,Q,",
        "q1,q2,q3,q4\n1,3,0,2",
        "3,2,1,0\n1,3,0,2",
        "queen_2,queen_0,queen_3,queen_1\n0,1,2,3",
        "row_3,row_2,row_1,row_0\n2,0,3,1",
        ",row_1,row_3,row_0,row_2\n0,3,2,1,0",
        "row,column\n0,1\n1,3\n2,0\n3,2\n,\n,",
        'n: "4"\nqueens: b4 d3 a2 c1',
        ",c0,c1,c2,c3\n0,0,1,0,0\n1,0,0,0,1\n2,1,0,0,0\n3,0,0,1,0",
        "   0  1  2  3\n0  1  3  0  2\n\n[1 rows x 4 columns]",
        "Title,,,\n,,,\n,,,\n,Q,,\n,,,Q\nQ,,,\n,,Q,\n,,,\nTotal,4,,",
        "Title,,,,\n,,,,\n,,x,,\n,,,,x\n,x,,,\n,,,x,",
        "4\n(0, 1)\n(1, 3)\n(2, 0)\n(3, 2)",
        "- b4\n- d3\n- a2\n- c1",
        "- 2 4 1 3",
        "1 b4 d3 a2 c1",
        "a | b | c | d\n--+--\n2 | 4 | 1 | 3",
        "| ?- queens(4,L).\nL = [2,4,1,3] ?",
        "Case #1: n = 4\n2413 #1",
        "name,row,col\nred,0,1\ngreen,1,3\nblue,2,0\npink,3,2",
        "col row colour\n1 0 red\n3 1 black\n0 2 blue\n2 3 pink",
        '{"solution": [1, 3, 0, 2], "stats": {"nodes": 17}, "valid": true}',
    ],
)
def test_tables_lists_and_spreadsheets(text):
    assert read(text) == [FOUR]


@pytest.mark.parametrize(
    "text",
    [
        "[1, 3, 0, 2]\n[2, 0,",
        "[[1, 3, 0, 2], [2, 0,",
        "[\n [1, 3, 0, 2],\n [2, 0,",
        '{"solutions": [[1,3,0,2],[2,0,',
        'All: [[".Q..", "...Q", "Q...", "..Q."], ["..',
    ],
)
def test_a_json_list_that_is_cut_short_is_one_invalid_board(text):
    marks = regine.mark(text, 4)
    assert (marks.found, [entry.why.kind for entry in marks.invalid]) == (1, ["cut short"])


def test_two_numbers_in_a_flag_are_a_square_on_a_board_of_size_2(cli):
    result = cli("check", "--size", 2, "--blocked", "0,1", "--json", input=".Q\n.Q")
    assert json.loads(result.stdout)["on_blocked"] == [[0, 1]]


def test_a_square_list_of_0s_and_1s_is_no_sheet_of_boards():
    with pytest.raises(BoardError, match="matrix of one board"):
        regine.draw(regine.square_counts(6))


def test_a_shuffled_header_is_no_board():
    with pytest.raises(BoardError, match="line 2: a cell is empty"):
        read("row_1,row_3,row_0,row_2\n3,2,,0")


def test_a_spreadsheets_row_is_no_board_of_one_square():
    with pytest.raises(BoardError, match="line 1"):
        read(",Q,,\n,,,Q,Remarks\nQ,,,,checked\n,,Q,,checked")


@pytest.mark.parametrize(
    ("text", "hints", "expected"),
    [
        ("1 3 0 2\n1 3 0 7\n[2, 0\n2 0 3 1", {}, [4, "off the board", "cut short", 4]),
        ("1 3 0 2 4\n1 3 oops 2\n2 0 3 1", {"size": 4}, ["wrong size", "unreadable", 4]),
        ("[5, 5, 5, 5, 5, 5]\n" * 2, {"size": 6}, [6, 6]),
        ("0 0 0 0\n0 0 0 1\n0 0 0 2", {}, [4, 4, 4]),
        ("1 3 0 2\n2 0 3 1\n2 4 1 3", {"size": 4}, [4, 4, "off the board"]),
    ],
)
def test_faults_come_among_the_boards_with_their_lines(text, hints, expected):
    assert outline(text, **hints) == list(enumerate(expected, 1))


def test_a_broken_grid_is_one_fault():
    assert outline(f".Q..\n...Q\n\n{GRIDS[0]}\n\n.Q..\n...Q\nQ..\n..Q.") == [
        (1, "cut short"),
        (4, 4),
        (11, "not square"),
    ]
    assert outline(".Q.\n...\nQ..\n..Q", size=4) == [(1, "not square")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("n = 8\nbloccate: d5", "whether 'bloccate' places a queen"),
        ("n = 8\nholes = [(3, 3)]", "whether 'holes' places"),
        ("n = 8; queens: b4; bloccate: a7", "as the squares of 'queens'"),
        ("n = 8\nblocked: a7 d4q", "as the squares of 'blocked'"),
        ("n = 8\nqueens: (4,1) d5", "which part"),
        ("n=4\nblocked:\nanswer = [1,3,0,2]", "put the blocked squares on the line"),
        ("queens=[1,3,0,2]\nblocked=[(0,9)]", "9 is off the 4x4 board"),
        ("queens=[1,3,0,2]\nblocked=foo", "cannot read 'foo'"),
        ("1 3 {} 2", "cannot tell which part"),
        ("None", "no board"),
    ],
)
def test_what_may_be_a_square_is_never_dropped(text, cause):
    for reader in read, Board.parse:
        with pytest.raises(NotationError, match=cause):
            reader(text)


def test_the_named_form_wins():
    assert len(read(GRIDS[2], form="columns")) == 4
    assert read("0 1\n1 0", form="grid") == read("0 1\n1 0", form="pairs")
    assert read('{"queens": [1, 3, 0, 2]}', form="record") == [FOUR]
    for form in ["grid", "pairs", "squares", "fen", "record"]:
        with pytest.raises(BoardError, match="line 1"):
            read("1 3 0 2", form=form)
    with pytest.raises(InputError, match="form must be one of"):
        read("1 3 0 2", form="png")


@pytest.mark.parametrize("size", [None, 6, 7])
def test_the_short_cut_through_a_listing_changes_nothing(size, monkeypatch):
    listing = "".join(
        solution_text(s, "grid", 0, i) for i, s in enumerate(naive.all_solutions(6), 1)
    )
    texts = [listing, listing[:-9], listing.replace("X", "-", 1), listing + "4 solutions"]
    quick = [read_all(text, Hints(size))[:3] for text in texts]
    assert regine.reading.read_listing(listing.lower(), 6)
    monkeypatch.setattr(regine.reading, "read_listing", lambda text, size: [])
    assert quick == [read_all(text, Hints(size))[:3] for text in texts]


def test_the_limits_on_one_value_hold(monkeypatch):
    for module in (regine.reading.brackets, regine.reading.scanning):
        monkeypatch.setattr(module, "LONGEST_VALUE", 20)
    for text in ["[1, 3,\n" * 5, "a1 " * 9]:
        with pytest.raises(BoardError, match="MiB long"):
            read_all(text)


@pytest.mark.parametrize("hole", ["?", "_", ".", "-", "-1", "None", "null", "nil"])
@pytest.mark.parametrize("shape", ["{}", "[{}]", "Queens: {}", "N? {}"])
def test_a_row_with_no_queen(hole, shape):
    for columns in [(1, hole, 0, 2), (hole, 3, 0, 2), (1, hole, hole, 2), (1, hole, hole, hole)]:
        board = Board(4, (square for square in enumerate(columns) if square[1] != hole))
        for separator in (" ", ", "):
            assert read(shape.format(separator.join(map(str, columns))), base=0) == [board]


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize(
    ("text", "line"),
    [
        (",row,col\n0,0,\n1,1,\n2,2,\n3,3,", 2),
        (",row,col\n0,0\n1,1\n2,2\n3,3", 2),
        (",row,col\n0,0,1\n1,1,\n2,2,0\n3,3,2", 3),
        (",row,col\n0,0,1\n1,,3\n2,2,0\n3,3,2", 3),
        (",row_0,row_1,row_2,row_3\n0,1,3,0,\n1,2,0,3,", 2),
    ],
)
def test_an_empty_cell_does_not_shift_the_others(text, line, separator):
    with pytest.raises(BoardError, match=f"line {line}: a cell is empty"):
        read(text.replace(",", separator))


def test_a_table_of_pairs_may_number_its_solutions():
    lines = (f"{number},{row},{column}" for number in (1, 2) for row, column in FOUR.queens)
    assert read("\n".join(["solution,row,col", *lines])) == [FOUR, FOUR]


def test_a_pair_that_fits_the_board_is_no_total():
    assert (
        read("14,200", size=300, base=0) == read("300\n14,200", base=0) == [Board(300, [(14, 200)])]
    )
