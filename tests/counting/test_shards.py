"""Shards, and the status and merging of checkpoints."""

import json
import random
import shutil
import sqlite3
import time
from contextlib import closing

import pytest

import known
import regine
from checkpoints import DAMAGES, RELEASED, altered, miscount, sql, start, stored_units
from regine.counting.runs.adding_up import RunningTotal
from regine.counting.runs.job import Job
from regine.counting.runs.shards import Shard
from support import assert_refused, run


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


@pytest.fixture
def status(cli):
    return lambda path: json.loads(cli("status", path, "--json").stdout)


@pytest.fixture
def finished(tmp_path):
    regine.count(15, checkpoint=tmp_path / "whole.db", method="join")
    return tmp_path / "whole.db"


@pytest.mark.parametrize("parts", [1, 2, 3, 8, 50])
@pytest.mark.parametrize("units", [0, 1, 7, 8, 49, 1000])
def test_shards_hold_every_unit_once(units, parts):
    shards = [Shard(number, parts) for number in range(1, parts + 1)]
    dealt = [list(RunningTotal(Job("any", units, None), None, shard).missing()) for shard in shards]
    assert sorted(unit for hand in dealt for unit in hand) == list(range(units))
    for shard, hand in zip(shards, dealt, strict=True):
        assert sorted(hand) == list(filter(shard.has, range(units)))
        assert len(hand) == shard.size(units) >= units // parts


def test_the_deal_is_the_documented_one():
    assert [Shard(1, 8).unit(place) for place in range(6)] == [0, 12, 17, 30, 35, 40]


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "flags"), [(1, []), (2, ["--unique", "--method", "join"])])
def test_killed_resumed_and_merged_in_any_order_with_overlaps(cli, status, tmp_path, seed, flags):
    generator, paths = random.Random(seed), []
    for shard in ("1/3", "2/3", "3/3", "1/2"):
        path, arguments = tmp_path / f"{len(paths)}.db", [17, "--shard", shard, *flags]
        paths.append(path)
        with start(path, *arguments) as process:
            time.sleep(generator.uniform(0, 0.04))
            process.kill()
        if shard != "1/2":  # That one stays as the kill left it.
            result = cli("count", *arguments, "--checkpoint", path)
            assert (result.returncode, result.stdout) == (0, "")
            assert status(path)["count"] is None
    generator.shuffle(paths)
    assert cli("merge", *paths[:2], "-o", paths[1]).returncode == 0
    result = run("regine", "merge", *paths[1:], paths[2], "-o", tmp_path / "all.db")
    assert (result.returncode, result.stdout, "(100%)" in result.stderr) == (0, "", True)
    assert status(tmp_path / "all.db")["count"] == known.SOLUTIONS[17]
    has_classes = f"unique  {known.CLASSES[17]}\n" in cli("status", tmp_path / "all.db").stdout
    assert has_classes == bool(flags)


@pytest.mark.parametrize(
    ("name", "arguments", "count"),
    [
        ("format-1-even.db", [16], known.SOLUTIONS[16]),
        ("format-1-light.db", [15, "--queens", "a1", "--blocked", "h8"], 69516),
        ("format-1-heavy.db", [20, "--queens", "a1 c2 e3 b4 d5 m6 o7 l8"], 2),
    ],
)
def test_released_checkpoints_are_sharded_further(cli, status, tmp_path, name, arguments, count):
    paths = [shutil.copy(RELEASED / name, tmp_path / f"{number}.db") for number in (1, 2)]
    before = status(paths[0])
    assert 0 < before["done"] < before["units"]
    assert (before["n"], before["count"]) == (arguments[0], None)
    for number, path in enumerate(paths, 1):
        cli("count", *arguments, "--shard", f"{number}/2", "--checkpoint", path)
    assert cli("merge", paths[0], "-o", paths[1]).returncode == 0
    after = status(paths[1])
    assert (after["plan"], after["done"], after["count"]) == (
        before["plan"],
        before["units"],
        count,
    )


