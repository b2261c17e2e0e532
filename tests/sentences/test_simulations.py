"""What is said of a simulation, against numbers worked out from its games one by one."""

import re
from functools import cache

import numpy as np
import pytest

from war_engine import PRESETS, Rules, simulate
from war_engine.answers.as_text import as_text
from war_engine.questions.deal_strength import charts
from war_engine.questions.deal_strength.words import strength_sentence, worth_sentence
from war_engine.questions.lengths import tables
from war_engine.questions.lengths.charts import length_histogram, still_playing
from war_engine.questions.lengths.words import (
    length_sentence,
    minutes_sentence,
    still_going_sentence,
)
from war_engine.questions.our_game.words import odds_sentence, timing_sentence
from war_engine.questions.winners import answers as winners
from war_engine.questions.winners.answers import by_aces, outcomes
from war_engine.questions.winners.charts import ace_advantage, win_rates
from war_engine.questions.winners.words import (
    aces_sentence,
    edge_sentence,
    headline,
    no_winner_sentence,
)

GAMES = 6000
CASES = {name: (each.rules, each.strategies, {}) for name, each in PRESETS.items()} | {
    "low ace": (Rules(ace_high=False), None, {}),
    "round limit": (Rules(round_limit=100), None, {}),
    "late round limit": (Rules(round_limit=400), None, {}),
    "judged at the limit": (Rules(round_limit=100, at_limit="most_cards"), None, {}),
    "a third endless": (Rules(), ["seat_order"] * 2, {}),
    "weaker player 1": (Rules(), ["random", "counter"], {}),
    "stronger player 1": (Rules(), ["counter", "random"], {}),
    "three players": (Rules(players=3), None, {}),
    "four players": (Rules(players=4), None, {}),
    "a small pile": (Rules(players=3), None, {"cards": 6}),
    "every deal": (Rules(ranks=3, face_down=0), ["last_pair_first"] * 2, {"deal": "every"}),
}
every_case = pytest.mark.parametrize("name", CASES)


@cache
def played(name):
    rules, strategies, dealt = CASES[name]
    result = simulate(rules, strategies, GAMES, **dealt)
    games = result.per_game()
    return result, games.assign(winner=games["winner"].fillna(0).astype(int))


def figures(text, unit=""):
    return [float(each.replace(",", "")) for each in re.findall(rf"(\d[\d,]*\.?\d*){unit}", text)]


def is_near(said, happened):
    """`said` may draw on other seats' games too, so it may differ by this seat's noise."""
    return abs(said / 100 - happened.mean()) < 0.005 + 2 / np.sqrt(len(happened))


@every_case
def test_the_headline_names_who_wins_and_how_often(name):
    result, games = played(name)
    said = edge_sentence(result)
    shares = games["winner"][games["winner"] > 0].value_counts(normalize=True)
    players = range(1, result.settings.rules.players + 1)
    named = re.match(r"Players? ([\d, and]+?) (each win|wins)", said)
    seats = [int(seat) for seat in figures(named[1])] if named else [1]
    if " beats " in said:
        seats = [
            1 + [it.label for it in result.settings.strategies].index(said.split(" beats ")[0])
        ]
    for seat in seats:
        assert is_near(figures(said, "%")[0], games["winner"] == seat), said
    if "fair" in said:
        assert all(abs(shares[seat] - 1 / len(players)) < 0.03 for seat in players), said
    else:
        assert shares.idxmax() in seats, said
        assert all(shares[seat] > 1 / len(players) for seat in seats), said


def check_ace_range(said, games):
    hands = re.findall(r"([\d.]+)%(?: of games)? with (none|\w+ aces?)", said)
    assert len(hands) == 2, said
    for rate, hand in hands:
        aces = ["none", "one", "two", "three", "four"].index(hand.split()[0])
        assert is_near(float(rate), games["winner"][games["aces"] == aces] == 1), said


