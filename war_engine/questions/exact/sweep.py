"""How rare a sweep is, in words."""

from math import floor, log10

from war_engine.answers.answer import Answer, Note
from war_engine.results.sweep import sweep_chance
from war_engine.settings import Settings

_LARGE = {6: "million", 9: "billion", 12: "trillion"}


def sweep(settings: Settings) -> Answer:
    chance, who = sweep_chance(settings), settings.player()
    said = f"No deal lets {who} win every round with no tie."
    if chance:
        power = floor(log10(1 / chance)) // 3 * 3
        deals = f"about 1 deal in {float(f'{float(1 / chance):.3g}'):,.12g}"
        if chance.numerator == 1 and power < 6:
            deals = f"exactly 1 deal in {chance.denominator:,}" if chance < 1 else "every deal"
        elif power >= 6:
            scale = _LARGE.get(power, f"× 10^{power}")
            deals = f"about 1 deal in {float(f'{float(1 / chance / 10**power):.3g}'):,g} {scale}"
        said = f"In {deals}, {who} wins every round, with no tie."
    figure = f"{float(chance):.10g}"
    if 1e-12 < chance < 1e-4:
        figure = f"{float(chance * 10**9):,.10g} in a billion"
    note = Note(f"That is a chance of {figure}, counted over every deal.")
    return Answer(
        (said, note if 0 < chance < 1 else None),
        title="Can one player win every round?",
        played=(settings,),
    )
