"""`regine count --by-square`: a table, JSON or a heat map."""

import json
from contextlib import closing, nullcontext

from regine.board import LARGEST_BOARD
from regine.cli.console import report
from regine.cli.progress import ProgressDisplay
from regine.cli.puzzle import PuzzleArgument
from regine.counting.jobs import Device
from regine.counting.squares import square_counts
from regine.drawing import write_picture
from regine.drawing.arguments import picture_extension
from regine.drawing.heat import heat_map
from regine.support.files import replacing


def show_squares(
    puzzle: PuzzleArgument, device: Device, threads: int | None, as_json: bool, output: str | None
) -> None:
    extension = "" if output is None else picture_extension(output)
    board = puzzle.board(LARGEST_BOARD, "a board")
    # The file is opened first, so that a long count does not end in a bad name.
    with nullcontext() if output is None else replacing(output) as stream:
        with closing(ProgressDisplay(f"n = {board.n}", "steps")) as display:
            table = square_counts(board, device=device, threads=threads, progress=display)
        if as_json:
            report([json.dumps({"n": board.n, "squares": table}), "\n"])
        else:
            width = len(str(max(map(max, table), default=0)))
            report(" ".join(f"{value:{width}}" for value in row) + "\n" for row in table)
        if stream is not None:
            write_picture(heat_map(board, table), stream, extension)
