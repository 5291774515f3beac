"""A connection to a Dask scheduler that never waits long for it."""

import asyncio
import logging
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from time import monotonic, sleep
from typing import Any

import distributed
from distributed import Security

from regine.errors import ClusterError

CONNECT_SECONDS = 8
RECONNECT_SECONDS = 45  # A scheduler that answers nothing for so long is lost.
REPLY_SECONDS = 5


logger = logging.getLogger(__name__)


class Connection:
    def __init__(self, address: str, security: Any = None) -> None:
        self.address, self._security, self._heard = address, security, monotonic()
        self.threads: dict[str, int] = {}  # Of each worker, by its address.
        self._is_new = True
        self._connect(CONNECT_SECONDS, "cannot reach a Dask scheduler")

    def look_at_workers(self) -> None:
        """The answer is also the scheduler's sign of life."""
        if self.client.status != "running":
            self.close()
            self._connect(RECONNECT_SECONDS, "lost the Dask scheduler")
        threads = self._ask(self.client.nthreads)
        if threads is None and monotonic() - self._heard > RECONNECT_SECONDS:
            silence = f"it has answered nothing for {RECONNECT_SECONDS} seconds"
            raise ClusterError(f"lost the Dask scheduler at {self.address}: {silence}")
        if threads is not None and (self._is_new or threads != self.threads):
            self.threads, self._is_new = threads, False
            nodes = self._ask(self.client.get_versions)
            _require_our_version(
                {self.address: nodes["scheduler"], **nodes["workers"]} if nodes else {}
            )
            if not threads:
                logger.warning("waiting for workers to join %s", self.address)

    def idle_workers(self) -> set[str]:
        tasks = self._ask(self.client.processing) or {}
        return {worker for worker in tasks if not tasks[worker]}

    def fetch(self, futures: list[Any]) -> Iterator[list[tuple[Any, Any]]]:
        """Futures with their results, a worker at a time, in case one of those is frozen."""
        holders = (futures and self._ask(self.client.who_has, futures)) or {}
        for holder in {workers[0] for workers in holders.values() if workers}:
            held = {f.key: f for f in futures if holder in holders.get(f.key, ())[:1]}
            results = self._ask(partial(self.client.gather, errors="skip"), held) or {}
            yield [(held[key], result) for key, result in results.items() if result is not None]

    def _ask(self, question: Callable[..., Any], *arguments: object) -> Any:
        """Call a method of the client. None means that no answer came."""
        with suppress(OSError, distributed.CancelledError):
            answer = self.client.sync(question, *arguments, callback_timeout=REPLY_SECONDS)
            self._heard = monotonic()
            return answer

    def close(self) -> None:
        with suppress(OSError):
            self.client.close(timeout=REPLY_SECONDS)

    def _connect(self, patience: float, failure: str) -> None:
        while True:
            try:
                with warnings.catch_warnings(action="ignore"):  # We report versions, in one line.
                    self.client = distributed.Client(
                        self.address,
                        timeout=max(self._heard + patience - monotonic(), 1),
                        security=self._security,
                        set_as_default=False,
                    )
                return
            except (OSError, ValueError, RuntimeError, TypeError) as error:
                if not isinstance(error, OSError) or monotonic() > self._heard + patience:
                    cause = self._cause_of(error)
                    raise ClusterError(f"{failure} at {self.address}: {cause}") from error
            sleep(0.1)

    def _cause_of(self, error: Exception) -> object:
        """Dask raises a TypeError without certificates, and when another version refuses a call."""
        if isinstance(error, TypeError) and not self.address.startswith("tls://"):
            _require_our_version({self.address: asyncio.run(_versions_at(self.address))})
        elif isinstance(error, TypeError) and not (self._security or Security()).tls_ca_file:
            return "TLS needs certificates: set distributed.comm.tls in Dask's configuration"
        return error


async def _versions_at(address: str) -> Any:
    async with distributed.rpc(address) as scheduler:
        return await scheduler.versions()


def _require_our_version(nodes: dict[str, Any]) -> None:
    for address, node in nodes.items():
        if (theirs := node["packages"]["distributed"]) != (ours := distributed.__version__):
            raise ClusterError(f"{address} has Dask {theirs}, but the driver has {ours}")
