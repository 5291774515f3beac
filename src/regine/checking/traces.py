"""Keep a trace of the search from the reader, which might take it for the start of a board."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from typing import TypeAlias

from regine.checking.shapes import NUMBER, wording
from regine.hints import Hints
from regine.reading import Reading, read_plain

Wordings: TypeAlias = Collection[frozenset[str]]

_PROSE = "text"


def possible_traces(lines: Sequence[str], n: int) -> Wordings:
    """The words of lines that recur with several numbers, but not with one for each row."""
    lengths = defaultdict[frozenset[str], Counter[int]](Counter)
    for line, times in Counter(lines).items():
        if (words := wording(line)) and (numbers := len(NUMBER.findall(line))) > 1:
            lengths[words][numbers] += times
    traces = set()
    for words, counts in lengths.items():
        [(usual, times)] = counts.most_common(1)
        if counts.total() > 1 and (usual < n or 2 * times <= counts.total()):
            traces.add(words)
    return traces


def read_without(
    lines: Sequence[str], traces: Wordings, prompt: int | None, hints: Hints
) -> Reading:
    """The lines of the traces are prose to the reader, and so is the line at the index `prompt`."""
    shown = [_PROSE if wording(line) in traces else line for line in lines] if traces else [*lines]
    if prompt is not None:
        shown[prompt] = _PROSE
    return read_plain("\n".join(shown), hints)
