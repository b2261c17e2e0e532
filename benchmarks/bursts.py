"""A class opens its links at the same instant. Each target is a ratio within one run."""

import asyncio
import time
from collections.abc import Iterable
from itertools import cycle, islice, product
from math import inf

import psutil

from benchmarks.site import Server
from benchmarks.visitors import Link, Visit, burst
from war_engine.dashboard.shell.navigation import HOME, PAGE_NAMES
from war_engine.results.simulation import simulate

LARGEST = "games=1000000000000&round_limit=10000000"
HEAVY_LINKS = {
    "looping": f"{LARGEST}&ranks=16&suits=32&face_down=0&p1=as_laid&p2=as_laid",
    "shuffling": f"{LARGEST}&ranks=99&suits=5&jokers=8&face_down=0&p1=shuffler&p2=shuffler",
}
CLASS, LECTURE, LIGHT, HEAVY = 30, 100, 52, 8
_GAMES_EACH = 100_000
_SEEDS = 12
_MOST_OVERVIEWS = {"build": 5, "watch": 3}
# A new seed takes these pages several core-seconds, so their light visitors share one.
_COSTLY = ("published", "search")


def report(what: str, figure: str) -> None:
    print(f"| {what} | {figure} |", flush=True)


def _ratio(what: str, seconds: float, yardstick: float, most: float) -> None:
    verdict = "met" if seconds <= most * yardstick < inf else "MISSED"
    report(what, f"{seconds:.2f} s, {seconds / yardstick:.2f} times (at most {most}: {verdict})")


def _one_thread_seconds() -> float:
    simulate(games=100)
    began = time.monotonic()
    for seed in range(CLASS):
        simulate(games=_GAMES_EACH, seed=seed, threads=1)
    return time.monotonic() - began


def _over_all_pages(visitors: int, first_seed: int) -> list[Link]:
    pages = enumerate(islice(cycle(PAGE_NAMES), visitors), first_seed)
    return [Link(page, f"seed={first_seed if page in _COSTLY else seed}") for seed, page in pages]


def _heaviest() -> list[Link]:
    pages = enumerate(islice(zip(PAGE_NAMES, cycle(HEAVY_LINKS.values())), HEAVY))
    return [Link(page, f"{query}&seed={seed}") for seed, (page, query) in pages]


async def seconds_until_idle(process: psutil.Process) -> float:
    left = time.monotonic()
    while (waited := time.monotonic() - left) < 60:
        if await asyncio.to_thread(process.cpu_percent, 0.2) < 15:
            break
    return waited


class Bursts:
    def __init__(self, server: Server, is_quick: bool = False) -> None:
        self._is_quick = is_quick
        self._url, self._process = server.url, psutil.Process(server.pid)
        self.faults: list[str] = []

    async def _open(
        self, what: str, links: list[Link], beside: Iterable[Link] = (), stay: bool = True
    ) -> list[Visit]:
        before = self._cpu_seconds()
        visits = await burst(self._url, links, beside, stay=stay)
        each = (self._cpu_seconds() - before) / len(links)
        report(f"{what}: server's CPU time a visitor", f"{1000 * each:.0f} ms")
        self.faults += [fault for visit in visits for fault in visit.faults]
        return visits

    async def measure(self) -> None:
        await burst(self._url, [Link(HOME, "seed=1")])  # Compiles the kernel.
        await burst(self._url, _over_all_pages(len(PAGE_NAMES), 1))
        if not self._is_quick:
            await self._new_games()
        await self._one_page()
        await self._all_pages()

    def _cpu_seconds(self) -> float:
        return sum(self._process.cpu_times()[:2])

    async def _new_games(self) -> None:
        """One visitor at a time, and the pages turn about."""
        spent = dict.fromkeys([HOME, *_MOST_OVERVIEWS], 0.0)
        for seed, page in product(range(500, 500 + _SEEDS), spent):
            before = self._cpu_seconds()
            (visit,) = await burst(self._url, [Link(page, f"seed={seed}")])
            spent[page] += (self._cpu_seconds() - before) / _SEEDS
            self.faults += visit.faults
        report("Server's CPU time for a new seed on the Overview", f"{spent[HOME]:.2f} s")
        for page, most in _MOST_OVERVIEWS.items():
            _ratio(f"The same on {page}", spent[page], spent[HOME], most)

    async def _one_page(self) -> None:
        yardstick = await asyncio.to_thread(_one_thread_seconds)
        report(f"One thread plays {CLASS * _GAMES_EACH:,} games", f"{yardstick:.2f} s")
        what = f"{CLASS} with their own seeds"
        own = await self._open(what, [Link(HOME, f"seed={100 + n}") for n in range(CLASS)])
        finished = max(visit.finished for visit in own)
        _ratio(f"{what}: last first byte", max(v.first_byte for v in own), yardstick, 0.4)
        _ratio(f"{what}: all finished", finished, yardstick, 1.5)
        what = f"{LECTURE} on one link"
        same = await self._open(what, [Link(HOME, "seed=200")] * LECTURE)
        _ratio(f"{what}: all finished", max(visit.finished for visit in same), finished, 2)
        report(f"{what}: told that they were waiting", str(sum(v.was_told_to_wait for v in same)))

    async def _all_pages(self) -> None:
        light = len(PAGE_NAMES) if self._is_quick else LIGHT
        what = f"{light} over all the pages"
        alone = await self._open(what, _over_all_pages(light, 300), stay=False)
        yardstick = max(visit.answered for visit in alone)
        report(f"{what}: last answer", f"{yardstick:.2f} s")
        await seconds_until_idle(self._process)
        what = f"{light} beside the {len(_heaviest())} heaviest"
        beside = await self._open(what, _over_all_pages(light, 400), _heaviest(), stay=False)
        idle = await seconds_until_idle(self._process)
        _ratio(f"{what}: last answer", max(visit.answered for visit in beside), yardstick, 2)
        for page in PAGE_NAMES:
            first, second = (
                max(visit.answered for visit in visits if visit.link.page == page)
                for visits in (alone, beside)
            )
            report(f"Last answer on {page}, without and with them", f"{first:.1f}, {second:.1f} s")
        report("Server idle after everyone leaves", f"{idle:.1f} s (at most 2)")
