from importlib import import_module

import pytest

from support import ROOT, outside_data


@pytest.fixture
def csplib(monkeypatch):
    outside_data("csplib")
    monkeypatch.syspath_prepend(ROOT)
    return import_module("benchmarks.csplib")


@pytest.fixture
def safe_board(monkeypatch):
    monkeypatch.syspath_prepend(ROOT)
    return import_module("benchmarks.safe_boards").safe_board
