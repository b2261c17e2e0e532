"""What the cards that player 1 is dealt are worth, and the odds of a chosen deal."""

from dataclasses import replace
from functools import partial

import numpy as np

from war_engine.answers.answer import Answer, Chart, Note
from war_engine.answers.numbers import spoken_percent, spoken_points
from war_engine.game.words import counted
from war_engine.questions.deal_strength import charts, strength_fit
from war_engine.questions.lengths.words import length_sentence
from war_engine.questions.winners import answers as winners
from war_engine.questions.winners import words
from war_engine.questions.winners.charts import win_rates
from war_engine.results.estimates import Estimate, Z, bonferroni_z
from war_engine.results.remembering import remembered
from war_engine.results.result import Result

# Below this the errors of a fitted slope are not to be trusted.
_FEWEST_GAMES = 100
_NAMES = {"A": "ace", "K": "king", "Q": "queen", "J": "jack", "joker": "joker"}


def aces(result: Result, is_headline: bool) -> Answer:
    """For an ordinary shuffle. Beside a chosen deal, that deal's odds are the headline."""
    said, no_winner = words.aces_sentence(result), words.no_winner_sentence(result)
    if is_headline:
        return Answer((no_winner,), said, played=(result.settings,))
    return Answer((f"With an ordinary shuffle. {said}", no_winner), played=(result.settings,))


def wins_by_aces(result: Result) -> Answer:
    brief = winners.aces(result)
    return replace(brief, parts=brief.parts[:1], title="How often each hand wins")


def ace_frequency(result: Result) -> Answer:
    chart = Chart("frequency", partial(charts.ace_frequency, result))
    return Answer((chart,), title="How often you get it", played=(result.settings,))


def aces_method(result: Result) -> Answer:
    certainty = words.certainty_sentence(result, "Each whisker is a 95% interval.")
    return Answer(
        method=f"From {counted(result.games, 'game')} with an ordinary shuffle. {certainty} An "
        "advantage is more than an equal share of the wins. "
        f"{words.like_seats_sentence(result.settings)} How often you get each hand is worked out "
        "exactly."
    )


@remembered
def by_strength(result: Result) -> Answer:
    parts = (
        Chart("strength", partial(charts.strength_curve, result)),
        "A hand's strength adds up how far each card's rank lies above or below the deck's "
        f"average. {strength_sentence(result)}",
    )
    method = "The curve is the S-shape (logistic) that fits all these shuffled games best."
    return Answer(parts, title="By strength", method=method, played=(result.settings,))


def by_aces_and_strength(result: Result) -> Answer:
    parts = (
        Chart("both", partial(charts.aces_and_strength, result)),
        Note("How often player 1 wins. Along a row, hands are about equally strong."),
    )
    method = "A grey cell has too few games to be within 10 points."
    return Answer(parts, title="By aces and strength", method=method, played=(result.settings,))


@remembered
def rank_worth(result: Result) -> Answer:
    parts = worth_sentence(result), Chart("worth", partial(charts.rank_worth, result))
    method = "The extra card takes the place of an average card of another rank."
    return Answer(parts, title="What is each card worth?", method=method, played=(result.settings,))


def odds_headline(result: Result) -> Answer:
    return Answer(headline=f"Your deal. {words.edge_sentence(result)}", played=(result.settings,))


def odds(result: Result) -> Answer:
    said = words.edge_sentence(result)
    if result.settings.has_no_chance:
        return Answer((said, _only_game_sentence(result)), played=(result.settings,))
    parts = (
        said,
        words.no_winner_sentence(result) if result.is_exact else None,
        Chart("odds", partial(win_rates, result), partial(winners.outcomes, result)),
        Note(f"From {counted(result.games, 'game')}. {length_sentence(result)}"),
    )
    return Answer(parts, played=(result.settings,))


def strength_sentence(result: Result) -> str:
    table, curve = result.by_strength(), strength_fit(result)
    if curve is None:
        return "These games are too few, or too one-sided, to fit a curve."
    # About one hand in six is this strong or stronger.
    strong = max(1, round(np.sqrt(np.average(table["strength"] ** 2, weights=table["games"]))))
    weak_hand, strong_hand = (Estimate(*row) for row in curve.at([-strong, strong]).to_numpy())
    return (
        f"A strong hand (+{strong}) wins {spoken_percent(strong_hand)}, "
        f"and a weak one (−{strong}) wins {spoken_percent(weak_hand)}."
    )


def worth_sentence(result: Result) -> str:
    table = result.rank_worth().dropna().set_index("rank")
    if table.empty or (result.games < _FEWEST_GAMES and not result.is_exact):
        return "These games are too few to say what a card is worth."
    # Any rank could have come out best, so the test allows for that many comparisons.
    z = bonferroni_z(len(table))
    clauses = []
    for rank, sign, verb in (
        (table["worth"].idxmax(), 1, "adds"),
        (table["worth"].idxmin(), -1, "costs"),
    ):
        worth, low, high = sign * table.loc[[rank]].to_numpy()[0]
        if worth > z * abs(high - worth) / Z:
            points = spoken_points(Estimate(worth, *sorted((low, high))))
            name = _NAMES.get(str(rank), f"card of rank {rank}")
            clauses.append(f"one more {name} {verb} {points}")
    if not clauses:
        return "No rank changes the win chance by an amount that these games can show."
    return f"Out of 100 points of win chance, {' and '.join(clauses)}."


def _only_game_sentence(result: Result) -> str:
    """For settings that leave nothing to chance."""
    tally = result.tally
    if result.endless:
        return f"It never ends: it repeats every {counted(int(tally.periods.values[0]), 'round')}."
    if result.unfinished:
        return "It is still going at the round limit."
    rounds, wars = int(tally.rounds.values[0]), int(tally.wars.values[0])
    ending = "ends in a draw after" if result.draws else "takes"
    return f"It {ending} {counted(rounds, 'round')}, with {counted(wars, 'war')}."
