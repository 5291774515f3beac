"""`Slab`: 32 words that a kernel handles as one value, with & and |."""

from typing import Any, TypeAlias

from llvmlite import ir
from numba import types

from regine.compiled.intrinsics import INT64, Emitter, instruction, vector_type

SLAB_WORDS = 32
Slab: TypeAlias = Any

_VECTOR = ir.VectorType(INT64, SLAB_WORDS)


class _SlabType(types.Type):  # type: ignore[misc]
    pass


_slab = vector_type(_SlabType, _VECTOR, "and_", "or_")


@instruction(_slab)
def empty_slab(emit: Emitter) -> Any:
    return _VECTOR(None)


@instruction(_slab, types.int64[::1], types.int64)
def load_slab(emit: Emitter, words: Any, index: Any) -> Any:
    return emit.load(emit.pointer(words, index, SLAB_WORDS), align=8)


@instruction(types.void, types.int64[::1], types.int64, _slab)
def store_slab(emit: Emitter, words: Any, index: Any, slab: Any) -> Any:
    emit.store(slab, emit.pointer(words, index, SLAB_WORDS), align=8)
