"""A Dask cluster as an executor. Needs the `cluster` extra."""

import threading
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager, suppress

from war_engine.game.options import quoted
from war_engine.running.stop import Stop, StoppedError

_CONNECT_SECONDS = 5
_WORKER_SECONDS = 30


@contextmanager
def connect(address: str, stop: Stop) -> Iterator[Executor]:
    """Dask would wait for ever once its last worker has gone, so this then sets `stop`."""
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
        done, deserted = threading.Event(), threading.Event()

        def has_a_worker() -> bool:
            """Dask's `wait_for_workers` would not count one that has only paused for memory."""
            deadline = time.monotonic() + _WORKER_SECONDS
            with suppress(Exception):  # The scheduler has gone too.
                while time.monotonic() < deadline:
                    if client.nthreads() or done.wait(0.2):
                        return True
            return False

        if not has_a_worker():
            raise ValueError(f"{scheduler} has no workers")

        def check_workers() -> None:
            while not done.wait(1):
                if not has_a_worker():
                    deserted.set()
                    stop.set()
                    return

        threading.Thread(target=check_workers, daemon=True).start()
        try:
            yield client.get_executor(pure=False)
        except StoppedError:
            if not deserted.is_set():
                raise
            raise ValueError(f"{scheduler} has no workers left, so the run was given up") from None
        except TypeError as error:
            if "cannot unpack" not in str(error):
                raise
            # This is how Dask's executor fails if a worker leaves just as its result arrives.
            lost = "lost a worker" if client.nthreads() else "has no workers left"
            raise ValueError(f"{scheduler} {lost}, so the run was given up") from None
        except (CancelledError, distributed.KilledWorker) as error:
            raise ValueError(f"{scheduler} gave up on the run: {error!r}") from None
        finally:
            done.set()
