"""What a visitor's program printed: its piles are refereed, and its table compared."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import streamlit as st

from war_engine.classroom import words
from war_engine.classroom.log_check import LogCheck, Verdict
from war_engine.classroom.piles.check import Ruling
from war_engine.classroom.print_statements import STATEMENTS, WHEN
from war_engine.classroom.table_reader import LIMITS_TEXT
from war_engine.dashboard.card_table import one_game
from war_engine.dashboard.card_table.one_game import Replay
from war_engine.dashboard.classroom import mistake_cards
from war_engine.dashboard.serving import live
from war_engine.dashboard.shell import page, session, share
from war_engine.dashboard.widgets import saved
from war_engine.dashboard.widgets.text import plain
from war_engine.game.rules import Winnings
from war_engine.running.bridge.functions import FunctionError
from war_engine.running.runner import Resources, WorkLimitError
from war_engine.settings import MOST_GAMES, Settings

_EXAMPLE = """piles: KH 7S 2D 8C JS 9C QH | 5C 7D 3S 4H AD 6H 4D
piles: 7S 2D 8C JS 9C QH KH 5C | 7D 3S 4H AD 6H 4D
piles: QH KH 5C 7S 7D 9C 6H | 4D
"""


class _Checked(NamedTuple):
    found: Ruling | Verdict | str  # or why the log cannot be read
    data: bytes  # The cache holds it in its key, but weighs only results.


@dataclass(frozen=True)
class _Checking:
    check: LogCheck

    def snapshots(self, resources: Resources) -> Iterator[_Checked]:
        found: Ruling | Verdict | str
        try:
            (found,) = self.check.snapshots(resources)
        except (FunctionError, WorkLimitError):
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
        placeholder="piles: 9 4 K A | Q 8 2\npiles: 4 K A | 8 2 9 Q\n…",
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
        command = replay.command(*["--check", "LOG"] * bool(data))
        job = _Checking(LogCheck(*replay, data))
        found = live.follow(job, local_command=command).found if data else None
        page.describe([replay.settings])
        saved.command(command)
        if data:
            share.leaves_out("The link holds these rules, but not your log.")
        if isinstance(found, Ruling):
            _show_ruling(found)
        elif isinstance(found, Verdict):
            _show_verdict(found, replay)
        else:
            if found:
                page.problem(found)
            else:
                page.answer("Add one print statement, and we find your program's first mistake.")
            _instructions(replay)


def _instructions(replay: Replay) -> None:
    st.markdown(f"Print both piles {WHEN}. Any deal will do, with the top card at either end.")
    for tab, statement in zip(st.tabs([*STATEMENTS]), STATEMENTS.values(), strict=True):
        tab.code(statement.code, language=statement.highlighting, wrap_lines=True)
        tab.caption(f"`one` and `two` are {statement.needs}.")
    if replay.settings.rules.winnings != Winnings.UNDER:
        st.markdown("Put a `+` between a hand and its won pile: `piles: 4 K + 9 2 | 8 +`.")
    st.caption(f"Your program may end with `winner: 1`, which is checked too. {LIMITS_TEXT}")
    with st.expander("Or print a table of this game"):
        st.markdown("Use the columns of Watch's CSV download, and these hands, top card first:")
        hands = (f"Player {seat}: {hand}" for seat, hand in enumerate(replay.game.hand_texts, 1))
        st.code("\n".join(hands), language=None, wrap_lines=True)


def _show_ruling(ruling: Ruling) -> None:
    (st.warning if ruling.mistake else st.success)(plain(words.ruling_sentence(ruling)))
    if ruling.mistake:
        rows = words.mistake_rows(ruling)
        st.html(mistake_cards.as_html(rows, ruling.settings.deck.numbered))
        st.caption("Here the top card is on the left. The marked cards differ.")
        _offer_changes(ruling, can_apply=True)
    st.caption(words.ruling_notes(ruling))


def _show_verdict(verdict: Verdict, replay: Replay) -> None:
    comparison, game = verdict.comparison, verdict.game
    difference = comparison.difference
    is_whole = not comparison.is_cut and comparison.rounds >= game.rounds
    say = st.warning if difference else st.success if is_whole else st.info
    say(plain(words.headline(verdict)))
    if difference:
        st.code(words.both_lines(difference), language=None, wrap_lines=True)
        round = min(difference.round, game.rounds)
        place = {"played": session.get("played")} if game.choices else {"game": game.number}
        label = f"Watch round {round:,} of our game" if round else "Watch our game"
        page.link(label, "watch", verdict.settings, round=round, **place)
        _offer_changes(verdict, can_apply=not game.choices)  # A played game keeps its settings.
    for caution in words.cautions(verdict):
        st.info(caution)
    if comparison.is_cut or verdict.is_search_cut:
        st.caption("To check it all on your own computer:")
        st.code(replay.command("--check", "LOG"), language="sh", wrap_lines=True)
    st.caption(plain(comparison.reading))


def _offer_changes(verdict: Ruling | Verdict, can_apply: bool) -> None:
    sentence, explanations = words.suggestions(verdict)
    st.markdown(sentence)
    for place, changes in enumerate(explanations):
        flat = {key: value for change in changes for key, value in change.flat.items()}
        with st.container(key=f"explanation-{place}", horizontal=True, vertical_alignment="center"):
            if can_apply:
                st.button("Apply", key=f"apply_{place}", on_click=session.put, kwargs=flat)
            st.markdown(plain(" ".join(map(words.change_text, changes))))
