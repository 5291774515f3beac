import tempfile
import threading
import time
from concurrent.futures import CancelledError, ProcessPoolExecutor, ThreadPoolExecutor
from itertools import count
from multiprocessing import get_context

import pytest

import regine
from regine.counting.runs import adding_up
from regine.counting.runs.job import UNITS_PER_WORKER, Job
from regine.counting.runs.runner import ExecutorRunner, on_executor, on_threads
from support import needs_process_pool


def test_every_unit_is_recorded_in_the_calling_thread():
    results, threads = {}, set()

    def record(subtotals):
        results.update(subtotals)
        threads.add(threading.current_thread())

    with on_threads(3) as runner:
        runner.run(lambda unit, stop: unit * unit, range(200), record)
    assert results == {unit: unit * unit for unit in range(200)}
    assert threads == {threading.current_thread()}


def test_an_interruption_keeps_finished_units_and_drops_those_cut_short():
    units, results, blocked = count(), {}, threading.Event()

    def work(unit, stop):
        while unit >= 2 and not stop.is_requested:
            blocked.set()
        return unit

    def record(subtotals):
        if not interrupted and blocked.wait(30):
            interrupted.append(True)
            raise KeyboardInterrupt
        results.update(subtotals)

    interrupted = []
    with ThreadPoolExecutor(1) as pool, pytest.raises(KeyboardInterrupt):
        ExecutorRunner(pool, 1).run(work, units, record)
    assert results == {0: 0, 1: 1}
    assert next(units) == UNITS_PER_WORKER  # No more were taken from the endless supply.


def test_a_failing_unit_fails_the_run():
    with on_threads(2) as runner, pytest.raises(ZeroDivisionError):
        runner.run(lambda unit, stop: 1 // (unit - 7), range(20), lambda subtotals: None)


def until_stopped(unit, stop):
    """Unit 0 shows that the workers are up. The others end only if they are stopped."""
    deadline = time.monotonic() + 600
    while unit and not stop.is_requested and time.monotonic() < deadline:
        time.sleep(0.01)
    return unit


@pytest.fixture
def processes():
    with ProcessPoolExecutor(2, get_context("spawn")) as pool, on_executor(pool, None) as runner:
        yield runner


@needs_process_pool
def test_units_in_other_processes_are_stopped_and_the_pool_stays_usable(processes):
    def interrupt(subtotals):
        if subtotals:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        processes.run(until_stopped, range(20), interrupt)
    assert regine.count(8, executor=processes.pool.executor) == 92


@needs_process_pool
def test_a_unit_that_is_stopped_by_accident_is_no_result(processes, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    results = {}

    def clean_up(subtotals):
        results.update(subtotals)
        if subtotals:
            for file in tmp_path.iterdir():
                file.unlink()

    with pytest.raises((CancelledError, FileNotFoundError)):
        processes.run(until_stopped, range(2), clean_up)
    assert results == {0: 0}


def test_it_says_when_nothing_has_finished_for_a_long_time(monkeypatch, caplog):
    monkeypatch.setattr(adding_up, "STALL_SECONDS", 0.06)

    def work(unit, stop):
        while not caplog.messages:
            time.sleep(0.01)
        return 7

    with on_threads(1) as runner:
        assert adding_up.add_up(Job("slow", 1, work), runner, None) == 7
    assert caplog.messages[0] == "no unit has finished for 0.001 minutes"
