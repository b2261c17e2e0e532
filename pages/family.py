"""A family's own game: everyone's odds, a fair start, and an end by bedtime."""

from dataclasses import replace

import streamlit as st

from war_engine.answers.answer import Answer
from war_engine.dashboard.display import saved
from war_engine.dashboard.family import controls, table
from war_engine.dashboard.family.keys import KEYS, SHOWN, STARTS, VIEW
from war_engine.dashboard.serving import live
from war_engine.dashboard.shell import browser, deal_edits, page, session
from war_engine.dashboard.widgets.controls import fold, option_buttons, option_control
from war_engine.game.deals import Deal
from war_engine.links.flat_settings import NO_DEAL, command, from_settings, is_playable
from war_engine.questions.house_rules.measures import MINUTES
from war_engine.questions.lengths import answers as lengths
from war_engine.questions.our_game import answers, bedtime, fair_starts
from war_engine.questions.our_game.every_start import start_grid
from war_engine.questions.our_game.under_way import as_counted
from war_engine.results.result import Result
from war_engine.settings import Settings

ODDS_GAMES = 30_000
PAST_LIMIT = "These games are too long for this server's work limit. Try a lower round limit."

settings = page.begin(*KEYS, fallback=NO_DEAL, describes=False)
view, games, minutes, seconds = map(session.get, (VIEW.name, "games", "minutes", "seconds"))
fresh, now = replace(settings, deal=Deal()), as_counted(settings)


def save_command(result: Result) -> None:
    saved.command(command("simulate", from_settings(result.settings) | {"games": result.games}))


def game_links(start: Settings, what: str) -> None:
    page.link(f"Watch {what}", "watch", start, game=0)
    if settings.rules.players == 2:
        page.link(f"Play {what}", "play", start)


def lead_with(answer: Answer) -> None:
    """The headline stands above the table, and the rest beside it."""
    headline.show(Answer(headline=answer.headline))
    page.show(replace(answer, headline=""))


def show_odds() -> None:
    timer = session.get("timer") if bedtime.TIMER in controls.added_rules() else 0
    wanted = now.games_to_play(min(games, ODDS_GAMES))
    result = live.simulation(
        now, wanted, lambda it: lead_with(answers.odds(it, seconds, settings, timer)), 1 / 2
    )
    page.limit_notice(result.games, wanted, command("simulate", from_settings(now)))
    with st.container(horizontal=True, vertical_alignment="center"):
        game_links(now, "from here")


def show_fair_starts(seat: int, chance: float) -> None:
    def draw(found: fair_starts.StartsFound) -> None:
        if found.refused and not found.starts:
            headline.area.empty()
            page.past_limit(PAST_LIMIT, None)
            return
        lead_with(answers.fair_starts(found.starts, job))
        for number, start in enumerate(found.starts):
            with st.container(border=True):
                page.show(answers.fair_start(start, seat))
                with st.container(horizontal=True, vertical_alignment="center"):
                    dealt, key = start.result.settings, live.unique(f"start-{number}")
                    st.button("Use this start", key, on_click=controls.use_start, args=(dealt,))
                    game_links(dealt, "it")
                if not live.is_settling():
                    save_command(start.result)
        if found.starts and not live.is_settling():
            page.show(answers.how_starts_are_found(found.starts))

    job = fair_starts.FairStarts(fresh, seat, chance, min(games, fair_starts.CHECK_GAMES))
    live.follow(job, draw, share=1 / 2)


def show_bedtime() -> None:
    added, timer, base = controls.added_rules(), session.get("timer"), now
    if bedtime.TIMER in added:
        if timer <= minutes:
            lead_with(answers.timer_is_set(now, timer))
            saved.command(command("simulate", from_settings(now)))
            return
        untimed = {rule: added[rule] for rule in (bedtime.TIMER, "at_limit") if rule in added}
        base = replace(now, rules=replace(now.rules, **untimed))
    most_games, tries_all = min(games, bedtime.CHECK_GAMES), bool(session.get(session.SHOW))
    job = bedtime.Bedtime(base, minutes, seconds, most_games, tries_all)
    advice = live.follow(job, share=1 / 2)
    if not (advice.now or advice.changes):
        headline.area.empty()
        page.past_limit(PAST_LIMIT, None)
        return
    lead_with(answers.bedtime(advice, job, bool(added)))
    if advice.now:
        save_command(advice.now.result)
    for change in advice.offered:
        with st.container(border=True):
            page.show(answers.bedtime_rule(change, advice, job))
            key = f"use-{change.rule}-{change.value}"
            st.button("Use this rule", key, on_click=controls.use_rule, args=(change, minutes))
            save_command(change.result)
    if advice.changes:
        with st.expander("Every change that we tried"):
            page.show(answers.rules_tried(advice, job))
    if advice.now:
        page.show(lengths.still_playing(advice.now.result, seconds, minutes))
    page.show(answers.how_rules_are_found(job))


def show_every_start() -> None:
    option_buttons(SHOWN, label_visibility="collapsed")
    result = live.follow(
        start_grid(fresh, games),
        status=lambda result: (result.fraction_done, "Playing each start…"),
        is_extra=True,
        share=1 / 10,
    )
    point = page.show(answers.every_start(result, session.get(SHOWN.name), seconds), clickable=True)
    if point and (clicked := result.cells[point.number].settings):
        deal_edits.put_deal(**clicked.deal.counts)
        browser.scroll_to("seat-0")
        st.rerun()
    blanks = " A blank cell has no figure: point at it to see why."
    has_blanks = len(result.played) < len(result.cells)
    st.caption("**Click a cell** to put it in the table." + blanks * has_blanks)


page.describe([fresh if view == "fair" else settings])
option_buttons(VIEW, label_visibility="collapsed")
headline = page.headline_place()
asking, answering = st.columns(2, gap="medium")
with asking:
    with st.container():
        controls.show_added_rules(fresh)
    controls.rules()
    if view == "odds":
        table.show(fresh)
    elif view == "fair":
        table.rows(fresh)
        helped = controls.whom_to_help(fresh)
    else:
        option_control(MINUTES)
        if settings.deal.counts:
            st.caption("This is from where you are now, with the cards that you counted.")
            st.button("Start from a new deal", on_click=deal_edits.put_deal)
with answering:
    if view == "fair":
        show_fair_starts(*helped)
    elif is_playable(session.flat_settings()):
        (show_odds if view == "odds" else show_bedtime)()
    else:
        with headline.area.container():
            page.show_settings_error()
if view == "odds" and (folded := fold(STARTS)):
    with folded:
        show_every_start()
