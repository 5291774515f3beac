"""The `regine` command: its subcommands, and the exit status of each way to fail."""

import gc
import os
import sys
from contextlib import suppress
from importlib import import_module
from pkgutil import iter_modules
from typing import NoReturn

import click

from regine import __version__
from regine.cli import commands
from regine.cli.console import (
    ANSWER_IS_NO,
    BAD_INPUT,
    DONE,
    FAILED,
    INTERRUPTED,
    UNDECIDED,
    guard_closed_streams,
    ignoring_a_closed_pipe,
    is_closed_pipe,
    note,
    show_library_notes,
    write_utf8,
)
from regine.cli.signals import interrupt_on_signals
from regine.errors import AnswerIsNo, AuditError, InputError, KernelError

COMPLETION_VARIABLE = "_REGINE_COMPLETE"


class _Subcommands(click.Group):
    """Imports only the subcommand that runs, which keeps start-up short."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [module.name for module in iter_modules(commands.__path__)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = import_module(f"regine.cli.commands.{cmd_name}").command
        if ctx.resilient_parsing:  # The shell is completing, and free text may be a file's name.
            for parameter in command.params:
                if parameter.type is click.STRING:
                    parameter.type = click.Path()
        return command


@click.group(cls=_Subcommands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="regine")
def regine() -> None:
    """Place n queens on an n-by-n board so that none attacks another.

    \b
    Examples:
      regine list 8                      print all 92 solutions
      regine count 4..16                 how many solutions each size has
      regine solve 8 --queens "b4 d5"    complete a board
      regine check board.txt             is this a solution?
      regine list 6 | regine draw -o six.svg
      regine explore 6 -o page.html      watch backtracking in a browser
    """


def main() -> NoReturn:
    # Importing Numba makes a few hundred thousand objects, none of them garbage.
    gc.set_threshold(500_000)
    # Importing NumPy would start a spinning thread on each core, for float algebra we never do.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        guard_closed_streams()
        write_utf8()
        interrupt_on_signals()
        show_library_notes()
        status = run(sys.argv[1:])
    except Exception as error:  # Python would exit with 1, which means that the answer is no.
        status = _fail(f"unexpected failure: {type(error).__name__}: {error}", FAILED)
        if sys.flags.dev_mode:
            sys.excepthook(*sys.exc_info())
    with suppress(OSError):
        _flush()
    # A normal exit would take Numba apart, and wait for threads that may be compiling.
    os._exit(status)


def run(arguments: list[str]) -> int:
    """Run one command line and return its exit status."""
    try:
        status = _invoke(arguments)
        _flush()
        return status
    except click.exceptions.NoArgsIsHelpError as error:
        with suppress(OSError):
            error.show()
        return BAD_INPUT
    except click.ClickException as error:
        return _fail(_usage_message(error), BAD_INPUT)
    except (AnswerIsNo, AuditError) as reason:
        return _fail(str(reason), ANSWER_IS_NO)
    except InputError as error:
        return _fail(str(error), BAD_INPUT)
    except KernelError as error:
        return _fail(str(error), FAILED)
    except KeyboardInterrupt as interruption:
        return _fail(str(interruption) or "interrupted", INTERRUPTED)
    except TimeoutError as error:
        return _fail(str(error), UNDECIDED)
    except OSError as error:
        if is_closed_pipe(error):
            return DONE
        return _fail(f"{error.filename or 'output'}: {error.strerror or error}", BAD_INPUT)
    except MemoryError:
        return _fail("out of memory", BAD_INPUT)


def _invoke(arguments: list[str]) -> int:
    """Click's own `main` would exit with 1 on a closed pipe and on Ctrl-C."""
    if request := os.environ.get(COMPLETION_VARIABLE):
        return _complete(request)
    try:
        with regine.make_context("regine", arguments) as context:
            return regine.invoke(context) or DONE
    except click.exceptions.Exit as stop:
        return stop.exit_code


def _complete(request: str) -> int:
    from click.shell_completion import shell_complete

    if shell_complete(regine, {}, "regine", COMPLETION_VARIABLE, request):
        raise InputError(f"{COMPLETION_VARIABLE} must be bash_source, zsh_source or fish_source")
    return DONE


def _flush() -> None:
    if sys.stdout is not None:
        with ignoring_a_closed_pipe():
            sys.stdout.flush()


def _usage_message(error: click.ClickException) -> str:
    if isinstance(error, click.NoSuchOption) and error.option_name[1:].isdecimal():
        return "the size cannot be negative"
    return error.format_message()


def _fail(message: str, status: int) -> int:
    note(" ".join(message.split()))
    return status
