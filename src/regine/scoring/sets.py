"""The two files of `regine score`: puzzles and answers, each by its id."""

import csv
import io
import json
from collections.abc import Collection, Iterable, Iterator
from typing import Any, NamedTuple, TypeAlias

from regine.board import LARGEST_GRID, Board, as_board
from regine.errors import InputError
from regine.reading.decoding import MOST_BYTES
from regine.solving.guesses import difficulty
from regine.support.arguments import as_integer
from regine.support.text import quoted

Record: TypeAlias = tuple[int, dict[str, Any]]  # With the number of its line.


class RatedPuzzle(NamedTuple):
    id: str | int
    board: Board
    difficulty: int


def read_puzzles(data: bytes) -> dict[str, RatedPuzzle]:
    puzzles = {}
    for name, (line, fields) in _by_id(_json_lines(_text(data)), "n", "queens").items():
        try:
            board = Board(fields["n"], fields["queens"], fields.get("blocked", ()))
            as_board(board, LARGEST_GRID, "scoring")
            stated = fields.get("difficulty")
            level = difficulty(board) if stated is None else as_integer(stated, "the difficulty")
        except (InputError, TypeError) as error:
            raise InputError(f"line {line}: {error}") from None
        puzzles[name] = RatedPuzzle(fields["id"], board, level)
    if not puzzles:
        raise InputError("there is no puzzle in the input")
    return puzzles


def read_answers(data: bytes, known_ids: Collection[str]) -> dict[str, str | None]:
    text = _text(data)
    is_json = text.lstrip()[:1] in ("{", "[", "")
    records = _json_lines(text) if is_json else _csv_rows(text)
    answers = {}
    for name, (line, fields) in _by_id(records, "answer").items():
        if name not in known_ids:
            raise InputError(f"line {line}: the id {quoted(name)} is unknown: no puzzle has it")
        answer = fields["answer"]
        answers[name] = answer if isinstance(answer, str | None) else json.dumps(answer)
    return answers


def _text(data: bytes) -> str:
    if len(data) > MOST_BYTES:
        raise InputError(f"the input is too long: the limit is {MOST_BYTES >> 20} MiB")
    return data.decode(json.detect_encoding(data), "replace")


def _by_id(records: Iterable[Record], *keys: str) -> dict[str, Record]:
    """Ids are compared as text, since a CSV has no numbers."""
    found: dict[str, Record] = {}
    for line, fields in records:
        if absent := [key for key in ("id", *keys) if key not in fields]:
            raise InputError(f"line {line}: there is no {absent[0]!r}")
        if type(fields["id"]) not in (str, int):
            raise InputError(f"line {line}: an id must be a string or an integer")
        if (name := str(fields["id"]).strip()) in found:
            raise InputError(
                f"line {line}: the id {quoted(name)} is repeated from line {found[name][0]}"
            )
        found[name] = line, fields
    return found


def _json_lines(text: str) -> Iterator[Record]:
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        if line.strip():
            try:
                fields = json.loads(line)
            except (ValueError, RecursionError):
                fields = None
            if not isinstance(fields, dict):
                raise InputError(f"line {number}: expected one JSON object, not {quoted(line)}")
            yield number, fields


def _csv_rows(text: str) -> Iterator[Record]:
    csv.field_size_limit(MOST_BYTES)  # A long train of thought is past the default.
    for delimiter in ",;\t":
        rows = _rows(text, delimiter)
        try:
            header = [name.strip().lower() for name in next(rows, (0, []))[1]]
        except InputError:  # Quotes that only another delimiter explains.
            continue
        if header.count("id") == header.count("answer") == 1:
            break
    else:
        raise InputError("expected JSON lines, or a CSV with the columns id and answer, once each")
    for line, cells in rows:
        if any(cell.strip() for cell in cells[len(header) :]):
            raise InputError(f"line {line}: too many cells: put quotes around the answer")
        yield line, {"answer": None} | dict(zip(header, cells, strict=False))


def _rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """The rows that hold anything, each with the line on which it starts."""
    stream = io.StringIO(text, newline="")
    reader, line = csv.reader(stream, delimiter=delimiter, skipinitialspace=True, strict=True), 1
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"line {line}: the quotes of this CSV row are broken: {error}") from None
