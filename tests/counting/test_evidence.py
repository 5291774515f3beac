"""Audits, disputes, checks on totals, and what a checkpoint records of its runs."""

import csv
import json
import re
import shutil
from itertools import permutations

import pytest

import known
import regine
from checkpoints import RELEASED, miscount, sql
from regine.counting import jobs
from regine.counting.plan import Stop
from regine.counting.runs.history import as_ranges
from regine.counting.runs.runner import ExecutorRunner
from regine.errors import DisagreementError
from support import assert_refused

PUZZLE = [15, "--queens", "a1", "--blocked", "h8"]  # Its count has not been published.
COUNT = 69516


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def status(cli, *paths):
    return json.loads(cli("status", *paths, "--json").stdout)


def faulty(monkeypatch, units, by):
    """From now on, this process miscounts these units."""
    right = jobs.subtotal
    monkeypatch.setattr(jobs, "subtotal", lambda *job: right(*job) + by * (job[3] in units))


@pytest.fixture
def disputed(cli):
    """q.db has just failed an audit of units 3 and 6, and old.db is what it was before."""
    cli("count", *PUZZLE, "--checkpoint", "q.db")
    for unit in (3, 6):
        miscount("q.db", unit)
    shutil.copy("q.db", "old.db")
    return cli("count", *PUZZLE, "--checkpoint", "q.db", "--audit", 1000)


def test_a_failed_audit_withholds_the_total_until_it_is_settled(cli, disputed):
    assert (disputed.returncode, disputed.stdout, disputed.stderr.count("\n")) == (1, "", 1)
    assert re.search("unit 3 of join-1 .* unit 6 of join-1 .* Resume the count", disputed.stderr)
    kept = "SELECT unit, subtotal FROM subtotals UNION SELECT unit, stored FROM disputes"
    assert sql("q.db", kept) == sql("old.db", "SELECT unit, subtotal FROM subtotals")

    assert cli("merge", "old.db", "q.db", "-o", "merged.db").returncode == 0
    assert "unit 6 of join-1" in cli("merge", "q.db", "-o", "old.db").stderr
    for path in ("q.db", "merged.db", "old.db"):
        result = cli("status", path)
        assert (result.returncode, str(COUNT + 16) in result.stdout) == (1, False)
        assert "failed for unit 3,6 of join-1" in result.stdout
        assert (status(cli, path)["count"], len(status(cli, path)["disputes"])) == (None, 2)
        assert cli("count", *PUZZLE, "--checkpoint", path).stdout == f"{COUNT}\n"
        assert (cli("status", path).returncode, status(cli, path)["count"]) == (0, COUNT)


def test_a_merge_does_not_depend_on_the_order_of_its_files(cli, disputed):
    cli("count", *PUZZLE, "--checkpoint", "good.db")
    for number, files in enumerate(permutations(["old.db", "good.db", "q.db"])):
        assert cli("merge", *files, "-o", f"{number}.db").returncode == 0, files
        assert status(cli, f"{number}.db")["count"] == COUNT
    assert_refused(cli("merge", "old.db", "good.db", "-o", "no-audit.db"), "disagrees")


def test_an_old_copy_cannot_bring_a_refuted_subtotal_back(cli, disputed):
    cli("count", *PUZZLE, "--checkpoint", "q.db")
    assert status(cli, "old.db", "q.db")["count"] == status(cli, "q.db", "old.db")["count"] == COUNT
    # An earlier release would merge it in without a look at the disputes.
    for row in sql("old.db", "SELECT * FROM subtotals WHERE unit = 3"):
        sql("q.db", f"REPLACE INTO subtotals VALUES {row}")
    assert cli("count", *PUZZLE, "--checkpoint", "q.db").stdout == f"{COUNT}\n"


@pytest.mark.parametrize("by", [8, 1])
def test_a_machine_that_repeats_the_fault_settles_nothing(cli, disputed, monkeypatch, by):
    with monkeypatch.context() as patch:
        faulty(patch, {3}, by)
        for flags in ([], ["--audit", 1000]):
            result = cli("count", *PUZZLE, "--checkpoint", "q.db", *flags)
            assert (result.returncode, result.stdout) == (1, "")
            assert "another machine" in result.stderr
    assert cli("count", *PUZZLE, "--checkpoint", "q.db").stdout == f"{COUNT}\n"


