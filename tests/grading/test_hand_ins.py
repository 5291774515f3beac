"""Downloads from Moodle and Canvas, zips and notebooks."""

import csv
import json
import zipfile
from pathlib import Path

import pytest

import regine
from grading.handing_in import hand_in, needs
from grading.programs import JAVA, JAVA_HELPER, ONE_DIAGONAL, PYTHON, C
from regine.grading import folders


def zipped(name, members):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as archive:
        for member, text in members.items():
            archive.writestr(member, text)
    return name


def gradebook(cli, *flags):
    cli("grade", "download/*", "--sizes", "4", "-o", "marks.csv", *flags)
    rows = csv.DictReader(Path("marks.csv").read_text("utf-8-sig").splitlines())
    return sorted((row["student"], row["id"], row["n=4"].split(":")[0]) for row in rows)


@pytest.mark.slow
@pytest.mark.parametrize("between", ["/", "_/", "_"], ids=["folders", "older", "no folders"])
def test_a_download_from_moodle(cli, between):
    def place(student, kind, name):
        return f"download/{student}_assignsubmission_{kind}{between}{name}"

    hand_in(place("Zoë O'Neil_17", "file", "start.py"), "import solver")
    hand_in(place("Zoë O'Neil_17", "file", "solver.py"), PYTHON)
    hand_in(place("Zoë O'Neil_17", "onlinetext", "onlinetext.html"), "<p>Done</p>")
    hand_in(place("Zoë O'Neil_18", "file", "queens.py"), ONE_DIAGONAL)
    zipped(place("Participant_19", "file", "all.zip"), {"work/queens.py": PYTHON})
    hand_in(place("Only Words_20", "onlinetext", "onlinetext.html"), "<p>Sorry</p>")
    assert gradebook(cli, "--feedback", "pages") == [
        ("Only Words", "20", "does not compile"),
        ("Participant", "19", "right"),
        ("Zoë O'Neil", "17", "right"),
        ("Zoë O'Neil", "18", "wrong"),
    ]
    # Moodle's upload splits a name at four underscores, and wants these in the middle.
    assert sorted(page.name.split("_", 4)[1:4] for page in Path("pages").iterdir()) == [
        [str(number), "assignsubmission", "file"] for number in range(17, 21)
    ]


def test_a_download_from_canvas(cli):
    hand_in("download/aone_101_9001_start-1.py", "import my_solver")
    hand_in("download/aone_101_9002_my_solver-2.py", PYTHON)
    hand_in("download/aone_101_9000_report.pdf", "%PDF")
    hand_in("download/btwo_LATE_102_9003_queens.py", ONE_DIAGONAL)
    hand_in("download/cthree_103_text.html", "<p>Sorry</p>")
    hand_in("download/anon_Xy1zQ_9004_queens.py", PYTHON)
    assert gradebook(cli) == [
        ("", "", "right"),
        ("aone", "101", "right"),
        ("btwo", "102", "wrong"),
        ("cthree", "103", "does not compile"),
    ]
    first = json.loads(cli("grade", "download/aone*", "--sizes", "4", "--json").stdout)
    assert (first["student"], first["id"], first["program"][-3:]) == ("aone", 101, ".py")


@pytest.mark.slow
@needs("javac")
@needs("gcc")
def test_compiled_languages_get_their_own_names_back(cli):
    hand_in("download/aone_101_9001_ProblemaRegine-1.java", JAVA)
    hand_in("download/aone_101_9002_Scacchiera.java", JAVA_HELPER)
    hand_in("download/btwo_102_9003_main.c", '#include "all-of-it.h"')
    hand_in("download/btwo_102_9004_all-of-it.h", C)
    assert gradebook(cli) == [("aone", "101", "right"), ("btwo", "102", "right")]


@pytest.mark.slow
def test_names_that_only_look_like_those_of_canvas(cli):
    for number, name in enumerate("ab"):
        for place in "lab_300_2026_{1}.py", "hw_3_100{0}_{1}.py", "hw_400_100{0}_{1}/main.py":
            hand_in("download/" + place.format(number, name), PYTHON)
    assert gradebook(cli) == [("", "", "right")] * 6


@pytest.mark.slow
@pytest.mark.parametrize(
    ("members", "cause"),
    [
        ({"../out.py": ""}, "leaves its folder"),
        ({"a/..\\..\\out.py": ""}, "leaves its folder"),
        ({"/out.py": ""}, "leaves its folder"),
        ({"c:out.py": ""}, "leaves its folder"),
        ({"padding": " " * 2_000_000}, "larger than"),
        ({str(number): "" for number in range(2001)}, "2,000 files"),
        (None, "cannot be opened"),
    ],
    ids=range(7),
)
def test_a_bad_zip_is_refused_for_its_student_alone(cli, monkeypatch, tmp_path, members, cause):
    monkeypatch.setattr(folders, "MOST_BYTES", 2**20)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    bad = zipped("bad.zip", {"main.py": PYTHON} | members) if members else hand_in("bad.zip", "PK")
    good = zipped(
        "good.zip",
        {"hw/main.py": PYTHON, "hw\\": "", "hw/10:11.png": "", "__MACOSX/hw/._main.py": "\0"},
    )
    first, second = cli("grade", bad, good, "--sizes", "4").stdout.splitlines()
    assert "does not compile" in first
    assert cause in first
    assert second.endswith("right")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["bad.zip", "good.zip"]


def test_a_notebooks_code_cells_are_its_program():
    cells = [
        {"cell_type": "markdown", "source": ["# Queens\n", "1 1 1 1"]},
        {"cell_type": "code", "source": ["%matplotlib inline\n", "! pip list\n", "import helper"]},
        {"cell_type": "code", "source": PYTHON, "outputs": [{"text": "0 0 0 0"}]},
    ]
    hand_in("mine/My work.ipynb", json.dumps({"cells": cells}))
    hand_in("mine/helper.py", '"""Only definitions."""\ndef unused(): pass')
    assert regine.grade("mine", sizes=[4])
    assert regine.grade("mine", main="My work.ipynb", sizes=[4])
    assert "not a notebook" in regine.grade(hand_in("a.ipynb", "[]"), sizes=[4]).runs[0].verdict
