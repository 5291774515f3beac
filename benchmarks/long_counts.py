"""Checkpoints, forecasts, shards and clusters: what they cost, and how well they work."""

import json
import resource
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from pathlib import Path
from shlex import quote

import regine
from benchmarks.counting import compile_kernels
from benchmarks.measure import PYTHON, REGINE, print_table, require, run, side_by_side
from regine import Board
from regine.counting import published
from regine.counting.checkpoints import opened
from regine.counting.request import Request
from regine.counting.runs.history import Logbook
from regine.counting.runs.shards import Shard
from regine.support.arguments import as_thread_count

# Resumes a checkpoint as far as handing out the first unit.
_RESUME = """
import regine, sys
class FirstUnit:
    def submit(self, *call): sys.exit()
regine.count(28, executor=FirstUnit(), checkpoint=(sys.argv[1:] or [None])[0], method="join")
"""


def checkpoint() -> None:
    with tempfile.TemporaryDirectory() as folder:
        count, file = f"{REGINE} count 20", quote(f"{folder}/count.db")
        compile_kernels()
        plain, saved = side_by_side([count, f"{count} --checkpoint {file} && rm {file}"], repeats=5)
    cost = f"{saved.seconds / plain.seconds - 1:+.1%}"
    print_table(("count 20", "--checkpoint", "cost", "target"), [(plain, saved, cost, "3%")])


def million_units() -> None:
    """Checkpoints of n = 28 with made-up subtotals: a whole one, and two that overlap."""
    units = range(0, 10**7, 10)
    with tempfile.TemporaryDirectory() as folder:
        parts = {"all": units, "a": units[:600_000], "b": units[400_000:]}
        for name, part in parts.items():
            with opened(Path(folder, name), Request(Board(28), method="join")) as made_up:
                made_up.store(made_up.plan, dict.fromkeys(part, 10**11))
        here = f"cd {quote(folder)} &&"
        commands = {
            "status": f"{here} {REGINE} status all --json",
            "merge two that overlap": f"{here} {REGINE} merge a b -o new 2>&1 && rm new",
            "resume": f"{here} {PYTHON} -c {quote(_RESUME)} all",
            "start without a file": f"{PYTHON} -c {quote(_RESUME)}",
        }
        status, merge, *_ = results = side_by_side(list(commands.values()))
    require(json.loads(status.output)["done"] == len(units), "the status")
    require("holds 1,000,000 of" in merge.output, "the merge")
    print_table(
        ("a million units", "took (target: 10 s, 100 MB)"),
        list(zip(commands, results, strict=True)),
    )


def hundred_shards() -> None:
    """A million units of n = 27 by the join, made up, in 100 files."""
    with tempfile.TemporaryDirectory() as folder:
        for number in range(1, 101):
            shard = Shard(number, 100)
            with opened(Path(folder, f"{number}.db"), Request(Board(27), method="join")) as made_up:
                units = map(shard.unit, range(10_000))
                made_up.store(
                    made_up.plan, dict.fromkeys(units, 10**11), Logbook("count", shard).run
                )
        [status] = side_by_side([f"cd {quote(folder)} && {REGINE} status *.db --json"])
    fields = json.loads(status.output)
    require((fields["done"], fields["missing_shards"]) == (10**6, {"100": "1-100"}), "the status")
    print_table(("100 shards", "took (target: 10 s, 100 MB)"), [("status", status)])


def forecasts(sizes: tuple[int, ...] = (20, 21)) -> None:
    """The forecast beside the count itself, and how long a forecast of a large size takes."""
    compile_kernels()
    rows = []
    for n in (*sizes, 26):
        forecast = run(f"{REGINE} count {n} --forecast --json")
        fields, beside = json.loads(forecast.output), ("-", "-")
        seconds, error = (
            fields[key] / as_thread_count(None) for key in ("core_seconds", "error_seconds")
        )
        if n in sizes:
            count = run(f"{REGINE} count {n}")
            require(int(count.output) == published.SOLUTIONS[n], f"the count at {n}")
            beside = f"{count.seconds:.1f} s", f"{seconds / count.seconds - 1:+.0%}"
        rows.append((n, f"{forecast.seconds:.0f} s", f"{seconds:,.1f} +/- {error:,.1f} s", *beside))
    print_table(("forecast", "took", "said", "the count took", "off by (target: 25%)"), rows)


def shards(n: int = 21, parts: int = 8) -> None:
    """The CPU time of each shard, start-up included. Merged, they must give the count."""
    compile_kernels()
    with tempfile.TemporaryDirectory() as folder:
        here = f"cd {quote(folder)} && {REGINE}"
        times = [
            _cpu_seconds(f"{here} count {n} --shard {i}/{parts} --checkpoint {i}.db 2>&1")
            for i in range(1, parts + 1)
        ]
        merged = run(f"{here} merge *.db -o all 2>/dev/null && {REGINE} status all --json")
    require(json.loads(merged.output)["count"] == published.SOLUTIONS[n], "the merged shards")
    spread = f"{max(times) / min(times) - 1:.0%}"
    print_table(
        (f"{parts} shards of n = {n}", "cheapest", "costliest", "differ by", "target"),
        [("core-seconds", f"{min(times):.1f}", f"{max(times):.1f}", spread, "20%")],
    )


def _cpu_seconds(command: str) -> float:
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    run(command)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def stopping() -> None:
    """From an interruption until a process pool has shut down, with units of many seconds."""
    run(f"{REGINE} count 16 --method join")
    interrupt_at = time.monotonic() + 5

    def interrupt(done: int, total: int) -> None:
        if time.monotonic() > interrupt_at:
            raise KeyboardInterrupt

    with suppress(KeyboardInterrupt), ProcessPoolExecutor(2) as pool:
        regine.count(24, executor=pool, progress=interrupt, method="join")
    print_table(
        ("count 24 on a process pool", ""),
        [("stopped in", f"{time.monotonic() - interrupt_at:.2f} s")],
    )


def cluster() -> None:
    """Two one-thread Dask workers that are already running, against two threads."""
    from distributed import LocalCluster

    with LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as workers:
        on_cluster = f"--scheduler {workers.scheduler_address}"
        run(f"{REGINE} count 16 --method colours {on_cluster}")
        local, remote = side_by_side(
            [f"{REGINE} count 20 {how}" for how in ("--threads 2", on_cluster)]
        )
    require(local.output == remote.output, "the cluster's count")
    ratio = f"{remote.seconds / local.seconds:.2f}x"
    print_table(
        ("count 20, two threads", "two workers", "ratio", "target"),
        [(local, remote, ratio, "1.2x")],
    )
