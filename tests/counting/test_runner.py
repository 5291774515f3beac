import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

from regine.counting.runs.runner import UNITS_PER_WORKER, Runner


def test_every_unit_is_recorded_in_the_calling_thread():
    results, threads = {}, set()

    def record(subtotals):
        results.update(subtotals)
        threads.add(threading.current_thread())

    with Runner.on(None, 3) as runner:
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
        Runner(pool, lambda: 1).run(work, units, record)
    assert results == {0: 0, 1: 1}
    assert next(units) == UNITS_PER_WORKER  # No more were taken from the endless supply.


def test_a_failing_unit_fails_the_run():
    with Runner.on(None, 2) as runner, pytest.raises(ZeroDivisionError):
        runner.run(lambda unit, stop: 1 // (unit - 7), range(20), lambda subtotals: None)
