"""Cutting a text into pieces, line by line except where brackets span several lines."""

import re
from collections.abc import Generator, Iterator

from regine.errors import NotationError
from regine.reading.brackets import LONGEST_VALUE, OPENING, Group, parse_group
from regine.reading.context import Line, quoted
from regine.reading.pieces import Kind, Piece, field_name, has_words, holds_data, piece_of
from regine.reading.values import is_remark, pieces_of, size_field

MOST_LINES = 6_000_000
LONG_LIST = 100_000  # In characters.

_BLANK_LINES = re.compile(r"(?:[ \f\v]*+\n)++")
_COMMENT = re.compile(r"\s*+(?:#++(?![0-9]|const)|%|//|\$)")
_SIZE = re.compile(
    r"""[\s,;#]*+(?:(?:letting|const|int)[\s,;]++)?
        (?:n|(?:board[\s,;_]?)?size|dimension)[\s,;]*+(?:[:=]|be\b)[\s,;]*+
        (-?[0-9]++(?:\.[0-9]++)?)(?:\ ?x\ ?\1)?(?!\w|[\s,;]*+x)[\s,;.:]*+""",
    re.VERBOSE,
)
_BOXED_CELLS = re.compile(r"(?:\[[^\[\]0-9]{0,3}\][\s,;]*+|\[ ?[01] ?\][\s,;]*+){2,}+")
_R_LABEL = re.compile(r" *+\[(?:,1|[0-9]++,)\] ")  # R prints a matrix with [,1] and [1,].
_LABEL = re.compile(r"[a-z0-9][\s,;]*+(?:[:=]|be\b)")
_BRACKET_BELOW = re.compile(r"\s*+(?=[\[({])")
_LIST_START = re.compile(r"\s*+[\[(]?\s*+(?:[0-9]{1,9}[ \t,;]{1,9}){100}")
_LIST_CHARACTERS = dict.fromkeys(map(ord, "0123456789 \t,;"))


def scan(text: str) -> Iterator[Piece]:
    if len(text) > LONG_LIST and _is_one_upright_list(text):
        text = text.replace("\n", " ")
    if text.count("\n") > MOST_LINES:
        raise NotationError(f"the input is too long: the limit is {MOST_LINES:,} lines")
    start, number = 0, 1
    while start < len(text):
        if gap := _BLANK_LINES.match(text, start):
            start, number = gap.end(), number + gap[0].count("\n")
        line = Line(number, text[start : _line_end(text, start)], bool(gap))
        end = yield from _scan_line(text, start, line)
        start, number = end + 1, number + text.count("\n", start, end) + 1


def _is_one_upright_list(text: str) -> bool:
    """Whether this is one number to a line, and not many boards of packed digits."""
    sample = text[:LONG_LIST].split("\n")[1:-1]
    lengths = {len(number) for number in sample}
    return len(lengths) > 2 and not text.translate(dict.fromkeys(map(ord, "0123456789\n")))


def _line_end(text: str, start: int) -> int:
    end = text.find("\n", start)
    return len(text) if end < 0 else end


def _scan_line(text: str, start: int, line: Line) -> Generator[Piece, None, int]:
    """Yield the pieces that begin on a line, and return the end of the last line used."""
    end = start + len(line.text)
    if len(line.text) > LONG_LIST and _is_plain_list(line.text):
        yield Piece(Kind.LONG_LIST, line)
        return end
    if len(line.text) > LONGEST_VALUE:
        raise line.error(f"only a list of columns may be longer than {LONGEST_VALUE >> 20} MiB")
    if size := _SIZE.match(line.text):
        yield size_field(size[1], line)
        start, line = start + size.end(), line.saying(line.text[size.end() :])
    if _is_comment(line, text):
        return end
    if line.text.count("[") > 1 and _BOXED_CELLS.fullmatch(line.text.lstrip(" \t,;0123456789")):
        yield Piece(Kind.ROW, line.saying(re.sub(r"\][\s,;]*\[|[\[\]]", "|", line.text)))
    elif _R_LABEL.match(line.text):
        yield Piece(Kind.ROW, line.saying(re.sub(r"[\[\],]", " ", line.text)))
    elif OPENING.search(line.text) or _names_value_below(text, end, line):
        return (yield from _scan_brackets(text, start, line))
    elif line.text.strip(" "):
        yield piece_of(line)
    return end


def _is_comment(line: Line, text: str) -> bool:
    """Rows of blocked squares begin with # too, and a lone # may be a board of size 1."""
    if not _COMMENT.match(line.text):
        return False
    return has_words(line.text) or (len(line.text.strip()) < 2 and len(text) > 10)


def _is_plain_list(text: str) -> bool:
    return text.translate(_LIST_CHARACTERS) in ("", "[]", "()") and bool(_LIST_START.match(text))


def _names_value_below(text: str, end: int, line: Line) -> bool:
    return line.text.rstrip().endswith(("=", ":")) and bool(
        field_name(line.text) and _BRACKET_BELOW.match(text, end)
    )


def _scan_brackets(text: str, start: int, line: Line) -> Generator[Piece, None, int]:
    labelled, tail, end = _groups_on_line(text, start, line)
    outside = " ".join([*(label for label, _ in labelled), tail])
    has_company = bool(re.search(r"\w", outside) or labelled[0][1].name)
    data = [
        (label, group)
        for label, group in labelled
        if not (is_remark(group) and (has_company or has_words(" ".join(group.words))))
    ]
    if not data:
        yield piece_of(line.saying(outside)) if outside.strip() else Piece(Kind.BREAK, line)
    elif holds_data(outside):
        raise line.error(f"cannot tell which part of {quoted(line.text)} is the board")
    for label, groups in _by_label(data):
        yield from _labelled(label, groups, line)
    return end


def _groups_on_line(text: str, start: int, line: Line) -> tuple[list[tuple[str, Group]], str, int]:
    """Each group with the text before it, then the text after the last, and the line's end."""
    labelled: list[tuple[str, Group]] = []
    end = _line_end(text, start)
    if not OPENING.search(text, start, end) and (below := _BRACKET_BELOW.match(text, end)):
        end = _line_end(text, below.end())
    while opening := OPENING.search(text, start, end):
        group, after = parse_group(text, opening.start(), line)
        labelled.append((text[start : opening.start()], group))
        line = Line(line.number + text.count("\n", start, after), "")
        start, end = after, end if after <= end else _line_end(text, after)
    return labelled, text[start:end], end


def _by_label(labelled: list[tuple[str, Group]]) -> list[tuple[str, list[Group]]]:
    """Gather `(0, 1), (1, 3)` under the label that comes before the first."""
    gathered: list[tuple[str, list[Group]]] = []
    for label, group in labelled:
        if not gathered or _LABEL.search(label):
            gathered.append((label, []))
        gathered[-1][1].append(group)
    return gathered


def _labelled(label: str, groups: list[Group], line: Line) -> Iterator[Piece]:
    value = groups[0] if len(groups) == 1 else Group(line.saying("["), [*groups])
    if name := field_name(label):
        yield Piece(Kind.FIELD, line.saying(name), tuple(pieces_of(value, line)))
    elif label.lstrip().startswith("letting") and not re.search(r"\bq\w*", label):
        raise line.error(f"cannot tell what {quoted(label)} says about the board")
    else:
        yield from pieces_of(value, line)
