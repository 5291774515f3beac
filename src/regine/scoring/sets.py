"""The two files of `regine score`: puzzles and answers, each by its id."""

import json
import re
from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple, TypeAlias

from regine.board import LARGEST_GRID, Board, as_board
from regine.checking.expected import has_solution
from regine.checking.verdict import check
from regine.errors import InputError
from regine.reading.decoding import decoded
from regine.scoring.tables import Record, answer_rows, json_records
from regine.solving.guesses import difficulty
from regine.solving.puzzle_records import board_of_record
from regine.support.arguments import as_integer
from regine.support.text import quoted

Samples: TypeAlias = dict[int | None, str | None]  # The answers to one puzzle, by their numbers.


class RatedPuzzle(NamedTuple):
    id: str | int
    board: Board
    difficulty: int
    solution: object  # As the record has it, which need not be right.

    @property
    def is_solvable(self) -> bool:
        with suppress(InputError, TypeError):
            if isinstance(self.solution, list) and check(self.solution, puzzle=self.board):
                return True
        return has_solution(self.board)


def read_puzzles(data: bytes) -> dict[str, RatedPuzzle]:
    puzzles, places = {}, dict[str, str]()
    for record in json_records(decoded(data)):
        name, (place, fields) = _id_of(record), record
        if name in places:
            raise InputError(f"{place}: the id {quoted(name)} is repeated from {places[name]}")
        try:
            board = as_board(board_of_record(fields), LARGEST_GRID, "scoring")
            stated = fields.get("difficulty")
            level = difficulty(board) if stated is None else as_integer(stated, "the difficulty")
        except (InputError, TypeError) as error:
            raise InputError(f"{place}: {error}") from None
        puzzles[name] = RatedPuzzle(fields["id"], board, level, fields.get("solution"))
        places[name] = place
    if not puzzles:
        raise InputError("there is no puzzle in the input")
    return puzzles


def read_answers(data: bytes, known_ids: Collection[str]) -> dict[str, Samples]:
    text = decoded(data)
    is_json = re.match(r'\s*(?:{\s*["}]|\[\s*[{\]]|$)', text)
    answers: dict[str, Samples] = {}
    places: dict[tuple[str, int | None], str] = {}
    for record in json_records(text) if is_json else answer_rows(text):
        name, sample, (place, fields) = _id_of(record), _sample_of(record), record
        if "answer" not in fields:
            raise InputError(f"{place}: there is no 'answer'")
        if name not in known_ids:
            raise InputError(f"{place}: the id {quoted(name)} is unknown: no puzzle has it")
        samples = answers.setdefault(name, {})
        if samples and (sample is None or None in samples or sample in samples):
            earlier = places[name, sample if sample in samples else next(iter(samples))]
            repeated = f"the id {quoted(name)} is repeated from {earlier}"
            raise InputError(f"{place}: {repeated}: give each answer its own 'sample' number")
        answer, places[name, sample] = fields["answer"], place
        answer = None if answer != answer else answer  # Python writes a gap as NaN.
        samples[sample] = answer if isinstance(answer, str | None) else json.dumps(answer)
    return answers


def _id_of(record: Record) -> str:
    """Ids are compared as text, since a CSV has no numbers."""
    if "id" not in record.fields:
        raise InputError(f"{record.place}: there is no 'id'")
    if type(record.fields["id"]) not in (str, int):
        raise InputError(f"{record.place}: an id must be a string or an integer")
    return str(record.fields["id"]).strip()


def _sample_of(record: Record) -> int | None:
    sample = record.fields.get("sample")
    if not (text := "" if sample is None else str(sample).strip()):
        return None
    if not (whole := re.fullmatch(r"(-?[0-9]{1,18})(?:\.0)?", text)):  # pandas may write 1.0.
        raise InputError(f"{record.place}: a sample must be a whole number, not {quoted(text)}")
    return int(whole[1])
