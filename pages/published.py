"""Other people's figures beside ours, computed now."""

import re

import streamlit as st

from war_engine.dashboard.display import saved
from war_engine.dashboard.serving import limits, live
from war_engine.dashboard.shell import page, session
from war_engine.game.options import Option
from war_engine.game.words import capitalised, counted
from war_engine.links.flat_settings import command, from_settings
from war_engine.questions.published import answers
from war_engine.questions.published.checks import Agreement, AllChecks, Check
from war_engine.questions.published.claims import BACON, CLAIMS, SOURCES, Claim, Source

NAMES = {each.author: re.sub(r"\W+", "-", each.author.lower()) for each in SOURCES}
OPEN = Option("open", "", "", "", labels={name: name for name in NAMES.values()})
page.begin(page.PageKey("open", lambda text: tuple(map(OPEN.parse, text.split(","))), ()))
games, seed = session.get("games"), session.get("seed")

BADGES = {
    Agreement.AGREES: ":green-badge[:material/check: Agrees]",
    Agreement.DISAGREES: ":red-badge[:material/close: Disagrees]",
    Agreement.TOO_FEW_GAMES: ":gray-badge[Too few games]",
}


def draw(checks: dict[Claim, Check]) -> None:
    page.show(answers.overall([*checks.values()], games, seed))
    played = min(check.games for check in checks.values() if not check.claim.is_exact)
    with st.container():
        page.limit_notice(played, games, f"{limits.WORK_SECONDS.name}=100000 war dashboard")
    if bacon := [checks[claim] for claim in BACON.claims[:-1] if claim in checks]:
        page.show(answers.bacons_templates(bacon, seed))
    st.caption("Open a source for each figure, its 95% interval and its settings.")
    for source in SOURCES:
        if ready := [checks[claim] for claim in source.claims if claim in checks]:
            draw_source(source, ready)


def as_published(check: Check) -> str:
    """Our figure, to the digits of theirs but at most one decimal."""
    places = min(1, len(check.claim.figure.partition(".")[2]))
    return f"{check.ours.value:,.{places}{'%' if check.claim.measure.is_rate else 'f'}}"


def draw_source(source: Source, checks: list[Check]) -> None:
    worst = max((check.verdict for check in checks), key=list(Agreement).index)
    first = checks[0]
    label = (
        f"{BADGES[worst]} **{source.author}**, {counted(len(checks), 'figure')}. "
        f"{first.claim.subject}, with {first.claim.rules_text}. "
        f"{capitalised(first.claim.measure.partition(',')[0])}: "
        f"theirs {first.claim.text}, ours {as_published(first)}"
    )
    name = NAMES[source.author]

    def store(is_open: bool) -> None:
        others = (each for each in session.get("open") if each != name)
        session.put(open=(*others, *[name] * is_open))

    is_open = name in session.get("open")
    state = {"expanded": is_open} if live.is_settling() else session.bind_to(name, is_open, store)
    with st.expander(label, **state):
        page.show(answers.one_source(source, checks, seed))
        with st.container(horizontal=True):
            st.link_button(
                "Read the source", source.url, type="tertiary", icon=":material/open_in_new:"
            )
            for check in checks:
                link_to_our_games(check)


def link_to_our_games(check: Check) -> None:
    measure, settings = check.claim.measure, check.claim.to_play(seed)
    keys = {"measure": "plays"} if measure.counts_plays else {}
    page.link(check.claim.name, "overview" if measure.is_rate else "length", settings, **keys)
    saved.command(command("simulate", from_settings(settings) | {"games": check.games}))


live.follow(
    AllChecks(CLAIMS, games, seed),
    draw,
    lambda checks: (len(checks) / len(CLAIMS), "Playing each source's games…"),
)
