import pytest

import chromium


@pytest.fixture
def svg(tmp_path):
    return tmp_path / "picture.svg"


@pytest.fixture
def png(tmp_path):
    return tmp_path / "picture.png"


@pytest.fixture(scope="module")
def browser():
    with chromium.launched() as browser:
        yield browser
