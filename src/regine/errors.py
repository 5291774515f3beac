"""Every error that regine raises of its own. A message is one line that names the cause."""


class InputError(ValueError):
    """An input cannot be used. The command line reports it with exit status 2.

    >>> import regine
    >>> regine.count(8, threads=0)
    Traceback (most recent call last):
    regine.errors.InputError: the number of threads must be from 1 to 1024, not 0
    """


class SizeError(InputError):
    """A size is negative, or past the limit of what was asked.

    >>> import regine
    >>> regine.count(-1)
    Traceback (most recent call last):
    regine.errors.SizeError: the size cannot be negative
    """


class PastTheEndError(InputError, IndexError):
    """There is no solution with that index."""


class BoardError(InputError):
    """A board is malformed, or does not suit what was asked.

    >>> import regine
    >>> regine.Board(4, queens=[(4, 0)])
    Traceback (most recent call last):
    regine.errors.BoardError: (4, 0) is off the 4x4 board
    """


class NotationError(BoardError):
    """A text cannot be read as boards.

    >>> import regine
    >>> regine.Board.parse("")
    Traceback (most recent call last):
    regine.errors.NotationError: ...
    """


class AttackingQueensError(BoardError):
    """The given queens attack each other, so there is nothing to complete.

    >>> import regine
    >>> regine.solve(regine.Board(4, queens=[(0, 0), (1, 1)]))
    Traceback (most recent call last):
    regine.errors.AttackingQueensError: ...
    """


class PictureError(InputError):
    """A picture cannot be made as it was asked for.

    >>> import regine
    >>> regine.draw(regine.Board(4), "board.gif")
    Traceback (most recent call last):
    regine.errors.PictureError: ...
    """


class CheckpointError(InputError):
    """A checkpoint cannot be read or written, is damaged, or belongs to another puzzle.

    >>> import regine
    >>> regine.count(8, checkpoint="missing/q8.db")
    Traceback (most recent call last):
    regine.errors.CheckpointError: missing...q8.db cannot be opened for writing...
    """


class ClusterError(InputError):
    """A cluster cannot be reached, or its workers cannot run the count.

    >>> import regine
    >>> issubclass(regine.ClusterError, regine.InputError)
    True
    """


class DeviceError(InputError):
    """There is no GPU that can do the count, or one failed during it.

    >>> import regine
    >>> issubclass(regine.DeviceError, regine.InputError)
    True
    """


class KernelError(RuntimeError):
    """Code that was compiled for a CPU or a GPU disagrees with plain Python, or is wrong.

    >>> import regine
    >>> issubclass(regine.KernelError, RuntimeError)
    True
    """


class AuditError(CheckpointError):
    """A unit's subtotal differs from what an audit found. The command exits with status 1."""


class DisagreementError(ClusterError):
    """Two workers gave different subtotals for one unit."""

    def __init__(self, unit: int, first: int, second: int) -> None:
        super().__init__(unit, first, second)
        self.unit, self.first, self.second = unit, first, second

    def __str__(self) -> str:
        found = f"two workers gave {self.first} and {self.second} for unit {self.unit}"
        return f"{found}, so one of them is faulty"


class AnswerIsNo(Exception):
    """Ends a command with its reason. Like any failure, it leaves an old output file as it was."""
