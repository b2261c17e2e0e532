"""The parts of the Watch page: choosing a game, the table, and the game's files."""

import secrets
from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from war_engine.dashboard.card_table import one_game
from war_engine.dashboard.card_table.components import send_chances, show_table
from war_engine.dashboard.card_table.one_game import Replay
from war_engine.dashboard.display.text import verbatim
from war_engine.dashboard.serving import live
from war_engine.dashboard.shell import page, session
from war_engine.dashboard.watch.table_data import Window
from war_engine.dashboard.widgets.controls import download_button
from war_engine.deal_files.decoding import decode
from war_engine.game.options import Option
from war_engine.game.words import counted
from war_engine.questions.lengths.words import RECORD_TITLES
from war_engine.settings import GAME, MOST_GAMES, Settings
from war_engine.single_game.game_files import GameFile, read_saved_game, write_csv, write_json
from war_engine.single_game.replays import Game
from war_engine.single_game.win_chance import WinChance, WinChances

ROUND = Option("round", "Round", "The round to open at; 0 is the deal.", 0, (0, 10_000_000))
STEP = Option("step", "Step", "How far into that round; 0 is its end.", 0, (0, 10_000))
REVIEW = Option("review", "Review", "Show this visitor's game that is too long for a link.", False)
RESULT = Option(
    "result", "Show who wins", "Give away the result, and the whole of both graphs.", False
)
KEYS = GAME, ROUND, STEP, REVIEW, RESULT, one_game.PLAYED

_DOWNLOAD_BYTES = 1_000_000  # The most that can be uploaded again.
_ROUNDS_THAT_MAY_NOT_FIT = 2000
_BYTES_A_CARD = 5
_WRITE_PILES = partial(write_csv, piles=True)  # made once, because it is part of a cache key


def _open_game(number: int) -> None:
    session.put(game=number, round=0, step=0, review=False, played=None)


def _open_random_game(now: int, games: int) -> None:
    number = secrets.randbelow(max(1, games - 1))
    _open_game(number + (number >= now and games > 1))


def _played_game(settings: Settings) -> Replay | None:
    if link := session.get("played"):
        return one_game.linked_game(settings, link)
    if not session.get("review"):
        return None
    kept = one_game.under_review()
    if kept and kept.settings == settings:
        st.info("This game has too many choices for a link. To keep it, download its JSON.")
        return kept
    st.info(
        "This link does not hold the game that was played. Open its JSON file below to see it. "
        "This is one of the computer's games."
    )
    return None


def choose_game(settings: Settings) -> Replay:
    if played := _played_game(settings):
        st.button("Watch the computer's games", on_click=_open_game, args=(session.get("game"),))
        return played
    games = counted(settings.games_to_play(session.get("games")), "game")
    last = settings.games_to_play(MOST_GAMES) - 1
    now = min(session.get("game"), last)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        number = session.bind_to("game", now, _open_game)
        st.number_input(
            GAME.label,
            0,
            last,
            width=170,
            label_visibility="collapsed",
            icon=":material/tag:",
            **number,
        )
        among = settings.games_to_play(max(2, session.get("games")))
        st.button(
            "Random game", icon=":material/casino:", on_click=_open_random_game, args=(now, among)
        )
        st.menu_button(
            "Record games",
            list(RECORD_TITLES),
            key="record",
            on_click=lambda: session.note_press("record", st.session_state["record"]),
            format_func=RECORD_TITLES.__getitem__,
            icon=":material/trophy:",
            width=190,  # Left to itself, Firefox cuts the label short.
        )
        st.toggle(RESULT.label, help=RESULT.help, **session.bind(RESULT.name))
    with st.container():
        if now < session.get("game"):
            st.warning(
                f"This deck has no game {session.get('game'):,}, so this is its last, {last:,}."
            )
        if record := session.take_press("record"):
            _open_record(settings, record, games)
    return one_game.replay(settings, now)


def _open_record(settings: Settings, name: str, games: str) -> None:
    record = live.simulation(settings, session.get("games")).records()[name]
    if record is None:
        st.info(f"None of these {games} counts for “{RECORD_TITLES[name]}”.")
        return
    _open_game(record["game"])
    st.rerun()


