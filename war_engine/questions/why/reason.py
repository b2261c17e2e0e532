"""Why a strategy wins, as a chain: its order, the card that decides, the wars, and the aces.

Each link is measured. One that these games do not show, or that points the other way, is left out.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from war_engine.answers.numbers import spoken_count, spoken_percent
from war_engine.game.cards import rank_word
from war_engine.game.events import Round
from war_engine.questions.why.words import size_of, standing_out, subject, tie_words
from war_engine.results.estimates import exactly
from war_engine.results.gaps import Measurement, gap, is_real
from war_engine.results.pots import FACE_DOWN, Example, Pots
from war_engine.results.remembering import remembered
from war_engine.running.bridge.tracing import Tracer
from war_engine.running.runner import Resources, call
from war_engine.running.stop import Stop
from war_engine.settings import Settings

_LINKS = 8  # tested, with each card of the rhythm as one
_NOTABLE = 0.03  # of the span of the ranks, or of the strongest cards


class Reason(NamedTuple):
    links: list[str]
    example: Example | None = None  # a war that shows them


def _way(one: Measurement, other: Measurement | float, least: float = 0) -> int:
    """1 or -1 if the first is clearly more or less, and otherwise 0."""
    level = other if isinstance(other, Measurement) else Measurement.unpaired(exactly(other))
    found = gap(one, level, _LINKS)
    return int(np.sign(found.value)) if is_real(found) and abs(found.value) > least else 0


@remembered
def reason(pots: Pots) -> Reason:
    deck, gaps = pots.deck, standing_out(pots)
    telling = deck.strongest, *sorted(gaps, key=lambda rank: -abs(gaps[rank]))
    choices = [[rank] for rank in telling if rank in gaps][:1]
    # A counter prepares for any war, where a fixed order suits some ties and not others.
    remembers_all = pots.strategy.has_memory and pots.strategy.remembers_from is None
    choices.insert(0 if remembers_all else 1, [*deck.powers])
    for ranks in choices:
        if fights := pots.count("full_wars", *ranks).sum():
            even = fights / (fights + pots.count("rivals", *ranks).sum())
            if way := _way(pots.share_won(*ranks), even):
                shown = (pots.examples.get((rank, way > 0)) for rank in reversed(ranks))
                return Reason([*_links(pots, ranks, way)], next(filter(None, shown), None))
    return Reason([])


def _rhythm(pots: Pots, rank: int, way: int) -> list[int]:
    """The ups and downs of the cards from a tie to the one that decides it, if they alternate."""
    rules = pots.seats[0].settings.rules.in_effect()
    if rules.war_size != "fixed" or not 0 < rules.face_down <= len(FACE_DOWN):
        return []
    laid = [pots.mean_value(name, rank) for name in (*FACE_DOWN[: rules.face_down], "own_decider")]
    before: list[Measurement | float] = [pots.deck.values[rank], *laid]
    steps = [_way(card, last, _notable(pots)) for card, last in zip(laid, before, strict=False)]
    is_zigzag = all(one * other == -1 for one, other in pairwise(steps)) and steps[-1] == way
    return [-steps[0], *steps] if is_zigzag and "make war" not in tie_words(pots, rank) else []


def _notable(pots: Pots) -> float:
    values = pots.deck.values.values()
    return _NOTABLE * (max(values) - min(values))


def _links(pots: Pots, ranks: list[int], way: int) -> Iterator[str]:
    deck, who, is_counter = pots.deck, subject(pots), pots.strategy.has_memory and way > 0
    levels = {1: "strong", -1: "weak"} if deck.low_wins else {1: "high", -1: "low"}
    own, rival = (pots.mean_value(name, *ranks) for name in ("own_decider", "rival_decider"))
    decides, best = (
        _way(own, rival, _notable(pots)) == way,
        rank_word(deck.strongest, deck.numbered),
    )
    when, cause = "a war starts" if ranks[1:] else tie_words(pots, ranks[0]), ""
    if decides and is_counter:
        yield (cause := f"{who} remembers where the cards went, and lines its own up to meet them.")
    elif decides and not ranks[1:] and (rhythm := _rhythm(pots, ranks[0], way)):
        run = ", ".join(levels[step] for step in rhythm)
        yield (cause := f"{who} tends to leave its pile in a rhythm: {run}.")
    if decides:
        opening = f"So when {when}, its" if cause else f"When {when}, {who}'s"
        yield (
            f"{opening} deciding card tends to be the {levels[way]}er one: {own.value:.1f} against "
            f"{rival.value:.1f} on average, if the {best} counts {deck.values[deck.strongest]}."
        )
    rate = spoken_percent(pots.win_rate(*ranks))
    wars = "its wars" if ranks[1:] else "those wars" if decides else f"its wars when {when}"
    yield f"{'So it' if decides else who} wins {'only ' * (way < 0)}{rate} of {wars}."
    gained = pots.a_game(pots.count("best_gained", *ranks))
    if _way(gained, 0, _NOTABLE * deck.copies[deck.strongest]) == way:
        amount, verb = spoken_count(size_of(gained.estimate), best), "gains" if way > 0 else "loses"
        yield f"Those wars hold the {best}s: on balance it {verb} {amount} a game in them."
    face_up = pots.share_face_up()
    if cause and is_counter and len(deck.hand_sizes) == 2 and _way(face_up, 0.5) > 0:
        yield f"It also wins {spoken_percent(face_up.estimate)} of the cards that are turned up."


@dataclass(frozen=True)
class ExampleRound:
    """The job of playing one round again. It needs no budget: a run has afforded its game."""

    settings: Settings
    game: int
    round: int

    def snapshots(self, resources: Resources) -> Iterator[Round]:
        yield call(resources, self._play)

    def _play(self, stop: Stop | None) -> Round:
        tracer = Tracer.deal(self.settings, self.game)
        tracer.skip_to(self.round - 1, stop)
        return tracer.play_round()
