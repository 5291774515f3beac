"""Counting on a GPU: whole counts, and forecasts of those that are too long to run."""

import json
import signal
import subprocess
import sys
import time
from pathlib import Path
from shlex import quote

import numpy as np

from benchmarks.measure import PYTHON, REGINE, is_there, print_table, require, run, side_by_side
from benchmarks.releases import installed_release, python_of
from regine.counting import published

COUNT = [sys.executable, "-m", "regine", "count", "--device", "gpu"]
EMULATOR = Path(__file__).parents[1] / "tests" / "emulator"

_FEEDING = """
import sys, time, cupy, regine
from regine.counting.jobs import job_of
from regine.counting.methods.colours.gpu import cards, trial
from regine.counting.plan import Stop
cards.cards_for(0)
cupy.SETTINGS["runs_kernels"], trial.is_right_at_size = False, lambda *_: True
job = job_of("colours-1", regine.Board(int(sys.argv[1])), "gpu")
job.work(0, Stop())
units = range(1, job.units, 7)
cupy.uploads.clear()
start = time.process_time()
for unit in units:
    job.work(unit, Stop())
print(1000 * (time.process_time() - start) / len(units), cupy.uploads.total() / len(units))
"""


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


def feeding(n: int = 24) -> None:
    """The host's part in a unit beside a release's, on an emulated card that computes nothing."""
    if not (release := installed_release()):
        return
    card = json.dumps({"processors": 132, "free_bytes": 2**33})
    emulated = f"PYTHONPATH={quote(str(EMULATOR))} EMULATED_GPU={quote(card)}"
    pythons = python_of(release), PYTHON
    outputs = [run(f"{emulated} {x} -c {quote(_FEEDING)} {n}").output for x in 5 * pythons]
    old, new = (np.median(np.loadtxt(outputs[side::2]), axis=0) for side in range(2))
    names = "the host's ms (target: 0.67x)", "uploads (target: 0.33x)"
    rows = [
        (x, f"{a:.2f}", f"{b:.2f}", f"{b / a:.2f}x")
        for x, a, b in zip(names, old, new, strict=True)
    ]
    print_table((f"a unit of n = {n}", "the release", "this checkout", "ratio"), rows)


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
