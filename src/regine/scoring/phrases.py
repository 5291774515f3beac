"""Whether a marked answer says that there is no solution, and means it."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

MOST_PHRASES = 20
REACH = 200  # So many characters on each side of a phrase can change its meaning.

_PHRASE = re.compile(r"(?<![a-z])(?:impossible|no[\s*_]+solutions?|unsolvable)(?![a-z])")
_CLAUSE_END = re.compile(r"(?<!not),|[.;:!?\n(]| - | so ")
_DOUBT = re.compile(r"\b(?:not|no|never|nothing|neither|nor|cannot|if|whether|or)\b|n't\b")
_TAKEN_BACK = re.compile(
    r"""(?:[^.!\n]|\.\.\.)*!?\?  # A question
      | \W*(?:if|unless)\b      # A condition
      | "?:\ ?(?:false|no\W*$)  # A field""",
    re.VERBOSE,
)
_OR_BEFORE = re.compile(r"(?:\bor|\w ?/)\W{0,9}(?:(?:it|is|s|there|else)\W{1,9}){0,3}$")
_OR_AFTER = re.compile(r"(?: exists?)?\W{0,9}(?:or\b|/)\W{0,9}")


class Phrase(NamedTuple):
    before: str
    after: str
    is_first: bool  # Whether `before` is all that precedes it.

    @property
    def is_a_choice(self) -> bool:
        """A choice between two of the phrases is none."""
        other, previous = _OR_AFTER.match(self.after), _OR_BEFORE.search(self.before[-40:])
        if other and not _PHRASE.match(self.after, other.end()):
            return True
        return bool(previous) and not _PHRASE.search(self.before[-40:])

    @property
    def is_asserted(self) -> bool:
        clause = _CLAUSE_END.split(self.before)[-1]
        return not (self.is_a_choice or _DOUBT.search(clause) or _TAKEN_BACK.match(self.after))

    @property
    def opens_the_answer(self) -> bool:
        """Whether it comes first, or stands in a first sentence that has no numbers."""
        starts_it = not re.search(r"[0-9.!\n]", self.before.lstrip())
        is_closed = re.match(r"[^0-9\n]*[.!]|\W*\n", self.after)
        is_in_front = not any(map(str.isalnum, self.before))
        return self.is_first and (is_in_front or bool(starts_it and is_closed))


def phrases_in(text: str) -> Iterator[Phrase]:
    for found in islice(_PHRASE.finditer(text), MOST_PHRASES):
        start, end = found.span()
        before, after = text[max(start - REACH, 0) : start], text[end : end + REACH]
        yield Phrase(before.replace("_", " "), after, start <= REACH)  # That is Markdown.


def is_only_a_phrase(line: str) -> bool:
    return bool(_PHRASE.fullmatch(line.strip(" \t*_`\"'.!#")))
