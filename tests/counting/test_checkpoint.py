import random
import shutil
import signal
import sqlite3
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import pytest

import known
import regine
from regine import Board
from regine.counting import census
from regine.counting.plan import Stop
from regine.counting.runs.checkpoint import Checkpoint
from support import assert_refused, run, started

FIXTURES = Path(__file__).parent / "checkpoints"
EIGHTEEN = 666_090_624


def sql(path, statement):
    with closing(sqlite3.connect(path)) as file, file:
        return file.execute(statement).fetchall()


def stored_units(path):
    """What a resumed count would find. The file itself is left as it is."""
    copy = path.with_name("copy.db")
    for suffix in ("", "-journal"):
        Path(f"{copy}{suffix}").unlink(missing_ok=True)
        with suppress(FileNotFoundError):
            shutil.copy(f"{path}{suffix}", f"{copy}{suffix}")
    try:
        return {unit for (unit,) in sql(copy, "SELECT unit FROM subtotals")}
    except sqlite3.DatabaseError:  # Not created yet, or copied in the middle of a write.
        return set()


@contextmanager
def start(path, n=18):
    """Start a count, and go on once it has stored a unit more."""
    before = stored_units(path)
    with started("regine", "count", n, "--threads", 1, "--checkpoint", path) as process:
        while process.poll() is None and stored_units(path) <= before:
            time.sleep(0.01)
        yield process


@pytest.fixture
def computed(monkeypatch):
    """The units that this process computes."""
    units, subtotal = [], census.subtotal

    def spy(name, board, unit, stop):
        units.append(unit)
        return subtotal(name, board, unit, stop)

    monkeypatch.setattr(census, "subtotal", spy)
    return units


@pytest.fixture
def finished(tmp_path):
    path = tmp_path / "count.db"
    assert regine.count(15, checkpoint=path) == known.SOLUTIONS[15]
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


@pytest.mark.parametrize(
    ("name", "arguments", "count"),
    [
        ("format-1-even.db", [16, "--unique"], known.CLASSES[16]),
        ("format-1-odd.db", [17], known.SOLUTIONS[17]),
        ("format-1-light.db", [15, "--queens", "a1", "--blocked", "h8"], 69516),
        ("format-1-heavy.db", [20, "--queens", "a1 c2 e3 b4 d5 m6 o7 l8"], 2),
    ],
)
def test_half_finished_checkpoints_of_every_release_resume(cli, tmp_path, name, arguments, count):
    path = shutil.copy(FIXTURES / name, tmp_path)
    before = sql(path, "SELECT * FROM subtotals")
    result = cli("count", *arguments, "--checkpoint", path, "--audit", 1000)
    assert result.stdout == f"{count}\n"
    assert f"passed: {len(before)} recomputed" in result.stderr
    assert set(before) < set(sql(path, "SELECT * FROM subtotals"))


def test_killed_again_and_again_it_loses_and_repeats_nothing(tmp_path, computed):
    path, generator, stored = tmp_path / "count.db", random.Random(9), set()
    for _ in range(6):
        with start(path) as process:
            time.sleep(generator.uniform(0, 0.04))
            process.kill()
        assert stored <= stored_units(path)
        stored = stored_units(path)
    assert stored
    assert regine.count(18, checkpoint=path) == EIGHTEEN
    assert sorted(computed) == sorted(stored_units(path) - stored)


@pytest.mark.parametrize("interruption", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_saves_and_says_how_to_resume(cli, tmp_path, interruption):
    path = tmp_path / "count.db"
    with start(path, 19) as process:
        assert_refused(cli("count", 19, "--checkpoint", path), "in use by another count")
        process.send_signal(interruption)
        output, notes = process.communicate()
    assert (process.returncode, output) == (130, "")
    assert "run the same command to resume" in notes
    with closing(Checkpoint(path, Board(19), "join-1")) as checkpoint:
        stored = list(checkpoint.subtotals("join-1"))
    # The units in flight were cut short, and must not be among these.
    plan = census.load_plan("join-1", Board(19))
    assert stored
    assert all(plan.subtotal(unit, Stop()) == value for unit, value in stored)


def cut(length):
    return lambda path: path.write_bytes(path.read_bytes()[:length])


def altered(statement):
    return lambda path: sql(path, statement)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (altered("UPDATE puzzle SET board = replace(board, '15', '16')"), "another puzzle"),
        (altered("PRAGMA user_version = 2"), "newer regine"),
        (altered("UPDATE puzzle SET plan = 'join-2'"), "newer regine"),
        (altered("PRAGMA application_id = 0"), "not a checkpoint"),
        (altered("UPDATE subtotals SET subtotal = subtotal + 8 WHERE unit = 4"), "unit 4 of"),
        (altered("UPDATE subtotals SET subtotal = 'many' WHERE unit = 4"), "unit 4 of"),
        (altered("UPDATE subtotals SET unit = 1000 WHERE unit = 4"), "unit 1000 of"),
        (altered("DELETE FROM puzzle"), "damaged"),
        (altered("DROP TABLE subtotals"), "damaged"),
        (cut(1), "not a checkpoint"),
        (cut(100), "truncated"),
        (cut(8192), "truncated"),
        (cut(-1), "truncated"),
        (lambda path: path.write_text("my thesis\n" * 500), "not a checkpoint"),
    ],
)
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


def test_a_full_disk_is_an_error_that_keeps_what_was_stored(cli, finished):
    sql(finished, "DELETE FROM subtotals WHERE unit > 9")
    result = run("regine", "count", 15, "--checkpoint", finished, largest_file=9000)
    assert_refused(result, "disk may be full")
    assert stored_units(finished) == set(range(10))
    assert cli("count", 15, "--checkpoint", finished).stdout == f"{known.SOLUTIONS[15]}\n"


def test_an_audit_names_the_unit_that_a_faulty_worker_got_wrong(cli, finished):
    sql(finished, "DELETE FROM subtotals WHERE unit = 6")
    with closing(Checkpoint(finished, Board(15), "join-1")) as checkpoint:
        checkpoint.store("join-1", {6: 12345})
    result = cli("count", 15, "--checkpoint", finished, "--audit", 1000)
    assert (result.returncode, result.stdout) == (1, "")
    assert "unit 6 of join-1" in result.stderr


def test_a_new_checkpoint_is_audited_after_the_count(cli, tmp_path):
    result = cli("count", 15, "--checkpoint", tmp_path / "count.db", "--audit", 3)
    assert result.stdout == f"{known.SOLUTIONS[15]}\n"
    assert "passed: 3 recomputed" in result.stderr
