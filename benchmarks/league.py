"""A league of eight functions from files, against an earlier commit: python -m benchmarks.league"""

import argparse
import json
import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.release import engine_at
from benchmarks.site import ROOT

_FLOOR = 1.6
# Each leaves something to chance, so that its games end.
_ENTRY = """
def strategy(pot, view):
    return sorted(pot, key=lambda card: card * {weight} + 20 * view.rng.random())
"""


def _league(engine: Path, entries: str, games: int) -> tuple[float, Any]:
    """The whole command's seconds, with the start of its workers, and each pairing's wins."""
    words = ["compare", f"{entries}/*.py", "--games", str(games), "--json"]
    began = time.perf_counter()
    printed = subprocess.check_output([sys.executable, "-m", "war_engine", *words], cwd=engine)
    seconds, pairings = time.perf_counter() - began, json.loads(printed)["league"]["pairings"]
    return seconds, [(row["strategy"], row["opponent"], row["wins"]) for row in pairings]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit", nargs="?", default="bdc3b69")
    parser.add_argument("--games", type=int, default=250)
    given = parser.parse_args()
    # Otherwise the release's kernel would be compiled for every run.
    os.environ.setdefault("NUMBA_CACHE_DIR", str(ROOT / "war_engine/kernel/__pycache__"))
    with engine_at(given.commit) as release, TemporaryDirectory() as entries:
        for number in range(8):
            Path(entries, f"entry{number}.py").write_text(_ENTRY.format(weight=number / 4 - 1))
        for engine in release, ROOT:  # Compiling is no part of it.
            _league(engine, entries, 1)
        (earlier, old), (now, new) = (_league(at, entries, given.games) for at in (release, ROOT))
    print(
        f"The league runs {earlier / now:.2f} times as fast as at {given.commit} (floor {_FLOOR}):",
        f"{now:.1f} s against {earlier:.1f} s, with {'the same' if old == new else 'OTHER'} wins.",
    )
    return 0 if old == new and earlier / now >= _FLOOR else 1


if __name__ == "__main__":
    raise SystemExit(main())
