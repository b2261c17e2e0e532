"""The Copy link button. The address bar already holds every setting."""

from pathlib import Path

import streamlit as st

_HTML = """
<button type="button" aria-live="polite" title="A link to exactly what you see">Copy link</button>
<input hidden readonly aria-label="Link to this page: copy it from here">
"""
_CSS = """
button, input {
  font: 0.875rem var(--st-font); color: var(--st-text-color); background: none;
  border: 1px solid var(--st-border-color); border-radius: var(--st-button-radius);
  box-sizing: border-box; width: 100%; min-height: 2.25rem;
}
button { cursor: pointer; }
button:hover { border-color: var(--st-primary-color); }
"""
_JS = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")


def copy_link() -> None:
    st.components.v2.component("copy_link", html=_HTML, css=_CSS, js=_JS)(key="copy", width=110)
