import random
import re
import shutil
import signal
import subprocess
import sys
import time
from contextlib import closing

import pytest

import known
import regine
from checkpoints import DAMAGES, RELEASED, miscount, sql, start, stored_units
from regine import Board
from regine.counting import jobs
from regine.counting.plan import Stop
from regine.counting.runs.checkpoint import Checkpoint
from regine.counting.runs.database import Database
from support import assert_refused, needs_signals, run


@pytest.fixture
def computed(monkeypatch):
    """The units that this process computes."""
    units, subtotal = [], jobs.subtotal

    def spy(name, board, device, unit, stop):
        units.append(unit)
        return subtotal(name, board, device, unit, stop)

    monkeypatch.setattr(jobs, "subtotal", spy)
    return units


@pytest.fixture
def finished(tmp_path):
    path = tmp_path / "count.db"
    assert regine.count(15, checkpoint=path, method="join") == known.SOLUTIONS[15]
    return path


def test_a_finished_checkpoint_computes_nothing(tmp_path, computed):
    assert regine.count(14, unique=True, checkpoint=tmp_path / "c") == known.CLASSES[14]
    computed.clear()
    assert regine.count(14, unique=True, checkpoint=tmp_path / "c") == known.CLASSES[14]
    assert regine.count(14, checkpoint=str(tmp_path / "c")) == known.SOLUTIONS[14]
    assert computed == []


def test_missing_units_are_recomputed_and_progress_allows_for_the_rest(finished, computed):
    units = len(stored_units(finished))
    sql(finished, "DELETE FROM subtotals WHERE unit IN (3, 5)")
    calls = []
    count = regine.count(15, checkpoint=finished, progress=lambda *call: calls.append(call))
    assert (count, sorted(computed), calls[0]) == (known.SOLUTIONS[15], [3, 5], (units - 2, units))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "arguments", "count"),
    [
        ("format-1-even.db", [16, "--unique"], known.CLASSES[16]),
        ("format-1-odd.db", [17], known.SOLUTIONS[17]),
        ("format-1-light.db", [15, "--queens", "a1", "--blocked", "h8"], 69516),
        ("colours-1-even.db", [16], known.SOLUTIONS[16]),
        ("colours-1-odd.db", [17], known.SOLUTIONS[17]),
        ("colours-1-light.db", [15, "--queens", "a1", "--blocked", "h8"], 69516),
        ("format-1-heavy.db", [20, "--queens", "a1 c2 e3 b4 d5 m6 o7 l8"], 2),
    ],
)
def test_half_finished_checkpoints_of_every_release_resume(cli, tmp_path, name, arguments, count):
    path = shutil.copy(RELEASED / name, tmp_path)
    before = sql(path, "SELECT * FROM subtotals")
    result = cli("count", *arguments, "--checkpoint", path, "--audit", 1000)
    assert result.stdout == f"{count}\n"
    assert f"passed: {len(before)} recomputed of {len(before)}:" in result.stderr
    assert set(before) < set(sql(path, "SELECT * FROM subtotals"))


@pytest.mark.slow
def test_killed_again_and_again_it_loses_and_repeats_nothing(tmp_path, computed):
    path, generator, stored = tmp_path / "count.db", random.Random(9), set()
    for _ in range(6):
        with start(path, 18, "--method", "join") as process:
            time.sleep(generator.uniform(0, 0.04))
            process.kill()
        assert stored <= stored_units(path)
        stored = stored_units(path)
    assert stored
    assert regine.count(18, checkpoint=path) == known.SOLUTIONS[18]
    assert sorted(computed) == sorted(stored_units(path) - stored)


@pytest.mark.slow
@pytest.mark.parametrize("interruption", [signal.SIGINT, signal.SIGTERM])
@needs_signals
def test_a_signal_saves_and_says_how_to_resume(cli, tmp_path, interruption):
    path = tmp_path / "count.db"
    with start(path, 19, "--method", "join") as process:
        assert_refused(cli("count", 19, "--checkpoint", path), "in use by another count")
        process.send_signal(interruption)
        output, notes = process.communicate()
    assert (process.returncode, output) == (130, "")
    assert "run the same command to resume" in notes
    job = jobs.job_of("join-1", Board(19))
    with closing(Checkpoint(path)) as checkpoint:
        stored = list(checkpoint.subtotals(job))
    assert f"interrupted after {len(stored)} of {job.units} units" in notes
    # The units in flight were cut short, and must not be among these.
    assert stored
    assert all(job.work(unit, Stop()) == value for unit, value in stored)


@pytest.mark.slow
@pytest.mark.parametrize(("damage", "cause"), DAMAGES)
def test_an_unusable_file_is_refused_and_left_as_it_is(cli, finished, damage, cause):
    damage(finished)
    before = finished.read_bytes()
    assert_refused(cli("count", 15, "--checkpoint", finished), cause)
    assert finished.read_bytes() == before


