"""The frames that the table is sent, applied as the browser applies them."""

import json
from collections import Counter

import pytest

from tests.helpers.games import first_endless, generated_games
from war_engine.dashboard.card_table.captions import Narrator
from war_engine.dashboard.card_table.frames import FrameMaker
from war_engine.dashboard.watch.table_data import WINDOW_ROUNDS, Window
from war_engine.game.cards import card_text
from war_engine.game.rules import Rules
from war_engine.single_game.replays import replay


def whole(game):
    return json.loads(Window(game, 0, game.rounds).to_json())


def states(data):
    """Each frame, with the piles after it and the cards on the table. Gone cards are a pile."""
    start = data["table"]["start"]
    piles = {name: [list(pile) for pile in start[name]] for name in ("hand", "side")}
    piles["gone"], table, last_laid = [], list(start["pot"]), {}
    for frame in data["frames"]:
        for move in frame["moves"]:
            match move:
                case ["lay", column]:
                    for player, card, _ in column:
                        assert piles["hand"][player - 1].pop(0) == card
                        table.append(card)
                        last_laid[player] = card
                case ["remove", cards]:
                    for player, card in cards:
                        assert last_laid[player] == card
                        table.remove(card)
                        piles["gone"].append(card)
                case ["pick_up", player]:
                    assert piles["hand"][player - 1] == []
                    piles["hand"][player - 1] = piles["side"][player - 1]
                    piles["side"][player - 1] = []
                case ["shuffle", player, cards]:
                    piles["hand"][player - 1] = list(cards)
                case ["take", player, pile, cards, _]:
                    piles[pile][player - 1] += cards
                    table = []
        yield frame, piles, table


def texts(game, cards):
    return [card_text(card, game.settings.deck.numbered) for card in cards]


def test_every_frame_holds_each_card_once_and_the_last_is_the_result():
    seen = set()
    for game in generated_games(80, seed=3):
        deck = Counter(texts(game, game.settings.deck.cards))
        data = whole(game)
        for frame, piles, table in states(data):
            held = [card for pile in piles["hand"] + piles["side"] for card in pile]
            assert Counter(held + table + piles["gone"]) == deck
            assert frame["caption"]
            seen |= {*frame, *(move[0] for move in frame["moves"])}
        end = game.position(game.rounds)
        assert piles["hand"] == [texts(game, hand) for hand in end.hands]
        assert piles["side"] == [texts(game, pile) for pile in end.side_piles]
        assert len(piles["gone"]) == end.gone
        assert "all the cards" not in game.summary or end.held[game.winner - 1] == deck.total()
        assert "limit" not in game.summary or game.rounds == game.settings.rules.round_limit
        assert frame["round"] == game.rounds
        assert frame["caption"].endswith(game.summary)
        assert sum(frame.get("war") == 1 for frame in data["frames"]) == game.wars
        moves = [move[0] for frame in data["frames"] for move in frame["moves"]]
        assert moves.count("lay") == game.plays
    assert seen >= {"remove", "tie", "forced"}


def captions(hands, strategies=("HL", "HL"), **rules):
    game = replay(Rules(players=len(hands), **rules), strategies, hands=hands)
    return [frame["caption"] for frame in whole(game)["frames"]]


def test_captions_tell_a_war():
    assert captions(["8 2 K", "8 A 3"], face_down=1) == [
        "The cards are dealt: 3 each.",
        "Player 1 turns up an 8, player 2 an 8. A tie: war!",
        "Players 1 and 2 lay 1 card each face down.",
        "Player 1 turns up a king, player 2 a 3. Player 1's king wins.",
        "Player 1 takes 6 cards in the order ace, 2, king, 3, 8, 8 (by the letters H L H L H L). "
        "That captures an ace! Player 2 is out. "
        "Player 1 wins after 1 round, holding all the cards.",
    ]


