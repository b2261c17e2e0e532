"""Starts that are easy to deal by hand, and give one player a wanted share of the wins."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from math import ceil
from typing import Any, NamedTuple

from war_engine.game.counts import shares
from war_engine.game.deals import ACES, BEST_HELD, CARDS, JOKERS_HELD, Deal, Deck
from war_engine.questions.our_game.trials import Trials
from war_engine.results.estimates import Estimate
from war_engine.results.pooled import Pooled
from war_engine.results.result import Result
from war_engine.running.runner import Resources
from war_engine.settings import Settings

NEAR_ENOUGH = 0.02
CHECK_GAMES = 30_000
_ROUGH_GAMES, _CLOSE_GAMES = 1500, 8000
_ROUGH_MARGIN = 0.04
_MOST_STARTS, _MOST_TUNED = 3, 7
_QUARTERS = 4
_PARTS_OF_REACH = 5  # A pile is lopsided if it is more than this part of the deck from the usual.


def best_card_count(deck: Deck) -> str:
    """The name of the deal option that counts this deck's strongest rank."""
    return ACES.name if deck.strongest == deck.ace else BEST_HELD.name


def useful_chance(usual: Result, seat: int) -> int:
    """A percentage to aim at: an equal share for a player who is behind, or else a clear lead."""
    share, equal = Pooled.of(usual).share_of_wins(seat + 1), 1 / len(usual.wins)
    if share.high < equal - NEAR_ENOUGH:
        return round(100 * equal)
    return min(90, 10 * ceil(10 * max(equal, share.value) + 0.7))


class Gift(NamedTuple):
    """So many of the deck's jokers, or of its strongest rank, are picked out for the player."""

    name: str  # in COUNTS
    given: int
    in_deck: int

    @property
    def is_whole(self) -> bool:
        return self.given == self.in_deck


Gifts = tuple[Gift, ...]


class Start(NamedTuple):
    gifts: Gifts
    is_usual: bool  # The other cards are dealt round the table to everyone.
    result: Result
    share: Estimate  # of the games with a winner
    is_near: bool


class StartsFound(NamedTuple):
    starts: list[Start]  # those near enough, the most even first; or else the nearest
    refused: int  # tries that were past the work limit


