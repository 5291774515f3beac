"""How much of this machine a count uses."""

from typing import NamedTuple

from regine.counting.methods.small_boards import WholePlan
from regine.counting.request import Request
from regine.support.arguments import as_thread_count

LARGEST_BRIEF = 19  # Such a board is counted in two seconds, or less.


class Workers(NamedTuple):
    threads: int
    cards: list[str]
    """The names of the GPUs that those threads feed."""


def local_workers(request: Request) -> Workers:
    """For a GPU this opens the cards, so a count that cannot have them is refused at once."""
    if request.threads is None and request.plan == WholePlan.name:
        return Workers(1, [])  # To ask how many CPUs there are would take longer than the count.
    threads = as_thread_count(request.threads, is_brief=request.board.n <= LARGEST_BRIEF)
    if request.device == "cpu":
        return Workers(threads, [])
    from regine.counting.methods.colours.gpu.cards import STREAMS_A_CARD, cards_for

    names = [card.name for card in cards_for(request.board.n).cards]
    if request.threads is None:
        return Workers(STREAMS_A_CARD * len(names), names)
    return Workers(max(threads, len(names)), names)
