import json
import random
import re
import time
from itertools import count
from statistics import stdev

import pytest

import regine
from checkpoints import sql
from regine.cli.durations import duration
from regine.counting.runs import forecast
from regine.counting.runs.adding_up import RunningTotal
from regine.counting.runs.job import Job
from support import ON_WINDOWS


@pytest.fixture(autouse=True)
def hurry(monkeypatch):
    monkeypatch.setattr(forecast, "WARM_UP_SECONDS", 0.05)
    monkeypatch.setattr(forecast, "SHORTEST_SECONDS", 0)
    monkeypatch.setattr(forecast, "LONGEST_SECONDS", 0.3)


def test_it_scales_a_sample_up_and_leaves_compiling_out(monkeypatch):
    """The clock is the test's own: one unit in four takes 8 s, and the first call 1,000 s more."""
    clock, calls = [0], count()

    def work(unit, stop):
        clock[0] += (8 if unit % 4 == 0 else 0) + (1000 if next(calls) == 0 else 0)
        time.sleep(0)

    monkeypatch.setattr(forecast, "LONGEST_SECONDS", 60)
    monkeypatch.setattr(forecast, "process_time", lambda: clock[0])
    monkeypatch.setattr(forecast, "thread_time_ns", lambda: clock[0] * 10**9)
    job = Job("uneven", 1_000_000, work)
    result = forecast.forecast(job, RunningTotal(job, None), threads=1)
    assert result.sampled < 5000
    assert result.seconds == pytest.approx(2_000_000, rel=0.01)
    assert result.error_seconds == pytest.approx(0.03 * 2_000_000, rel=0.05)


def test_the_error_is_the_standard_error_of_a_sample_without_replacement():
    generator, sample = random.Random(3), forecast._Sample(population=100)
    times = [generator.expovariate(1) for _ in range(36)]
    for seconds in times:
        sample.add(seconds)
    assert sample.relative_error() == pytest.approx(stdev(times) / 6 * 0.8 / (sum(times) / 36))


def test_the_text_has_no_line_that_could_pass_for_a_count(cli):
    result = cli("count", 19, "--forecast", "--threads", 1000)
    assert result.returncode == 0
    assert not re.search(r"(?m)^\s*[0-9]", result.stdout)
    for words in (
        r"\+/- [0-9.]+ core-(seconds|minutes)",
        "on 1000 threads, if each has a core",
        r"\d MB",
    ):
        assert re.search(words, result.stdout)


@pytest.mark.slow
def test_json_for_a_range(cli):
    lines = [
        json.loads(x) for x in cli("count", "0..13", "--forecast", "--json").stdout.splitlines()
    ]
    assert [line["n"] for line in lines] == list(range(14))
    assert {tuple(line) for line in lines} == {("n", "units", "core_seconds", "error_seconds")}
    assert lines[-1]["core_seconds"] > 0


def test_it_covers_what_is_left_of_a_shard_or_checkpoint_and_writes_nothing(cli, tmp_path):
    def units(*flags):
        result = cli("count", 15, "--method", "join", "--forecast", "--json", *flags)
        return json.loads(result.stdout)["units"]

    path = tmp_path / "count.db"
    assert units("--checkpoint", path) == units("--shard", "1/2") + units("--shard", "2/2")
    assert not path.exists()
    regine.count(15, checkpoint=path, method="join")
    assert units("--checkpoint", path) == 0
    sql(path, "DELETE FROM subtotals WHERE unit < 3")
    before = path.read_bytes()
    assert units("--checkpoint", path) == 3
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("seconds", "words"),
    [(0.0135, "13.5 milliseconds"), (95, "95 seconds"), (7000, "117 minutes"), (2e6, "23.1 days")],
)
def test_a_time_is_in_a_unit_that_suits_it(seconds, words):
    assert duration(seconds) == words


def test_a_small_cost_has_no_empty_margin(cli):
    least = 0 if ON_WINDOWS else 1  # Its clock of CPU time ticks only every 16 milliseconds.
    assert re.search(
        rf"cost +[{least}-9][0-9.,]* core-milliseconds", cli("count", 8, "--forecast").stdout
    )
