"""Share, saving a page or a chart, and the link back from a chart alone: all in the browser."""

from functools import partial
from html import escape

import streamlit as st

from war_engine.dashboard.shell import session
from war_engine.dashboard.shell.browser import run_script, source
from war_engine.links.query import LONGEST_ADDRESS

SAVING = "saving"
_SHARE = """
<button type="button" class="open" popovertarget="panel">Share</button>
<div id="panel" popover>
  <p role="status" hidden></p>
  <div class="link">
    <label>A link to what you see <input readonly></label>
    <button type="button" data-copies="input" aria-live="polite">Copy link</button>
  </div>
  <div class="file">
    <span>One file that anyone can open, even offline</span>
    <button type="button" aria-live="polite">Save this page</button>
  </div>
  <details class="online">
    <summary>Put War Lab online, so that links open for everyone</summary>
    <ol>
      <li>Put a copy of the War Lab folder in a GitHub repository.</li>
      <li>Sign in at share.streamlit.io, and choose “Create app”.</li>
      <li>Pick that repository, name <code>app.py</code> as the main file, and deploy.</li>
    </ol>
    It is free. For other hosts, see docs/deployment.md.
  </details>
  <div class="embed">
    <label>A chart for your own site <select></select></label>
    <textarea readonly rows="4" aria-label="The iframe code"></textarea>
    <button type="button" data-copies="textarea" aria-live="polite">Copy iframe code</button>
  </div>
</div>
"""
_LINK_BACK = '<a target="_blank" rel="noopener">Open this in War Lab</a>'


def share(page: str) -> None:
    """The address bar already holds every setting, and each drawn chart its own data."""
    st.components.v2.component(
        "share", html=_SHARE, css=source("share.css"), js=source("share.js")
    )(key="share", data=LONGEST_ADDRESS, width=80)
    run_script("save_chart.js", source("save_chart.css"))
    run_script(
        "save_page.js",
        {"css": source("save_page.css"), "page": page},
        on_saving_change=partial(session.note_press, SAVING),
    )


def leaves_out(sentence: str) -> None:
    """Have Share say what its link does not hold."""
    st.html(f'<div hidden class="saved not-in-link">{escape(sentence)}</div>')


def link_back() -> None:
    st.components.v2.component(
        "link_back", html=_LINK_BACK, css=source("share.css"), js=source("share.js")
    )(key="link_back")
