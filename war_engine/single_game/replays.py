"""One game in full: exactly game N of a batch, with every event."""

from bisect import bisect
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from typing import Any, Unpack

import pandas as pd

from war_engine.deal_files.game_format import FORMAT, VERSION
from war_engine.game.cards import Hand, hand_text
from war_engine.game.events import Position, Round
from war_engine.game.outcomes import Ending, Outcome
from war_engine.game.rules import AtLimit, Rules
from war_engine.running.bridge.batches import Batch, play_batch
from war_engine.running.bridge.tracing import Tracer, tracing_work
from war_engine.running.runner import Resources, call
from war_engine.running.stop import Stop, StoppedError
from war_engine.settings import (
    GAME,
    SEED,
    DealArguments,
    Settings,
    lists_deal_arguments,
    make_settings,
)
from war_engine.single_game.endings import ending_sentence
from war_engine.single_game.game_log import log_columns, log_entry, log_row, rule_columns
from war_engine.strategies.strategy import AnyStrategy

_SHUFFLE_WORK = 15_000
_ORDER_WORK = 150_000


@dataclass(frozen=True)
class PlayerChoices:
    """What a person did as player 1 in the first `rounds` rounds. Their strategy did the rest."""

    rounds: int = 0
    shuffles: frozenset[int] = frozenset()  # the rounds that they shuffled before
    orders: Mapping[int, tuple[int, ...]] = field(default_factory=dict, hash=False)

    @cached_property
    def _chosen_rounds(self) -> list[int]:
        return sorted(self.shuffles | self.orders.keys())

    def work(self, settings: Settings) -> int:
        """What replaying them adds: each is a call from Python, and an order is tried out first."""
        cards = len(settings.deck.cards)
        return len(self.shuffles) * (_SHUFFLE_WORK + 10 * cards) + len(self.orders) * (
            _ORDER_WORK + 200 * cards
        )

    def play_round(self, tracer: Tracer) -> Round:
        number = tracer.rounds + 1
        return tracer.play_round(number in self.shuffles, self.orders.get(number))

    def skip_to(self, tracer: Tracer, rounds: int, stop: Stop | None = None) -> None:
        chosen = self._chosen_rounds
        for number in chosen[bisect(chosen, tracer.rounds) : bisect(chosen, rounds)]:
            if stop and stop.is_set:
                raise StoppedError
            tracer.skip_to(number - 1, stop)
            if tracer.is_over:
                return
            tracer.skip_round(number in self.shuffles, self.orders.get(number))
        tracer.skip_to(rounds, stop)

    def to_dict(self) -> dict[str, Any]:
        return {
            "rounds": self.rounds,
            "shuffles": sorted(self.shuffles),
            "orders": {str(number): list(order) for number, order in sorted(self.orders.items())},
        }


@dataclass(frozen=True)
class Game:
    """A game's result. Loop over it for its rounds, which are played again as they are needed."""

    settings: Settings = field(repr=False)
    number: int
    outcome: Outcome
    winner: int | None
    rounds: int
    plays: int
    wars: int
    period: int | None
    ending: Ending = field(repr=False)
    choices: PlayerChoices | None = field(default=None, repr=False)

    @property
    def loop_start(self) -> int | None:
        """In an endless game, the position after this many rounds comes back every period."""
        return None if self.period is None else self.rounds - self.period

    @cached_property
    def hands(self) -> tuple[Hand, ...]:
        """The hands as dealt, top card first."""
        return self.position(0).hands

    @property
    def hand_texts(self) -> list[str]:
        return [hand_text(hand, self.settings.deck.numbered) for hand in self.hands]

    @property
    def summary(self) -> str:
        """One sentence that says how and why the game ended."""
        ending = self.ending, self.settings.player(self.winner or 1), self.rounds, self.period
        return ending_sentence(self.settings.rules, *ending)

    def tracer(self, after: int = 0, stop: Stop | None = None) -> Tracer:
        """The kernel's own state after that many rounds."""
        if not 0 <= after <= self.rounds:
            raise ValueError(f"this game has rounds 0 (the deal) to {self.rounds:,}, not {after:,}")
        tracer = Tracer.deal(self.settings, self.number)
        (self.choices or PlayerChoices()).skip_to(tracer, after, stop)
        return tracer

    def position(self, after: int) -> Position:
        """The piles after that many rounds."""
        return self.tracer(after).position

    def stream(self, after: int = 0, stop: Stop | None = None) -> Iterator[Round]:
        """The rounds that follow round `after`, in flat memory."""
        tracer, choices = self.tracer(after, stop), self.choices or PlayerChoices()
        for _ in range(after, self.rounds):
            if stop and stop.is_set:
                raise StoppedError
            yield choices.play_round(tracer)

    def __iter__(self) -> Iterator[Round]:
        return self.stream()

    def log(self) -> pd.DataFrame:
        """A table with a row for each round."""
        extras = rule_columns(self.settings.rules)
        rows = (log_row(round, self.settings.deck.numbered, extras) for round in self)
        table = pd.DataFrame(rows, columns=log_columns(self.settings.rules.players, extras))
        return table.astype({"taker": "Int64"})

    def to_dict(self, most_rounds: int = 100_000) -> dict[str, Any]:
        """The game as it is exported. Its `log` stops after `most_rounds`, to bound memory."""
        numbered = self.settings.deck.numbered
        return {
            "format": FORMAT,
            "version": VERSION,
            "settings": self.settings.to_dict(),
            "game": self.number,
            "hands": self.hand_texts,
            "outcome": str(self.outcome),
            "winner": self.winner,
            "rounds": self.rounds,
            "plays": self.plays,
            "wars": self.wars,
            "period": self.period,
            "loop_start": self.loop_start,
            "summary": self.summary,
            "choices": self.choices.to_dict() if self.choices else None,
            "log": [log_entry(round, numbered) for round in islice(self, most_rounds)],
        }


