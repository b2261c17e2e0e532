"""What a visitor's program printed, against our game."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import streamlit as st

from war_engine.classroom.log_check import LogCheck, Verdict
from war_engine.classroom.table_reader import LIMITS_TEXT
from war_engine.dashboard.card_table import one_game
from war_engine.dashboard.card_table.one_game import Replay
from war_engine.dashboard.serving import live
from war_engine.dashboard.shell import page, session
from war_engine.dashboard.widgets import saved
from war_engine.dashboard.widgets.text import plain
from war_engine.game.settings import MOST_GAMES, Settings
from war_engine.running.bridge.functions import FunctionError
from war_engine.running.runner import Resources
from war_engine.wording import check_sentences

_EXAMPLE = """Ann: KH 7S 2D 8C JS 9C QH
Bob: 5C 7D 3S 4H AD 6H 4D
Ann plays KH, Bob plays 5C. Ann wins.
Ann has 8 cards, Bob has 6 cards.
Ann plays 7S, Bob plays 7D. War!
Ann plays 9C, Bob plays 6H. Ann wins.
Ann has 7 cards, Bob has 1 card."""


class _Checked(NamedTuple):
    found: Verdict | str  # or why the log cannot be read
    data: bytes  # The cache holds it in its key, but weighs only results.


@dataclass(frozen=True)
class _Checking:
    check: LogCheck

    def snapshots(self, resources: Resources) -> Iterator[_Checked]:
        found: Verdict | str
        try:
            (found,) = self.check.snapshots(resources)
        except FunctionError:
            raise
        except ValueError as error:
            found = str(error)
        yield _Checked(found, self.check.data)


def _log() -> bytes:
    """The file if there is one, or else the pasted text."""
    kept = session.scratch()

    def keep(text: str) -> None:
        kept["printout"] = text

    def try_example() -> None:
        keep(_EXAMPLE)
        session.reveal("verdict")

    bound = session.bind_to("printout", kept.get("printout", ""), keep)
    typed = st.text_area(
        "Paste what your program printed",
        height=220,
        placeholder="Player 1: KH 7S 2D …\nPlayer 2: 5C 7D 3S …\nPlayer 1 plays King of Hearts\n…",
        **bound,
    )
    reveal: dict[str, Any] = {"args": ("verdict",)}
    with st.container(horizontal=True):
        st.button("Check it", type="primary", on_click=session.reveal, **reveal)
        if not typed:
            st.button("Try an example with a bug", on_click=try_example)
        session.keep_in_tab("printout", bound["key"])
    upload = st.file_uploader(
        "Or choose a file",
        key=session.upload_key("log_file"),
        max_upload_size=1,
        on_change=session.reveal,
        **reveal,
    )
    if upload and typed.strip():
        st.caption("The file is checked, not the pasted text. Remove it to check the text.")
    return upload.getvalue() if upload else typed.encode(errors="replace") * bool(typed.strip())


def _game(settings: Settings) -> Replay:
    number = min(session.get("game"), settings.games_to_play(MOST_GAMES) - 1)
    played = session.get("played") and one_game.linked_game(settings, session.get("played"))
    return played or one_game.replay(settings, number)


def show(settings: Settings) -> None:
    asking, answering = st.columns(2, gap="medium")
    with asking:
        data = _log()
    with answering.container(key="verdict"):
        replay = _game(settings)
        found = live.follow(_Checking(LogCheck(*replay, data))).found if data else None
        page.describe([found.settings if isinstance(found, Verdict) else replay.settings])
        saved.command(replay.command(*["--check", "LOG"] * bool(data)))
        if isinstance(found, Verdict):
            _show(found, replay)
            return
        if found:
            page.problem(found)
        else:
            page.answer("We find the first round in which your program's game differs from ours.")
        st.markdown(
            "Print the hands first, and then each round in your own words, or as a table. If your "
            "program does not print its hands, give it these, top card first:"
        )
        hands = (f"Player {seat}: {hand}" for seat, hand in enumerate(replay.game.hand_texts, 1))
        st.code("\n".join(hands), language=None, wrap_lines=True)
        st.caption(LIMITS_TEXT)


def _show(verdict: Verdict, replay: Replay) -> None:
    comparison, game = verdict.comparison, verdict.game
    difference = comparison.difference
    is_whole = not comparison.is_cut and comparison.rounds >= game.rounds
    say = st.warning if difference else st.success if is_whole else st.info
    say(plain(check_sentences.headline(verdict)))
    if difference:
        st.code(check_sentences.both_lines(difference), language=None, wrap_lines=True)
        round = min(difference.round, game.rounds)
        place = {"played": session.get("played")} if game.choices else {"game": game.number}
        label = f"Watch round {round:,} of our game" if round else "Watch our game"
        page.link(label, "watch", verdict.settings, round=round, **place)
        _offer_changes(verdict)
    for caution in check_sentences.cautions(verdict):
        st.info(caution)
    if comparison.is_cut or verdict.is_search_cut:
        st.caption("To check it all on your own computer:")
        st.code(replay.command("--check", "LOG"), language="sh", wrap_lines=True)
    st.caption(plain(comparison.reading))


def _offer_changes(verdict: Verdict) -> None:
    sentence, explanations = check_sentences.suggestions(verdict)
    st.markdown(sentence)
    for place, changes in enumerate(explanations):
        flat = {key: value for change in changes for key, value in change.flat.items()}
        with st.container(key=f"explanation-{place}", horizontal=True, vertical_alignment="center"):
            if not verdict.game.choices:  # A played game keeps its own settings.
                st.button("Apply", key=f"apply_{place}", on_click=session.put, kwargs=flat)
            st.markdown(plain(" ".join(map(check_sentences.change_text, changes))))
