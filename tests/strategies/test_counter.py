"""The card counter wins, and it wins fairly."""

import random
from math import sqrt

import numpy as np
import pytest

from tests.helpers.kernel_tools import (
    EVERY_STRATEGY,
    WATCHERS,
    any_settings,
    dealt,
    pile,
    play_round,
)
from war_engine.game.presets import PRESETS
from war_engine.game.rules import Rules
from war_engine.kernel import bounds, state
from war_engine.kernel.counters.watcher_values import weakest_remembered
from war_engine.running.bridge.batches import play_batch
from war_engine.running.bridge.tracing import Tracer
from war_engine.settings import make_settings
from war_engine.strategies.reading import read_strategy


def win_rate(rules, strategies, games=10_000, seat=0, **deal):
    """The rate and four times its standard error."""
    winners = play_batch(make_settings(rules, strategies, **deal), 0, games).records["winner"]
    rate = np.mean(winners == seat)
    return rate, 4 * sqrt(rate * (1 - rate) / games)


@pytest.mark.parametrize("seat", range(2))
@pytest.mark.parametrize(
    ("rules", "deal", "least"),
    [
        (Rules(), "shuffled", 0.94),
        (Rules(face_down=1), "balanced", 0.99),
        (PRESETS["two_down"].rules, "shuffled", 0.97),
    ],
)
def test_it_beats_random(rules, deal, least, seat):
    strategies = ["random", "counter"] if seat else ["counter", "random"]
    rate, margin = win_rate(rules, strategies, 20_000, seat, deal=deal)
    assert rate - margin > least


@pytest.mark.parametrize(
    "rules",
    [
        *(Rules(face_down=cards) for cards in (0, 4, 7, 10)),
        Rules(winnings="side_pile"),
        Rules(wars_to_win=3),
        Rules(jokers=2, ace_high=False),
        Rules(ranks=30, suits=2),
        Rules(ranks=3, suits=12),
        PRESETS["drunkard"].rules,
    ],
)
def test_it_has_an_edge_under_other_rules(rules):
    rate, margin = win_rate(rules, ["counter", "random"], 4_000)
    assert rate - margin > 0.5


@pytest.mark.parametrize("players", [3, 4, 8])
def test_it_wins_more_than_its_share_at_a_larger_table(players):
    rate, margin = win_rate(Rules(players=players), ["counter"] + ["random"] * (players - 1), 3_000)
    assert rate - margin > 1 / players


@pytest.mark.parametrize("face_down", [1, 2, 3])
@pytest.mark.parametrize(
    ("winnings", "opponent"), [("under", "shuffler"), ("side_pile_shuffled", "random")]
)
def test_it_is_no_worse_than_random_when_piles_are_shuffled(winnings, opponent, face_down):
    rules = Rules(winnings=winnings, face_down=face_down)
    rate, margin = win_rate(rules, ["counter", opponent], 4_000)
    usual, usual_margin = win_rate(rules, ["random", opponent], 4_000)
    assert rate > usual - np.hypot(margin, usual_margin)


class Onlooker:
    """Follows a game's notes, and knows the cards that a person at the table could place."""

    def __init__(self, settings):
        self.settings, self.known, self.pot_was_left = settings, set(), False

    def watch(self, notes):
        kinds = notes[:, 0].tolist()
        plain = state.TIED not in kinds and not self.pot_was_left
        self.pot_was_left = state.TOOK not in kinds and state.REMOVED not in kinds
        stays_in_order = False
        for kind, player, card in notes.tolist():
            if kind == state.TOOK:
                stays_in_order = plain and self.keeps_order(player)
            elif kind == state.SHUFFLED:
                stays_in_order = False
            elif kind == state.CARD and stays_in_order:
                self.known.add(card)
            elif kind in (state.CARD, state.LAID_UP, state.LAID_DOWN):
                self.known.discard(card)

    def keeps_order(self, player):
        shuffled = self.settings.rules.winnings == "side_pile_shuffled"
        hidden = self.settings.rules.hide_pots
        return not (shuffled or hidden) and not self.settings.strategies[player].shuffles_hand


