import csv
import io
import json
from random import Random

import pytest

import naive
from regine import Board, puzzles, read, score
from regine.solving.puzzle_records import puzzle_record
from support import assert_refused

SOLVABLE, UNSOLVABLE = Board(4, [(0, 1)]), Board(4, [(0, 0)])
GRID = ". Q . .\n. . . Q\nQ . . .\n. . Q ."
SET = (
    '{"id": "a", "n": 4, "queens": [[0, 1]], "solution": [1, 3, 0, 2], "difficulty": 0}\n'
    '{"id": 2, "n": 4, "queens": [[0, 0]], "solution": null}\n'
    '{"id": "c\\u001b[2J", "n": 4, "queens": [[0, 2]], "difficulty": 0}\n'
)


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        ("Answer: 0 1 2 3\nNo.\n**Final answer:** [2, 4, 1, 3]", "right"),
        ("It is not impossible.\n**Answer**: b4 d3 a2 c1", "right"),
        (f"ANSWER:\n```\n{GRID}\n```\nThat is 1 3 0 2.", "right"),
        ("Answer: other squares are impossible, so\n1 3 0 2", "right"),
        ("Answer: $\\boxed{[1, 3, 0, 2]}$", "right"),
        ("0 1 2 3\nNo, wait.\n2 4 1 3", "right"),
        (f"{GRID}\nIt keeps\n(0, 1)\nAnything else is impossible.", "right"),
        ("1 3 0 2\nNo, wait.\n1 2 0 3", "wrong"),
        ("1 3 0 2\n1 3 0 9", "wrong"),
        ("1 3 0 2\nAnswer: impossible", "wrong"),
        ("2 0 3 1", "wrong"),
        (f"Q . . .\n{GRID}", "wrong"),
        (f"Answer: 2 0 3 1\nor else\n{GRID}", "unreadable"),
        ("Solution: [1, 3, 0, 2]\nSums: 1, 4, 2, 5\nr - c: [-1, -2, 2, 1]", "unreadable"),
        ("Answer: [1, 3, 0, 2] (or [2, 4, 1, 3] 1-indexed)", "right"),
        ("Answer: [1, 3, 0, 2]\nCheck: columns [0, 1, 2, 3] are all used.", "right"),
        ("Answer: [1, 3, 0, 2]\nDouble-checking the answer: all good.", "right"),
        (f"Answer: From\n. Q . .\n. . . Q\n. . . .\n. . . .\nwe get\n{GRID}", "right"),
        ("Answer: [1, 3, 0, 2] or impossible", "unreadable"),
        ("[1, 3, 0, 2]\nBlocked squares (0,0), (2,2) are avoided.", "right"),
        ("[1, 3, 0, 2]\n\nCheck the blocked squares:\n(0,0), (2,2)", "right"),
        ("Answer: queens = [1, 3, 0, 2], avoiding the blocked squares.", "right"),
        ("[1, 3, 0, 2]\nI used zero-based (row 0, col 0) at the top left.", "right"),
        (float("nan"), "missing"),
        ("Answer: 1 3 0 2\n\nMoving a queen left or right is impossible", "right"),
        ("Answer: [1, 3, 0, 2] or [1, 3, 2, 2]", "unreadable"),
        ("Answer: [1, 3, 0, 2] or [3, 1, 4, 2]", "unreadable"),
        ("<answer>Answer: 1 3 0 2</answer> I rejected 2 0 3 1", "right"),
        ("1 3 0 2 <think>or 2 0 3 1</think>", "right"),
        (r"\boxed{\left\{(0,1),\ (1,3),\ (2,0),\ (3,2)\right\}}", "right"),
        (r"\boxed{\begin{pmatrix}1 & 3 & 0 & 2\end{pmatrix}}", "right"),
        (r"\boxed{\mathbf{[1,\,3,\,0,\,2]}} \boxed{2 0", "right"),
        (
            r"\boxed{\begin{array}{|c|c|c|c|}\hline & \text{Q} & & \\ \hline & & & Q \\"
            r" Q & & & \\ & & Q & \\ \hline\end{array}}",
            "right",
        ),
        ("1 3 0 2\n<answer>\n. Q . .\n. . . .\n. . . .\n. . . .\n</answer>", "wrong"),
        ("1 3 0", "wrong"),
        ("Answer: 1 3 0 2 4", "wrong"),
        ("1 3 0 2\nAnswer: I do not know", "unreadable"),
        ("Answer: [1, 3, 0, 2] or [2, 0, 3, 1]", "unreadable"),
        ("\0", "unreadable"),
        (" \n", "missing"),
        (None, "missing"),
    ],
)
def test_answers_to_a_puzzle_with_a_solution(answer, verdict):
    result = score(answer, SOLVABLE)
    assert (result.verdict, bool(result)) == (verdict, verdict == "right")


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        ("Impossible.", "right"),
        ("I tried\n0 2 3 1\nso it is impossible", "wrong"),
        ("I tried\n0 2 3 1\n**No solution.**", "right"),
        ("Impossible?", "unreadable"),
        *(
            (f"Answer: {words}", "unreadable")
            for words in [
                "no solution exists, or 1 3 0 2",
                "impossible.\nOr: 1 3 0 2",
                "either a board exists or the puzzle as it is given is impossible",
                "__not__ impossible",
                "by no means impossible",
                "Impossible: no",
                '{"unsolvable": false}',
                "Is it impossible... or not?",
                "Is it impossible!?",
                "impossible if there is no completion. Let me try",
            ]
        ),
        ("Let me think about the answer: row 3 is impossible. Next", "unreadable"),
        ("Answer: impossible\n\nRow 1 at column 2 or 3 is impossible.", "right"),
        ("Answer: Not solvable - impossible", "right"),
        ("Answer: impossible / no solution", "right"),
        ("Answer: There is no solution for it.\nColumns tried: 0 1 2 3", "right"),
        ("Answer: Is it impossible? I do not know.", "unreadable"),
        ("Answer: solvable/unsolvable", "unreadable"),
        ("Answer: [0, 2, 3, 1], or it is impossible", "unreadable"),
        ("Answer: it cannot be done: there is no solution, by row or by column", "right"),
        ("<answer>\\text{No\\ solution}</answer> Or is there?", "right"),
        ("<think>Answer: impossible", "unreadable"),
        ("Answer: impossible</think>", "unreadable"),
        ("<answer>impossible</answer> <answer></answer>", "unreadable"),
        ("Answer: \\boxed{\\text{impossible}}, since\n0 2 3 1\nfails", "right"),
        ("It looks impossible, but here:\n0 2 3 1", "wrong"),
        ("Answer: 1 3 0 2", "wrong"),
        ("Answer: [0, 2, 3, 1] or impossible", "unreadable"),
        ("It is not impossible.", "unreadable"),
        ("Answer: it is not **impossible**", "unreadable"),
        ("Answer: possible or impossible", "unreadable"),
        ("Answer: I can't tell whether it is impossible", "unreadable"),
        ("Answer: [0,2,0,3]\nAny other is impossible.", "wrong"),
        ("It is impossible for me to determine the answer.", "unreadable"),
        ("That square is impossible, so next try", "unreadable"),
        ("Column 1 is impossible, so [0,2,3,1].", "wrong"),
        ("**Answer:** It is impossible. The only solutions are [1,3,0,2] and [2,0,3,1].", "right"),
        ("This is impossible:\nQ . . .\n. . . .\n. . . .\n. . . .", "wrong"),
    ],
)
def test_answers_to_an_unsolvable_puzzle(answer, verdict):
    assert score(answer, UNSOLVABLE).verdict == verdict


