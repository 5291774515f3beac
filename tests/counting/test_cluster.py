"""Counts on a real Dask scheduler and worker processes, all on 127.0.0.1."""

import random
import socket
import subprocess
import time
from collections import Counter
from contextlib import ExitStack, closing
from importlib.metadata import distribution

import pytest

import known
import regine
from checkpoints import stored_units
from emulation import emulated, needs_emulator
from regine import Board
from regine.counting.jobs import subtotal
from regine.counting.plan import Stop
from regine.counting.runs.adding_up import RunningTotal, add_up
from regine.counting.runs.checkpoint import Checkpoint, Heading
from regine.counting.runs.job import Job
from regine.counting.runs.runner import on_executor
from relay import relay_to
from support import assert_refused, run, run_patched, started

pytestmark = pytest.mark.slow

distributed = pytest.importorskip("distributed")
psutil = pytest.importorskip("psutil")

EIGHTEEN = known.SOLUTIONS[18]
IMPATIENT = (
    "import regine.counting.runs.connection as c; c.CONNECT_SECONDS = c.RECONNECT_SECONDS = 2"
)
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
        return self.start("python", "-m", "dask", *arguments, *LOOPBACK, stderr=subprocess.DEVNULL)

    def add_worker(self):
        return self.dask("worker", self.address, "--nthreads", 1, "--no-nanny")

    def count(self, *arguments):
        program = f"{IMPATIENT}\nimport regine.cli; regine.cli.main()"
        return self.start(
            "python", "-Pc", program, "count", *arguments, "--scheduler", self.address
        )

    def wait_until_busy(self):
        while not any(self.client.call_stack().values()):
            time.sleep(0.02)


@pytest.fixture
def cluster(tmp_path):
    with ExitStack() as stack:
        yield Cluster(stack, tmp_path)


def test_it_waits_for_workers_and_survives_the_death_of_one(cluster):
    count = cluster.count(18, "--method", "join", "--checkpoint", "count.db")
    assert "waiting for workers" in count.stderr.readline()
    first = cluster.add_worker()
    cluster.wait_until_busy()
    first.kill()  # In the middle of a unit, which another worker must then run again.
    cluster.add_worker()
    cluster.add_worker()
    assert count.communicate(timeout=200)[0] == f"{EIGHTEEN}\n"
    assert regine.count(18, checkpoint=cluster.folder / "count.db") == EIGHTEEN


@pytest.fixture(scope="module")
def two_workers(tmp_path_factory):
    with ExitStack() as stack:
        cluster = Cluster(stack, tmp_path_factory.mktemp("cluster"))
        cluster.add_worker()
        cluster.add_worker()
        cluster.client.wait_for_workers(2)
        yield cluster


def test_two_workers_give_the_exact_count_even_if_every_unit_runs_twice(two_workers):
    executor = two_workers.client.get_executor(pure=False)
    assert regine.count(16, unique=True, executor=executor) == known.CLASSES[16]

    class Twice:
        def submit(self, *call):
            executor.submit(*call).result()
            return executor.submit(*call)

    assert regine.count(15, executor=Twice(), method="join") == known.SOLUTIONS[15]
    with pytest.raises(regine.InputError, match="does not know the plan"):
        executor.submit(subtotal, "join-99", Board(16), "cpu", 0, Stop()).result()


class Cuts:
    """Cuts the first few messages of each kind that matters, and others at seeded moments."""

    KINDS = (b"gather", b"ncores", b"update-graph", b"key-in-memory", b"register-client")

    def __init__(self, seed):
        self.generator, self.made, self.is_armed = random.Random(seed), Counter(), True

    def __call__(self, data):
        kinds = [kind for kind in self.KINDS if kind in data and self.made[kind] < 2]
        if not kinds and self.made["any"] < 8 and self.generator.random() < 0.1:
            kinds = ["any"]
        if self.is_armed:
            self.made.update(kinds)
        return self.is_armed and bool(kinds)


def test_the_command_survives_cut_connections(two_workers):
    with relay_to(two_workers.address, cuts := Cuts(1)) as address:
        result = run("regine", "count", 16, "--unique", "--scheduler", address)
    assert (result.stdout, result.stderr) == (f"{known.CLASSES[16]}\n", "")
    assert set(cuts.made) == {*Cuts.KINDS, "any"}


def test_an_executor_survives_cut_connections(two_workers):
    cuts = Cuts(2)
    cuts.is_armed = False
    with relay_to(two_workers.address, cuts) as address, distributed.Client(address) as client:
        cuts.is_armed = True
        assert regine.count(16, executor=client.get_executor()) == known.SOLUTIONS[16]
        cuts.is_armed = False
    assert set(cuts.made) == {*Cuts.KINDS, "any"}


def squares_on(cluster, broken, **options):
    """Square some numbers on a cluster where the `broken` workers always raise."""

    def work(unit, stop):
        if distributed.get_worker().address in broken:
            raise MemoryError("too large")
        return unit * unit

    results = {}
    with on_executor(cluster.client.get_executor(**options), None) as runner:
        runner.run(work, range(60), results.update)
    return results


def test_a_unit_that_raises_is_tried_on_another_worker(two_workers, caplog):
    broken, _ = two_workers.client.nthreads()
    assert squares_on(two_workers, {broken}) == {unit: unit * unit for unit in range(60)}
    assert [broken in line for line in caplog.messages if "tried again" in line] == [True]


