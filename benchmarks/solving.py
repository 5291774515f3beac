"""Solving, beside its targets. Each public function prints one table. A wrong answer stops it."""

import subprocess
import time
from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import product
from pathlib import Path
from random import Random

from benchmarks import csplib
from benchmarks.measure import REGINE, can_compile, compiled_baseline, print_table, side_by_side
from benchmarks.safe_boards import safe_board
from regine import Board
from regine.solving import solve

# For a number of free rows: a size at which about half of the random safe boards can be
# completed, and how many boards to try.
HALF_SOLVABLE = {
    30: (177, 100),
    50: (560, 100),
    100: (3000, 100),
    200: (23_000, 40),
}
CP_SAT_SECONDS = 20


def blocked_boards() -> None:
    """All 400 blocked boards of CSPLib, against the same kind of search in C."""
    if not (csplib.has_data() and can_compile("fewest")):
        return
    _warm_up()
    cases = list(csplib.blocked_boards())
    with compiled_baseline("fewest") as program:
        theirs = sum(_seconds_in_c(program, case) for case in cases)
    ours = _seconds_to_decide(cases)
    print_table(
        ("CSPLib blocked boards", "regine", "fewest.c", "speed-up", "target"),
        [
            (
                f"{len(cases)}, as labelled",
                f"{ours:.1f} s",
                f"{theirs:.1f} s",
                f"{theirs / ours:.1f}x",
                "1x",
            )
        ],
    )


def against_cp_sat() -> None:
    """Every 25th blocked board, on one core each. Stopping CP-SAT early can only flatter it."""
    if not csplib.has_data():
        return
    _warm_up()
    cases = list(csplib.blocked_boards(slice(0, None, 25)))
    ours, theirs = _seconds_to_decide(cases), [_seconds_in_cp_sat(case) for case in cases]
    stopped = sum(seconds >= CP_SAT_SECONDS for seconds in theirs)
    print_table(
        (
            "CSPLib sample",
            "regine",
            "CP-SAT",
            f"stopped at {CP_SAT_SECONDS} s",
            "speed-up",
            "target",
        ),
        [
            (
                f"{len(cases)} boards",
                f"{ours:.2f} s",
                f"{sum(theirs):.1f} s",
                stopped,
                f"{sum(theirs) / ours:.0f}x",
                "20x",
            )
        ],
    )


def excluded_diagonals() -> None:
    """The boards of CSPLib's first 100 lists of excluded diagonals for each size."""
    if not csplib.has_data():
        return
    _warm_up()
    rows = []
    for n, d in (10, None), (16, None), (21, 19):
        cases = list(csplib.diagonal_boards(n, 100, d))
        seconds = _seconds_to_decide(cases)
        rows.append(
            (f"n = {n}, " + (f"d = {d}" if d else "every d"), len(cases), f"{seconds:.1f} s")
        )
    print_table(("Excluded diagonals", "boards, as labelled", "regine"), rows)


def random_safe_boards() -> None:
    """Two hard settings from CSPLib's recorded results, and a large one."""
    _warm_up()
    settings = (108, 78, 100, 0.1), (177, 147, 100, 0.1), (10_000, 5000, 10, 10)
    _print_safe_boards("Random safe boards", settings)


def free_rows_frontier() -> None:
    """How many free rows are decided within 10 s where half the boards are solvable."""
    _warm_up()
    settings = [(n, n - free, boards, 10) for free, (n, boards) in HALF_SOLVABLE.items()]
    _print_safe_boards("Frontier (aim: 50 free rows)", settings)


def whole_process(repeats: int = 3) -> None:
    """`regine solve N | regine check`, start-up included."""
    rows = []
    for flags, limit in ("", 3), (" --random", 5):
        _run_pipeline(f"1000{flags}", 1)
        seconds, megabytes = _run_pipeline(f"1000000{flags}", repeats)
        rows.append((f"1000000{flags}", f"{seconds:.2f} s", f"{megabytes} MB", f"{limit} s"))
        longer, megabytes = _run_pipeline(f"10000000{flags}", repeats)
        took = f"{longer:.2f} s, {longer / seconds:.1f}x"
        rows.append((f"10000000{flags}", took, f"{megabytes} MB", "12x, 1500 MB"))
    print_table(("solve N | check", "median time", "larger process", "target"), rows)


def _warm_up() -> None:
    solve(Board(20, [(0, 0)]))
    solve(20, seed=0)


def _timed(function: Callable[..., object], *arguments: object, **options: object) -> tuple:
    start = time.perf_counter()
    result = function(*arguments, **options)
    return result, time.perf_counter() - start


def _confirm(case: csplib.Case, is_solvable: bool, solver: str) -> None:
    if is_solvable != case.is_solvable:
        raise AssertionError(f"{solver} disagrees with the label of {case.name}")


def _seconds_to_decide(cases: Iterable[csplib.Case]) -> float:
    total = 0.0
    for case in cases:
        solution, seconds = _timed(solve, case.board)
        _confirm(case, solution is not None, "regine")
        total += seconds
    return total


def _seconds_in_c(program: Path, case: csplib.Case) -> float:
    blocked, lines = set(case.board.blocked), range(case.board.n)
    grid = "\n".join("".join(".#"[(row, column) in blocked] for column in lines) for row in lines)
    answer, seconds = _timed(subprocess.check_output, [program], input=grid, text=True)
    _confirm(case, answer.startswith("1"), "fewest.c")
    return seconds


def _seconds_in_cp_sat(case: csplib.Case) -> float:
    from ortools.sat.python import cp_model

    model, lines = cp_model.CpModel(), defaultdict(list)
    blocked, n = set(case.board.blocked), case.board.n
    for row, column in sorted(set(product(range(n), repeat=2)) - blocked):
        has_queen = model.new_bool_var(f"{row},{column}")
        for line in ("row", row), ("column", column), ("-", row - column), ("+", row + column):
            lines[line].append(has_queen)
    for line in product(("row", "column"), range(n)):
        model.add_exactly_one(lines.pop(line, []))
    for diagonal in lines.values():
        model.add_at_most_one(diagonal)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.max_time_in_seconds = CP_SAT_SECONDS
    status, seconds = _timed(solver.solve, model)
    if status == cp_model.UNKNOWN:
        return max(seconds, CP_SAT_SECONDS)
    _confirm(case, status != cp_model.INFEASIBLE, "CP-SAT")
    return seconds


def _print_safe_boards(title: str, settings: Iterable[tuple[int, int, int, float]]) -> None:
    rows = []
    for n, given, boards, limit in settings:
        rng = Random(n)
        runs = [_timed(_outcome, safe_board(n, given, rng), limit) for _ in range(boards)]
        outcomes, times = zip(*runs, strict=True)
        counts = [outcomes.count(outcome) for outcome in ("solved", "impossible", "undecided")]
        rows.append(
            (f"n = {n:,}, {n - given:,} free rows", *counts, f"{max(times):.3f} s", f"{limit} s")
        )
    print_table((title, "solved", "impossible", "undecided", "slowest", "target"), rows)


def _outcome(board: Board, timeout: float) -> str:
    try:
        return "impossible" if solve(board, timeout=timeout) is None else "solved"
    except TimeoutError:
        return "undecided"


def _run_pipeline(arguments: str, repeats: int) -> tuple[float, int]:
    """The median seconds, and the peak megabytes of the larger process."""
    pipeline = f"{REGINE} solve {arguments} | {REGINE} check 2>/dev/null"
    return side_by_side([pipeline], repeats)[0][:2]
