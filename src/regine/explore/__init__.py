"""A web page that plays a record of the textbook search, one step at a time."""

import json
import re
from collections import Counter
from importlib.resources import files

from regine.drawing.outlines import QUEEN
from regine.errors import SizeError
from regine.explore.recorder import steps

LARGEST = 10


def page(n: int) -> str:
    """The HTML for size n, with its style, scripts and record inside it."""
    if not 1 <= n <= LARGEST:
        raise SizeError(f"the size to explore must be from 1 to {LARGEST}")

    def script(link: re.Match[str]) -> str:
        text = _record_script(n) if link[1] == "record.js" else _source(link[1])
        return f"<script>\n{text}</script>"

    def style(link: re.Match[str]) -> str:
        return f"<style>\n{_source(link[1])}</style>"

    html = re.sub(r'<link rel="stylesheet" href="(.+?)">', style, _source("index.html"))
    return re.sub(r'<script src="(.+?)"></script>', script, html)


def _source(name: str) -> str:
    return (files(__name__) / "page" / name).read_text(encoding="utf-8")


def _record_script(n: int) -> str:
    """Few steps differ, so each is written once, and the search as a list of their numbers."""
    search = list(steps(n))
    numbers = {step: number for number, (step, _) in enumerate(Counter(search).most_common())}
    record = {
        "n": n,
        "queenOutline": QUEEN.svg_path(),
        "steps": [step._asdict() for step in numbers],
        "order": [numbers[step] for step in search],
    }
    return f"const record = {json.dumps(record, separators=(',', ':'))};\n"
