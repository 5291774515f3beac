"""`Strip`: 32 bytes that a kernel handles as one value, with & | and a + for each byte.

Strips are kept in arrays of words, and addressed by their first word.
"""

from typing import Any, TypeAlias

from llvmlite import ir
from numba import types

from regine.compiled.intrinsics import INT32, INT64, Emitter, instruction, vector_type

STRIP_BYTES = 32
STRIP_WORDS = STRIP_BYTES // 8
Strip: TypeAlias = Any

_HALF = STRIP_BYTES // 2
_VECTOR = ir.VectorType(ir.IntType(8), STRIP_BYTES)
_AS_WORDS = ir.VectorType(INT64, STRIP_WORDS)


class _StripType(types.Type):  # type: ignore[misc]
    pass


_strip = vector_type(_StripType, _VECTOR, "and_", "or_", "add")
_int, _words, _cells = types.int64, types.int64[::1], types.uint16[::1]


@instruction(_strip, _words, _int)
def load_strip(emit: Emitter, words: Any, index: Any) -> Any:
    return emit.bitcast(emit.load(emit.pointer(words, index, STRIP_WORDS), align=8), _VECTOR)


@instruction(types.void, _words, _int, _strip)
def store_strip(emit: Emitter, words: Any, index: Any, strip: Any) -> Any:
    emit.store(emit.bitcast(strip, _AS_WORDS), emit.pointer(words, index, STRIP_WORDS), align=8)


@instruction(_strip, _strip, _strip)
def without(emit: Emitter, strip: Any, dropped: Any) -> Any:
    return emit.and_(strip, emit.not_(dropped))


@instruction(_strip, _strip)
def count_byte_bits(emit: Emitter, strip: Any) -> Any:
    return emit.call_llvm(f"ctpop.v{STRIP_BYTES}i8", _VECTOR, strip)


@instruction(_strip, _words, _int)
def low_bits(emit: Emitter, bounds: Any, less: Any) -> Any:
    """Byte i has its lowest bounds[i + 1] - bounds[i] - less bits set: from none to all eight."""
    kind = ir.VectorType(INT32, STRIP_BYTES)
    first = emit.insert_element(kind(None), emit.trunc(less, INT32), INT32(0))
    upper, lower = (emit.load(emit.pointer(bounds, INT64(i), STRIP_BYTES), align=8) for i in (1, 0))
    bits = emit.trunc(emit.sub(upper, lower), kind)
    bits = emit.sub(bits, emit.shuffle_vector(first, first, kind(None)))
    for bound, limit in (("smax", 0), ("smin", 8)):
        bits = emit.call_llvm(f"{bound}.v{STRIP_BYTES}i32", kind, bits, kind(limit))
    return emit.trunc(emit.sub(emit.shl(kind(1), bits), kind(1)), _VECTOR)


@instruction(_int, _cells, _int, _strip, _int)
def append_nonzero(emit: Emitter, numbers: Any, end: Any, strip: Any, first: Any) -> Any:
    """Append first + i to numbers[:end] for each word i that is not zero. Return the new end.

    Four numbers from the old end on are overwritten.
    """
    is_zero = emit.icmp_unsigned("==", emit.bitcast(strip, _AS_WORDS), _AS_WORDS(None))
    zeros = emit.zext(emit.bitcast(is_zero, ir.IntType(STRIP_WORDS)), INT64)
    kind = ir.VectorType(ir.IntType(16), STRIP_WORDS)
    orders = [kind(sorted(range(4), key=lambda i: case >> i & 1)) for case in range(16)]
    table = emit.context.insert_unique_const(
        emit.module, "nonzero_first", ir.ArrayType(kind, 16)(orders)
    )
    order = emit.bitcast(emit.load(emit.gep(table, [INT64(0), zeros])), INT64)
    appended = emit.add(order, emit.mul(first, INT64(0x0001_0001_0001_0001)))
    emit.store(emit.bitcast(appended, kind), emit.pointer(numbers, end, STRIP_WORDS), align=2)
    return emit.sub(emit.add(end, INT64(STRIP_WORDS)), emit.ctpop(zeros))


@instruction(types.void, _cells, _int)
def prefetch(emit: Emitter, cells: Any, index: Any) -> Any:
    """Start to fetch a cell that will soon be needed. An index out of range does no harm."""
    place = emit.bitcast(emit.gep(cells.data, [index]), ir.IntType(8).as_pointer())
    emit.call_llvm("prefetch.p0", ir.VoidType(), place, INT32(0), INT32(3), INT32(1))


