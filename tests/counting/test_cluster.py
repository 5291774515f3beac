"""Counts on a real Dask scheduler and worker processes, all on 127.0.0.1."""

import socket
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest

import known
import regine
from regine import Board
from regine.counting.methods.choice import subtotal
from regine.counting.plan import Stop
from support import assert_refused, run, started

distributed = pytest.importorskip("distributed")

EIGHTEEN = 666_090_624
LOOPBACK = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard"]


def unused_address():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return f"tcp://127.0.0.1:{probe.getsockname()[1]}"


class Cluster:
    def __init__(self, stack, folder):
        self.stack, self.folder, self.address = stack, folder, unused_address()
        self.scheduler = self.dask("scheduler", "--port", self.address.rpartition(":")[2])
        self.client = stack.enter_context(distributed.Client(self.address, timeout=60))

    def start(self, *arguments, **options):
        return self.stack.enter_context(started(*arguments, cwd=self.folder, **options))

    def dask(self, *arguments):
        return self.start("dask", *arguments, *LOOPBACK, stderr=subprocess.DEVNULL)

    def add_worker(self):
        return self.dask("worker", self.address, "--nthreads", 1, "--no-nanny")

    def count(self, *arguments):
        return self.start("regine", "count", *arguments, "--scheduler", self.address)

    def wait_until_busy(self):
        while not any(self.client.call_stack().values()):
            time.sleep(0.02)


@pytest.fixture
def cluster(tmp_path):
    with ExitStack() as stack:
        yield Cluster(stack, tmp_path)


def test_it_waits_for_workers_and_survives_the_death_of_one(cluster):
    count = cluster.count(18, "--checkpoint", "count.db")
    assert "waiting for workers" in count.stderr.readline()
    first = cluster.add_worker()
    cluster.wait_until_busy()
    first.kill()  # In the middle of a unit, which another worker must then run again.
    cluster.add_worker()
    cluster.add_worker()
    assert count.communicate(timeout=200)[0] == f"{EIGHTEEN}\n"
    assert regine.count(18, checkpoint=cluster.folder / "count.db") == EIGHTEEN


def test_two_workers_give_the_exact_count_even_if_every_unit_runs_twice(cluster):
    cluster.add_worker()
    cluster.add_worker()
    cluster.client.wait_for_workers(2)
    executor = cluster.client.get_executor(pure=False)
    assert regine.count(16, unique=True, executor=executor) == known.CLASSES[16]

    class Twice:
        def submit(self, *call):
            executor.submit(*call).result()
            return executor.submit(*call)

    assert regine.count(15, executor=Twice()) == known.SOLUTIONS[15]
    with pytest.raises(regine.InputError, match="does not know the plan"):
        executor.submit(subtotal, "join-99", Board(16), 0, Stop()).result()


def test_a_scheduler_that_dies_is_an_error(cluster):
    count = cluster.count(18)
    assert "waiting for workers" in count.stderr.readline()
    cluster.client.close()
    cluster.scheduler.kill()
    output, notes = count.communicate(timeout=200)
    assert (count.returncode, output, notes.count("\n")) == (2, "", 1), notes
    assert "lost the Dask scheduler" in notes


def test_a_cluster_without_regine_is_an_error(tmp_path, monkeypatch):
    (tmp_path / "regine.py").write_text("raise ImportError('no regine here')")
    with ExitStack() as stack:
        with monkeypatch.context() as patch:
            patch.setenv("PYTHONPATH", str(tmp_path))
            cluster = Cluster(stack, tmp_path)
        count = cluster.count(18)
        output, notes = count.communicate(timeout=30)
    assert (count.returncode, output) == (2, ""), notes
    assert "install the same regine" in notes
    assert "Traceback" not in notes


def test_an_unreachable_scheduler_is_an_error():
    assert_refused(run("regine", "count", 18, "--scheduler", unused_address()), "cannot reach")


def test_without_dask_the_flag_says_what_to_install(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert_refused(cli("count", 18, "--scheduler", "tcp://127.0.0.1:1"), "[cluster]")
