"""Listing: beside the C backtracker, and on blocked boards beside counting."""

import tempfile
from pathlib import Path
from random import Random
from shlex import quote

from benchmarks.blocked_boards import impossible_boards, planted_board
from benchmarks.measure import (
    PYTHON,
    REGINE,
    Run,
    can_compile,
    compiled_baseline,
    print_table,
    require,
    run,
    side_by_side,
)
from regine import Board
from regine.counting import published


def against_c() -> None:
    """All of n = 16 beside the C backtracker, once their bytes have been compared."""
    if not can_compile("backtrack"):
        return
    in_batches = "import regine; print(sum(map(len, regine.batches(16))))"
    with compiled_baseline("backtrack") as backtrack:
        grids = [f"{backtrack} list 16", f"{REGINE} list 16"]
        require(len({run(f"{command} | cksum").output for command in grids}) == 1, "list 16")
        commands = {
            "backtrack.c": f"{grids[0]} > /dev/null",
            "regine list 16": f"{grids[1]} > /dev/null",
            "  --threads 1": f"{grids[1]} --threads 1 > /dev/null",
            "  --format columns": f"{grids[1]} --format columns > /dev/null",
            "regine.batches(16)": f"{PYTHON} -c {quote(in_batches)}",
        }
        runs = side_by_side(list(commands.values()))
    require(int(runs[-1].output) == published.SOLUTIONS[16], "batches(16)")
    rows = [
        (name, result, f"{runs[0].seconds / result.seconds:.1f}x")
        for name, result in zip(commands, runs, strict=True)
    ]
    print_table(("listing", "time, memory", "speed"), rows)


def other_sizes() -> None:
    arguments = ["12", "14", "17", *(f"{n} --limit 1" for n in (20, 25, 30))]
    runs = side_by_side([f"{REGINE} list {some} > /dev/null" for some in arguments])
    print_table(("regine list", "time, memory"), list(zip(arguments, runs, strict=True)))


def impossible() -> None:
    """The slowest answer over sizes from 20 to 64, one run each."""
    slowest: dict[str, list[float]] = {}
    for n in 20, 24, 33, 63, 64:
        for reason, board in impossible_boards(n, Random(n)):
            times = [result.seconds for result in _list_and_count(board, repeats=1)]
            slowest[reason] = list(map(max, times, slowest.get(reason, times)))
    rows = [(reason, *(f"{time:.2f} s" for time in times)) for reason, times in slowest.items()]
    print_table(("what is blocked", "list", "count"), rows)


def planted() -> None:
    rows = []
    for n, share in (30, 0.7), (35, 0.78), (40, 0.82), (40, 0.85), (45, 0.85), (50, 0.88):
        listed, counted = _list_and_count(planted_board(n, share, 3, Random(n)), repeats=3)
        times = f"{listed.seconds:.2f} s", f"{counted.seconds:.2f} s"
        ratio = f"{listed.seconds / counted.seconds:.1f}"
        rows.append((f"n = {n}, {share:.0%} blocked", int(counted.output), *times, ratio))
    print_table(("3 planted solutions", "solutions", "list", "count", "list / count"), rows)


def _list_and_count(board: Board, repeats: int) -> list[Run]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "board.txt")
        path.write_text(str(board))
        file = f"{quote(str(path))} 2> /dev/null"  # The reader notes what # means.
        commands = [f"{REGINE} list {file} --format columns", f"{REGINE} count {file}"]
        listed, counted = runs = side_by_side(commands, repeats)
    require(listed.output.count("\n") == int(counted.output), f"list and count differ on\n{board}")
    return runs


def questions() -> None:
    """A sample and the counts by square beside a listing, and a long skip beside a count."""
    skip = "list 18 --skip 333045312 --limit 1"
    for lines in ["list 16", "list 16 --sample 1000", "count 16 --by-square"], ["count 18", skip]:
        runs = side_by_side([f"{REGINE} {line} > /dev/null" for line in lines])
        ratios = [f"{result.seconds / runs[0].seconds:.2f}" for result in runs]
        print_table(("regine", "time, memory", "ratio"), [*zip(lines, runs, ratios, strict=True)])
