"""Whether we agree with the published figures: in all, in a chart, and source by source."""

from collections.abc import Sequence
from functools import partial

import pandas as pd

from war_engine.answers.answer import Answer, Chart, Note, Table
from war_engine.answers.numbers import number, percent, quantile_text
from war_engine.answers.sources import terms
from war_engine.questions.published.charts import theirs_beside_ours
from war_engine.questions.published.checks import FALSE_ALARM, FEWEST_GAMES, Agreement, Check
from war_engine.questions.published.claims import CLAIMS, Measure, Source

_METHOD = (
    "Both sides played a limited number of games, so both are a little off. From the two numbers "
    "of games we work out the range in which the published figure should lie if both programs "
    "play the same game, and widen it by that figure's rounding. Each row shows its range. The "
    f"ranges allow for there being {len(CLAIMS)} rows: if every figure is right, at most about "
    f"{FALSE_ALARM:.0%} of seeds show a disagreement anywhere. More games narrow the ranges and "
    "make the test harder."
)


def verdict_sentence(checks: Sequence[Check]) -> str:
    verdicts = [check.verdict for check in checks]
    if Agreement.TOO_FEW_GAMES in verdicts:
        return f"Too few games to say: it takes at least {FEWEST_GAMES:,} for each figure."
    if wrong := verdicts.count(Agreement.DISAGREES):
        return f"Not quite: our games disagree with {wrong} of {len(checks)} published figures."
    return f"Yes: our games agree with all {len(checks)} published figures."


def overall(checks: Sequence[Check], games: int, seed: int) -> Answer:
    is_done = len(checks) == len(CLAIMS)
    so_far = f"Checking: {len(checks)} of {len(CLAIMS)} published figures so far…"
    note = (
        f"Our side is played here under each source's own rules (games: {games:,}, seed: {seed})."
    )
    return Answer(
        (Note(note),),
        headline=verdict_sentence(checks) if is_done else so_far,
        method=_METHOD,
        played=tuple(check.claim.to_play(seed) for check in checks),
    )


def bacons_templates(checks: Sequence[Check], seed: int) -> Answer:
    note = (
        "Dave Bacon tried these templates for putting won cards away: H takes the "
        f"highest card left and L the lowest. He played with {checks[0].claim.rules_text}, so "
        "these rates differ from those under the standard rules."
    )
    chart = Chart("bacon", partial(theirs_beside_ours, checks, seed))
    return Answer((chart, Note(note)), played=tuple(it.claim.to_play(seed) for it in checks))


def one_source(source: Source, checks: Sequence[Check], seed: int) -> Answer:
    played = tuple(check.claim.to_play(seed) for check in checks)
    cited = f"Source: {source.title}, at {source.url}. {source.note}".strip()
    parts = cited, Table(pd.DataFrame(map(_row, checks))), Note(terms(played))
    return Answer(parts, title=source.author, played=played)


def _row(check: Check) -> dict[str, str]:
    claim = check.claim
    if claim.measure.is_rate:
        ours, allowed = percent(check.ours), f"{check.lowest:.2%} to {check.highest:.2%}"
    elif claim.is_exact:
        ours, allowed = (
            f"{check.ours.value:,.10g}",
            "no difference" + " but rounding" * (not claim.games),
        )
    else:
        ours = (quantile_text if claim.measure == Measure.MEDIAN_PLAYS else number)(check.ours)
        allowed = f"{check.lowest:,.1f} to {check.highest:,.1f}"
    return {
        "Figure": claim.name,
        "Verdict": check.verdict.capitalize(),
        "Published": claim.text,
        "Ours": ours,
        "Allowed": "–" if check.verdict == Agreement.TOO_FEW_GAMES else allowed,
        "Played with": claim.rules_text,
        "Their games": f"{claim.games:,}" if claim.games else "–",
        "Our games": f"{check.games:,}" if claim.games else "–",
    }