def opening_round(game: Game) -> int:
    """The link's round. It belongs to one game, so new settings start again from the deal."""
    round = session.get("round")
    place = round, session.links_opened()
    game_before, place_before = st.session_state.get("watched", (game, place))
    st.session_state["watched"] = game, place
    if round and place == place_before and game != game_before:
        session.put(round=0, step=0)
        st.rerun()
    if round > game.rounds:
        st.warning(f"This game has no round {round:,}, so it opens at its last, {game.rounds:,}.")
    return min(round, game.rounds)


def _turn_window(message: Any) -> None:
    match message:
        case {"round": int(round)} if round >= 0:
            session.put(round=round, step=0)


def is_revealed(game: Game) -> bool:
    """A game with no winner, or one that the visitor played, has nothing to give away."""
    return bool(session.get(RESULT.name) or game.choices or not game.winner)


def table(window: Window, round: int) -> None:
    frames = live.follow(window)
    place = {"round": round, "step": session.get("step"), "opening": session.links_opened()}
    data = {
        "id": window.id,
        "openAt": place,
        "window": frames,
        "isRevealed": is_revealed(window.game),
    }
    show_table("Watch", data, _turn_window)


def chances(window: Window, is_cut: bool) -> None:
    """Call this last: it waits for the estimates, and the rest of the page should not."""

    def send(found: list[WinChance]) -> None:
        send_chances(window.chance_data(found, not live.is_settling()), live.unique("chances"))

    def status(found: list[WinChance]) -> tuple[float, str]:
        sharpened = [chance for chance in found if chance.playouts > found[-1].playouts]
        done = sharpened[-1].round - window.first if sharpened else 0
        return done / (window.last - window.first), "Working out the chances…"

    if is_cut:  # Its playouts would stop at the wrong round limit.
        send([])
    else:
        live.follow(WinChances(window.game, window.first, window.last), send, status, is_extra=True)


def _download(replay: Replay, kind: str, write: Callable[..., None]) -> None:
    contents = live.download(GameFile(replay.game, write, _DOWNLOAD_BYTES))
    download_button(f"Download {kind}", contents, replay.file_name(kind.lower()))


def files(replay: Replay) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        _download(replay, "JSON", write_json)
        csv_button = st.container(width="content")
        piles = st.checkbox("Piles in the CSV", help="Each player's cards after every round.")
        with csv_button:
            _download(replay, "CSV", _WRITE_PILES if piles else write_csv)
    rounds, cards = replay.game.rounds, len(replay.settings.deck.cards)
    piles_may_not_fit = piles and rounds * cards * _BYTES_A_CARD > _DOWNLOAD_BYTES // 2
    note = st.container()  # What follows keeps its place, and so stays open.
    if rounds > _ROUNDS_THAT_MAY_NOT_FIT or piles_may_not_fit:
        note.caption(
            "A download lists as many rounds as fit in 1 MB; the JSON still reopens as the whole "
            "game. For every round, run this on your own computer, with `--json` or `--csv`:"
        )
        flags = ("--csv", "--piles") if piles else ("--json",)
        note.code(replay.command(*flags), language="sh", wrap_lines=True)
    with st.expander("Open a downloaded game"):
        _upload()
    if None not in (place := replay.link_keys()).values():
        page.link("Check my program against this game", "classroom", **place)
    _confirm_upload(replay)


def _confirm_upload(replay: Replay) -> None:
    """On a phone the table is out of sight from here."""
    name, game = st.session_state.get("opened_file", ("", None))
    if game == replay.game:
        st.success(f"Opened {verbatim(name)}. It is on the table above.")
        if st.session_state.pop("announce_file", False):
            st.toast(f"Opened {verbatim(name)}.")


def _upload() -> None:
    opened = st.session_state.get("games_opened", 0)
    upload = st.file_uploader("A game's JSON file", type="json", key=f"game_file_{opened}")
    if upload is None:
        return
    try:
        saved = read_saved_game(decode(upload.getvalue()))
        replay = one_game.replay(saved.settings, saved.number, saved.choices)
        if not replay.is_cut:
            saved.check(replay.game)
    except ValueError as error:
        page.problem(error)
        return
    st.session_state["games_opened"] = opened + 1  # A new key empties the uploader.
    st.session_state.update(opened_file=(upload.name, replay.game), announce_file=True)
    one_game.watch(replay)
