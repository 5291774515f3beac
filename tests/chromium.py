"""A real browser, for the tests of the page and of the SVG pictures."""

import io
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from PIL import Image


@contextmanager
def launched():
    """Yield Chromium, or skip the test if it cannot be driven here."""
    api = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
    executable = shutil.which("chromium")
    if executable is None:
        pytest.skip("chromium is not on PATH")
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable)


def printed_text(page, **paper):
    """The words on each sheet of A4 that the browser prints."""
    text = _through(page, paper, "pdftotext", "-raw", "-", "-").decode()
    return text.replace("\N{NO-BREAK SPACE}", " ").split("\f")[:-1]


def printed_image(page, **paper):
    """The first sheet of A4 that the browser prints."""
    return Image.open(io.BytesIO(_through(page, paper, "pdftoppm", "-singlefile", "-")))


def _through(page, paper, program, *arguments):
    if shutil.which(program) is None:
        pytest.skip(f"{program} is not on PATH")
    pdf = page.pdf(format="A4", **paper)
    return subprocess.run([program, *arguments], input=pdf, capture_output=True, check=True).stdout
