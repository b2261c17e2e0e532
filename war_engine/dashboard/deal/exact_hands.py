"""Typed and uploaded hands, the options for reading them, and what was read."""

from codecs import BOM_UTF8
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

from war_engine.dashboard.display import text
from war_engine.dashboard.shell import binding, session
from war_engine.deal_files import options as asked
from war_engine.deal_files.decoding import decode
from war_engine.deal_files.options import FileOptions
from war_engine.deal_files.read_back import read_back
from war_engine.deal_files.reader import FileDeal, read_with
from war_engine.game.options import Option, quoted
from war_engine.game.rules import MAX_CARDS, MAX_PLAYERS

SetDeal = Callable[[dict[str, Any]], None]


@dataclass
class _GivenHands:
    """The hands that were last typed or uploaded, and how they were read."""

    data: bytes = b""
    name: str = ""  # of a file
    options: FileOptions = field(default_factory=FileOptions)
    reading: FileDeal | None = None
    problem: str = ""
    deal: Any = None  # the hands that were dealt just after this was tried


def _given() -> _GivenHands:
    return session.scratch().setdefault("hands", _GivenHands())


def refusal() -> str:
    """Why the deal on the page is not that of the last hands given, if it is not."""
    source = _given()
    return source.problem if source.deal == session.get("hands") else ""


def show(set_deal: SetDeal, text_box: Callable[[str, Any], dict[str, Any]]) -> None:
    """`set_deal` raises if the deal cannot be played, and `text_box` binds a widget."""
    hands, source = session.get("hands") or [], _given()
    reading = source.reading if source.reading and source.reading.hands == list(hands) else None
    listed = "\n".join(f"Player {seat}: {hand}" for seat, hand in enumerate(hands, start=1))
    # Other options would misread the hands as they were dealt, so then it shows them as given.
    box = text_box(
        "hands", decode(source.data) if reading and source.options != FileOptions() else listed
    )
    with st.form("hands", border=False):
        st.text_area(
            "One hand a line, top card first",
            placeholder="Player 1: A K 10 2\nPlayer 2: Q J 9 9",
            help="Write 2 to 10, J, Q, K, A or joker, with or without suits. A hand written "
            "'rest' gets the cards that nobody else holds. You can also paste spreadsheet columns "
            "or one shuffled deck.",
            **box,
        )
        st.form_submit_button("Deal these hands", on_click=_deal_typed, args=(set_deal, box["key"]))
    _report_reading(reading, is_here=not source.name)
    st.file_uploader(
        "Or upload the hands",
        help="Text, CSV or JSON: one hand a line, a column a player, one deck, a puzzle's input, "
        f"or a game downloaded from Watch. At most 1 MB and {MAX_CARDS} cards.",
        key=session.upload_key("deal_file"),
        on_change=_deal_upload,
        args=(set_deal,),
    )
    _report_reading(reading, is_here=bool(source.name))
    _ask_options(set_deal)


def _report_reading(reading: FileDeal | None, is_here: bool) -> None:
    """What was read, or why not. It is drawn under the box or the upload, whichever was used."""
    with st.container():
        if is_here and refusal():
            text.problem(refusal())
        elif is_here and reading:
            st.container(border=True).text("\n".join(read_back(reading)))


def _ask_options(set_deal: SetDeal) -> None:
    def bound(option: Option, unset: Any = None) -> dict[str, Any]:
        def store(value: Any) -> None:
            changed: dict[str, Any] = {option.name: None if value == unset else value}
            source = _given()
            source.options = replace(source.options, **changed)
            if source.data:
                _read(set_deal, _GivenHands(source.data, source.name, source.options))

        value = getattr(_given().options, option.name)
        shown = session.bind_to(f"file_{option.name}", unset if value is None else value, store)
        return {"label": option.label, "help": option.help, **shown}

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


def _deal_typed(set_deal: SetDeal, key: str) -> None:
    # The byte-order mark names the encoding, so that it is not guessed.
    _deal_new_hands(set_deal, st.session_state[key].encode("utf-8-sig", errors="replace"), "")


def _deal_upload(set_deal: SetDeal) -> None:
    binding.note_edit()  # The last file's options may come along with this one.
    if file := st.session_state[session.upload_key("deal_file")]:
        _deal_new_hands(set_deal, file.getvalue(), file.name)
    elif _given().name:
        session.scratch()["hands"] = _GivenHands()


def _deal_new_hands(set_deal: SetDeal, data: bytes, name: str) -> None:
    """Options belong to the hands that they were chosen for. Only an edit of those keeps any."""
    earlier = _given()
    tries = [earlier.options]
    if earlier.data and (name or earlier.name):
        tries = [FileOptions()]
    elif earlier.data and data != earlier.data:  # It may be two hands now, and no longer a deck.
        tries.insert(0, replace(earlier.options, deal_out=None, players=None, game=None))
    for options in tries:
        if _read(set_deal, _GivenHands(data, name, options)):
            return


def _read(set_deal: SetDeal, source: _GivenHands) -> bool:
    """Returns whether the hands were dealt."""
    session.scratch()["hands"] = source
    try:
        if not source.data.removeprefix(BOM_UTF8).strip():
            source.data = b""
            raise ValueError("type one hand a line, or upload a file that holds some")
        source.reading = read_with(source.data, source.options)
        set_deal({"hands": source.reading.hands})
    except ValueError as error:
        what = quoted(source.name) if source.name else "That deal"
        source.problem = f"{what} was not dealt: {_in_page_words(str(error))}"
    source.deal = session.get("hands")
    return not source.problem


def _in_page_words(message: str) -> str:
    """The reader names flags, where the page has controls."""
    message = message.replace("--deal-out alternate or halves", "--deal-out")
    for option in (asked.DEAL_OUT, asked.ONE_IS_ACE, asked.PLAYERS, asked.GAME):
        message = message.replace("--" + option.name.replace("_", "-"), f"“{option.label}”")
    return message
