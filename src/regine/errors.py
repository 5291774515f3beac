"""Every error that regine raises of its own. A message is one line that names the cause."""


class InputError(ValueError):
    """An input cannot be used. The command line reports it with exit status 2."""


class SizeError(InputError):
    """A size is negative, or past the limit of what was asked."""


class BoardError(InputError):
    """A board is malformed, or does not suit what was asked."""


class NotationError(BoardError):
    """A text cannot be read as boards."""


class AttackingQueensError(BoardError):
    """The given queens attack each other, so there is nothing to complete."""


class PictureError(InputError):
    """A picture cannot be made as it was asked for."""


class CheckpointError(InputError):
    """A checkpoint cannot be read or written, is damaged, or belongs to another puzzle."""


class ClusterError(InputError):
    """A cluster cannot be reached, or its workers cannot run the count."""


class KernelError(RuntimeError):
    """Code that was compiled for this CPU disagrees with plain Python, and is not used."""


class AuditError(Exception):
    """A stored subtotal differs from what its unit gives now."""


class AnswerIsNo(Exception):
    """Ends a command with its reason. Like any failure, it leaves an old output file as it was."""