def started_anew(*arguments, **options):
    def replace(path):
        path.unlink()
        regine.count(*arguments, checkpoint=path, **options)

    return replace


@pytest.mark.slow
@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        *DAMAGES,
        (lambda path: miscount(path, 6), "unit 6 of join-1"),
        (started_anew(14, method="join"), "another puzzle"),
        (altered("UPDATE subtotals SET plan = 'join-0' WHERE unit = 4"), "another plan"),
    ],
)
def test_a_bad_merge_leaves_every_file_as_it_was(cli, tmp_path, finished, damage, cause):
    bad = shutil.copy(finished, tmp_path / "bad.db")
    damage(bad)
    sql(finished, "DELETE FROM subtotals WHERE unit > 9")
    before = contents(tmp_path)
    for *inputs, output in [
        (finished, bad, tmp_path / "new.db"),
        (bad, finished, finished),
        (finished, bad),
    ]:
        assert_refused(cli("merge", *inputs, "-o", output), cause)
        assert contents(tmp_path) == before


def test_plans_are_not_mixed(cli, tmp_path):
    for method in ("join", "search"):
        regine.count(12, method=method, checkpoint=tmp_path / method)
    assert_refused(cli("merge", tmp_path / "join", "-o", tmp_path / "search"), "another plan")


@pytest.mark.slow
def test_no_flipped_bit_gets_into_a_merge(cli, status, tmp_path, finished):
    original, generator, statuses = finished.read_bytes(), random.Random(5), set()
    bad, output = tmp_path / "bad.db", tmp_path / "out.db"
    for place in generator.sample([place for place, byte in enumerate(original) if byte], 150):
        damaged = bytearray(original)
        damaged[place] ^= 1 << generator.randrange(8)
        bad.write_bytes(damaged)
        output.unlink(missing_ok=True)
        statuses.add(cli("merge", bad, finished, "-o", output).returncode)
        assert not output.exists() or status(output)["count"] == known.SOLUTIONS[15]
    assert statuses == {0, 2}


@pytest.mark.slow
@pytest.mark.parametrize(("damage", "cause"), DAMAGES)
def test_status_refuses_a_damaged_file(cli, finished, damage, cause):
    damage(finished)
    assert_refused(cli("status", finished), cause)


def test_what_is_no_checkpoint_is_refused_and_not_created(cli, tmp_path, finished):
    (tmp_path / "empty").touch()
    before = contents(tmp_path)
    for name, cause in ("absent", "absent: "), ("empty", "is empty"), (".", "not a checkpoint"):
        assert_refused(cli("status", tmp_path / name), cause)
        assert_refused(cli("merge", finished, tmp_path / name, "-o", tmp_path / "new"), cause)
    assert contents(tmp_path) == before


@pytest.mark.slow
def test_a_running_count_can_be_inspected_and_merged_from_but_not_onto(cli, status, tmp_path):
    path, other = tmp_path / "count.db", tmp_path / "other.db"
    with start(path, 20, "--method", "join") as process:
        seen = [status(path)["done"]]
        while len(set(seen)) < 3:
            seen.append(status(path)["done"])
        assert cli("merge", path, "-o", other).returncode == 0
        assert_refused(cli("merge", other, "-o", path), "in use by another count")
        assert process.poll() is None
    assert seen == sorted(seen)
    assert stored_units(other) <= stored_units(path)


def test_status_sees_past_a_half_made_write_and_changes_nothing(status, tmp_path, finished):
    before, killed = status(finished), tmp_path / "killed"
    killed.mkdir()
    with closing(sqlite3.connect(finished)) as file:
        file.execute("PRAGMA cache_size = 1")  # So that it writes before the commit.
        file.executemany("REPLACE INTO subtotals VALUES ('join-1', ?, 0, 0)", zip(range(9999)))
        for suffix in ("", "-journal"):
            shutil.copy(f"{finished}{suffix}", killed)
    left = contents(killed)
    assert len(left["whole.db"]) > finished.stat().st_size
    assert status(killed / "whole.db") == before
    assert contents(killed) == left
