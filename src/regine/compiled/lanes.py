"""`Lanes`: eight 64-bit words that a kernel handles as one value, with & | ^ + * << and >>.

LLVM turns these operations into AVX-512, AVX2, SSE2 or NEON, as the CPU allows.
"""

from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba import types
from numpy.typing import NDArray

from regine.compiled.intrinsics import BIT, INT32, INT64, Emitter, instruction, vector_type
from regine.compiled.jit import inlined

LANES = 8
STRETCH = 32
TAGS = 32
Lanes: TypeAlias = Any
Words: TypeAlias = NDArray[np.int64]

_VECTOR = ir.VectorType(INT64, LANES)


class _LanesType(types.Type):  # type: ignore[misc]
    pass


LANES_TYPE = vector_type(_LanesType, _VECTOR, "and_", "or_", "xor", "add", "mul", "shl", "lshr")
_int, _words, _bytes = types.int64, types.int64[::1], types.uint8[::1]


def aligned_words(count: int) -> Words:
    """An uninitialised array that starts on a cache line, so that no load straddles two."""
    spare = np.empty(count + LANES, np.int64)
    start = -spare.ctypes.data // 8 % LANES
    return spare[start : start + count]


@inlined
def next_vector(index: int) -> int:
    """Round up to a multiple of LANES."""
    return (index + LANES - 1) & -LANES


@instruction(LANES_TYPE, _words, _int)
def load(emit: Emitter, words: Any, index: Any) -> Any:
    return emit.load(emit.pointer(words, index, LANES), align=8)


@instruction(LANES_TYPE, _words, LANES_TYPE)
def load_each(emit: Emitter, words: Any, indexes: Any) -> Any:
    """The words at eight indexes, loaded one by one. Many CPUs are slow to gather them at once."""
    lanes = _VECTOR(None)
    for lane in map(INT32, range(LANES)):
        word = emit.load(emit.pointer(words, emit.extract_element(indexes, lane), 1), align=8)
        lanes = emit.insert_element(lanes, emit.extract_element(word, INT32(0)), lane)
    return lanes


@instruction(types.void, _words, _int, LANES_TYPE)
def store(emit: Emitter, words: Any, index: Any, lanes: Any) -> Any:
    emit.store(lanes, emit.pointer(words, index, LANES), align=8)


@instruction(types.void, _bytes, _int, LANES_TYPE)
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
    shared = emit.and_(some, emit.repeated(emit.trunc(word, INT32), TAGS))
    is_disjoint = emit.icmp_unsigned("==", shared, some.type(None))
    return emit.zext(emit.bitcast(is_disjoint, ir.IntType(TAGS)), INT64)


@instruction(types.boolean, types.int32[::1], _int, _int)
def has_disjoint_tag(emit: Emitter, tags: Any, first: Any, word: Any) -> Any:
    """Whether `disjoint_tags` is not 0, in fewer instructions."""
    some = emit.load(emit.pointer(tags, first, TAGS), align=4)
    shared = emit.and_(some, emit.repeated(emit.trunc(word, INT32), TAGS))
    least, *others = (emit.picked(range(at, at + 8), shared) for at in range(0, TAGS, 8))
    for other in others:
        least = emit.call_llvm("umin.v8i32", least.type, least, other)
    is_zero = emit.icmp_unsigned("==", least, least.type(None))
    return emit.call_llvm("vector.reduce.or.v8i1", BIT, is_zero)


@instruction(LANES_TYPE, _int)
def repeat(emit: Emitter, word: Any) -> Any:
    """The same word in every lane."""
    return emit.repeated(word, LANES)


@instruction(LANES_TYPE, _int)
def lanes_from(emit: Emitter, first: Any) -> Any:
    """All ones in the lanes numbered `first` and up, and zero in those before."""
    numbers = _VECTOR(list(range(LANES)))
    return emit.sext(emit.icmp_signed(">=", numbers, emit.repeated(first, LANES)), _VECTOR)


@instruction(LANES_TYPE)
def lane_numbers(emit: Emitter) -> Any:
    """0, 1, ..., 7."""
    return _VECTOR(list(range(LANES)))


@instruction(LANES_TYPE, LANES_TYPE)
def count_lane_bits(emit: Emitter, lanes: Any) -> Any:
    return emit.call_llvm(f"ctpop.v{LANES}i64", _VECTOR, lanes)


@instruction(_int, LANES_TYPE)
def sum_lanes(emit: Emitter, lanes: Any) -> Any:
    return emit.call_llvm(f"vector.reduce.add.v{LANES}i64", INT64, lanes)


@instruction(_int, _words, _int, LANES_TYPE, LANES_TYPE)
def append_where_zero(emit: Emitter, words: Any, end: Any, lanes: Any, tested: Any) -> Any:
    """Append to words[:end] the lanes that are zero in `tested`, and return the new end.

    Up to a whole vector from the old end on is overwritten.
    """
    return _append(emit, words, end, lanes, emit.icmp_unsigned("==", tested, _VECTOR(None)))


@instruction(types.void, _words, _int, _int, _int)
def copy_chosen(emit: Emitter, words: Any, end: Any, start: Any, bits: Any) -> Any:
    """Append to words[:end] each words[start + i] for which bit i is set.

    All 64 words are read, and up to a vector behind the last copy is overwritten.
    """
    firsts = range(0, 64, LANES)
    places = (emit.pointer(words, emit.add(start, INT64(first)), LANES) for first in firsts)
    loaded = [emit.load(place, align=8) for place in places]  # No load then waits for a store.
    for first, lanes in zip(firsts, loaded, strict=True):
        kept = emit.trunc(emit.lshr(bits, INT64(first)), ir.IntType(LANES))
        end = _append(emit, words, end, lanes, emit.bitcast(kept, ir.VectorType(BIT, LANES)))


@instruction(types.boolean)
def can_compress(emit: Emitter) -> Any:
    """Whether the CPU has an instruction that moves the chosen lanes of a vector together."""
    return BIT(emit.cpu_has("avx512f"))


def _append(emit: Emitter, words: Any, end: Any, lanes: Any, are_kept: Any) -> Any:
    if emit.cpu_has("avx512f"):
        width, compress = LANES, _compress
    elif emit.cpu_has("avx2"):
        width, compress = 4, _compress_by_shuffle
    else:  # One lane at a time, because LLVM miscompiles its own compress for ARM with SVE.
        width, compress = 1, _leave_as_it_is
    for first in range(0, LANES, width):
        part, kept = (emit.picked(range(first, first + width), x) for x in (lanes, are_kept))
        mask = emit.zext(emit.bitcast(kept, ir.IntType(width)), INT64)
        emit.store(compress(emit, part, kept, mask), emit.pointer(words, end, width), align=8)
        end = emit.add(end, emit.ctpop(mask))
    return end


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
