"""A game in which a person is player 1, and makes choices as it goes."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, Self

from war_engine.game.events import Round
from war_engine.game.rules import AtLimit
from war_engine.running.bridge.tracing import Hint, Tracer
from war_engine.running.stop import Stop
from war_engine.settings import GAME, Settings
from war_engine.single_game.replays import Game, PlayerChoices, replay_game
from war_engine.strategies.counters import counter_from

# Some decks never tie.
MOST_ROUNDS_TO_A_WAR = 100


class Loop(NamedTuple):
    start: int  # The position after this many rounds came back `period` rounds later.
    period: int


class PlayedGame:
    """`latest` holds the rounds of the last move. A pot may be waiting for its order."""

    def __init__(self, settings: Settings, number: int) -> None:
        self.settings = settings
        self.number = GAME.check(number)
        self.tracer = Tracer.deal(settings, self.number)
        self.latest: list[Round] = []
        self.awaits_order = False
        self.result: Game | None = None
        self._shuffles: set[int] = set()
        self._orders: dict[int, tuple[int, ...]] = {}
        self._after_last_choice = self.tracer.copy()
        self._before_finish: tuple[Tracer, list[Round], bool] | None = None

    @classmethod
    def resume(
        cls,
        settings: Settings,
        number: int,
        choices: PlayerChoices,
        awaits_order: bool = False,
        stop: Stop | None = None,
    ) -> Self:
        """The game as it stood after these choices, with its last round on the table."""
        game, last = cls(settings, number), choices.rounds
        if not last:
            return game
        game._shuffles = {round for round in choices.shuffles if round < last}
        game._orders = {round: order for round, order in choices.orders.items() if round < last}
        choices.skip_to(game.tracer, max([0, *game._shuffles, *game._orders]), stop)
        game._after_last_choice = game.tracer.copy()
        game.tracer.skip_to(last - 1, stop)
        if game.tracer.is_over:
            raise ValueError(f"the game is over before round {last:,}")
        order = choices.orders.get(last)
        game.play_round(
            shuffle_first=last in choices.shuffles, ask_order=awaits_order or bool(order)
        )
        if order and game.awaits_order:
            game.order_pot(order)
        return game

    @property
    def was_finished(self) -> bool:
        """Whether the strategy played the rest, which can be undone."""
        return self._before_finish is not None

    @property
    def finished_a_waiting_pot(self) -> bool:
        return self._before_finish is not None and self._before_finish[-1]

    def loop(self) -> Loop | None:
        """The loop that the game has gone round since the person's last choice, if any."""
        if self.result or self.tracer.rounds <= self._after_last_choice.rounds:
            return None
        rules = replace(
            self.settings.rules, round_limit=self.tracer.rounds, at_limit=AtLimit.UNFINISHED
        )
        so_far = self._after_last_choice.copy(replace(self.settings, rules=rules))
        records = so_far.play_out().records
        rounds, period = int(records["rounds"][0]), int(records["period"][0])
        return Loop(rounds - period, period) if period else None

    @property
    def choices(self) -> PlayerChoices:
        """The choices so far. A waiting pot is left to the strategy."""
        if self.result and self.result.choices:
            return self.result.choices
        rounds = self.tracer.rounds + self.awaits_order
        return PlayerChoices(rounds, frozenset(self._shuffles), dict(self._orders))

    def play_round(self, *, shuffle_first: bool = False, ask_order: bool = False) -> None:
        self._check_ready()
        self.latest = [self._next_round(shuffle_first, ask_order)]

    def play_to_war(self, *, ask_order: bool = False) -> None:
        """The strategy orders the plain pots on the way. A discarded tie counts as a war."""
        self._check_ready()
        self.latest = []
        while len(self.latest) < MOST_ROUNDS_TO_A_WAR and self.result is None:
            ahead = self.tracer.copy().play_round()
            is_war = bool(ahead.depth or (ahead.removed and ahead.removed.tied))
            self.latest.append(self._next_round(False, ask_order and is_war))
            if is_war:
                break

    def hint(self) -> Hint | None:
        """What a watcher of the strongest rank, usually the ace, would do with the waiting pot."""
        watcher = counter_from(self.settings.deck.strongest)
        is_shuffling = self.tracer.rounds + 1 in self._shuffles
        return self.tracer.hint(is_shuffling, watcher) if self.awaits_order else None

    def order_pot(self, order: Sequence[int] | None) -> None:
        """Put the waiting pot away by its places on the table, or leave it to the strategy."""
        if not self.awaits_order:
            raise ValueError("no pot is waiting for its order")
        number = self.tracer.rounds + 1
        self.latest = [self.tracer.play_round(number in self._shuffles, order)]
        self.awaits_order = False
        if order is not None:
            self._orders[number] = tuple(order)
        self._settle()

    def finish(self, result: Game) -> None:
        """Take the result of a replay of `choices`, in which the strategy played the rest."""
        self._before_finish = self.tracer, self.latest, self.awaits_order
        self.tracer = result.tracer(result.rounds - 1)
        self.latest = [(result.choices or PlayerChoices()).play_round(self.tracer)]
        self.result, self.awaits_order = result, False

    def undo_finish(self) -> None:
        if self._before_finish is None:
            raise ValueError("the strategy has not finished this game")
        self.tracer, self.latest, self.awaits_order = self._before_finish
        self.result = self._before_finish = None

    def _check_ready(self) -> None:
        if self.result is not None:
            raise ValueError("the game is over")
        if self.awaits_order:
            raise ValueError("the pot needs its order first")

    def _next_round(self, shuffle_first: bool, ask_order: bool) -> Round:
        trial = self.tracer.copy()
        round = trial.play_round(shuffle_first)
        if shuffle_first:
            self._shuffles.add(round.number)
        is_won = round.took is not None and round.took.player == 1
        order_matters = len(round.to_take) > 1 and not self.settings.rules.is_one_pass
        self.awaits_order = ask_order and is_won and order_matters and not trial.is_over
        if not self.awaits_order:
            self.tracer = trial
            self._settle()
        return round

    def _settle(self) -> None:
        if self.tracer.rounds in self._shuffles or self.tracer.rounds in self._orders:
            self._after_last_choice = self.tracer.copy()
        if self.tracer.is_over:
            self.result = replay_game(self.settings, self.number, choices=self.choices)
