"""What is measured in each cell of a grid."""

from typing import NamedTuple

from war_engine.game.options import Option
from war_engine.results.estimates import UNKNOWN, Estimate, share_of
from war_engine.results.lineup import NO_WINNER
from war_engine.results.pairings import SEATS
from war_engine.results.pooled import Pooled
from war_engine.results.result import Result
from war_engine.results.sums import ACE_ADVANTAGE, Sums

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
MINUTES = Option("minutes", "Minutes until bedtime", "How long you have to play.", 20, (1, 90))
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
    pooled_win_rate: Estimate = UNKNOWN  # over the seats that are alike: the one that is shown

    @classmethod
    def of(cls, result: Result) -> "Figures":
        deck, no_winner = result.settings.deck, (result.draws, result.endless, result.unfinished)
        ranks = dict(zip(deck.powers, result.rank_worth().itertuples(index=False), strict=True))
        return cls(
            result.win_rate(),
            Estimate(*ranks[deck.ace][1:]) if deck.ace in ranks else UNKNOWN,
            *map(result.mean, ("rounds", "plays", "wars")),
            *(result.share(count) for count in no_winner),
        )._replace(pooled_win_rate=Pooled.of(result).win_rate())

    @classmethod
    def of_both_seats(cls, sums: Sums) -> "Figures":
        """The shares with no winner take a deal's two games as one, which errs on the wide side."""
        return cls(
            sums.win_rate,
            sums.measurement(ACE_ADVANTAGE).estimate,
            *map(sums.mean, ("rounds", "plays", "wars")),
            *(share_of(sums[name] / SEATS, sums.deals, sums.is_exact) for name in NO_WINNER),
        )._replace(pooled_win_rate=sums.win_rate)

    def measured(self, measure: str, seconds: int) -> Estimate:
        if MEASURE.check(measure) == "minutes":
            return self.plays.scaled(seconds / 60)
        return getattr(self, measure)
