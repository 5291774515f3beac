"""The words on a line, and whether they are prose or may be part of a board."""

import re
from collections.abc import Sequence
from functools import lru_cache, reduce
from typing import Any

from regine.writing.formats import file_letters

SIZE_KEYS = {"n", "size", "board size", "boardsize", "dimension"}
BLOCKED_KEYS = {"blocked", "blocked squares", "on blocked", "blocks", "forbidden", "excluded"}
FIELD_KEYS = {"queens", "given", "given queens", "init"} | BLOCKED_KEYS
CONSTANTS = {"true", "false", "none", "null", "nil", "nan"}
HOLES = {"-1", "_", ".", "-", "?", "none", "null", "nil", "nan"}  # In a list, rows with no queen.

NAME = re.compile(r"[^\W\d_]+")
NUMBER = re.compile("[0-9]+")
SQUARE = re.compile(r"[♛♕]?([a-z]{1,7})(0|[1-9][0-9]{0,17})")
TIGHT_PAIR = re.compile(r"([0-9]{1,9})[-/:]([0-9]{1,9})")

_BOARD_NAMES = {"q", "qs", "queen", "queens", "solution", "solutions", "board", "boards", "grid"}
_BOARD_NAMES |= {"answer", "result", "columns", "cols", "placement", "position", "positions"}
_BOARD_NAMES |= {"fen", "row", "square", "squares", "pos", "place", "point", "array", "x"}
_AXIS_NAMES: dict[str, Any] = {"0": str, "1": lambda i: f"{i + 1}", "a": file_letters}
_AS_SPACES = str.maketrans(",;|", "   ")
_LETTERS = re.compile(r"[^\W\d_]{2,}")
_FLOAT = re.compile(r"-?[0-9]{1,9}(?=[.e])(?:\.[0-9]{0,30})?(?:e\+[0-9]{1,2})?")
_LINKED_SQUARE = re.compile(rf"(?:^|(?<=[0-9])-?){SQUARE.pattern}(?:\.$)?")
_SHAPE = re.compile(
    r"""(?P<R>[01]{4,} | (?![01]+(?:\.[01]*)?$)[-._*\#qxo01♛♕]{3,})  # A row of packed marks
      | (?P<N>-?[0-9]+)
      | (?P<M>true|false|none|null|nil|nan|.|[-._*\#qxo]{2})        # A mark
      | (?P<S>[a-p][0-9]{1,2}\.?)                                   # A square
      | (?P<P>[0-9]+[-/:][0-9]+)                                    # A pair
      | (?P<F>(?=[^q]*q)[0-9q]*/[0-9q]*/[0-9q/]*)                   # FEN
      | (?P<W>.+)""",
    re.VERBOSE,
)
_WORDLESS_PROSE = re.compile(
    r"""\#[0-9]+:? | [0-9]+[:.)] | [-=*\#~]{3,}\ +[0-9]+\ +[-=*\#~]{3,}  # #1, 1: or --- 1 ---
      | ([2-9]|[1-9][0-9]{1,8})\ ?x\ ?\1 | [\s|]*x[\s|,;]+y[\s|]*        # 8x8, or x,y
      | [0-9]+\.0*[1-9][0-9]*\ ?s?                                       # A time
      | (?:[-0-9/]{10}[ t])?[0-9]{1,2}(?::[0-9]{2}){2}(?:\.[0-9]+)?       # A clock
      | [-=* ]*[\u3040-\ud7af][\s\#.]*[0-9]+[-=*\u3040-\ud7af\s:]*       # A title in ideographs
      | (?:\w{0,20}[\s|,;]{1,9})?([a-z])(?:0[\s|,;]+\2[1]|(?<=[q-z])1[\s|,;]+\2[2])\b.*  # c0, c1
      | (?:true|false|none|null|nil|\#t|\#f)\.?""",
    re.VERBOSE,
)


def words_of(text: str) -> tuple[str, ...]:
    """What stands between spaces, commas, semicolons and bars. NumPy's `1.` becomes `1`."""
    return (_split if len(text) > 200 else _split_again)(text)  # Rows and cells repeat.


def _split(text: str) -> tuple[str, ...]:
    words = text.translate(_AS_SPACES).split()
    if ("." in text or "e+" in text) and (len(words) > 1 or not text.endswith(".")):
        are_whole = (_FLOAT.fullmatch(word) and float(word).is_integer() for word in words)
        return tuple(str(int(float(word))) if next(are_whole) else word for word in words)
    return tuple(words)


