"""What the invalid boards of an output have in common."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from regine.checking.marks import Broken, Invalid
from regine.checking.verdict import Verdict
from regine.rules.attacks import LINE_NUMBERS, shared_lines, with_article

CLASHES = {line: f"two queens on one {line}" for line in LINE_NUMBERS}
HINTS = {
    "diagonal": ": it falls to the right, and keeps row - column the same",
    "antidiagonal": ": it rises to the right, and keeps row + column the same",
}
TOO_FEW = "too few queens"
BREAKS = {
    "cut short": "the end cut off",
    "not square": "a grid that is not square",
    "off the board": "a queen off the board",
    "wrong size": "the wrong size",
    "crash": "a report of an error",
}


class CommonFaults:
    """How many boards have each kind of fault. A board can have several."""

    def __init__(self, invalid: Sequence[Invalid]) -> None:
        self._invalid = invalid
        self._kinds = [tuple(kinds_of(entry.why)) for entry in invalid]
        self.counts = Counter(kind for kinds in self._kinds for kind in kinds)

    def examples(self, most: int) -> list[Invalid]:
        """The earliest boards, but those with a new mix of faults come first."""
        first_of_mix: dict[tuple[str, ...], int] = {}
        for position, kinds in enumerate(self._kinds):
            first_of_mix.setdefault(kinds, position)
        wanted = dict.fromkeys([*first_of_mix.values(), *range(min(most, len(self._invalid)))])
        return [self._invalid[position] for position in sorted(list(wanted)[:most])]

    def patterns(self) -> Iterator[str]:
        """What holds of every clash, and of every board with too few queens."""
        clashes = [line for line, kind in CLASHES.items() if kind in self.counts]
        if len(clashes) == 1:
            yield f"every clash is on {with_article(clashes[0])}{HINTS.get(clashes[0], '')}"
        if (row := _row_in_every_clash(self._verdicts_with(CLASHES.values()))) is not None:
            yield f"every clash involves row {row}"
        if gap := _common_gap(self._verdicts_with([TOO_FEW])):
            yield f"every board with too few queens lacks {gap}"

    def _verdicts_with(self, faults: Collection[str]) -> list[Verdict]:
        return [
            entry.why
            for entry, kinds in zip(self._invalid, self._kinds, strict=True)
            if isinstance(entry.why, Verdict) and any(kind in faults for kind in kinds)
        ]


def kinds_of(why: Verdict | Broken) -> Iterator[str]:
    if isinstance(why, Broken):
        yield BREAKS.get(why.kind, "text that cannot be read")
        return
    if why.puzzle_size is not None:
        yield BREAKS["wrong size"]
        return
    queens = why.board.queens
    if len(queens) != why.n:
        yield "too many queens" if len(queens) > why.n else TOO_FEW if queens else "no queen at all"
    yield from (CLASHES[line] for line in shared_lines(queens))
    if why.lost_givens:
        yield "a given queen left out"
    if why.on_blocked:
        yield "a queen on a blocked square"


def _row_in_every_clash(verdicts: Sequence[Verdict]) -> int | None:
    common = set(range(max((verdict.n for verdict in verdicts), default=0)))
    for verdict in verdicts:
        for (row, _), (other_row, _), _ in verdict.board.conflicts():
            common &= {row, other_row}
        if not common:
            break
    return common.pop() if len(common) == 1 else None


def _common_gap(verdicts: Sequence[Verdict]) -> str | None:
    """The rows that are empty on all of the boards, or else the columns."""
    n = min((verdict.n for verdict in verdicts), default=0)
    for axis, line in enumerate(["row", "column"]):
        used = {queen[axis] for verdict in verdicts for queen in verdict.board.queens}
        match sorted(set(range(n)) - used):
            case [gap]:
                place = {0: "its first", n - 1: "its last"}.get(gap, "a")
                return f"{place} queen: {line} {gap} is empty"
            case [_, *_] as gaps:
                return f"those of {line}s {', '.join(map(str, gaps))}"
    return None
