"""Run the GPU's code without a GPU, through the stand-in for CuPy in tests/emulator."""

import json
import os
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

FOLDER = Path(__file__).with_name("emulator")

needs_emulator = pytest.mark.skipif(
    sys.platform != "linux" or not shutil.which("g++"), reason="the emulator needs Linux and g++"
)


def _has_card():
    """Another process asks, since this one cannot have both CuPy and its stand-in."""
    ask = [sys.executable, "-c", "import cupy; assert cupy.cuda.runtime.getDeviceCount()"]
    return bool(find_spec("cupy")) and not subprocess.run(ask, capture_output=True).returncode


HAS_CARD = _has_card()


def emulated(**settings):
    """The environment of a process whose cards are emulated. cupy.py lists the settings."""
    path = os.pathsep.join(filter(None, [str(FOLDER), os.environ.get("PYTHONPATH")]))
    return {"PYTHONPATH": path, "EMULATED_GPU": json.dumps(settings)}
