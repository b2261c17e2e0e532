"""How a game against the computer stands."""

from war_engine.answers.answer import Answer, Note
from war_engine.dashboard.card_table.captions import Narrator
from war_engine.game.words import counted
from war_engine.settings import Settings
from war_engine.single_game.played_game import Loop, PlayedGame


def standing(game: PlayedGame, loop: Loop | None) -> Answer:
    if game.result:
        said = Narrator(game.settings, playing=True).ended(game.result)
    elif loop:
        start = f"after round {loop.start:,}" if loop.start else "as dealt"
        period = counted(loop.period, "round")
        said = f"This game is in a loop: the position {start} comes back every {period}."
    elif game.settings.rules.is_one_pass:
        said = "Won cards are never played again, so this game is all luck: the larger score wins."
    else:
        said = "You cannot pick your cards, but the order you put them away in can tip the game."
    return Answer(headline=said, played=(game.settings,))


def strategies(settings: Settings) -> Answer:
    yours, theirs = settings.strategies
    said = Note(
        f"The computer's strategy is {theirs.label}. ({theirs.description}) Yours, for pots that "
        f"you do not order by hand, is {yours.label}. You are {settings.player()}."
    )
    return Answer(() if settings.rules.is_one_pass else (said,))  # There no pot has an order.
