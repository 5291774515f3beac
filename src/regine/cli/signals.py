"""A signal to end raises KeyboardInterrupt, so that a command tidies up after any of them."""

import math
import signal
import sys
from threading import Timer, get_ident
from time import monotonic
from typing import Any

ENDING_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGXCPU", "SIGBREAK")
TIDYING_SECONDS = 2  # `timeout` and impatient users signal twice. The second must not cut in.
REPEAT_SECONDS = 0.05


def interrupt_on_signals() -> None:
    last, received, main = -math.inf, int(signal.SIGINT), get_ident()

    def interrupt(number: int, frame: object) -> None:
        nonlocal last, received
        if monotonic() - last > TIDYING_SECONDS:
            last, received = monotonic(), number
            raise KeyboardInterrupt

    def repeat() -> None:
        nonlocal last
        last = -math.inf
        if sys.platform == "win32":
            signal.raise_signal(received)
        else:  # Sent to the main thread, it also ends a wait there.
            signal.pthread_kill(main, received)

    def repeat_if_swallowed(unraisable: Any) -> None:
        """Python drops an exception that is raised in a finalizer, and compiling runs many."""
        if unraisable.exc_type is KeyboardInterrupt:
            Timer(REPEAT_SECONDS, repeat).start()
        else:
            sys.__unraisablehook__(unraisable)

    sys.unraisablehook = repeat_if_swallowed

    for number in signal.Signals:
        # `nohup`, and a script's `&`, ignore a signal on purpose.
        if number.name in ENDING_SIGNALS and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, interrupt)
