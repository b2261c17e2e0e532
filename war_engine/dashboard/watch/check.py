"""Watch's "Check my program": a visitor's log against the game on the table."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import streamlit as st

from war_engine.dashboard.card_table.one_game import Replay
from war_engine.dashboard.serving import live
from war_engine.dashboard.shell import page, session
from war_engine.dashboard.widgets.text import plain
from war_engine.running.bridge.functions import FunctionError
from war_engine.running.runner import Resources
from war_engine.single_game.log_check import LogCheck, Verdict
from war_engine.single_game.log_reader import LIMITS_TEXT
from war_engine.wording import check_sentences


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


def check_my_program(replay: Replay) -> None:
    with st.expander("Check my program", key="check", on_change="rerun"):
        st.caption(
            "Play this game's hands (they are in its JSON) in your own program. Write a row for "
            "each round, with any of the columns of our CSV, "
            f"such as `taker`, `p1_held` or `p1_pile`. {LIMITS_TEXT}"
        )
        upload = st.file_uploader(
            "Your program's log", type=["csv", "tsv", "txt"], key=session.upload_key("log_file")
        )
        if upload is None:
            return
        check = LogCheck(replay.settings, replay.game, upload.getvalue())
        found = live.follow(_Checking(check)).found
        if isinstance(found, str):
            page.problem(found)
        else:
            _show(found, replay)


def _show(verdict: Verdict, replay: Replay) -> None:
    comparison, game = verdict.comparison, replay.game
    difference = comparison.difference
    is_whole = not comparison.is_cut and verdict.reading.last_round >= game.rounds
    say = st.warning if difference else st.success if is_whole else st.info
    say(plain(check_sentences.headline(verdict)))
    if difference:
        st.code(check_sentences.both_rows(difference), language=None)
        round = min(difference.round, game.rounds)
        st.button(
            f"Go to round {round:,}" if round else "Go to the deal",
            icon=":material/arrow_upward:",
            on_click=_go_to,
            args=(round,),
        )
        _offer_changes(verdict)
    for caution in check_sentences.cautions(verdict):
        st.info(caution)
    if comparison.is_cut or verdict.is_search_cut:
        st.caption("To check it all on your own computer:")
        st.code(replay.command("--check", "LOG.csv"), language="sh", wrap_lines=True)
    st.caption(plain(check_sentences.reading_text(verdict.reading)))


def _go_to(round: int) -> None:
    session.put(round=round, step=0)
    session.count_opening()  # The table may have moved on since it was last sent to this round.
    session.reveal("game")


def _offer_changes(verdict: Verdict) -> None:
    sentence, changes = check_sentences.suggestions(verdict)
    st.markdown(sentence)
    for place, change in enumerate(changes):
        with st.container(horizontal=True, vertical_alignment="center"):
            if not verdict.game.choices:  # A played game keeps its own settings.
                st.button("Apply", key=f"apply_{place}", on_click=session.put, kwargs=change.flat)
            st.markdown(plain(check_sentences.change_text(change)))
