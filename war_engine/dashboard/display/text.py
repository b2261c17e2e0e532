"""Showing text that may hold a visitor's words, without rendering any of it as markup."""

import logging
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from war_engine.dashboard.display import saved
from war_engine.running.bridge.functions import FunctionError

_MARKUP = re.compile(r"[\\`*_~$&|#<>\[\]]|:(?=\S)|^[-+]")
# Streamlit finds addresses, emoji codes, icons and arrows after it has read the backslashes.
_FOUND_LATER = re.compile(r"(?i)www(?=\.)|@|:(?=[\w+-]*[:/])|[-<](?=-)|-(?=>)|[<>~](?==)")
_WORD_JOINER = "\u2060"  # has no width


def plain(words: object) -> str:
    """Markdown that reads as these words, on one line and in the font around it."""
    line = _FOUND_LATER.sub(rf"\g<0>{_WORD_JOINER}", " ".join(str(words).split()))
    return re.sub(r"^(\d+)([.)])(?= |$)", r"\1\\\2", _MARKUP.sub(r"\\\g<0>", line))


def verbatim(words: object) -> str:
    """A code span, for messages that quote what was typed."""
    line = " ".join(str(words).replace("`", "ˋ").split())
    # Streamlit rewrites an icon's code even there.
    return "`" + line.replace(":material/", f":{_WORD_JOINER}material/") + " `"


def problem(message: object) -> None:
    st.error(verbatim(message), icon=":material/error:")


def past_limit(words: str, command: str | None) -> None:
    """Markdown on what this server's limit cut short, and the command that does it whole."""
    st.warning(words)
    saved.warning(words.replace("**", ""))
    if command:
        st.code(command, language="sh", wrap_lines=True)


@contextmanager
def function_failures() -> Iterator[None]:
    """If one of the host's functions fails in here, say so and end the page."""
    try:
        yield
    except FunctionError as error:
        problem(error)
        st.stop()


@contextmanager
def unexpected_errors() -> Iterator[None]:
    """Around a whole run. Community Cloud would show a traceback, whatever our config says."""
    st.set_option("client.showErrorDetails", "none")  # for a callback, which runs before this
    try:
        yield
    except Exception:
        if os.environ.get("WAR_LAB_RAISE_ERRORS"):
            raise
        logging.getLogger("war_lab").exception("A page failed")
        st.error(
            "Something went wrong on our side, and it has been logged. Your settings are safe in "
            "this page's address: reload it, or change a setting."
        )
