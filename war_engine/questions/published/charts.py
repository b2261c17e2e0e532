"""Published win rates beside ours."""

from collections.abc import Sequence

from war_engine.answers.figures import (
    LABEL_WIDTH,
    Figure,
    Trace,
    captioned,
    error_bars,
    figure,
    guide,
    trace,
    wrapped,
)
from war_engine.answers.numbers import percent
from war_engine.answers.palette import NO_WINNER_COLOURS, PLAYER_COLOURS
from war_engine.answers.sources import terms
from war_engine.game.words import counted
from war_engine.questions.published.checks import Agreement, Check
from war_engine.results.estimates import Estimate, wilson

_FIGURES_INSIDE = {
    "insidetextanchor": "start",
    "textposition": "inside",
    "constraintext": "none",
    "textfont": {"size": 12, "color": "black"},
}


def theirs_beside_ours(checks: Sequence[Check], seed: int) -> Figure:
    """For claims about win rates under one set of rules, best first."""
    checks = sorted(checks, key=lambda check: -check.claim.value)
    claims = [check.claim for check in checks]
    subjects = [claim.subject for claim in claims]

    def bars(name: str, colour: str, rates: list[Estimate], games: list[int]) -> Trace:
        details = (
            f"{name}, {subject}: {percent(rate)} of {counted(count, 'game')}"
            for subject, rate, count in zip(subjects, rates, games, strict=True)
        )
        drawn = trace("bar", (rate.value for rate in rates), subjects, details, orientation="h")
        drawn |= {"name": name, "marker": {"color": colour}, "error_x": error_bars(rates)}
        return drawn | _FIGURES_INSIDE | {"text": [f"{rate.value:.1%}" for rate in rates]}

    theirs = [wilson(claim.value * claim.games, claim.games) for claim in claims]
    ours = [check.ours for check in checks]
    rules = claims[0].rules_text
    axis = "Games won against random,<br>" + wrapped(f"with {rules}", LABEL_WIDTH)
    drawn = figure(
        [
            bars("Published", NO_WINNER_COLOURS["draw"], theirs, [c.games for c in claims]),
            bars("Ours", PLAYER_COLOURS[0], ours, [check.games for check in checks]),
        ],
        {"title": axis, "tickformat": ".0%", "rangemode": "tozero"},
        {"type": "category", "autorange": "reversed"},
        height=140 + 36 * len(checks),
        guides=[guide("no edge", x=0.5)],
        showlegend=True,
    )
    played = [check.claim.to_play(seed) for check in checks]
    source = f"Ours: at least {min(each.games for each in checks):,} games each. {terms(played)}"
    agreed = sum(check.verdict == Agreement.AGREES for check in checks)
    title = f"Our games agree with {agreed} of Bacon's {len(checks)} win rates, with {rules}"
    return captioned(drawn, title, source)
