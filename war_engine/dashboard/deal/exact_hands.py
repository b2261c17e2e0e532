"""Typed and uploaded hands, the options for reading them, and what was read."""

from codecs import BOM_UTF8
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

import streamlit as st

from war_engine.dashboard.shell import session
from war_engine.deal_files import options as asked
from war_engine.deal_files.decoding import decode
from war_engine.deal_files.options import FileOptions
from war_engine.deal_files.reader import Reading, read_with
from war_engine.game.options import Option
from war_engine.game.rules import MAX_CARDS, MAX_PLAYERS
from war_engine.wording.read_back import read_back

Apply = Callable[[Callable[[], dict[str, Any]]], None]

_SOURCE, _OPTIONS, _READ = "hands_source", "hands_options", "hands_read"


class _Read(NamedTuple):
    reading: Reading
    text: str  # to show in the box, if the options would misread the hands as they were dealt


def show(apply: Apply, field: Callable[[str, Any], str]) -> None:
    """`apply` sets a deal or reports its problem, and `field` gives a widget's key."""
    hands = session.get("hands") or []
    read: _Read | None = session.scratch().get(_READ)
    if read and read.reading.hands != list(hands):
        read = None
    listed = "\n".join(f"Player {seat}: {hand}" for seat, hand in enumerate(hands, start=1))
    key = field("hands", (read and read.text) or listed)
    with st.form("hands", border=False):
        st.text_area(
            "One hand a line, top card first",
            placeholder="Player 1: A K 10 2\nPlayer 2: Q J 9 9",
            help="Write 2 to 10, J, Q, K, A or joker, with or without suits. A hand written "
            "'rest' gets the cards that nobody else holds. You can also paste spreadsheet columns "
            "or one shuffled deck.",
            key=key,
        )
        st.form_submit_button("Deal these hands", on_click=_take_typed, args=(apply, key))
    st.file_uploader(
        "Or upload the hands",
        help="Text, CSV or JSON: one hand a line, a column a player, one deck, a puzzle's input, "
        f"or a game downloaded from Watch. At most 1 MB and {MAX_CARDS} cards.",
        key=session.upload_key("deal_file"),
        on_change=_take_upload,
        args=(apply,),
    )
    _ask_options(apply)
    with st.container():
        if read:
            st.container(border=True).text("\n".join(read_back(read.reading)))


def _options() -> FileOptions:
    options: FileOptions = session.scratch().get(_OPTIONS, FileOptions())
    return options


def _ask_options(apply: Apply) -> None:
    def bound(option: Option, unset: Any = None) -> dict[str, Any]:
        def store(value: Any) -> None:
            changed: dict[str, Any] = {option.name: None if value == unset else value}
            session.scratch()[_OPTIONS] = replace(_options(), **changed)
            if _SOURCE in session.scratch():
                apply(_read)

        value = getattr(_options(), option.name)
        binding = session.bind_to(f"file_{option.name}", unset if value is None else value, store)
        return {"label": option.label, "help": option.help, **binding}

    with st.container(horizontal=True, vertical_alignment="bottom"):
        ways = {"": "Not a deck", **asked.DEAL_OUT.labels}
        st.selectbox(
            options=ways,
            format_func=ways.__getitem__,
            filter_mode=None,
            **bound(asked.DEAL_OUT, ""),
        )
        st.selectbox(
            options=[0, *range(2, MAX_PLAYERS + 1)],
            format_func=lambda players: str(players or "As written"),
            filter_mode=None,
            **bound(asked.PLAYERS, 0),
        )
        st.number_input(
            min_value=0,
            max_value=asked.LAST_GAME,
            value=None,
            placeholder="The only one",
            **bound(asked.GAME),
        )
    with st.container(horizontal=True):
        st.checkbox(**bound(asked.ONE_IS_ACE))
        st.checkbox(**bound(asked.BOTTOM_FIRST))


def _take_typed(apply: Apply, key: str) -> None:
    # The byte-order mark names the encoding, so that it is not guessed.
    session.scratch()[_SOURCE] = st.session_state[key].encode("utf-8-sig", errors="replace")
    apply(_read)


def _take_upload(apply: Apply) -> None:
    if file := st.session_state[session.upload_key("deal_file")]:
        session.scratch()[_SOURCE] = file.getvalue()
        apply(_read)
    else:
        session.scratch().pop(_SOURCE, None)


def _read() -> dict[str, Any]:
    data, options = session.scratch()[_SOURCE], _options()
    if not data.removeprefix(BOM_UTF8).strip():
        del session.scratch()[_SOURCE]
        raise ValueError("type one hand a line, or upload a file that holds some")
    try:
        reading = read_with(data, options)
    except ValueError as error:
        raise ValueError(_in_page_words(str(error))) from None
    text = "" if options == FileOptions() else decode(data)
    session.scratch()[_READ] = _Read(reading, text)
    return {"hands": reading.hands}


def _in_page_words(message: str) -> str:
    """The reader names flags, where the page has controls."""
    message = message.replace("--deal-out alternate or halves", "--deal-out")
    for option in (asked.DEAL_OUT, asked.ONE_IS_ACE, asked.PLAYERS, asked.GAME):
        message = message.replace("--" + option.name.replace("_", "-"), f"“{option.label}”")
    return message
