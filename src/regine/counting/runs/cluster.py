"""A runner on a Dask cluster."""

import logging
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import closing, contextmanager
from time import monotonic
from typing import Any

from regine.counting.runs.runner import Runner
from regine.errors import ClusterError

CONNECT_SECONDS = 8
POLL_SECONDS = 1

logger = logging.getLogger(__name__)


@contextmanager
def on_cluster(address: str) -> Iterator[Runner]:
    """Connect to a scheduler. Whatever goes wrong on the cluster becomes a ClusterError."""
    try:
        import distributed
    except ImportError:
        raise ClusterError(
            "--scheduler needs Dask: install the extra `cluster` with pip install '.[cluster]'"
        ) from None

    for name in ("distributed", "distributed.client"):  # We report their failures, in one line.
        logging.getLogger(name).setLevel(logging.CRITICAL + 1)
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError) as error:
        raise ClusterError(f"cannot reach a Dask scheduler at {address}: {error}") from error
    with closing(client):
        try:
            yield Runner(client.get_executor(pure=False), _WorkerWatch(client, address))
        except distributed.KilledWorker as error:
            causes = "it may be short of memory, or lack regine"
            raise ClusterError(f"a unit's worker died again and again: {causes}") from error
        except (ImportError, AttributeError, RuntimeError) as error:
            advice = "install the same regine for the scheduler and every worker"
            raise ClusterError(f"the cluster cannot run this count; {advice} ({error})") from error
        except CancelledError as error:
            raise ClusterError(f"lost the Dask scheduler at {address}") from error


class _WorkerWatch:
    """Tells how many threads the cluster has, and says so whenever there are none."""

    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address = client, address
        self._threads = -1
        self._next_poll = 0.0

    def __call__(self) -> int:
        if monotonic() >= self._next_poll:
            before, self._threads = self._threads, self._poll()
            self._next_poll = monotonic() + POLL_SECONDS
            if before and not self._threads:
                logger.warning("waiting for workers to join %s", self._address)
        return self._threads

    def _poll(self) -> int:
        if self._client.status != "running":
            raise ClusterError(f"lost the Dask scheduler at {self._address}")
        try:
            return sum(self._client.nthreads().values())
        except OSError as error:
            raise ClusterError(f"lost the Dask scheduler at {self._address}") from error
