"""What the kernel's tests share: generated settings, and ways to look inside a game."""

from itertools import pairwise

import numpy as np

from war_engine.game.cards import JOKER
from war_engine.game.rules import RULE_OPTIONS, Rules, Winnings
from war_engine.kernel import bounds, entries, state
from war_engine.running.bridge.batches import stream_key
from war_engine.running.bridge.prepare import prepare, set_first_deal
from war_engine.settings import make_settings
from war_engine.strategies.built_in import BUILT_IN
from war_engine.strategies.clauses import QUESTIONS
from war_engine.strategies.recipes import NAMED_ORDERS

WATCHERS = ["counter:A", "counter:J", "counter:5", "counter:joker"]
EVERY_STRATEGY = [*BUILT_IN, *WATCHERS]
CHANCE_FREE = [name for name, strategy in BUILT_IN.items() if strategy.is_predictable]
# Where an even draw from the declaration would seldom make an interesting game.
_LIKELY_VALUES = {
    "casualties": [0, 0, 0, 0, 0, 1, 2, 99],
    "ties": ["war"] * 7 + ["discarded"],
    "jokers": [0, 0, 1, 2],
    "face_down": [0, 0, 1, 1, 2, 3, 3, 4, 6, 7, 10],
    "wars_to_win": [None, None, None, 1, 3, 20],
    "round_limit": [1, 5, 17, 60, 256, 300, 700, 1500],
}


def any_value(rng, option):
    """Any declared value, so that no new rule escapes the tests. The default is the likeliest."""
    if option.name in _LIKELY_VALUES:
        return rng.choice(_LIKELY_VALUES[option.name])
    if rng.random() < 0.4:
        return option.default
    if option.span:
        return rng.randint(option.span[0], rng.choice([option.span[0] + 2, option.span[1]]))
    return rng.choice(list(option.labels) or [False, True])


def any_template(rng):
    return "".join(rng.choices("HL", k=rng.choice([1, 2, 3, 3, 5, 8, 32])))


def any_condition(rng):
    question = rng.choice(list(QUESTIONS))
    if question == "has":
        question += " " + rng.choice(["A", "A", "K", "Q", "10", "2", "0", "30", "joker"])
    elif question[-1] in "<>":
        question += f" {rng.choice([0, 1, 2, 3, 4, 6, 10, 26, 512])}"
    return rng.choice(["", "", "not "]) + question


def any_recipe(rng, names):
    def order():
        named = rng.choice([name for name in NAMED_ORDERS if name in names])
        return rng.choice([named, any_template(rng), "restart " + any_template(rng)])

    def conditions():
        return " and ".join(any_condition(rng) for _ in range(rng.choice([1, 1, 2, 3])))

    clauses = [f"{conditions()}: {order()}" for _ in range(rng.choice([0, 1, 1, 2, 3, 7]))]
    return "; ".join([*clauses, order()])


def any_strategy(rng, names):
    if rng.random() < 0.2:
        return any_recipe(rng, names)
    if rng.random() < 0.3:
        return any_template(rng)
    return rng.choice(names)


def any_table(rng, rules):
    """Some of the counts of a real deal, so that it is possible."""
    deck = make_settings(rules).deck
    ranks = [card.rank for card in rng.sample(deck.cards, len(deck.cards))]
    ends = [0, *sorted(rng.sample(range(1, len(ranks)), rules.players - 1)), len(ranks)]
    hands = [ranks[start:stop] for start, stop in pairwise(ends)]
    top = rng.choice([("aces", deck.ace), ("best_held", deck.strongest)])
    return {"cards": [*map(len, hands)]} | {
        name: [rng.choice([hand.count(rank), None]) for hand in hands]
        for name, rank in (top, ("jokers_held", JOKER))
    }


def any_settings(rng, names, players, *, with_chance=False, **fixed):
    """Mostly small decks with many ties, so that the rare ways to end a war are common."""
    ranks, suits = rng.choice(
        [(2, 4), (2, 9), (3, 3), (3, 6), (4, 4), (5, 2), (6, 4), (9, 1), (13, 4), (14, 2), (30, 1)]
    )
    chosen = {name: any_value(rng, option) for name, option in RULE_OPTIONS.items()}
    chosen |= {"players": players, "ranks": ranks, "suits": suits}
    if chosen["winnings"] == Winnings.SIDE_PILE_SHUFFLED and not with_chance:
        chosen["winnings"] = Winnings.SIDE_PILE
    rules = Rules(**chosen | fixed)
    deal = {}
    if rng.random() < 0.2:
        pool = rng.sample(["0", "2", "3", "7", "14", "40", "joker"], rng.randint(1, 5))
        hands = [rng.choices(pool, k=rng.randint(1, 12)) for _ in range(players)]
        deal = {"hands": hands, "shuffle_hands": True}
    elif rng.random() < 0.2 and rules.suits % players == rules.jokers % players == 0:
        deal = {"deal": "balanced"}
    elif rng.random() < 0.1:
        deal = {"cards": rng.randint(1, rules.ranks * rules.suits - players + 1)}
    elif rng.random() < 0.15:
        deal = any_table(rng, rules)
    strategies = [any_strategy(rng, names) for _ in range(players)]
    if rng.random() < 0.3:
        strategies = strategies[:1] * players
    return make_settings(rules, strategies, rng.randrange(10**9), **deal)


def dealt(settings, number, tracing=True):
    """An array of one game, just dealt."""
    games = np.zeros(1, state.GAME_STATE)
    games["tracing"] = tracing
    set_first_deal(games[0], settings.deck, number)
    entries.deal_game(games, prepare(settings), stream_key(settings.seed), number)
    return games


def play_round(games, settings):
    """Play one round of a dealt game. Returns its notes."""
    notes = np.zeros((bounds.NOTES, 3), np.int16)
    count = entries.trace_rounds(games, prepare(settings), games[0]["rounds"] + 1, notes)
    return notes[:count]


def pile(games, seat, field="piles"):
    game = games[0]
    return game[field][game["head"][seat] : game["tail"][seat]]


def hands_of_ranks(settings, number):
    games, cards = dealt(settings, number), settings.deck.cards
    return [
        [cards[identity].rank for identity in pile(games, seat, "identities")]
        for seat in range(settings.rules.players)
    ]
