"""`Strip`: 32 bytes that a kernel handles as one value, with & | and a + for each byte.

Strips are kept in arrays of words, and addressed by their first word. Two neighbours may be loaded
as one `Lanes`, a *pair*, which halves the work on a CPU with registers of 64 bytes.
"""

from itertools import product
from typing import Any, TypeAlias

from llvmlite import ir
from numba import types

from regine.compiled.intrinsics import INT32, INT64, Emitter, instruction, vector_type
from regine.compiled.lanes import LANES, LANES_TYPE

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


def _count_byte_bits(emit: Emitter, strips: Any) -> Any:
    kind = ir.VectorType(ir.IntType(8), STRIP_BYTES if strips.type == _VECTOR else 2 * STRIP_BYTES)
    counts = emit.call_llvm(f"ctpop.v{kind.count}i8", kind, emit.bitcast(strips, kind))
    return emit.bitcast(counts, strips.type)


count_byte_bits = instruction(_strip, _strip)(_count_byte_bits)
count_byte_bits_of_pair = instruction(LANES_TYPE, LANES_TYPE)(_count_byte_bits)


@instruction(_strip, LANES_TYPE)
def sum_of_pair(emit: Emitter, pair: Any) -> Any:
    """Add its two strips, byte by byte."""
    both = (emit.picked(range(first, first + STRIP_WORDS), pair) for first in (0, STRIP_WORDS))
    return emit.add(*(emit.bitcast(words, _VECTOR) for words in both))


@instruction(_strip, _words, _int)
def low_bits(emit: Emitter, bounds: Any, less: Any) -> Any:
    """Byte i has its lowest bounds[i + 1] - bounds[i] - less bits set: from none to all eight."""
    kind = ir.VectorType(INT32, STRIP_BYTES)
    upper, lower = (emit.load(emit.pointer(bounds, INT64(i), STRIP_BYTES), align=8) for i in (1, 0))
    bits = emit.trunc(emit.sub(upper, lower), kind)
    bits = emit.sub(bits, emit.repeated(emit.trunc(less, INT32), STRIP_BYTES))
    for bound, limit in (("smax", 0), ("smin", 8)):
        bits = emit.call_llvm(f"{bound}.v{STRIP_BYTES}i32", kind, bits, kind(limit))
    return emit.trunc(emit.sub(emit.shl(kind(1), bits), kind(1)), _VECTOR)


def _append_nonzero(emit: Emitter, numbers: Any, end: Any, strips: Any, first: Any) -> Any:
    """Append first + i to numbers[:end] for each word i that is not zero. Return the new end.

    From the old end on, as many numbers are overwritten as there are words.
    """
    count = STRIP_WORDS if strips.type == _VECTOR else LANES
    words = emit.bitcast(strips, ir.VectorType(INT64, count))
    is_zero = emit.icmp_unsigned("==", words, words.type(None))
    zeros = emit.zext(emit.bitcast(is_zero, ir.IntType(count)), INT64)
    kind = ir.VectorType(ir.IntType(16), count)
    orders = [kind(sorted(range(count), key=lambda i: case >> i & 1)) for case in range(2**count)]
    table = emit.context.insert_unique_const(
        emit.module, f"nonzero_first_of_{count}", ir.ArrayType(kind, len(orders))(orders)
    )
    order = emit.load(emit.gep(table, [INT64(0), zeros]))
    appended = emit.add(order, emit.repeated(emit.trunc(first, kind.element), count))
    emit.store(appended, emit.pointer(numbers, end, count), align=2)
    return emit.sub(emit.add(end, INT64(count)), emit.ctpop(zeros))


append_nonzero = instruction(_int, _cells, _int, _strip, _int)(_append_nonzero)
append_nonzero_of_pair = instruction(_int, _cells, _int, LANES_TYPE, _int)(_append_nonzero)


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


def _strips_at_once(emit: Emitter) -> int:
    """How many strips a register holds. A wider transposition runs out of registers."""
    return 2 if emit.cpu_has("avx512bw") else 1


@instruction(types.void, _words, _int, _words, _words, _int)
def transpose_bytes(emit: Emitter, strips: Any, to: Any, words: Any, starts: Any, skip: Any) -> Any:
    """Write 32 strips. Byte i of strip b is byte b of the four words at starts[i] + skip."""
    count = _strips_at_once(emit)
    width = count * STRIP_BYTES

    def bytes_of(lane: int, first_word: int) -> Any:
        start = emit.load(emit.pointer(starts, INT64(lane), 1), align=8)
        start = emit.add(emit.extract_element(start, INT32(0)), emit.add(skip, INT64(first_word)))
        found = emit.load(emit.pointer(words, start, 2 * count), align=8)
        return emit.bitcast(found, ir.VectorType(ir.IntType(8), width // 2))

    def riffled(first: Any, second: Any, start: int) -> Any:
        """Interleave eight bytes of each, in all halves of the strips at once."""
        taken = [half + start + i for half in range(0, width, _HALF) for i in range(8)]
        return emit.picked((i + side for i in taken for side in (0, width)), first, second)

    halves = [first + side for first in range(0, width // 2, _HALF) for side in (0, width // 2)]
    order = [half + i for half in halves for i in range(_HALF)]
    for word in range(0, STRIP_WORDS, 2 * count):
        rows = [emit.picked(order, bytes_of(i, word), bytes_of(i + _HALF, word)) for i in range(16)]
        for _ in range(4):  # Each round moves one bit of a row's number into the byte's number.
            rows = [riffled(rows[i], rows[i + 8], start) for i in range(8) for start in (0, 8)]
        for (byte, row), part in product(enumerate(rows, 8 * word), range(count)):
            strip = emit.picked(range(part * STRIP_BYTES, (part + 1) * STRIP_BYTES), row)
            index = emit.add(to, INT64((byte + part * _HALF) * STRIP_WORDS))
            place = emit.pointer(strips, index, STRIP_WORDS)
            emit.store(emit.bitcast(strip, _AS_WORDS), place, align=8)


@instruction(types.void, _words, _int)
def transpose_bits(emit: Emitter, strips: Any, first: Any) -> Any:
    """Take eight pairs of strips, each eight strips after the last, and transpose their bits.

    In each of the 64 bytes apart, bit j of the i-th pair changes places with bit i of the j-th.
    """
    kind = ir.VectorType(INT64, _strips_at_once(emit) * STRIP_WORDS)
    for word in range(0, 2 * STRIP_WORDS, kind.count):
        indexes = (emit.add(first, INT64(word + 8 * i * STRIP_WORDS)) for i in range(8))
        places = [emit.pointer(strips, index, kind.count) for index in indexes]
        rows = [emit.load(place, align=8) for place in places]
        for gap, pattern in ((1, b"\x55"), (2, b"\x33"), (4, b"\x0f")):
            stays, shift = kind(int.from_bytes(pattern * 8)), kind(gap)
            for low in (i for i in range(8) if not i & gap):
                differ = emit.and_(emit.xor(emit.lshr(rows[low], shift), rows[low + gap]), stays)
                rows[low] = emit.xor(rows[low], emit.shl(differ, shift))
                rows[low + gap] = emit.xor(rows[low + gap], differ)
        for row, place in zip(rows, places, strict=True):
            emit.store(row, place, align=8)
