"""What a hand is worth, in sentences."""

import numpy as np

from war_engine.answers.numbers import spoken_percent, spoken_points
from war_engine.game.words import counted
from war_engine.questions.deal_strength import ace_chances, by_aces_and_band, is_thin, strength_fit
from war_engine.results.estimates import Estimate, Z, bonferroni_z, estimates
from war_engine.results.pooled import Pooled
from war_engine.results.result import Result

# Below this the errors of a fitted slope are not to be trusted.
_FEWEST_GAMES = 100
_NAMES = {"A": "ace", "K": "king", "Q": "queen", "J": "jack", "joker": "joker"}


def frequency_sentence(result: Result) -> str:
    table = ace_chances(result)
    top = int(table["rate"].to_numpy().argmax())
    aces = counted(table["aces"].iloc[top], "ace")
    share = spoken_percent(estimates(table)[top])
    return f"No hand is commoner than one with {aces}: {share} of deals."


def average_hand_sentence(result: Result) -> str:
    table = by_aces_and_band(Pooled.of(result))
    row = table[(table["band"] == 0) & ~is_thin(table)]
    if len(row) < 2:
        return "These games are too few to tell aces from the strength of the hand."
    (fewest, *_, most), (low, *_, high) = row["aces"], estimates(row)
    return (
        f"A hand of about average strength wins {spoken_percent(low)} with "
        f"{counted(fewest, 'ace')}, and {spoken_percent(high)} with {most}."
    )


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
