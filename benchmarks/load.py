"""Real browser visits to a server on 127.0.0.1: python -m benchmarks.load

The server starts with no compiled kernel, as on a new host, so its peak memory includes compiling.
With --bursts it keeps the kernel, and only the crowds without browsers visit.
"""

import argparse
import asyncio
import re
import time
from collections.abc import Awaitable, Callable
from statistics import median
from tempfile import TemporaryDirectory
from urllib.parse import urlencode

import psutil
from playwright.async_api import Browser, Page, async_playwright

from benchmarks.bursts import HEAVY_LINKS, LARGEST, Bursts, report, seconds_until_idle
from benchmarks.memory import Memory, varied, whole_kernel_is_saved
from benchmarks.site import CHROMIUM_FLAGS, SETTLED, Server, find_chromium, serve
from war_engine.dashboard.shell.navigation import HOME, PAGE_NAMES
from war_engine.game.presets import PRESETS
from war_engine.links.flat_settings import to_settings
from war_engine.links.query import write_link
from war_engine.questions.lengths.words import length_sentence
from war_engine.questions.winners.words import edge_sentence
from war_engine.results.simulation import simulate

PATIENCE_MS = 300_000
REPEATS = 5
LONG_GAME = "preset=codingame&at_limit=most_cards&round_limit=100000&game=1"
FIRST_CHART = "document.querySelector('.js-plotly-plot')"
# Opens other settings in the same session, as the browser's Back and Forward buttons do.
OPEN_QUERY = (
    "q => { history.pushState({}, '', '?' + q); dispatchEvent(new PopStateEvent('popstate')) }"
)


class Site:
    def __init__(self, browser: Browser, server: Server, memory: Memory) -> None:
        self.browser, self.url, self.process = browser, server.url, psutil.Process(server.pid)
        self._memory = memory
        self.faults: list[str] = []

    @property
    def peak_mb(self) -> float:
        return self._memory.peak_mb

    async def open(self, query: str, name: str = HOME, settle: bool = True) -> Page:
        page = await self.browser.new_page(reduced_motion="reduce")
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("request", lambda request: self._note_host(request.url))
        await page.goto(f"{self.url}/{'' if name == HOME else name}?{query}")
        if settle:
            await self.settle(page)
        return page

    def _note_host(self, url: str) -> None:
        if not url.startswith((self.url, "blob:", "data:")):
            self.faults.append(url)

    async def settle(self, page: Page) -> None:
        await page.wait_for_function(SETTLED, polling=250)
        self.faults += await page.get_by_test_id("stException").all_inner_texts()

    async def open_busy(self, query: str) -> Page:
        page = await self.open(query, settle=False)
        await page.get_by_text("Played ").wait_for()
        return page

    async def seconds_until_idle(self, act: Callable[[], Awaitable[object]]) -> float:
        await act()
        return await seconds_until_idle(self.process)


async def open_seed(page: Page) -> None:
    if await (folded := page.locator("details:not([open]) summary", has_text="and seed")).count():
        await folded.click()


async def seconds_to_new_chart(page: Page) -> float:
    """From a key press in the seed box to a redrawn first chart."""
    await page.evaluate(f"window.before = {FIRST_CHART}.layout.meta.source")
    seed = page.get_by_role("spinbutton", name="Seed")
    await open_seed(page)
    await seed.fill(str(int(await seed.input_value()) + 1))
    start = time.monotonic()
    await seed.press("Enter")
    await page.wait_for_function(
        f"() => ({FIRST_CHART}?.layout?.meta?.source ?? before) !== before", polling=20
    )
    elapsed = time.monotonic() - start
    await page.wait_for_function(SETTLED, polling=100)
    return elapsed


async def responsiveness(site: Site) -> None:
    page = await site.open("seed=1")
    alone = median([await seconds_to_new_chart(page) for _ in range(REPEATS)])
    report("First chart after a changed control", f"{alone:.2f} s")
    heavy = await site.open_busy(LARGEST)
    beside = median([await seconds_to_new_chart(page) for _ in range(REPEATS)])
    report("The same, beside the heaviest run", f"{beside:.2f} s, {beside / alone:.1f} times")
    await page.close()
    waited = await site.seconds_until_idle(heavy.get_by_role("button", name="Reset every").click)
    report("Server idle after a changed control (new page drawn too)", f"{waited:.1f} s")
    await heavy.close()
    heavy = await site.open_busy(HEAVY_LINKS["shuffling"])
    report("Server idle after a closed tab", f"{await site.seconds_until_idle(heavy.close):.1f} s")


