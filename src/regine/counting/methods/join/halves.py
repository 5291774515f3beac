"""Make half boards from quadrants, and count the pairs of halves that fit together."""

from typing import NamedTuple

from regine.compiled.bits import is_raised
from regine.compiled.jit import inlined, kernel, subroutine
from regine.compiled.lanes import LANES, Words, append_where_zero, lanes_from, load, repeat
from regine.counting.methods.join.quadrants import Placements
from regine.counting.methods.join.sieve import STACK_ROOM, Workspace, count_disjoint_pairs


class Side(NamedTuple):
    """The two quadrants of the west or the east. Groups of the same number fill its columns."""

    north: Placements
    south: Placements

    def room(self, most: int) -> int:
        """Room for any list of halves, or for `most` if that is less, but always for a group."""
        north, south = (quadrant.sizes.max(axis=0) for quadrant in self)
        return int(max(min(north @ south, most), (north * south).max()))


@kernel
def join_halves(
    words: Side, queries: Side, jobs: Words, counts: Words, space: Workspace, stop: Words
) -> None:
    """Count each job's solutions: its two row sets, a range of word groups and one of queries."""
    for i in range(len(jobs)):
        north, south, first_word, word_limit, first_query, query_limit = jobs[i]
        while first_word < word_limit and first_query < query_limit and not is_raised(stop):
            word_end, next_word = make_halves(
                words, north, south, first_word, word_limit, space.words
            )
            query_end, next_query = 0, query_limit
            if word_end:
                query_end, next_query = make_halves(
                    queries, north, south, first_query, query_limit, space.queries
                )
            counts[i] += count_disjoint_pairs(space, word_end, query_end, stop)
            first_query = next_query
            if first_query == query_limit:
                first_word, first_query = next_word, jobs[i, 4]


@subroutine
def make_halves(
    side: Side, north: int, south: int, first: int, limit: int, halves: Words
) -> tuple[int, int]:
    """Write the halves of as many groups as fit. Return how many, and the first group left out."""
    end = 0
    for group in range(first, limit):
        upper_start, uppers = side.north.starts[north, group], side.north.sizes[north, group]
        lower_start, lowers = side.south.starts[south, group], side.south.sizes[south, group]
        if end + uppers * lowers > len(halves) // STACK_ROOM:
            return end, group
        upper_words, lower_words = side.north.words[upper_start:], side.south.words[lower_start:]
        # Either group can go into the lanes: take the one that leaves fewer of them idle.
        if uppers * (-lowers % LANES) <= lowers * (-uppers % LANES):
            end = append_fitting(halves, end, upper_words[:uppers], lower_words, lowers)
        else:
            end = append_fitting(halves, end, lower_words[:lowers], upper_words, uppers)
    return end, limit


@inlined
def append_fitting(halves: Words, end: int, words: Words, others: Words, count: int) -> int:
    """Append the union of each word with each of the first `count` others that it fits."""
    for at in range(0, count, LANES):
        past_end = lanes_from(count - at)  # Set on both sides, these lanes always clash.
        other = load(others, at) | past_end
        for i in range(len(words)):
            word = repeat(words[i]) | past_end
            end = append_where_zero(halves, end, word | other, word & other)
    return end