@instruction(types.void, _cells, _int, _strip)
def add_saturating(emit: Emitter, cells: Any, index: Any, strip: Any) -> Any:
    """Add the even bytes, and then the odd ones, to the cells from `index` on.

    That order is the quickest to widen. A cell that reaches 65,535 stays there.
    """
    kind = ir.VectorType(ir.IntType(16), _HALF)
    both = emit.bitcast(strip, kind)
    for first, terms in (0, emit.and_(both, kind(0xFF))), (_HALF, emit.lshr(both, kind(8))):
        place = emit.pointer(cells, emit.add(index, INT64(first)), _HALF)
        sums = emit.call_llvm(f"uadd.sat.v{_HALF}i16", kind, emit.load(place, align=2), terms)
        emit.store(sums, place, align=2)


@instruction(types.void, _words, _cells, _int, _cells)
def add_products(emit: Emitter, sums: Any, cells: Any, index: Any, other_cells: Any) -> Any:
    """Add cells[index + i] * other_cells[index + i] to sums[i], for a strip's worth of i."""
    kind = ir.VectorType(INT64, STRIP_BYTES)
    factors = (
        emit.load(emit.pointer(c, index, STRIP_BYTES), align=2) for c in (cells, other_cells)
    )
    products = emit.mul(*(emit.zext(factor, kind) for factor in factors))
    place = emit.pointer(sums, INT64(0), STRIP_BYTES)
    emit.store(emit.add(emit.load(place, align=8), products), place, align=8)


@instruction(types.void, _words, _int, _words, _words, _int)
def transpose_bytes(emit: Emitter, strips: Any, to: Any, words: Any, starts: Any, skip: Any) -> Any:
    """Write 16 strips. Byte i of strip b is byte b of the two words at starts[i] + skip."""

    def two_words(lane: int) -> Any:
        start = emit.load(emit.pointer(starts, INT64(lane), 1), align=8)
        place = emit.pointer(words, emit.add(emit.extract_element(start, INT32(0)), skip), 2)
        return emit.bitcast(emit.load(place, align=8), ir.VectorType(ir.IntType(8), _HALF))

    def shuffled(first: Any, second: Any, order: list[int]) -> Any:
        return emit.shuffle_vector(first, second, ir.VectorType(INT32, STRIP_BYTES)(order))

    def riffled(first: Any, second: Any, start: int) -> Any:
        """Interleave eight bytes of each, in both halves of the strips at once."""
        taken = [half + start + i for half in (0, _HALF) for i in range(8)]
        return shuffled(first, second, [i + side for i in taken for side in (0, STRIP_BYTES)])

    in_order = list(range(STRIP_BYTES))
    rows = [shuffled(two_words(i), two_words(i + _HALF), in_order) for i in range(_HALF)]
    for _ in range(4):  # Each round moves one bit of a row's number into the byte's number.
        rows = [riffled(rows[i], rows[i + 8], start) for i in range(8) for start in (0, 8)]
    for number, row in enumerate(rows):
        place = emit.pointer(strips, emit.add(to, INT64(number * STRIP_WORDS)), STRIP_WORDS)
        emit.store(emit.bitcast(row, _AS_WORDS), place, align=8)


@instruction(types.void, _words, _int)
def transpose_bits(emit: Emitter, strips: Any, first: Any) -> Any:
    """Take eight strips, each eight after the last. Swap bit j of the i-th with bit i of the j-th.

    That happens in each of the 32 bytes apart.
    """
    indexes = (emit.add(first, INT64(8 * i * STRIP_WORDS)) for i in range(8))
    places = [emit.pointer(strips, index, STRIP_WORDS) for index in indexes]
    rows = [emit.load(place, align=8) for place in places]
    for gap, pattern in ((1, b"\x55"), (2, b"\x33"), (4, b"\x0f")):
        stays, shift = _AS_WORDS(int.from_bytes(pattern * 8)), _AS_WORDS(gap)
        for low in (i for i in range(8) if not i & gap):
            differ = emit.and_(emit.xor(emit.lshr(rows[low], shift), rows[low + gap]), stays)
            rows[low] = emit.xor(rows[low], emit.shl(differ, shift))
            rows[low + gap] = emit.xor(rows[low + gap], differ)
    for row, place in zip(rows, places, strict=True):
        emit.store(row, place, align=8)
