"""Records from JSON lines, from one JSON array, or from a CSV."""

import csv
import io
import json
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from regine.errors import InputError
from regine.reading.decoding import MOST_BYTES
from regine.support.text import quoted

MOST_TITLE_LINES = 20


class Record(NamedTuple):
    place: str  # Such as "line 3".
    fields: dict[str, Any]


def json_records(text: str) -> Iterator[Record]:
    if text.lstrip().startswith("["):
        try:
            items = json.loads(text)
        except (ValueError, RecursionError) as error:
            raise InputError(f"the JSON array is broken: {error}") from None
        for number, item in enumerate(items, 1):
            if not isinstance(item, dict):
                raise InputError(f"item {number}: expected a JSON object")
            yield Record(f"item {number}", item)
        return
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        if line.strip():
            try:
                fields = json.loads(line)
            except (ValueError, RecursionError):
                fields = None
            if not isinstance(fields, dict):
                raise InputError(f"line {number}: expected one JSON object, not {quoted(line)}")
            yield Record(f"line {number}", fields)


def answer_rows(text: str) -> Iterator[Record]:
    """The header is the first row that names `id` and `answer`. A title or `sep=` may be above."""
    csv.field_size_limit(MOST_BYTES)  # A long train of thought is past the default.
    above, delimiter, header = _header_of(text)
    for line, cells in _rows(text, delimiter, above + 1):
        if any(cell.strip() for cell in cells[len(header) :]):
            raise InputError(f"line {line}: too many cells: put quotes around the answer")
        yield Record(f"line {line}", {"answer": None} | dict(zip(header, cells, strict=False)))


def _header_of(text: str) -> tuple[int, str, list[str]]:
    """The number of lines above it, the delimiter and the names."""
    lines = list(islice(io.StringIO(text, newline=None), MOST_TITLE_LINES + 1))
    stated = "".join(line[4:5] for line in lines[:1] if line.lower().startswith("sep="))
    for above, line in enumerate(lines):
        for delimiter in stated.strip('"\n') + ",;\t":
            [cells] = csv.reader([line.strip("\n")], delimiter=delimiter, skipinitialspace=True)
            names = [name.strip().lower() for name in cells]
            if names.count("id") == names.count("answer") == 1 and names.count("sample") < 2:
                return above, delimiter, names
    raise InputError("expected JSON, or a CSV with the columns id and answer, once each")


def _rows(text: str, delimiter: str, skipped: int) -> Iterator[tuple[int, list[str]]]:
    """The rows that hold anything, each with the line on which it starts."""
    lines, line = islice(io.StringIO(text, newline=""), skipped, None), skipped + 1
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                yield line, cells
            line = skipped + reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"line {line}: the quotes of this CSV row are broken: {error}") from None
