"""A game in progress, and a handicap, in plain words."""

from collections.abc import Sequence

from war_engine.contests.grids import GridResult
from war_engine.dashboard.deal.starts import Start, Starts
from war_engine.game.rules import Rules
from war_engine.game.settings import Settings
from war_engine.results.estimates import wilson
from war_engine.results.result import Result
from war_engine.wording.numbers import counted, pace, spoken_minutes, spoken_number, spoken_percent
from war_engine.wording.sentences import ending_clause, hand_words

_NEAR_ENOUGH = 0.025


def odds_sentence(result: Result) -> str:
    hand = hand_words(result.settings.deal.cards, result.settings.deal.aces)
    if not result.wins[0]:
        return f"With {hand}, you won none of {counted(result.games, 'game')}."
    rate = spoken_percent(result.win_rate(), 1 / len(result.wins))
    return f"Yes. With {hand}, you win {rate} of games."


def time_left_sentence(result: Result, seconds: int) -> str:
    if not result.tally.rounds.size:
        return "None of these games ended."
    mean, half = (
        spoken_minutes(plays.scaled(seconds / 60))
        for plays in (result.mean("plays"), result.quantile(0.5, "plays"))
    )
    rounds = spoken_number(result.mean())
    return (
        f"The average game{ending_clause(result)} has {mean} left ({rounds} "
        f"round{'' if rounds == '1' else 's'}), and half are over in {half}, {pace(seconds)}."
    )


def moved_sentence(asked: Start, shown: Start, starts: Starts) -> str:
    return (
        f"You cannot hold {hand_words(*asked)} when {starts.players} players share "
        f"{hand_words(starts.deck, starts.aces).replace(' and ', ' with ')}, so this is for "
        f"{hand_words(*shown)}."
    )


def fresh_deal_sentence(settings: Settings) -> str:
    """How far a fresh deal can stand for a game in progress."""
    rules, doubts = settings.rules, []
    if any(strategy.text != "random" for strategy in settings.strategies):
        doubts.append("these strategies leave an order in the piles that a shuffle loses")
    if rules.players > 2:
        doubts.append("the other players share the rest equally, and none of them is out")
    if rules != Rules(players=rules.players):
        doubts.append(
            "all the cards are in play, with no side piles, and no wars or rounds counted yet"
        )
    if not doubts:
        return (
            "These games are fresh deals. When won cards go under in random order, as here, a "
            "game in progress with the same cards and aces has nearly the same odds and length."
        )
    return (
        "These games are fresh deals, so they are only a guide to a game in progress: "
        f"{'; '.join(doubts)}."
    )


def grid_sentence(result: GridResult) -> str:
    grid = result.job
    games = counted(grid.games, "game")
    if result.is_cut_short:
        fewest = min(cell.games for cell in result.cells if cell.settings)
        games = f"as few as {fewest:,} of {games}, which is this server's limit,"
    blanks = " A blank cell has no figure: point at it to see why."
    return (
        f"Each cell plays {games} with seed {grid.base.seed}, whatever the sidebar's seed."
        + blanks * (len(result.played) < len(result.cells))
    )


def handicaps_sentence(results: Sequence[Result], chance: float) -> str:
    if not results:
        return "Nobody won any of the grid's games, so there is no start to suggest."
    shares = [wilson(result.wins[0], sum(result.wins)) for result in results]
    if any(each.low - _NEAR_ENOUGH <= chance <= each.high + _NEAR_ENOUGH for each in shares):
        return f"For a chance near {chance:.1%}, deal player 1:".replace(".0%", "%")
    return f"No start in the grid gives {chance:.1%}. The nearest:".replace(".0%", "%")


def handicap_sentence(result: Result) -> str:
    won = sum(result.wins)
    if not won:
        return "nobody won"
    of = " of the games with a winner" * (won < 0.999 * result.games)
    return f"wins {spoken_percent(wilson(result.wins[0], won), 1 / len(result.wins))}{of}"
