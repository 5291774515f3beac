"""A pool of threads. Unlike the standard one, it still works once the main thread has ended."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Executor, Future
from functools import partial
from threading import Condition, Thread
from typing import Any, TypeVar

Result = TypeVar("Result")

# An idle thread ends, so that a pool which was never closed holds up no exit.
IDLE_SECONDS = 0.25


class Pool(Executor):
    def __init__(self, size: int) -> None:
        self._size, self._threads, self._is_open = size, 0, True
        self._tasks: deque[tuple[Future[Any], Callable[[], Any]]] = deque()
        self._changed = Condition()

    def submit(self, fn: Callable[..., Result], /, *args: Any, **kwargs: Any) -> Future[Result]:
        future: Future[Result] = Future()
        with self._changed:
            if not self._is_open:
                raise RuntimeError("the pool is closed")
            if self._threads < self._size:
                Thread(target=self._work, name="regine").start()
                self._threads += 1
            self._tasks.append((future, partial(fn, *args, **kwargs)))
            self._changed.notify()
        return future

    def close(self) -> None:
        """Cancel what has not begun, and wait for nothing."""
        with self._changed:
            self._is_open = False
            while self._tasks:
                self._tasks.pop()[0].cancel()
            self._changed.notify_all()

    def _work(self) -> None:
        while task := self._next_task():
            future, work = task
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(work())
                except BaseException as error:
                    future.set_exception(error)

    def _next_task(self) -> tuple[Future[Any], Callable[[], Any]] | None:
        with self._changed:
            self._changed.wait_for(lambda: self._tasks or not self._is_open, IDLE_SECONDS)
            if self._tasks:
                return self._tasks.popleft()
            self._threads -= 1
            return None
