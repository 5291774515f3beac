"""Checking in an inner loop, marking a whole output, and making and scoring puzzles."""

import json
import tempfile
import time
from functools import partial
from pathlib import Path
from random import Random
from shlex import quote
from statistics import median
from timeit import repeat

import regine
from benchmarks.measure import REGINE, print_table, require, run, side_by_side


def _microseconds(function: partial, calls: int) -> float:
    return median(repeat(function, number=calls, repeat=7)) / calls * 1e6


def _by_board(columns: list[int]) -> int:
    return regine.Board(len(columns), enumerate(columns)).count_conflicts()


def check() -> None:
    """`regine.check` on a list of random columns, beside making a Board and asking that."""
    rows = []
    for n in 8, 100, 1_000, 10_000, 100_000, 1_000_000:
        columns = Random(n).choices(range(n), k=n)
        require(regine.check(columns).attacking_pairs == _by_board(columns), f"check at n = {n}")
        quick, slow = (
            _microseconds(partial(way, columns), max(1, 40_000 // n))
            for way in (regine.check, _by_board)
        )
        rows.append([f"{n:,}", f"{quick:,.1f}", f"{quick / n:.2f}", f"{slow / quick:.1f}x"])
    print_table(["n", "check, microseconds", "for each queen", "quicker than a Board"], rows)


def puzzles() -> None:
    """The time that a puzzle takes in Python, and as a whole process."""
    rows = []
    for n in 8, 20, 64:
        seconds = []
        for seed in range(20):
            start = time.perf_counter()
            puzzle = next(regine.puzzles(n, seed=seed))
            seconds.append(time.perf_counter() - start)
            require(regine.count(puzzle) == 1, f"the puzzle of size {n} and seed {seed}")
        (process,) = side_by_side([f"{REGINE} puzzle {n} --seed 1"])
        rows.append([n, f"{median(seconds):.3f} s", f"{max(seconds):.3f} s", process])
    print_table(["n", "median puzzle", "slowest of 20", "regine puzzle"], rows)


def marking() -> None:
    """Marking a listing through a pipe, beside the listing alone."""
    rows = []
    for n in 8, 12, 13:
        listing = f"{REGINE} list {n}"
        alone, marked = side_by_side(
            [f"{listing} > /dev/null", f"{listing} | {REGINE} check --all"]
        )
        require(marked.output.startswith("correct:"), f"the marks for n = {n}")
        rows.append([n, alone, marked, f"{marked.seconds / alone.seconds:.1f}x"])
    print_table(["n", "list", "list | check --all", "ratio"], rows)


def puzzle_sets() -> None:
    """1,000 rated puzzles of size 12. The target is 30 s."""
    rows = []
    for flags in "", "--unsolvable", "--difficulty 2..4":
        made = run(f"{REGINE} puzzle 12 --limit 1000 --seed 1 --format json {flags}")
        require(len(set(made.output.splitlines())) == 1000, f"the set with {flags!r}")
        rows.append([flags or "no flag", made])
    print_table(["1,000 puzzles of size 12", "regine puzzle"], rows)


def scoring() -> None:
    """10,000 different answers in free text, to puzzles of size 12. The target is 10 s."""
    made = run(f"{REGINE} puzzle 12 --limit 1000 --seed 1 --format json").output.splitlines()
    records = [json.loads(line) | {"id": number} for number, line in enumerate(made * 10)]
    styles = {"a list after Answer:": "Answer: {0}", "a last list": "{0}", "a last grid": "{1}"}
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        files = Path(folder, "puzzles.jsonl"), Path(folder, "answers.jsonl")
        files[0].write_text("".join(f"{json.dumps(record)}\n" for record in records))
        for name, style in styles.items():
            with files[1].open("w") as answers:
                for record in records:
                    columns = record["solution"]
                    ending = style.format(columns, regine.Board(12, enumerate(columns)))
                    text = f"This is puzzle {record['id']}.\nI tried each row in turn.\n{ending}"
                    print(json.dumps({"id": record["id"], "answer": text}), file=answers)
            scored = run(f"{REGINE} score {quote(str(files[0]))} {quote(str(files[1]))}")
            require("10,000 of 10,000" in scored.output, f"the score of {name}")
            rows.append([name, scored])
    print_table(["10,000 answers", "regine score"], rows)


def long_reasoning() -> None:
    """A marked answer after 100 KB of reasoning. The target is 2 ms."""
    puzzle = next(regine.puzzles(12, seed=1))
    columns = list(regine.solve(puzzle))
    step = "Row 3 → try (3, 5), so [1, 3, 5]. That answer is impossible, as $r + c = 8$.\n"
    reasoning, rows = step * (100_000 // len(step)), []
    for mark in "Answer: {}", "<answer>{}</answer>", "$$\\boxed{{{}}}$$", "</think>{}":
        scoring = partial(regine.score, reasoning + mark.format(columns), puzzle)
        require(scoring().is_correct, f"the score of {mark}")
        rows.append([mark.format("..."), f"{_microseconds(scoring, 20) / 1000:.2f} ms"])
    print_table(["after 100 KB of reasoning", "regine.score"], rows)
