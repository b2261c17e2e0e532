"""What is measured in each cell of a grid."""

from typing import NamedTuple

from war_engine.contests.duels import DuelResult
from war_engine.game.options import Option
from war_engine.results.estimates import UNKNOWN, Estimate
from war_engine.results.result import Result

MEASURE = Option(
    "measure",
    "Measure",
    "The ace advantage is the chance of winning that one more ace adds. Rounds, minutes and wars "
    "are averages over the games that ended.",
    "win_rate",
    labels={
        "win_rate": "Win rate",
        "ace_advantage": "Ace advantage",
        "rounds": "Rounds",
        "minutes": "Minutes",
        "wars": "Wars",
        "draws": "Draws",
        "endless": "Endless games",
    },
)
SECONDS = Option(
    "seconds",
    "Seconds a play",
    "A play is one card laid by each player. A round is 1 play, and a war adds more.",
    3,
    (1, 15),
)
LENGTHS = ("rounds", "minutes", "wars")  # The other measures are shares.


class Figures(NamedTuple):
    """Player 1's figures, or the strategy's from both seats where they are swapped."""

    win_rate: Estimate = UNKNOWN
    ace_advantage: Estimate = UNKNOWN
    rounds: Estimate = UNKNOWN
    plays: Estimate = UNKNOWN
    wars: Estimate = UNKNOWN
    draws: Estimate = UNKNOWN
    endless: Estimate = UNKNOWN
    unfinished: Estimate = UNKNOWN

    @classmethod
    def of(cls, result: Result) -> "Figures":
        deck, no_winner = result.settings.deck, (result.draws, result.endless, result.unfinished)
        ranks = dict(zip(deck.powers, result.rank_worth().itertuples(index=False), strict=True))
        return cls(
            result.win_rate(),
            Estimate(*ranks[deck.ace][1:]) if deck.ace in ranks else UNKNOWN,
            *map(result.mean, ("rounds", "plays", "wars")),
            *(result.share(count) for count in no_winner),
        )

    @classmethod
    def of_duel(cls, result: DuelResult) -> "Figures":
        (name,) = result.names
        return cls(
            result.win_rate(name),
            result.per_ace(name),
            *result.means(name),
            *result.no_winner_shares(name),
        )

    def measured(self, measure: str, seconds: int) -> Estimate:
        if MEASURE.check(measure) == "minutes":
            return self.plays.scaled(seconds / 60)
        return getattr(self, measure)
