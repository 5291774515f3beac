"""The library in a thread that outlives the main one, and across a fork."""

import pytest

import known
from support import run, windows_lacks

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("first", ["", "regine.count(14)"])
@pytest.mark.parametrize("call", ["regine.count(14)", "sum(map(len, regine.batches(14)))"])
def test_a_thread_may_outlive_the_main_one(first, call):
    work = f"lambda: threading.main_thread().join() or print({call})"
    program = f"import threading, regine\n{first}\nthreading.Thread(target={work}).start()"
    result = run("python", "-c", program)
    assert (result.stdout, result.stderr) == (f"{known.SOLUTIONS[14]}\n", "")


@windows_lacks("fork")
def test_a_listing_that_was_begun_before_a_fork_says_why_it_cannot_go_on():
    program = """
import os, regine
found = regine.batches(14)
total = len(next(found))
if os.fork() == 0:
    try:
        list(found)
    except RuntimeError as error:
        print(error, flush=True)
    os._exit(0)
os.wait()
print(total + sum(map(len, found)))
"""
    refusal, total = run("python", "-c", program).stdout.splitlines()
    assert "after a fork" in refusal
    assert int(total) == known.SOLUTIONS[14]
