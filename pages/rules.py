"""What each common change of one rule would do."""

from html import escape

import streamlit as st

from war_engine.answers.answer import Answer
from war_engine.dashboard.display import saved
from war_engine.dashboard.display.text import plain
from war_engine.dashboard.serving import live
from war_engine.dashboard.shell import browser, deal_edits, page, session
from war_engine.dashboard.widgets.controls import fold, option_control
from war_engine.game.options import Option
from war_engine.links.flat_settings import command
from war_engine.questions.house_rules import one_rule
from war_engine.questions.house_rules.measures import SECONDS
from war_engine.questions.house_rules.one_rule import Change, OneRuleChanges

CHART = Option("chart", "As a chart to save", "", False)
settings = page.begin(SECONDS, CHART)
headline, seconds = page.headline_place(), session.get(SECONDS.name)
job = OneRuleChanges.of(settings, session.get("games"))
local = command("simulate", session.flat_settings() | {"games": job.games})
found = live.follow(job, None, lambda it: (it.done, "Playing each change…"), local_command=local)
if not found.now:
    with headline.area.container():
        page.past_limit(
            "These games are past this server's work limit. On your own computer:", local
        )
    st.stop()


def apply(change: Change) -> None:
    if change.rule == "players":
        deal_edits.put_players(change.value)
    else:
        session.put(**{change.rule: change.value})
    browser.scroll_to("headline")


def figures(length: str, *others: str, share: float = 0) -> None:
    bar = f'<i style="width:{share:.0%}"></i>' * (share > 0)
    cells = f"{escape(length)}{bar}", *map(escape, others)
    st.html(f'<div class="effects">{"".join(f"<span>{cell}</span>" for cell in cells)}</div>')


headline.show(one_rule.finding(found, seconds))
table, note = one_rule.effects(found, seconds)
saved.answer(Answer((table,)))
longest = max(
    (each.minutes(seconds).value for each in found.ranked if each.own["ended"]), default=1
)
with st.container(gap=None):
    with st.container(key="change-heading", horizontal=True):
        st.caption("Click a change to make it")
        figures(*table.rows.columns[1:])
    for change, (label, *said) in zip(found.ranked, table.rows.to_numpy().tolist(), strict=True):
        name = f"{change.rule}-{change.value}" if change.rule else "now"
        with st.container(key=f"change-{name}", horizontal=True, vertical_alignment="center"):
            if change.rule:
                st.button(
                    plain(label), f"apply-{name}", type="tertiary", on_click=apply, args=(change,)
                )
            else:
                st.markdown(f"**{label}**")
            figures(*said, share=change.minutes(seconds).value / longest)
page.show(Answer((note,)))
with st.container(width=190):
    option_control(SECONDS)
if area := fold(CHART):
    with area:
        page.show(one_rule.picture(found, seconds))
