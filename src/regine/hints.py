"""What a user can settle about a text of boards. It is made without loading the reader."""

from dataclasses import dataclass
from typing import Literal, TypeAlias, get_args

from regine.board import LARGEST_BOARD
from regine.errors import InputError
from regine.support.arguments import as_size

Base: TypeAlias = Literal[0, 1]
Star: TypeAlias = Literal["queen", "blocked"]
Axes: TypeAlias = Literal["row-column", "column-row", "x-y"]

FORM_NAMES = ("columns", "fen", "grid", "pairs", "record", "squares")
_ALLOWED = {"base": (0, 1), "star": get_args(Star), "axes": get_args(Axes), "form": FORM_NAMES}


@dataclass(frozen=True)
class Hints:
    """None leaves the choice to the reader."""

    size: int | None = None
    base: Base | None = None
    star: Star | None = None
    axes: Axes | None = None
    queen_mark: str | None = None
    form: str | None = None
    pattern: str | None = None
    is_puzzle: bool = False
    """In a puzzle, nothing that may be a square is skipped, and `*` is a blocked square."""
    doubted: Literal["partial", "all"] | None = None
    """The boards whose base is never guessed, and whose squares are queens only where the text
    says so. In a puzzle, all are."""
    has_one_base: bool = True
    """Whether most of the boards decide the base for all. In free text each has its own."""

    def __post_init__(self) -> None:
        if self.is_puzzle:
            object.__setattr__(self, "doubted", "all")
        if self.size is not None:
            object.__setattr__(self, "size", as_size(self.size, LARGEST_BOARD, "a board"))
        for name, values in _ALLOWED.items():
            if getattr(self, name) not in (None, *values):
                raise InputError(f"{name} must be one of {', '.join(map(repr, values))}")
        for name in ("queen_mark", "pattern"):
            if not isinstance(value := getattr(self, name), str | None):
                raise TypeError(f"{name} must be a string, not {type(value).__name__}")
        if self.pattern is not None:
            _check_pattern(self.pattern)


def _check_pattern(pattern: str) -> None:
    rows, columns, lists = (pattern.count(slot) for slot in ("{row}", "{column}", "{columns}"))
    if (rows, columns, lists) not in ((1, 1, 0), (0, 1, 0), (0, 0, 1)):
        raise InputError("a pattern needs one {columns}, or one {column} and at most one {row}")
