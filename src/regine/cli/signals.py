"""A signal to end raises KeyboardInterrupt, so that a command tidies up after any of them."""

import math
import signal
from time import monotonic

ENDING_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGXCPU")
TIDYING_SECONDS = 2  # `timeout` and impatient users signal twice. The second must not cut in.


def interrupt_on_signals() -> None:
    last = -math.inf

    def interrupt(number: int, frame: object) -> None:
        nonlocal last
        if monotonic() - last > TIDYING_SECONDS:
            last = monotonic()
            raise KeyboardInterrupt

    for number in signal.Signals:
        # `nohup`, and a script's `&`, ignore a signal on purpose.
        if number.name in ENDING_SIGNALS and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, interrupt)
