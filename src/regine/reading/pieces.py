"""What kind of thing one line without brackets is: a title, a row, some squares, and so on."""

import re
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from regine.reading.context import Line, quoted


class Kind(Enum):
    BREAK = auto()  # A title, or the edge of a bracketed value: no board reaches across it.
    NUMBER = auto()  # A size, a total, packed digits, or one entry of an upright list.
    ROW = auto()  # A row of a grid, its frame or labels, a list of columns, or one pair.
    AXES = auto()  # A heading over pairs. Its text is the first axis: row, col or x.
    PAIRS = auto()  # All the pairs of a board, as a flat list of numbers.
    SQUARES = auto()
    FEN = auto()
    LONG_LIST = auto()
    FIELD = auto()  # Named data: the line's text is the name.


class Piece(NamedTuple):
    kind: Kind
    line: Line
    content: "tuple[Piece, ...]" = ()  # The value of a field.


SEPARATORS = " \t,;"
SQUARE = re.compile(r"[♛♕]?([a-z]{1,7})(0|[1-9][0-9]*+)")

# Lines of data. The quantifiers are possessive or bounded, so that matching takes linear time.
_SQUARES = re.compile(rf"(?:{SQUARE.pattern}(?:-(?=[a-z])|[\s,;]*+))++\.?")  # b4 d3 a2 c1
_FEN = re.compile(  # 1q2/3q/q3/2q1 w - - 0 1
    r"([0-9a-z.#*_-]++(?:/[0-9a-z.#*_-]++)++)/?(?:[\s,;]++[wb](?:[\s,;][-\w\s,;]*+)?)?"
)
_TIGHT_PAIRS = re.compile(  # 0,1 1,3
    r"(?:[0-9]++([,:/-])[0-9]++(?:[\s;]++|(?!\1),\s*+|,\s++|$))++"
)
_ARROW_PAIR = re.compile(r"q?([0-9]++)\s*+(?:->|=>|[:=])\s*+([0-9]{1,3})")  # 0 -> 1
_SPELLED_PAIR = re.compile(r"\b(row|col)[a-z]*+[\s,;:=#]*+([0-9]++)")  # row 0, column 1
_PUNCTUATED_LIST = re.compile(  # 2-4-1-3, or 2 4 1 3 with a full stop
    r"[0-9]++(?:(?:-|\s*+->\s*+)[0-9]++){3,}+|[0-9]++(?:[\s,;]++[0-9]++){3,}+\."
)
_AXES = re.compile(r"[\s|]*+(row|col|x)[a-z]*+[\s,;|]++(row|col|y)[a-z]*+[\s|]*+")  # row,col

# Titles and labels.
_LETTERS = re.compile(r"[^\W\d_]{2,}")
_SHORT_WORDS = {"at", "di", "in", "is", "ms", "no", "nr", "of", "ok", "to", "all", "non"}
_CELL_WORDS = {"true", "false", "none", "null", "nil"}
_WORDLESS_TITLE = re.compile(
    r"""\#[0-9]++:? | [0-9]++[:.)]                                    # #1 or 1:
      | [-=*\#~]{3,}+\ +[0-9]++\ +[-=*\#~]{3,}+                      # --- 1 ---
      | ([2-9]|[1-9][0-9]{1,8})\ ?x\ ?\1                             # 8x8
      | (?:[a-z]{3,}+|no|nr)[0-9]++\W*+                              # board1
      | [\u3040-\ud7af]++[\s\#]*+[0-9]++[\u3040-\ud7af\s:]*+         # Chinese, Japanese, Korean
    """,
    re.VERBOSE,
)
_SERIAL = re.compile(r"#?[0-9]{1,9}(?:[:)]|\.(?![^.]*+\.))[\s,;]+(?=[^\s,;])")  # 1) and more
_SHORT_LABEL = re.compile(r"[a-z]\w{0,20}(?=[\s,;]*+[:=][\s\w])")  # q =
_LABEL_END = re.compile(r"[:=]>?|->")
_BOARD_LABEL = re.compile(r"(?:[0-9]|solution|board|answer)\W{0,9}$")
_BLOCKED_LABEL = re.compile(r"block|forbid|exclu|reserv|\bwall|obstacle")
_QUEENS_LABEL = re.compile(r"\b(?:queens|given)\W{0,9}$")

# Signs of a board amid prose.
_THOUSANDS = re.compile(r"(?<![0-9,])[0-9]{1,3}(?:,[0-9]{3})++(?![0-9]|,[0-9])")
_ENTRY = re.compile(r"[a-z-]?[0-9]+")
_NUMBERS = re.compile(r"(?<![\w.:/-])(?:-?[0-9]{1,9}[\s,;|]++){3}-?[0-9]")
_SOME_SQUARES = re.compile(
    r"""\b(?:[a-z][0-9]{1,2}[\s,;]*+){3} | (?:/[0-9]{0,9}q[0-9]{0,9}){2}
      | (?:queen|block)[a-z\s,;]{0,12}\b[a-m][0-9]{1,2}\b""",
    re.VERBOSE,
)
_MARKS = re.compile(r"(?:[-._*#qxo01♛♕][\s,;|]*+){4,}+")


def has_words(text: str) -> bool:
    """Whether there is a word of prose here, as opposed to packed marks such as `xxQx`."""
    return _end_of_prose(text) > 0


def _end_of_prose(text: str) -> int:
    words = (run for run in _LETTERS.finditer(text) if _is_prose(run[0]))
    return max((word.end() for word in words), default=0)


