"""Counting on a GPU: whole counts, and forecasts of those that are too long to run."""

import json
import signal
import subprocess
import sys
import time

from benchmarks.measure import REGINE, is_there, print_table, require, run, side_by_side
from regine.counting import published

COUNT = [sys.executable, "-m", "regine", "count", "--device", "gpu"]


def gpu(counted: tuple[int, ...] = (20, 22, 24), sampled: range = range(26, 31)) -> None:
    probe = subprocess.run([*COUNT, "20", "--forecast"], capture_output=True, text=True)
    if not is_there(probe.returncode == 0, probe.stderr.strip()):
        return
    print(probe.stdout.partition(" on ")[2].splitlines()[0], flush=True)
    results = side_by_side([f"{REGINE} count {n} --device gpu" for n in counted])
    for n, result in zip(counted, results, strict=True):
        require(int(result.output) == published.SOLUTIONS[n], f"the count at {n}")
    print_table(
        ("n", "whole process (target at 24: 28 s)"), list(zip(counted, results, strict=True))
    )
    print_table(("n", "GPU-hours (target at 28: 12)"), [(n, _forecast(n)) for n in sampled])
    print_table(("n", "Ctrl-C (target: 2 s)"), [(sampled[-1], _stopping(sampled[-1]))])


def _forecast(n: int) -> str:
    fields = json.loads(run(f"{REGINE} count {n} --device gpu --forecast --json").output)
    seconds = fields["gpu_seconds"]
    return f"{seconds / 3600:,.3g} ±{fields['error_seconds'] / seconds:.0%}"


def _stopping(n: int) -> str:
    with subprocess.Popen([*COUNT, str(n)], stderr=subprocess.DEVNULL) as process:
        time.sleep(5)
        process.send_signal(signal.SIGINT)
        sent = time.monotonic()
        require(process.wait() == 130, "the exit status after Ctrl-C")
    return f"{time.monotonic() - sent:.2f} s"
