"""A family's own game: everyone's odds, a fair start, and an end by bedtime."""

from dataclasses import replace

import streamlit as st

from war_engine.answers.settings_words import deal_sentence
from war_engine.dashboard.display import saved
from war_engine.dashboard.display.text import plain
from war_engine.dashboard.family import controls
from war_engine.dashboard.family.keys import KEYS, SHOWN, STARTS, VIEW
from war_engine.dashboard.serving import live
from war_engine.dashboard.shell import browser, deal_edits, navigation, page, session
from war_engine.dashboard.widgets.controls import fold, option_buttons, option_control
from war_engine.game.deals import Deal
from war_engine.links.flat_settings import NO_DEAL, command, from_settings
from war_engine.questions.house_rules.measures import MINUTES
from war_engine.questions.lengths import answers as lengths
from war_engine.questions.our_game import answers, bedtime, fair_starts
from war_engine.questions.our_game.every_start import start_grid
from war_engine.results.result import Result
from war_engine.settings import Settings

ODDS_GAMES = 30_000
PAST_LIMIT = "These games are too long for this server's work limit. Try a lower round limit."

settings = page.begin(KEYS, fallback=NO_DEAL, describes=False)
view, games, minutes, seconds = map(session.get, (VIEW.name, "games", "minutes", "seconds"))
fresh = replace(settings, deal=Deal())


def save_command(result: Result) -> None:
    saved.command(command("simulate", from_settings(result.settings) | {"games": result.games}))


def game_links(start: Settings, what: str) -> None:
    with st.container(horizontal=True):
        page.link(f"Watch {what}", "watch", start, game=0)
        if start.rules.players == 2:
            page.link(f"Play {what}", "play", start)


def show_odds() -> None:
    def draw(result: Result) -> None:
        page.show(answers.odds(result, seconds))

    wanted = settings.games_to_play(min(games, ODDS_GAMES))
    result = live.simulation(settings, wanted, draw, 1 / 2)
    page.limit_notice(result.games, wanted, command("simulate", session.flat_settings()))
    game_links(settings, "from here")


def show_fair_starts(seat: int, chance: float) -> None:
    job = fair_starts.FairStarts(fresh, seat, chance, min(games, fair_starts.CHECK_GAMES))
    starts, refused = live.follow(job, share=1 / 2)
    if refused and not starts:
        page.past_limit(PAST_LIMIT, None)
        return
    page.show(answers.fair_starts(starts, job))
    for start in starts:
        with st.container(border=True):
            page.show(answers.fair_start(start, seat))
            game_links(start.result.settings, "it")
            save_command(start.result)
    if starts:
        page.show(answers.how_starts_are_found(starts))


def show_bedtime() -> None:
    most_games, tries_all = min(games, bedtime.CHECK_GAMES), bool(session.get(session.SHOW))
    job = bedtime.Bedtime(settings, minutes, seconds, most_games, tries_all)
    advice = live.follow(job, share=1 / 2)
    if not (advice.now or advice.changes):
        page.past_limit(PAST_LIMIT, None)
        return
    page.show(answers.bedtime(advice, job))
    if advice.now:
        save_command(advice.now.result)
    for change in advice.offered:
        with st.container(border=True):
            page.show(answers.bedtime_rule(change, advice, job))
            page.link("Use this rule", navigation.FAMILY, change.result.settings)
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
asking, answering = st.columns(2, gap="medium")
with asking:
    controls.rules()
    if view == "odds":
        controls.counts(fresh.deck)
    elif view == "fair":
        controls.players(fresh.deck)
        helped = controls.whom_to_help(fresh)
    else:
        option_control(MINUTES)
        if settings.deal.counts:
            st.caption(f"From where you are now. {plain(deal_sentence(settings))}")
            st.button("Start from a new deal", on_click=deal_edits.put_deal)
with answering:
    if view == "fair":
        show_fair_starts(*helped)
    elif not page.show_settings_error():
        (show_odds if view == "odds" else show_bedtime)()
if view == "odds" and (folded := fold(STARTS)):
    with folded:
        show_every_start()
