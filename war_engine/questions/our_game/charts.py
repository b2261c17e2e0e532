"""The length of a typical game under each rule that was tried for bedtime."""

from math import isfinite

from war_engine.answers.figures import Bar, Figure, captioned, labelled_bars
from war_engine.answers.numbers import pace, percent, quantile_text, spoken_minutes
from war_engine.answers.palette import GUIDE, NEUTRAL, PLAYER_COLOURS
from war_engine.answers.sources import terms
from war_engine.game.rules import RULE_OPTIONS
from war_engine.game.words import counted
from war_engine.questions.lengths import in_time, quantile_of_all
from war_engine.questions.lengths.words import no_end_reason
from war_engine.questions.our_game.bedtime import BedtimeAdvice
from war_engine.questions.our_game.words import bedtime_sentence
from war_engine.results.remembering import remembered
from war_engine.settings import Settings


@remembered
def changes_chart(advice: BedtimeAdvice, base: Settings, minutes: int, seconds: int) -> Figure:
    bars = []
    for change in (shown := [*filter(None, [advice.now]), *advice.changes]):
        median = quantile_of_all(change.result, 0.5, "plays").scaled(seconds / 60)
        is_known = isfinite(median.value)
        figure = spoken_minutes(median) if is_known else f"most {no_end_reason(change.result)}"
        ending = percent(in_time(change.result, minutes, seconds))
        colour = PLAYER_COLOURS[0] if change.is_enough else NEUTRAL
        option = RULE_OPTIONS.get(change.rule)
        label = option.phrase(change.value).capitalize() if option else "Your rules now"
        label += " (in time)" * change.is_enough
        details = f"{quantile_text(median, 1)} minutes<br>{ending} end in time"
        bars.append(Bar(label, median, figure, colour if change.rule else GUIDE, details))
    drawn = labelled_bars(bars, {"title": f"Median minutes, {pace(seconds)}"}, row=34)
    source = (
        f"At least {counted(min(each.result.games for each in shown), 'game')} for each change. In "
        f"time: 19 games in 20 end within {counted(minutes, 'minute')}. Before any change: "
        f"{terms([base])}"
    )
    return captioned(drawn, bedtime_sentence(advice, minutes, seconds), source)
