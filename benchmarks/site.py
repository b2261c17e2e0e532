"""A real dashboard server and a real browser, for the browser tests and benchmarks."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parent.parent
CHROMIUM_FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
# A test's page is too short-lived to repay optimising its scripts. Benchmarks do without these.
SHORT_VISIT_FLAGS = [
    "--js-flags=--max-lazy --no-opt --no-maglev --single-threaded-gc --min-semi-space-size=64",
    "--in-process-gpu",
    "--num-raster-threads=1",
]
# True in the browser once the page's script has run to its end.
SETTLED = """() => document.querySelector('h1')
    && document.querySelector('[data-testid=stApp]')?.dataset.testScriptState === 'notRunning'
    && !document.querySelector('[data-stale=true], [data-testid=stSkeleton]')"""
_START_SECONDS = 90


class Server(NamedTuple):
    url: str
    pid: int


def find_chromium() -> str | None:
    # The headless shell opens a page with much less work than the whole browser.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def serve(
    environment: Mapping[str, str] | None = None,
    war: Sequence[str] = (sys.executable, "-m", "war_engine"),
    folder: Path = ROOT,
    port: int | None = None,
) -> AbstractContextManager[Server]:
    port = port or free_port()
    command = [*war, "dashboard", "--port", str(port), "--no-browser"]
    return listening(command, port, environment, folder)


@contextmanager
def listening(
    command: Sequence[str],
    port: int,
    environment: Mapping[str, str] | None = None,
    folder: Path = ROOT,
) -> Iterator[Server]:
    process = subprocess.Popen(
        command,
        cwd=folder,
        env=os.environ | {"WAR_LAB_RAISE_ERRORS": "1"} | dict(environment or {}),
        stdout=subprocess.DEVNULL,
    )
    try:
        deadline = time.monotonic() + _START_SECONDS
        while not _is_listening(port):
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"{command} did not start")
            time.sleep(0.1)
        yield Server(f"http://127.0.0.1:{port}", process.pid)
    finally:
        process.kill()
        process.wait()


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