@pytest.mark.parametrize("n", [1, *range(4, 10)])
def test_the_last_board_is_right_just_when_brute_force_says_so(n):
    generator, puzzle = Random(n), next(puzzles(n, seed=n))
    (solution,) = naive.solutions(n, puzzle.queens)
    for _ in range(30):
        options = [solution, generator.choice(naive.all_solutions(n))]
        first, last = generator.choices([*options, tuple(generator.sample(range(n), n))], k=2)
        written = generator.choice([list(last), Board(n, enumerate(last))])
        text = f"I tried\n{list(first)}\n{generator.choice(['Answer:', 'And then'])}\n{written}"
        assert bool(score(text, puzzle)) == (last == solution), text
        assert score(f"{text}\n\nDone.", puzzle) == score(text, puzzle)  # With no short cut.


@pytest.fixture
def scored(cli, tmp_path):
    def run(answers, *flags, puzzles=SET):
        (tmp_path / "set").write_text(puzzles)
        return cli("score", tmp_path / "set", "-", *flags, input=answers)

    return run


def test_the_summary(scored):
    result = scored('{"id": "2", "answer": "?"}\n\n{"id": "a", "answer": [1, 3, 0, 2]}')
    assert result.returncode == 1
    assert result.stdout.splitlines()[1:] == [
        "c\\x1b[2J: missing: there is no answer",
        "                answers    right   share",
        "size 4                3        1   33.3%",
        "difficulty 0          2        1   50.0%",
        "difficulty 1          1        0    0.0%",
        "solvable              2        1   50.0%",
        "unsolvable            1        0    0.0%",
        "1 of 3 right (33.3%); 1 missing, 1 unreadable",
    ]


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_spreadsheet(scored, delimiter, encoding):
    rows = [["Answer", "ID", "é"], ["impossible", 2, ""], ["", "", ""], [GRID, "a", "x" * 200_000]]
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(rows)
    lines = scored(text.getvalue().encode(encoding), "--json").stdout.splitlines()
    assert [(x["id"], x["is_correct"], x["verdict"]) for x in map(json.loads, lines)] == [
        ("a", True, "right"),
        (2, True, "right"),
        ("c\x1b[2J", False, "missing"),
    ]


