"""Recipes against one opponent: how they do, and whether a small edit does better."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from war_engine.contests.paired import Sums
from war_engine.contests.pairings import SEATS, pair, pairing_work, play_pairing
from war_engine.contests.race import FEWEST_GAMES, RACING_SHARE, Races, games_a_candidate
from war_engine.dashboard.build.edits import edits
from war_engine.game.settings import Settings
from war_engine.results.estimates import Estimate
from war_engine.running.bridge.batches import Counts, Stop, stream_key
from war_engine.running.runner import Resources, check_affordable, run
from war_engine.strategies.strategy import Strategy

_LARGEST_FIELD = 128
_MOST_FRESH_DEALS = 50_000
_RACE_GAMES_A_FRESH_DEAL = 8


@dataclass(frozen=True)
class Trial:
    """What `runner.run` plays in chunks: each pairing's player 1, all on the same deals."""

    pairings: tuple[Settings, ...]

    @property
    def worst_work(self) -> int:
        return sum(map(pairing_work, self.pairings))

    def play(self, first: int, count: int, stop: Stop | None) -> "TrialResult":
        played = [play_pairing(each, first, count, stop) for each in self.pairings]
        return TrialResult(
            Sums.of([each.wins for each in played], [each.exact_at for each in self.pairings]),
            played[0].home.clause_uses[0] + played[0].away.clause_uses[1],
            sum(each.work for each in played),
        )


@dataclass(frozen=True, eq=False)
class TrialResult:
    wins: Sums
    clause_uses: Counts  # of the first recipe, from both seats
    work: int

    def __add__(self, other: "TrialResult") -> "TrialResult":
        return TrialResult(
            self.wins + other.wins, self.clause_uses + other.clause_uses, self.work + other.work
        )

    @property
    def games(self) -> int:
        """The deals, which is the games that each played from each seat."""
        return self.wins.deals

    def win_rate(self, index: int = 0) -> Estimate:
        return self.wins.share(index, SEATS)

    @property
    def gain(self) -> Estimate:
        """The second's win rate minus the first's, with a 99% interval."""
        return self.wins.difference(1, 0, SEATS)


@dataclass(frozen=True)
class Attempt:
    """An improvement at one moment. `fresh` has the recipe and then `best`, once racing is over."""

    best: Strategy
    tried: int
    games_raced: int
    done: float  # the share of the job
    is_limited: bool  # whether a work limit made the race smaller
    fresh: TrialResult | None = None

    @property
    def is_better(self) -> bool:
        return self.fresh is not None and self.fresh.gain.low > 0


@dataclass(frozen=True)
class Improvement:
    """The job of racing a recipe's edits, then playing the best and the recipe on fresh deals."""

    pairing: Settings  # the recipe, then its opponent
    deals: int

    @classmethod
    def of(cls, pairing: Settings, games: int) -> "Improvement":
        """Its size follows the number of games that the visitor asked for, up to a point."""
        return cls(pairing, min(games, _MOST_FRESH_DEALS))

    def snapshots(self, resources: Resources) -> Iterator[Attempt]:
        recipe, opponent = self.pairing.strategies
        check_affordable(Trial((self.pairing,) * 2), resources.share(1 - RACING_SHARE))
        wanted = max(FEWEST_GAMES, _RACE_GAMES_A_FRESH_DEAL * self.deals)
        bold, fine = (sorted(kind, key=self._lot) for kind in edits(recipe))
        races = Races(self.pairing, wanted, [recipe, *fine[:3]], resources)
        room = min(_LARGEST_FIELD, races.budget // games_a_candidate(_LARGEST_FIELD))
        field = {each.text: each for each in (bold + fine)[:room]}
        for placings in races.race(list(field.values()), races.budget):
            now = Attempt(
                best=field[placings.ranked[0]],
                tried=len(races.tried),
                games_raced=races.games,
                done=RACING_SHARE * races.games / races.budget,
                is_limited=races.budget < wanted or races.ran_out,
            )
            yield now
        trial = Trial((self.pairing, pair(self.pairing, now.best, opponent)))
        for progress in run(trial, self.deals, resources.share(1 - RACING_SHARE)):
            measured = progress.total.games / progress.planned(self.deals)
            done = RACING_SHARE + (1 - RACING_SHARE) * measured
            yield replace(now, done=done, fresh=progress.total)

    def _lot(self, edit: Strategy) -> int:
        return stream_key(self.pairing.seed, *edit.text.encode())
