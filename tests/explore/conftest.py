from functools import cache

import pytest

import chromium
from regine import explore

html = cache(explore.page)


@pytest.fixture(scope="package")
def browser():
    with chromium.launched() as browser:
        yield browser


@pytest.fixture
def visit(browser, tmp_path):
    """Open the page for a puzzle. The test fails if the page errs or asks for anything more."""
    file, pages, complaints, requests = tmp_path / "page.html", [], [], set()

    def open_page(puzzle, program="python", size=(1280, 720), **device):
        viewport = {"width": size[0], "height": size[1]}
        page = browser.new_page(offline=True, viewport=viewport, **device)
        pages.append(page)
        page.on("console", lambda message: complaints.append(message.text))
        page.on("pageerror", complaints.append)
        page.on("request", lambda request: requests.add(request.url))
        file.write_text(html(puzzle, program), encoding="utf-8")
        page.goto(file.as_uri())
        return page

    yield open_page
    for page in pages:
        page.close()
    assert complaints == []
    assert requests == {file.as_uri()}