@dataclass(frozen=True)
class FairStarts:
    """The job. `base` has an ordinary shuffle, and seats count from 0."""

    base: Settings
    seat: int
    chance: float
    games: int = CHECK_GAMES

    def snapshots(self, resources: Resources) -> Iterator[StartsFound]:
        """Each start is given as soon as it is found."""
        trials, checked = Trials(resources, self.games), list[Start]()
        for gifts, cards in self._candidates(trials, checked):
            settings = self._dealt(gifts, cards)
            if (result := trials.check(settings, CHECK_GAMES)) and sum(result.wins):
                share = self._share(result)
                is_near = max(share.high - self.chance, self.chance - share.low) <= NEAR_ENOUGH
                is_usual = cards == self._usual_cards(gifts) and all(g.is_whole for g in gifts)
                checked.append(Start(gifts, is_usual, result, share, is_near))
            near = sorted((start for start in checked if start.is_near), key=self._unevenness)
            if len(near) == _MOST_STARTS or any(each.is_usual and not each.gifts for each in near):
                break
            if near:
                yield StartsFound(near, trials.refused)
        near = sorted((start for start in checked if start.is_near), key=self._unevenness)
        nearest = sorted(checked, key=lambda start: abs(start.share.value - self.chance))[:1]
        yield StartsFound(near or nearest, trials.refused)

    def _unevenness(self, start: Start) -> int:
        sizes = start.result.settings.deck.hand_sizes
        return max(sizes) - min(sizes)

    def _candidates(self, trials: Trials, checked: list[Start]) -> Iterator[tuple[Gifts, int]]:
        """Each choice of gifts is tried in a pile of the usual size, and the best are tuned.

        A lopsided pile is tried only if none of those that were `checked` will do.
        """
        misses: dict[Gifts, float] = {}
        for gifts in self._gifts():
            with suppress(ValueError):
                miss = self._miss(trials, gifts, self._usual_cards(gifts), _ROUGH_GAMES)
                misses |= {} if miss is None else {gifts: miss}

        def trouble(gifts: Gifts) -> float:
            """The bother of picking out the gifts, plus the chance left for the pile to make up."""
            picking = sum(0.02 if gift.is_whole else 0.03 for gift in gifts)
            return picking + max(0, abs(misses[gifts]) - NEAR_ENOUGH)

        likely = sorted(misses, key=trouble)[:_MOST_TUNED]
        for gifts in likely:
            usual, miss = self._usual_cards(gifts), misses[gifts]
            is_close = abs(miss) < _ROUGH_MARGIN
            if is_close and abs(self._miss(trials, gifts, usual, _CLOSE_GAMES) or 0) < NEAR_ENOUGH:
                yield gifts, usual
                if not checked or checked[-1].is_near:
                    continue
            reach = self._cards // _PARTS_OF_REACH
            sizes = [size for size in self._sizes(gifts) if abs(size - usual) <= reach]
            far = sizes[-1 if miss < 0 else 0] if sizes else usual
            if (self._miss(trials, gifts, far, _ROUGH_GAMES) or 0) * miss < NEAR_ENOUGH * abs(miss):
                yield gifts, self._tuned(trials, gifts, sizes or [usual])
        for gifts in likely:
            if not any(start.is_near for start in checked):
                yield gifts, self._tuned(trials, gifts, self._sizes(gifts))

    def _tuned(self, trials: Trials, gifts: Gifts, sizes: Sequence[int]) -> int:
        """The nearest size of pile, found by halving, with more games as the range narrows."""
        low, high = 0, len(sizes) - 1
        while high - low > 1:
            middle = (low + high) // 2
            games = max(_ROUGH_GAMES, 2 * _CLOSE_GAMES // (high - low))
            is_short = (self._miss(trials, gifts, sizes[middle], games) or 0) < 0
            low, high = (middle, high) if is_short else (low, middle)
        return min(
            (sizes[low], sizes[high]),
            key=lambda cards: abs(self._miss(trials, gifts, cards, _CLOSE_GAMES) or 0),
        )

    def _miss(self, trials: Trials, gifts: Gifts, cards: int, games: int) -> float | None:
        result = trials.search(self._dealt(gifts, cards), games)
        return self._share(result).value - self.chance if result and sum(result.wins) else None

    def _share(self, result: Result) -> Estimate:
        return Pooled.of(result).share_of_wins(self.seat + 1)

    def _gifts(self) -> Iterator[Gifts]:
        choices = []
        for name in JOKERS_HELD.name, best_card_count(self.base.deck):
            whole = self.base.deck.held(name, None).in_deck
            counts = sorted({whole * part // _QUARTERS for part in range(_QUARTERS + 1)})
            choices.append([None, *(Gift(name, count, whole) for count in counts if whole)])
        return (tuple(filter(None, each)) for each in product(*choices))

    @cached_property
    def _cards(self) -> int:
        return len(self.base.deck.cards)

    def _usual_cards(self, gifts: Gifts) -> int:
        """Whole gifts come on top of an equal share of the other cards."""
        extra = sum(gift.given for gift in gifts) * all(gift.is_whole for gift in gifts)
        return extra + shares(self._cards - extra, self.base.rules.players)[self.seat]

    def _sizes(self, gifts: Gifts) -> range:
        for_others = max(self.base.rules.players - 1, sum(g.in_deck - g.given for g in gifts))
        return range(max(1, sum(gift.given for gift in gifts)), self._cards - for_others + 1)

    def _dealt(self, gifts: Gifts, cards: int) -> Settings:
        if not gifts and cards == self._usual_cards(gifts):
            return self.base
        seats = range(self.base.rules.players)
        counts = {CARDS.name: cards} | {gift.name: gift.given for gift in gifts}
        by_seat: dict[str, Any] = {
            name: [count if seat == self.seat else None for seat in seats]
            for name, count in counts.items()
        }
        return replace(self.base, deal=Deal(**by_seat))
