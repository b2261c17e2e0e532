"""How many cores this process may use."""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from math import ceil
from pathlib import Path


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        visible = len(os.sched_getaffinity(0))
    else:
        visible = os.cpu_count() or 1
    return min(visible, quota() or visible)


@cache
def quota(root: Path = Path("/")) -> int | None:
    """A container sees all of its host's cores, but its control groups may allow it fewer."""
    allowed = []
    for group in _groups(root):
        for names in (["cpu.max"], ["cpu.cfs_quota_us", "cpu.cfs_period_us"]):  # versions 2 and 1
            with suppress(OSError, ValueError):  # No such file, or "max".
                time, period = map(int, " ".join((group / n).read_text() for n in names).split())
                if time > 0 and period > 0:
                    allowed.append(ceil(time / period))
    return min(allowed, default=None)


def _groups(root: Path) -> Iterator[Path]:
    """This process's groups and all above them. A container's own is often mounted as the top."""
    with suppress(OSError, ValueError):
        for line in (root / "proc/self/cgroup").read_text().splitlines():
            _, controllers, path = line.split(":", 2)
            if not controllers or "cpu" in controllers.split(","):
                own = Path(path.lstrip("/"))
                for group in (own, *own.parents):
                    yield root / "sys/fs/cgroup" / controllers / group
