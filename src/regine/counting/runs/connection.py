"""A connection to a Dask scheduler that outlives dropped sockets."""

from collections.abc import Callable
from contextlib import suppress
from time import monotonic, sleep
from typing import Any

import distributed

from regine.errors import ClusterError

CONNECT_SECONDS = 8
RECONNECT_SECONDS = 20
REPLY_SECONDS = 10


class Connection:
    def __init__(self, address: str, security: Any = None) -> None:
        self.address, self._security = address, security
        self._connect(CONNECT_SECONDS, "cannot reach a Dask scheduler")

    @property
    def is_broken(self) -> bool:
        """If so, the scheduler has forgotten our tasks."""
        return bool(self._stream.comm.closed())

    def renew(self) -> None:
        # Dask reconnects a client by itself, but tasks submitted meanwhile can wait for ever.
        self.close()
        self._connect(RECONNECT_SECONDS, "lost the Dask scheduler")

    def ask(self, question: Callable[..., Any], *arguments: object) -> Any:
        """Call a method of the client. None means that no answer came: ask again later."""
        with suppress(OSError, distributed.CancelledError):
            return self.client.sync(question, *arguments, callback_timeout=REPLY_SECONDS)
        return None

    def close(self) -> None:
        with suppress(OSError):
            self.client.close(timeout=REPLY_SECONDS)

    def _connect(self, patience: float, failure: str) -> None:
        deadline = monotonic() + patience
        while True:
            try:
                self.client = distributed.Client(
                    self.address,
                    timeout=max(deadline - monotonic(), 1),
                    security=self._security,
                    set_as_default=False,
                )
                if (stream := self.client.scheduler_comm) is not None:
                    self._stream = stream
                    return
                self.close()
            except (OSError, ValueError, RuntimeError, TypeError) as error:
                if not isinstance(error, OSError) or monotonic() > deadline:
                    raise ClusterError(f"{failure} at {self.address}: {_cause(error)}") from error
            sleep(0.1)


def _cause(error: Exception) -> str:
    if "ssl_context" in str(error):
        return "TLS needs certificates: set distributed.comm.tls in Dask's configuration"
    return str(error)