def games_with_a_counter(rng, count, counters=("counter",)):
    for _ in range(count):
        players = rng.choice([2, 2, 2, 3, 5])
        settings = any_settings(rng, EVERY_STRATEGY, players, with_chance=True, round_limit=1000)
        strategies = [rng.choice(counters), *settings.strategies[1:]]
        settings = make_settings(settings.rules, strategies, settings.seed)
        yield settings, dealt(settings, 0), Onlooker(settings)


def test_it_remembers_just_what_an_onlooker_could():
    remembered = 0
    for settings, games, onlooker in games_with_a_counter(random.Random(1), 100):
        while games[0]["ending"] == state.PLAYING and games[0]["rounds"] < 80:
            onlooker.watch(play_round(games, settings))
            for seat in range(settings.rules.players):
                known = [card in onlooker.known for card in pile(games, seat, "identities")]
                assert np.array_equal(pile(games, seat, "seen"), pile(games, seat) * known), (
                    settings
                )
                remembered += sum(known)
    assert remembered > 10_000


def test_it_wins_about_62_percent_when_pots_are_hidden():
    rate, margin = win_rate(Rules(hide_pots=True), ["counter", "random"])
    assert abs(rate - 0.62) < margin


def test_it_forgets_a_hand_that_is_shuffled_by_choice():
    settings = make_settings(None, ["as_laid", "counter"], hands=["A K Q 2 2", "3 4 5 6 7 8"])
    games = dealt(settings, 0)
    play_round(games, settings)
    assert pile(games, 0, "seen").any()
    games["shuffle_first"] = True
    play_round(games, settings)
    assert not pile(games, 0, "seen")[:5].any()


def rearrange(games, settings, unseen, rng):
    """Swap these cards about, even between players."""
    game = games[0]
    places = [
        at
        for seat in range(settings.rules.players)
        for at in range(game["head"][seat], game["tail"][seat])
        if game["identities"][at] in unseen
    ]
    others = rng.sample(places, len(places))
    for field in ("piles", "identities"):
        game[field][places] = game[field][others]


def test_rearranging_unseen_cards_never_changes_its_choice():
    rng, choices = random.Random(2), 0
    for settings, games, onlooker in games_with_a_counter(rng, 150):
        while games[0]["ending"] == state.PLAYING and games[0]["rounds"] < 80:
            twin, known = games.copy(), set(onlooker.known)
            notes = play_round(games, settings)
            onlooker.watch(notes)
            if [state.TOOK, 0] not in notes[:, :2].tolist():
                continue
            laid = notes[np.isin(notes[:, 0], [state.LAID_UP, state.LAID_DOWN]), 2]
            rearrange(twin, settings, set(range(bounds.CARDS)) - known - set(laid), rng)
            twin_notes = play_round(twin, settings)
            taken = notes[:, 0].tolist().index(state.TOOK)
            assert np.array_equal(twin_notes[taken:], notes[taken:]), settings
            assert twin[0]["plan"][0] == games[0]["plan"][0], settings
            choices += 1
    assert choices > 1_000


@pytest.mark.parametrize(("opponent", "expected"), [("mine_first", [10, 3]), ("as_laid", [3, 10])])
def test_it_lines_a_card_up_to_beat_one_that_it_saw_go_under(opponent, expected):
    """The opponent puts a 9 and a 2 under, just where the counter's 10 and 3 will meet them."""
    settings = make_settings(None, ["counter", opponent], hands=["2 10 5", "9 3 6"])
    games = dealt(settings, 0)
    play_round(games, settings)
    play_round(games, settings)
    ranks = [settings.deck.cards[card].rank for card in pile(games, 0, "identities")]
    assert ranks == [5, *expected]


@pytest.mark.parametrize("seat", range(2))
@pytest.mark.parametrize(("watcher", "least"), [("counter:A", 0.72), ("counter:J", 0.86)])
def test_a_watcher_beats_random(watcher, least, seat):
    strategies = ["random", watcher] if seat else [watcher, "random"]
    rate, margin = win_rate(Rules(), strategies, 6_000, seat)
    assert rate - margin > least


