"""Keeping a check within the work limit."""

from war_engine.running.runner import WorkLimitError
from war_engine.running.stop import Stop, StoppedError

SETUP_WORK = 2_000_000  # of preparing the kernel for other settings


class WorkMeter:
    def __init__(self, limit: float, stop: Stop | None, spent: int = 0) -> None:
        self.limit, self.stop, self.spent = limit, stop, spent

    def spend(self, work: int) -> None:
        """Call it before the work. It raises if that is past the limit, or no longer wanted."""
        if self.stop and self.stop.is_set:
            raise StoppedError
        if self.spent + work > self.limit:
            raise WorkLimitError
        self.spent += work
