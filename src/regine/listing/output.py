"""Write a listing as text."""

from collections.abc import Generator, Iterable
from contextlib import closing
from typing import TYPE_CHECKING, BinaryIO

from regine.solution import Solution
from regine.writing.formats import Format, header, solution_text

if TYPE_CHECKING:
    from regine.listing.parts import Batch


def write_solutions(
    found: Iterable[Solution], stream: BinaryIO, n: int, form: Format, base: int
) -> None:
    stream.write(header(form, n).encode())
    for number, solution in enumerate(found, start=1):
        stream.write(solution_text(tuple(solution), form, base, number).encode())


def write_batches(
    found: Generator["Batch", None, None],
    stream: BinaryIO,
    n: int,
    form: Format,
    base: int,
    first_number: int,
    limit: int | None,
) -> None:
    """The same text, by a kernel."""
    from regine.listing.formatting import Formatter

    stream.write(header(form, n).encode())
    formatter = Formatter(n, form, base, first_number)
    with closing(found):
        for batch in found:
            stream.writelines(formatter.text(batch[:limit]))
            stream.flush()
            if limit is not None and (limit := limit - len(batch)) <= 0:
                break
