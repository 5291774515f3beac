"""What the readers share: the user's hints, the choices made so far, and numbered lines."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias, get_args

from regine.board import LARGEST_BOARD
from regine.errors import InputError, NotationError
from regine.support.arguments import as_size

Axes: TypeAlias = Literal["row-column", "column-row", "x-y"]

_ALLOWED = {
    "base": (0, 1),
    "star": ("queen", "blocked"),
    "axes": get_args(Axes),
}


class Line(NamedTuple):
    """A piece of the input, and the number of the line on which it starts."""

    number: int
    text: str
    after_gap: bool = False  # Whether a blank line comes before it.

    def saying(self, text: str) -> "Line":
        return Line(self.number, text, self.after_gap)

    def error(self, cause: str) -> NotationError:
        return NotationError(f"line {self.number}: {cause}")

    def integer(self, word: str) -> int:
        word = word.removesuffix(".0")
        if not (word.isascii() and word.removeprefix("-").isdecimal()):
            raise self.error(f"{quoted(word)} is not a whole number")
        if len(word) > 18:
            raise self.error(f"the number {quoted(word)} is too large")
        return int(word)


def quoted(text: str) -> str:
    """Users' text made short and printable, for a message."""
    text = text.strip()
    return repr(text if len(text) <= 30 else text[:27] + "...")


@dataclass(frozen=True)
class Hints:
    """What the user has settled. None leaves the choice to the reader."""

    size: int | None = None
    base: Literal[0, 1] | None = None
    star: Literal["queen", "blocked"] | None = None
    axes: Axes | None = None
    queen_mark: str | None = None
    form: str | None = None
    is_puzzle: bool = False

    def __post_init__(self) -> None:
        if self.size is not None:
            object.__setattr__(self, "size", as_size(self.size, LARGEST_BOARD, "a board"))
        for name, allowed in _ALLOWED.items():
            if getattr(self, name) not in (None, *allowed):
                raise InputError(f"{name} must be one of {', '.join(map(repr, allowed))}")
        if not isinstance(self.queen_mark, str | None):
            raise TypeError(f"queen_mark must be a string, not {type(self.queen_mark).__name__}")


@dataclass
class Context:
    """The state of one reading."""

    hints: Hints
    stated_size: int | None = None  # From the latest line such as `n = 8`.
    heading: int | None = None  # A bare number on the line before, which may be the size.
    first_axis: str | None = None  # From a heading such as `col,row` on the line before.
    choices: dict[str, int] = field(default_factory=dict)  # Each with the line where it was made.

    @property
    def size(self) -> int | None:
        return self.hints.size if self.stated_size is None else self.stated_size

    def chose(self, line: Line, choice: str) -> None:
        self.choices.setdefault(choice, line.number)

    def state_size(self, line: Line, n: int) -> None:
        self.stated_size = None
        self.stated_size = self.checked_size(line, n)

    def checked_size(self, line: Line, n: int) -> int:
        """Refuse a size that is past the limit, or that is not the one given before."""
        if not 0 <= n <= LARGEST_BOARD:
            raise line.error(f"the size must be from 0 to {LARGEST_BOARD:,}, not {n:,}")
        if self.size not in (None, n):
            raise line.error(f"this board is {n}x{n}, but the size was given as {self.size}")
        return n
