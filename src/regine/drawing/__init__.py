"""Pictures of boards.

`diagrams` decides what to show, `sheet` lays it out as `shapes`, and `svg` and `png` paint those.
"""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, BinaryIO, overload

from regine.drawing.arguments import (
    MOST_ROWS,
    Drawable,
    Given,
    Labels,
    Placement,
    picture_extension,
    size_of,
)
from regine.support.files import replacing

if TYPE_CHECKING:
    from regine.drawing.shapes import Picture


class Drawing:
    """A picture that a notebook shows. Its `svg` is the text of an .svg file."""

    def __init__(self, title: str, svg: str) -> None:
        self.title = title
        self.svg = svg

    def _repr_svg_(self) -> str:
        return self.svg

    def __repr__(self) -> str:
        return f"<Drawing: {self.title}>"


@overload
def draw(
    boards: Drawable,
    path: None = None,
    *,
    labels: Labels = 0,
    title: str | None = None,
    given: Given = None,
) -> Drawing: ...
@overload
def draw(
    boards: Drawable,
    path: str | os.PathLike[str],
    *,
    labels: Labels = 0,
    title: str | None = None,
    given: Given = None,
) -> None: ...
def draw(
    boards: Drawable,
    path: str | os.PathLike[str] | None = None,
    *,
    labels: Labels = 0,
    title: str | None = None,
    given: Given = None,
) -> Drawing | None:
    """Draw one board, or a numbered sheet of many, into an .svg or .png file.

    Without a `path`, return a picture that a notebook shows.

    A board is a `Solution`, a `Board`, or the column of each row's queen, with None or -1 for no
    queen. Many may be the rows of a 2-D array, of a DataFrame or of `batches`.

    `labels` numbers rows and columns from 0 or from 1, or names them as in "chess". `given` is the
    puzzle that all the boards complete, or one puzzle for each: its queens and blocked squares are
    marked. Without it, the queens of an unfinished board with no attack are marked as given.

    >>> import regine
    >>> regine.draw(regine.solutions(6))
    <Drawing: 4 boards of queens>
    >>> puzzles = [regine.Board(4, queens=[(0, 1)]), regine.Board(5, queens=[(0, 0), (1, 2)])]
    >>> regine.draw(map(regine.solve, puzzles), given=puzzles, title="Answers")
    <Drawing: Answers>
    """
    from regine.drawing import diagrams, sheet, svg

    if path is not None:
        picture_extension(path)  # Before the boards, which may be slow to come.
    picture = sheet.lay_out(diagrams.of(boards, given), labels, title)
    if path is None:
        return Drawing(picture.title, svg.text(picture))
    save(picture, path)
    return None


def save(picture: Picture, path: str | os.PathLike[str]) -> None:
    extension = picture_extension(path)
    with replacing(path) as stream:
        write_picture(picture, stream, extension)


def write_picture(picture: Picture, stream: BinaryIO, extension: str) -> None:
    if extension == ".svg":
        from regine.drawing import svg

        stream.write(svg.text(picture).encode())
    else:
        from regine.drawing import png

        png.image(picture).save(stream, "PNG")


def notebook_svg(board: Placement) -> str | None:
    """One board's SVG, for `_repr_svg_`. If it is too large, None: Jupyter then shows text."""
    return draw([board]).svg if size_of(board) <= MOST_ROWS else None
