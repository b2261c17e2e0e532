"""What a hand is worth, in plain words."""

import numpy as np

from war_engine.answers.numbers import spoken_percent, spoken_points
from war_engine.game.words import counted
from war_engine.questions.deal_strength import strength_fit
from war_engine.results.estimates import Estimate, Z, bonferroni_z
from war_engine.results.result import Result

# Below this the errors of a fitted slope are not to be trusted.
_FEWEST_GAMES = 100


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
            clauses.append(f"one more {_name(str(rank))} {verb} {points}")
    if not clauses:
        return "No rank changes the win chance by an amount that these games can show."
    return f"Out of 100 points of win chance, {' and '.join(clauses)}."


def _name(rank: str) -> str:
    return {"A": "ace", "K": "king", "Q": "queen", "J": "jack", "joker": "joker"}.get(
        rank, f"card of rank {rank}"
    )


def only_game_sentence(result: Result) -> str:
    """For settings that leave nothing to chance."""
    tally = result.tally
    if result.endless:
        return f"It never ends: it repeats every {counted(int(tally.periods.values[0]), 'round')}."
    if result.unfinished:
        return "It is still going at the round limit."
    rounds, wars = int(tally.rounds.values[0]), int(tally.wars.values[0])
    ending = "ends in a draw after" if result.draws else "takes"
    return f"It {ending} {counted(rounds, 'round')}, with {counted(wars, 'war')}."
