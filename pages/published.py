"""Other people's figures beside ours, computed now."""

import re

import streamlit as st

from war_engine.answers import settings_words
from war_engine.answers.numbers import number, percent, quantile_text
from war_engine.dashboard.serving import limits, live
from war_engine.dashboard.shell import page, session
from war_engine.dashboard.widgets import saved
from war_engine.game.options import Option
from war_engine.game.words import counted
from war_engine.links.flat_settings import command, from_settings
from war_engine.questions.published import claims
from war_engine.questions.published.charts import theirs_beside_ours
from war_engine.questions.published.claims import (
    BACON,
    CLAIMS,
    SOURCES,
    Check,
    Claim,
    Source,
    Verdict,
    verdict_sentence,
)

NAMES = {each.author: re.sub(r"\W+", "-", each.author.lower()) for each in SOURCES}
OPEN = Option("open", "", "", "", labels={name: name for name in NAMES.values()})
page.begin(
    {"open": page.PageKey(lambda text: tuple(map(OPEN.parse, text.split(","))), ())},
)
games, seed = session.get("games"), session.get("seed")

BADGES = {
    Verdict.AGREES: ":green-badge[:material/check: Agrees]",
    Verdict.DISAGREES: ":red-badge[:material/close: Disagrees]",
    Verdict.TOO_FEW_GAMES: ":gray-badge[Too few games]",
}


def draw(checks: dict[Claim, Check]) -> None:
    if len(checks) < len(CLAIMS):
        page.answer(f"Checking: {len(checks)} of {len(CLAIMS)} published figures so far…")
    else:
        page.answer(verdict_sentence(list(checks.values())))
    played = min(check.games for check in checks.values() if not check.claim.is_exact)
    with st.container():
        page.limit_notice(played, games, f"{limits.WORK_SECONDS.name}=100000 war dashboard")
    st.caption(
        f"Our side is played here, with the sidebar's games and seed ({games:,} and {seed}) under "
        "each source's own rules. Open a source for each figure, its 95% interval and its settings."
    )
    with st.expander("What counts as agreeing?"):
        st.markdown(
            "Both sides played a limited number of games, so both are a little off. From the two "
            "numbers of games we work out the range in which the published figure should lie if "
            "both programs play the same game, and widen it by that figure's rounding. Each row "
            f"shows its range. The ranges allow for there being {len(CLAIMS)} rows: if every "
            f"figure is right, at most about {claims.FALSE_ALARM:.0%} of seeds show a "
            "disagreement anywhere. More games narrow the ranges and make the test harder."
        )
    if bacon := [checks[claim] for claim in BACON.claims[:-1] if claim in checks]:
        page.chart(theirs_beside_ours(bacon, seed), "bacon")
        st.caption(
            "Dave Bacon's templates: patterns for putting won cards away, in which H takes the "
            f"highest card left and L the lowest. He played with {bacon[0].claim.rules_text}, so "
            "these rates differ from those under the standard rules."
        )
    for source in SOURCES:
        if ready := [checks[claim] for claim in source.claims if claim in checks]:
            draw_source(source, ready)


def as_published(check: Check) -> str:
    """Our figure, to the digits of theirs but at most one decimal."""
    places = min(1, len(check.claim.figure.partition(".")[2]))
    return f"{check.ours.value:,.{places}{'%' if check.claim.measure.is_rate else 'f'}}"


def draw_source(source: Source, checks: list[Check]) -> None:
    worst = max((check.verdict for check in checks), key=list(Verdict).index)
    first = checks[0]
    label = (
        f"{BADGES[worst]} **{source.author}**, {counted(len(checks), 'figure')}. "
        f"{first.claim.subject}, {first.claim.measure.name} with {first.claim.rules_text}: "
        f"theirs {first.claim.text}, ours {as_published(first)}"
    )
    name = NAMES[source.author]

    def store(is_open: bool) -> None:
        others = (each for each in session.get("open") if each != name)
        session.put(open=(*others, *[name] * is_open))

    is_open = name in session.get("open")
    state = {"expanded": is_open} if live.is_settling() else session.bind_to(name, is_open, store)
    with st.expander(label, **state):
        st.markdown(f"Source: [{source.title}]({source.url}). {source.note}")
        same_strategies = len({claim.settings.strategies for claim in source.claims}) == 1
        rules = None
        for check in checks:
            settings = check.claim.settings
            if settings.rules != rules:
                rules = settings.rules
                parts = [
                    settings_words.rules_sentence(settings),
                    settings_words.strategies_sentence(settings) if same_strategies else None,
                    None if settings.deal.hands else settings_words.deal_sentence(settings),
                ]
                st.caption(" ".join(filter(None, parts)))
            with st.container(border=True):
                draw_row(check)


def draw_row(check: Check) -> None:
    claim = check.claim
    if claim.measure.is_rate:
        ours, allowed = percent(check.ours), f"{check.lowest:.2%} to {check.highest:.2%}"
    elif claim.is_exact:
        ours, allowed = f"{check.ours.value:,.0f}", "no difference"
    else:
        ours = (quantile_text if claim.measure == claims.MEDIAN_PLAYS else number)(check.ours)
        allowed = f"{check.lowest:,.1f} to {check.highest:,.1f}"
    verdict = BADGES[check.verdict]
    if check.verdict != Verdict.TOO_FEW_GAMES:
        verdict += f"  \n:gray[:small[allowed: {allowed}]]"
    flat = from_settings(claim.to_play(seed)) | {"games": check.games}
    saved.command(command("simulate", flat))
    subject, figures = st.columns([4, 7], gap="xsmall", vertical_alignment="center")
    with subject:
        target = "overview" if claim.measure.is_rate else "length"
        keys = {"measure": "plays"} if claim.measure.name.endswith("plays") else {}
        page.link(f"{claim.subject}: {claim.measure.name}", target, claim.to_play(seed), **keys)
        st.caption(f"With {claim.rules_text}")
    with figures.container(horizontal=True, gap="xsmall"):
        st.markdown(side("Published", claim.text, claim.games), width=148)
        st.markdown(side("Ours", ours, check.games), width=148)
        st.markdown(verdict, width=175)


def side(whose: str, figure: str, played: int) -> str:
    return f"{whose} **{figure}**  \n:gray[:small[{counted(played, 'game')}]]"


live.follow(
    claims.AllChecks(tuple(CLAIMS), games, seed),
    draw,
    lambda checks: (len(checks) / len(CLAIMS), "Playing each source's games…"),
)
