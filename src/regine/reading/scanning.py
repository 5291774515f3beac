"""Cutting a text into the lines that forms read.

Markup and comments come off first. Brackets may then join several lines into one, and keys may
part one line into several fields.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from regine.errors import NotationError
from regine.reading import words
from regine.reading.brackets import (
    LONGEST_VALUE,
    OPENING,
    length_of_whole_items,
    may_hold_board,
    parse_value,
)
from regine.reading.context import Context
from regine.reading.lines import Fault, Kind, Line
from regine.reading.patterns import Matches
from regine.reading.splitting import line_of, row_and_prose
from regine.reading.words import FIELD_KEYS, NUMBER, SIZE_KEYS, form_resembled, shape_of, words_of
from regine.support.text import quoted

MOST_LINES = 6_000_000
LONG_LIST = 100_000  # In characters.

_VALUE = "\0"  # Stands for a value in the text of its line. No input holds it.
_MARKUP = re.compile(  # Tags, wordless prompts, a bullet before squares, and escapes.
    r"</?[a-z]{2,20}>|^ ?(?:<|>{1,3}) ?|(?<=[-\w.|])(?:>{1,3}|%) ?$|^[-*•] (?=[a-p]\d)|\\(?=[-*_])"
)
_EMPHASIS = re.compile(r"(?<![^\s,;|])(\*\*|__|\*|_)([\w♛♕\[(][^*_|]{0,200})(?<! )\1(?![^\s,;|.:])")
_COMMENT = re.compile(
    r"(?:^ {0,40}(?:[%$](?!\\)|#{1,9} |//)|\s(?:#|//|%)(?! ?[0-9+]))"
    r"(?! ?\S\s\S\s)"  # More marks would make it a row with blocked squares.
)
_DECLARATION = r"(?:(?:letting|let|var|const|int)[\s,;]{1,9})?"
_KEY_IN_A_COMMENT = re.compile(
    rf"""\#{{1,9}}\s{{0,9}}{_DECLARATION}["']?
    (?:{"|".join(sorted(SIZE_KEYS | FIELD_KEYS)).replace(" ", ".")})["']?\s{{0,9}}(?:[:=]|be\b)""",
    re.VERBOSE,
)
_QUERY = re.compile(r"[| ]*\?- .*\)\.\s*")  # As Prolog echoes it.
_SERIAL_AFTER = re.compile(r"(?<=[0-9]{4}) +#[0-9]+\s*$")
_BOXED_CELLS = re.compile(r"[\s,;0-9]*(?:\[(?:[^\[\]0-9]{0,3}| ?[01] ?)\][\s,;]*){2,}")
_SPOKEN_LIST = re.compile(r"(?<![0-9])(?:[0-9]{1,2}, ){2,63}[0-9]{1,2}(,? [a-z]{1,3}) [0-9]+\.?$")
_R_LABEL = re.compile(r" *\[(?:,1|[0-9]+,)\] ")  # R prints a matrix with [,1] and [1,].
_KEY = re.compile(
    rf"""(?:^[\s,;]*|(?<=[\s,;{_VALUE}])){_DECLARATION}
    (?: (?:{"|".join(SIZE_KEYS).replace(" ", ".")})[\s,;]{{0,40}}(?:[:=]|be\b)[\s,;]{{0,40}}
        ["']?(?P<size>-?[0-9]+(?:\.[0-9]+)?)(?:\ ?x\ ?(?P=size))?["']?+
        (?!\.?\w|\ ?x|[\s,;]{{1,9}}[0-9]+\b)[.:]?
      | (?P<key>{"|".join(FIELD_KEYS).replace(" ", ".")})[\s,;]{{0,40}}(?:[:=]|be\b)
        (?![-._qx01\ ]{{5,}}$))  # Before a row of a grid, `queens:` is a prompt.""",
    re.VERBOSE,
)