@every_case
def test_the_largest_effect_leads(name):
    result, games = played(name)
    said, won = headline(result), games["winner"] == 1
    shares = games["winner"][games["winner"] > 0].value_counts() / len(games)
    sizes = {
        "deal": abs(won.groupby(games["aces"]).transform("mean") - won.mean()).mean(),
        "edge": shares.max() - shares.sum() / len(result.wins),
        "nobody": (1 - shares.sum()) / 2,
    }
    leads = "nobody" if said.startswith("Of all") else "edge"
    if re.match("The deal|Aces|Here aces", said):
        leads = "deal"
        check_ace_range(said, games)
    assert sizes[leads] > max(sizes.values()) - 0.02, said


@every_case
def test_aces_are_said_to_help_or_hurt_as_they_do(name):
    result, games = played(name)
    said, won = aces_sentence(result), games["winner"] == 1
    slope, players = np.polyfit(games["aces"], won, 1)[0], result.settings.rules.players

    def share_of_wins(aces):
        return won[(games["aces"] == aces) & (games["winner"] > 0)].mean()

    if "no clear effect" in said:
        assert abs(slope) < 0.02, said
    elif "hurt" in said:
        assert slope < 0, said
        check_ace_range(said, games)
    elif "no number of them" in said:
        hands = won[games["winner"] > 0].groupby(games["aces"])
        assert slope > 0 and (hands.mean() < 1 / players + 1.6 / np.sqrt(hands.size())).all(), said
    else:
        aces = 0 if "no aces" in said else figures(said)[0]
        assert slope > 0 and share_of_wins(aces) > 1 / players, said
        rate, *unwon = figures(said, "%")
        assert is_near(rate, won[games["aces"] == aces]), said
        # A hand that wins half of its games or fewer needs its reason for being an advantage.
        assert unwon or rate > 100 / players, said
        assert all(is_near(it, games["winner"][games["aces"] == aces] == 0) for it in unwon), said
        if said.startswith("It takes"):
            assert share_of_wins(aces - 1) < 1 / players + 0.04, said


@pytest.mark.parametrize("name", ["peace", "low ace"])
def test_a_low_ace_is_no_advantage(name):
    assert aces_sentence(played(name)[0]).startswith("Here aces hurt: a player wins ")


@every_case
def test_a_sentence_its_table_and_its_chart_round_alike(name):
    result = played(name)[0]
    for sentence, table, chart in (
        (edge_sentence, outcomes, win_rates),
        (aces_sentence, by_aces, ace_advantage),
    ):
        drawn = chart(result)
        labels = [note.text for note in drawn.layout.annotations] or drawn.data[1].text
        for rate in figures(sentence(result), "%")[:1]:
            assert rate in figures(table(result).to_string(), "%"), sentence(result)
            assert rate in figures(" ".join(labels), "%"), sentence(result)


@every_case
def test_a_typical_and_a_long_game_have_one_value_everywhere(name):
    result, games = played(name)
    said, table = length_sentence(result), tables.quantiles(result, 1 / 20)
    rounds = games["rounds"].where(games["outcome"].isin(["win", "draw"]), np.inf)
    half, most = np.quantile(rounds, [0.5, 0.95], method="inverted_cdf")
    if said.startswith("Every game"):
        assert {*rounds} - {np.inf} == {*figures(said)}
        return
    assert said.startswith("Most games") == np.isinf(half)
    assert ("Over 1 in 20" in said) == (half < most == np.inf)
    share = 0.5 if np.isinf(half) else 0.05
    endless, stopped = ((games["outcome"] == it).mean() for it in ("endless", "unfinished"))
    assert said.endswith("never end.") == (endless > share)
    assert ("round limit" in said) == (np.isinf(most) and endless <= share and stopped > 0)
    quoted = figures(said.replace("1 in 20", ""))
    for figure, true in zip(quoted, [each for each in (half, most) if each < np.inf], strict=True):
        zeros = len(f"{figure:.0f}") - len(f"{figure:.0f}".rstrip("0"))
        assert abs(figure - true) <= 10**zeros / 2, said
    rows = ["50%", "95%"][: len(quoted)]
    assert quoted == figures(" ".join(table["Rounds"][rows]))
    assert quoted == [figures(text)[0] for text in tables.summary(result)["In a game"][3:]]
    in_minutes = minutes_sentence(result, 1 / 20)
    assert all(text in in_minutes for text in table["Time"][rows])
    marks = {each.label.text: each.x0 for each in length_histogram(result).layout.shapes}
    assert marks.get("median", np.inf) == half and marks.get("1 in 20", most) == most


