"""Following one game of a log on the kernel, a line at a time."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from war_engine.classroom.matching import without
from war_engine.classroom.piles.lines import LoggedGame, Piles, PilesLine, piles_of
from war_engine.classroom.short_wars import short_players
from war_engine.game.cards import Card, Hand
from war_engine.game.deals import Deal
from war_engine.game.events import PickedUp, RanOut, Round
from war_engine.game.rules import MAX_CARDS, Winnings
from war_engine.running.bridge.tracing import Tracer
from war_engine.settings import Settings
from war_engine.strategies.orders import OrderKind

# A side pile that is picked up in order is the bottom of the hand. A shuffled one is played in
# whichever order the log shows.
_PLAYED_AS = {Winnings.SIDE_PILE: Winnings.UNDER, Winnings.SIDE_PILE_SHUFFLED: Winnings.SIDE_PILE}
_MOST_ORDERS = 3000  # of side piles, for one line


class Conventions(NamedTuple):
    """What a log leaves unsaid, but must keep the same throughout."""

    is_top_last: bool
    point_for: str  # each "round" or each "card", or empty if the log shows no scores


class Mistake(NamedTuple):
    """A line that does not follow. `round` is None if the game was already over."""

    line: PilesLine  # top card first
    round_number: int
    before: tuple[Piles, ...]
    round: Round | None
    after: tuple[Piles, ...]  # what should follow
    is_stuck: bool = False
    named: int | None = None  # on a winner line
    winner: int | None = None  # 0 for nobody, and None if the game is not over


@lru_cache(maxsize=64)
def _dealt(given: Settings, cards: Hand, sizes: tuple[int, ...]) -> Settings:
    """Games with the same cards share these settings, and so the kernel's preparation."""
    rules, row = given.rules, iter(cards)
    winnings = _PLAYED_AS.get(Winnings(rules.winnings), rules.winnings)
    strategies = (*given.strategies, *given.strategies[-1:] * len(sizes))[: len(sizes)]
    hands = tuple(tuple(islice(row, size)) for size in sizes)
    rules = replace(rules, players=len(sizes), winnings=winnings)
    return Settings(rules, strategies, Deal(hands=hands))


