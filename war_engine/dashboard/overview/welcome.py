"""The Overview's opening: what War is, and four surprises to guess and then try."""

from collections.abc import Callable
from functools import partial
from html import escape

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from war_engine.answers.answer import Answer
from war_engine.answers.numbers import spoken_percent
from war_engine.dashboard.display import saved
from war_engine.dashboard.overview import guessing
from war_engine.dashboard.serving import live
from war_engine.dashboard.shell import address, browser, examples, session
from war_engine.dashboard.widgets import strategy_cards
from war_engine.links.flat_settings import FlatSettings, changes, command, complete
from war_engine.questions.winners.surprises import GAMES, SURPRISES, Surprise
from war_engine.results.result import Result
from war_engine.results.tally import Simulation
from war_engine.running.runner import FirstGames

# Every visitor's, kept for good so that a figure is there before the page's own games are played.
_results: dict[str, Result] = {}


class Opening:
    """Under the headline for a newcomer, and last for a visitor who came by a link.

    A surprise is answered only while the sidebar holds the usual game or the surprise itself.
    """

    def __init__(self) -> None:
        self._is_drawn = False
        self._waiting: list[tuple[DeltaGenerator, Callable[[], object]]] = []
        with st.container():
            if _is_newcomer() and not guessing.is_lesson():
                self._draw()

    def finish(self) -> None:
        """Call this last: the surprises' games are played only after the page's own."""
        if guessing.is_lesson():
            return
        if not self._is_drawn:
            st.header("New to War?", anchor=False)
            self._draw()
        for name, surprise in SURPRISES.items():
            if name not in _results and _fits_sidebar(surprise):
                job = FirstGames(Simulation(surprise.settings), GAMES)
                _results[name] = Result(surprise.settings, live.follow(job, is_extra=True).total)
        for place, draw in self._waiting:
            with place.container():
                draw()

    def _when_played(self, name: str, draw: Callable[[], object]) -> None:
        place = st.empty()
        if name in _results:
            with place.container():
                draw()
        else:
            place.caption("Playing…")
            self._waiting.append((place, draw))

    def _draw(self) -> None:
        self._is_drawn, asked = True, session.get("ask")
        with st.container(key="opening"):
            strategy_cards.show_the_game()
            if not any(map(_fits_sidebar, SURPRISES.values())):
                return
            if asked not in SURPRISES or not _fits_sidebar(SURPRISES[asked]):
                self._cards()
                return
            with st.container(border=True, gap=None, key="asking"):
                if session.get("guessed"):
                    self._when_played(asked, partial(_reveal, asked))
                else:
                    st.container(key="question").markdown(SURPRISES[asked].question)
                    guessing.ask_for_guess(may_skip=True)

    def _cards(self) -> None:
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
                    if _fits_sidebar(surprise):
                        self._when_played(name, partial(_card_answer, name))
                    else:
                        st.html(f'<p class="surprise">{escape(surprise.question)}</p>')


def _is_newcomer() -> bool:
    """One who came by a bare link, for as long as they change no setting."""
    opened, verdict = st.session_state.get("newcomer", (None, False))
    if opened != session.links_opened():
        is_bare = address.read().keys() <= {"seed", *(key.name for key in guessing.KEYS)}
        verdict = is_bare and not changes(session.flat_settings())
        st.session_state["newcomer"] = session.links_opened(), verdict
    return bool(verdict) and not changes(session.flat_settings()).keys() - {"games", "seed"}


def _with_own_games(changed: FlatSettings) -> FlatSettings:
    """The usual settings with these changes, and the visitor's number of games and seed."""
    return complete(changed | {key: session.get(key) for key in ("games", "seed")})


def _is_in_sidebar(changed: FlatSettings) -> bool:
    return changes(session.flat_settings()) == changes(_with_own_games(changed))


def _fits_sidebar(surprise: Surprise) -> bool:
    return _is_in_sidebar({}) or _is_in_sidebar(surprise.changes)


def _turn_to(question: str) -> None:
    """The last surprise may still be in the sidebar, where it would hide the next."""
    session.put(**_with_own_games({}))
    guessing.turn_to(question)


def _open(surprise: Surprise) -> None:
    examples.try_example(**_with_own_games(surprise.changes))
    browser.scroll_to("settings-line")


def _save(surprise: Surprise, answer: Answer) -> None:
    saved.answer(answer)
    saved.command(command("simulate", complete(surprise.changes | {"games": GAMES})))


def _reveal(name: str) -> None:
    surprise, order = SURPRISES[name], [*SURPRISES, guessing.NOTHING]
    following = order[order.index(name) + 1]
    _save(surprise, Answer((surprise.question,), title=f"A question to guess: {surprise.title}"))
    buttons, _ = guessing.reveal(surprise.against_guess(_results[name], session.get("guess")))
    with buttons:
        label = "Next question" if following in SURPRISES else "See all four"
        st.button(label, type="primary", on_click=_turn_to, args=(following,))
        st.button("Explore these games", on_click=_open, args=(surprise,))


def _card_answer(name: str) -> None:
    surprise = SURPRISES[name]
    is_open = _is_in_sidebar(surprise.changes)
    figure = spoken_percent(surprise.share(_results[name]))
    _save(surprise, surprise.answer(_results[name]))
    st.html(
        f'<p class="surprise{" open" if is_open else ""}">'
        f"<b>{escape(figure)}</b> {escape(surprise.words)}</p>"
    )
