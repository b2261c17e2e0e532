"""Makes a tap on a chart select the point under the finger."""

from pathlib import Path

import streamlit as st

_JS = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")


def chart_taps(chart_name: str) -> None:
    st.components.v2.component("chart_taps", js=_JS)(key=f"taps-{chart_name}")
