"""Guess first: a question, the visitor's guess, and the games coming in against it."""

from contextlib import suppress
from math import ceil, floor

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from war_engine.answers.numbers import spoken_percent
from war_engine.classroom.guesses import class_sentence, read_guesses
from war_engine.dashboard.shell import page, session
from war_engine.game.options import Option
from war_engine.questions.winners.settling import class_guesses, running_rate
from war_engine.questions.winners.surprises import SURPRISES, final_share
from war_engine.results.estimates import Estimate
from war_engine.results.like_seats import like_seats
from war_engine.results.result import Result
from war_engine.settings import Settings

NOTHING, THIS = "none", "this"  # THIS asks about the sidebar's scenario, and hides its figures.
ASK = Option(
    "ask",
    "",
    "",
    next(iter(SURPRISES)),
    labels={name: name for name in (*SURPRISES, NOTHING, THIS)},
)
GUESS = Option("guess", "Your guess", "", 50, (0, 100))
GUESSED = Option("guessed", "", "", False)
GUESSES = "guesses"  # a whole class's
_ACES = SURPRISES["aces"]


def _written(guesses: tuple[int, ...]) -> str | None:
    return ",".join(map(str, guesses)) or None


def _read_key(text: str) -> str | None:
    for guess in text.split(","):
        GUESS.parse(guess)
    return _written(read_guesses(text))


KEYS = {option.name: page.PageKey.of(option) for option in (ASK, GUESS, GUESSED)} | {
    GUESSES: page.PageKey(_read_key, None)
}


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
            session.put(guesses=_written(read_guesses(typed)))
        kept[GUESSES] = typed, session.get(GUESSES)

    typed, stored = kept.get(GUESSES, ("", None))
    shown = typed if stored == session.get(GUESSES) else session.get(GUESSES) or ""
    label, bound = "Or paste a whole class's guesses", session.bind_to(GUESSES, shown, store)
    st.text_area(label, placeholder="20, 35, 50, 10", height=80, **bound)
    try:
        read_guesses(shown)
    except ValueError as error:
        page.problem(error)


def ask(question: str, may_skip: bool) -> None:
    st.container(key="question").markdown(question)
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


def verdict(guess: int, share: Estimate) -> str:
    """A guess is wrong only if it lies outside the interval."""
    if floor(100 * share.low) <= guess <= ceil(100 * share.high):
        return f"You guessed {guess}%, which fits these games."
    return f"You guessed {guess}%: too {'low' if guess < 100 * share.value else 'high'}."


def reveal(result: Result, followed: str, words: str) -> DeltaGenerator:
    """`words` follow the figure. Returns the place for buttons."""
    guess, share = session.get(GUESS.name), final_share(result, followed)
    # The style sheet plays the line in, and only then shows the figure.
    with st.container(key=f"reveal-{session.get(ASK.name)}"):
        told, drawn = st.columns([2, 3], gap="medium", vertical_alignment="center")
    figure = spoken_percent(share)
    is_lesson = session.get(ASK.name) == THIS
    guesses = read_guesses(session.get(GUESSES) or "") if is_lesson else ()
    said = class_sentence(guesses, 100 * share.value) if guesses else verdict(guess, share)
    told.container(key="told").markdown(f"**{figure[0].upper()}{figure[1:]}** {words}\n\n{said}")
    with drawn:
        if guesses:
            page.chart(class_guesses(result, guesses), "reveal")
        elif not result.settings.deck.deals:
            page.chart(running_rate(result, followed, guess=guess, height=260), "reveal")
        if is_lesson:
            _class_box()
    return told.container(horizontal=True, vertical_alignment="center")


def hold_back(settings: Settings) -> None:
    """For a teacher's link: end the page here until these very settings have had a guess."""
    opened, guessed_at = st.session_state.get("guessed_at", (None, None))
    now = settings.rules, settings.strategies, settings.deal
    st.session_state["guessed_at"] = session.openings(), now
    if session.get(GUESSED.name) and opened == session.openings() and guessed_at != now:
        session.put(guessed=False, guesses=None)
        st.rerun()
    if not session.get(GUESSED.name) and not session.get(session.SHOW):
        with st.container(border=True):
            question = "Out of 100 of these games, how many does player 1 win?"
            ask(_ACES.question if settings.deal == _ACES.settings.deal else question, False)
            _class_box()
        st.caption(
            "Every figure waits for a guess. To ask a class, share this page before you guess."
        )
        st.stop()
