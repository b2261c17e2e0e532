"""A row for each game. Rows are never stored: the seed gives the same games again."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from war_engine.game.outcomes import Ending, Outcome
from war_engine.results.tally import Simulation, StrengthBins, Tally
from war_engine.running.bridge.batches import Batch, play_batch
from war_engine.running.runner import Resources, run
from war_engine.running.stop import Stop
from war_engine.settings import Settings

_OUTCOMES = [str(outcome) for outcome in Outcome]
OUTCOME_CODES = np.array([_OUTCOMES.index(ending.outcome) for ending in Ending])


def _table(settings: Settings, batch: Batch) -> pd.DataFrame:
    columns = batch.records
    winner = columns["winner"]
    return pd.DataFrame(
        {
            "game": batch.first + np.arange(len(winner)),
            "outcome": pd.Categorical.from_codes(
                OUTCOME_CODES[columns["ending"]], pd.Index(_OUTCOMES)
            ),
            "winner": pd.arrays.IntegerArray(winner + 1, winner < 0),
            **{name: columns[name] for name in ("rounds", "plays", "wars", "aces")},
            "strength": (columns["total"] - StrengthBins.of(settings.deck).average).round(4),
        }
    )


@dataclass(frozen=True)
class Rows:
    """A running tally with the rows of its latest chunk only, so that memory stays flat."""

    tally: Tally
    latest: pd.DataFrame

    @property
    def games(self) -> int:
        return self.tally.games

    @property
    def work(self) -> int:
        return self.tally.work

    def __add__(self, other: "Rows") -> "Rows":
        return Rows(self.tally + other.tally, other.latest)


class _RowsJob(Simulation):
    def play(self, first: int, count: int, stop: Stop | None) -> Any:
        batch = play_batch(self.settings, first, count, stop, best_comeback_only=True)
        return Rows(Tally.of(self.settings, batch), _table(self.settings, batch))


def stream_rows(settings: Settings, games: int, resources: Resources) -> Iterator[Rows]:
    return (progress.total for progress in run(_RowsJob(settings), games, resources))


@dataclass(frozen=True)
class GamesCsv:
    """The job of writing a row for each game. A budget allows as many as in a simulation."""

    settings: Settings
    games: int

    def snapshots(self, resources: Resources) -> Iterator[str]:
        chunks = stream_rows(self.settings, self.games, resources)
        yield "".join(csv_text(chunk.latest) for chunk in chunks)


def csv_text(rows: pd.DataFrame) -> str:
    """One chunk of the CSV. The header comes with game 0."""
    return rows.to_csv(index=False, header=bool(rows["game"].iloc[0] == 0), lineterminator="\n")