@every_case
def test_no_game_is_still_going_after_play_stopped(name):
    result, games = played(name)
    said = still_going_sentence(result, "rounds", 500)
    has_ended = games["outcome"].isin(["win", "draw"]) & (games["rounds"] <= 500)
    assert ("still going" in said) == (result.settings.rules.round_limit > 500), said
    if "every game is over" in said:
        assert has_ended.all()
    else:
        assert is_near(figures(said, "%")[0], ~has_ended), said
    is_stopped = "unfinished" in {*games["outcome"]}
    assert ("still going" in still_playing(result).layout.yaxis.title.text) != is_stopped


@every_case
def test_bedtime_and_no_winner_count_all_games(name):
    result, games = played(name)
    in_time = games["outcome"].isin(["win", "draw"]) & (games["plays"] <= 400)
    assert is_near(figures(timing_sentence(result, 20, 3), "%")[0], in_time)
    said = no_winner_sentence(result) or ""
    for outcome, words in ("draw", "are draws"), ("endless", "never"), ("unfinished", "are unf"):
        happened = games["outcome"] == outcome
        assert (words in said) == happened.any()
        for rate in re.findall(rf"([\d.]+)% {words}", said):
            assert is_near(float(rate), happened), said


@every_case
def test_our_game_names_the_player_who_is_ahead(name):
    result, games = played(name)
    verdict, chances = odds_sentence(result).split(". Chances: ")
    for seat, chance in enumerate(figures(chances, "%"), start=1):
        assert is_near(chance, games["winner"] == seat), chances
    wins = games["winner"][games["winner"] > 0].value_counts(normalize=True)
    if verdict.startswith("Nobody"):
        assert wins.iloc[0] - wins.iloc[1] < 3.3 / np.sqrt(sum(result.wins))
    else:
        assert wins.idxmax() in figures(verdict)


@every_case
def test_strength_and_worth_point_the_way_that_the_games_do(name):
    result, games = played(name)
    won = games["winner"] == 1
    strong, weak = figures(strength_sentence(result), "%")[:2]
    assert (strong > weak) == (np.polyfit(games["strength"], won, 1)[0] > 0)
    said, slope = worth_sentence(result), np.polyfit(games["aces"], won, 1)[0]
    for verb, points in re.findall(r"one more ace (adds|costs) (?:about )?([\d.]+) points", said):
        assert float(points) == pytest.approx(slope * {"adds": 100, "costs": -100}[verb], abs=0.6)


def test_the_first_charts_show_the_true_figures():
    result = simulate()
    assert figures(" ".join(ace_advantage(result).data[1].text)) == [21, 35, 50, 65, 79]
    assert figures(" ".join(charts.ace_frequency(result).data[1].text)) == [5.5, 25, 39, 25, 5.5]
    assert result.by_aces()["games"].sum() == result.to_dict()["games"] == 100_000
    assert result.win_rate(1).value == result.wins[0] / 100_000 != 0.5


def test_identical_players_have_the_same_chance():
    result = simulate(games=300, cards=[26, 26], aces=[2, None])
    assert result.wins[0] != result.wins[1]
    said = "Nobody is ahead. Chances: 50% for player 1, 50% for player 2."
    assert odds_sentence(result) == said


def test_no_interval_reaches_below_the_shortest_game():
    result = simulate(Rules(ranks=6, suits=1), deal="every")
    assert tables.quantiles(result, 1 / 20)["Rounds"]["5%"] == "3"
    assert all(min(figures(text)) >= 3 for text in tables.summary(result)["In a game"][3:])


@pytest.mark.parametrize("rules", [Rules(round_limit=30), Rules(low_wins=True)])
def test_no_section_repeats_the_headline(rules):
    result = simulate(rules, games=3000)
    headline = winners.finding(result).headline
    assert re.search("unfinished|aces hurt", headline)
    told = as_text(*(ask(result) for ask in (winners.finding, winners.who_wins, winners.aces)))
    assert told.count(headline) == 1