async def every_table(site: Site) -> None:
    page, waits = await site.open("seed=1"), {}
    await open_seed(page)
    queries = [f"preset={name}" for name in PRESETS] + [f"players={n}" for n in range(3, 9)]
    for query in queries:
        await page.evaluate(OPEN_QUERY, f"{query}&seed=1")
        await (
            page.get_by_role("spinbutton", name="Seed").and_(page.locator("[value='1']")).wait_for()
        )
        await site.settle(page)
        waits[query] = await seconds_to_new_chart(page)
    await page.close()
    slowest = max(waits, key=waits.__getitem__)
    report(
        "The same over all presets and 3 to 8 players: median", f"{median(waits.values()):.2f} s"
    )
    report(f"The slowest of those ({slowest})", f"{waits[slowest]:.2f} s (at most 1)")


async def long_game(site: Site) -> None:
    page = await site.open("seed=1", "watch")
    start = time.monotonic()
    await page.evaluate(OPEN_QUERY, LONG_GAME)
    await page.get_by_role("button", name="Later rounds").wait_for()  # Only a long game's table.
    report("A game of 100,000 rounds opens on Watch", f"{time.monotonic() - start:.1f} s")
    await page.close()


async def crowd(site: Site, visitors: int) -> None:
    wanted = [varied(index, 100_000) for index in range(visitors)]
    pages = await asyncio.gather(*(site.open(urlencode(write_link(each))) for each in wanted))
    right = 0
    for flat, page in zip(wanted, pages, strict=True):
        settings = to_settings(flat)
        text = await page.get_by_test_id("stMain").inner_text()
        partial = re.search(r"Partial result: the first ([\d,]+)", text)  # at the work limit
        games = int(partial[1].replace(",", "")) if partial else flat["games"]
        alone = simulate(settings.rules, settings.strategies, games, settings.seed)
        right += edge_sentence(alone) in text and length_sentence(alone) in text
        await page.close()
    report(f"{visitors} visitors at once: got the numbers they would alone", f"{right}")
    report("Peak memory so far", f"{site.peak_mb:.0f} MB")
    if right < visitors:
        site.faults.append("a visitor got other numbers")


async def heavy_links(site: Site) -> None:
    for kind, query in HEAVY_LINKS.items():
        seconds = {}
        for name in PAGE_NAMES:
            before = site.process.cpu_times().user
            await (await site.open(query, name)).close()
            seconds[name] = site.process.cpu_times().user - before
        worst = max(seconds, key=seconds.__getitem__)
        report(f"Heaviest {kind} link, worst page ({worst})", f"{seconds[worst]:.0f} core-seconds")
    report("Peak memory after those", f"{site.peak_mb:.0f} MB")


async def in_browser(server: Server, memory: Memory, arguments: argparse.Namespace) -> list[str]:
    async with async_playwright() as playwright:
        path = find_chromium()
        browser = await playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)
        site = Site(browser, server, memory)
        await (await site.open("seed=1", "watch")).close()
        await whole_kernel_is_saved(arguments.cache)
        await site.seconds_until_idle(lambda: asyncio.sleep(0))
        report("Peak memory while compiling", f"{site.peak_mb:.0f} MB")
        await responsiveness(site)
        await every_table(site)
        await long_game(site)
        await crowd(site, arguments.visitors)
        if not arguments.no_heavy_links:
            await heavy_links(site)
        await browser.close()
        return site.faults


async def measure(server: Server, arguments: argparse.Namespace) -> list[str]:
    memory, bursts = Memory(server), Bursts(server, arguments.quick)
    watching = asyncio.create_task(memory.watch())
    print("| Measure | Result |\n|---|---|")
    faults = [] if arguments.bursts else await in_browser(server, memory, arguments)
    await bursts.measure()
    report("Peak memory after the bursts", f"{memory.peak_mb:.0f} MB (at most 650)")
    report("Errors, and requests to other hosts", str(len(faults + bursts.faults)))
    watching.cancel()
    return faults + bursts.faults


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visitors", type=int, default=20, choices=range(1, 51), metavar="N")
    parser.add_argument("--no-heavy-links", action="store_true")
    parser.add_argument("--bursts", action="store_true", help="Only the bursts, with no browser.")
    parser.add_argument("--quick", action="store_true", help="Shorten the bursts.")
    arguments = parser.parse_args()
    if not arguments.bursts and find_chromium() is None:
        raise SystemExit("The load benchmark needs Chromium on PATH.")
    with (
        TemporaryDirectory() as cache,
        serve({} if arguments.bursts else {"NUMBA_CACHE_DIR": cache}) as server,
    ):
        arguments.cache = cache
        faults = asyncio.run(measure(server, arguments))
    raise SystemExit("\n".join(faults) or 0)


if __name__ == "__main__":
    main()
