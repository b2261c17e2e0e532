"""Finds the best template against an opponent, by racing the candidates.

A race is successive halving: every candidate plays the same deals from both seats, the worse half
drops out, and the rest play twice as many. The first race holds every template short enough to
list. If longer ones are allowed, later races hold small edits of the best so far.

Races use deals numbered beyond any that a run can reach. The winner is then measured on deals 0
onward, so the luck that helped it win does not count toward its rate.
"""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any, NamedTuple

import pandas as pd

from war_engine.contests.duels import DuelResult, Duels
from war_engine.contests.paired import share
from war_engine.contests.pairings import SEATS, check_two_players, pair, pairing_work, play_pairing
from war_engine.game.deals import HandInput
from war_engine.game.options import Option
from war_engine.game.rules import Rules
from war_engine.game.settings import GAMES, MOST_GAMES, SEED, Settings, make_settings
from war_engine.results.estimates import Estimate
from war_engine.results.result import json_ready
from war_engine.running.batches import Stop, stream_key
from war_engine.running.runner import Resources, games_a_chunk, in_order, last, run
from war_engine.strategies.orders import LONGEST_TEMPLATE
from war_engine.strategies.templates import neighbours, templates_up_to

GAMES_A_LETTER = 250_000
FEWEST_GAMES = 20_000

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
    f"The most games that the races may play (default: {GAMES_A_LETTER:,} for each letter).",
    None,
    (FEWEST_GAMES, 10**10),
)

_LONGEST_LISTED = 12
_FEWEST_DEALS = 100  # Fewer, and a first cut would drop good templates by chance.
_LOCAL_RACES = 4
_LOCAL_FIELD = 64
_PARENTS = 4
_PILOTS = ("H", "L", "HL", "HHL")
_PILOT_DEALS = 256
_RACING_SHARE = 0.75  # of a work limit; the rest measures the winner


class Score(NamedTuple):
    """A template's wins over some deals, and the sum of each deal's wins squared."""

    deals: int = 0
    wins: int = 0
    squares: int = 0

    def plus(self, other: "Score") -> "Score":
        return Score(*(mine + theirs for mine, theirs in zip(self, other, strict=True)))

    @property
    def rate(self) -> Estimate:
        return share(self.deals, self.wins, self.squares, SEATS)


@dataclass(frozen=True)
class Standings:
    """A search at one moment. The rates in it flatter the leaders: they lead partly by luck."""

    settings: Settings  # player 2 is the opponent
    length: int
    listed: int  # every template up to this length is in the first race
    budget: int
    is_limited: bool  # whether a work limit lowered the budget or ended the races
    games: int
    tried: int
    race: int
    races: int
    racing: tuple[str, ...]
    scores: dict[str, Score]  # in this race
    dropped: tuple[str, ...]  # the last to go comes first
    champion: str = ""  # the winner of the last race
    is_finished: bool = False  # every race ran to its end

    @property
    def opponent(self) -> str:
        return self.settings.strategies[1].text

    @property
    def ranked(self) -> list[str]:
        """The leader first. A champion stays ahead until the final: early stages are too short."""
        racing = _best_first(self.racing, self.scores)
        if len(self.racing) > 2:
            racing.sort(key=lambda template: template != self.champion)
        return [*racing, *self.dropped]

    def leaderboard(self, top: int = 10) -> pd.DataFrame:
        """Those still racing, then those that lasted longest."""
        rows = [
            (name, *self.scores[name].rate, SEATS * self.scores[name].deals, name in self.racing)
            for name in self.ranked[:top]
        ]
        columns = ["template", "rate", "low", "high", "games", "racing"]
        return pd.DataFrame(rows, columns=columns)


def _best_first(templates: Sequence[str], scores: dict[str, Score]) -> list[str]:
    """Those that have played, by win rate. Of equals, the shorter comes first."""
    played = [template for template in templates if template in scores]
    return sorted(played, key=lambda name: (-scores[name].wins / scores[name].deals, len(name)))


