from importlib import import_module

import pytest

from support import outside_data


@pytest.fixture
def csplib():
    outside_data("csplib")
    return import_module("benchmarks.csplib")
