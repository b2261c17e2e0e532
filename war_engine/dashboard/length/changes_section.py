"""Which one change shortens it most? The answer, and a bar for each change."""

from collections.abc import Sequence
from math import isfinite

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from war_engine.charts.base import captioned, labelled_bars
from war_engine.charts.palette import GUIDE, NEUTRAL
from war_engine.dashboard.length import shortening
from war_engine.dashboard.length.sentences import no_median_reason
from war_engine.dashboard.length.shortening import UNCHANGED, Variant
from war_engine.dashboard.serving import live
from war_engine.dashboard.shell import page
from war_engine.game.settings import Settings
from war_engine.results.remembering import remembered
from war_engine.wording.numbers import pace, quantile_text, spoken_minutes
from war_engine.wording.sources import terms


@remembered
def _chart(variants: Sequence[Variant], unchanged: Settings, seconds: int) -> go.Figure:
    minutes = [variant.median_plays.scaled(seconds / 60) for variant in variants]
    table = pd.DataFrame(minutes).assign(
        label=[each.label for each in variants],
        figure=[
            f"<b>{spoken_minutes(median)}</b>"
            if isfinite(median.value)
            else f"most {no_median_reason([each])}"
            for each, median in zip(variants, minutes, strict=True)
        ],
        colour=[GUIDE if each.label == UNCHANGED else NEUTRAL for each in variants],
        details=[f"{quantile_text(median, 1)} minutes" for median in minutes],
    )
    drawn = labelled_bars(table, {"title": f"Median minutes, {pace(seconds)}"}, row=34)
    games = f"At least {min(each.games for each in variants):,} games for each change"
    source = f"{games}. Before any change: {terms([unchanged])}"
    return captioned(drawn, f"Length by rule change, {pace(seconds)}", source)


def show(settings: Settings, games: int, seconds: int) -> None:
    st.header("Which one change shortens it most?", anchor=False)
    total = len(shortening.variants(settings))
    variants = live.follow(
        shortening.RuleChanges(settings, min(games, shortening.GAMES_EACH)),
        status=lambda done: (len(done) / total, f"Tried {len(done)} of {total} sets of rules…"),
        is_extra=True,
        share=1 / 4,
    )
    if left_out := total - len(variants):
        st.caption(f"{left_out} of {total} sets of rules are past this server's work limit.")
    if not variants:
        return
    best = variants[0]
    if not isfinite(best.median_plays.value):
        st.markdown(f"Most games {no_median_reason(variants)}, whichever of these changes is made.")
        return
    minutes = spoken_minutes(best.median_plays.scaled(seconds / 60))
    if best.label == UNCHANGED:
        st.markdown(f"None of these: a typical game already takes only {minutes}.")
    else:
        close = "; ".join(shortening.close_to_quickest(variants)).lower()
        is_exact = all(row.games == row.settings.exact_at for row in variants)
        verdict = "It is level with" if is_exact else "These games cannot tell it apart from"
        rivals = f" {verdict}: {close}." if close else ""
        st.markdown(f"**{best.label}**: a typical game then takes {minutes}.{rivals}")
        page.link("Use this rule", "length", best.settings)
    page.chart(_chart(variants, settings, seconds), "changes")
    page.method(
        f"At least {min(each.games for each in variants):,} games each. A game with no end counts "
        "as the longest. A round limit, in the sidebar, can cut any game as short as you like."
    )
