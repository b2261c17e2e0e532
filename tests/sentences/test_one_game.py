"""What Watch and Play say of one game, against its cards."""

import re
from dataclasses import replace
from itertools import islice, pairwise

import pytest

from tests.helpers.games import first_endless
from tests.helpers.spoken_claims import SETTINGS, THREE_PLAYERS
from war_engine.dashboard.card_table.captions import Narrator
from war_engine.dashboard.card_table.frames import FrameMaker
from war_engine.dashboard.play.hints import hint_text
from war_engine.dashboard.watch.table_data import Window
from war_engine.game.cards import ACE, JOKER, rank_text
from war_engine.game.rules import Rules
from war_engine.running.bridge.batches import SECOND
from war_engine.running.runner import Resources, last
from war_engine.settings import make_settings
from war_engine.single_game.played_game import PlayedGame
from war_engine.single_game.replays import replay_game
from war_engine.single_game.win_chance import WinChance, WinChances

TABLES = SETTINGS | {"three players": THREE_PLAYERS}
every_table = pytest.mark.parametrize("settings", TABLES.values(), ids=TABLES)
RANKS = {str(rank): rank for rank in range(2, 11)}
RANKS |= {"jack": 11, "queen": 12, "king": 13, "ace": ACE, "joker": JOKER}


def check_ending(game):
    said, end = game.summary, game.position(game.rounds)
    held = [*map(len, end.side_piles)] if game.settings.rules.is_one_pass else end.held
    if loop := re.search(r"after round (\d+) comes back every (\d+)", said.replace(",", "")):
        start, period = map(int, loop.groups())
        before, after = (game.position(at).hands for at in (start, start + period))
        assert [[card.rank for card in hand] for hand in before] == [
            [card.rank for card in hand] for hand in after
        ]
        return
    assert f" {game.rounds:,} round" in said
    assert "limit" not in said or game.rounds == game.settings.rules.round_limit
    if not (winner := re.match(r"Player (\d) wins", said)):
        assert game.winner is None
        assert "equal" not in said or held.count(max(held)) > 1
        assert "Unfinished" not in said or sum(map(bool, held)) > 1
    elif wars := re.search(r"first to take (\d)", said):
        assert end.wars_won[int(winner[1]) - 1] == int(wars[1])
    else:
        mine = held.pop(int(winner[1]) - 1)
        assert mine > max(held)
        assert "all the cards" not in said or mine == len(game.settings.deck.cards)
        assert "last player" not in said or not any(held)


@every_table
def test_how_a_game_ended(settings):
    for number in range(12):
        check_ending(replay_game(settings, number))


def test_an_endless_game_repeats_where_it_is_said_to():
    game = first_endless()
    assert "never ends" in game.summary
    check_ending(game)


@every_table
def test_each_rounds_captions(settings):
    maker, values = FrameMaker(Narrator(settings)), settings.deck.values
    for round in islice(replay_game(settings, 0), 120):
        said = " ".join(frame["caption"] for frame in maker.frames(round))
        showing = {laid.player: laid.card.rank for laid in round.plays[-1].cards if laid.face_up}
        for player, name in re.findall(r"Player (\d)'s (\w+) wins", said):
            assert int(player) == round.took.player
            if "beats the" not in said and "stays and fights" not in said:
                assert RANKS[name] == showing[int(player)] == max(showing.values(), key=values.get)
        if "as the lower card" in said:
            assert showing[round.took.player] == min(showing.values())
        assert bool(re.search("[Ww]ar!", said)) == bool(round.depth)
        if taken := re.search(r"Player (\d) takes (\d+) card", said):
            seat = int(taken[1]) - 1
            laid = sum(card.player == seat + 1 for play in round.plays for card in play.cards)
            assert round.after.held[seat] - round.before.held[seat] == int(taken[2]) - laid
        aces = sum(
            laid.card.rank == ACE and laid.player != round.took.player
            for laid in (round.to_take if round.took else ())
        )
        prize = re.search(r"captures (an|\d) aces?(!?)", said)
        assert aces == (int(prize[1].replace("an", "1")) if prize else 0)
        assert not prize or bool(prize[2]) == (values[ACE] > values[13])


@every_table
def test_win_chances_and_the_turning_point(settings):
    game = replay_game(settings, 0)
    window = Window(game, max(0, game.rounds - 8), game.rounds)
    job = WinChances(game, window.first, window.last)
    chances = last(job.snapshots(Resources(1, budget=SECOND // 5)))
    data = window.chance_data(chances, True)
    for point, chance in zip(data["points"], chances, strict=True):
        shares = [float(text.partition("%")[0]) / 100 for text in point["texts"]]
        assert shares == pytest.approx([wins / chance.playouts for wins in chance.wins], abs=6e-4)
    if game.winner:
        assert data["points"][-1]["texts"][game.winner - 1] == "100%"
    assert ("nobody wins" in data["note"]) == any(sum(it.wins) < it.playouts for it in chances)
    if turn := data["turn"]:
        player = int(re.match(r"Player (\d)", turn["text"])[1])
        low, high = map(float, re.findall(r"([\d.]+)%", turn["text"]))
        rises = {now.round: now.of(player) - was.of(player) for was, now in pairwise(chances)}
        assert player == (game.winner or player)
        assert rises[turn["round"]] == max(rises.values())
        assert high - low == pytest.approx(100 * max(rises.values()), abs=0.11)


@pytest.mark.parametrize(("wins", "is_named"), [(280, False), (350, True)])
def test_a_wobble_among_many_estimates_is_no_turning_point(wins, is_named):
    chances = [WinChance(at, (wins if at == 50 else 230, 200), 500, False) for at in range(200)]
    game = first_endless()
    assert bool(Window(game, 0, game.rounds).chance_data(chances, True)["turn"]) == is_named


def check_hint(said, pot, hands, deck, face_down):
    """`hands` are as they lie once the pot has gone under."""
    mine, theirs = hands
    place, seen = len(mine) - len(pot), set()
    watched = [deck.values[card.rank] >= deck.values[deck.strongest] for card in theirs]
    if found := re.search(r"saw their (.+?) go under just where your (.+?) will be", said):
        names = [rank_text(card.rank) for card in theirs[place : len(mine)]]
        assert {*found[1].replace("ace", "A").split(" or ")} & {*names}
        seen.add("opposite")
    if found := re.search(r"lies opposite your (.+?)\.", said):
        facing = zip(pot, watched[place:], strict=False)
        assert {*found[1].split(", ")} <= {rank_text(card.rank) for card, it in facing if not it}
    if "could lay it face down" in said:
        assert any(watched[len(mine) : len(mine) + face_down])
    if re.search("Their [^.]+ just before", said):
        assert any(watched[max(0, place - face_down - 1) : place])
    return seen


HINTED = {name: SETTINGS[name] for name in ("standard", "one_down", "bataille", "peace", "low ace")}
HINTED["jokers"] = make_settings(Rules(jokers=4))


@pytest.mark.parametrize("settings", HINTED.values(), ids=HINTED)
def test_a_hint_tells_where_the_cards_really_lie(settings):
    seen = set()
    for number in range(3):
        game = PlayedGame(replace(settings, strategies=SETTINGS["standard"].strategies), number)
        while not game.result and game.tracer.rounds < 120:
            game.play_round(ask_order=True)
            if hint := game.hint():
                game.order_pot(hint.order)
                said, hands = hint_text(hint, settings.deck), game.latest[-1].after.hands
                seen |= check_hint(said, hint.cards, hands, settings.deck, settings.rules.face_down)
            elif game.awaits_order:
                game.order_pot(None)
    assert seen
