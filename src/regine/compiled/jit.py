"""The decorators that turn a function into machine code."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np

Function = TypeVar("Function", bound=Callable[..., Any])

# Kernels allocate nothing: their callers own the buffers. That lets them do without Numba's
# runtime, which would count references whenever an array is passed.
_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}

_kernels: list[Any] = []


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It releases the GIL, and its `trial` caches it."""
    dispatcher = numba.njit(function, **_OPTIONS)
    _kernels.append(dispatcher)
    return cast(Function, dispatcher)


def kernels_in(scope: str) -> list[Any]:
    """The kernels that a module or package has defined."""
    return [found for found in _kernels if f"{found.__module__}.".startswith(f"{scope}.")]


def subroutine(function: Function) -> Function:
    """Compile a function that only kernels call."""
    return cast(Function, numba.njit(function, no_cpython_wrapper=True, **_OPTIONS))


def inlined(function: Function) -> Function:
    """Compile a small function into each kernel or subroutine that calls it."""
    dispatcher = numba.njit(function, no_cpython_wrapper=True, forceinline=True, **_OPTIONS)
    return cast(Function, dispatcher)


def record_type(*fields: str) -> np.dtype[np.void]:
    """The dtype of a record of integers, whose fields kernels reach as attributes."""
    return np.dtype([(field, np.int64) for field in fields], align=True)
