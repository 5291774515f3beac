"""Every call to CuPy. Whatever goes wrong on a card becomes a DeviceError."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from itertools import accumulate
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from regine.errors import DeviceError

try:
    import cupy
except ImportError as error:
    raise DeviceError(
        f"a GPU needs the extra regine[gpu]: install it with pip install '.[gpu]' ({error})"
    ) from None
except OSError as error:
    raise DeviceError(f"CuPy needs a writable CUPY_CACHE_DIR: {error}") from None

CardArray: TypeAlias = Any  # A `cupy.ndarray`.

SOURCE = files(__package__).joinpath("colours.cu").read_text("utf-8")
OPTIONS = ("-std=c++17",)

_CONSTANTS = {name: int(value) for name, value in re.findall(r"int ([A-Z_]+) = (\d+);", SOURCE)}
LANES, PILED_ROWS, DEPTH_SHIFT = (
    _CONSTANTS[name] for name in ("LANES", "PILED_ROWS", "DEPTH_SHIFT")
)
NODE_BYTES = 16
ALIGNMENT = 4  # In words. The kernel loads a `Row` as one value.
WARP_BYTES = NODE_BYTES * (_CONSTANTS["STACK_ROOM"] + (PILED_ROWS - 1) * _CONSTANTS["PILE_ROOM"])

OLDEST_CUDA = 13_000
OLDEST_CARD = (7, 5)  # The compute capability.
_HIDE = "; CUDA_VISIBLE_DEVICES can leave a card out"
_CUDA_ERRORS = cupy.cuda.runtime.CUDARuntimeError, cupy.cuda.driver.CUDADriverError
_OUT_OF_MEMORY, _CANNOT_START, _NO_DEVICE = 2, 3, 100  # CUDA's own numbers for these errors.


def card_count() -> int:
    """How many cards this process may use. None at all is an error."""
    with _explaining("the GPU driver"):
        version = cupy.cuda.runtime.driverGetVersion()
        if not version:
            raise DeviceError("there is no GPU to count on: no NVIDIA driver is installed")
        if version < OLDEST_CUDA:
            found = f"{version // 1000}.{version % 1000 // 10}"
            raise DeviceError(f"the GPU driver is too old: it has CUDA {found}, and 13 is needed")
        return int(cupy.cuda.runtime.getDeviceCount())


class Card:
    """A GPU, with the kernels compiled for it."""

    def __init__(self, number: int) -> None:
        with _explaining(f"GPU {number}"):
            facts = cupy.cuda.runtime.getDeviceProperties(number)
        self.name = f"GPU {number} ({facts['name'].decode()})"
        self.processors: int = facts["multiProcessorCount"]
        if (facts["major"], facts["minor"]) < OLDEST_CARD:
            found = f"its compute capability is {facts['major']}.{facts['minor']}"
            raise DeviceError(f"{self.name} is too old: {found}, and 7.5 is needed{_HIDE}")
        self._number = number
        with self.current():
            kernels = _compiled("make_lines", "add_products", "count_large_cells")
            self.make_lines, self.add_products, self.count_large_cells = kernels
            spare = facts["sharedMemPerBlockOptin"] - self.make_lines.shared_size_bytes
            self.shared_bytes: int = spare
            self.make_lines.max_dynamic_shared_size_bytes = spare
            self.free_bytes: int = cupy.cuda.runtime.memGetInfo()[0]

    def blocks_at_once(self, warps: int, shared_bytes: int) -> int:
        """How many such blocks of `make_lines` one multiprocessor has room for."""
        with self.current():
            occupancy = cupy.cuda.driver.occupancyMaxActiveBlocksPerMultiprocessor
            return int(occupancy(self.make_lines.kernel.ptr, LANES * warps, shared_bytes))

    @contextmanager
    def current(self) -> Iterator[None]:
        with _explaining(self.name), cupy.cuda.Device(self._number):
            yield


class Stream:
    """A queue of work on a card, with room for cells. One thread uses it at a time."""

    def __init__(self, card: Card, cells: int) -> None:
        self.card = card
        with card.current():
            self._stream = cupy.cuda.Stream(non_blocking=True)
            # Waiting for such an event sleeps. Waiting for the stream would keep a core spinning.
            self._end = cupy.cuda.Event(block=True, disable_timing=True)
            self.cells: CardArray = cupy.empty(cells, np.uint32)

    @contextmanager
    def current(self) -> Iterator[None]:
        """The other methods are for use in this block."""
        with self.card.current(), self._stream:
            yield

    def upload(self, *arrays: NDArray[np.integer[Any]]) -> list[CardArray]:
        """Send them flat, as words of 32 bits. They go in one piece, since each copy is costly."""
        rooms = (array.size + -array.size % ALIGNMENT for array in arrays)
        *starts, end = accumulate(rooms, initial=0)
        parts = [slice(at, at + array.size) for at, array in zip(starts, arrays, strict=True)]
        whole = np.empty(end, np.uint32)
        for part, array in zip(parts, arrays, strict=True):
            whole[part].reshape(array.shape)[:] = array
        sent = cupy.asarray(whole)
        return [sent[part] for part in parts]

    def launch(
        self, kernel: Any, grid: tuple[int, int], warps: int, shared_bytes: int, *arguments: object
    ) -> None:
        # CuPy would pass a Python integer as 64 bits.
        values = tuple(np.int32(a) if isinstance(a, int) else a for a in arguments)
        kernel(grid, (LANES * warps,), values, shared_mem=shared_bytes)

    def download(self, array: CardArray) -> NDArray[np.uint32]:
        """The array's values, once the card has done all that was launched."""
        self._end.record(self._stream)
        self._end.synchronize()
        return np.asarray(array.get())


def _compiled(*names: str) -> list[Any]:
    """The kernels for the current card. CuPy keeps their machine code on disk."""
    try:
        module = cupy.RawModule(code=SOURCE, options=OPTIONS)
        return [module.get_function(name) for name in names]
    except OSError as error:
        raise DeviceError(f"CuPy needs a writable CUPY_CACHE_DIR: {error}") from error
    except (RuntimeError, cupy.cuda.compiler.CompileException) as error:
        if isinstance(error, _CUDA_ERRORS):
            raise
        advice = "the extra regine[gpu] brings the compiler that they need"
        raise DeviceError(f"the GPU's kernels cannot be compiled: {advice} ({error})") from error


def memory_is_full(name: str) -> DeviceError:
    return DeviceError(f"the memory of {name} is full: end other programs that use it{_HIDE}")


@contextmanager
def _explaining(name: str) -> Iterator[None]:
    try:
        yield
    except cupy.cuda.memory.OutOfMemoryError as error:
        raise memory_is_full(name) from error
    except _CUDA_ERRORS as error:
        if error.status == _OUT_OF_MEMORY:
            raise memory_is_full(name) from error
        if error.status == _NO_DEVICE:
            causes = "the driver finds none, or CUDA_VISIBLE_DEVICES hides them all"
            raise DeviceError(f"there is no GPU to count on: {causes}") from error
        hint = "; a forked process cannot use CUDA" if error.status == _CANNOT_START else ""
        raise DeviceError(f"{name} failed: {error}{hint}") from error
