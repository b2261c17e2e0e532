"""Guess first: a question, the visitor's guess, and the games coming in against it."""

from contextlib import suppress
from dataclasses import replace

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from war_engine.answers.answer import Answer
from war_engine.dashboard.shell import page, session
from war_engine.game.options import Option
from war_engine.questions.winners.guesses import class_sentence, read_guesses
from war_engine.questions.winners.surprises import CLASS_QUESTION, SURPRISES
from war_engine.results.like_seats import like_seats
from war_engine.results.result import Result
from war_engine.settings import Settings

NOTHING, THIS = "none", "this"  # THIS asks about the sidebar's scenario, and hides its figures.
ASK = Option("ask", "", "", "aces", labels={name: name for name in (*SURPRISES, NOTHING, THIS)})
GUESS = Option("guess", "Your guess", "", 50, (0, 100))
GUESSED = Option("guessed", "", "", False)
GUESSES = "guesses"  # a whole class's
_ACES = SURPRISES["aces"]


def _link_text(guesses: tuple[int, ...]) -> str | None:
    return ",".join(map(str, guesses)) or None


def _read_key(text: str) -> str | None:
    for guess in text.split(","):
        GUESS.parse(guess)
    return _link_text(read_guesses(text))


KEYS = ASK, GUESS, GUESSED, page.PageKey(GUESSES, _read_key, None)


def turn_to(question: str) -> None:
    session.put(ask=question, guess=GUESS.default, guessed=False, guesses=None)


def lesson_link(label: str, settings: Settings) -> None:
    """A fair game would surprise nobody, so in its place the class is asked about four aces."""
    is_fair = len(like_seats(settings)) == 1
    page.link(label, "overview", _ACES.settings if is_fair else None, ask=THIS, guessed=False)


def _class_box() -> None:
    """The link keeps the numbers, and none of the names."""
    kept = session.scratch()

    def store(typed: str) -> None:
        with suppress(ValueError):
            session.put(guesses=_link_text(read_guesses(typed)))
        kept[GUESSES] = typed, session.get(GUESSES)

    typed, stored = kept.get(GUESSES, ("", None))
    shown = typed if stored == session.get(GUESSES) else session.get(GUESSES) or ""
    label, bound = "Or paste a whole class's guesses", session.bind_to(GUESSES, shown, store)
    st.text_area(label, placeholder="20, 35, 50, 10", height=80, **bound)
    try:
        read_guesses(shown)
    except ValueError as error:
        page.problem(error)


def ask_for_guess(may_skip: bool) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        with st.container(key="guess"):
            st.slider(
                GUESS.label,
                *(GUESS.span or ()),
                format="%d%%",
                label_visibility="collapsed",
                **session.bind(GUESS.name),
            )
        label = "Show the answer" if session.get(GUESSES) else "That's my guess"
        st.button(label, key="reveal", type="primary", on_click=lambda: session.put(guessed=True))
        if may_skip:
            st.button("Skip to the answers", type="tertiary", on_click=turn_to, args=(NOTHING,))


def reveal(answer: Answer) -> tuple[DeltaGenerator, DeltaGenerator]:
    """Draw the words beside the chart. Returns the place under each."""
    # The style sheet plays the line in, and only then shows the figure.
    with st.container(key=f"reveal-{session.get(ASK.name)}"):
        told, drawn = st.columns([2, 3], gap="medium", vertical_alignment="center")
    with told.container(key="told"):
        page.show(replace(answer, parts=answer.parts[:1]))
    with drawn:
        page.show(Answer(answer.parts[1:]))
    return told.container(horizontal=True, vertical_alignment="center"), drawn


def is_lesson() -> bool:
    return bool(session.get(ASK.name) == THIS)


def answer_class(result: Result, place: DeltaGenerator) -> None:
    """In a lesson, set the guesses against the result in `place`. Otherwise offer a lesson here."""
    if not is_lesson():
        lesson_link("Ask a class to guess first", result.settings)
        return
    answer = CLASS_QUESTION.against_guess(result, session.get(GUESS.name))
    if guesses := read_guesses(session.get(GUESSES) or ""):
        verdict = class_sentence(guesses, 100 * CLASS_QUESTION.share(result).value)
        answer = CLASS_QUESTION.against_class(result, guesses, verdict)
    with place.container(border=True):
        buttons, under_chart = reveal(answer)
    with under_chart:
        _class_box()
    buttons.button("Stop asking for guesses", on_click=turn_to, args=(NOTHING,))


def wait_for_class(settings: Settings) -> None:
    """In a lesson, end the page here until these very settings have had a guess."""
    if not is_lesson():
        return
    opened, guessed_at = st.session_state.get("guessed_at", (None, None))
    now = settings.rules, settings.strategies, settings.deal
    st.session_state["guessed_at"] = session.links_opened(), now
    if session.get(GUESSED.name) and opened == session.links_opened() and guessed_at != now:
        session.put(guessed=False, guesses=None)
        st.rerun()
    if not session.get(GUESSED.name) and not session.get(session.SHOW):
        with st.container(border=True):
            asked = _ACES if settings.deal == _ACES.settings.deal else CLASS_QUESTION
            with st.container(key="question"):
                page.show(Answer((asked.question,)))
            ask_for_guess(may_skip=False)
            _class_box()
        st.caption(
            "Every figure waits for a guess. To ask a class, share this page before you guess."
        )
        st.stop()