@pytest.mark.parametrize(
    "rules", [Rules(face_down=1), Rules(face_down=2), Rules(jokers=2), Rules(players=4)]
)
def test_a_watcher_has_an_edge_under_other_rules(rules):
    rate, margin = win_rate(rules, ["counter:A"] + ["random"] * (rules.players - 1), 2_000)
    assert rate - margin > 1 / rules.players


def test_a_watcher_uses_neither_unseen_cards_nor_the_ranks_that_it_forgot():
    rng, choices, forgotten = random.Random(3), 0, 0
    for settings, games, onlooker in games_with_a_counter(rng, 220, WATCHERS):
        deck, put_under = settings.deck, set()
        weakest = weakest_remembered(deck, settings.strategies[0].remembers_from)
        weak = {at for at, card in enumerate(deck.cards) if deck.powers[card.rank] < weakest}
        while games[0]["ending"] == state.PLAYING and games[0]["rounds"] < 80:
            twin, known = games.copy(), onlooker.known | put_under
            notes = play_round(games, settings)
            onlooker.watch(notes)
            laid = set(notes[np.isin(notes[:, 0], [state.LAID_UP, state.LAID_DOWN]), 2].tolist())
            put_under -= laid
            if [state.TOOK, 0] not in notes[:, :2].tolist():
                continue
            taken = notes[:, 0].tolist().index(state.TOOK)
            if onlooker.settings.rules.winnings != "side_pile_shuffled":
                put_under |= set(notes[taken:][notes[taken:, 0] == state.CARD, 2].tolist())
            rearrange(twin, settings, set(range(bounds.CARDS)) - known - laid, rng)
            rearrange(twin, settings, known & weak - laid, rng)
            remembered = twin[0]["seen"] > 0
            twin[0]["seen"][remembered] = twin[0]["piles"][remembered]
            assert np.array_equal(play_round(twin, settings)[taken:], notes[taken:]), settings
            choices, forgotten = choices + 1, forgotten + len(known & weak - laid)
    assert choices > 1_000
    assert forgotten > 5_000


@pytest.mark.parametrize(
    ("typed", "text", "label"),
    [
        ("Counter: ace", "counter:A", "Ace watcher"),
        ("counter:11", "counter:J", "Counter, jacks and up"),
        ("counter:7", "counter:7", "Counter, 7s and up"),
        ("counter:joker", "counter:joker", "Joker watcher"),
        ("Ana = counter:k", "Ana = counter:K", "Ana"),
    ],
)
def test_a_watcher_is_read_from_its_text(typed, text, label):
    strategy = read_strategy(typed)
    assert (strategy.text, strategy.label) == (text, label)
    assert read_strategy(text) == strategy


@pytest.mark.parametrize("typed", ["counter:", "counter:X", "counter:A K", "counter:AS"])
def test_a_watcher_needs_one_rank(typed):
    with pytest.raises(ValueError, match="needs one rank"):
        read_strategy(typed)


@pytest.mark.parametrize(
    ("rules", "rank", "weakest"),
    [
        (Rules(), 14, 13),
        (Rules(jokers=2), 14, 13),
        (Rules(ace_high=False), 11, 11),
        (Rules(ranks=3), 11, 1),
        (Rules(), 100, 14),
    ],
)
def test_a_watcher_remembers_its_rank_and_all_that_are_stronger(rules, rank, weakest):
    assert weakest_remembered(make_settings(rules).deck, rank) == weakest


def test_the_hint_tells_what_the_ace_watcher_knows():
    settings = make_settings(None, ["random", "as_laid"], hands=["2 10 5", "A 3 6"])
    tracer = Tracer.deal(settings, 0)
    assert tracer.hint() is None
    tracer.play_round()
    assert tracer.hint().facing == (False, True)
    assert tracer.rounds == 1


def test_following_the_hint_plays_the_ace_watchers_game():
    player, watcher = (
        Tracer.deal(make_settings(None, [name, "random"], 4), 0) for name in ("HL", "counter:A")
    )
    while not watcher.is_over and watcher.rounds < 150:
        hint = player.hint()
        player.skip_round(order=hint and hint.order)
        watcher.skip_round()
        assert player.position.hands == watcher.position.hands
