import json
import os
import random
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context
from types import SimpleNamespace

import numpy as np
import pytest

import known
import naive
import regine
from regine import Board
from regine.counting import choice, jobs
from regine.counting.methods import rotation
from regine.counting.plan import Stop
from regine.rules.backtracking import plain_solutions
from regine.support.arguments import as_thread_count
from support import needs_process_pool, random_board, run, subtotals


def total(name, board):
    return sum(subtotals(name, board))


@pytest.mark.slow
@pytest.mark.parametrize("n", range(18))
def test_counts_equal_the_published_ones(n):
    assert regine.count(n) == known.SOLUTIONS[n]
    assert regine.count(np.int32(n), unique=True) == known.CLASSES[n]


@pytest.mark.parametrize("threads", [1, 2, 5])
def test_any_number_of_threads(threads):
    assert regine.count(15, threads=threads) == known.SOLUTIONS[15]


@pytest.mark.parametrize("n", range(2, 12))
def test_the_join_is_right_on_small_boards_too(n):
    assert total("join-1", Board(n)) == known.SOLUTIONS[n]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["whole-1", "colours-1", "join-1", "completion-1"])
def test_constrained_counts_equal_the_reference(name):
    generator = random.Random(name)
    found = 0
    for _ in range(60):
        board = random_board(generator, generator.randint(2, 10))
        expected = len(naive.solutions(board.n, board.queens, board.blocked))
        assert total(name, board) == expected, board
        found += expected
    assert found > 300


@pytest.mark.slow
@pytest.mark.parametrize(
    ("board", "plan"),
    [
        (Board(12, [(11, 0)], [(6, 6), (0, 3)]), "whole-1"),
        (Board(14, [(13, 0)], [(6, 6), (0, 3)]), "join-1"),
        (Board(16, [(row, (2 * row + 1) % 17) for row in range(6)]), "completion-1"),
        (Board(70, [(row, (2 * row + 1) % 71) for row in range(58)]), "completion-1"),
    ],
)
def test_the_plan_suits_the_constraints(board, plan):
    assert choice.best_plan(board) == plan
    assert regine.count(board) == sum(1 for _ in plain_solutions(board)) > 0


@pytest.mark.parametrize(
    ("board", "plan"),
    [
        (Board(18), "join-1"),
        (Board(19), "colours-1"),
        (Board(24, [(0, 0), (5, 9)]), "colours-1"),
        (Board(24, blocked=[(row, 3) for row in range(24)]), "completion-1"),
    ],
)
def test_the_plan_suits_a_large_board(board, plan):
    assert choice.best_plan(board) == plan


@pytest.mark.parametrize("method", ["colours", "join"])
def test_a_method_refuses_a_board_that_is_too_large_for_it(method):
    with pytest.raises(regine.SizeError, match=f"the method {method} is 32"):
        regine.count(Board(33, [(0, 0)]), method=method)


def test_twelve_needs_no_kernel(tmp_path):
    code = "import regine, sys; print(regine.count(12), 'numba' in sys.modules)"
    result = run("python", "-c", code, env={"NUMBA_CACHE_DIR": str(tmp_path)})
    assert (result.stdout, result.stderr) == ("14200 False\n", "")


def test_counting_row_by_row_equals_the_reference(monkeypatch):
    monkeypatch.setattr("regine.counting.methods.small_boards.LARGEST_PLAIN", 0)
    generator = random.Random(2)
    constrained = (random_board(generator, generator.randint(1, 8)) for _ in range(100))
    for board in [*map(Board, range(1, 9)), *constrained]:
        assert regine.count(board) == len(naive.solutions(board.n, board.queens, board.blocked))


def test_solutions_that_rotations_keep(monkeypatch):
    monkeypatch.setattr(rotation, "LARGEST_PLAIN", 0)
    for name, counts in [("half-turn-1", known.HALF_TURN), ("quarter-turn-1", known.QUARTER_TURN)]:
        assert [total(name, Board(n)) for n in range(2, len(counts))] == counts[2:]


def test_totals_past_64_bits_are_exact(monkeypatch):
    monkeypatch.setattr(jobs, "subtotal", lambda *_: 2**62 + 1)
    assert regine.count(16) == (2**62 + 1) * jobs.job_of("join-1", Board(16)).units > 2**64