def _is_prose(letters: str) -> bool:
    if letters in _CELL_WORDS:
        return False
    return letters in _SHORT_WORDS or len(set(letters) - {"q"}) > 2


def holds_data(text: str) -> bool:
    """Whether skipping this text as a title might lose a board."""
    text = _THOUSANDS.sub("0", text)
    parts = re.findall(r"[^\s,;]+", text)
    entries = sum(bool(_ENTRY.fullmatch(part)) for part in parts)
    is_mostly_entries = entries >= max(3, 0.75 * len(parts))
    return is_mostly_entries or bool(_NUMBERS.search(text) or _SOME_SQUARES.search(text))


def field_name(label: str) -> str | None:
    """The part of a board that a label names: queens or blocked, or CSPLib's init or blocks."""
    if csplib := re.search(r"\b(init|blocks)\b", label):
        return csplib[1]
    if _BLOCKED_LABEL.search(label):
        return "blocked"
    return "queens" if _QUEENS_LABEL.search(label) else None


def piece_of(line: Line) -> Piece:
    recognise = _recognise_repeated if len(line.text) < 200 else _recognise
    if known := recognise(line.text):
        return Piece(known[0], line.saying(known[1]))
    return _piece_of_prose(line)


def _recognise(text: str) -> tuple[Kind, str] | None:
    """The kind and the essence of a line that holds no prose."""
    text = re.sub("[\"'`]|^ ?[<>] ?|>$", "", text)
    bare = text.strip(SEPARATORS)
    if _WORDLESS_TITLE.fullmatch(bare):
        return Kind.BREAK, bare
    if axes := _AXES.fullmatch(bare):
        return Kind.AXES, axes[1]
    if pair := _ARROW_PAIR.fullmatch(bare):
        return Kind.ROW, f"{pair[1]} {pair[2]}"
    if serial := _SERIAL.match(bare):
        text = bare[serial.end() :]
    return _recognise_data(text)


def _recognise_data(text: str) -> tuple[Kind, str] | None:
    bare = text.strip(SEPARATORS)
    if bare.isascii() and bare.isdecimal():
        is_among_blank_cells = bare == "1" and max(map(text.count, ",;\t")) > 2
        return (Kind.ROW, text) if is_among_blank_cells else (Kind.NUMBER, bare)
    if _PUNCTUATED_LIST.fullmatch(bare):
        return Kind.ROW, " ".join(re.findall("[0-9]+", bare))
    if (fen := _FEN.fullmatch(bare)) and re.search(r"[0-9.]|^[q/]+$", bare):
        return Kind.FEN, fen[1]
    if _SQUARES.fullmatch(bare):
        return Kind.SQUARES, bare
    if _TIGHT_PAIRS.fullmatch(bare) and len(numbers := re.findall("[0-9]+", bare)) > 2:
        return Kind.PAIRS, " ".join(numbers)
    return None if has_words(bare) or _SHORT_LABEL.match(bare) else (Kind.ROW, text)


_recognise_repeated = lru_cache(maxsize=4096)(_recognise)  # A listing repeats the same few rows.


def _piece_of_prose(line: Line) -> Piece:
    spelled = _SPELLED_PAIR.findall(line.text)
    if sorted(axis for axis, _ in spelled) == ["col", "row"]:
        if _BLOCKED_LABEL.search(line.text):
            raise line.error("write blocked squares as a list, such as: blocked = a1 h8")
        return Piece(Kind.ROW, line.saying("{row} {col}".format_map(dict(spelled))))
    label, rest = _split_label(line.text)
    name = field_name(label)
    if (known := _recognise(rest)) and _is_data(label, *known) and not holds_data(label):
        piece = Piece(known[0], line.saying(known[1]))
        return Piece(Kind.FIELD, line.saying(name), (piece,)) if name else piece
    if holds_data(line.text):
        raise line.error(f"cannot tell the board from the words in {quoted(line.text)}")
    if name in ("blocked", "blocks") and not rest.strip():
        raise line.error("put the blocked squares on the same line as their name, or in brackets")
    return Piece(Kind.BREAK, line)


def _split_label(text: str) -> tuple[str, str]:
    """Cut `Solution 1: 1 3 0 2` at its colon. Text with no label gives two empty parts."""
    colon = _LABEL_END.search(text)
    if colon and not _recognise(text[colon.end() :]):
        colon = _LABEL_END.search(text, _end_of_prose(text))
    return (text[: colon.start()], text[colon.end() :]) if colon else ("", "")


def _is_data(label: str, kind: Kind, text: str) -> bool:
    """Whether what follows a label is part of a board, rather than a total, a time or a date."""
    text = text.strip(SEPARATORS + "|")
    match kind:
        case Kind.NUMBER:
            return len(text) > 2 and bool(_BOARD_LABEL.search(label))
        case Kind.ROW if re.fullmatch(r"[0-9]+[\s,;]+[0-9]+", text):
            return bool(field_name(label) or label.lstrip().startswith("q"))
        case Kind.ROW:
            if _BOARD_LABEL.search(label) and re.match(r"[0-9]+[\s,;]+[0-9]", text):
                return True
            return holds_data(text) or bool(_MARKS.fullmatch(_THOUSANDS.sub("0", text)))
        case Kind.FEN:
            return "q" in text
        case _:
            return kind in (Kind.SQUARES, Kind.PAIRS)
