"""Test cases for an assignment: small deals that show each situation and catch each mistake.

Small random decks are played in many orders, smallest first. A game is kept if it is the first
to show a situation, or to end differently under a mistake.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import product
from math import inf
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from war_engine.classroom.mistakes import GameChange, mistakes
from war_engine.classroom.short_wars import short_players
from war_engine.classroom.work import SETUP_WORK
from war_engine.game.cards import JOKER, Card, Hand
from war_engine.game.counts import shares
from war_engine.game.deals import WAR_RANKS, Deal, full_deck
from war_engine.game.outcomes import Ending, Outcome
from war_engine.game.rules import Rules, Winnings
from war_engine.results.per_game import OUTCOME_CODES
from war_engine.running.bridge.batches import Batch, play_batch
from war_engine.running.bridge.tracing import Tracer
from war_engine.running.runner import Resources, call
from war_engine.running.stop import Stop
from war_engine.settings import Settings
from war_engine.single_game.replays import Game, replay_game
from war_engine.strategies.strategy import Strategy

MOST_CASES, MOST_ROUNDS = 16, 30
USUAL_ORDER = "seat_order"
_SIZES = *range(2, 25), *range(26, 55, 4), 64, 80, 104
_DECKS, _MOST_ORDERS = 8, 1500  # of each size, and of each deck
_MOST_TRACED = 3  # of a deck's games, for one situation
_MOST_TRIED = 6  # mistakes, on one deck
_PREPARING_WORK = SETUP_WORK // 2

Records = dict[str, NDArray[np.int64]]
Mask = NDArray[np.bool_]


def _shortages(game: Game) -> set[int]:
    """The numbers of players who are short together in its wars."""
    return {short_players(round, game.settings) for round in game} - {0}


def _is_whole_war(depth: int) -> Callable[[Game], bool]:
    return lambda game: max(round.depth for round in game) == depth and not _shortages(game)


def _is_drawn(records: Records) -> Mask:
    return np.isin(records["ending"], [each for each in Ending if each.outcome == Outcome.DRAW])


def _has_war(depth: int) -> Callable[[Records], Mask]:
    return lambda records: (records["deepest"] == depth) & (records["cut_short"] == 0)


class _Situation(NamedTuple):
    may_show: Callable[[Records], Mask]
    shows: Callable[[Game], bool] = lambda game: True


SITUATIONS = {
    "no war": _Situation(lambda records: (records["wars"] == 0) & (records["winner"] >= 0)),
    "a war": _Situation(_has_war(1), _is_whole_war(1)),
    "a double war": _Situation(_has_war(2), _is_whole_war(2)),
    "a draw": _Situation(_is_drawn),
    "one player short in a war": _Situation(
        lambda records: records["wars"] > 0, lambda game: 1 in _shortages(game)
    ),
    "both short in a war": _Situation(
        lambda records: records["wars"] > 0, lambda game: bool(_shortages(game) - {1})
    ),
    "an endless game": _Situation(lambda records: records["ending"] == Ending.REPEATED),
}


class Case(NamedTuple):
    name: str  # its situation, or empty if it is there only to catch mistakes
    game: Game
    catches: tuple[GameChange, ...]

    @property
    def size(self) -> tuple[int, int]:
        return len(self.game.settings.deck.cards), self.game.rounds


class CaseSet(NamedTuple):
    settings: Settings
    cases: list[Case]  # simplest first
    missing: list[str]  # situations
    uncaught: list[GameChange]
    is_cut: bool  # by the work limit


def without_chance(settings: Settings) -> Settings:
    """A player who shuffles, or whom a function plays, is given the usual order instead."""
    strategies = [USUAL_ORDER if each.uses_chance else each for each in settings.strategies]
    return replace(settings, strategies=strategies, deal=Deal())  # type: ignore[arg-type]


@dataclass(frozen=True)
class CaseSearch:
    """The job of finding test cases for these rules and pick-up orders."""

    settings: Settings

    def __post_init__(self) -> None:
        if self.settings.rules.winnings == Winnings.SIDE_PILE_SHUFFLED:
            raise ValueError(
                "test cases need a game with no chance in it, and these side piles are shuffled: "
                "put won cards under the hand, or on a side pile in order"
            )
        if chancy := [each.label for each in self.settings.strategies if each.uses_chance]:
            raise ValueError(
                f"test cases need a game with no chance in it, and {chancy[0]} may use chance: "
                f"choose a fixed order such as {USUAL_ORDER}"
            )

    def snapshots(self, resources: Resources) -> Iterator[CaseSet]:
        yield call(resources, _search, self.settings, resources.budget or inf)


def _search(settings: Settings, budget: float, stop: Stop | None) -> CaseSet:
    search = _Search(settings, stop)
    for hands in _decks(settings):
        if search.work > budget or not (search.missing or search.uncaught):
            break
        search.try_deck(hands)
    cases = _fewest(search.shown, search.catchers)
    caught = {change for case in cases for change in case.catches}
    uncaught = [change for change in search.changes if change not in caught]
    return CaseSet(settings, cases, search.missing, uncaught, search.work > budget)


def _decks(settings: Settings) -> Iterator[tuple[Hand, ...]]:
    """Few ranks make many wars. Rules often turn on the lowest and the highest."""
    chance, players, whole = (
        Random(settings.seed),
        settings.rules.players,
        full_deck(settings.rules),
    )
    ranks = sorted({card.rank for card in whole})
    for size in (size for size in _SIZES if players <= size <= len(whole)):
        for turn in range(_DECKS):
            wanted = chance.sample(ranks, len(ranks))
            if turn % 2 or _needs_ends(settings.rules):
                wanted.sort(key=lambda rank: rank not in _ends(settings.rules) | {JOKER})
            count = 1 if turn < 2 else chance.randint(1, min(size, len(ranks)))
            while len(cards := [card for card in whole if card.rank in wanted[:count]]) < size:
                count += 1
            cards, sizes = chance.sample(cards, size), shares(size, players)
            if turn % 4 > 1 or not turn:  # Uneven hands reach a short war sooner.
                cuts = sorted(chance.sample(range(1, size), players - 1))
                sizes = [
                    stop - start for start, stop in zip([0, *cuts], [*cuts, size], strict=True)
                ]
            yield tuple(tuple(cards.pop() for _ in range(held)) for held in sizes)


def _ends(rules: Rules) -> set[int]:
    ranks = [card.rank for card in full_deck(rules) if card.rank != JOKER]
    return {min(ranks), max(ranks)}


def _needs_ends(rules: Rules) -> bool:
    """Our game takes these from the hands, where a student's takes them from the whole deck."""
    is_numbered = Card(1, "S") in full_deck(rules)
    return rules.lowest_beats_highest or (
        is_numbered and (not rules.ace_high or rules.war_size != "fixed")
    )