@pytest.mark.parametrize(
    ("hands", "rules", "words"),
    [
        (["8 2", "8"], {}, "Player 2 has no card left for the war."),
        (["8", "8"], {}, "everyone ran out of cards in the same war"),
        (["8 2", "8"], {"short_war": "draw"}, "too few cards for a war"),
        (["8 2", "8"], {"short_war": "last_card_stays"}, "Player 2's last card, an 8, stays"),
        (["2 5", "A"], {"lowest_beats_highest": True}, "beats the highest: 2 over ace."),
        (["8 9 2", "8 3 4"], {"face_down": 0, "wars_to_win": 1}, "the first to take 1 war."),
        (["8 9 K", "8 9 4"], {"face_down": 0}, "A second tie"),
        (["9 2", "8 3"], {"round_limit": 1}, "nobody had won at the limit of 1 round."),
        (["9", "8 3"], {"winnings": "side_pile"}, "Player 1 picks up the side pile."),
        (["9", "9", "2 5", "3 4"], {}, "its 4 cards wait for the next winner"),
        (["8 9", "8 3"], {"ties": "discarded"}, "round. The 2 cards leave the game. That makes 2"),
        (["8 9", "8"], {"ties": "discarded"}, "2 is out. Player 1 wins after 1 round, as the last"),
        (["8", "8"], {"ties": "discarded"}, "the last cards tied and left the game."),
        (["8", "8", "3"], {"ties": "discarded"}, "Players 1 and 2 tie with an 8 each: nobody"),
        (["9", "8"], {"casualties": 1}, "1 card gone. Player 1 takes 1 card: the 9. Player 2 is"),
        (["9", "8", "7"], {"casualties": 2}, "2 ranks, player 2's 8 and player 3's 7 leave the"),
        (["K", "2"], {"war_card": "two"}, "Player 2's 2 forces a tie. War!"),
        (["K", "2"], {"war_card": "two", "war_size": "pips"}, "A 2 calls for 2 cards face down"),
        (["A", "A"], {"war_size": "pips_in_all"}, "An ace calls for 10 cards face down and one"),
        (["3", "K"], {"low_wins": True}, "Player 1's 3 wins as the lower card."),
        (["joker", "K"], {"low_wins": True}, "Player 1's joker wins."),
        (["A 5", "2"], {"low_wins": True, "lowest_beats_highest": True}, "2. Player 1's ace wins."),
        (["9 K", "3 4"], {"winnings": "kept"}, "score of 4. Player 1 wins with the largest score"),
        (["9 3", "3 4"], {"winnings": "kept"}, "piles are equal after one pass of 2 rounds."),
        (["9 8", "3 8"], {"winnings": "kept"}, "so the cards on the table go to nobody."),
    ],
)
def test_captions_explain_each_rule(hands, rules, words):
    assert words in " ".join(captions(hands, ["HL"] * len(hands), **rules))


def test_a_templates_letters_carry_on_from_pot_to_pot():
    data = whole(replay(strategies=["HHL", "random"], hands=["A K Q", "2 3 4"]))
    moves = [move for frame in data["frames"] for move in frame["moves"]]
    assert [move[4] for move in moves if move[0] == "take"] == ["HH", "LH", "HL"]
    assert [move[1][0] for move in moves if move[0] == "score"] == [2, 1, 0]


def test_a_recipes_caption_names_the_clause_and_its_letters():
    recipe = "has A: restart LH; has K: mine_first; HHL"
    data = whole(replay(strategies=[recipe, "random"], hands=["A K Q J", "2 3 4 5"]))
    takes = [frame for frame in data["frames"] if frame["moves"] and frame["moves"][0][0] == "take"]
    assert [frame["moves"][0][4] for frame in takes] == ["LH", "", "HL", "HH"]
    assert "2, ace (by the letters L H). Row 1 chose" in takes[0]["caption"]
    assert "Row 2 chose the order: “has K: mine_first”." in takes[1]["caption"]
    assert "Row 3 chose the order: “else: HHL”." in takes[2]["caption"]


@pytest.mark.parametrize(
    ("hands", "hide_pots", "is_told"),
    [(["2", "3"], False, True), (["2", "3"], True, False), (["7 A 2", "7 4 3"], False, False)],
)
def test_a_player_learns_the_clause_only_with_the_order(hands, hide_pots, is_told):
    game = replay(Rules(face_down=1, hide_pots=hide_pots), ["H", "has A: HL; L"], hands=hands)
    *_, frame = FrameMaker(Narrator(game.settings, playing=True)).frames(next(iter(game)))
    assert ("Row" in frame["caption"], bool(frame["moves"][0][4])) == (is_told, is_told)


def test_windows_cover_a_long_game_without_gaps():
    endless = first_endless()
    rules = Rules(at_limit="most_cards")
    game = replay(rules, endless.settings.strategies, game=endless.number)
    assert game.rounds == 100_000
    one, two = Window.around(game, WINDOW_ROUNDS), Window.around(game, WINDOW_ROUNDS + 1)
    assert (one.first, one.last, two.first) == (0, WINDOW_ROUNDS, WINDOW_ROUNDS)
    assert Window.around(game, game.rounds).last == game.rounds
    *_, (_, piles, _) = states(json.loads(one.to_json()))
    assert piles["hand"] == json.loads(two.to_json())["table"]["start"]["hand"]
