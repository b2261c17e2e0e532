"""A server's memory, from a first visit with no compiled kernel through many different links."""

import argparse
import asyncio
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlencode

import psutil

from benchmarks.bursts import report
from benchmarks.site import Server, serve
from benchmarks.visitors import Link, burst
from war_engine.dashboard.shell.navigation import HOME, PAGE_NAMES
from war_engine.game.presets import PRESETS
from war_engine.links.flat_settings import FlatSettings, complete
from war_engine.links.query import write_link

PEAK_MB, READY_MB = 650, 480


def varied(index: int, games: int) -> FlatSettings:
    preset = list(PRESETS)[index % len(PRESETS)]
    return complete({"preset": preset, "jokers": index % 3, "games": games, "seed": 1000 + index})


class Memory:
    def __init__(self, server: Server) -> None:
        self._process = psutil.Process(server.pid)
        self.peak_mb = self.now_mb = 0.0

    async def watch(self) -> None:
        """A child maps the same libraries as the server, so those count once."""
        while True:
            with suppress(psutil.NoSuchProcess):
                held = [each.memory_info() for each in (self._process, *self._process.children())]
                own = sum(each.rss - each.shared for each in held)
                self.now_mb = (own + max(each.shared for each in held)) / 1e6
                self.peak_mb = max(self.peak_mb, self.now_mb)
            await asyncio.sleep(0.1)


async def whole_kernel_is_saved(cache: str) -> None:
    while not any(Path(cache).glob("*/trace_rounds-*.nbc")):
        await asyncio.sleep(0.5)
    await asyncio.sleep(3)  # for the server to load it


def link(index: int) -> Link:
    """Mostly the Overview, and every tenth on another page."""
    page = HOME if index % 10 else PAGE_NAMES[index // 10 % len(PAGE_NAMES)]
    return Link(page, urlencode(write_link(varied(index, 2000))))


async def measure(server: Server, cache: str, links: int) -> bool:
    memory, faults = Memory(server), []
    watching = asyncio.create_task(memory.watch())

    async def visit(link: Link) -> None:
        faults.extend((await burst(server.url, [link]))[0].faults)

    print("| Measure | Result |\n|---|---|")
    # Watch and Build each need a partial build of their own.
    for page in HOME, "watch", "build":
        await visit(Link(page, "seed=1"))
        report(f"Memory after a first visit to {page}", f"{memory.now_mb:.0f} MB")
    await whole_kernel_is_saved(cache)
    compiling, memory.peak_mb = memory.peak_mb, 0
    report("Peak memory while compiling", f"{compiling:.0f} MB (at most {PEAK_MB})")
    for index in range(links + 1):
        if index % 100 == 0:
            report(f"Memory after {index} different links", f"{memory.now_mb:.0f} MB")
        await visit(link(index))
    report("Peak memory over those", f"{memory.peak_mb:.0f} MB (at most {READY_MB})")
    watching.cancel()
    print(*faults, sep="\n")
    return compiling <= PEAK_MB and memory.peak_mb <= READY_MB and not faults


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--links", type=int, default=500)
    links = parser.parse_args().links
    with TemporaryDirectory() as cache, serve({"NUMBA_CACHE_DIR": cache}) as server:
        return 0 if asyncio.run(measure(server, cache, links)) else 1


if __name__ == "__main__":
    raise SystemExit(main())