def _shape(game: Game) -> tuple[object, ...]:
    """Two situations should not be shown by the same game in other cards."""
    return sorted(map(len, game.hands)), game.rounds, game.plays, game.wars


def _can_matter(settings: Settings, changed: Settings) -> bool:
    """To player 1 of two, their own cards first is just seat order."""
    players = range(settings.rules.players)
    war_rank = WAR_RANKS.get(changed.rules.war_card)
    if changed.rules != settings.rules:
        return (
            war_rank is None
            or war_rank in changed.deck.copies
            or changed.rules.war_card == settings.rules.war_card
        )

    def arranged(strategy: Strategy, taker: int) -> object:
        pot = [
            {
                "mine": seat == taker,
                "seat": seat,
                "play": play,
                "power": (5 * at * at + play) % 11,
                "laid": at,
            }
            for at, (play, seat) in enumerate(product(range(5), players))
        ]
        is_plain = not (strategy.clauses or strategy.has_memory or strategy.is_template)
        return strategy.order.arrange(pot) if is_plain else strategy

    pairs = zip(players, settings.strategies, changed.strategies, strict=True)
    return not settings.rules.is_one_pass and any(
        arranged(ours, seat) != arranged(theirs, seat) for seat, ours, theirs in pairs
    )


def _endings(batch: Batch) -> NDArray[np.int64]:
    records = batch.records
    return np.stack([OUTCOME_CODES[records["ending"]], records["winner"], records["rounds"]])


