"""Are the odds on Our game those of the game in front of a family?

Real games are stopped at a random round, and counted as a family could count them. The odds and
the time left are then set beside what happened. It fails if a fifth is over 3 points out.
"""

import random
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from war_engine.game.cards import JOKER
from war_engine.game.deals import Deal
from war_engine.game.events import Position
from war_engine.game.rules import RULE_OPTIONS, Rules
from war_engine.questions.our_game.under_way import as_counted
from war_engine.running.bridge.batches import play_batch
from war_engine.running.bridge.tracing import Tracer
from war_engine.settings import Settings, make_settings

MOST_POINTS = 3
_FAMILY: dict[str, Any] = {"players": 3, "jokers": 2}
_FEWEST_IN_A_FIFTH = 500


class Forecasts(NamedTuple):
    chances: NDArray[Any]  # one for each player still in
    wins: NDArray[Any]
    time_ranks: NDArray[Any]  # the share of forecast games that were shorter than the real one

    def odds_gaps(self, fewest: int = _FEWEST_IN_A_FIFTH) -> list[float]:
        """Won minus forecast, in points, for each fifth of the range that holds enough."""
        fifths = (np.minimum(4, self.chances // 0.2) == fifth for fifth in range(5))
        errors = self.wins - self.chances
        return [100 * errors[fifth].mean() for fifth in fifths if fifth.sum() >= fewest]

    def time_gaps(self) -> list[float]:
        """How far each fifth of the forecast times is from holding 20% of the real ones."""
        counts, _ = np.histogram(self.time_ranks, 5, (0, 1))
        return list(100 * counts / counts.sum() - 20)


def count(position: Position, settings: Settings) -> Deal:
    """What the table on Our game asks for."""
    rules, deck = settings.rules, settings.deck
    piles = [hand + won for hand, won in zip(position.hands, position.side_piles, strict=True)]

    def held(rank: int) -> tuple[int, ...] | None:
        counts = tuple(sum(card.rank == rank for card in pile) for pile in piles)
        return counts if deck.copies[rank] and not rules.is_one_pass else None

    return Deal(
        cards=tuple(position.held),
        best_held=held(deck.strongest),
        jokers_held=held(JOKER),
        wars_won=position.wars_won if rules.wars_to_win else None,
        cards_won=tuple(map(len, position.side_piles)),
        cards_out=position.gone or None,
    )


def forecasts(rules: Rules, stopped_games: int, games_each: int = 300) -> Forecasts:
    settings, chance = make_settings(rules), random.Random(1)
    real = play_batch(settings, 0, 3 * stopped_games).records
    # The round is drawn without a look at the game: a family cannot know how long theirs will be.
    latest = int(np.median(real["rounds"]))

    @lru_cache(maxsize=4096)
    def forecast(deal: Deal) -> dict[str, NDArray[Any]]:
        table = as_counted(replace(settings, deal=deal, seed=chance.randrange(2, 10**9)))
        return play_batch(table, 0, games_each).records

    chances, wins, ranks = [], [], list[float]()
    for number in range(3 * stopped_games):
        if (stop := chance.randint(1, latest)) >= real["rounds"][number]:
            continue
        tracer = Tracer.deal(settings, number)
        tracer.skip_to(stop)
        if tracer.position.pot:  # Nobody counts in the middle of a war.
            continue
        played = forecast(count(tracer.position, settings))
        for seat in np.flatnonzero(tracer.position.held):
            chances.append(np.mean(played["winner"] == seat))
            wins.append(real["winner"][number] == seat)
        left = real["plays"][number] - tracer.games[0]["plays"]
        shorter, equal = np.sum(played["plays"] < left), np.sum(played["plays"] == left)
        ranks.append((shorter + chance.random() * (equal + 1)) / (games_each + 1))
        if len(ranks) == stopped_games:
            break
    return Forecasts(np.array(chances), np.array(wins), np.array(ranks))


def offered_rules() -> Iterator[dict[str, Any]]:
    """Those beside the table, and each that Bedtime can advise. A long range gives its ends."""
    yield from ({}, {"players": 3}, {"players": 4}, {"face_down": 0}, {"winnings": "side_pile"})
    ends = {"ranks": (9, 4), "suits": (3, 2), "face_down": (1, 10), "wars_to_win": (8, 3, 1)}
    for name, option in RULE_OPTIONS.items():
        for value in ends.get(name, option.shortens):
            if value != option.default:
                yield {name: value} | ({"jokers": 2} if value == "joker" else {})


def main() -> None:
    worst = 0.0
    for changes in offered_rules():
        for table in ({}, _FAMILY)[: 1 if "players" in changes else 2]:
            found = forecasts(Rules(**table | changes), 12_000)
            odds, time = (max(gaps, key=abs) for gaps in (found.odds_gaps(), found.time_gaps()))
            print(f"{odds:+5.1f} odds {time:+5.1f} time  {table | changes}", flush=True)
            worst = max(worst, abs(odds), abs(time))
    raise SystemExit(int(worst > MOST_POINTS))


if __name__ == "__main__":
    main()