def test_a_unit_that_raises_wherever_it_may_run_is_an_error(two_workers):
    workers = list(two_workers.client.nthreads())
    with pytest.raises(regine.ClusterError, match="MemoryError: too large"):
        squares_on(two_workers, workers)
    with pytest.raises(regine.ClusterError, match=workers[0]):
        squares_on(two_workers, workers[:1], workers=workers[:1])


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
    result = run_patched(IMPATIENT, "count", 18, "--scheduler", unused_address())
    assert_refused(result, "cannot reach")


@pytest.mark.parametrize(("scheme", "cause"), [("tls", "needs certificates"), ("tpc", "scheme")])
def test_an_unusable_address_is_one_line(scheme, cause):
    address = unused_address().replace("tcp", scheme)
    assert_refused(run("regine", "count", 18, "--scheduler", address), cause)


def test_without_dask_the_flag_says_what_to_install():
    hide = "import sys; sys.modules['distributed'] = None"
    assert_refused(run_patched(hide, "count", 18, "--scheduler", unused_address()), "[cluster]")


@needs_emulator
def test_workers_count_on_their_own_gpus(cluster, monkeypatch):
    for cards in (0, 1):  # The first worker has none, so its units go to the second.
        with monkeypatch.context() as patch:
            for name, value in emulated(cards=cards).items():
                patch.setenv(name, value)
            cluster.add_worker()
    cluster.client.wait_for_workers(2)
    output, notes = cluster.count(12, "--device", "gpu").communicate(timeout=200)
    assert output == "14200\n"
    assert "there is no GPU" in notes


@pytest.mark.parametrize("fault", ["frozen", "paused"])
def test_a_stuck_worker_stops_neither_the_count_nor_its_saving(cluster, fault):
    def pause(dask_worker):
        dask_worker.memory_manager.memory_pause_fraction = 1e-9

    stuck, path = cluster.add_worker(), cluster.folder / "count.db"
    cluster.client.wait_for_workers(1)
    [address] = cluster.client.nthreads()
    cluster.add_worker()
    cluster.client.wait_for_workers(2)
    count = cluster.count(18, "--method", "colours", "--checkpoint", path)
    while not (stored_units(path) and cluster.client.processing()[address]):
        time.sleep(0.01)
    if fault == "frozen":
        psutil.Process(stuck.pid).suspend()
    else:
        cluster.client.run(pause, workers=[address])
    before, deadline = stored_units(path), time.monotonic() + 30
    while count.poll() is None and len(stored_units(path) - before) < 10:
        assert time.monotonic() < deadline
        time.sleep(0.01)
    assert count.communicate(timeout=200) == (f"{EIGHTEEN}\n", "")


def test_a_frozen_scheduler_is_an_error_that_keeps_the_finished_units(cluster):
    cluster.add_worker()
    path = cluster.folder / "count.db"
    count = cluster.count(20, "--checkpoint", path)
    while not stored_units(path):
        time.sleep(0.01)
    cluster.client.close()
    psutil.Process(cluster.scheduler.pid).suspend()
    output, notes = count.communicate(timeout=90)
    assert (count.returncode, output) == (2, "")
    assert "answered nothing" in notes.splitlines()[-1]
    assert stored_units(path)


def test_mixed_versions_of_dask_are_named(cluster, monkeypatch):
    (older := cluster.folder / "older" / "distributed-2025.1.0.dist-info").mkdir(parents=True)
    (older / "METADATA").write_text("Name: distributed\nVersion: 2025.1.0\n")
    (older / "entry_points.txt").write_text(
        distribution("distributed").read_text("entry_points.txt")
    )
    with monkeypatch.context() as patch:
        patch.setenv("PYTHONPATH", str(older.parent))
        cluster.add_worker()
    cluster.client.wait_for_workers(1)
    result = run("regine", "count", 18, "--scheduler", cluster.address)
    assert_refused(result, f"has Dask 2025.1.0, but the driver has {distributed.__version__}")


def test_a_late_answer_that_differs_is_an_error_and_leaves_the_total(cluster, monkeypatch):
    monkeypatch.setattr("regine.counting.runs.cluster.LATE_SECONDS", 0.3)
    begun, overtaken = cluster.folder / "begun", cluster.folder / "overtaken"
    for _ in range(3):
        cluster.add_worker()
    cluster.client.wait_for_workers(3)

    def work(unit, stop):
        """The first try of unit 0 waits for the second, and is wrong. Unit 1 outlasts both."""
        if unit == 1:
            time.sleep(5)
        if begun.exists():
            return 8
        begun.touch()
        while not overtaken.exists():
            time.sleep(0.01)
        return 9

    job = Job("late", 2, work)
    with (
        closing(Checkpoint(cluster.folder / "count.db", Heading("any", "late"))) as checkpoint,
        on_executor(cluster.client.get_executor(), None) as runner,
    ):
        monkeypatch.setattr(RunningTotal, "missing", lambda self: iter([0, 1]))
        with pytest.raises(regine.ClusterError, match="gave 8 and 9 for unit 0"):
            add_up(job, runner, checkpoint, lambda done, units: done and overtaken.touch())
        assert (checkpoint.count_units(job), checkpoint.unsettled()) == (0, [("late", 0, 8, 9)])


def test_a_late_unit_may_take_far_longer_than_the_wait(cluster, monkeypatch):
    monkeypatch.setattr("regine.counting.runs.cluster.LATE_SECONDS", 0.1)
    for _ in range(3):
        cluster.add_worker()
    cluster.client.wait_for_workers(3)
    begun, results = cluster.folder / "begun", {}

    def work(unit, stop):
        is_first = not begun.exists()
        begun.touch()
        time.sleep(600 if is_first else 2)
        return 7

    with on_executor(cluster.client.get_executor(), None) as runner:
        runner.run(work, [0], results.update)
    assert results == {0: 7}
