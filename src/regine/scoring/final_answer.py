"""The part of a text that is judged. Reasoning may be long, so nothing here reads it through."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_THINKING = re.compile("<(/?)think>")
_LABEL = re.compile(r"answer[*_ ]{0,4}:(?:\*\*|__)?")  # It may be bold.
_IN_A_SENTENCE = re.compile(r"[a-z](?: the )?\Z")
_BOX = re.compile(r"\\boxed *{")
_BRACE = re.compile(r"\\[\\{}]|[{}]")


class Span(NamedTuple):
    start: int
    stop: int


def without_reasoning(text: str) -> str:
    """Leave out what stands in <think>, closed or not, or before a lone </think>."""
    kept: list[str] = []
    start: int | None = 0  # Of the text since the last reasoning, or None within some.
    for tag in _THINKING.finditer(text):
        if tag[1]:
            if start is not None:  # It was never opened.
                kept.clear()
            start = tag.end()
        elif start is not None:
            kept, start = [*kept, text[start : tag.start()]], None
    return "\n".join(kept if start is None else [*kept, text[start:]])


def last_mark(text: str) -> str | None:
    """What the last <answer>, box or `Answer:` holds. A mark round `Answer:` ends it too."""
    closed = [span for span in (_last_tags(text), _last_box(text)) if span]
    start, stop = max(closed, default=Span(0, len(text)))
    if label := _last_label(text, start):
        ends = (span.stop for span in closed if label.start() < span.stop)
        return text[label.end() : min(ends, default=len(text))]
    return text[start:stop] if closed else None


def _last_tags(text: str) -> Span | None:
    start = text.rfind("<answer>", 0, max(text.rfind("</answer>"), 0))
    return Span(start + len("<answer>"), text.index("</answer>", start)) if start >= 0 else None


def _last_box(text: str) -> Span | None:
    limit = len(text)  # A box that is never closed leaves those round it open too.
    for place in _from_the_end(text, "\\boxed", 0):
        if box := _BOX.match(text, place):
            depth = 1
            for brace in _BRACE.finditer(text, box.end(), limit):
                if not (depth := depth + {"{": 1, "}": -1}.get(brace[0], 0)):
                    return Span(box.end(), brace.start())
            limit = place
    return None


def _last_label(text: str, start: int) -> re.Match[str] | None:
    """In the middle of a sentence, as in `let me check the answer:`, it is no label."""
    places = (
        place
        for place in _from_the_end(text, "answer", start)
        if not _IN_A_SENTENCE.search(text, max(place - 6, 0), place)
    )
    return next(filter(None, (_LABEL.match(text, place) for place in places)), None)


def _from_the_end(text: str, word: str, start: int) -> Iterator[int]:
    place = len(text)
    while (place := text.rfind(word, start, place)) >= 0:
        yield place
