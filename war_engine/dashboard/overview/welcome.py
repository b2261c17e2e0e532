"""The Overview's opening: what War is, and four surprises to try."""

from html import escape

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from war_engine.dashboard.overview.surprises import GAMES, SURPRISES, Surprise
from war_engine.dashboard.serving import live
from war_engine.dashboard.shell import address, session
from war_engine.dashboard.widgets import strategy_cards
from war_engine.links.flat_settings import FlatSettings, changes, complete
from war_engine.results.result import Result
from war_engine.results.tally import Simulation
from war_engine.running.runner import FirstGames
from war_engine.wording.numbers import spoken_percent

# Every visitor's, kept for good so that a figure is there before the page's own games are played.
_figures: dict[str, str] = {}


class Opening:
    """Above the answer for a newcomer, and below it for a visitor who came by a link."""

    def __init__(self) -> None:
        self._places: dict[str, DeltaGenerator] = {}

    def lead(self) -> None:
        if _is_newcomer():
            self._draw()

    def finish(self) -> None:
        """Call this last: the surprises' games are played only after the page's own."""
        if not self._places:
            st.header("New to War?", anchor=False)
            self._draw()
        for name, surprise in SURPRISES.items():
            if name not in _figures:
                _figures[name] = _work_out(surprise)
            self._places[name].html(_figure(name))

    def _draw(self) -> None:
        with st.container(key="opening"):
            strategy_cards.show_the_game()
            with st.container(key="surprises"):
                for name, surprise in SURPRISES.items():
                    with st.container(key=f"surprise-{name}", gap=None):
                        st.button(
                            surprise.title,
                            type="tertiary",
                            icon=":material/arrow_forward:",
                            icon_position="right",
                            on_click=_open,
                            args=(surprise,),
                        )
                        self._places[name] = st.empty()
                        self._places[name].html(_figure(name))


def _is_newcomer() -> bool:
    """Decided once for each link opened, so that the page does not jump when a control moves."""
    opened, verdict = st.session_state.get("newcomer", (None, False))
    if opened != session.openings():
        verdict = not changes(session.flat_settings()) and address.read().keys() <= {"seed"}
        st.session_state["newcomer"] = session.openings(), verdict
    return bool(verdict)


def _scenario(surprise: Surprise) -> FlatSettings:
    return complete(surprise.changes | {key: session.get(key) for key in ("games", "seed")})


def _open(surprise: Surprise) -> None:
    session.try_example(**_scenario(surprise))
    session.reveal("settings-line")


def _work_out(surprise: Surprise) -> str:
    played = live.follow(FirstGames(Simulation(surprise.settings), GAMES), is_extra=True)
    return spoken_percent(surprise.share(Result(surprise.settings, played.total)))


def _figure(name: str) -> str:
    surprise = SURPRISES[name]
    is_open = changes(session.flat_settings()) == changes(_scenario(surprise))
    return (
        f'<p class="surprise{" open" if is_open else ""}">'
        f"<b>{escape(_figures.get(name, '…'))}</b> {escape(surprise.words)}</p>"
    )