def test_no_flipped_bit_gives_a_wrong_total(finished):
    original, generator, refused = finished.read_bytes(), random.Random(4), 0
    used = [place for place, byte in enumerate(original) if byte]
    for place in generator.sample(used, 150):
        damaged = bytearray(original)
        damaged[place] ^= 1 << generator.randrange(8)
        finished.write_bytes(damaged)
        try:
            assert regine.count(15, checkpoint=finished) == known.SOLUTIONS[15]
        except regine.CheckpointError:
            refused += 1
    assert refused


def test_an_unwritable_path_is_refused(cli, tmp_path):
    for path in (tmp_path, tmp_path / "missing" / "count.db"):
        assert_refused(cli("count", 15, "--checkpoint", path), "cannot be opened")


@pytest.mark.slow
def test_a_full_disk_is_an_error_that_keeps_what_was_stored(cli, finished):
    sql(finished, "DELETE FROM subtotals WHERE unit > 9")
    result = run("regine", "count", 15, "--checkpoint", finished, largest_file=9000)
    assert_refused(result, "disk may be full")
    assert stored_units(finished) == set(range(10))
    assert cli("count", 15, "--checkpoint", finished).stdout == f"{known.SOLUTIONS[15]}\n"


def test_an_audit_names_the_unit_that_a_faulty_worker_got_wrong(cli, finished):
    miscount(finished, 6)
    result = cli("count", 15, "--checkpoint", finished, "--audit", 1000)
    assert (result.returncode, result.stdout) == (1, "")
    assert "unit 6 of join-1" in result.stderr


def test_a_new_checkpoint_is_audited_after_the_count(cli, tmp_path):
    result = cli("count", 15, "--checkpoint", tmp_path / "count.db", "--audit", 3)
    assert result.stdout == f"{known.SOLUTIONS[15]}\n"
    assert "starting a new checkpoint" in result.stderr
    assert "passed: 3 recomputed" in result.stderr
    again = cli("count", 15, "--checkpoint", tmp_path / "count.db", "--audit", 3)
    assert "starting" not in again.stderr


def test_a_checkpoint_keeps_its_puzzle_and_its_method(cli, finished):
    sql(finished, "DELETE FROM subtotals WHERE unit > 9")
    before, resume = finished.read_bytes(), ["--checkpoint", finished]
    assert_refused(cli("count", 16, *resume), "another puzzle")
    assert_refused(cli("count", 15, "--queens", "a1", *resume), "another puzzle")
    for flags in ([], ["--audit", 1], ["--forecast"], ["--shard", "1/2"]):
        assert_refused(cli("count", 15, "--method", "search", *resume, *flags), "method join")
    with pytest.raises(regine.CheckpointError, match="method join, not search"):
        regine.count(15, checkpoint=finished, method="search")
    assert finished.read_bytes() == before
    assert regine.count(15, checkpoint=finished) == known.SOLUTIONS[15]
    assert sql(finished, "SELECT DISTINCT plan FROM subtotals") == [("join-1",)]


@pytest.mark.parametrize("method", ["join", "search", "colours"])
def test_a_small_boards_checkpoint_names_no_method_that_it_lacks(cli, tmp_path, method):
    count = ["count", 10, "--checkpoint", tmp_path / "a.db"]
    cli(*count)
    assert_refused(cli(*count, "--method", method), f"the plan for small boards, not {method}")


def test_no_statement_numbers_its_parameters(cli, finished, monkeypatch):
    """Python 3.12.3 takes ?1 for a named parameter, and warns."""
    statements, rows = [], Database.rows
    monkeypatch.setattr(Database, "rows", lambda *call: statements.append(call[1]) or rows(*call))
    cli("count", 15, "--checkpoint", finished, "--audit", 1)
    cli("merge", finished, "-o", finished.with_name("merged.db"))
    assert any("seal IS" in statement for statement in statements)
    assert not any(re.search(r"\?[0-9]", statement) for statement in statements)


def test_commits_reach_the_disk_on_macos_too(finished):
    with closing(Checkpoint(finished)) as checkpoint:
        assert checkpoint._pragma("fullfsync") == 1


# Stands in for such a file system, in one process. These programs need `fcntl` for nothing else.
NO_LOCKS = """
#include <errno.h>
enum { F_GETLK = 5, F_SETLK = 6 };
int fcntl(int file, int ask) { return ask == F_GETLK || ask == F_SETLK ? errno = CAUSE, -1 : 0; }
int fcntl64(int file, int ask) { return fcntl(file, ask); }
int lockf(void) { return errno = CAUSE, -1; }
int lockf64(void) { return lockf(); }
"""


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux" or not shutil.which("cc"), reason="needs Linux and cc")
@pytest.mark.parametrize("cause", ["ENOLCK", "ENOSYS", "EOPNOTSUPP"])
def test_a_file_system_without_locks_is_named(tmp_path, cause):
    library = tmp_path / "no-locks.so"
    compiler = ["cc", "-shared", "-fPIC", f"-DCAUSE={cause}", "-o", library, "-x", "c", "-"]
    subprocess.run(compiler, input=NO_LOCKS, text=True, check=True)
    arguments = ["count", 8, "--checkpoint", tmp_path / "count.db"]
    assert_refused(run("regine", *arguments, env={"LD_PRELOAD": str(library)}), "without locks")
