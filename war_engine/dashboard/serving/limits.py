"""What one visitor may ask of the server. The host sets each by an environment variable."""

import os

from war_engine.game.options import Option
from war_engine.running.bridge.batches import SECOND

WORK_SECONDS = Option(
    "WAR_LAB_WORK_SECONDS", "Work", "Core-seconds that one run may take.", 30, (1, 10**6)
)
CACHE_MB = Option("WAR_LAB_CACHE_MB", "Cache", "Megabytes of results kept.", 16, (1, 10**6))
DOWNLOAD_GAMES = Option(
    "WAR_LAB_DOWNLOAD_GAMES", "Download", "Games in a per-game download.", 100_000, (1, 10**8)
)
VISITORS = Option("WAR_LAB_VISITORS", "Visitors", "Pages worked on at once.", 64, (1, 500))
LIMITS = (WORK_SECONDS, CACHE_MB, DOWNLOAD_GAMES, VISITORS)


def read(limit: Option) -> int:
    text = os.environ.get(limit.name)
    return limit.default if text is None else limit.parse(text)


def work_budget() -> int:
    return read(WORK_SECONDS) * SECOND
