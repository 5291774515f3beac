"""A compiler can be wrong, so new machine code must agree with plain Python before it is used."""

import logging
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache as once
from threading import RLock

from regine.compiled import cache, machine_code
from regine.compiled.jit import kernels_in
from regine.errors import KernelError


def trial(scope: str) -> Callable[[Callable[[], bool]], Callable[[], None]]:
    """Make the function that prepares the kernels of a module or package, to call before them.

    The decorated function runs them all, in its own thread and with every type of argument that
    they will meet, and tells whether they agree with plain Python.
    """
    return lambda agrees: _Trial(scope, agrees).prepare


class _Trial:
    def __init__(self, scope: str, agrees: Callable[[], bool]) -> None:
        self._scope, self._agrees = scope, agrees
        self._lock = RLock()  # Other threads wait for the outcome; the trial's own calls go ahead.
        self._may_run = False

    def prepare(self) -> None:
        """Load the kernels from the cache, or else compile them, try them and cache them."""
        with self._lock:
            if self._may_run:
                return
            try:
                self._may_run = True
                if not self._load():
                    self._compile()
            except BaseException:
                self._may_run = False
                raise

    def _load(self) -> bool:
        if code := cache.read(self._scope, machine_code.target()):
            with suppress(Exception):  # Whatever went wrong, compiling may still work.
                machine_code.load(code)
                return True
        return False

    def _compile(self) -> None:
        _tell("compiling regine's kernels for this CPU; later runs start at once")
        if not self._agrees():
            cpu = machine_code.cpu_name()
            way_round = "another Numba" if cpu == "generic" else "NUMBA_CPU_NAME=generic"
            raise KernelError(
                f"{self._scope}, compiled for the CPU {cpu}, disagrees with plain Python: "
                f"run with {way_round}, and please report this"
            )
        code = machine_code.dump(kernels_in(self._scope))
        if not cache.write(self._scope, machine_code.target(), code):
            _tell("regine's kernels cannot be cached: set NUMBA_CACHE_DIR to a writable folder")


@once
def _tell(news: str) -> None:
    """Python shows a warning unasked, which suits a person who is waiting but not a pipe."""
    logging.getLogger(__name__).log(logging.WARNING if _is_watched() else logging.INFO, news)


def _is_watched() -> bool:
    is_notebook = "ipykernel" in sys.modules
    return is_notebook or (sys.stderr is not None and not sys.stderr.closed and sys.stderr.isatty())
