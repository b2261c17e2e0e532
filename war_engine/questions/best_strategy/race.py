"""Finds the best of some strategies against one opponent, by racing them.

A race is successive halving: every candidate plays the same deals from both seats, the worse half
drops out, and the rest play twice as many.

Races use deals numbered beyond any that a run can reach. So a winner can be measured on deals 0
onward, where the luck that helped it win does not count toward its rate.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from math import inf
from typing import NamedTuple

from war_engine.game.deals import Deal
from war_engine.results.estimates import Estimate
from war_engine.results.lineup import Entry, Lineup, Scores
from war_engine.results.pairings import SEATS, pair
from war_engine.results.sums import Sums
from war_engine.running.runner import Allowance, Call, Resources, games_a_chunk, last, run
from war_engine.settings import MOST_GAMES, Settings
from war_engine.strategies.strategy import Strategy

FEWEST_GAMES = 20_000
RACING_SHARE = 0.75  # of a work limit; the rest is for measuring the winner

_FEWEST_DEALS = 100  # Fewer, and a first cut would drop good candidates by chance.
_PILOT_DEALS = 256
_PILOTS_IN_BUDGET = 50
_PILOT_MARGIN = 0.8  # The pilot is only a guide.


class Score(NamedTuple):
    deals: int
    rate: Estimate


@dataclass(frozen=True)
class Placings:
    """One race at one moment, by each candidate's text. The leaders lead partly by luck."""

    racing: tuple[str, ...]
    scores: dict[str, Score] = field(hash=False)
    dropped: tuple[str, ...]  # the last to go comes first
    champion: str  # the winner of the race before, if there was one

    @property
    def ranked(self) -> list[str]:
        """Those that have played, the leader first. Of equals, the shorter text comes first.

        A champion stays ahead until the final, because early stages are too short to unseat it.
        """
        scores = self.scores
        racing = sorted(
            (name for name in self.racing if name in scores),
            key=lambda name: (-scores[name].rate.value, len(name)),
        )
        if len(self.racing) > 2:
            racing.sort(key=lambda name: name != self.champion)
        return [*racing, *self.dropped]


def _cuts(candidates: int) -> int:
    return max(1, (candidates - 1).bit_length())


def games_a_candidate(candidates: int) -> int:
    """The games that a race of so many needs for each, if its first cut is to be fair."""
    return _cuts(candidates) * _FEWEST_DEALS * SEATS


class Races:
    """Races that share a budget. Each has deals of its own."""

    def __init__(
        self,
        settings: Settings,
        games: int,
        pilots: Sequence[str | Strategy],
        resources: Resources,
        stop_at: int | None = None,
    ) -> None:
        """Player 2 is the opponent. `pilots` are typical candidates, which show what a deal costs.

        The races may play `games` games in all, or as many as the work limit allows. They are
        planned for that many, but break off once they have played `stop_at`.
        """
        if settings.deck.deals:  # A shuffle draws from every deal fairly, and never runs out.
            settings = replace(settings, deal=Deal())
        self._settings, self._stop_at = settings, stop_at or inf
        self._allowance = Allowance(resources.share(RACING_SHARE))
        self._next_deal = MOST_GAMES + _PILOT_DEALS
        pilot = Lineup(tuple(map(self._entry, pilots)), first_deal=MOST_GAMES)
        cost = last(run(pilot, _PILOT_DEALS, resources.one_of(_PILOTS_IN_BUDGET))).total
        deal_work = max(1, cost.work // (cost.games * len(pilots)))
        self._chunk = games_a_chunk(deal_work)

        self.budget = games
        if work := self._allowance.resources.budget:
            self.budget = min(games, int(_PILOT_MARGIN * work * SEATS / deal_work))
        if self.budget < FEWEST_GAMES:
            raise ValueError(
                f"this search is past the work limit: games under these rules are so long that it "
                f"allows {self.budget:,} of them, and a search needs at least {FEWEST_GAMES:,}"
            )
        self.games = 0
        self.tried: set[str] = set()

    @property
    def ran_out(self) -> bool:
        """Whether the work limit has ended the racing."""
        return self._allowance.is_used_up

    @property
    def is_stopped(self) -> bool:
        return self.games >= self._stop_at

    def race(
        self, candidates: Sequence[str | Strategy], games: int, champion: str = ""
    ) -> Iterator[Placings]:
        """Halve the field until one is left, in at most this many games.

        `champion` is the text of a candidate that won the race before.
        """
        entries = {entry.key: entry for entry in map(self._entry, candidates)}
        totals: dict[str, Sums] = {}
        now, cuts = Placings(tuple(entries), {}, (), champion), _cuts(len(entries))
        if games < cuts * len(entries) * SEATS:
            raise ValueError(f"{games:,} games are too few to race {len(entries):,} strategies")
        for _ in range(cuts):
            deals = games // (cuts * len(now.racing) * SEATS)
            for chunk in self._stage([entries[name] for name in now.racing], deals):
                ((name, sums),) = chunk.sums.items()
                self.games += SEATS * sums.deals
                self.tried.add(name)
                totals[name] = total = totals[name] + sums if name in totals else sums
                now = replace(now, scores=now.scores | {name: Score(total.deals, total.win_rate)})
                yield now
            if self.ran_out or self.is_stopped:
                return
            ranked, keep = tuple(now.ranked), (len(now.racing) + 1) // 2
            now = replace(now, racing=ranked[:keep], dropped=ranked[keep:])
        yield now

    def _entry(self, candidate: str | Strategy) -> Entry:
        pairing = pair(self._settings, candidate, self._settings.strategies[1])
        return Entry(pairing.strategies[0].text, pairing)

    def _stage(self, entries: list[Entry], deals: int) -> Iterator[Scores]:
        """Each candidate's score on the next deals, a chunk at a time, while the work lasts."""
        start, end = self._next_deal, self._next_deal + deals
        self._next_deal = end

        def calls(games: int) -> Iterator[Call[Scores]]:
            for first in range(start, end, self._chunk):
                count = min(self._chunk, end - first)
                for entry in entries:
                    if games >= self._stop_at:
                        return
                    games += SEATS * count
                    yield Lineup((entry,)).play, (first, count)

        return self._allowance.spend(calls(self.games))