_split_again = lru_cache(4096)(_split)


def is_integer(word: str) -> bool:
    return word.removeprefix("-").isdecimal()


def is_permutation(numbers: Sequence[str]) -> bool:
    """Whether these are the numbers from 0, or from 1, in some order."""
    first = int("0" not in numbers)
    return set(numbers) == set(map(str, range(first, first + len(numbers))))


@lru_cache(4096)
def is_axis(words: tuple[str, ...]) -> bool:
    """Whether these could label the columns: 0 1 2, 1 2 3 or a b c, either way round."""
    has_corner = len(words) > 3 and not words[0].isalnum()
    labels = list(words[0] if len(words) == 1 and 3 < len(words[0]) < 27 else words[has_corner:])
    names = [_AXIS_NAMES[end] for end in labels[:1] + labels[-1:] if end in _AXIS_NAMES]
    axes = (list(map(name, range(len(labels)))) for name in names)
    return len(labels) > 1 and any(axis in (labels, labels[::-1]) for axis in axes)


def are_squares(words: Sequence[str]) -> bool:
    """Whether these are `b4 d3`, `b4d3` or `b4-d3-a2`. `a1-a8` may be a range, so it is not."""
    return bool(words) and not any(_LINKED_SQUARE.sub("", x) or x.count("-") == 1 for x in words)


def are_coordinates(text: str) -> bool:
    """Whether this is no more than `row: 0`, `col = 2`, or both."""
    names = set(NAME.findall(text))
    return bool(names and NUMBER.search(text)) and names <= {"row", "col", "column"}


def names_queens(label: str) -> bool:
    """Whether what follows is surely queens: after `Solution 3:`, `best_board =` or `1)`."""
    names = NAME.findall(label)
    is_usual = not names or names[-1] in _BOARD_NAMES or names[0] == "queen"
    return is_usual and BLOCKED_KEYS.isdisjoint(names)


def file_number(letters: str) -> int:
    """The column that letters name, from 1."""
    return reduce(lambda file, letter: file * 26 + ord(letter) - ord("a") + 1, letters, 0)


def end_of_prose(text: str) -> int:
    """Where the last word of prose ends, or 0. Packed rows such as `xxqx` are letters too."""
    end = 0
    for name in _LETTERS.finditer(text):
        letters = set(name[0])
        is_short = len(name[0]) < 4 and not (letters <= set("xo") or letters <= set("tf"))
        fewest = 2 if is_short and "q" not in letters else 3
        end = name.end() if len(letters - {"q"}) >= fewest and name[0] not in CONSTANTS else end
    return end


def is_prose(text: str) -> bool:
    """That includes `board1`, which is a square only on a board of millions of columns."""
    words = words_of(text)
    are_short = are_squares(words) and not all(word[:3].isalpha() for word in words)
    has_words = not are_short and end_of_prose(text) > 0
    has_words |= len(words) == 2 and words[0].isalpha() and words[1] == "="  # As in `q =`.
    return has_words or bool(_WORDLESS_PROSE.fullmatch(text.strip(" \t,;")))


def shape_of(text: str) -> str:
    """A letter for each word: N for a number, W for a word of prose, and so on."""
    shapes = map(_SHAPE.fullmatch, words_of(text))
    return "".join(shape.lastgroup or "" for shape in shapes if shape)


def is_total(text: str, size: int | None) -> bool:
    """`14,200` has a thousands separator, unless the board has room for a column 200."""
    first, *groups = text.strip().split(",")
    is_grouped = len(first) < 4 and first[:1] != "0" and {len(group) for group in groups} == {3}
    is_number = is_grouped and "".join([first, *groups]).isdecimal()
    return is_number and not all(99 < int(group) <= (size or 0) for group in groups)


def form_resembled(text: str, *, strictly: bool = False) -> str | None:
    """The form of a board that skipping this text might lose, or `strictly`, even one square."""
    words = " ".join(
        "0" if is_total(word, None) and not strictly else word for word in text.split()
    )
    shape = "" if _WORDLESS_PROSE.fullmatch(text.strip(" \t,;")) else shape_of(words)
    names_a_field = "queen" in text or any(key in text for key in BLOCKED_KEYS)
    if shape.count("S") >= (1 if strictly or names_a_field else 2):
        return "squares"
    has_numbers = shape.count("N") >= max(3, 0.75 * len(shape)) or shape.startswith("NN")
    if has_numbers or ("NN" if strictly else "NNNN") in shape:
        return "columns"
    return "fen" if "F" in shape else None