def scan(text: str, context: Context) -> list[Line | Fault]:
    if len(text) > LONG_LIST and not text.translate(dict.fromkeys(b"0123456789\n")):
        shortest = min(map(len, text[:LONG_LIST].split()[1:-1]), default=9)
        is_one_list = shortest < 4 and (context.size or LONG_LIST) > 99  # Not packed lists.
        text = text.replace("\n", " ") if is_one_list else text
    if text.count("\n") > MOST_LINES:
        raise NotationError(f"the input is too long: the limit is {MOST_LINES:,} lines")
    written = text.split("\n")
    texts = list(map(lru_cache(4096)(_without_markup), written))
    plain_lines = lru_cache(4096)(_plain_lines)  # A listing repeats the same few rows.
    found: list[Line | Fault] = []
    end = failures = 0
    for number, text in enumerate(texts, 1):
        if not text and written[number - 1].strip():
            context.skipped.append(number)
            if "# - [" not in written[number - 1]:  # An item of YAML that is left out says nothing.
                context.comments.add(number)
        elif number > end and (lines := plain_lines(text)) is not None:
            found += [Line(number, x.kind, x.text, x.words, x.label, x.key) for x in lines]
        elif number > end:
            # To look again and again for a bracket that never closes would take quadratic time.
            last = len(texts) if failures < 5 else number
            try:
                text, values, end = _without_values(texts, number, last, context)
                found += _lines(number, text, iter(values))
            except NotationError as error:
                if not isinstance(error.args[0], Fault):
                    raise
                found += _broken(error.args[0], texts, number, context)
                failures += 1
    return found


def _broken(fault: Fault, texts: list[str], number: int, context: Context) -> list[Line | Fault]:
    """A list that is cut short is surely a board, and the lists that it holds whole still count."""
    text = texts[number - 1]
    label, bracket, inside = text.partition("[")
    if not bracket or fault.kind != "cut short":
        return [fault]
    if not label and not inside:
        return [fault._replace(is_sure=True)]
    if words.end_of_prose(inside[:1000]):
        return [fault]
    is_sure = not words.end_of_prose(label) or label.rstrip().endswith((":", "="))
    fault = fault._replace(is_sure=is_sure and not re.match("[0-9]+-", inside))
    if not (length := length_of_whole_items(inside)):
        return [fault]
    try:
        texts[number - 1] = f"{label}[{inside[:length]}]" + "}" * label.count("{")
        rest, values, _ = _without_values(texts, number, number, context)
        return [*_lines(number, rest, iter(values)), fault]
    except NotationError:
        return [fault]


def lines_of(matches: Matches, text: str) -> list[Line | Fault]:
    """A pattern's boards as lines that the named forms read. Other lines are prose, or broken."""
    texts, lines = dict(enumerate(text.split("\n"), 1)), list[Line | Fault]()
    signs = set("0123456789").union(*(texts.pop(number) for number in matches.lines))
    for number, line in texts.items():
        if signs.issuperset(line) and len(NUMBER.findall(line)) > 2:
            lines.append(Fault(number, f"{quoted(line)} is unlike the boards", form=matches.form))
        elif line.strip():
            lines.append(Line(number, Kind.PROSE, line))
    for number, queens in matches.boards:
        rows = queens if matches.form == "pairs" else [tuple(column for (column,) in queens)]
        items = [Line(number, Kind.DATA, " ".join(row), row, is_bracketed=True) for row in rows]
        lines.append(Line(number, Kind.NESTED, "", items=items, is_bracketed=True))
    return sorted(lines, key=lambda x: x.number if isinstance(x, Line) else x.line)


def _without_markup(text: str) -> str:
    if len(text) > LONG_LIST:
        return "row_0" if text.startswith("row_0,row_1,") else text  # No need for all the header.
    text = _MARKUP.sub("", text) if text.count("<") < 3 else text
    text = _without_emphasis(text)
    if "(" not in text and sum(map(text.count, "|,;")) > 3:  # A table's labels, such as `row 1`.
        text = re.sub(r"\b(?:row|col|column) (?=[0-9])", "", text)
    return _in_a_usual_spelling(_without_comment(text))


