"""One player's wars by the rank that tied, and where the strongest cards went."""

from war_engine.answers.figures import (
    RATE_AXIS,
    Bar,
    Figure,
    figure,
    labelled_bars,
    level_in_legend,
    rate_trace,
    titled,
)
from war_engine.answers.numbers import number, rate_texts, spoken_number
from war_engine.answers.palette import GUIDE, PLAYER_COLOURS, faded
from war_engine.game.cards import rank_text
from war_engine.game.words import counted
from war_engine.questions.why.words import (
    BY_FACE,
    captures_sentence,
    plural,
    standing_out,
    wars_sentence,
)
from war_engine.results.pots import Pots

_MOST_TICKS = 15


@titled(wars_sentence)
def wars_won(pots: Pots) -> Figure:
    """The weakest rank is on the left. One that does not stand out is grey."""
    deck, gaps = pots.deck, standing_out(pots)
    table = pots.wars_by_rank().set_index("rank").loc[list(deck.powers)]
    details = [
        f"{plural(rank, deck).capitalize()}: wins {rate} of {counted(wars, 'war')}"
        for rank, rate, wars in zip(table.index, rate_texts(table), table["wars"], strict=True)
    ]
    ranks = (rank_text(rank, deck.numbered) for rank in table.index)
    grey = faded(GUIDE, 0.55)
    colours = [PLAYER_COLOURS[gaps[rank] < 0] if rank in gaps else grey for rank in table.index]
    bars = rate_trace("bar", ranks, table, details, colours) | {"showlegend": False}
    x = {"title": "The rank that tied", "type": "category", "tickangle": 0}
    x |= {"dtick": 1 + (len(table) - 1) // _MOST_TICKS}
    level = pots.win_rate(*deck.powers).value
    guides = [level_in_legend(f"All its wars: {level:.0%}", level)] if table["wars"].any() else []
    return figure([bars], x, {"title": "Wars won", **RATE_AXIS}, guides=guides, showlegend=True)


@titled(captures_sentence)
def captures(pots: Pots) -> Figure:
    bars, rank = [], pots.deck.strongest
    for face, names in BY_FACE.items():
        for name, verb, colour in zip(names, ("Taken", "Lost"), PLAYER_COLOURS, strict=False):
            mean = pots.a_game(counts := pots.count(name, rank)).estimate
            mean = mean._replace(low=max(mean.low, 0))
            said = spoken_number(mean) if counts.any() else "none"
            details = f"{number(mean, places=2)} a game"
            bars.append(Bar(f"{verb} face {face}", mean, said, colour, details))
    x = {"title": f"{plural(rank, pots.deck).capitalize()} a game", "rangemode": "tozero"}
    return labelled_bars(bars, x, row=57)
