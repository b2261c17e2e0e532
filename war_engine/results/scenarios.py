"""Results that are shown side by side."""

from collections.abc import Sequence
from dataclasses import dataclass

from war_engine.results.result import Result


@dataclass(frozen=True)
class Scenario:
    result: Result
    label: str = ""  # may hold a visitor's words
    pin: str = ""  # its key in the link, if it is pinned


# The current scenario comes first. A result alone stands for the shortest list.
Scenarios = Result | Sequence[Scenario]


def as_list(scenarios: Scenarios) -> Sequence[Scenario]:
    return [Scenario(scenarios)] if isinstance(scenarios, Result) else scenarios
