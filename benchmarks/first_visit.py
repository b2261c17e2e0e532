"""What a first visit to the Overview downloads, and its wait for a chart at 9 Mbit/s."""

import argparse
import time
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from benchmarks.bursts import report
from benchmarks.site import CHROMIUM_FLAGS, ROOT, SETTLED, find_chromium, serve

MOST_MB = 3
CONNECTION = {
    "offline": False,
    "latency": 40,
    "downloadThroughput": 9e6 / 8,
    "uploadThroughput": -1,
}


def first_visit(browser: Browser, url: str, is_slow: bool = True) -> tuple[float, float]:
    """Megabytes until the page is finished, the socket's too, and seconds to its first chart."""
    page, sizes = browser.new_page(), []
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    network.on("Network.loadingFinished", lambda it: sizes.append(it["encodedDataLength"]))
    page.on("websocket", lambda it: it.on("framereceived", lambda data: sizes.append(len(data))))
    if is_slow:
        network.send("Network.emulateNetworkConditions", CONNECTION)
    began = time.monotonic()
    page.goto(url, wait_until="commit")
    page.wait_for_function("document.querySelector('.js-plotly-plot .bars')", timeout=300_000)
    waited = time.monotonic() - began
    page.wait_for_function(SETTLED, timeout=300_000)
    page.context.close()
    return sum(sizes) / 1e6, waited


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--beside", type=Path, metavar="FOLDER", help="another checkout to time")
    beside, sizes = parser.parse_args().beside, []
    print("| Measure | Result |\n|---|---|")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=CHROMIUM_FLAGS)
        for folder in filter(None, (ROOT, beside)):
            with serve({"PYTHONPATH": str(folder)}, folder=folder) as server:
                first_visit(browser, server.url, is_slow=False)  # Then the server is warm.
                size, wait = first_visit(browser, server.url)
            sizes.append(size)
            found = f"{size:.2f} MB (at most {MOST_MB}), and a chart in {wait:.1f} s"
            report(f"A first visit at 9 Mbit/s ({folder.name})", found)
    return int(sizes[0] > MOST_MB)


if __name__ == "__main__":
    raise SystemExit(main())
