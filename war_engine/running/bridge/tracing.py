"""One game on the kernel, a round at a time."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from war_engine.game.cards import Card, Hand
from war_engine.game.deals import Deck
from war_engine.game.events import Laid, Position, Round
from war_engine.game.rules import Ties, Winnings
from war_engine.kernel import entries, state
from war_engine.kernel.bounds import BEHIND
from war_engine.kernel.counters.watcher_values import weakest_remembered
from war_engine.running.bridge.batches import SECOND, Batch, play_batch, play_work, stream_key
from war_engine.running.bridge.builds import TRACED, build_for
from war_engine.running.bridge.functions import Asker
from war_engine.running.bridge.notes import read_events
from war_engine.running.bridge.prepare import prepare, set_first_deal
from war_engine.running.bridge.views import FunctionState
from war_engine.running.stop import Stop, StoppedError
from war_engine.settings import Settings
from war_engine.strategies.counters import ACE_WATCHER
from war_engine.strategies.strategy import Strategy

_NO_NOTES = np.zeros((0, 3), np.int16)
# Python sees a stop or Ctrl-C only between calls to the kernel.
_SLICE_WORK = SECOND // 50


def tracing_work(settings: Settings) -> int:
    """The work of one traced round: a general round that moves each card's identity too."""
    return 2 * max(play_work(settings), 35 * settings.rules.players)


@dataclass(frozen=True)
class Hint:
    """A watcher's order for a pot, and what it knew.

    Each place is True for a card that it watches, False for a weaker one, and None if unknown.
    The rows before and after the pot are as long as a war, and all rows run from the top down.
    """

    order: tuple[int, ...]  # the pot's places, as `play_round` takes them
    cards: Hand  # in that order
    facing: tuple[bool | None, ...]  # what each of those cards will meet
    facing_before: tuple[bool | None, ...]
    facing_after: tuple[bool | None, ...]
    own_before: tuple[bool | None, ...]  # the bottom of player 1's pile


@lru_cache(maxsize=8)
def _identities(deck: Deck) -> tuple[dict[Card, int], NDArray[np.int8]]:
    """A place in the deck for each card, and the power at each place."""
    powers = np.array([deck.powers[card.rank] for card in deck.cards], np.int8)
    return {card: place for place, card in enumerate(deck.cards)}, powers


