"""A program's own text on a page. It stays text, and every cut in it is marked."""

from collections.abc import Sequence
from html import escape

from regine.support.text import printable, without_colours

MOST_LINES = 20
LONGEST_LINE = 300
_LEFT_OUT = "[... lines left out]"


def text(words: str) -> str:
    return escape(printable(without_colours(words).expandtabs()))


def paragraph(words: str) -> str:
    return f"<p>{text(words)}</p>"


def excerpt(title: str, lines: Sequence[str], before: bool = False, after: bool = False) -> str:
    """Some lines, which may have had others before or after them."""
    shown = [
        x if len(x) <= LONGEST_LINE else f"{x[:LONGEST_LINE]} [... the line goes on]" for x in lines
    ]
    body = "\n".join(map(text, [*[_LEFT_OUT] * before, *shown, *[_LEFT_OUT] * after]))
    return f"{paragraph(title)}<pre>\n{body}</pre>" if body.strip() else ""


def around(title: str, lines: Sequence[str], wanted: int) -> str:
    """The start of the lines if the one `wanted` is there, and else what leads up to it."""
    start = 0 if wanted < MOST_LINES else wanted + 1 - MOST_LINES
    shown = lines[start : start + MOST_LINES]
    return excerpt(title, shown, start > 0, start + len(shown) < len(lines))
