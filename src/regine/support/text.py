"""Users' text in a message."""

import re


def without_colours(text: str) -> str:
    """Without a terminal's codes, which also clear the screen or move the cursor."""
    return re.sub(r"\x1b\[[0-9;?]{0,40}[A-Za-z]", "", text) if "\x1b" in text else text


def printable(text: object) -> str:
    """The text with its control characters spelled out, so that it cannot drive a terminal."""
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in str(text))


def quoted(text: str) -> str:
    """The text made short and printable, in quotes."""
    text = text.strip()
    return repr(text if len(text) <= 30 else text[:27] + "...")


def counted(number: int, noun: str) -> str:
    plural = "es" if noun.endswith("s") else "s"
    return f"{number} {noun}{'' if number == 1 else plural}"
