"""Showing text that may hold a visitor's words, without rendering any of it as markup."""

import streamlit as st


def verbatim(words: object) -> str:
    """Markdown that shows these words as they are. Only a code span stops every kind of markup."""
    return "`" + " ".join(str(words).replace("`", "ˋ").split()) + " `"


def problem(message: object) -> None:
    st.error(verbatim(message), icon=":material/error:")