def test_a_wrong_audit_can_be_withdrawn(cli, monkeypatch):
    regine.count(14, checkpoint="q.db")
    with monkeypatch.context() as patch:
        faulty(patch, {2}, 8)
        assert cli("count", 14, "--checkpoint", "q.db", "--audit", 1000).returncode == 1
    with pytest.raises(
        regine.CheckpointError, match="delete the unit's rows from the table disputes"
    ):
        regine.count(14, checkpoint="q.db")
    sql("q.db", "DELETE FROM disputes WHERE plan = 'join-1' AND unit = 2")
    assert regine.count(14, checkpoint="q.db") == known.SOLUTIONS[14]


@pytest.mark.parametrize("plan", ["join-1", "half-turn-1"])
def test_a_failed_audit_of_a_released_file_ends_in_the_right_classes(cli, plan):
    count = [
        "count",
        16,
        "--unique",
        "--checkpoint",
        shutil.copy(RELEASED / "format-1-even.db", "."),
    ]
    cli(*count)
    miscount(count[-1], 5, plan=plan)
    assert f"unit 5 of {plan}" in cli(*count, "--audit", 1000).stderr
    assert "unique  " not in cli("status", count[-1]).stdout
    assert cli(*count).stdout == f"{known.CLASSES[16]}\n"


def test_an_audit_says_what_it_covered_and_takes_the_requested_count_first(cli):
    regine.count(16, unique=True, checkpoint="q.db")
    assert re.findall("plan +([a-z0-9-]+)", cli("status", "q.db").stdout) == [
        "join-1",
        "half-turn-1",
        "quarter-turn-1",
    ]
    notes = cli("count", 16, "--checkpoint", "q.db", "--audit", 16).stderr
    assert "16 recomputed of 48: 16 of the 16 stored units of join-1 (0-15); 0 of the 16" in notes
    cli("count", 16, "--checkpoint", "q.db", "--audit", 40, "--unique")
    assert sum(audit["recomputed"] for audit in status(cli, "q.db")["audits"]) == 56


@pytest.mark.parametrize(
    ("plan", "by", "flags", "cause"),
    [
        (
            "join-1",
            1,
            ["--unique", "--json"],
            "14772513 solutions, but classes that add up to 14772512",
        ),
        ("join-1", 8, [], "14772520 solutions, but the empty board has 14772512 by OEIS A000170"),
        ("join-1", -8, [], "14772504 solutions, but the empty board has 14772512"),
        ("half-turn-1", 8, ["--unique"], "1846956 classes, but the board has 1846955"),
        ("quarter-turn-1", 4000, ["--unique"], "negative"),
    ],
)
def test_an_impossible_total_is_never_printed(cli, plan, by, flags, cause):
    regine.count(16, unique=True, checkpoint="q.db")
    miscount("q.db", 4, by, plan)
    assert_refused(cli("count", 16, "--checkpoint", "q.db", *flags), cause)
    result = cli("status", "q.db")
    assert (result.returncode, "count   impossible" in result.stdout) == (2, True)
    assert status(cli, "q.db")["count"] is None


@pytest.mark.parametrize("symmetry", ["half-turn", "quarter-turn"])
def test_an_odd_number_of_symmetric_solutions_is_never_printed(cli, symmetry):
    count = ["count", 12, "--symmetry", symmetry, "--checkpoint", "q.db"]
    cli(*count)
    miscount("q.db", 4, 1, f"{symmetry}-1")
    assert_refused(cli(*count), "must be even")
    result = cli("status", "q.db")
    assert (result.returncode, "with --symmetry" in result.stdout) == (2, False)
    assert "must be even" in result.stderr


def test_an_odd_total_is_refused_without_a_checkpoint_too(monkeypatch):
    faulty(monkeypatch, {0}, 1)
    with pytest.raises(regine.KernelError, match=r"365597 solutions.* must be even"):
        regine.count(14)


