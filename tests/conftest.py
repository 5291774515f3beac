import io
import signal
import sys
from subprocess import CompletedProcess

import pytest

from emulation import HAS_CARD
from regine import cli as command_line

pytest.register_assert_rewrite("support")
# A shell starts a background job with Ctrl-C ignored, which our commands would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_report_header():
    return (
        f"GPU: {'a real card' if HAS_CARD else 'emulated, since CuPy is missing or finds no card'}"
    )


@pytest.fixture
def cli(capsys, monkeypatch):
    """Run `regine` in this process, which is far quicker than starting another."""

    def run(*arguments, input=""):
        data = input.encode() if isinstance(input, str) else input
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        status = command_line.run([str(argument) for argument in arguments])
        return CompletedProcess(arguments, status, *capsys.readouterr())

    return run
