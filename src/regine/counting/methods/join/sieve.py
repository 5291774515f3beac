"""Count the pairs of a word and a query that share no bit, without testing most of them.

Take a bit that many words and many queries have. The words that have it need only meet the
queries that lack it, which rules out about a quarter of all pairs. Splitting on such bits again
and again leaves blocks of words that each meet a small share of the queries.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from regine.compiled.bits import is_raised, unsigned
from regine.compiled.jit import inlined, record_type, subroutine
from regine.compiled.lanes import (
    LANES,
    Words,
    aligned_words,
    append_where_zero,
    lane_numbers,
    load,
    repeat,
    store,
)
from regine.counting.methods.join.block import (
    BLOCK,
    MOST_TABLES,
    SIGN,
    TABLE_WORDS,
    count_block_pairs,
    union,
)

STACK_ROOM = 3  # A stack holds a list, and above it the shorter lists that are taken from it.
SAMPLE = 128  # Below 256, so that a byte can count how many of the sample have a bit.
SAMPLE_ERROR = 3
FEW_QUERIES = 400  # Testing so few is quicker than splitting the words once more.
QUERIES_PER_WORD = 2  # Past this, split the queries: that costs more blocks, but saves more tests.

# A task pairs a stretch of the word stack with one of the query stack, whose bits lie in `queried`.
TASK = record_type("word_start", "word_end", "query_start", "query_end", "queried")


class Workspace(NamedTuple):
    """One thread's buffers."""

    words: Words
    queries: Words
    tasks: Any
    word_tally: Words
    query_tally: Words
    planes: Words
    tables: Words

    @classmethod
    def holding(cls, halves: int) -> Workspace:
        return cls(
            words=aligned_words(STACK_ROOM * (halves + LANES)),
            queries=aligned_words(STACK_ROOM * (halves + LANES)),
            tasks=np.empty(SIGN + 1, TASK),  # Each level uses up a bit.
            word_tally=aligned_words(LANES),
            query_tally=aligned_words(LANES),
            planes=aligned_words(BLOCK),
            tables=aligned_words(MOST_TABLES * TABLE_WORDS),
        )


@subroutine
def count_disjoint_pairs(space: Workspace, word_end: int, query_end: int, stop: Words) -> int:
    """Count over space.words[:word_end] and space.queries[:query_end], using both up."""
    whole = space.tasks[0]
    whole.word_start, whole.word_end = 0, word_end
    whole.query_start, whole.query_end = 0, query_end
    whole.queried = union(space.queries[:query_end])
    depth = total = 0
    while depth >= 0 and not is_raised(stop):
        task = space.tasks[depth]
        words = space.words[task.word_start : task.word_end]
        queries = space.queries[task.query_start : task.query_end]
        if len(words) == 0 or len(queries) == 0:
            depth -= 1
            continue
        can_split = len(words) > BLOCK and len(queries) > FEW_QUERIES and has_room(space, task)
        bit = best_bit(space, words, queries) if can_split else 0
        if bit:
            depth += 1
            split_task(space, task, bit, space.tasks[depth])
        else:
            block = words[max(len(words) - BLOCK, 0) :]
            total += count_block_pairs(block, queries, task.queried, space.planes, space.tables)
            task.word_end -= len(block)
    return total


@inlined
def has_room(space: Workspace, task: Any) -> bool:
    word_top = 2 * task.word_end - task.word_start
    query_top = 2 * task.query_end - task.query_start
    return bool(word_top + LANES <= len(space.words) and query_top + LANES <= len(space.queries))


@subroutine
def split_task(space: Workspace, task: Any, bit: int, part: Any) -> None:
    """Move one side's entries that have the bit to `part`, to meet the other's that lack it."""
    word_count, query_count = task.word_end - task.word_start, task.query_end - task.query_start
    part.word_start, part.query_start = task.word_end, task.query_end
    if query_count > QUERIES_PER_WORD * word_count:
        task.query_end, part.query_end = move_having(
            space.queries, task.query_start, task.query_end, bit
        )
        part.word_end = copy_lacking(space.words, task.word_start, task.word_end, bit)
        part.queried, task.queried = task.queried, task.queried & ~bit
    else:
        task.word_end, part.word_end = move_having(space.words, task.word_start, task.word_end, bit)
        part.query_end = copy_lacking(space.queries, task.query_start, task.query_end, bit)
        part.queried = task.queried & ~bit
        return_surplus(space.words, task, part)


@inlined
def return_surplus(words: Words, task: Any, part: Any) -> None:
    """Give back the part's last few words, if they would make a block more than is needed."""
    moved, kept = part.word_end - part.word_start, task.word_end - task.word_start
    surplus = moved % BLOCK
    if moved > BLOCK and surplus <= -kept % BLOCK:
        part.word_end -= surplus
        source, target = words[part.word_end :], words[task.word_end :]
        for i in range(surplus):
            target[i] = source[i]
        task.word_end += surplus


@subroutine
def move_having(stack: Words, start: int, end: int, bit: int) -> tuple[int, int]:
    """Move the entries that have the bit to stack[end:]. Return the others' end, and theirs."""
    rest, top = start, end
    tail = end - (end - start) % LANES
    for i in range(start, tail, LANES):
        entries = load(stack, i)
        tested = entries & repeat(bit)
        top = append_where_zero(stack, top, entries, tested ^ repeat(bit))
        rest = append_where_zero(stack, rest, entries, tested)
    for i in range(tail, end):
        stack[unsigned(rest)] = stack[unsigned(top)] = entry = stack[unsigned(i)]
        top += entry & bit != 0
        rest += entry & bit == 0
    return rest, top


@subroutine
def copy_lacking(stack: Words, start: int, end: int, bit: int) -> int:
    """Copy the entries that lack the bit to stack[end:], and return their end."""
    top = end
    tail = end - (end - start) % LANES
    for i in range(start, tail, LANES):
        entries = load(stack, i)
        top = append_where_zero(stack, top, entries, entries & repeat(bit))
    for i in range(tail, end):
        stack[unsigned(top)] = entry = stack[unsigned(i)]
        top += entry & bit == 0
    return top


@subroutine
def best_bit(space: Workspace, words: Words, queries: Words) -> int:
    """The bit that rules out the most pairs, judging by samples; 0 if none would save a block."""
    tally_bits(words, space.word_tally)
    tally_bits(queries, space.query_tally)
    in_last_block = (len(words) - 1) % BLOCK + 1
    too_few = in_last_block * SAMPLE // len(words) + SAMPLE_ERROR
    best = 0
    for byte in range(8):
        for lane in range(LANES):
            in_words = space.word_tally[lane] >> 8 * byte & 255
            in_queries = space.query_tally[lane] >> 8 * byte & 255
            pairs = in_words * in_queries if in_words > too_few else 0
            best = max(best, pairs * 64 + 8 * byte + lane)
    return 1 << best % 64 if best >= 64 else 0


@inlined
def tally_bits(entries: Words, tally: Words) -> None:
    """Byte b of tally[i] becomes how many entries of an evenly spread sample have bit 8b + i."""
    counts = repeat(0)
    for i in range(SAMPLE):
        entry = entries[unsigned(i * len(entries)) // unsigned(SAMPLE)]
        counts += repeat(entry) >> lane_numbers() & repeat(0x0101010101010101)
    store(tally, 0, counts)