class _Search:
    def __init__(self, settings: Settings, stop: Stop | None) -> None:
        self.settings, self.stop, self.work = settings, stop, 0
        changed = {
            key: each for key, each in mistakes(settings).items() if _can_matter(settings, each)
        }
        self.changes = list(changed)
        self.uncaught = list(changed)
        self.missing = list(SITUATIONS)
        self._chance = Random(settings.seed)
        self.shown: list[Case] = []
        self.catchers: list[Case] = []
        self._need_ends = {change for change, each in changed.items() if _needs_ends(each.rules)}

    def _play(self, settings: Settings, games: int) -> Batch:
        """A game that passes the most rounds has already ended differently."""
        limit = min(settings.rules.round_limit, MOST_ROUNDS + 1)
        capped = replace(settings, rules=replace(settings.rules, round_limit=limit))
        batch = play_batch(capped, 0, games, self.stop)
        self.work += batch.work + _PREPARING_WORK
        return batch

    def _game(self, shuffled: Settings, number: int) -> Game:
        self.work += 2 * SETUP_WORK
        hands = Tracer.deal(shuffled, number).position.hands
        return replay_game(replace(shuffled, deal=Deal(hands=hands)), 0, self.stop)

    def _case(self, name: str, game: Game, has_ends: bool) -> Case:
        ours = _endings(self._play(game.settings, 1))
        catches = tuple(
            change
            for change in self.changes
            if has_ends or change not in self._need_ends
            if (_endings(self._play(change.made_to(game.settings), 1)) != ours).any()
        )
        self.uncaught = [change for change in self.uncaught if change not in catches]
        return Case(name, game, catches)

    def try_deck(self, hands: tuple[Hand, ...]) -> None:
        has_ends = _ends(self.settings.rules) <= {card.rank for hand in hands for card in hand}
        if _needs_ends(self.settings.rules) and not has_ends:
            return
        shuffled = replace(self.settings, deal=Deal(hands=hands, shuffle_hands=True))
        games = min(_MOST_ORDERS, 2 ** len(shuffled.deck.cards))
        ours = self._play(shuffled, games)
        rounds = ours.records["rounds"]
        is_short = rounds <= MOST_ROUNDS
        for name in list(self.missing):
            may_show, shows = SITUATIONS[name]
            numbers = np.flatnonzero(may_show(ours.records) & is_short)
            for number in numbers[np.argsort(rounds[numbers], kind="stable")][:_MOST_TRACED]:
                game = self._game(shuffled, int(number))
                if shows(game) and all(_shape(game) != _shape(case.game) for case in self.shown):
                    self.shown.append(self._case(name, game, has_ends))
                    self.missing.remove(name)
                    break
        # Trying a few in turn is enough, because a case that is kept is tried against them all.
        hopeful = [each for each in self.uncaught if has_ends or each not in self._need_ends]
        tried = self._chance.sample(hopeful, min(len(hopeful), _MOST_TRIED) * bool(is_short.any()))
        endings = _endings(ours)
        differing = {
            change: (_endings(self._play(change.made_to(shuffled), games)) != endings).any(0)
            for change in tried
        }
        if differing and (caught := np.sum([*differing.values()], axis=0) * is_short).any():
            best = int(np.argmax(caught * (MOST_ROUNDS + 1) - rounds * is_short))
            self.catchers.append(self._case("", self._game(shuffled, best), has_ends))


def _fewest(shown: list[Case], catchers: list[Case]) -> list[Case]:
    """Small cases are preferred, unless it would then take too many."""
    for weight in 1, 0:
        cases, caught = list(shown), {change for case in shown for change in case.catches}

        def gain(case: Case, caught: set[GameChange] = caught, weight: int = weight) -> float:
            return len(set(case.catches) - caught) / case.size[0] ** weight

        while (best := max(catchers, key=gain, default=None)) and gain(best):
            cases.append(best)
            caught |= set(best.catches)
        for case in sorted(cases[len(shown) :], key=lambda case: case.size, reverse=True):
            others = {change for each in cases if each is not case for change in each.catches}
            if others >= set(case.catches):
                cases.remove(case)
        if len(cases) <= MOST_CASES:
            break
    return sorted(cases[:MOST_CASES], key=lambda case: case.size)