class Referee:
    def __init__(self, given: Settings, conventions: Conventions, deal: PilesLine) -> None:
        self.conventions, self.rules = conventions, replace(given.rules, players=len(deal.piles))
        self.seen: Counter[str] = Counter()
        self.settled_line = deal.number  # the last that showed a round's end
        self.piles = self._last = self._upright(deal).piles
        sizes = tuple(len(hand) + len(won) for hand, won, _ in self.piles)
        if not all(each.hand for each in self.piles):
            raise ValueError(f"line {deal.number:,} is a deal, so every player needs a card")
        self.settings = _dealt(given, tuple(sorted(all_cards(self.piles))), sizes)
        self.tracer = Tracer.deal(self.settings, 0)
        self.tracer.rearrange([piles[:2] for piles in self.piles])
        self._repeats = 0  # of the last line
        self._next: tuple[Tracer, Round] | None = None  # the round that the log has yet to finish

    def follow(self, game: LoggedGame) -> Iterator[Mistake | None]:
        """A step for each line after the deal. It stops after a mistake."""
        for line in game.lines[1:]:
            yield (mistake := self._judge(self._upright(line)))
            if mistake:
                return
        if self._next and _is_short_ending(*self._next) and self._last != self.piles:
            self._accept(*self._next, PilesLine(game.lines[-1].number, self._last))
        if game.winner is not None:
            yield self._judge_winner(game.winner, game.winner_line)

    def _upright(self, line: PilesLine) -> PilesLine:
        """Top card first, and with a won pile that keeps its order put under its hand."""
        line = line.turned_over() if self.conventions.is_top_last else line
        if self.rules.winnings in (Winnings.UNDER, Winnings.SIDE_PILE):
            return PilesLine(line.number, tuple(Piles(hand + won) for hand, won, _ in line.piles))
        return line

    def _judge(self, line: PilesLine) -> Mistake | None:
        last, self._last = self._last, line.piles
        self._repeats = (self._repeats + 1) * (line.piles == last)
        if self._repeats == 1:
            return None
        if self.tracer.is_over:
            if not self._repeats and self._is_swept_up(line.piles):
                return None
            return Mistake(line, self.tracer.rounds + 1, last, None, last, bool(self._repeats))
        for tracer, round in () if self._repeats else self._possible_rounds(line):
            is_short = _is_short_ending(tracer, round)
            if self._is_after(round, line.piles) or (
                is_short and self._hands_over(round, line.piles)
            ):
                self._accept(tracer, round, line)
                return None
            has_moved = _still_to_lay(line.piles) < _still_to_lay(last)
            if has_moved and self._is_during(round, line.piles, is_short):
                self._next = tracer, round
                return None
        _, round = next(self._possible_rounds(line))
        after = self._expected(round)
        return Mistake(line, round.number, self.piles, round, after, bool(self._repeats))

    def _judge_winner(self, named: int, number: int) -> Mistake | None:
        """A program that prints at the top of its loop does not show the last round."""
        line, before = PilesLine(number, self._last), self.piles
        if not self.tracer.is_over:
            endings = [each for each in self._possible_rounds(line) if each[0].is_over]
            if not endings:
                return Mistake(line, self.tracer.rounds + 1, before, None, before, named=named)
            tracer, round = min(endings, key=lambda each: _winner(each[0]) != named)
            self._accept(tracer, round, PilesLine(number, self._expected(round)))
        scores = [each.score for each in self.piles if each.score is not None]
        winner = _winner(self.tracer)
        if scores and self.rules.is_one_pass:
            winner = scores.index(max(scores)) + 1 if scores.count(max(scores)) == 1 else 0
        mistake = Mistake(line, self.tracer.rounds, before, None, self.piles, False, named, winner)
        return None if named == winner else mistake

    def _accept(self, tracer: Tracer, round: Round, line: PilesLine) -> None:
        """Play goes on from the log's own order of the cards."""
        if not (tracer.is_over or self.rules.is_one_pass or line.piles == piles_of(round.after)):
            tracer.rearrange([piles[:2] for piles in line.piles])
        self.tracer, self._next = tracer, None
        self.piles, self.settled_line = line.piles, line.number
        self.seen["round"] += 1
        if depth := round.depth:
            is_short = bool(short_players(round, self.settings))
            self.seen.update({"war": 1, "double war": depth > 1, "short war": is_short})

    def _possible_rounds(self, line: PilesLine) -> Iterator[tuple[Tracer, Round]]:
        """One, unless a side pile is shuffled in it. The line shows what is left of that pile."""
        if not self._next:
            self._next = (tracer := self.tracer.copy()), tracer.play_round()
        is_shuffled = self.rules.winnings == Winnings.SIDE_PILE_SHUFFLED
        if not (is_shuffled and any(isinstance(each, PickedUp) for each in self._next[1].events)):
            return iter([self._next])
        orders, unknown = [], []
        for (_, won, _), shown in zip(self.piles, line.piles, strict=True):
            laid, others = without(won, shown.hand), without(shown.hand, won)
            orders.append([*laid, *without(shown.hand, others)])
            unknown.append({*range(len(won if others else laid))})
        return islice(self._each_order(orders, unknown), _MOST_ORDERS)

    def _each_order(
        self, orders: list[list[Card]], unknown: list[set[int]]
    ) -> Iterator[tuple[Tracer, Round]]:
        """Only the cards that come up face up decide a round, so only they are tried in turn."""
        tracer, hands = self.tracer.copy(), [each.hand for each in self.piles]
        tracer.rearrange([*zip(hands, map(tuple, orders), strict=True)])
        round, places = tracer.play_round(), [-len(hand) - 1 for hand in hands]
        for player, _, is_face_up in (laid for play in round.plays for laid in play.cards):
            seat = player - 1
            places[seat] = place = places[seat] + 1
            if is_face_up and place in unknown[seat]:
                rest = [each - {place} if at == seat else each for at, each in enumerate(unknown)]
                for other in {orders[seat][at].rank: at for at in unknown[seat]}.values():
                    tried = [[*order] for order in orders]
                    pile = tried[seat]
                    pile[place], pile[other] = pile[other], pile[place]
                    yield from self._each_order(tried, rest)
                return
        yield tracer, round

    def _expected(self, round: Round) -> tuple[Piles, ...]:
        """With scores where the log has them."""
        after, took = [*piles_of(round.after)], round.took
        for seat, (_, _, score) in enumerate(self.piles):
            if score is not None and self.rules.is_one_pass:
                points = len(took.cards) if took and self.conventions.point_for == "card" else 1
                after[seat] = Piles(after[seat].hand, (), score + points * (taker(round) == seat))
        return tuple(after)

    def _is_after(self, round: Round, shown: tuple[Piles, ...]) -> bool:
        expected = self._expected(round)
        return shown == expected or all(
            _is_same(ours, theirs) or self._is_put_away(round, seat, ours, theirs)
            for seat, (ours, theirs) in enumerate(zip(expected, shown, strict=True))
        )

    def _is_put_away(self, round: Round, seat: int, ours: Piles, theirs: Piles) -> bool:
        """Whether they differ only as the player may choose."""
        if self.rules.winnings == Winnings.SIDE_PILE_SHUFFLED:  # It may be picked up at once.
            return not (ours.hand or theirs.won) and sorted(ours.won) == sorted(theirs.hand)
        if self.rules.is_one_pass or not (took := round.took) or taker(round) != seat:
            return False
        kept = len(ours.hand) - len(took.cards)
        pot = theirs.hand[kept:]
        if theirs.hand[:kept] != ours.hand[:kept] or sorted(pot) != sorted(took.cards):
            return False
        is_free = self.settings.strategies[seat].orders[took.clause].kind == OrderKind.SHUFFLED
        return is_free or [card.rank for card in pot] == [card.rank for card in took.cards]

    def _is_during(self, round: Round, shown: tuple[Piles, ...], is_short: bool) -> bool:
        """Whether the cards that are missing are on the table. A last war may be laid any way."""
        laid = Counter(each.player - 1 for play in round.plays for each in play.cards)
        return all(
            self._has_laid(round, seat, piles, MAX_CARDS if is_short else laid[seat])
            for seat, piles in enumerate(shown)
        )

    def _has_laid(self, round: Round, seat: int, shown: Piles, most: int) -> bool:
        hand, side = round.before.hands[seat], round.before.side_piles[seat]
        if self.rules.is_one_pass:
            count, before = len(hand) - len(shown.hand), self.piles[seat]
            return 0 <= count <= most and _is_same(before._replace(hand=hand[count:]), shown)
        count = len(hand) + len(side) - len(shown.hand) - len(shown.won)
        is_picked_up = count >= len(hand) and shown == Piles((hand + side)[count:])
        return 0 <= count <= most and (is_picked_up or _is_same(Piles(hand[count:], side), shown))

    def _hands_over(self, round: Round, shown: tuple[Piles, ...]) -> bool:
        """Whether the winner has the pot of a war that another could not finish."""
        losers = [seat for seat in range(len(shown)) if seat != taker(round)]
        return (
            round.took is not None
            and sorted(all_cards(shown)) == sorted(all_cards(piles_of(round.after)))
            and all(self._has_laid(round, seat, shown[seat], MAX_CARDS) for seat in losers)
        )

    def _is_swept_up(self, shown: tuple[Piles, ...]) -> bool:
        """Whether the winner of a finished game has just taken what the others had left."""
        holders = [seat for seat, (hand, won, _) in enumerate(shown, start=1) if hand or won]
        is_whole = sorted(all_cards(shown)) == sorted(all_cards(self.piles))
        return is_whole and holders == [_winner(self.tracer)]


def taker(round: Round) -> int | None:
    """The seat, from 0, that takes the pot."""
    return round.took.player - 1 if round.took else None


def all_cards(piles: tuple[Piles, ...]) -> Hand:
    return tuple(card for hand, won, _ in piles for card in hand + won)


def _is_same(ours: Piles, theirs: Piles) -> bool:
    """A won pile that is kept or shuffled has no order."""
    return ours[::2] == theirs[::2] and sorted(ours.won) == sorted(theirs.won)


def _still_to_lay(piles: tuple[Piles, ...]) -> tuple[int, int]:
    """It falls with each card that is laid, and each side pile that is picked up."""
    return len(all_cards(piles)), sum(len(each.won) for each in piles)


def _is_short_ending(tracer: Tracer, round: Round) -> bool:
    """Whether the game ends in this round because a player has too few cards for its war."""
    return tracer.is_over and any(isinstance(event, RanOut) for event in round.events)


def _winner(tracer: Tracer) -> int:
    return int(tracer.copy().play_out().records["winner"][0]) + 1
