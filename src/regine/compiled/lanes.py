"""`Lanes`: eight 64-bit words that a kernel handles as one value, with & | ^ + << and >>.

LLVM turns these operations into AVX-512, AVX2, SSE2 or NEON, as the CPU allows.
"""

from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba import types
from numpy.typing import NDArray

from regine.compiled.intrinsics import INT32, INT64, Emitter, instruction, vector_type

LANES = 8
STRETCH = 32
TAGS = 32
Lanes: TypeAlias = Any
Words: TypeAlias = NDArray[np.int64]

_VECTOR = ir.VectorType(INT64, LANES)


class _LanesType(types.Type):  # type: ignore[misc]
    pass


_lanes = vector_type(_LanesType, _VECTOR, "and_", "or_", "xor", "add", "shl", "lshr")
_int, _words, _bytes = types.int64, types.int64[::1], types.uint8[::1]


def aligned_words(count: int) -> Words:
    """An uninitialised array that starts on a cache line, so that no load straddles two."""
    spare = np.empty(count + LANES, np.int64)
    start = -spare.ctypes.data // 8 % LANES
    return spare[start : start + count]


@instruction(_lanes, _words, _int)
def load(emit: Emitter, words: Any, index: Any) -> Any:
    return emit.load(emit.pointer(words, index, LANES), align=8)


@instruction(types.void, _words, _int, _lanes)
def store(emit: Emitter, words: Any, index: Any, lanes: Any) -> Any:
    emit.store(lanes, emit.pointer(words, index, LANES), align=8)


@instruction(types.void, _bytes, _int, _lanes)
def store_bytes(emit: Emitter, target: Any, to: Any, lanes: Any) -> Any:
    address = emit.pointer(target, to, 8 * LANES)
    emit.store(emit.bitcast(lanes, address.type.pointee), address, align=1)


@instruction(types.void, _bytes, _int, _bytes, _int)
def copy_stretch(emit: Emitter, target: Any, to: Any, source: Any, start: Any) -> Any:
    """Copy STRETCH bytes from source[start:] to target[to:]."""
    stretch = emit.load(emit.pointer(source, start, STRETCH), align=1)
    emit.store(stretch, emit.pointer(target, to, STRETCH), align=1)


@instruction(_int, types.int32[::1], _int, _int)
def disjoint_tags(emit: Emitter, tags: Any, first: Any, word: Any) -> Any:
    """A bit for each of TAGS 32-bit numbers from tags[first] on that shares no bit with `word`."""
    some = emit.load(emit.pointer(tags, first, TAGS), align=4)
    shared = emit.and_(some, _repeated(emit, emit.trunc(word, INT32), TAGS))
    is_disjoint = emit.icmp_unsigned("==", shared, some.type(None))
    return emit.zext(emit.bitcast(is_disjoint, ir.IntType(TAGS)), INT64)


@instruction(types.boolean, types.int32[::1], _int, _int)
def has_disjoint_tag(emit: Emitter, tags: Any, first: Any, word: Any) -> Any:
    """Whether `disjoint_tags` is not 0, in fewer instructions."""
    some = emit.load(emit.pointer(tags, first, TAGS), align=4)
    shared = emit.and_(some, _repeated(emit, emit.trunc(word, INT32), TAGS))
    least, *others = (_part(emit, shared, at, 8) for at in range(0, TAGS, 8))
    for other in others:
        least = emit.call_llvm("umin.v8i32", least.type, least, other)
    is_zero = emit.icmp_unsigned("==", least, least.type(None))
    return emit.call_llvm("vector.reduce.or.v8i1", ir.IntType(1), is_zero)


@instruction(_lanes, _int)
def repeat(emit: Emitter, word: Any) -> Any:
    """The same word in every lane."""
    return _repeated(emit, word)


def _repeated(emit: Emitter, word: Any, times: int = LANES) -> Any:
    first = emit.insert_element(ir.VectorType(word.type, times)(None), word, INT32(0))
    return emit.shuffle_vector(first, first, ir.VectorType(INT32, times)(None))


@instruction(_lanes, _int)
def lanes_from(emit: Emitter, first: Any) -> Any:
    """All ones in the lanes numbered `first` and up, and zero in those before."""
    numbers = _VECTOR(list(range(LANES)))
    return emit.sext(emit.icmp_signed(">=", numbers, _repeated(emit, first)), _VECTOR)


@instruction(_lanes)
def lane_numbers(emit: Emitter) -> Any:
    """0, 1, ..., 7."""
    return _VECTOR(list(range(LANES)))


@instruction(_lanes, _lanes)
def count_lane_bits(emit: Emitter, lanes: Any) -> Any:
    return emit.call_llvm(f"ctpop.v{LANES}i64", _VECTOR, lanes)


@instruction(_int, _lanes)
def sum_lanes(emit: Emitter, lanes: Any) -> Any:
    return emit.call_llvm(f"vector.reduce.add.v{LANES}i64", INT64, lanes)


@instruction(_int, _words, _int, _lanes, _lanes)
def append_where_zero(emit: Emitter, words: Any, end: Any, lanes: Any, tested: Any) -> Any:
    """Append to words[:end] the lanes that are zero in `tested`, and return the new end.

    Up to a whole vector from the old end on is overwritten.
    """
    if emit.cpu_has("avx512f"):
        width, compress = LANES, _compress
    elif emit.cpu_has("avx2"):
        width, compress = 4, _compress_by_shuffle
    else:  # One lane at a time, because LLVM miscompiles its own compress for ARM with SVE.
        width, compress = 1, _leave_as_it_is
    for first in range(0, LANES, width):
        part, tested_part = (_part(emit, vector, first, width) for vector in (lanes, tested))
        kept = emit.icmp_unsigned("==", tested_part, part.type(None))
        mask = emit.zext(emit.bitcast(kept, ir.IntType(width)), INT64)
        emit.store(compress(emit, part, kept, mask), emit.pointer(words, end, width), align=8)
        end = emit.add(end, emit.ctpop(mask))
    return end


def _part(emit: Emitter, lanes: Any, first: int, width: int) -> Any:
    chosen = ir.VectorType(INT32, width)([*range(first, first + width)])
    return emit.shuffle_vector(lanes, lanes, chosen)


def _leave_as_it_is(emit: Emitter, lanes: Any, kept: Any, mask: Any) -> Any:
    return lanes


def _compress(emit: Emitter, lanes: Any, kept: Any, mask: Any) -> Any:
    name = f"experimental.vector.compress.v{LANES}i64"
    return emit.call_llvm(name, _VECTOR, lanes, kept, _VECTOR(ir.Undefined))


def _compress_by_shuffle(emit: Emitter, lanes: Any, kept: Any, mask: Any) -> Any:
    """AVX2 cannot compress, but it can shuffle half-words in an order read from a table."""
    halves = ir.VectorType(INT32, 8)
    orders = [sorted(range(8), key=lambda i: not case >> i // 2 & 1) for case in range(16)]
    constant = ir.ArrayType(halves, 16)([halves(order) for order in orders])
    table = emit.context.insert_unique_const(emit.module, "lane_orders", constant)
    order = emit.load(emit.gep(table, [INT64(0), mask]))
    shuffled = emit.call_llvm("x86.avx2.permd", halves, emit.bitcast(lanes, halves), order)
    return emit.bitcast(shuffled, lanes.type)
