"""What a user can do about a fault or a choice. It is worded only for those who can do it."""

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple, TypeAlias

Option: TypeAlias = Literal["size", "base", "star", "axes", "queen_mark", "form", "pattern"]

_FLAGS: dict[Option, str] = {
    "size": "--size",
    "base": "--input-base",
    "star": "--star",
    "axes": "--axes",
    "queen_mark": "--queen-mark",
    "form": "--input-format",
    "pattern": "--pattern",
}


class Options(NamedTuple):
    """The reader's options that somebody has, as flags or as keywords in Python."""

    names: Collection[Option] = ()
    are_flags: bool = True


FLAGS = Options(_FLAGS.keys())
KEYWORDS = Options(_FLAGS.keys(), are_flags=False)
NO_OPTIONS = Options()


class Advice(NamedTuple):
    option: Option
    values: tuple[str | int, ...] = ()
    words: str = ": give {}"

    def worded(self, options: Options) -> str:
        if self.option not in options.names:
            return ""
        if options.are_flags:
            name = _FLAGS[self.option]
            settings = [f"{name} {value}" for value in self.values]
        else:
            name = f"{self.option}="
            settings = [f"{name}{value!r}" for value in self.values]
        return self.words.format(" or ".join(settings) or name)


GIVE_SIZE = Advice("size", words=": give it with {}")
GIVE_PATTERN = Advice("pattern", words="; {} can say how the boards are written")


def override(option: Option, *values: str | int) -> Advice:
    return Advice(option, values, " ({} overrides this)")


class Note(NamedTuple):
    """A choice that the reader has made. A note on the whole text has no line."""

    line: int | None
    text: str
    advice: Advice | None = None
    leaves_out: bool = False  # Whether the choice was to pass over part of the text.

    def worded(self, options: Options) -> str:
        place = "" if self.line is None else f"line {self.line}: "
        return place + self.text + (self.advice.worded(options) if self.advice else "")


def skipped_note(first_lines: Sequence[int], count: int) -> Note:
    noun = "line" if count == 1 else "lines"
    where = ", ".join([*map(str, first_lines[:10]), "..."][:count])
    return Note(None, f"skipped {count:,} {noun} of text ({noun} {where})", leaves_out=True)
