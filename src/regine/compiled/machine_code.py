"""Kernels to bytes and back, through Numba's private interfaces.

Numba's own cache saves code before anyone has tried it, trusts what it loads, and sets up the
whole compiler to load it, which takes a quarter of the start-up.
"""

import pickle
from collections.abc import Iterable
from importlib import import_module
from typing import Any

import llvmlite
import numba
from numba.core.compiler import CompileResult
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target


def cpu_name() -> str:
    _, name, _ = cpu_target.target_context.codegen().magic_tuple()
    return str(name)


def target() -> str:
    """What machine code depends on, apart from its source."""
    cpu = cpu_target.target_context.codegen().magic_tuple()
    return repr((cpu, numba.__version__, llvmlite.__version__, bool(numba.config.BOUNDSCHECK)))


def dump(kernels: Iterable[Any]) -> bytes:
    """The code of every signature that these kernels have been compiled for."""
    with global_compiler_lock:
        entries = []
        for kernel in kernels:
            for compiled in kernel.overloads.values():
                assert not compiled.library.has_dynamic_globals, "it holds this process's addresses"
                entries.append((kernel.__module__, kernel.__name__, compiled._reduce()))
        return pickle.dumps(entries)


def load(code: bytes) -> None:
    entries = [
        (getattr(import_module(module), name), parts) for module, name, parts in pickle.loads(code)
    ]
    with global_compiler_lock:
        for kernel, parts in entries:
            context = kernel.targetctx
            compiled = CompileResult._rebuild(context, *parts)
            if compiled.signature.args not in kernel.overloads:
                context.insert_user_function(
                    compiled.entry_point, compiled.fndesc, [compiled.library]
                )
                kernel.add_overload(compiled)
