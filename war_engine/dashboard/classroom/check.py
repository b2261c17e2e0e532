"""What a visitor's program printed: its piles are refereed, and its table compared."""

from textwrap import dedent

import streamlit as st

from war_engine.answers.answer import Answer
from war_engine.answers.as_text import as_text
from war_engine.classroom import answers
from war_engine.classroom.log_check import LogCheck, TableVerdict
from war_engine.classroom.piles.check import Ruling
from war_engine.classroom.print_statements import STATEMENTS, WHEN
from war_engine.classroom.table_reader import LIMITS_TEXT
from war_engine.dashboard.card_table import one_game
from war_engine.dashboard.card_table.one_game import Replay
from war_engine.dashboard.classroom import mistake_cards
from war_engine.dashboard.display import saved
from war_engine.dashboard.display.text import plain
from war_engine.dashboard.serving import live
from war_engine.dashboard.shell import browser, page, session, share
from war_engine.game.rules import Winnings
from war_engine.settings import MOST_GAMES, Settings

_INVITATION = "Add one print statement, and we find your program's first mistake."
_EXAMPLE = """piles: KH 7S 2D 8C JS 9C QH | 5C 7D 3S 4H AD 6H 4D
piles: 7S 2D 8C JS 9C QH KH 5C | 7D 3S 4H AD 6H 4D
piles: QH KH 5C 7S 7D 9C 6H | 4D
"""
_CARDS_CAPTION = "Here the top card is on the left, and the marked cards differ."
_LOG = "output.txt"


def _log() -> bytes:
    """The file if there is one, or else the pasted text."""
    kept = session.scratch()

    def keep(text: str) -> None:
        kept["printout"] = text

    def try_example() -> None:
        keep(_EXAMPLE)
        browser.scroll_to("verdict")

    bound = session.bind_to("printout", kept.get("printout", ""), keep)
    typed = st.text_area(
        "Paste what your program printed",
        height=220,
        placeholder="piles: 9 4 K A | Q 8 2\npiles: 4 K A | 8 2 9 Q\n…",
        **bound,
    )
    with st.container(horizontal=True):
        st.button("Check it", type="primary", on_click=browser.scroll_to, args=("verdict",))
        if not typed:
            st.button("Try an example with a bug", on_click=try_example)
        browser.keep_in_tab("printout", bound["key"])
    upload = st.file_uploader(
        "Or choose a file",
        key=session.upload_key("log_file"),
        max_upload_size=1,
        on_change=browser.scroll_to,
        args=("verdict",),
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
        command = replay.command(*["--check", _LOG] * bool(data))
        found: Ruling | TableVerdict | ValueError | None
        try:
            found = live.follow(LogCheck(*replay, data), local_command=command) if data else None
        except ValueError as unreadable:
            found = unreadable
        ruling = found if isinstance(found, Ruling) else None  # It has its own players and deal.
        page.describe([(ruling or replay).settings], has_deal=not ruling)
        saved.command(command)
        if data:
            share.leaves_out("The link holds these rules, but not your log.")
        if isinstance(found, Ruling | TableVerdict):
            _show_verdict(found, replay)
            return
        if found:
            page.problem(found)
        else:
            page.show(Answer(headline=_INVITATION))
        _instructions(replay)


def _instructions(replay: Replay) -> None:
    how = f"Print both piles {WHEN}. Any deal will do, with the top card at either end."
    page.show(Answer((how,)))
    saved.answer(Answer(([f"{name}: {each.code}" for name, each in STATEMENTS.items()],)))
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


def _show_verdict(found: Ruling | TableVerdict, replay: Replay) -> None:
    verdict, game = answers.verdict(found), replay.game
    saved.answer(verdict)
    table = found.comparison if isinstance(found, TableVerdict) else None
    is_partial = table and (table.is_cut or table.rounds < game.rounds)
    box = st.warning if found.mistake else st.info if is_partial else st.success
    box(plain(verdict.headline))
    if found.mistake:
        if isinstance(found, Ruling):
            rows = answers.mistake_rows(found)
            st.html(mistake_cards.as_html(rows, found.settings.deck.numbered))
            st.caption(_CARDS_CAPTION)
        else:
            st.code(dedent(as_text(Answer(verdict.parts))), language=None, wrap_lines=True)
            round = min(found.mistake.round, game.rounds)
            label = f"Watch round {round:,} of our game" if round else "Watch our game"
            page.link(label, "watch", found.settings, round=round, **replay.link_keys())
        # A played game keeps its settings.
        _offer_changes(found, can_apply=not (table and game.choices))
    page.show(answers.remarks(found))
    if isinstance(found, TableVerdict) and (found.comparison.is_cut or found.is_search_cut):
        st.caption("To check it all on your own computer:")
        st.code(replay.command("--check", _LOG), language="sh", wrap_lines=True)


def _offer_changes(found: Ruling | TableVerdict, can_apply: bool) -> None:
    saved.answer(explained := answers.explanations(found))
    st.markdown(plain(explained.parts[0]))
    for place, changes in enumerate(found.fits[: answers.MOST_EXPLANATIONS]):
        flat = {key: value for change in changes for key, value in change.flat.items()}
        with st.container(key=f"explanation-{place}", horizontal=True, vertical_alignment="center"):
            if can_apply:
                st.button("Apply", key=f"apply_{place}", on_click=session.put, kwargs=flat)
            st.markdown(plain(" ".join(change.sentence for change in changes)))
