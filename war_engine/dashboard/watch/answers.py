"""Who wins the game on the table."""

import pandas as pd

from war_engine.answers.answer import Answer, Table
from war_engine.single_game.replays import Game


def game_name(game: Game) -> str:
    return f"Your game, as {game.settings.player()}" if game.choices else f"Game {game.number:,}"


def result(game: Game) -> Answer:
    return Answer(headline=f"{game_name(game)}. {game.summary}", played=(game.settings,))


def folded_result(game: Game) -> Answer:
    """For a reader who may want to watch first."""
    folded = Table(pd.DataFrame({"Result": [game.summary]}), "Who wins")
    return Answer((folded,), f"{game_name(game)}. Who will win?", played=(game.settings,))
