"""The page's three answers."""

from math import isfinite

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from war_engine.answers.figures import captioned, labelled_bars
from war_engine.answers.numbers import pace, percent, quantile_text, spoken_minutes, table_percent
from war_engine.answers.palette import GUIDE, NEUTRAL, PLAYER_COLOURS
from war_engine.answers.settings_words import player_names
from war_engine.answers.sources import terms
from war_engine.dashboard.family.keys import CHANCE, HELPED
from war_engine.dashboard.serving import live
from war_engine.dashboard.shell import navigation, page, session
from war_engine.dashboard.widgets import saved
from war_engine.dashboard.widgets.text import plain
from war_engine.game.words import counted
from war_engine.links.flat_settings import command, from_settings
from war_engine.questions.lengths import in_time, quantile_of_all
from war_engine.questions.lengths.words import no_end_reason
from war_engine.questions.our_game import bedtime, fair_starts, words
from war_engine.questions.winners import charts
from war_engine.questions.winners.words import like_seats_sentence, no_winner_sentence
from war_engine.results.remembering import remembered
from war_engine.results.result import Result
from war_engine.settings import Settings

_ODDS_GAMES = 30_000
_MOST_RULES = 3
_PAST_LIMIT = "These games are too long for this server's work limit. Try a lower round limit."


def _command(result: Result) -> str:
    return command("simulate", from_settings(result.settings) | {"games": result.games})


def _links(settings: Settings, what: str) -> None:
    page.link(f"Watch {what}", "watch", settings, game=0)
    if settings.rules.players == 2:
        page.link(f"Play {what}", "play", settings)


def odds(settings: Settings) -> None:
    def draw(result: Result) -> None:
        page.answer(words.odds_sentence(result))
        time_left = words.time_left_sentence(result, session.get("seconds"))
        st.markdown(f"{time_left} {no_winner_sentence(result) or ''}")
        page.chart(charts.win_rates(result), "wins")

    games = settings.games_to_play(min(session.get("games"), _ODDS_GAMES))
    result = live.simulation(settings, games, draw, 1 / 2)
    page.limit_notice(result.games, games, command("simulate", session.flat_settings()))
    with st.container(horizontal=True):
        _links(settings, "from here")
    page.method(
        f"From {counted(result.games, 'game')}. {words.fresh_deal_sentence(settings)} Point at a "
        f"bar for its 95% interval. {like_seats_sentence(settings)}"
    )


def whom_to_help(settings: Settings) -> tuple[int, float]:
    """The seat, and the chance wanted for it."""
    names = player_names(settings)
    helped, wanted = min(session.get(HELPED.name), len(names)), session.get(CHANCE.name)
    st.pills(
        HELPED.label,
        range(1, len(names) + 1),
        format_func=lambda seat: plain(names[seat - 1]),
        required=True,
        **session.bind_to(HELPED.name, helped, lambda seat: session.put(helped=seat), names),
    )
    shown = wanted or round(100 / len(names))
    bound = session.bind_to(CHANCE.name, shown, lambda chance: session.put(chance=chance))
    st.slider(CHANCE.label, 1, 99, format="%d%%", help=CHANCE.help, **bound)
    return helped - 1, wanted / 100 if wanted else 1 / len(names)


def fair(base: Settings, seat: int, chance: float) -> None:
    games = min(session.get("games"), fair_starts.CHECK_GAMES)
    starts, refused = live.follow(fair_starts.FairStarts(base, seat, chance, games), share=1 / 2)
    if not starts:
        st.warning(_PAST_LIMIT if refused else "Nobody won any of these games, from any start.")
        return
    page.answer(words.starts_sentence(starts, seat, chance))
    for start in starts:
        with st.container(border=True):
            st.markdown(f"**{plain(words.start_sentence(start, seat))}**")
            st.markdown(plain(words.start_chances(start, seat)))
            with st.container(horizontal=True):
                _links(start.result.settings, "it")
            saved.command(_command(start.result))
    st.caption("Everyone shuffles their own pile before you begin.")
    checks = (f"{table_percent(it.share)} of {counted(it.result.games, 'game')}" for it in starts)
    page.method(
        "We try the jokers and the strongest cards as gifts, and tune the size of the pile. Each "
        "start is then checked on games that had no part in choosing it. It passes if its whole "
        f"95% interval is within 2 points. The checks gave {'; '.join(checks)}."
    )


@remembered
def _changes_chart(advice: bedtime.Advice, base: Settings, minutes: int, seconds: int) -> go.Figure:
    rows = []
    for change in (shown := [*filter(None, [advice.now]), *advice.changes]):
        median = quantile_of_all(change.result, 0.5, "plays").scaled(seconds / 60)
        figure = f"most {no_end_reason(change.result)}"
        ending = percent(in_time(change.result, minutes, seconds))
        colour = PLAYER_COLOURS[0] if change.is_enough else NEUTRAL
        rows.append(
            median._asdict()
            | {
                "label": words.change_label(change) + " (in time)" * change.is_enough,
                "figure": f"<b>{spoken_minutes(median)}</b>" if isfinite(median.value) else figure,
                "colour": colour if change.rule else GUIDE,
                "details": f"{quantile_text(median, 1)} minutes<br>{ending} end in time",
            }
        )
    drawn = labelled_bars(pd.DataFrame(rows), {"title": f"Median minutes, {pace(seconds)}"}, row=34)
    source = (
        f"At least {counted(min(each.result.games for each in shown), 'game')} for each change. In "
        f"time: 19 games in 20 end within {counted(minutes, 'minute')}. Before any change: "
        f"{terms([base])}"
    )
    return captioned(drawn, f"Length by rule change, {pace(seconds)}", source)


def by_bedtime(settings: Settings) -> None:
    minutes, seconds = session.get("minutes"), session.get("seconds")
    games = min(session.get("games"), bedtime.CHECK_GAMES)
    job = bedtime.Bedtime(settings, minutes, seconds, games, bool(session.get(session.SHOW)))
    now, changes, refused = advice = live.follow(job, share=1 / 2)
    if not (now or changes):
        st.warning(_PAST_LIMIT)
        return
    page.answer(words.bedtime_sentence(advice, minutes, seconds))
    offered = [each for each in changes if each.is_enough][:_MOST_RULES]
    if now:
        st.markdown(f"**As you play now.** {words.timing_sentence(now.result, minutes, seconds)}")
        saved.command(_command(now.result))
    for change in offered:
        result = change.result
        chances = words.chances_sentence(result, now.result if now else None, len(offered))
        with st.container(border=True):
            st.markdown(f"**{words.rule_sentence(change)}**")
            st.markdown(
                f"{words.timing_sentence(result, minutes, seconds)} "
                f"{plain(chances)} "
                f"{no_winner_sentence(result) or ''}"
            )
            page.link("Use this rule", navigation.FAMILY, result.settings)
            saved.command(_command(result))
    if refused:
        st.caption("Some changes were left out: they are past this server's work limit.")
    if changes:
        with st.expander("Every change that we tried"):
            page.chart(_changes_chart(advice, settings, minutes, seconds), "changes")
    page.method(
        "Each rule is made as mild as it can be, and then checked on games that had no part in "
        f"choosing it: up to {games:,}. It passes if its whole 95% interval reaches 19 in 20. "
        "Those that keep the most play come first. A game with no end counts as late."
    )
