"""The shape of a line, by which lines that one statement of a program has printed are known."""

import re

from regine.reading.words import CONSTANTS

NUMBER = re.compile(r"[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+(?:\.[0-9]+)?(?:e-[0-9]+)?")
_WORD = re.compile(r"\b[^\W\d_]{2,}\b")


def skeleton(line: str) -> str:
    """The line with 0 for every number, and with single spaces."""
    return " ".join(NUMBER.sub("0", line).split())


def wording(line: str) -> frozenset[str]:
    """The line's words. Unlike its skeleton, they do not grow with the size of a board."""
    return frozenset(_WORD.findall(line)) - CONSTANTS


def numbers_in(line: str) -> list[float]:
    return [float(number.replace(",", "")) for number in NUMBER.findall(line)]
