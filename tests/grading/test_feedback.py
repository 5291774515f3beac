"""The page for a submission's author."""

import html
import re
from pathlib import Path

import pytest

import chromium
import regine
from grading.feedback_cases import CASES
from grading.handing_in import hand_in
from grading.programs import ONE_DIAGONAL, PYTHON
from regine.feedback.page import page


def words_on(text, **options):
    whole = page(regine.grade(hand_in("mine.py", text), **{"sizes": [3, 4, 5]} | options))
    body = re.sub(r"(?s)<(svg|style).*?</\1>", lambda found: f"[{found[1]}]", whole)
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", body)).split())


@pytest.mark.slow
@pytest.mark.parametrize("case", CASES)
def test_each_fault_is_explained_once(case):
    text, options, *phrases = CASES[case]
    words = words_on(text, **options)
    for phrase in phrases:
        assert words.count(phrase) == 1, words
    assert not re.search(r"--[a-z]|x1b|regine-|invalid,|given", words.replace("is given", ""))


def test_a_crash_hides_the_boards_that_were_lost():
    assert "missing" not in words_on("import os\n" + PYTHON + "os._exit(3)")


@pytest.mark.slow
def test_a_page_keeps_its_text_in_print_and_on_a_phone(cli, tmp_path):
    markup = "<script>document.title = 'run'</script><img src=x> " + "long " * 30 + "END"
    text = f"import sys\nif sys.argv[1] == '5': sys.exit({markup!r})" + ONE_DIAGONAL
    with chromium.launched() as browser:
        cli("grade", hand_in("<b>.py", text), "--sizes", "4,5,6", "--feedback", "pages")
        shown, requests = browser.new_page(offline=True), []
        shown.set_viewport_size({"width": 320, "height": 600})
        shown.on("request", lambda request: requests.append(request.url))
        [file] = (tmp_path / "pages").iterdir()
        shown.goto(file.as_uri())
        assert (shown.title(), shown.inner_text("h1")) == ("<b>.py", "<b>.py")
        assert (shown.locator("b, script, img").count(), requests) == (0, [file.as_uri()])
        assert shown.locator("svg").first.is_visible()
        is_cut = "x => x.scrollWidth > x.clientWidth || x.getBoundingClientRect().right > 320"
        assert not shown.evaluate(
            f"[...document.querySelectorAll('html, h1, h2, p, pre, td')].some({is_cut})"
        )
        printed = "".join("".join(chromium.printed_text(shown)).split())
        texts = shown.locator("h1, h2, p, pre, td").all_inner_texts()
        assert any(markup in text for text in texts)
        assert [text for text in texts if "".join(text.split()) not in printed] == []


def test_a_pages_name_depends_on_its_own_submission_alone(cli, tmp_path):
    def pages_of(*programs):
        cli("grade", *programs, "--sizes", "4", "--feedback", tmp_path / "pages")
        names = {path.name for path in Path("pages").iterdir()}
        for name in names:
            Path("pages", name).unlink()
        return names

    students = ["bob", "a b", "a_b", "zed " + "x" * 60, "zed " + "x" * 61]
    programs = [hand_in(f"in/{name}/{'folder' * 8}/{'long' * 15}.py", "") for name in students]
    together = pages_of(*programs)
    assert len(together) == len(students)
    assert sum("zed" in name for name in together) == 2
    [alone] = pages_of(Path(programs[0]).absolute())
    assert alone in together
    assert "bob" in alone