def test_progress_runs_from_nothing_to_everything():
    calls = []
    regine.count(15, progress=lambda done, units: calls.append((done, units)))
    units = calls[0][1]
    assert (calls[0], calls[-1]) == ((0, units), (units, units))
    assert calls == sorted(calls)


@pytest.mark.slow
@pytest.mark.parametrize(
    "make",
    [
        ThreadPoolExecutor,
        pytest.param(
            lambda size: ProcessPoolExecutor(size, get_context("spawn")), marks=needs_process_pool
        ),
    ],
)
def test_any_executor_runs_the_units_and_stays_open(make):
    with make(2) as executor:
        assert regine.count(14, executor=executor) == known.SOLUTIONS[14]
        assert executor.submit(abs, -1).result() == 1


def test_a_worker_refuses_a_plan_that_it_does_not_know():
    with pytest.raises(regine.InputError, match="does not know the plan 'join-99'"):
        jobs.subtotal("join-99", Board(16), "cpu", 0, Stop())


@pytest.mark.parametrize(
    ("for_the_task", "on_the_node", "threads"),
    [("3", "6", 3), ("", "6", 6), ("99", "", 8), ("", "", 8), ("2(x4)", "", 8)],
)
def test_the_default_thread_count_heeds_slurm(monkeypatch, for_the_task, on_the_node, threads):
    monkeypatch.setattr("regine.support.arguments._usable_cpus", lambda is_brief: 8)
    monkeypatch.setenv("SLURM_CPUS_PER_TASK", for_the_task)
    monkeypatch.setenv("SLURM_CPUS_ON_NODE", on_the_node)
    assert as_thread_count(None) == threads


@pytest.mark.parametrize(("system", "threads"), [("win32", 128), ("linux", 61)])
def test_lokys_limit_on_processes_does_not_hold_threads_back(monkeypatch, system, threads):
    monkeypatch.setattr("loky.cpu_count", lambda: 61)
    monkeypatch.setattr("regine.support.arguments.sys", SimpleNamespace(platform=system))
    monkeypatch.setattr(os, "sched_getaffinity", lambda process: range(128), raising=False)
    assert as_thread_count(None) == threads


@pytest.mark.skipif(not hasattr(os, "sched_getaffinity"), reason="no CPU affinity here")
def test_the_default_thread_count_respects_affinity(monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 16)
    monkeypatch.setattr(os, "sched_getaffinity", lambda process: {4})
    assert as_thread_count(None) == 1


@pytest.mark.slow
@pytest.mark.parametrize("method", [None, *jobs.METHODS])
def test_every_method_with_every_option_on_the_smallest_boards(cli, tmp_path, method):
    flags = ["--method", method] * bool(method)
    for n in range(8):
        path = tmp_path / f"{n}.db"
        assert regine.count(n, method=method, unique=True, threads=2) == known.CLASSES[n]
        for shard in ("1/2", "2/2"):
            assert cli("count", n, *flags, "--shard", shard, "--checkpoint", path).returncode == 0
        assert json.loads(cli("status", path, "--json").stdout)["count"] == known.SOLUTIONS[n]
        audited = cli("count", n, *flags, "--checkpoint", path, "--audit", 5, "--unique")
        assert audited.stdout == f"{known.CLASSES[n]}\n"


@pytest.mark.slow
@pytest.mark.parametrize("method", [None, *jobs.METHODS])
@pytest.mark.parametrize("free_rows", range(4))
def test_every_method_on_boards_that_are_nearly_full(method, free_rows):
    generator = random.Random(free_rows)
    for n in [*range(free_rows, 10), 14, 15, 20]:
        columns = regine.solve(n, seed=n) or range(n)
        squares = [(row, column) for row in range(n) for column in range(n)]
        for blocked in (0, n // 2):
            queens = generator.sample(list(enumerate(columns)), n - free_rows)
            board = Board(n, queens, generator.sample(squares, blocked))
            assert regine.count(board, method=method) == sum(1 for _ in plain_solutions(board)), (
                board
            )


def test_bad_options_are_refused():
    with pytest.raises(regine.InputError, match="threads"):
        regine.count(8, threads=0)
    with pytest.raises(TypeError, match="progress"):
        regine.count(8, progress=True)


def test_plans_and_layouts_import_no_compiler():
    code = """
import sys, regine.counting.choice, regine.counting.methods.colours.layouts
print({"numba", "cupy"} & set(sys.modules))
"""
    assert run("python", "-c", code).stdout == "set()\n"