@dataclass(frozen=True)
class SearchResult:
    """The winner of a search, and how it did on fresh deals."""

    standings: Standings
    winner: str
    fresh: DuelResult

    @property
    def win_rate(self) -> Estimate:
        return self.fresh.win_rate(self.winner)

    def leaderboard(self, top: int = 10) -> pd.DataFrame:
        return self.standings.leaderboard(top)

    def to_dict(self) -> dict[str, Any]:
        standings = self.standings
        return {
            "settings": pair(standings.settings, self.winner, standings.opponent).to_dict(),
            "opponent": standings.opponent,
            "length": standings.length,
            "winner": self.winner,
            "win_rate": self.win_rate.value,
            "low": self.win_rate.low,
            "high": self.win_rate.high,
            "fresh": json_ready(self.fresh.ranking())[0],
            "budget": standings.budget,
            "games_raced": standings.games,
            "templates_tried": standings.tried,
            "listed_length": standings.listed,
            "leaderboard": json_ready(self.leaderboard()),
        }


@dataclass(frozen=True)
class Search:
    """What to search for."""

    settings: Settings  # player 2 is the opponent
    length: int
    budget: int

    @classmethod
    def against(
        cls, base: Settings, opponent: str, length: int, budget: int | None = None
    ) -> "Search":
        """A checked search under these settings' rules, deal and seed."""
        settings = pair(check_two_players(base, "a search"), "H", opponent)
        length = LENGTH.check(length)
        return cls(settings, length, BUDGET.check(budget) or GAMES_A_LETTER * length)

    def race(self, resources: Resources) -> Iterator[Standings]:
        """The standings as they form."""
        return _Races(self, resources).run()


def measure_leader(
    standings: Standings, games: int, resources: Resources
) -> Iterator[SearchResult]:
    """The leader's result on fresh deals, as it settles."""
    winner = standings.ranked[0]
    job = Duels("template", ((winner, pair(standings.settings, winner, standings.opponent)),))
    if resources.budget:
        resources = replace(resources, budget=int(resources.budget * (1 - _RACING_SHARE)))
    for progress in run(job, games, resources):
        yield SearchResult(standings, winner, progress.total)


def _play(pairing: Settings, first: int, count: int, stop: Stop | None) -> tuple[str, Score, int]:
    played = play_pairing(pairing, first, count, stop)
    wins = played.wins
    return pairing.strategies[0].text, Score(count, int(wins.sum()), int(wins @ wins)), played.work


@dataclass(frozen=True)
class _Cost:
    games: int
    work: int

    def __add__(self, other: "_Cost") -> "_Cost":
        return _Cost(self.games + other.games, self.work + other.work)


@dataclass(frozen=True)
class _Pilot:
    """A few games that show how much work a deal takes under these rules."""

    settings: Settings

    @property
    def worst_work(self) -> int:
        return len(_PILOTS) * pairing_work(self.settings)

    def play(self, first: int, count: int, stop: Stop | None) -> _Cost:
        pairings = (pair(self.settings, name, self.settings.strategies[1]) for name in _PILOTS)
        played = (play_pairing(pairing, MOST_GAMES + first, count, stop) for pairing in pairings)
        return _Cost(count, sum(each.work for each in played))


def _cuts(field: int) -> int:
    return max(1, (field - 1).bit_length())


def _listable(length: int, games: int) -> int:
    """The longest templates that can all get a fair first stage out of these games."""

    def fits(size: int) -> bool:
        field = len(templates_up_to(size))
        return field * _cuts(field) * _FEWEST_DEALS * SEATS <= games

    return max(takewhile(fits, range(1, min(length, _LONGEST_LISTED) + 1)))


