"""Finds the best strategy against an opponent: which ones race, and how the winner does.

From nothing, the first race holds every template short enough to list. If longer ones are allowed,
later races hold small edits of the best so far. From a strategy, one race holds its small edits.
"""

from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any, Unpack

import pandas as pd

from war_engine.game.options import Option
from war_engine.game.rules import Rules
from war_engine.questions.best_strategy.edits import edits
from war_engine.questions.best_strategy.race import (
    FEWEST_GAMES,
    RACING_SHARE,
    Placings,
    Races,
    games_a_candidate,
)
from war_engine.questions.strategies.duels import DuelResult, Duels
from war_engine.results.estimates import Estimate
from war_engine.results.lineup import Entry, Lineup
from war_engine.results.pairings import SEATS, check_two_players, pair
from war_engine.results.presented import Presented
from war_engine.results.result import json_ready
from war_engine.results.sums import Sums
from war_engine.running.bridge.batches import stream_key
from war_engine.running.runner import Resources, check_affordable, last, run
from war_engine.settings import (
    GAMES,
    SEED,
    DealArguments,
    Settings,
    lists_deal_arguments,
    make_settings,
)
from war_engine.strategies.orders import LONGEST_TEMPLATE
from war_engine.strategies.reading import read_strategy
from war_engine.strategies.recipes import clauses_of
from war_engine.strategies.strategy import AnyStrategy, Strategy
from war_engine.strategies.templates import neighbours, templates_up_to

GAMES_A_LETTER, GAMES_FOR_EDITS = 250_000, 400_000
MARK = "high_first"  # the plain strategy that any other has to beat
AS_THE_MARK = {MARK, "H"}
_MOST_MARK_DEALS = 25_000  # They give its rate to half a point, and more would only slow a search.

LENGTH = Option(
    "length",
    "Longest template",
    "The search tries templates of up to this many letters.",
    8,
    (1, LONGEST_TEMPLATE),
)
BUDGET = Option(
    "budget",
    "Search budget",
    f"The most games that the races may play (default: {GAMES_A_LETTER:,} for each letter, or "
    f"{GAMES_FOR_EDITS:,} from a strategy).",
    None,
    (FEWEST_GAMES, 10**10),
)

_LONGEST_LISTED = 12
_LOCAL_RACES = 4
_LOCAL_FIELD, _EDITS_FIELD = 64, 128
_PARENTS = 4
_PILOTS = ("H", "L", "HL", "HHL")


@dataclass(frozen=True)
class Standings(Placings):
    """A search at one moment: the placings in its latest race, and how far it has got."""

    settings: Settings  # player 2 is the opponent
    start: Strategy | None
    length: int
    listed: int  # every template up to this length is in the first race
    budget: int
    is_limited: bool  # whether a work limit lowered the budget or ended the races
    games: int
    tried: int
    race: int
    is_finished: bool = False  # every race ran to its end
    is_stopped: bool = False  # it broke off where it was asked to
    ran_out: bool = False  # the work limit ended it

    @property
    def opponent(self) -> str:
        return self.settings.strategies[1].text

    def pairing(self, template: str) -> Settings:
        return pair(self.settings, template, self.settings.strategies[1])

    @property
    def is_cut_short(self) -> bool:
        """Whether it is over with several still in the race."""
        return self.is_stopped or self.ran_out

    def leaderboard(self, top: int = 10) -> pd.DataFrame:
        """Those still racing, then those that lasted longest."""
        rows = [
            (name, *self.scores[name].rate, SEATS * self.scores[name].deals, name in self.racing)
            for name in self.ranked[:top]
        ]
        columns = ["template", "rate", "low", "high", "games", "racing"]
        return pd.DataFrame(rows, columns=columns)


@dataclass(frozen=True)
class SearchResult(Presented):
    """The winner of a search, and how it did on fresh deals beside the start."""

    standings: Standings
    winner: str
    fresh: DuelResult
    mark: Sums | None  # of the MARK, on the first of the same deals, unless it is the winner

    @property
    def is_biased(self) -> bool:
        """Whether it has played only the first few of every deal."""
        return self.fresh.games < (self.standings.settings.deck.deals or 0)

    @property
    def win_rate(self) -> Estimate:
        return self.fresh.win_rate(self.winner)

    def leaderboard(self, top: int = 10) -> pd.DataFrame:
        return self.standings.leaderboard(top)

    def to_dict(self) -> dict[str, Any]:
        standings = self.standings
        return {
            "settings": standings.pairing(self.winner).to_dict(),
            "opponent": standings.opponent,
            "length": standings.length,
            "winner": self.winner,
            "win_rate": self.win_rate.value,
            "low": self.win_rate.low,
            "high": self.win_rate.high,
            "fresh": json_ready(self.fresh.table())[0],
            "budget": standings.budget,
            "games_raced": standings.games,
            "templates_tried": standings.tried,
            "listed_length": standings.listed,
            "leaderboard": json_ready(self.leaderboard()),
        }


