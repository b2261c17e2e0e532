"""What changed from each pinned scenario to the current one."""

from collections.abc import Sequence
from math import isfinite

from war_engine.answers.answer import Answer
from war_engine.answers.names import shortened
from war_engine.answers.numbers import as_span, number, spoken_number
from war_engine.answers.overlays import LONGEST_LABEL
from war_engine.game.words import listed
from war_engine.questions.winners.answers import played
from war_engine.questions.winners.words import spoken_win_rate
from war_engine.results.estimates import Estimate
from war_engine.results.gaps import gap, is_real
from war_engine.results.remembering import remembered
from war_engine.results.result import Result
from war_engine.results.scenarios import Scenario
from war_engine.results.sums import ACE_ADVANTAGE, POOLED_WINS
from war_engine.settings import Settings

_FIGURES = POOLED_WINS, ACE_ADVANTAGE, "rounds"


@remembered
def changes(scenarios: Sequence[Scenario]) -> Answer:
    """A sentence for each pin. Without pins it is empty."""
    now, *pinned = scenarios
    if not pinned:
        return Answer()
    lines = [
        f"Compared with “{shortened(each.label, LONGEST_LABEL)}”, "
        + change_sentence(now.result, each.result, len(pinned))
        for each in pinned
    ]
    details = " ".join(
        f"Now minus {each.pin.upper()}: {_change_details(now.result, each.result, len(pinned))}"
        for each in pinned
    )
    return Answer(
        (lines if lines[1:] else lines[0],),
        method="An ace's worth is the win chance, in percentage points, that one more ace adds. A "
        "change is more than noise if its interval leaves out zero. All of these intervals hold "
        f"together with 99% confidence. {details}",
        played=played(scenarios),
    )


def share_deals(one: Settings, other: Settings) -> bool:
    """Whether each game begins with the same hands under both."""
    cards = [(each.seed, each.deal, each.deck.cards, each.deck.hand_sizes) for each in (one, other)]
    return cards[0] == cards[1]


def _gaps(now: Result, pinned: Result, pins: int) -> list[Estimate]:
    """In the win rate, the ace advantage and the mean rounds. The more pins, the less sure each."""
    tests = pins * len(_FIGURES)
    return [
        gap(now.tally.sums.reading(figure), pinned.tally.sums.reading(figure), tests)
        for figure in _FIGURES
    ]


def _size(change: Estimate, scale: int, unit: str, more: str, less: str) -> str:
    """Such as '13 points more'."""
    size = change.scaled(scale if change.value > 0 else -scale)
    amount = as_span(spoken_number(Estimate(size.value, *sorted(size[1:]))))
    return f"{amount} {unit}{'s' * (amount != '1')} {more if change.value > 0 else less}"


def change_sentence(now: Result, pinned: Result, pins: int = 1) -> str:
    """What the current scenario changes. It continues 'Compared with this pin, '."""
    wins, aces, rounds = gaps = _gaps(now, pinned, pins)
    real = []
    if is_real(wins):
        rates = [spoken_win_rate(each, 1) for each in (now, pinned)]
        if rates[0] == rates[1]:
            real.append(f"player 1 wins {_size(wins, 100, 'point', 'more', 'less')}")
        else:
            real.append("player 1 wins {} instead of {}".format(*rates))
    if is_real(aces):
        real.append(f"each ace is worth {_size(aces, 100, 'point', 'more', 'less')}")
    if is_real(rounds):
        real.append(f"the average game is {_size(rounds, 1, 'round', 'longer', 'shorter')}")
    named = dict(zip(("win rate", "ace advantage", "length"), gaps, strict=True))
    known = {name: each for name, each in named.items() if isfinite(each.low)}
    is_exact = now.is_exact and pinned.is_exact
    clauses = [listed(real) + ", which is more than noise" * (not is_exact)] if real else []
    if noise := [name for name, each in known.items() if not is_real(each)]:
        same = "there is no change in {}" if is_exact else "any change in {} is within the noise"
        clauses.append(same.format(listed(noise)))
    if unknown := [name for name in named if name not in known]:
        clauses.append(f"these games cannot compare {listed(unknown)}")
    return "; ".join(clauses) + "."


def _change_details(now: Result, pinned: Result, pins: int = 1) -> str:
    """The same changes with their intervals."""
    wins, aces, rounds = _gaps(now, pinned, pins)
    deals = "paired deal by deal" if share_deals(now.settings, pinned.settings) else "other deals"
    return (
        f"win rate {number(wins.scaled(100))} points, each ace {number(aces.scaled(100))} points, "
        f"average length {number(rounds)} rounds ({deals})."
    )
