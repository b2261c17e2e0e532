"""Why a player wins: the reason, a war that shows it, and the counts behind it."""

from functools import partial

import pandas as pd

from war_engine.answers.answer import Answer, Cards, Chart, Note
from war_engine.answers.names import shortened
from war_engine.answers.numbers import number, table_percent
from war_engine.answers.settings_words import player_names
from war_engine.game.cards import card_face, rank_text
from war_engine.game.events import Laid, Round
from war_engine.game.words import counted
from war_engine.questions.why import charts, words
from war_engine.questions.why.reason import reason
from war_engine.results.estimates import estimates
from war_engine.results.pots import CAPTURES, Example, Pots
from war_engine.results.remembering import remembered


@remembered
def reason_in_words(pots: Pots) -> Answer:
    nothing = f"These games show no way in which {words.subject(pots)} tips its wars."
    if pots.seats[0].settings.rules.is_one_pass:
        nothing = "Won cards are never played again, so their order changes nothing."
    return Answer((reason(pots).links or nothing,), played=tuple(it.settings for it in pots.seats))


def as_cards(pots: Pots, example: Example, round: Round) -> Answer:
    """The cards that were laid from the first tie to the card that decided it."""
    settings, player = pots.seats[example.seat]
    laid: dict[int, list[Laid]] = {player: []}
    for card in (card for play in round.plays for card in play.cards):
        laid.setdefault(card.player, []).append(card)
    decider = next(at for at, card in enumerate(laid[player]) if at and card.face_up)
    rows = {
        f"{player_names(settings)[who - 1]}: {shortened(settings.strategies[who - 1].label)}": [
            card_face(card, settings.deck.numbered) for _, card, _ in cards[: decider + 1]
        ]
        for who, cards in laid.items()
        if cards[1:]
    }
    note = f"One such war, from round {example.round:,} of game {example.game:,}."
    return Answer((Cards(rows, {0: "tie", decider: "decides"}), Note(note)))


@remembered
def wars(pots: Pots) -> Answer:
    chart = Chart("why", partial(charts.wars_won, pots), partial(_wars_table, pots))
    parts = words.wars_sentence(pots), chart if pots.wars(*pots.deck.powers).any() else None
    return Answer(parts, played=tuple(seat.settings for seat in pots.seats))


def _wars_table(pots: Pots) -> pd.DataFrame:
    table = pots.wars_by_rank()
    return pd.DataFrame(
        {
            "Rank": [rank_text(rank, pots.deck.numbered) for rank in table["rank"]],
            "Wars": table["wars"].map("{:,}".format),
            "Won": [*map(table_percent, estimates(table))],
        }
    )


@remembered
def captures(pots: Pots) -> Answer:
    chart = Chart("captures", partial(charts.captures, pots), partial(_captures_table, pots))
    has_moved = any(pots.count(name, pots.deck.strongest).any() for name in CAPTURES)
    parts = words.captures_sentence(pots), chart if has_moved else None
    return Answer(parts, played=tuple(seat.settings for seat in pots.seats))


def _captures_table(pots: Pots) -> pd.DataFrame:
    ranks = pots.captures()["rank"]
    columns = {"Cards a game": [rank_text(rank, pots.deck.numbered) for rank in ranks]}
    for name in CAPTURES:
        means = (pots.a_game(pots.count(name, rank)).estimate for rank in ranks)
        columns[name.replace("_", " face ").capitalize()] = [number(it, places=2) for it in means]
    return pd.DataFrame(columns)


def method(pots: Pots, deals: int) -> Answer:
    """`deals` is the size of the result that is being explained."""
    games = counted(pots.games * len(pots.seats), "game")
    return Answer(
        method=f"Counted in {'the same' if pots.games >= deals else 'the first'} {games}. A blue "
        "or orange rank is won more or less often than all the others together, by more than "
        "noise; a grey one is not. Only cards that changed hands count as taken or lost. Each "
        "step of the reason is left out unless these games clearly show it."
    )