class Tracer:
    """A game in progress. It knows nothing of loops or of who wins at the round limit."""

    def __init__(self, settings: Settings, games: NDArray[Any], kept: FunctionState) -> None:
        self.settings = settings
        self.games = games
        self._game = games[0]
        self._asker = Asker(settings, games, kept) if settings.has_function else None
        self._setups = prepare(settings)
        self._cards = settings.deck.cards
        self._position: Position | None = None

    @classmethod
    def deal(cls, settings: Settings, number: int) -> Self:
        games = np.zeros(1, state.GAME_STATE)
        games["tracing"] = True
        set_first_deal(games[0], settings.deck, number)
        setups = prepare(settings)
        build_for(entries.deal_game, setups[0], TRACED)(
            games, setups, stream_key(settings.seed), number
        )
        return cls(settings, games, FunctionState(number))

    def copy(self, settings: Settings | None = None) -> Self:
        """Chance depends only on the game and the round, so a copy goes on just the same."""
        games = self.games.view(np.uint8).copy().view(self.games.dtype)  # not field by field
        return type(self)(settings or self.settings, games, self._kept())

    def _kept(self) -> FunctionState:
        return self._asker.kept_now() if self._asker else FunctionState(0)

    @cached_property
    def _round_work(self) -> int:
        return tracing_work(self.settings)

    @property
    def rounds(self) -> int:
        return int(self._game["rounds"])

    @property
    def is_over(self) -> bool:
        ended = self._game["ending"] != state.PLAYING
        return bool(ended) or self.rounds >= self.settings.rules.round_limit

    @property
    def position(self) -> Position:
        if self._position is None:
            self._position = self._read_position()
        return self._position

    def rearrange(self, piles: Sequence[tuple[Hand, Hand]]) -> None:
        """Give each player this hand and side pile: together, as many cards as they hold now."""
        game, (identities, powers) = self._game, _identities(self.settings.deck)
        for seat, (hand, side_pile) in enumerate(piles):
            head, cards = int(game["head"][seat]), [identities[card] for card in hand + side_pile]
            row = slice(head, head + len(cards))
            game["identities"][row], game["piles"][row] = cards, powers[cards]
            if self._setups[0]["counters"]:
                game["seen"][row] = np.where(game["seen"][row], game["piles"][row], 0)
            game["split"][seat] = head + len(hand)
        self._position = None

    def skip_to(self, rounds: int, stop: Stop | None = None) -> None:
        """Play on without keeping events, until that many rounds are over or the game is."""
        until = min(rounds, self.settings.rules.round_limit)
        while self.rounds < until and not self.is_over:
            if stop and stop.is_set:
                raise StoppedError
            stride = _SLICE_WORK // self._round_work
            self._trace(min(until, self.rounds + stride))

    def play_round(self, shuffle_first: bool = False, order: Sequence[int] | None = None) -> Round:
        """Player 1 may shuffle first, and may give the order of a pot they win, by its places."""
        before = self.position
        self.skip_round(shuffle_first, order)
        notes = self._game["notes"][self._game["round_notes"] : self._game["note_count"]].tolist()
        events = tuple(read_events(notes, self._cards, order is not None))
        return Round(self.rounds, before, events, self.position)

    def skip_round(self, shuffle_first: bool = False, order: Sequence[int] | None = None) -> None:
        """The same without reading its events, which takes far longer than playing it."""
        if order is not None:
            self._check_order(shuffle_first, order)
            self._game["order_is_chosen"] = True
            self._game["chosen_order"][: len(order)] = order
        self._game["shuffle_first"] = shuffle_first
        self._trace(self.rounds + 1)

    def hint(self, shuffle_first: bool = False, watcher: Strategy = ACE_WATCHER) -> Hint | None:
        """What a watcher in player 1's place would do with the next round's pot, if they win it."""
        settings = replace(self.settings, strategies=(watcher, *self.settings.strategies[1:]))
        trial = self.copy(settings)
        took = trial.play_round(shuffle_first).took
        if took is None or took.player != 1:
            return None
        game, size, rules = trial._game, len(took.cards), settings.rules.in_effect()
        reach = rules.face_down + 1 if rules.ties == Ties.WAR else 0
        assert watcher.remembers_from is not None
        weakest = weakest_remembered(settings.deck, watcher.remembers_from)

        def watched(row: str, start: int, stop: int) -> tuple[bool | None, ...]:
            powers = game[row][BEHIND + start : BEHIND + stop].tolist()
            return tuple(power >= weakest if power else None for power in powers)

        return Hint(
            order=tuple(game["order"][:size].tolist()),
            cards=took.cards,
            facing=watched("facing", 0, size),
            facing_before=watched("facing", -reach, 0),
            facing_after=watched("facing", size, size + reach),
            own_before=watched("own", -reach, 0),
        )

    def play_out(self, stop: Stop | None = None) -> Batch:
        """The rest of this game, as a batch of one."""
        return play_batch(
            self.settings,
            0,
            1,
            stop,
            begin=entries.FROM_POSITION,
            position=self.games,
            kept=self._kept(),
        )

    def play_out_reshuffled(self, game: int, first: int, count: int, stop: Stop | None) -> Batch:
        """Playouts from here, each with every pile reshuffled. `game` names their random stream."""
        begin, key = (
            entries.FROM_POSITION_RESHUFFLED,
            stream_key(self.settings.seed, game, self.rounds),
        )
        return play_batch(
            self.settings, first, count, stop, begin=begin, position=self.games, key=key
        )

    def _check_order(self, shuffle_first: bool, order: Sequence[int]) -> None:
        """The kernel trusts the order, so try the round on a copy first."""
        trial = self.copy().play_round(shuffle_first)
        if trial.took is None or trial.took.player != 1:
            raise ValueError(f"player 1 wins no pot to order in round {trial.number:,}")
        if sorted(order) != list(range(len(trial.took.cards))):
            raise ValueError(
                f"the order for round {trial.number:,} must name each of the pot's "
                f"{len(trial.took.cards)} cards once"
            )

    def _trace(self, until: int) -> None:
        trace_rounds = build_for(entries.trace_rounds, self._setups[0], TRACED)
        trace = partial(trace_rounds, self.games, self._setups, until, _NO_NOTES)
        self._asker.run(trace) if self._asker else trace()
        self._position = None

    def _pile(self, start: int, stop: int) -> Hand:
        return tuple(map(self._cards.__getitem__, self._game["identities"][start:stop].tolist()))

    def _read_position(self) -> Position:
        game, rules = self._game, self.settings.rules
        heads, splits, tails, places, wars_won = (
            game[name][: rules.players].tolist()
            for name in ("head", "split", "tail", "place", "wars_won")
        )
        if rules.winnings == Winnings.UNDER:
            splits = tails
        pot = tuple(
            Laid(int(game["pot_owner"][at]) + 1, self._cards[game["pot_identities"][at]], False)
            for at in range(game["pot_size"])
        )
        hands, side_piles = map(self._pile, heads, splits), map(self._pile, splits, tails)
        gone = len(self._cards) - len(pot) - sum(tails) + sum(heads)
        return Position(tuple(hands), tuple(side_piles), pot, tuple(places), tuple(wars_won), gone)