@dataclass(frozen=True)
class Search:
    """The job of racing templates, or the edits of `start`."""

    settings: Settings  # player 2 is the opponent
    length: int
    budget: int
    start: Strategy | None = None
    stop_at: int | None = None  # the `games` of the standings to break off at

    @classmethod
    def against(
        cls,
        base: Settings,
        opponent: AnyStrategy,
        length: int,
        budget: int | None = None,
        start: AnyStrategy | None = None,
    ) -> "Search":
        """A checked search under these settings' rules, deal and seed."""
        settings = pair(check_two_players(base, "a search"), "H", opponent)
        length, own = (
            LENGTH.check(length),
            None if start is None else read_strategy(start).named(""),
        )
        usual = GAMES_FOR_EDITS if own and clauses_of(own) else GAMES_A_LETTER * length
        return cls(settings, length, BUDGET.check(budget) or usual, own)

    def snapshots(self, resources: Resources) -> Iterator[Standings]:
        """The standings as they form. Until the last, their `games` tell them apart."""
        measured = (Entry("", self.settings),) * (3 if self.start else 2)
        check_affordable(Lineup(measured), resources.share(1 - RACING_SHARE))
        bold, fine = map(self._shuffled, edits(self.start) if self.start else ([], []))
        pilots = [self.start.text, *fine[:3]] if self.start else _PILOTS
        races = Races(self.settings, self.budget, pilots, resources, self.stop_at)
        listed, count = _listable(self.length, races.budget), 1
        if listed < self.length and not self.start:
            listed, count = _listable(self.length, races.budget // 2), 1 + _LOCAL_RACES
        room = min(_EDITS_FIELD, races.budget // games_a_candidate(_EDITS_FIELD))
        candidates, champion, played = (bold + fine)[:room] or templates_up_to(listed), "", 0
        games = races.budget if count == 1 else races.budget // 2
        for number in range(1, count + 1):
            for placings in races.race(candidates, games, champion):
                now = Standings(
                    **vars(placings),
                    settings=self.settings,
                    start=self.start,
                    length=self.length,
                    listed=listed,
                    budget=races.budget,
                    is_limited=races.budget < self.budget,
                    games=races.games,
                    tried=len(races.tried),
                    race=number,
                )
                if now.games > played:
                    played = now.games
                    yield now
            if races.ran_out or races.is_stopped or number == count:
                break
            games = (races.budget - races.games) // (count - number)
            candidates, champion = self._near(now, races.tried, games), now.ranked[0]
        yield replace(
            now,
            is_finished=not (races.ran_out or races.is_stopped),
            is_stopped=races.is_stopped,
            ran_out=races.ran_out,
            is_limited=now.is_limited or races.ran_out,
        )

    def _near(self, standings: Standings, tried: set[str], games: int) -> list[str]:
        """The leaders, and as many untried edits of them as these games can judge."""
        leaders = standings.ranked[:_PARENTS]
        room = min(_LOCAL_FIELD, games // games_a_candidate(_LOCAL_FIELD))
        near = set[str]().union(*(neighbours(name, self.length) for name in leaders))
        untried = self._shuffled(near - tried, standings.race)
        return leaders + untried[: max(_PARENTS, room - len(leaders))]

    def _shuffled(self, strategies: Iterable[object], *race: int) -> list[str]:
        seed = self.settings.seed
        return sorted(
            map(str, strategies), key=lambda text: stream_key(seed, *race, *text.encode())
        )


def _listable(length: int, games: int) -> int:
    """The longest templates that can all get a fair first stage out of these games."""

    def fits(size: int) -> bool:
        candidates = len(templates_up_to(size))
        return candidates * games_a_candidate(candidates) <= games

    return max(takewhile(fits, range(1, min(length, _LONGEST_LISTED) + 1)))


@dataclass(frozen=True)
class FreshMeasurement:
    """The job of measuring a search's leader on deals that no race used."""

    standings: Standings
    games: int

    def snapshots(self, resources: Resources) -> Iterator[SearchResult]:
        standings, winner = self.standings, self.standings.ranked[0]
        texts = dict.fromkeys([winner, str(standings.start or winner)])
        entries = tuple(Entry(text, standings.pairing(text), text) for text in texts)
        part = 1 / (len(entries) + 1)  # of the budget, for each strategy
        marking, mark = Lineup((Entry(MARK, standings.pairing(MARK)),)), None
        if texts.keys() - AS_THE_MARK:
            deals = min(self.games, _MOST_MARK_DEALS)
            mark = last(run(marking, deals, resources.share(part))).total.sums[MARK]
        duels = Duels(entries, column="template")
        for progress in run(duels, self.games, resources.share(1 - part)):
            yield SearchResult(standings, winner, progress.total, mark)


@lists_deal_arguments
def search(
    rules: Rules | None = None,
    opponent: AnyStrategy = "random",
    *,
    start: AnyStrategy | None = None,
    length: int = LENGTH.default,
    budget: int | None = None,
    games: int = GAMES.default,
    seed: int = SEED.default,
    threads: int | None = None,
    executor: Executor | None = None,
    **dealing: Unpack[DealArguments],
) -> SearchResult:
    """The best template of up to `length` letters against `opponent`, or best edit of `start`.

    The races play at most `budget` games. The winner then plays `games` fresh deals from each seat.
    """
    base = make_settings(rules, None, seed, **dealing)
    wanted = Search.against(base, opponent, length, budget, start)
    games, resources = GAMES.check(games), Resources(threads, executor)
    standings = last(wanted.snapshots(resources))
    return last(FreshMeasurement(standings, games).snapshots(resources))