def _without_emphasis(text: str) -> str:
    """Stars round one mark are Markdown only among many cells: `**q**` is also a row of five."""
    in_cells = "***" not in text and (len(words_of(text)) > 3 or "|" in text.strip(" |"))
    return _EMPHASIS.sub(lambda m: m[2] if in_cells or shape_of(m[0]) != "R" else m[0], text)


def _without_comment(text: str) -> str:
    if "#" in text:
        text = _SERIAL_AFTER.sub("", text)
        key = _KEY_IN_A_COMMENT.search(text)
        if key and not text.count('"', 0, key.start()) % 2:  # Not within a string.
            text = text[: key.start()].rstrip()
    if "?-" in text and "[" not in text and _QUERY.fullmatch(text):
        return ""
    if not (comment := _COMMENT.search(text)):
        return text
    rest = text[comment.end() :]
    is_comment = words.end_of_prose(rest) or rest.startswith("- [")  # Words, or an item of YAML.
    return text[: comment.start()] if is_comment and '"' not in rest else text


def _in_a_usual_spelling(text: str) -> str:
    if text.count("[") > 1 and _BOXED_CELLS.fullmatch(cells := _out_of_strings(text)):
        return re.sub(r"\][\s,;]*\[|[\[\]]", "|", cells)
    if (spoken := _SPOKEN_LIST.search(text)) and words.is_permutation(NUMBER.findall(spoken[0])):
        return text[: spoken.start(1)] + "," + text[spoken.end(1) :]
    return text.translate(dict.fromkeys(b"[],", " ")) if _R_LABEL.match(text) else text


def _out_of_strings(text: str) -> str:
    """The cells of `['[x]', '[ ]']`."""
    return text.strip()[1:-1].replace("'", "") if text.lstrip().startswith("['[") else text


def _plain_lines(text: str) -> list[Line] | None:
    """What a line holds, or None if it holds values within values."""
    is_long = len(text) > LONG_LIST and len(words_of(text[:1000])) > 90
    if is_long and text.translate(dict.fromkeys(b"0123456789 \t,;")) in ("", "[]", "()"):
        return [Line(0, Kind.LONG_LIST, text)]
    if len(text) > LONGEST_VALUE:
        raise NotationError(f"only a list of columns may be over {LONGEST_VALUE >> 20} MiB long")
    if "[" in text or "(" in text or "{" in text:
        return None
    lines = list(_lines(0, text, iter(())))
    return None if any(line.items for line in lines) else lines


def _without_values(
    texts: list[str], number: int, last: int, context: Context
) -> tuple[str, list[Line], int]:
    """The text round the brackets on a line, the values in them, and the line where they end."""
    parts: list[str] = []
    values, remark, start = [], None, 0
    while opening := OPENING.search(text := texts[number - 1], start):
        before, inside = text[start : opening.start()], text[opening.end() : opening.end() + 200]
        is_open_remark = opening[0] == "(" and ")" not in inside and words.is_prose(before + inside)
        if (
            is_open_remark
            and not words.are_squares(words_of(inside)[:2])
            and not form_resembled(inside, strictly=True)
        ):
            break
        value, number, start = parse_value(texts, number, opening.start(), last)
        is_last = not texts[number - 1][start : start + 40].strip(" \t,;.")
        if _is_remark(value, before, is_first=not parts, is_last=is_last):
            remark = value
            parts.append(f"{before} {value.label[:-1]} ")
        else:
            values.append(value)
            parts.append(before + _VALUE)
    text = "".join(parts) + texts[number - 1][start:]
    remark = values[-1] if values and words.end_of_prose(texts[number - 1][start:]) else remark
    if remark:
        context.remarked.add(number)
    if remark and (values or line_of(0, text).kind is not Kind.PROSE):
        context.note(remark, "ignored a remark beside the board", leaves_out=True)
    return text, values, number


