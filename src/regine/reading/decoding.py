"""From a file's bytes to plain lower-case text."""

import json
from unicodedata import category, normalize

from regine.errors import NotationError
from regine.support.text import without_colours

MOST_BYTES = 2**28

_TYPOGRAPHY = {
    **dict.fromkeys(map(chr, range(0x2500, 0x2580)), "+"),  # Box drawing; straight pieces follow.
    **dict.fromkeys("│┃║┆┇┊┋╎╏¦", "|"),
    **dict.fromkeys("─━═┄┅┈┉╌╍‾¯", "="),
    **dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-"),
    **dict.fromkeys("\x85\u2028\u2029", "\n"),
    **{"\u2018": "'", "\u2019": "'", "“": '"', "”": '"', "„": '"', "\xd7": "x", "→": "->"},
}


def decoded(data: str | bytes) -> str:
    if not isinstance(data, str | bytes):
        raise TypeError(f"the text must be a string or bytes, not {type(data).__name__}")
    if len(data) > MOST_BYTES:
        raise too_long(MOST_BYTES)
    return data if isinstance(data, str) else data.decode(json.detect_encoding(data), "replace")


def plain_text(data: str | bytes) -> str:
    if "\0" in (text := decoded(data)):
        raise NotationError("the input is not text")
    return plain(text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a"))


def too_long(most: int) -> NotationError:
    return NotationError(f"the input is too long: the limit is {most >> 20:,} MiB")


def plain(text: str) -> str:
    """The text without colours, typography, accents and capitals."""
    # Characters are normalised one by one: a long run of accents would take quadratic time.
    table = {
        ord(character): _TYPOGRAPHY.get(character) or normalize("NFKC", character)
        for character in (() if text.isascii() else set(text))
    }
    table |= {code: "" for code in table if category(chr(code)) in ("Mn", "Cf")}
    text = without_colours(text)
    return (text.translate(table) if table else text).lower()
