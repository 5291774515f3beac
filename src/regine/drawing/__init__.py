"""Pictures of boards.

`diagrams` decides what to show, `sheet` lays it out as `shapes`, and `svg` and `png` paint those.
"""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING

from regine.board import Board
from regine.errors import PictureError
from regine.support.files import replacing

if TYPE_CHECKING:
    from regine.drawing.diagrams import Drawable, Placement
    from regine.drawing.labels import Labels


def draw(
    boards: Drawable,
    path: str | os.PathLike[str],
    *,
    labels: Labels = 0,
    title: str | None = None,
    given: Board | None = None,
) -> None:
    """Write a picture of one board, or a numbered sheet of many, to an .svg or .png file.

    A board is a `Solution`, a `Board`, or the column of each row's queen. `labels` numbers rows
    and columns from 0 or from 1, or names them as in "chess". `given` is the puzzle that the
    boards complete: its queens and blocked squares are marked on each.
    """
    from regine.drawing import diagrams, sheet, svg

    extension = picture_extension(path)
    picture = sheet.lay_out(diagrams.of(boards, given), labels, title)
    with replacing(path) as stream:
        if extension == ".svg":
            stream.write(svg.text(picture).encode())
        else:
            from regine.drawing import png

            png.image(picture).save(stream, "PNG")


def notebook_svg(board: Placement) -> str | None:
    """One board's SVG, for `_repr_svg_`. If it is too large, None: Jupyter then shows text."""
    from regine.drawing import diagrams, sheet, svg

    if diagrams.size_of(board) > diagrams.MOST_ROWS:
        return None
    return svg.text(sheet.lay_out(diagrams.of([board], None), 0, None))


def picture_extension(path: str | os.PathLike[str]) -> str:
    extension = Path(path).suffix.lower()
    if extension not in (".svg", ".png"):
        raise PictureError(f"a picture's name must end in .svg or .png, not {os.fspath(path)!r}")
    return extension
