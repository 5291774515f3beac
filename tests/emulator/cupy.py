"""As much of CuPy as regine calls, with cards that are emulated on the CPU by emulator.h.

A process that has this folder on its path counts "on a GPU" with the real kernel source.
EMULATED_GPU may hold a JSON object that changes SETTINGS.
"""

import ctypes
import json
import os
import re
import subprocess
import tempfile
import threading
from collections import Counter
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from types import SimpleNamespace

import numpy as np

SETTINGS = {
    "driver": 13_000,
    "cards": 1,
    "capability": [9, 0],
    "processors": 2,
    "shared_bytes": 227 * 1024,  # The most for a block. This and the next two are an H100's.
    "most_blocks": 32,  # On a processor at once.
    "most_warps": 64,
    "free_bytes": 2**28,
    "has_compiler": True,
    "runs_kernels": True,
    "launches_until_fault": -1,
    "miscompile": None,  # A card's number, a piece of the source, and what it becomes there.
} | json.loads(os.environ.get("EMULATED_GPU", "{}"))
STATIC_SHARED_BYTES = 528

launches, uploads = Counter(), Counter()  # By card.
_current = threading.local()
_emulator = threading.Lock()  # It runs one launch at a time.


class CUDARuntimeError(RuntimeError):
    def __init__(self, status):
        super().__init__(f"CUDA error {status}")
        self.status = status


class ndarray:
    """Memory of one card, which only kernels and `get` can read."""

    def __init__(self, values, card):
        self.values, self.card = values, card

    def __len__(self):
        return len(self.values)

    def __getitem__(self, part):
        return ndarray(self.values[part], self.card)

    def fill(self, value):
        self.values.fill(value)

    def get(self):
        return self.values.copy()


def asarray(values):
    uploads[_current.card] += 1
    return ndarray(values.copy(), _current.card)


def empty(shape, dtype):
    return ndarray(np.full(shape, 0xDEAD, dtype), _current.card)


@contextmanager
def Device(number):
    before, _current.card = getattr(_current, "card", None), number
    try:
        yield
    finally:
        _current.card = before


class Stream:
    def __init__(self, non_blocking):
        self.card = _current.card

    def __enter__(self):
        assert self.card == _current.card

    def __exit__(self, *error):
        pass


class Event:
    """A launch is over when its call returns, so there is nothing to wait for."""

    def __init__(self, block, disable_timing):
        self.card = _current.card

    def record(self, stream):
        assert self.card == stream.card

    def synchronize(self):
        pass


class RawModule:
    def __init__(self, code, options):
        if not SETTINGS["has_compiler"]:
            raise RuntimeError("libnvrtc.so.13 was not found")
        if SETTINGS["miscompile"] and SETTINGS["miscompile"][0] == _current.card:
            _, right, wrong = SETTINGS["miscompile"]
            assert right in code
            code = code.replace(right, wrong)
        self._library = _built(code, options)

    def get_function(self, name):
        return RawKernel(self._library[f"launch_{name}"])


class RawKernel:
    __slots__ = ("_function", "max_dynamic_shared_size_bytes")
    shared_size_bytes = STATIC_SHARED_BYTES
    kernel = property(lambda self: SimpleNamespace(ptr=self))

    def __init__(self, function):
        self._function, self.max_dynamic_shared_size_bytes = function, 48 * 1024

    def __call__(self, grid, block, arguments, shared_mem):
        assert shared_mem <= self.max_dynamic_shared_size_bytes <= SETTINGS["shared_bytes"]
        assert min(grid) > 0
        assert grid[1] < 2**16
        assert 0 < block[0] <= 1024
        if not SETTINGS["runs_kernels"]:
            return
        values = (ctypes.c_int64 * len(arguments))(*map(_as_word, arguments))
        with _emulator:
            if launches.total() == SETTINGS["launches_until_fault"]:
                raise CUDARuntimeError(719)
            launches[_current.card] += 1
            self._function(*grid, *block, shared_mem, values)


def _as_word(argument):
    if isinstance(argument, np.int32):
        return int(argument)
    assert argument.card == _current.card
    assert argument.values.flags.c_contiguous
    return argument.values.ctypes.data


def _built(code, options):
    header = Path(__file__).with_name("emulator.h").read_text("utf-8")
    exports = " ".join(
        f"EXPORT({name})" for name in re.findall(r"__global__ .*?(\w+)\((?!\d)", code)
    )
    text = f"{header}{code}SHARED_MEMORY(Node, memory) {exports}"
    flags = ["-O2", "-U_FORTIFY_SOURCE", "-fno-strict-aliasing", "-shared", "-fPIC", *options]
    folder = Path(__file__).with_name("__pycache__")
    library = folder / f"{sha256(repr((text, flags)).encode()).hexdigest()[:16]}.so"
    if not library.exists():
        folder.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            draft = Path(scratch, "draft.so")
            command = ["g++", *flags, "-o", draft, "-x", "c++", "-"]
            subprocess.run(command, input=text, text=True, check=True)
            draft.replace(library)
    return ctypes.CDLL(str(library))


def _device_count():
    if not SETTINGS["cards"]:
        raise CUDARuntimeError(100)
    return SETTINGS["cards"]


def _properties(number):
    major, minor = SETTINGS["capability"]
    return {
        "name": b"Emulated",
        "major": major,
        "minor": minor,
        "multiProcessorCount": SETTINGS["processors"],
        "sharedMemPerBlockOptin": SETTINGS["shared_bytes"],
    }


def _blocks_at_once(kernel, threads, shared_bytes):
    """By NVIDIA's tables. From capability 8 on, the driver keeps 1 KB of each block's memory."""
    if shared_bytes > kernel.max_dynamic_shared_size_bytes:
        return 0
    kept = 1024 if SETTINGS["capability"][0] >= 8 else 0
    by_memory = (SETTINGS["shared_bytes"] + kept) // (shared_bytes + STATIC_SHARED_BYTES + kept)
    return min(by_memory, SETTINGS["most_warps"] * 32 // threads, SETTINGS["most_blocks"])


cuda = SimpleNamespace(
    Device=Device,
    Event=Event,
    Stream=Stream,
    compiler=SimpleNamespace(CompileException=type("CompileException", (Exception,), {})),
    driver=SimpleNamespace(
        CUDADriverError=type("CUDADriverError", (RuntimeError,), {}),
        occupancyMaxActiveBlocksPerMultiprocessor=_blocks_at_once,
    ),
    memory=SimpleNamespace(OutOfMemoryError=type("OutOfMemoryError", (MemoryError,), {})),
    runtime=SimpleNamespace(
        CUDARuntimeError=CUDARuntimeError,
        driverGetVersion=lambda: SETTINGS["driver"],
        getDeviceCount=_device_count,
        getDeviceProperties=_properties,
        memGetInfo=lambda: (SETTINGS["free_bytes"], 2**33),
    ),
)