class _Races:
    def __init__(self, search: Search, resources: Resources) -> None:
        self.search, self.resources = search, resources
        self.work_left = resources.budget * _RACING_SHARE if resources.budget else float("inf")
        self.next_deal = MOST_GAMES + _PILOT_DEALS
        self.tried: set[str] = set()

    def run(self) -> Iterator[Standings]:
        self._plan()
        budget, races = self.now.budget, self.now.races
        first_share = budget if races == 1 else budget // 2
        yield from self._race(templates_up_to(self.now.listed), first_share)
        while self.now.race < races and self.work_left > 0:
            leaders = self.now.ranked[:_PARENTS]
            games = (budget - self.now.games) // (races - self.now.race)
            yield from self._race(self._near(leaders, games), games, champion=leaders[0])
        ran_out = self.work_left <= 0
        yield replace(self.now, is_finished=not ran_out, is_limited=self.now.is_limited or ran_out)

    def _plan(self) -> None:
        settings, length = self.search.settings, self.search.length
        cost = last(run(_Pilot(settings), _PILOT_DEALS, self.resources.one_of(50))).total
        deal_work = max(1, cost.work // (cost.games * len(_PILOTS)))
        self.chunk = games_a_chunk(deal_work)

        asked = self.search.budget
        # The pilot is only a guide, so leave a margin.
        budget = int(min(asked, 0.8 * self.work_left * SEATS / deal_work))
        if budget < FEWEST_GAMES:
            raise ValueError(
                f"this search is past the work limit: games under these rules are so long that it "
                f"allows {budget:,} of them, and a search needs at least {FEWEST_GAMES:,}"
            )
        listed, races = _listable(length, budget), 1
        if listed < length:
            listed, races = _listable(length, budget // 2), 1 + _LOCAL_RACES
        self.now = Standings(
            settings, length, listed, budget, budget < asked, 0, 0, 0, races, (), {}, ()
        )

    def _near(self, leaders: list[str], games: int) -> list[str]:
        """The leaders, and as many untried edits of them as these games can judge."""
        room = min(_LOCAL_FIELD, games // (_cuts(_LOCAL_FIELD) * _FEWEST_DEALS * SEATS))
        near = set[str]().union(*(neighbours(name, self.search.length) for name in leaders))

        def lot(template: str) -> int:
            return stream_key(self.search.settings.seed, self.now.race, *template.encode())

        return leaders + sorted(near - self.tried, key=lot)[: max(_PARENTS, room - len(leaders))]

    def _race(self, field: list[str], games: int, champion: str = "") -> Iterator[Standings]:
        """Halve the field until one is left."""
        racing, dropped, scores = field, list[str](), dict[str, Score]()
        number, cuts = self.now.race + 1, _cuts(len(field))
        for _ in range(cuts):
            deals = games // (cuts * len(racing) * SEATS)
            for template, score in self._play_all(racing, deals):
                scores[template] = scores.get(template, Score()).plus(score)
                self.tried.add(template)
                self.now = replace(
                    self.now,
                    games=self.now.games + SEATS * score.deals,
                    tried=len(self.tried),
                    race=number,
                    racing=tuple(racing),
                    scores=dict(scores),
                    dropped=tuple(dropped),
                    champion=champion,
                )
                yield self.now
            if self.work_left <= 0:
                return
            ranked, keep = self.now.ranked, (len(racing) + 1) // 2
            racing, dropped = ranked[:keep], ranked[keep:]
        self.now = replace(self.now, racing=tuple(racing), dropped=tuple(dropped))

    def _play_all(self, templates: list[str], deals: int) -> Iterator[tuple[str, Score]]:
        """Each template's score on the next deals, a chunk at a time, while the work lasts."""
        settings, start, end = self.search.settings, self.next_deal, self.next_deal + deals
        self.next_deal = end
        calls = (
            (_play, (pair(settings, name, self.now.opponent), first, min(self.chunk, end - first)))
            for first in range(start, end, self.chunk)
            for name in templates
        )
        affordable = takewhile(lambda _: self.work_left > 0, calls)
        for template, score, work in in_order(affordable, self.resources):
            # Chunks already in flight at the limit are ignored: their number depends on timing.
            if self.work_left > 0:
                self.work_left -= work
                yield template, score


def search(
    rules: Rules | None = None,
    opponent: str = "random",
    *,
    length: int = LENGTH.default,
    budget: int | None = None,
    games: int = GAMES.default,
    seed: int = SEED.default,
    deal: str = "shuffled",
    aces: int | None = None,
    hands: Sequence[HandInput] | None = None,
    shuffle_hands: bool = False,
    threads: int | None = None,
    executor: Executor | None = None,
) -> SearchResult:
    """The best template of up to `length` letters against `opponent`.

    The races play at most `budget` games. The winner then plays `games` fresh deals from each seat.
    """
    base = make_settings(rules, None, seed, deal, aces, hands, shuffle_hands)
    wanted = Search.against(base, opponent, length, budget)
    games, resources = GAMES.check(games), Resources(threads, executor)
    return last(measure_leader(last(wanted.race(resources)), games, resources))
