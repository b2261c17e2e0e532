"""How long does the first visitor to a server with no compiled kernel wait for a chart?"""

import argparse
import asyncio
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.site import ROOT, serve
from benchmarks.visitors import Link, burst
from war_engine.dashboard.shell.navigation import HOME

LINKS = "seed=1", "preset=two_down&p1=HHL&seed=1"


def first_wait(folder: Path, query: str) -> tuple[float, float]:
    """Seconds to the first chart: from opening the link at once, and from the start."""
    started = time.monotonic()
    with (
        TemporaryDirectory() as cache,
        serve({"NUMBA_CACHE_DIR": cache, "PYTHONPATH": str(folder)}, folder=folder) as server,
    ):
        listening = time.monotonic() - started
        (visit,) = asyncio.run(burst(server.url, [Link(HOME, query)]))
    return visit.first_chart, listening + visit.first_chart


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--beside", type=Path, metavar="FOLDER", help="another checkout to time")
    beside = parser.parse_args().beside
    print("| Link | First chart, from opening it | From the server's start |\n|---|--:|--:|")
    for query in LINKS:
        ours = first_wait(ROOT, query)
        cells = [f"{wait:.1f} s" for wait in ours]
        if beside:
            pairs = zip(ours, first_wait(beside, query), strict=True)
            cells = [f"{wait:.1f} s, {wait / other:.2f} of {other:.1f} s" for wait, other in pairs]
        print(f"| `{query}` | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
