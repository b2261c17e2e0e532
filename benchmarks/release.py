"""Standard games against an earlier commit, timed turn about: python -m benchmarks.release"""

import argparse
import io
import subprocess
import sys
import tarfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.site import ROOT
from benchmarks.speed import with_range

_TURNS = 61
# Python looks in the working folder first, so each copy times its own engine.
_TIMER = """
import sys, time
from war_engine import simulate
for _ in sys.stdin:
    began = time.process_time()
    simulate(games=300_000, threads=1)
    print(time.process_time() - began, flush=True)
"""


@contextmanager
def _timer(folder: Path) -> Iterator[Callable[[], float]]:
    command, pipe = [sys.executable, "-c", _TIMER], subprocess.PIPE
    with subprocess.Popen(command, cwd=folder, stdin=pipe, stdout=pipe, text=True) as process:

        def seconds() -> float:
            assert process.stdout
            print(file=process.stdin, flush=True)
            return float(process.stdout.readline())

        seconds()  # Compiling is no part of it.
        yield seconds


@contextmanager
def engine_at(commit: str) -> Iterator[Path]:
    """A folder that holds that commit's package."""
    archive = subprocess.run(
        ["git", "archive", commit, "war_engine"], cwd=ROOT, capture_output=True, check=False
    )
    if archive.returncode:
        raise SystemExit(f"This needs a clone whose history has commit {commit}.")
    with TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
        yield Path(folder)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit", nargs="?", default="bdc3b69")
    commit = parser.parse_args().commit
    with engine_at(commit) as folder, _timer(folder) as earlier, _timer(ROOT) as now:
        ratios = [earlier() / now() for _ in range(_TURNS)]
    print(
        f"`standard` runs {with_range(ratios, 2)} times as fast as at {commit} (floor 1, aim 1.3)."
    )


if __name__ == "__main__":
    main()
