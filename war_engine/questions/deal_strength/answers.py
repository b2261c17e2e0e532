"""What the cards that player 1 is dealt are worth, and the odds of a chosen deal."""

from dataclasses import replace
from functools import partial

from war_engine.answers.answer import Answer, Chart, Note
from war_engine.game.words import counted
from war_engine.questions.deal_strength import charts
from war_engine.questions.deal_strength.words import (
    average_hand_sentence,
    strength_sentence,
    worth_sentence,
)
from war_engine.questions.lengths.words import length_sentence
from war_engine.questions.winners import answers as winners
from war_engine.questions.winners import words
from war_engine.questions.winners.charts import win_rates
from war_engine.results.remembering import remembered
from war_engine.results.result import Result


def aces(result: Result, is_headline: bool) -> Answer:
    """For an ordinary shuffle. Beside a chosen deal, that deal's odds are the headline."""
    said, no_winner = words.aces_sentence(result), words.no_winner_sentence(result)
    if is_headline:
        return Answer((no_winner,), said, played=(result.settings,))
    return Answer((f"With an ordinary shuffle. {said}", no_winner), played=(result.settings,))


def wins_by_aces(result: Result) -> Answer:
    return replace(winners.aces(result).chart_only(), title="How often each hand wins")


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
        average_hand_sentence(result),
    )
    method = "Along a row, hands are about equally strong. A ? has too few games to say."
    return Answer(parts, title="By aces and strength", method=method, played=(result.settings,))


@remembered
def rank_worth(result: Result) -> Answer:
    parts = worth_sentence(result), Chart("worth", partial(charts.rank_worth, result))
    method = "The extra card takes the place of an average card of another rank."
    return Answer(parts, title="What is each card worth?", method=method, played=(result.settings,))


def odds_headline(result: Result) -> Answer:
    return Answer(headline=f"Your deal. {words.edge_sentence(result)}", played=(result.settings,))


def odds(result: Result) -> Answer:
    if result.settings.has_no_chance:
        return Answer((_only_game_sentence(result),), played=(result.settings,))
    parts = (
        words.no_winner_sentence(result) if result.is_exact else None,
        Chart("odds", partial(win_rates, result), partial(winners.outcomes, result)),
        Note(f"From {counted(result.games, 'game')}. {length_sentence(result)}"),
    )
    return Answer(parts, played=(result.settings,))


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
