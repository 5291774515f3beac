"""Rooks before queens: every wanted row needs a column of its own, and the other way round.

A search takes ages to see that 30 rows cannot share 29 columns. Augmenting paths see it at once.
"""

from regine.solving.cover import Cover
from regine.solving.strategies import Status, Strategy

LINES_PER_TURN = 128


def refute_by_matching(cover: Cover) -> Strategy:
    rows, columns = cover.lines[:, 0].tolist(), cover.lines[:, 1].tolist()
    for lines, partners in (rows, columns), (columns, rows):
        options: dict[int, set[int]] = {}
        for line, partner in zip(lines, partners, strict=True):
            if line < cover.wanted_count:
                options.setdefault(line, set()).add(partner)
        matched: dict[int, int] = {}
        for done, line in enumerate(options, 1):
            if not _match(line, options, matched):
                yield Status.IMPOSSIBLE
            if done % LINES_PER_TURN == 0:
                yield Status.UNDECIDED


def _match(newcomer: int, options: dict[int, set[int]], matched: dict[int, int]) -> bool:
    """Find one more line a partner, passing others' partners along. `matched` goes both ways."""
    reached_from: dict[int, int] = {}
    queue = [newcomer]
    for line in queue:
        for partner in options[line].difference(reached_from):
            reached_from[partner] = line
            if partner not in matched:
                _pass_along(partner, reached_from, matched)
                return True
            queue.append(matched[partner])
    return False


def _pass_along(partner: int | None, reached_from: dict[int, int], matched: dict[int, int]) -> None:
    while partner is not None:
        line = reached_from[partner]
        released = matched.get(line)
        matched[line], matched[partner] = partner, line
        partner = released