def test_samples(scored):
    answers = '"Best" run\nsep=;\nid;sample;answer\na;2;1 3 0 2\na;1.0;2 0 3 1\n2;0;0 2 3 1\n'
    assert scored(answers).stdout.splitlines()[-2:] == [
        "1 of 4 right (25.0%); 1 missing, 2 wrong",
        "1 of 3 puzzles have at least one right answer (33.3%)",
    ]
    records = map(json.loads, scored(answers, "--json").stdout.splitlines())
    assert [(x["sample"], x["is_correct"]) for x in records] == [
        (1, False), (2, True), (0, False), (None, False)
    ]  # fmt: skip


def test_json_arrays(scored):
    puzzles = json.dumps([*map(json.loads, SET.splitlines())][:1], indent=1)
    assert scored('[\n{"id": "a", "answer": "1 3 0 2"}]', puzzles=puzzles).returncode == 0


def test_records_and_gaps_from_pandas():
    pandas = pytest.importorskip("pandas")
    table = pandas.DataFrame(
        [*map(json.loads, SET.splitlines()), {"n": 4, "queens": [], "blocked": [[0, 1]]}]
    )
    assert [score("1 3 0 2", row).verdict for _, row in table.iterrows()] == [
        "right",
        *["wrong"] * 3,
    ]
    assert score(pandas.NA, {"n": 4, "queens": []}).verdict == "missing"


@pytest.mark.parametrize("flags", [["4..9"], ["6..9", "--unsolvable"], ["1"], ["20"], ["64"]])
def test_an_answer_that_follows_the_prompt_is_right(cli, scored, flags):
    made = cli("puzzle", *flags, "--seed", 1, "--format", "json", "--prompt").stdout
    records = [*map(json.loads, made.splitlines())]
    answers = [
        {"id": x["id"], "answer": f"Some steps.\nAnswer: {x['solution'] or 'impossible'}"}
        for x in records
    ]
    assert scored(json.dumps(answers), puzzles=made).returncode == 0
    assert not any(score(x["prompt"], x) for x in records)
    assert cli("count", "-", input=made).stdout.split() == [
        str(int(bool(x["solution"]))) for x in records
    ]


def test_a_prompt_does_not_tell_whether_there_is_a_solution():
    solvable, unsolvable = (
        json.loads(puzzle_record(x, True))["prompt"] for x in (SOLVABLE, UNSOLVABLE)
    )
    assert solvable.replace(". Q . .", "Q . . .").replace("(0, 1)", "(0, 0)") == unsolvable