def _is_remark(value: Line, before: str, *, is_first: bool, is_last: bool) -> bool:
    """Even brackets with no shape of a board, such as `[]`, are data where data is expected."""
    is_announced = before.rstrip().endswith((":", "=", "be")) or (is_first and not before.strip())
    if is_announced and is_last and words.names_queens(value.label):
        return False
    key_ends = (key.end() for key in _KEY.finditer(before) if key["key"])
    if value.kind is not Kind.PROSE and len(before.rstrip()) in key_ends:
        return False
    if before.strip() == "-" and is_last and words.are_coordinates(value.text):  # An item of YAML.
        return False
    is_object = value.text == "{" and (value.items or before.strip())
    return not (is_object or may_hold_board(value))


def _lines(number: int, text: str, values: Iterator[Line]) -> Iterator[Line]:
    """Part `n = 8; queens: b4` into fields. Keys count only on a line that starts with one."""
    key, start = "", 0
    for match in [*(_KEY.finditer(text) if _KEY.match(text) else ()), None]:
        part = text[start : match and match.start()]
        if _VALUE in part:
            yield from _labelled(number, key, part, values)
        elif key:
            line = line_of(number, part.strip(" \t,;"))
            yield replace(Line(number, Kind.PROSE, part) if line.label else line, key=key)
        elif part.strip(" \t,;" if start else " \f\v`"):
            yield from row_and_prose(line_of(number, part))
        if match:
            key, start = " ".join(words.NAME.findall(match["key"] or "")), match.end()
            if match["size"]:
                yield Line(number, Kind.DATA, match["size"], words_of(match["size"]), key="n")


def _labelled(number: int, key: str, text: str, values: Iterator[Line]) -> Iterator[Line]:
    """Gather `(0, 1), (1, 3)` under the label that comes before the first."""
    whole, parts = Line(number, Kind.NESTED, "", is_bracketed=True), text.split(_VALUE)
    found = [next(values) for _ in parts[1:]]
    _require_only_labels(whole, key, parts, found)
    gathered: list[tuple[str, list[Line]]] = []
    for label, value in zip(parts, found, strict=False):
        if not gathered or ":" in label or "=" in label:
            gathered.append((label.strip(" \t,;"), []))
        gathered[-1][1].append(value)
    for label, items in gathered:
        line = replace(whole, items=items) if items[1:] else items[0]
        line.label, line.key = line.label or label, "" if label else key
        is_log = len(line.words) == 2 and not (words.names_queens(label) or label[-1] in ":=")
        yield Line(number, Kind.PROSE, f"{label} {line.text}") if is_log else line  # `try (0, 1)`


def _require_only_labels(whole: Line, key: str, parts: list[str], values: list[Line]) -> None:
    """The `parts` stand round the values. None may hold a square, or change their meaning."""
    gaps, shown = [part.strip(" ,") for part in parts[1:-1]], "(...)".join(parts)
    if _is_range(values, gaps) and words.names_queens(parts[0]) and not words.is_prose(parts[-1]):
        raise whole.error(f"cannot read the range in {quoted(shown)}: list every square")
    may_have_a_score = len(values) == 1 and len(values[0].words) > 3
    has_number = not may_have_a_score and any(shape_of(x).strip("M") == "N" for x in parts[1:])
    has_lost_a_bracket = re.search(r", ?\w{1,20}[)\]]", _VALUE.join(parts))
    has_square = any(form_resembled(part, strictly=True) for part in parts)
    # A field's value is no `[0] * n`, and no `(0, 2) but not (3, 1)`.
    has_words = any({*words.NAME.findall(gap)} - {"and"} for gap in gaps)
    is_changed = key and (has_words or parts[-1].lstrip().startswith("*"))
    if has_number or has_lost_a_bracket or has_square or is_changed:
        raise whole.error(f"cannot tell which part of {quoted(shown)} is the board")


def _is_range(values: list[Line], gaps: list[str]) -> bool:
    """Whether these are like `(0, 0)-(0, 3)`, and not a chain such as `(0, 1)-(1, 3)-(2, 0)`."""
    is_chain = len(gaps) > 1 == len(set(gaps))
    are_pairs = all(len(value.words) == 2 for value in values)
    return are_pairs and not is_chain and any(gap in ("-", "to", "..", "...") for gap in gaps)