@lists_deal_arguments
def replay(
    rules: Rules | None = None,
    strategies: Sequence[AnyStrategy] | None = None,
    *,
    seed: int = SEED.default,
    game: int = GAME.default,
    **dealing: Unpack[DealArguments],
) -> Game:
    """Game number `game` of the batch that `simulate` plays with the same arguments."""
    settings = make_settings(rules, strategies, seed, **dealing)
    return replay_game(settings, game)


def replay_game(
    settings: Settings, number: int, stop: Stop | None = None, choices: PlayerChoices | None = None
) -> Game:
    return _replayed(Resources(stop=stop or Stop()), settings, number, choices)


def _replayed(
    resources: Resources, settings: Settings, number: int, choices: PlayerChoices | None
) -> Game:
    number = GAME.check(number)
    played = call(resources, _play_out, settings, number, choices)
    record = {name: int(column[0]) for name, column in played.records.items()}
    ending = Ending(record["ending"])
    return Game(
        settings,
        number,
        ending.outcome,
        None if record["winner"] < 0 else record["winner"] + 1,
        record["rounds"],
        record["plays"],
        record["wars"],
        record["period"] or None,
        ending,
        choices,
    )


def replay_within(
    resources: Resources,
    settings: Settings,
    number: int,
    choices: PlayerChoices | None = None,
) -> Game:
    """The game, or only its beginning if the whole would take more work than the budget.

    A game that was cut short has other settings: a lower round limit, at which it is unfinished.
    """
    if resources.budget is None:
        return _replayed(resources, settings, number, choices)
    left = resources.budget - (choices.work(settings) if choices else 0)
    affordable = max(1, left // tracing_work(settings))
    if choices and choices.rounds > affordable:
        raise ValueError(
            f"{choices.rounds:,} rounds played by hand are more than the work limit allows"
        )
    if affordable >= settings.rules.round_limit:
        return _replayed(resources, settings, number, choices)

    def beginning(rounds: int) -> Game:
        rules = replace(settings.rules, round_limit=rounds, at_limit=AtLimit.UNFINISHED)
        return _replayed(resources, replace(settings, rules=rules), number, choices)

    game = beginning(affordable)
    if game.period and settings.rules.at_limit == AtLimit.MOST_CARDS:
        # These rules never call a game endless, so stop just short of its first repeat.
        return beginning(game.rounds - 1)
    return game if game.outcome == Outcome.UNFINISHED else replace(game, settings=settings)


def _play_out(settings: Settings, number: int, choices: PlayerChoices | None, stop: Stop) -> Batch:
    if choices is None:
        return play_batch(settings, number, 1, stop)
    tracer = Tracer.deal(settings, number)
    choices.skip_to(tracer, choices.rounds, stop)
    if tracer.rounds < choices.rounds:
        raise ValueError(
            f"the choices cover {choices.rounds:,} rounds, but the game has {tracer.rounds:,}"
        )
    return tracer.play_out(stop)