@pytest.mark.parametrize("form", ["json", "grid"])
def test_a_range_gives_the_puzzles_of_each_size(cli, form):
    def made(sizes):
        return cli("puzzle", sizes, "--limit", 2, "--seed", 1, "--format", form).stdout

    assert read(made("5..7")) == [board for n in (5, 6, 7) for board in read(made(n))]
    solved = cli("solve", "-", input=made("5..7")).stdout
    assert [board.n for board in read(solved)] == [5, 5, 6, 6, 7, 7]
    assert_refused(cli("puzzle", "5..65"), "64")
    assert_refused(cli("puzzle", 5, "--prompt"), "json")


def reasoning(generator):
    pieces = [
        GRID,
        "[2, 0, 3, 1]",
        "1 3 0 2",
        "b4 d3",
        "(0, 1), (1, 3)",
        "impossible",
        "Impossible.",
    ]
    pieces += [
        "no solution or",
        "not",
        "{",
        "}",
        "[",
        "$",
        "\\text{x",
        "Is it?",
        "check the answer:",
    ]
    return "".join(generator.choice(pieces) + generator.choice(" \n") for _ in range(12))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(5))
def test_reasoning_round_a_marked_answer_never_changes_its_verdict(seed):
    generator, verdicts = Random(seed), set()
    for _ in range(60):
        held = generator.choice(["1 3 0 2", GRID, "0 2 3 1", "impossible", "(0, 1)", "no idea"])
        mark = generator.choice(["<answer>%s</answer>", "\\boxed{%s}", "Answer: %s"])
        before = generator.choice(
            ["%s", "<think>%s \\boxed{1 3 0 2}</think>", "%s</think>", "Answer: %s"]
        )
        after = "" if mark.startswith("Answer") else reasoning(generator)
        text = before % reasoning(generator) + mark % held + after
        for puzzle in SOLVABLE, UNSOLVABLE:
            assert score(text, puzzle) == score(mark % held, puzzle), text
            verdicts.add(score(text, puzzle).verdict)
        assert not (score(text, SOLVABLE) and score(text, UNSOLVABLE))
    assert verdicts == {"right", "wrong", "unreadable"}


@pytest.mark.parametrize(
    ("answers", "puzzles", "cause"),
    [
        ("id,answer\nz,1", SET, "line 2: the id 'z' is unknown"),
        ("id,answer\na,1\na,2", SET, "line 3: the id 'a' is repeated from line 2"),
        ("id,answer,sample\na,1,1\na,2,1", SET, "line 3: the id 'a' is repeated from line 2"),
        ("id,answer,sample\na,1,1\na,2,", SET, "line 3: the id 'a' is repeated from line 2"),
        ("id,answer,sample\na,1,x", SET, "a sample must be"),
        ('[{"id": "a", "answer": ""}, 1]', SET, "item 2"),
        ("id,answer\na,1,3,0,2", SET, "line 2: too many cells"),
        ('id,answer\na,"1 3\n2,impossible', SET, "line 2: the quotes"),
        ("id,reply\na,1", SET, "columns id and answer"),
        ('{"id": "a"}', SET, "there is no 'answer'"),
        ('{"id": null, "answer": ""}', SET, "an id must be"),
        ('{"id": "a",', SET, "line 1: expected one JSON object"),
        ("", SET + SET, "line 4: the id 'a' is repeated"),
        ("", GRID, "set: line 1: expected one JSON object"),
        ("", "", "no puzzle"),
        ("", '{"id": 1, "n": 4, "queens": [[4, 0]]}', "off the 4x4 board"),
        ("", '{"id": 1, "n": "4", "queens": []}', "must be an integer"),
    ],
)
def test_refusals(scored, answers, puzzles, cause):
    assert_refused(scored(answers, puzzles=puzzles), cause)


def test_a_puzzle_with_a_field_of_its_own_is_still_one_board():
    line = SET.splitlines()[0].replace("}", ', "split": "test"}')
    assert list(read(line)) == [SOLVABLE]
