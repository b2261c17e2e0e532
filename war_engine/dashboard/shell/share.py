"""Share, each chart's Save menu, and the link back from a chart alone. All work in the browser."""

from functools import cache
from pathlib import Path

import streamlit as st

_SHARE = """
<button type="button" class="open" popovertarget="panel">Share</button>
<div id="panel" popover>
  <label>A link to exactly what you see <input readonly></label>
  <button type="button" data-copies="input" aria-live="polite">Copy link</button>
  <div class="embed">
    <label>A chart for your own site <select></select></label>
    <textarea readonly rows="4" aria-label="The iframe code"></textarea>
    <button type="button" data-copies="textarea" aria-live="polite">Copy iframe code</button>
  </div>
</div>
"""
_LINK_BACK = '<a target="_blank" rel="noopener">Open this in War Lab</a>'


@cache
def _read(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


def share() -> None:
    """The address bar already holds every setting, and each drawn chart its own data."""
    component = st.components.v2.component
    component("share", html=_SHARE, css=_read("share.css"), js=_read("share.js"))(
        key="share", width=80
    )
    component("save_chart", js=_read("save_chart.js"))(
        key="save_chart", data=_read("save_chart.css")
    )


def link_back() -> None:
    st.components.v2.component(
        "link_back", html=_LINK_BACK, css=_read("share.css"), js=_read("share.js")
    )(key="link_back")
