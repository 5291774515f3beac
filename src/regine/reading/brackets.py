"""Bracketed values as JSON, Python, NumPy, Java, MiniZinc and the like write them.

One tolerant parser serves them all: any kind of bracket makes a group, commas are optional, and
`name: value` or `name = value` is a field.
"""

from __future__ import annotations

import json
import re
from dataclasses import dataclass, field
from typing import TypeAlias

from regine.reading.context import Line, quoted

DEEPEST = 20
LONGEST_VALUE = 2**25

OPENING = re.compile(r"(?:(?<![\w.])[a-z_][\w.]{0,40}+(?=\())?[\[({]")
_CLOSERS = {"[": "]", "(": ")", "{": "}"}
_TOKEN = re.compile(
    rf"""(?P<opening>{OPENING.pattern})
      | (?P<closing>[\])}}])
      | (?P<string>"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+')
      | (?P<naming>=>|->|[:=])
      | (?P<word>(?:[^\s,;\[\](){{}}:="'-]|-(?!>))++)
      | (?P<newline>\n)""",
    re.VERBOSE,
)

Value: TypeAlias = "str | Group"


@dataclass(slots=True)
class Group:
    line: Line  # Its text is the opening bracket, after the name in the case of a call.
    items: list[Value] = field(default_factory=list)
    fields: list[tuple[str, Value]] = field(default_factory=list)
    awaited: str | None = None  # The name of a field whose value has yet to come.

    @property
    def name(self) -> str:
        return self.line.text[:-1]

    @property
    def words(self) -> list[str]:
        return [item for item in self.items if isinstance(item, str)]

    @property
    def is_flat(self) -> bool:
        return not self.fields and len(self.words) == len(self.items)

    def add(self, value: Value) -> None:
        if self.awaited is None:
            self.items.append(value)
        else:
            self.fields.append((self.awaited, value))
            self.awaited = None


def parse_group(text: str, start: int, line: Line) -> tuple[Group, int]:
    """The group that opens at `start`, which is on `line`, and the position just after it."""
    open_groups: list[Group] = []
    number = line.number
    for token in _TOKEN.finditer(text, start, start + LONGEST_VALUE):
        match token.lastgroup:
            case "word":
                open_groups[-1].add(token[0])
            case "string":
                open_groups[-1].add(_unquoted(token[0]))
            case "newline":
                number += 1
            case "naming":
                _begin_field(open_groups[-1])
            case "opening":
                open_groups.append(Group(Line(number, token[0], line.after_gap)))
                if len(open_groups) > DEEPEST:
                    raise line.error(f"brackets are nested more than {DEEPEST} deep")
            case "closing":
                group = open_groups.pop()
                if token[0] != _CLOSERS[group.line.text[-1]]:
                    raise group.line.error(f"{quoted(group.line.text)} is closed by {token[0]!r}")
                if not open_groups:
                    return group, token.end()
                open_groups[-1].add(_unwrapped(group))
    if len(text) - start > LONGEST_VALUE:
        raise line.error(f"the value in brackets is longer than {LONGEST_VALUE >> 20} MiB")
    raise open_groups[-1].line.error(f"{quoted(open_groups[-1].line.text)} is never closed")


def _begin_field(group: Group) -> None:
    if group.awaited is None and group.items and isinstance(name := group.items[-1], str):
        group.awaited = name
        group.items.pop()


def _unwrapped(group: Group) -> Value:
    """The number in a wrapper such as `np.int64(3)`."""
    return group.items[0] if group.name and group.is_flat and len(group.items) == 1 else group


def _unquoted(string: str) -> str:
    try:
        return str(json.loads(string)) if "\\" in string else string[1:].removesuffix(string[0])
    except ValueError:
        return string