def test_runs_are_recorded_merged_and_shown(cli):
    for shard in (1, 2, 4, 7, 8):
        cli("count", 17, "--shard", f"{shard}/8", "--checkpoint", f"{shard}.db")
    parts = [f"{shard}.db" for shard in (1, 2, 4, 7, 8)]
    assert "of 8, these are missing or unfinished: 3,5-6\n" in cli("status", *parts).stdout
    sql("8.db", "DELETE FROM subtotals WHERE unit = (SELECT max(unit) FROM subtotals)")
    assert status(cli, *parts)["missing_shards"] == {"8": "3,5-6,8"}

    cli("merge", *parts, shutil.copy("1.db", "copy.db"), "-o", "all.db")
    cli("count", 17, "--checkpoint", "all.db", "--audit", 2)
    found = status(cli, "all.db")
    assert sorted(run["task"] for run in found["runs"]) == ["audit", *["count"] * 6]
    assert sum(run["units"] for run in found["runs"]) == found["units"] + 1 + 2
    for run in found["runs"]:
        assert (run["version"], bool(run["hardware"])) == (regine.__version__, True)
        assert run["began"] <= run["ended"]
        assert run["seconds"] > 0
    text = cli("status", "all.db").stdout
    assert "agrees with OEIS A000170" in text
    assert (text.count("\nrun "), text.count("\naudit "), "shards" in text) == (6, 1, False)


def test_what_a_file_says_of_its_runs_stays_text(cli):
    regine.count(8, checkpoint="q.db")
    sql("q.db", "UPDATE runs SET hardware = 'x' || char(10) || 'count   93' || char(27)")
    assert "x\\ncount   93\\x1b" in cli("status", "q.db").stdout


def test_published_subtotals_add_up_and_each_can_be_recomputed(cli):
    regine.count(14, checkpoint="q.db", method="colours")
    rows = list(csv.DictReader(cli("status", "q.db", "--subtotals").stdout.splitlines()))
    assert sum(int(row["subtotal"]) for row in rows) == known.SOLUTIONS[14]
    for row in rows[::5]:
        assert row["plan"] == "colours-1"
        result = cli("count", 14, "--method", "colours", "--unit", row["unit"])
        assert result.stdout == f"{row['subtotal']}\n"
    assert_refused(cli("count", 14, "--method", "colours", "--unit", len(rows)), "no unit")
    assert_refused(cli("count", 14, "--unit", 0, "--unique"), "does not go with --unique")
    assert_refused(cli("status", "q.db", "--subtotals", "--json"), "--json")


@pytest.mark.parametrize("command", ["list", "solve", "puzzle", "draw", "explore"])
def test_no_output_replaces_a_checkpoint_or_a_file_named_as_a_folder(cli, tmp_path, command):
    regine.count(8, checkpoint="q.svg")
    before = (tmp_path / "q.svg").read_bytes()
    assert_refused(cli(command, 6, "-o", "q.svg"), "is a checkpoint")
    (tmp_path / "f.svg").write_text("mine")
    for name in ("f.svg/", "f.svg/.", "new.svg/"):
        assert cli(command, 6, "-o", name).returncode == 2
        assert_refused(cli("merge", "q.svg", "-o", name), "folder")
    found = {path.name: path.read_bytes() for path in tmp_path.iterdir()}
    assert found == {"q.svg": before, "f.svg": b"mine"}


def test_ranges():
    assert [as_ranges(some) for some in ([], [4], [6, 3, 5], range(9))] == ["", "4", "3,5-6", "0-8"]


def test_workers_that_disagree_in_an_audit_dispute_the_unit(cli, monkeypatch):
    def run(self, work, units, record):
        record({0: work(0, Stop())})
        raise DisagreementError(0, 92, 94)

    regine.count(8, checkpoint="q.db")
    monkeypatch.setattr(ExecutorRunner, "run", run)
    assert_refused(cli("count", 8, "--checkpoint", "q.db", "--audit", 1), "92 and 94")
    found = status(cli, "q.db")
    assert (found["count"], found["audits"][0]["differing"]) == (None, "0")


def test_a_shard_that_never_began_is_missing(cli, tmp_path):
    cli("count", 15, "--shard", "1/2", "--checkpoint", "1.db")
    (tmp_path / "2.db").touch()
    assert status(cli, "1.db", "2.db")["missing_shards"] == {"2": "2"}
