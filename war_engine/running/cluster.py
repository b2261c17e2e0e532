"""A Dask cluster as an executor. Needs the `cluster` extra."""

from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager

from war_engine.game.options import quoted

_CONNECT_SECONDS = 5
_WORKER_SECONDS = 30


@contextmanager
def connect(address: str) -> Iterator[Executor]:
    try:
        import distributed
    except ImportError:
        raise ValueError(
            'a scheduler needs Dask: run pip install ".[cluster]" in War Lab\'s folder'
        ) from None
    scheduler = f"the Dask scheduler at {quoted(address, 100)}"
    if not address.strip():  # Dask would start a cluster of its own.
        raise ValueError("the scheduler's address is empty: write it as tcp://HOST:PORT")
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise ValueError(f"cannot reach {scheduler}: {error}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=_WORKER_SECONDS)
        except TimeoutError:
            raise ValueError(f"{scheduler} has no workers") from None
        try:
            yield client.get_executor(pure=False)
        except (CancelledError, distributed.KilledWorker) as error:
            raise ValueError(f"{scheduler} gave up on the run: {error!r}") from None
