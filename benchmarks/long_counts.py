"""What a checkpoint and a cluster cost."""

import tempfile
from contextlib import closing
from pathlib import Path
from shlex import quote

from benchmarks.measure import PYTHON, REGINE, print_table, require, run, side_by_side
from regine import Board
from regine.counting.runs.checkpoint import Checkpoint

# Resumes a checkpoint as far as handing out the first unit.
_RESUME = """
import regine, sys
class FirstUnit:
    def submit(self, *call): sys.exit()
regine.count(28, executor=FirstUnit(), checkpoint=(sys.argv[1:] or [None])[0])
"""


def checkpoint() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "count.db")
        count, file = f"{REGINE} count 19", quote(str(path))
        run(f"{REGINE} count 12")
        plain, saved = side_by_side([count, f"{count} --checkpoint {file} && rm {file}"], repeats=9)
        cost = f"{saved.seconds / plain.seconds - 1:+.1%}"
        print_table(("count 19", "--checkpoint", "cost", "target"), [(plain, saved, cost, "3%")])

        with closing(Checkpoint(path, Board(28), "join-1")) as made_up:
            made_up.store("join-1", dict.fromkeys(range(0, 10**7, 10), 10**11))
        resume = f"{PYTHON} -c {quote(_RESUME)}"
        fresh, resumed = side_by_side([resume, f"{resume} {file}"])
        print_table(("driver, n = 28", "new", "a million stored units"), [("", fresh, resumed)])


def cluster() -> None:
    """Two one-thread Dask workers that are already running, against two threads."""
    from distributed import LocalCluster

    with LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as workers:
        on_cluster = f"--scheduler {workers.scheduler_address}"
        run(f"{REGINE} count 16 {on_cluster}")
        local, remote = side_by_side(
            [f"{REGINE} count 19 {how}" for how in ("--threads 2", on_cluster)], repeats=9
        )
    require(local.output == remote.output, "the cluster's count")
    ratio = f"{remote.seconds / local.seconds:.2f}x"
    print_table(
        ("count 19, two threads", "two workers", "ratio", "target"),
        [(local, remote, ratio, "1.2x")],
    )
