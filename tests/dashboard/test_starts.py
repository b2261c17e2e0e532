"""A game in progress and fair starts, and how a deal of so many cards is described."""

import pytest

from tests.helpers.pages import open_page
from war_engine import Rules, simulate, vary
from war_engine.dashboard.deal import start_sentences
from war_engine.dashboard.deal.starts import Start, Starts, handicaps, start_grid
from war_engine.game.settings import make_settings
from war_engine.running.runner import Resources, last
from war_engine.wording import sentences, verdicts


def said(app):
    return " ".join(each.value for each in (*app.main.markdown, *app.main.caption, *app.main.info))


def test_the_sliders_answer_for_their_own_values_and_travel_in_the_link():
    app = open_page("deal", "games=200&seed=5")
    assert start_sentences.odds_sentence(simulate(games=200, seed=5, cards=14, aces=2)) in said(app)
    app.slider(key="widget_my_cards").set_value(19).run()
    app.slider(key="widget_my_aces").set_value(3).run()
    result = simulate(games=200, seed=5, cards=19, aces=3)
    assert start_sentences.odds_sentence(result) in said(app)
    assert start_sentences.time_left_sentence(result, 3) in said(app)
    assert "nearly the same odds" in said(app)
    assert app.session_state["session"].written == {
        key: [text]
        for key, text in {"games": "200", "seed": "5", "my_cards": "19", "my_aces": "3"}.items()
    }
    app.slider(key="widget_my_cards").set_value(1).run()
    assert "cannot hold 1 card and 3 aces" in said(app)
    assert "this is for 1 card and 1 ace" in said(app)


def test_the_sliders_begin_at_the_deal_and_more_players_get_no_link_to_play():
    app = open_page("deal", "games=50&players=3&cards=9&aces=1&p1=HHL")
    assert [app.slider(key=f"widget_my_{name}").value for name in ("cards", "aces")] == [9, 1]
    assert app.sidebar.text[0].value == "Player 1: 9 cards and 1 ace"
    assert "only a guide" in said(app)
    labels = {link.proto.label for link in app.main.get("page_link")}
    assert "Watch it" in labels
    assert "Play it" not in labels


def test_handicaps_give_the_chance_asked_for_in_other_games():
    base = make_settings(strategies=["random", "high_first"], seed=9)
    grid = last(start_grid(base, 4000).snapshots(Resources()))
    for chance in (0.3, 0.5):
        starts = handicaps(grid, chance)
        assert len(starts) >= 2
        for cards, aces in starts:
            result = simulate(None, base.strategies, 10_000, 9, cards=cards, aces=aces)
            assert result.win_rate().value == pytest.approx(chance, abs=0.04)
    assert handicaps(grid, 1.5) == [Start(48, 4)]


def test_equal_players_need_no_handicap():
    grid = last(start_grid(make_settings(), 4000).snapshots(Resources()))
    assert handicaps(grid, 0.5)[0] == Start(26, 2)


def test_visitors_share_the_grid_whatever_their_seed_and_deal():
    assert start_grid(make_settings(seed=7, aces=1), 10**5) == start_grid(make_settings(), 10**6)


@pytest.mark.parametrize(
    "rules", [Rules(ranks=2, suits=1), Rules(ranks=3, players=8), Rules(ranks=20, jokers=2)]
)
def test_the_nearest_start_can_be_dealt_and_a_possible_one_is_kept(rules):
    base = make_settings(rules)
    starts = Starts.of(base)
    for cards in range(1, starts.deck + 2):
        for aces in range(starts.aces + 2):
            try:
                Start(cards, aces).dealt(base)
            except ValueError:
                starts.nearest(cards, aces).dealt(base)
            else:
                assert starts.nearest(cards, aces) == (cards, aces)


def test_a_deal_of_so_many_cards_is_described_and_varied():
    settings = make_settings(cards=14, aces=2)
    dealt = "dealt 14 cards, including exactly 2 aces"
    assert sentences.deal_sentence(settings) == f"Player 1 is {dealt}."
    assert verdicts.swapped_deal_sentence(settings).startswith(f"One seat is {dealt}, and")
    assert sentences.uneven_deal_sentence(settings) is None
    uneven = sentences.uneven_deal_sentence(make_settings(Rules(players=4), cards=14))
    assert "players 2 to 3 start with one more" in uneven
    cell = vary({"aces": [1, 2]}, games=50, cards=14).cells[1]
    assert cell.settings == settings


def test_dealing_aces_keeps_the_number_of_cards_and_reset_clears_the_file_options():
    app = open_page("deal", "games=100&ranks=4&cards=3")

    def press(label):
        next(each for each in app.button if each.label == label).click().run()

    press("Deal these aces")
    flat = app.session_state["session"].flat
    assert (flat["cards"], flat["aces"]) == (3, 3)
    app.checkbox(key="widget_file_bottom_first").check().run()
    press("Reset everything")
    assert not app.checkbox(key="widget_file_bottom_first").value
